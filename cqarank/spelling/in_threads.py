"""Correcting each thread's query towards the words of its own candidates and of the lexicon."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

import numpy as np

from cqarank.arrays import Ints
from cqarank.memo import per_input
from cqarank.spelling.correction import correct
from cqarank.spelling.guesses import SHORTEST_CORRECTED
from cqarank.spelling.prior import WordPrior
from cqarank.spelling.suspects import LONG_QUESTION
from cqarank.spelling.vocabulary import Vocabulary
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.analysers import DEFAULT_ANALYSER, AnalysedThreads, with_queries, words_of
from cqarank.text.normalise import fold_all, is_arabic
from cqarank.text.tokens import Tokens
from cqarank.threads import Thread, Threads

# This many characters are enough to tell a text's script.
_SAMPLE_LENGTH = 200


def with_corrected_queries(threads: Threads, lexicon: Lexicon) -> Threads:
    """The threads with their queries corrected. No correction depends on another thread."""
    return _corrected(threads, lexicon) or threads


@per_input
def _corrected(threads: Threads, lexicon: Lexicon) -> Threads | None:
    """The corrected threads, or None if no query changes.

    Returning the same threads would store them in their own memo, and that cycle would keep them in
    memory.
    """
    words, queries = words_of(threads), threads.queries.copy()
    starts = threads.pairs.offsets.tolist()
    for number, (thread, asked) in enumerate(zip(threads, words.queries.lists(), strict=True)):
        forum = _Candidates(thread, words, slice(*starts[number : number + 2]))
        prior = WordPrior(forum, lexicon, threads.language, DEFAULT_ANALYSER)
        if thread.candidates and _may_need_correction(fold_all(asked), thread, prior):
            queries[number] = correct(thread.query, prior).text
    return None if queries == threads.queries else with_queries(threads, tuple(queries))


def _may_need_correction(asked: list[str], thread: Thread, prior: WordPrior) -> bool:
    """Whether a query may need correcting. Most do not, and this tokenises no candidate."""
    first, arabic = thread.candidates[0], is_arabic(thread.query[:_SAMPLE_LENGTH])
    if arabic != is_arabic((first.question or first.answer)[:_SAMPLE_LENGTH]):
        return True
    # So few posts cannot tell a typo from one of the many rare forms in a long Arabic question.
    if len(asked) > LONG_QUESTION and arabic and not prior.code:
        return False
    long = (word for word in asked if len(word) >= SHORTEST_CORRECTED and not word.isdecimal())
    return not all(prior.is_everyday_form(word) or prior.is_listed(word) for word in long)


class _Candidates:
    """One thread's candidates, as a `Forum`. Words are matched as written, and not by stem."""

    def __init__(self, thread: Thread, words: AnalysedThreads, pairs: slice) -> None:
        self._thread, self._all_words, self._pairs = thread, words, pairs
        self.size = len(thread.candidates)

    @cached_property
    def _words(self) -> Tokens:
        """The candidates' words.

        The vocabulary is theirs alone and sorted, so that other threads cannot affect how ties are
        broken.
        """
        words, rows = self._all_words.tokens, self._all_words.rows
        own = words.take(rows.questions[self._pairs], rows.answers[self._pairs])
        used, ids = np.unique(own.ids, return_inverse=True)
        return Tokens([], ids, own.offsets).rename([words.vocabulary[n] for n in used.tolist()])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._words.vocabulary, np.bincount(self._words.bags.words))

    def count_posts(self, words: Sequence[str], stems: Sequence[str]) -> list[int]:
        return list(map(self.vocabulary.count, words))

    def posts_with(self, words: Sequence[str], stems: Sequence[str]) -> list[Ints]:
        numbers, bags = dict(zip(self._words.vocabulary, count())), self._words.bags
        spellings = map(self.vocabulary.spelling, words)
        return [bags.rows[bags.words == numbers.get(word, -1)] for word in spellings]

    def texts(self, rows: Ints) -> list[str]:
        chosen = (self._thread.candidates[row] for row in rows.tolist())
        return [f"{each.question}\n{each.answer}" for each in chosen]
