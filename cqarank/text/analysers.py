"""From texts to the tokens that rankers compare."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Final, Literal

import numpy as np

from cqarank.arrays import Ints
from cqarank.memo import per_input
from cqarank.text.filler import bare_stop_words, in_formula, stop_words
from cqarank.text.light_stemmer import bare_words
from cqarank.text.normalise import fold_all, is_arabic
from cqarank.text.quantities import without_ages
from cqarank.text.stemming import lemmas, stems, stems_of_bare
from cqarank.text.tokens import Tokens, tokenise
from cqarank.threads import Field, Part, Threads

Analyser = Literal["light", "stem", "lemma", "word", "camel"]
DEFAULT_ANALYSER: Final = "light"

_REDUCERS = {"stem": stems, "lemma": lemmas, "word": fold_all}
# Machine translation leaves a few texts as they were.
_STRAY_SHARE = 0.02


def analyse(texts: Iterable[str], analyser: Analyser = DEFAULT_ANALYSER) -> Tokens:
    """Normalise, drop formulas and stop words, and reduce each word to its stem or lemma."""
    if analyser == "camel":
        from cqarank.text.camel import camel_words

        return _reduced(camel_words(texts), analyser)
    return _reduced(tokenise(texts), analyser)


def _reduced(words: Tokens, analyser: Analyser) -> Tokens:
    spellings = fold_all(words.vocabulary)
    if analyser == "light":
        return _light(words, spellings)
    stop = np.fromiter(map(stop_words().__contains__, spellings), bool)
    content = words.keep(~(stop[words.ids] | in_formula(words)))
    return content.rename(_reducer(analyser)(words.vocabulary))


def _light(words: Tokens, spellings: list[str]) -> Tokens:
    content = without_ages(words, spellings).keep(~in_formula(words))
    written, stop = content.vocabulary, stop_words()
    # A stop word is one whatever clitics it has.
    bare = [
        "" if word in bare_stop_words() or spelling in stop else word
        for word, spelling in zip(bare_words(written), fold_all(written), strict=True)
    ]
    content = content.rename(bare)
    return content.rename(stems_of_bare(content.vocabulary))


def _reducer(analyser: Analyser) -> Callable[[list[str]], list[str]]:
    if analyser == "camel":
        from cqarank.text.camel import camel_lemmas

        return camel_lemmas
    return _REDUCERS[analyser]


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
    return AnalysedThreads(_reduced(words_of(threads).tokens, analyser), rows)
