"""The head of a question: the word that names what it asks for, as in "which Swiss *lake*"."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cqarank.storage.reading import read_text
from cqarank.storage.shipped import LEXICONS
from cqarank.text.linguistic.stemming import stems
from cqarank.text.normalise import normal_words

_OPENERS = ("auxiliary", "determiner")


@dataclass(frozen=True, eq=False)
class WordClasses:
    grammar: dict[str, str]
    """The class of each function word."""
    meaning: dict[str, str]
    """The class of each stem."""


@cache
def shipped_word_classes() -> WordClasses:
    classes = WordClasses({}, {})
    for file in sorted((LEXICONS / "word_classes").glob("*.toml")):
        tables = tomllib.loads(read_text(file))
        for name, words in tables["grammar"].items():
            classes.grammar.update(dict.fromkeys(normal_words(words), name))
        for name, words in tables["meaning"].items():
            classes.meaning.update(dict.fromkeys(stems(normal_words(words)), name))
    return classes


class Word(NamedTuple):
    text: str
    stem: str
    shape: str
    grammar: str
    meaning: str

    @property
    def masked(self) -> str:
        """The word itself or, for a name or a number, only its shape."""
        return self.text if self.grammar or self.shape == "x" else self.shape


_NOTHING = Word("", "", "", "end", "")


def head_features(words: list[Word]) -> list[str]:
    """Features of the question word, of the noun phrase that it asks for, and of their context."""
    asking = next((n for n, word in enumerate(words) if word.grammar == "asking"), 0)
    words = [*words[asking:], _NOTHING, _NOTHING]
    start, end = _head_phrase(words)
    phrase, after = words[start:end], words[end]
    head = _head(phrase)
    opener, second = words[0].text, words[1]
    frame = " ".join([opener, second.text if second.grammar else "", after.grammar])
    return [
        f"asks {opener}",
        f"asks {opener} {second.masked}",
        f"head {head.stem}",
        f"class {head.meaning}",
        f"class {head.meaning} {opener}",
        f"class {head.meaning} {after.grammar == 'end'}",
        f"frame {frame}",
        f"frame {frame} {words[start - 1].masked} {head.shape}",
        *(f"phrase {word.meaning or word.stem}" for word in phrase),
    ]


def _head_phrase(words: list[Word]) -> tuple[int, int]:
    start, end = _phrase(words, 1)
    while True:
        # "What is Peru's capital" asks for a capital, but "which country's flag" for a country.
        owner = words[end].text == "s" and words[1].grammar in _OPENERS
        vague = words[end].text == "of" and (start == end or words[end - 1].meaning == "sort")
        if not (owner or vague):
            return start, end
        start, end = _phrase(words, end + 1)


def _phrase(words: list[Word], start: int) -> tuple[int, int]:
    """The start and the end of the next run of content words."""
    while words[start].grammar in _OPENERS or words[start].text == "s":
        start += 1
    end = start
    while not words[end].grammar:
        if end > start and words[end - 1].shape == "x" and words[end].text.endswith("ed"):
            break
        end += 1
    return start, end


def _head(phrase: list[Word]) -> Word:
    # English puts the head last, and Arabic first.
    if phrase and phrase[0].text.isascii():
        phrase = phrase[::-1]
    common = [word for word in phrase if word.shape == "x"]
    classed = [word for word in common if word.meaning not in ("", "sort")]
    return (classed or common or phrase or [_NOTHING])[0]
