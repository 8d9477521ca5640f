from itertools import pairwise
from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from cqarank.spelling.sounds import in_arabic_letters, in_latin_letters
from cqarank.spelling.typed import typed_words
from cqarank.spelling.typos import typo_cost
from cqarank.spelling.vocabulary import Vocabulary

# "!" and "a" share a bit in the quick test of letters.
words = st.text("ab!صd", min_size=1, max_size=6)


def vocabulary(listed):
    return Vocabulary(list(listed), np.ones(len(listed), dtype=np.int64))


@given(st.sets(words), words, st.integers(1, 2))
def test_near_words_are_those_that_a_full_search_finds(listed, word, edits):
    expected = {each for each in listed if OSA.distance(each, word) <= edits}
    assert set(vocabulary(listed).near(word, edits)) == expected


@given(st.sets(words), words)
def test_completions_are_the_words_with_that_prefix(listed, prefix):
    expected = {each for each in listed if each.startswith(prefix)}
    assert set(vocabulary(listed).completions(prefix, len(listed))) == expected
    assert vocabulary(listed).has_prefix(prefix) == bool(expected)


def test_spellings_of_a_word_share_one_count_and_show_the_commonest():
    found = Vocabulary(["المعده", "المعدة", "المعده"], np.array([1, 5, 2]))
    assert (found.count("المعده"), found.spelling("المعده")) == (8, "المعدة")


@given(words, words, st.integers(1, 2))
def test_a_slip_has_a_cost_exactly_within_its_edits(typed, meant, edits):
    assert (typo_cost(typed, meant, edits) < inf) == (OSA.distance(typed, meant) <= edits)


@pytest.mark.parametrize(
    ("meant", "likely", "unlikely"),
    [("الظهر", "الضهر", "الكهر"), ("الصداع", "السداع", "الكداع"), ("fever", "fevet", "fevep")],
)
def test_usual_confusions_and_neighbouring_keys_cost_less(meant, likely, unlikely):
    assert typo_cost(likely, meant, 1) < typo_cost(unlikely, meant, 1)


@pytest.mark.parametrize(("one", "other"), [("hypoxa", "hyperxa"), ("microlith", "macrolith")])
def test_no_slip_reverses_a_words_sense(one, other):
    assert typo_cost(one, other, 2) == typo_cost(other, one, 2) == inf


def test_a_name_sounds_alike_in_both_directions():
    listed = vocabulary(["زولبيدم", "زنجبيل", "zolpidem", "zoloft"])
    assert list(in_arabic_letters("zolpidem", listed)) == ["زولبيدم"]
    assert list(in_latin_letters("زولبيدم", listed)) == ["zolpidem"]


@given(st.text(st.sampled_from(list("aé3'ةال \0\n.&#;™ـًﻻ½")) | st.characters(codec="utf-8")))
def test_typed_words_never_overlap(text):
    found = typed_words(text)
    assert all(0 <= each.start < each.end <= len(text) for each in found)
    assert all(one.end <= other.start for one, other in pairwise(found))
