import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.text.analysers import analyse
from cqarank.text.filler import without_formulas
from cqarank.text.normalise import WORD, clean
from cqarank.text.tokens import tokenise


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


@pytest.mark.parametrize("analyser", ["stem", "lemma"])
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
