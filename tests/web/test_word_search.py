import pytest

from cqarank.workbench.word_search import WordSearch

TEXTS = ["Wi-Fi in Zürich", "Blood group O+", "Blood group O-", "أشعر بصداعٍ وبطء", "ฉันปวดหัวทุกเช้า"]


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("wifi zurich", [0]),
        ("wi fi", [0]),
        ("wifi at zurich", []),
        ("groups", [1, 2]),
        ("O-", [2]),
        ("صداعاً", [3]),
        ("ปวดหัว", [4]),
    ],
)
def test_words_are_folded_as_the_analyser_folds_them(words, rows):
    assert WordSearch(TEXTS).matching(words).nonzero()[0].tolist() == rows
