"""Each post's analysed text, stored so that no question has to analyse it again.

A record has the stems of the question and of the answer, and the question's words, punctuation and
terms. That is all that an index's rankers read.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import msgpack
import numpy as np

from cqarank.memo import prefill
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions, tagged
from cqarank.text.analysers import AnalysedThreads, Analyser, DistinctTexts, analysed, words_of
from cqarank.text.pauses import STOP
from cqarank.text.tokens import Tokens
from cqarank.threads import Threads


def analyses_of(
    threads: Threads, part: Literal["query", "question"], analyser: Analyser, lexicon: Lexicon
) -> list[bytes]:
    """Pack the analysis of each query, or of each candidate, into a record for the store."""
    text, words = analysed(threads, analyser), words_of(threads).part(part)
    mentions, pauses = tagged(threads, lexicon, part), words.pauses_before.tobytes()
    terms = np.column_stack(mentions[1:]).astype("<i4")
    first_terms = np.searchsorted(mentions.rows, np.arange(len(words) + 1)).tolist()
    answers = [[]] * len(words) if part == "query" else text.candidates("answer").lists()
    parts = (
        *(map(" ".join, each) for each in (text.part(part).lists(), answers, words.lists())),
        (pauses[start:end] for start, end in pairwise(words.offsets.tolist())),
        (terms[start:end].tobytes() for start, end in pairwise(first_terms)),
    )
    return list(map(msgpack.Packer().pack, zip(*parts, strict=True)))


def supply_analyses(
    threads: Threads, records: Sequence[bytes], analyser: Analyser, lexicon: Lexicon
) -> None:
    """Cache stored analyses on `threads`, so that the rankers do not compute them again.

    `records` has those of the queries first, and then those of the candidates.
    """
    questions, answers, words, pauses, terms = zip(*map(msgpack.unpackb, records), strict=True)
    # The texts are the queries and the questions, and then an answer for each of those.
    count, texts = len(words), [*threads.queries, *threads.texts("question")]
    queries, candidates = np.arange(len(threads)), np.arange(len(threads), count)
    texts += [""] * len(threads) + threads.texts("answer")
    rows = DistinctTexts(texts, queries, candidates, candidates + count)
    stems = Tokens.of_lists(each.split() for each in questions + answers)
    prefill(analysed, threads, analyser, result=AnalysedThreads(stems, rows))
    written = Tokens.of_lists([*map(str.split, words), *[()] * count])
    marks = np.frombuffer(b"".join(pauses) + bytes([STOP]), np.int8)
    written = Tokens(written.vocabulary, written.ids, written.offsets, marks)
    prefill(words_of, threads, result=AnalysedThreads(written, rows))
    prefill(tagged, threads, lexicon, "query", result=_mentions(terms[: len(threads)]))
    prefill(tagged, threads, lexicon, "question", result=_mentions(terms[len(threads) :]))


def _mentions(records: Sequence[bytes]) -> Mentions:
    table = np.frombuffer(b"".join(records), "<i4").reshape(-1, 4).astype(np.int64)
    starts, lengths, concepts, negated = table.T
    rows = np.repeat(np.arange(len(records)), [len(each) // 16 for each in records])
    return Mentions(rows, starts, lengths, concepts, negated > 0)
