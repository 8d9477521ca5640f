import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cqarank.errors import InputError
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.rules.matching import Matcher
from cqarank.rules.misses import near_misses
from cqarank.terminology.files import load_lexicon
from tests.rules.rule_files import CURE, load, matched, with_pattern


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So HOW do I get rid of acne, please?", ["HOW do I get rid of acne"]),
        ("how cure acne and how to cure a", ["how cure acne"]),
        ("how on earth to cure acne", []),
        ("how to never cure acne", []),
        ("never how to cure acne", []),
        ("never mind how to cure acne", ["how to cure acne"]),
        ("how to cure aspirin", []),
        ("How? To cure acne, wash.", []),
        ("how to cure. Acne", []),
        ("how to\ncure acne", []),
        ("Never. How, Dr. X, cure acne", ["How, Dr. X, cure acne"]),
        ("somehow to cure acne", []),
    ],
)
def test_lists_gaps_slots_and_noise(text, expected):
    assert matched(text, load()) == expected


def test_doubled_anchors_are_those_of_a_sentence():
    text = "Cure acne. Cure gout? We cure asthma. Cure eczema now"
    assert matched(text, load(with_pattern("^^ cure <problem> $$"))) == ["Cure acne", "Cure gout"]
    assert matched(text, load(with_pattern("^ cure <problem>"))) == ["Cure acne"]
    assert matched(text, load(with_pattern("cure <problem> $"))) == []


def test_a_negated_term_neither_matches_nor_fills_a_slot():
    rule_set = load(with_pattern("cure ..2 <problem>"))
    assert matched("cure no fever", rule_set) == []
    found = find(["no fever, but a cough; cure acne"], rule_set)[0]
    assert [term.id for term in found.slots["cure"]["problem"]] == ["acne", "cough"]


def test_arabic_words_match_in_any_spelling_and_after_a_conjunction():
    rule_set = load(with_pattern("cure").replace("cure | get rid of", "أُعالِج"), "ar/cure.yaml")
    assert matched("فاعالـــج أو وأعالج لا سأعالج", rule_set) == ["فاعالـــج", "وأعالج"]


def test_an_answer_rule_extracts_its_value():
    found = find(["You may take just 2 Panadol daily"], load(), "answer")[0]
    assert [(f.value.slot, f.value.text) for f in found.rules] == [("remedy", "2 Panadol daily")]


@pytest.mark.parametrize(
    ("text", "value"),
    [("It will never cure", "never cure"), ("Never mind, a cure", "cure"), ("cure", "cure")],
)
def test_an_optional_first_word_is_part_of_the_value(text, value):
    rule_set = load(CURE.replace('"take" ..1 ( <number>? <drug> )', "( noise? cure )"))
    (firing,) = find([text], rule_set, "answer")[0].rules
    assert firing.text == firing.value.text == value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("how to never cure acne", "blocked by the noise word: never"),
        ("how on earth to cure acne", "cure is in the text, but too far away"),
        ("how to cure it", "nothing in the text is <problem>"),
        ("كيف أعالج", "read as ar"),
    ],
)
def test_a_miss_says_where_the_rule_failed(text, reason):
    (miss,) = near_misses(text, load(), only="cure.how")
    assert reason in miss.reason
    assert (miss.file, miss.line) == ("en/cure.yaml", 9)


def test_asking_after_an_unknown_rule_suggests_one():
    with pytest.raises(InputError, match=r"did you mean 'cure\.how'"):
        near_misses("how", load(), only="cure.who")


PARTS = {
    '"a"': "a ",
    '"b"': "b ",
    '"a b"|"c"': "(a b |c )",
    '"a"?': "(a )?",
    '"b"|"c c"?': "(b |c c )?",
    "..1": r"(\w ){0,1}",
    "..3": r"(\w ){0,3}",
}
INNER = st.lists(st.sampled_from(list(PARTS)), max_size=3)
WORDED = st.sampled_from(list(PARTS)[:5])
LETTERS = st.lists(st.sampled_from("abcd"), max_size=8).map(lambda w: "".join(f"{x} " for x in w))


@settings(max_examples=150)
@given(st.booleans(), WORDED, INNER, INNER, WORDED, st.booleans(), st.lists(LETTERS, max_size=8))
def test_matching_agrees_with_regular_expressions(start, first, left, right, last, end, texts):
    parts = [first, *left, '"a"', *right, last]
    pattern = " ".join(["^"] * start + parts + ["$"] * end)
    expression = "^" * start + "".join(map(PARTS.get, parts)) + "$" * end
    fired = Matcher.of_texts(load(with_pattern(pattern)), texts).fired("question")[0]
    assert fired.tolist() == [bool(re.search(expression, text)) for text in texts]


def test_the_work_is_bounded_where_backtracking_would_never_end():
    rule_set = load(with_pattern('"a" ' + '..20 "a"|"a a"? ' * 10 + '..20 "b"'))
    words = 5_000
    tables = list(Matcher.of_texts(rule_set, ["a " * words]).trace(rule_set.rules[0]))
    assert max(map(len, tables)) <= words
    assert len(tables[-1]) == 0


BITS = ["cure", "noise", "<problem>", "<number>", '"a"', '"|"', '""', "?", "|", "^", "$", "(", ")"]
BITS += ["..2", "..", "<", '"', "علاج", " ", " ", " ", " "]
SAYINGS = ["a", "cure", "acne", "never", "no", "7", "ما", "هل", "علاج", "سبب", "الصداع", "ﻻ", "ـ"]
TEXTS = st.one_of(st.text(max_size=30), st.lists(st.sampled_from(SAYINGS)).map(" ".join))


def explain(text, rule_set):
    for side in ("question", "answer"):
        found = find([text], rule_set, side)[0]
        assert all(text[each.start : each.end] == each.text for each in found.rules)
        missed = {miss.rule for miss in near_misses(text, rule_set, side)}
        assert missed.isdisjoint(each.rule for each in found.rules)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(BITS), max_size=7).map("".join), TEXTS)
def test_any_pattern_is_refused_or_runs(pattern, text):
    for file in (with_pattern(pattern), CURE.replace("( <number>? <drug> )", f"( {pattern} )")):
        try:
            rule_set = load(file)
        except InputError:
            continue
        explain(text, rule_set)


@settings(max_examples=300)
@given(
    st.integers(0, len(CURE)),
    st.integers(0, 30),
    st.text("-:[]{}'\"&*!|#%? \t\n\r\0\x85\ud800aع", max_size=5),
)
def test_any_damage_to_a_file_is_refused_or_runs(place, length, inserted):
    try:
        rule_set = load(CURE[:place] + inserted + CURE[place + length :])
    except InputError:
        return
    explain("how to cure acne, take aspirin", rule_set)


@settings(max_examples=30)
@given(TEXTS)
def test_the_shipped_rules_explain_any_text(text):
    explain(text, open_rules(None, load_lexicon()))
