"""Each post's analysed text, stored so that no question has to analyse it again.

A record has the stems of the question and of the answer, and the question's words, punctuation and
terms. That is all that an index's rankers read.
"""

from collections.abc import Sequence
from itertools import pairwise

import msgpack
import numpy as np

from cqarank.archive.model import ForumModel
from cqarank.archive.store import Store
from cqarank.arrays import Ints
from cqarank.memo import supply
from cqarank.terminology.tagger import Mentions, tagged
from cqarank.text.analysers import AnalysedThreads, DistinctTexts, analysed, words_of
from cqarank.text.pauses import STOP
from cqarank.text.tokens import Tokens
from cqarank.threads import Candidate, Thread, Threads

SCHEMA = "CREATE TABLE IF NOT EXISTS analyses (row INTEGER PRIMARY KEY, content BLOB)"


def analyses_of(threads: Threads, model: ForumModel) -> list[bytes]:
    """A record for each candidate."""
    text, words = (
        analysed(threads, model.choices.analyser),
        words_of(threads).candidates("question"),
    )
    mentions, pauses = tagged(threads, model.lexicon, "question"), words.pauses_before.tobytes()
    terms = np.column_stack(mentions[1:]).astype("<i4")
    first_terms = np.searchsorted(mentions.rows, np.arange(len(words) + 1)).tolist()
    texts = text.candidates("question"), text.candidates("answer"), words
    parts = (
        *(map(" ".join, each.lists()) for each in texts),
        (pauses[start:end] for start, end in pairwise(words.offsets.tolist())),
        (terms[start:end].tobytes() for start, end in pairwise(first_terms)),
    )
    return list(map(msgpack.Packer().pack, zip(*parts, strict=True)))


def stored_analyses(store: Store, rows: Ints) -> list[bytes]:
    return [content for (content,) in store.listed("content", "analyses", "row", rows)]


def supply_analyses(threads: Threads, records: Sequence[bytes], model: ForumModel) -> None:
    """Let the rankers find the candidates' `records` where they would look for an analysis."""
    asked = tuple(Candidate("", query, "") for query in threads.queries)
    of_queries = analyses_of(Threads((Thread("", "", asked),), language=model.language), model)
    questions, answers, words, pauses, terms = zip(
        *map(msgpack.unpackb, [*of_queries, *records]), strict=True
    )
    # The texts are the queries and the questions, and then an answer for each of those.
    count, texts = len(words), [*threads.queries, *threads.texts("question")]
    queries, candidates = np.arange(len(asked)), np.arange(len(asked), count)
    texts += [""] * len(asked) + threads.texts("answer")
    rows = DistinctTexts(texts, queries, candidates, candidates + count)
    stems = Tokens.of_lists(each.split() for each in questions + answers)
    supply(analysed, threads, model.choices.analyser, result=AnalysedThreads(stems, rows))
    written = Tokens.of_lists([*map(str.split, words), *[()] * count])
    marks = np.frombuffer(b"".join(pauses) + bytes([STOP]), np.int8)
    written = Tokens(written.vocabulary, written.ids, written.offsets, marks)
    supply(words_of, threads, result=AnalysedThreads(written, rows))
    supply(tagged, threads, model.lexicon, "query", result=_mentions(terms[: len(asked)]))
    supply(tagged, threads, model.lexicon, "question", result=_mentions(terms[len(asked) :]))


def _mentions(records: Sequence[bytes]) -> Mentions:
    table = np.frombuffer(b"".join(records), "<i4").reshape(-1, 4).astype(np.int64)
    starts, lengths, concepts, negated = table.T
    rows = np.repeat(np.arange(len(records)), [len(each) // 16 for each in records])
    return Mentions(rows, starts, lengths, concepts, negated > 0)
