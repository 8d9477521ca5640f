import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.errors import InputWarning
from cqarank.text.analysers import analyse
from cqarank.text.fingerprint import Fingerprint
from cqarank.text.spans import word_spans
from cqarank.text.tokens import tokenise
from cqarank.threads import Language


def words(text, code=None, analyser="light"):
    return analyse([text], analyser, code and Language(code)).lists()[0]


@pytest.mark.parametrize(
    "spellings",
    [
        ("Zurich", "Zürich", "ZÜRICH"),
        ("Tromso", "Tromsø"),
        ("wifi", "wi-fi", "Wi Fi", "Wi‑Fi"),
        ("email", "E-mail", "e mail"),
        ("I94", "I-94", "i–94"),
        ("H1B", "H-1B"),
        ("covid19", "COVID-19", "Covid 19"),
        ("UK", "U.K."),
        ("US visa", "U.S. visa"),
        ("Lunexa", "Lunexa™", "Lunexa®", "Lunexa&trade;"),
        ("O-", "o−", "(O-)", "-O"),
        ("حصوة المرارة", "حصوةالمرارة"),
        ("صداع", "صداعاً", "صداعا"),
        ("بطيء", "بطئ", "بطىء"),
        ("قراءة", "قرائة"),
        ("مسؤول", "مسئول"),
    ],
)
def test_spellings_of_one_word_meet(spellings):
    first, *others = map(words, spellings)
    assert others == [first] * len(others)
    assert first


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("fr", ("opérée", "operee")),
        ("fr", ("hypothyroïdie", "hypothyroidie")),
        ("de", ("Málaga", "Malaga")),
        ("fa", ("سرما\u200cخوردگی", "سرما خوردگی")),
    ],
)
def test_spellings_meet_in_other_languages(code, spellings):
    assert words(spellings[0], code) == words(spellings[1], code) != []


@pytest.mark.parametrize(
    ("code", "different"),
    [
        (None, ("O+", "O-", "A+", "A-", "AB+", "AB-", "O")),
        (None, ("HER2+", "HER2-", "HER2")),
        (None, ("C", "C#", "C++", "F#")),
        (None, ("hepatitis B lood", "hepatitis blood")),
        (None, ("كورونا", "كورون")),
        (None, ("إمساك", "أمس")),
        ("vi", ("mắt", "mất", "mật", "mặt")),
    ],
)
def test_different_words_stay_apart(code, different):
    assert len({tuple(words(text, code)) for text in different}) == len(different)


@pytest.mark.parametrize(
    ("written", "plain"), [("HER2+", "HER2"), ("Pus++", "pus"), ("HIV-1", "HIV"), ("pain-", "pain")]
)
def test_a_sign_does_not_hide_its_word(written, plain):
    assert set(words(plain)) <= set(words(written))


@pytest.mark.parametrize("analyser", ["light", "stem", "lemma", "word"])
@pytest.mark.parametrize("acronym", ["US", "WHO", "IT", "ALL"])
def test_an_acronym_is_no_stop_word_unless_the_sentence_is_shouted(acronym, analyser):
    assert len(words(f"about the {acronym}, please", analyser=analyser)) == 1
    assert words(f"about the {acronym.lower()}, please", analyser=analyser) == []
    assert words(f"ABOUT THE {acronym}, PLEASE", analyser=analyser) == []


@pytest.mark.parametrize("code", [None, "fr", "ko"])
@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("咳嗽", "孩子晚上咳嗽很厉害"),
        ("アレルギー", "花粉アレルギーの薬"),
        ("ไข้สูง", "ลูกมีไข้สูงมาก"),
        ("기침", "기침이 심해요"),
        ("열", "밤에 열이 나요"),
    ],
)
def test_a_word_is_found_inside_unspaced_text(word, text, code):
    assert set() < set(words(word, code)) < set(words(text, code))


@pytest.mark.parametrize(
    "question", ["ازاي بتاعي صداع دلوقتي", "وين بدك صداع كتير", "شنو صداع وايد", "واش صداع بزاف"]
)
def test_function_words_of_dialects_are_stop_words(question):
    assert words(question) == ["صداع"]


def test_a_users_stop_words_are_read_as_the_text_is():
    language = Language("en", ("wi fi", "café", "covid19"))
    assert analyse(["WiFi at the cafe in COVID-19 times"], language=language).lists() == [["time"]]


PIECES = [
    "US",
    "THE",
    "wi",
    "fi",
    "x",
    "ray",
    "O",
    "+",
    "-",
    "#",
    "2",
    " ",
    "ة",
    "ال",
    "\u200c",
    "™",
]


@given(st.lists(st.lists(st.sampled_from([*PIECES, " ", "é", "ปว", "."])).map("".join)))
def test_texts_are_read_together_as_they_are_alone(texts):
    assert analyse(texts).lists() == list(map(words, texts))
    assert [len(word_spans(text)) for text in texts] == tokenise(texts).sizes.tolist()


def test_an_older_fingerprint_warns_only_of_another_stemmer(recwarn):
    today = Fingerprint.of([("light", None)])
    older = Fingerprint(today.libraries, [("light", "", "of an earlier analysis")])
    older.check("model")
    assert not recwarn
    with pytest.warns(InputWarning, match="ranks differently"):
        dataclasses.replace(older, libraries="PyStemmer 2.2.0").check("model")
