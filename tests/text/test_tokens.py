import random

from cqarank.text.tokens import Tokens


def test_expanding_equals_replacing_each_word_across_blocks(monkeypatch):
    monkeypatch.setattr("cqarank.text.tokens._TOKENS_AT_ONCE", 7)
    draw = random.Random(0)
    texts = [draw.choices(["", "a", "ab", "bca"], k=draw.randrange(6)) for _ in range(50)]
    words = Tokens.of_lists(texts)
    letters = words.expand(Tokens.of_lists(words.vocabulary))
    assert letters.lists() == [list("".join(text)) for text in texts]
