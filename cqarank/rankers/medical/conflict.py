import re
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, look_up
from cqarank.memo import per_input
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.terminology.conflicts.comparison import PRIOR, STORY_DISCOUNT, WEAKEST, Clash, clashes
from cqarank.terminology.conflicts.numbers import SIGNS, age_markers
from cqarank.terminology.conflicts.questions import Question
from cqarank.terminology.conflicts.reading import reader_for
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions, tagged
from cqarank.text.analysers import analysed, words_of
from cqarank.text.similarity import shared_entries
from cqarank.text.spans import Span, covering, word_spans
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads

DIFFERS = -0.5
"""At this score or below, a candidate does not answer the query, and `differences` says why."""

_SURE = 0.8
"""The strength of a conflict that scores -1."""
_UNSHARED_ALLOWANCE = 2
"""Two texts may differ by this many words at no cost, since the conflict itself takes two."""
_AGE_ALLOWANCE = 2
"""An age such as "2 month old" is one value, but has this many more words."""
_MOST_WORDS = 250
"""A longer text is a story, in which no one word is the subject."""
_SIGN_BEFORE = re.compile(rf"(?<!\w)[{re.escape(SIGNS)}][ABO]")
_SIGN_AFTER = re.compile(rf"[{re.escape(SIGNS)}](?!\w)")


@dataclass(eq=False, kw_only=True)
class Conflict(TaggingRanker):
    """0, or down to -1 where the query and the question fill one role with opposite values.

    Examples are high and low, a child and an adult, two body parts, and two drugs, known or not.
    The less else differs between the two texts, the nearer the score is to -1.
    """

    kind = "conflict"

    def _score(self, threads: Threads) -> Floats:
        scores = np.zeros(len(threads.pairs))
        for pair, found in _clashes(threads, self.lexicon_).items():
            scores[pair] = _score(found[0])
        return scores

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return scores > DIFFERS


def differences(threads: Threads, lexicon: Lexicon) -> list[list[tuple[str, str]]]:
    """What keeps each candidate from answering its query.

    Args:
        threads: The pairs to compare, in the language of `lexicon`.
        lexicon: The terms and the opposites, such as a fitted `Conflict`'s `lexicon_`.

    Returns:
        For each pair, its conflicts as (asked, offered) in the two texts' own words, strongest
        first. The list is empty unless `Conflict` scores the pair at `DIFFERS` or below.
    """
    listed: list[list[tuple[str, str]]] = [[] for _ in range(len(threads.pairs))]
    for pair, found in _clashes(threads, lexicon).items():
        query, question = (
            threads.queries[threads.pairs.thread_of[pair]],
            threads.candidates[pair].question,
        )
        kept: list[Clash] = []
        for clash in found:
            if _score(clash) <= DIFFERS and not any(_overlap(clash, other) for other in kept):
                kept.append(clash)
        listed[pair] = [(_quote(query, c.asked), _quote(question, c.offered)) for c in kept]
    return listed


def _score(clash: Clash) -> float:
    return -min((clash.strength - WEAKEST) / (_SURE - WEAKEST), 1)


def _overlap(first: Clash, second: Clash) -> bool:
    sides = ((first.asked, second.asked), (first.offered, second.offered))
    return any(one[0] < other[1] and other[0] < one[1] for one, other in sides)


def _quote(text: str, tokens: Span) -> str:
    start, end = covering(word_spans(text), tokens[0], tokens[1] - tokens[0])
    # The sign of O+ is part of no token. Amid Arabic, it may be typed first.
    before = _SIGN_BEFORE.match(text, max(start - 1, 0))
    return text[start - bool(before) : end + bool(_SIGN_AFTER.match(text, end))]


@per_input
def _clashes(threads: Threads, lexicon: Lexicon) -> dict[int, list[Clash]]:
    """Find the clashes of each pair that has any, by the pair's row."""
    alike, stories = _comparable(threads)
    thread_of = threads.pairs.thread_of
    queries = np.flatnonzero(threads.pairs.total(alike | stories))
    asked = dict(zip(queries.tolist(), _questions(threads, lexicon, "query", queries), strict=True))
    has_values = np.zeros(len(threads), dtype=bool)
    has_values[queries] = [bool(query.roles) for query in asked.values()]
    pairs = np.flatnonzero(alike | stories & has_values[thread_of])
    offered = _questions(threads, lexicon, "question", pairs)
    return {
        pair: found
        for pair, query, question in zip(pairs.tolist(), thread_of[pairs], offered, strict=True)
        if (found := clashes(asked[query], question, threads.language))
    }


def _questions(
    threads: Threads, lexicon: Lexicon, part: Literal["query", "question"], rows: Ints
) -> list[Question]:
    """Parse the queries, or the pairs' questions, in these `rows`, which must be ascending."""
    reader, words = reader_for(lexicon, threads.language), words_of(threads)
    places = (words.rows.queries if part == "query" else words.rows.questions)[rows]
    texts = [words.rows.texts[place] for place in places.tolist()]
    known = list(map(reader.remembered, texts))
    new, read = np.array([question is None for question in known], dtype=bool), []
    if new.any():
        mentions = _of_texts(tagged(threads, lexicon, part), rows[new])
        read = reader.read([*compress(texts, new)], words.tokens.take(places[new]), mentions)
    # Only candidates are cached. A user's query is not kept beyond their request.
    if part == "question":
        reader.remember(read)
    fresh = iter(read)
    return [question or next(fresh) for question in known]


def _comparable(threads: Threads) -> tuple[Bools, Bools]:
    """Mark the two kinds of pair in which a conflict can matter.

    In the first kind, both texts are short or have much the same words. In the second, one text is
    a story that has nearly all the words of the other, and only opposite values count. Most pairs
    are of neither kind, and this test is far quicker than parsing their questions.
    """
    text, thread_of = analysed(threads, "light"), threads.pairs.thread_of
    queries, questions = text.queries, text.candidates("question")
    _, entries = shared_entries(queries, questions, thread_of)
    shared = 2 * np.bincount(questions.bags.rows[entries], minlength=len(questions))
    asked = np.bincount(queries.bags.rows, minlength=len(queries))[thread_of]
    offered = np.bincount(questions.bags.rows, minlength=len(questions))
    contained = (shared > 0) & (np.minimum(asked, offered) - shared / 2 <= _UNSHARED_ALLOWANCE)
    surplus = np.abs(asked - offered) * contained
    excess = asked + offered - 2 * shared - _UNSHARED_ALLOWANCE - PRIOR
    excess -= _age_allowance(queries)[thread_of] + _age_allowance(questions)
    words = words_of(threads)
    lengths = np.maximum(words.queries.sizes[thread_of], words.candidates("question").sizes)
    readable = lengths <= _MOST_WORDS
    return readable & (excess < 0), readable & (excess < STORY_DISCOUNT * surplus)


def _age_allowance(texts: Tokens) -> Ints:
    """For each text, how many of its words may only spell out an age."""
    rows, words, _ = texts.bags
    markers, vocabulary = age_markers(), texts.vocabulary
    used = np.bincount(words) > 0
    used[used] = [vocabulary[word] in markers for word in np.flatnonzero(used).tolist()]
    allowance = np.zeros(len(texts), dtype=np.int64)
    allowance[rows[used[words]]] = _AGE_ALLOWANCE
    return allowance


def _of_texts(mentions: Mentions, rows: Ints) -> Mentions:
    """The mentions in these sorted rows, which are numbered anew from 0."""
    kept, places = look_up(rows, mentions.rows)
    return mentions.keep(kept)._replace(rows=places)
