"""Stop words, and the greetings and formulas of forums."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, compress

import numpy as np

from cqarank.arrays import Bools, offsets_of, spans
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import LEXICONS
from cqarank.text.linguistic.word_lists import commonest_words
from cqarank.text.normalise import WORD, is_arabic, normal_words, normalise
from cqarank.text.phrases import PhraseFinder
from cqarank.text.tokens import Tokens, tokenise

# These stop words get no forms with a conjunction, which would spell real words such as "mouth".
_NEVER_PREFIXED = {
    *("م", "ال", "ش", "ل", "ب", "ف", "و", "ام", "مو", "دي", "دا", "بس", "شي", "ده", "رح", "زي"),
    *("مب", "اش", "اشي", "ليا", "راه"),
}
# With the article, these stop words mean breath, organ, mother, semen and cautery, and are kept.
_TOPICS_TOO = {"نفس", "عضو", "ام", "مني", "كي"}
_FUNCTION_FREQUENCY = 1e-3


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for entry in _entries("stop_words") for word in entry)


@cache
def bare_stop_words() -> frozenset[str]:
    """The stop words to look up once a word's clitics have been removed."""
    definite = {word[2:] for word in stop_words() if word.startswith("ال") and len(word) > 3}
    return (stop_words() | definite) - _TOPICS_TOO


@cache
def function_words(code: str) -> frozenset[str]:
    """The hundred or so commonest words of a language, which serve as its stop words."""
    return frozenset(normal_words(" ".join(commonest_words(code, _FUNCTION_FREQUENCY).words)))


def in_formula(words: Tokens) -> Bools:
    """Which tokens are part of a greeting or formula."""
    return _inside(words, _formulas())


def in_stop_phrase(words: Tokens, entries: tuple[str, ...]) -> Bools:
    """Which tokens are part of a user's stop word or phrase. `entries` must be normalised."""
    return _inside(words, _finder_of(entries))


def _inside(words: Tokens, phrases: PhraseFinder) -> Bools:
    found = phrases.find(words, words.folded)
    inside = np.zeros(len(words.ids), dtype=bool)
    inside[spans(found.starts, found.lengths)] = True
    return inside


def without_formulas(texts: Sequence[str]) -> list[str]:
    """The texts as they were written, less their greetings, for models that read raw text."""
    chunks = [text.split() for text in texts]
    firsts = offsets_of([len(each) for each in chunks])
    words = tokenise(chain.from_iterable(chunks))
    inside = in_formula(Tokens(words.vocabulary, words.ids, words.offsets[firsts]))
    kept = ((words.keep(~inside).sizes > 0) | (words.sizes == 0)).tolist()
    return [
        " ".join(compress(each, kept[first : first + len(each)]))
        for each, first in zip(chunks, firsts, strict=False)
    ]


@cache
def _formulas() -> PhraseFinder:
    return PhraseFinder(_entries("formulas"))


@lru_cache(maxsize=4)
def _finder_of(entries: tuple[str, ...]) -> PhraseFinder:
    return PhraseFinder(_with_conjunctions(map(str.split, entries)))


def _entries(folder: str) -> list[list[str]]:
    files = sorted((LEXICONS / folder).glob("*.txt"))
    lines = normalise("\n".join(map(read_text, files))).splitlines()
    return _with_conjunctions(WORD.findall(line.partition("#")[0]) for line in lines)


def _with_conjunctions(entries: Iterable[list[str]]) -> list[list[str]]:
    return [
        [prefix + first, *rest]
        for first, *rest in filter(None, entries)
        for prefix in (
            ("", "و", "ف") if is_arabic(first) and first not in _NEVER_PREFIXED else [""]
        )
    ]
