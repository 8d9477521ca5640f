import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.rankers.medical.terms import Terms
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import find_terms
from cqarank.text.spans import word_spans
from cqarank.text.tokens import tokenise
from tests.support import make_threads

PIECES = ["صداع", "الم", "لا", "و", "ال", "fever", "no", "7", ".5", "ـ", "َ", "ﻻ", "ﷺ", "&amp;", "İ"]
PIECES += [" ", " ", "\u00a0", "\u200f", "\0", "\n", "،", "\ud800", "½", "ه"]
TEXTS = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=14).map("".join))


def terms(text):
    return find_terms([text], load_lexicon())[0]


def concepts(text):
    return [term.id for term in terms(text)]


@pytest.mark.parametrize(
    ("text", "concept"),
    [
        *((form, "headache") for form in ("صداع", "الصداع", "وبالصداع", "للصداع", "صُـــدَاع")),
        *((form, "knee") for form in ("ركبتي", "ركبتها", "الركبتين", "knees", "KNEE")),
        ("والتهابات", "inflammation"),
        ("بنادول", "paracetamol"),
        ("آلام", "pain"),
        ("الدورة الدموية", "circulation"),
        ("شعري بيقع", "hair_loss"),
        ("Prilosec", "omeprazole"),
    ],
)
def test_clitics_endings_and_spellings_are_one_concept(text, concept):
    assert concepts(text) == [concept]


@pytest.mark.parametrize("text", ["عدم", "خدمة", "الأم", "من حولي", "painting", "وجهة النظر", ""])
def test_parts_of_words_and_other_senses_are_no_terms(text):
    assert concepts(text) == []


@pytest.mark.parametrize(
    "text",
    ["درجة حرارة الغرفة", "دورة العلاج", "حمل الأثقال", "قبلها بيومين", "بعد إذنك", "it came back"],
)
def test_a_phrase_hides_the_other_sense_of_a_name(text):
    assert concepts(text) == []


def test_the_longest_name_wins():
    assert concepts("عندي صداع نصفي") == ["migraine"]
    assert concepts("type 2 diabetes") == ["type_2_diabetes"]


def test_spans_are_in_the_original_text():
    text = "السلام عليكم، عندي (صُـدَاعٌ نصفي) وآخذpanadol."
    found = [(term.text, text[term.start : term.end]) for term in terms(text)]
    assert found == [("صُـدَاعٌ نصفي",) * 2, ("panadol",) * 2]


def test_names_and_negations_do_not_run_from_one_text_into_the_next():
    found = find_terms(["صداع", "نصفي no", "fever"], load_lexicon())
    assert [[(t.id, t.negated) for t in own] for own in found] == [
        [("headache", False)],
        [],
        [("fever", False)],
    ]


@given(TEXTS)
def test_every_token_has_a_span(text):
    places = word_spans(text)
    assert len(places) == len(tokenise([text]).ids)
    assert places == sorted(places)
    assert all(0 <= start < end <= len(text) for start, end in places)


@pytest.mark.parametrize("odd", ["&amp;", "½", "ﷺ", "fe\u00adver", "か\u3099a", "&amp"])
def test_terms_joined_without_spaces_have_spans_of_their_own(odd):
    found = terms("cough," * 500 + odd)[:500]
    assert sum(len(term.text) for term in found) <= 5 * 500
    assert [term.text for term in found[:10]] == ["cough"] * 10


@given(st.lists(TEXTS, max_size=4))
def test_a_text_is_tagged_alike_alone_and_among_others(texts):
    assert find_terms(texts, load_lexicon()) == [terms(text) for text in texts]


def test_the_ranker_prefers_the_concept_then_its_kin_in_either_language():
    candidates = ["I have a migraine", "عندي صداع", "عندي إمساك"]
    threads = make_threads(("علاج الشقيقة", candidates))
    same, broader, other = Terms().fit(threads).score(threads).scores
    assert same == pytest.approx(1)
    assert same > broader >= other == 0


def test_the_ranker_discounts_a_negated_concept():
    threads = make_threads(("fever and cough", ["cough and fever", "cough and no fever", "acne"]))
    affirmed, negated, _ = Terms().fit(threads).score(threads).scores
    assert affirmed > negated > 0
