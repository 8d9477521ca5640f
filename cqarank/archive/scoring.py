"""Handing retrieved posts to the learned combiner, which scores them as it would a thread."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cqarank.archive.analyses import supply_analyses
from cqarank.archive.model import FACTS, ForumModel, as_candidate
from cqarank.archive.retrieval import Retrieved
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store
from cqarank.arrays import Floats, Ints
from cqarank.rankers.base import Ranker
from cqarank.threads import Candidate, Run, Thread, Threads


class Shortlist(NamedTuple):
    """What was retrieved for one question, read from the store."""

    question: str
    retrieved: Retrieved
    candidates: tuple[Candidate, ...]
    analyses: Sequence[bytes] = ()
    """The candidates' stored analyses. It is empty unless the candidates are stored posts."""

    @staticmethod
    def read(question: str, retrieved: Retrieved, store: Store, snapshot: Snapshot) -> "Shortlist":
        """Read the posts within a transaction. A duplicate gets its original's facts."""
        originals = retrieved.originals
        unanswered = (snapshot.shown_facts["answers"][originals] == 0) & snapshot.has_answers
        facts = np.column_stack([snapshot.popularity[originals], -1.0 * unanswered]).tolist()
        named = (dict(zip(FACTS, each, strict=True)) for each in facts)
        candidates = map(as_candidate, store.posts(retrieved.wordings), named)
        return Shortlist(question, retrieved, tuple(candidates), store.analyses(retrieved.wordings))


def as_threads(
    model: ForumModel, shortlists: Sequence[Shortlist], analysed: Mapping[str, bytes] = {}
) -> Threads:
    """Make a thread of each shortlist, with the stored analyses and cosines cached on it.

    The model then need not analyse or embed the posts again. `analysed` has the records of any
    questions that were analysed already, by their text.
    """
    items = (Thread(str(n), each.question, each.candidates) for n, each in enumerate(shortlists))
    threads = Threads(tuple(items), language=model.language)
    records = [record for each in shortlists for record in each.analyses]
    if len(records) == len(threads.pairs):
        new = [each for each in threads.queries if each not in analysed]
        fresh = model.analyses_of_questions(new) if new else {}
        asked = [analysed.get(each) or fresh[each] for each in threads.queries]
        supply_analyses(threads, asked + records, model.choices.analyser, model.lexicon)
    cosines = np.hstack([each.retrieved.cosines for each in shortlists])
    for member, own in zip(model.embedders, cosines, strict=True):
        supply_scores(member, threads, own)
    return threads


def supply_scores(member: Ranker, threads: Threads, scores: Floats) -> None:
    decisions = np.zeros(len(scores), dtype=bool)
    member.keep_run(threads, Run(threads.pairs, scores.astype(float), decisions))


def best_wordings(retrieved: Retrieved, scores: Floats) -> Ints:
    """For each post, the place of its best wording. The best post comes first."""
    order = np.lexsort((retrieved.originals, -scores))
    return order[np.sort(np.unique(retrieved.originals[order], return_index=True)[1])]
