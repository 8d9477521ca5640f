import operator
from itertools import compress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.formats.thread_files import read_dataset
from cqarank.text.analysers import analyse, words_of
from cqarank.text.linguistic.filler import without_formulas
from cqarank.text.normalise import WORD, clean
from cqarank.text.spans import word_spans
from cqarank.text.tokens import tokenise
from tests.support import DEV


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("الصُّدَاعُ", "الصداع"),
        ("الصـــداع", "الصداع"),
        ("ﺍﻟﺼﺪﺍﻉ", "الصداع"),
        ("\u200fالصداااااع\u200e", "الصداع"),
        ("إلتهاب المعده", "التهاب المعدة"),
        ("٥٠٠ ملغ", "500 ملغ"),
        ("دواءPanadol", "دواء PANADOL"),
        ("السلام عليكم ورحمة الله وبركاته، عندي صداع وشكرا", "صداع"),
        ("Hello doctor, I have a headache. Thank you!", "headache"),
    ],
)
def test_spellings_of_one_text_give_the_same_words(written, plain):
    first, second = analyse([written, plain], "word").lists()
    assert first == second != []


@pytest.mark.parametrize("analyser", ["light", "stem", "lemma"])
def test_inflections_meet_in_both_languages(analyser):
    first, second = analyse(["الصداع headaches", "صداع headache"], analyser).lists()
    assert first == second
    assert len(first) == 2


def test_greetings_leave_raw_text_and_the_rest_stays_as_written():
    texts = ["السلام عليكم، ما جُرعة Panadol؟", ""]
    assert without_formulas(texts) == ["ما جُرعة Panadol؟", ""]


letters = st.sampled_from(list("ابتأإةىي ًُـ٣7.aZé\n\0\u00a0\u200f؟,ﻻ"))


@given(st.lists(st.text(letters | st.characters(exclude_categories=["Cs"]), max_size=30)))
def test_texts_tokenise_together_as_they_do_alone(texts):
    alone = [WORD.findall(clean(text.replace("\0", " "))) for text in texts]
    assert tokenise(texts).lists() == alone


def reduced(*texts):
    return analyse(texts).lists()


@pytest.mark.parametrize(
    "word",
    [
        *("بواسير", "فيروس", "صداع", "ورم", "وزن", "بطن", "كبد", "لثة", "دم", "ألم", "آلام"),
        *("التهاب", "والد", "بالغ", "بروستاتا", "كالسيوم", "غاز"),
    ],
)
def test_a_word_matches_itself_with_the_article_or_a_conjunction(word):
    bare, *others = reduced(word, *(prefix + word for prefix in ("ال", "وال", "بال", "فال", "و")))
    assert others == [bare] * 5 != [[]] * 5


@pytest.mark.parametrize(
    "forms", ["صداع بصداع للصداع", "ألم بألم للألم ألمي", "ركبة ركبتي للركبتين", "لسان للسان"]
)
def test_prepositions_and_pronouns_come_off(forms):
    assert len(set(*reduced(forms))) == 1


@pytest.mark.parametrize(
    "words",
    [
        *("والدي دم يدي", "ألم ملم آلام الأم", "التهاب تهاب", "بالغ لغة", "ورم رم"),
        *("بروتين روتين", "وزن زن", "بطن طن", "كبد بد", "ولادة لادة", "بالون ون"),
    ],
)
def test_unrelated_words_stay_apart(words):
    found = [word for each in reduced(*words.split()) for word in each]
    assert len(set(found)) == len(found) >= len(words.split()) - 1


def test_frequent_words_of_real_posts_match_their_bare_form(data):
    words = words_of(read_dataset(data / DEV).threads).tokens
    frequent = list(compress(words.vocabulary, np.bincount(words.ids) >= 5))
    for prefix in ("ال", "وال", "بال", "لل"):
        bare = [word.removeprefix(prefix) for word in frequent if word.startswith(prefix)]
        bare = [word for word in bare if len(word) > 1]
        same = map(operator.eq, reduced(*bare), reduced(*(prefix + word for word in bare)))
        assert sum(same) >= 0.98 * len(bare) > 300, prefix


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("عمري ٢٥ وعندي صداع", "صداع"),
        ("صداع منذ 10-15 يوم", "صداع يوم"),
        ("I'm 25, with a cough for twenty days", "cough days"),
        ("نقص فيتامين ب12", "نقص فيتامين B12"),
        ("vitamin B-12", "vitamin b12"),
    ],
)
def test_ages_and_durations_are_no_topic_and_vitamins_are(written, meant):
    first, second = reduced(written, meant)
    assert first == second


def test_a_text_of_nothing_but_articles_is_read():
    assert len(*reduced("ال" * 500_000)) == 1


def test_other_numbers_stay_and_an_age_ends_with_its_text():
    texts = ["HbA1c 12", "years of Boeing 737", "my age", "50 mg"]
    assert reduced(*texts) == [["hba1c", "12"], ["year", "boe", "737"], ["age"], ["50", "mg"]]


@given(
    st.lists(
        st.lists(
            st.sampled_from(
                ["عمري", "25", "3", "سنة", "فيتامين", "ب", "والصداع", "ال", "و", "وو", "am", "لل"]
            )
        )
    )
)
def test_texts_are_analysed_together_as_they_are_alone(texts):
    texts = list(map(" ".join, texts))
    assert reduced(*texts) == [reduced(text)[0] for text in texts]


@pytest.mark.parametrize("typed", ["معدہ", "معدۃ", "معدە", "معدھ", "معدۀ", "معدۂ"])
def test_letters_from_other_keyboards_are_folded(typed):
    assert analyse([f"{typed} ڪبدے"], "word").lists() == [["معده", "كبدي"]]


@pytest.mark.parametrize("marks", ["\u0651\u064e\u0650\u064b", "\u0301\u0323", "\u05bc\u05b0"])
def test_a_text_of_nothing_but_marks_is_read(marks):
    """Sorting them all at once, as Unicode normalisation would, takes many minutes."""
    text = "صد" + marks * (999_990 // len(marks)) + "اع"
    assert analyse([text], "word").lists() == [["صداع"]]
    assert word_spans(text)[0][0] == 0
