"""From texts to the tokens that rankers compare."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from cqarank.arrays import Ints
from cqarank.memo import per_input
from cqarank.text.filler import in_formula, stop_words
from cqarank.text.normalise import fold_all, is_arabic
from cqarank.text.stemming import lemmas, stems
from cqarank.text.tokens import Tokens, tokenise
from cqarank.threads import Field, Part, Threads

Analyser = Literal["stem", "lemma", "word", "camel"]

_REDUCERS = {"stem": stems, "lemma": lemmas, "word": fold_all}
# Machine translation leaves a few texts as they were.
_STRAY_SHARE = 0.02


def analyse(texts: Iterable[str], analyser: Analyser = "stem") -> Tokens:
    """Normalise, drop formulas and stop words, and reduce each word to its stem or lemma."""
    if analyser == "camel":
        from cqarank.text.camel import camel_lemmas, camel_words

        words, reduce = camel_words(texts), camel_lemmas
        return _content_words(words).rename(reduce(words.vocabulary))
    return _reduced(_content_words(tokenise(texts)), analyser)


def _content_words(words: Tokens) -> Tokens:
    stop = np.fromiter(map(stop_words().__contains__, fold_all(words.vocabulary)), bool)
    return words.keep(~(stop[words.ids] | in_formula(words)))


def _reduced(words: Tokens, analyser: Analyser) -> Tokens:
    return words.rename(_REDUCERS[analyser](words.vocabulary))


@dataclass(frozen=True)
class DistinctTexts:
    """Each text of some threads once, and which of them each query, question and answer is."""

    texts: list[str]
    queries: Ints
    questions: Ints
    answers: Ints


@per_input
def distinct_texts(threads: Threads) -> DistinctTexts:
    numbers: dict[str, int] = {}
    rows = [
        np.array([numbers.setdefault(text, len(numbers)) for text in texts], dtype=np.int64)
        for texts in (threads.queries, threads.texts("question"), threads.texts("answer"))
    ]
    return DistinctTexts(list(numbers), *rows)


@dataclass(frozen=True)
class AnalysedThreads:
    """The tokens of some threads, over one vocabulary."""

    tokens: Tokens
    """A row for each distinct text."""
    rows: DistinctTexts
    _parts: dict[str, Tokens] = field(default_factory=dict, init=False)

    @property
    def vocabulary(self) -> list[str]:
        return self.tokens.vocabulary

    @property
    def queries(self) -> Tokens:
        """A row a thread."""
        return self._taken("query", self.rows.queries)

    def candidates(self, part: Field) -> Tokens:
        """A row a pair."""
        if part == "both":
            return self._taken(part, self.rows.questions, self.rows.answers)
        return self._taken(part, self.rows.questions if part == "question" else self.rows.answers)

    def part(self, part: Part) -> Tokens:
        return self.queries if part == "query" else self.candidates(part)

    def _taken(self, name: str, *rows: Ints) -> Tokens:
        if name not in self._parts:
            self._parts[name] = self.tokens.take(*rows)
        return self._parts[name]


@per_input
def is_english(threads: Threads) -> bool:
    texts = threads.all_questions()
    return sum(map(is_arabic, texts)) <= _STRAY_SHARE * len(texts)


@per_input
def words_of(threads: Threads) -> AnalysedThreads:
    """Every cleaned word, stop words too."""
    rows = distinct_texts(threads)
    return AnalysedThreads(tokenise(rows.texts), rows)


@per_input
def analysed(threads: Threads, analyser: Analyser) -> AnalysedThreads:
    """The threads' tokens, computed once for all the rankers that use this analyser."""
    rows = distinct_texts(threads)
    if analyser == "camel":
        return AnalysedThreads(analyse(rows.texts, analyser), rows)
    return AnalysedThreads(_reduced(_content_words_of(threads), analyser), rows)


@per_input
def _content_words_of(threads: Threads) -> Tokens:
    return _content_words(words_of(threads).tokens)
