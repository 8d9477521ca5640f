"""From texts to the tokens that rankers compare, in the texts' language."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Final

import numpy as np

from cqarank.arrays import Ints
from cqarank.errors import warn
from cqarank.memo import per_input, prefill, share
from cqarank.text.linguistic.detection import has_arabic, other_language
from cqarank.text.linguistic.languages import NAMES
from cqarank.text.reducing import Analyser as Analyser
from cqarank.text.reducing import reduced
from cqarank.text.search_words import search_words
from cqarank.text.tokens import Chunks, Tokens
from cqarank.threads import Field, Language, Part, Threads

DEFAULT_ANALYSER: Final = "light"


def analyse(
    texts: Iterable[str], analyser: Analyser = DEFAULT_ANALYSER, language: Language | None = None
) -> Tokens:
    """Tokenise and reduce texts that are in no thread. In a ranker, pass `threads.language`."""
    if analyser == "camel":
        from cqarank.text.linguistic.camel import camel_words

        return reduced(camel_words(texts), analyser, language)
    return reduced(search_words(Chunks(texts)), analyser, language)


@dataclass(frozen=True)
class DistinctTexts:
    """The distinct texts of some threads.

    The arrays give each query's, question's and answer's index in `texts`.
    """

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
        """The queries' tokens, with one row for each thread."""
        return self._taken("query", self.rows.queries)

    def candidates(self, part: Field) -> Tokens:
        """The candidates' tokens, with one row for each pair."""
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
def language_of(threads: Threads) -> Language:
    """The threads' language, which is detected if none was set. "ar" may include English text."""
    if threads.language:
        return threads.language
    words = words_of(threads)
    if code := other_language(words.tokens):
        warn(f"the text is read as {NAMES[code].title()}; if it is not, give its --language")
        return Language(code)
    questions = words.tokens.take(np.append(words.rows.queries, words.rows.questions))
    return Language("ar" if has_arabic(questions) else "en")


def is_english(threads: Threads) -> bool:
    return language_of(threads).code == "en"


def in_language(threads: Threads, language: Language | None) -> Threads:
    return threads if language in (None, threads.language) else _copy_in(threads, language)


@per_input
def _copy_in(threads: Threads, language: Language | None) -> Threads:
    """Copy the threads with another language. Tokenising ignores the language, so both share it."""
    copy = replace(threads, language=language)
    for shared in (distinct_texts, _chunks_of, words_of):
        share(shared, threads, copy)
    return copy


@per_input
def with_queries(threads: Threads, queries: tuple[str, ...]) -> Threads:
    """The threads with other queries. The texts that stay are not cut into words again.

    The same queries give the same object, so the rankers' work on it is not repeated.
    """
    items = (thread._replace(query=query) for thread, query in zip(threads, queries, strict=True))
    changed = replace(threads, items=tuple(items))
    old = distinct_texts(threads).texts
    numbers = dict(zip(old, count()))
    rows = [numbers.setdefault(text, len(numbers)) for text in distinct_texts(changed).texts]
    added = Chunks(list(numbers)[len(old) :])
    prefill(_chunks_of, changed, result=_chunks_of(threads).followed_by(added, np.array(rows)))
    share(language_of, threads, changed)
    return changed


@per_input
def _chunks_of(threads: Threads) -> Chunks:
    return Chunks(distinct_texts(threads).texts)


@per_input
def words_of(threads: Threads) -> AnalysedThreads:
    """The threads' cleaned words, before stemming and with their stop words."""
    return AnalysedThreads(_chunks_of(threads).words(), distinct_texts(threads))


@per_input
def analysed(threads: Threads, analyser: Analyser) -> AnalysedThreads:
    """The threads' tokens, computed once for all the rankers that use this analyser."""
    rows = distinct_texts(threads)
    if analyser == "camel":
        return AnalysedThreads(analyse(rows.texts, analyser, threads.language), rows)
    words = search_words(_chunks_of(threads))
    return AnalysedThreads(reduced(words, analyser, threads.language), rows)
