"""Stop words, and the greetings and formulas of forums."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, compress

import numpy as np

from cqarank.arrays import Bools, offsets_of, spans
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import LEXICONS
from cqarank.text.normalise import fold_all, normal_words
from cqarank.text.phrases import PhraseFinder
from cqarank.text.tokens import Tokens, tokenise

# With a conjunction in front, these would swallow real words, such as those for "mouth".
_NEVER_PREFIXED = {"م", "ال", "ش", "ل", "ب", "ف", "و", "ام", "مو", "دي", "دا", "بس", "شي", "ده"}
# With the article these are breath, organ, mother, semen and cautery.
_TOPICS_TOO = {"نفس", "عضو", "ام", "مني", "كي"}


@cache
def stop_words() -> frozenset[str]:
    return frozenset(word for entry in _entries("stop_words") for word in entry)


@cache
def bare_stop_words() -> frozenset[str]:
    """Words that say nothing whatever clitics they have."""
    definite = {word[2:] for word in stop_words() if word.startswith("ال") and len(word) > 3}
    return (stop_words() | definite) - _TOPICS_TOO


def in_formula(words: Tokens) -> Bools:
    """Which tokens are part of a greeting or formula."""
    found = _formulas().find(words, fold_all(words.vocabulary))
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


def _entries(folder: str) -> list[list[str]]:
    entries = []
    for file in sorted((LEXICONS / folder).glob("*.txt")):
        for line in read_text(file).splitlines():
            if words := normal_words(line.partition("#")[0]):
                first, *rest = words
                prefixes = ("",) if first.isascii() or first in _NEVER_PREFIXED else ("", "و", "ف")
                entries += [[prefix + first, *rest] for prefix in prefixes]
    return entries
