"""Users' confirmed questions as further wordings of the posts that helped them.

    log odds = the post's own + SHARE x how far those of its best confirmed question exceed them

Only the best one counts, so repeating a question adds nothing. It does not count in full, since
two users' questions are alike in manner even where they ask different things, as in a dialect.
The texts stay within this module: only scores leave it.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from cqarank.archive.model import ForumModel
from cqarank.archive.retrieval import Retrieved, Search, stored_cosines
from cqarank.archive.scoring import Shortlist, as_threads, best_wordings
from cqarank.archive.signs import matching_signs
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Store
from cqarank.archive.stored_feedback import FeedbackRecord
from cqarank.arrays import Bools, Floats, Ints, logit, look_up, offsets_of, sigmoid
from cqarank.combination.calibration import Context

SHARE = 0.5

# Each kind of vector finds `_BY_SIGNS` questions by its signs. The nearest `_SCORED` are scored.
_BY_SIGNS, _SCORED = 100, 20
# Probabilities are kept this far from 0 and 1, so that their log odds are finite.
_EPSILON = 1e-15
_WORDINGS = """SELECT number, ids.row, signs FROM feedback
    CROSS JOIN ids ON ids.id = CAST(feedback.post AS TEXT) WHERE is_wording ORDER BY number"""


class Boosts(NamedTuple):
    """For some posts, the probability that their best confirmed question gets.

    The rows are in ascending order.
    """

    rows: Ints = np.zeros(0, np.int64)
    scores: Floats = np.zeros(0)
    threshold: float = 1.0
    """The model calls a post relevant above this probability."""

    def applied(self, originals: Ints, scores: Floats, relevant: Bools) -> tuple[Floats, Bools]:
        """Those posts' scores and decisions, raised where a confirmed question scores higher."""
        if not len(self.rows):
            return scores, relevant
        found, places = look_up(self.rows, originals)
        own, best = _log_odds(scores[found]), _log_odds(self.scores[places])
        boosted = scores.copy()
        boosted[found] = np.where(best > own, sigmoid(own + SHARE * (best - own)), scores[found])
        return boosted, relevant | (boosted > np.maximum(scores, self.threshold))


class ConfirmedQuestions(NamedTuple):
    """The confirmed questions in the small form that every search scans.

    Each has its verdict's number, its post's row, and the signs of its vectors.
    """

    numbers: Ints
    rows: Ints
    signs: Ints

    @staticmethod
    def of(store: Store, withheld: Collection[int] = ()) -> ConfirmedQuestions:
        """Read them within a transaction, leaving out the `withheld` verdicts."""
        records = [each for each in store.database.execute(_WORDINGS) if each[0] not in withheld]
        numbers, rows = np.array([each[:2] for each in records], np.int64).reshape(-1, 2).T
        signs = np.frombuffer(b"".join([each[2] for each in records]), "<u8")
        return ConfirmedQuestions(numbers, rows, signs.reshape(len(rows) or 1, -1).T.copy())

    def boosts(
        self, question: str, search: Search, model: ForumModel, store: Store, snapshot: Snapshot
    ) -> Boosts:
        """Score the confirmed questions that are nearest to this one, within a transaction."""
        usable = search.usable
        if not len(self.rows) or not len(places := self._by_signs(search.vectors, usable)):
            return Boosts()
        records = store.select_by_keys(
            "content, vectors", "feedback", "number", self.numbers[places]
        )
        vectors = np.frombuffer(b"".join([each for _, each in records]), np.int8)
        cosines = stored_cosines(vectors, search.vectors)
        nearest = np.argsort(-(search.reliabilities @ cosines), kind="stable")[:_SCORED].tolist()
        # A post that has since been closed as a duplicate passes its questions to its originals.
        rows = self.rows[places]
        leads = ((n, row) for n in nearest for row in snapshot.links.originals_of(rows[[n]]))
        chosen, originals = np.array([(n, row) for n, row in leads if usable[row]]).T
        retrieved = Retrieved(originals, originals, cosines[:, chosen])
        posts = Shortlist.read(question, retrieved, store, snapshot).candidates
        texts = (FeedbackRecord(*json.loads(records[n][0])).question for n in chosen)
        wordings = (p._replace(question=t, answer="") for p, t in zip(posts, texts, strict=True))
        threads = as_threads(model, [Shortlist(question, retrieved, tuple(wordings))])
        scores = model.ranker.score(threads).scores
        best = best_wordings(retrieved, scores)
        best = best[np.argsort(originals[best])]
        context = Context.of(threads, model.ranker.archive_size_)
        threshold = model.ranker.weights_.calibrator.f1_thresholds(context, None)[0]
        return Boosts(originals[best], scores[best], float(threshold))

    def _by_signs(self, vectors: list[Floats], usable: Bools) -> Ints:
        places, found = np.flatnonzero(usable[self.rows]), [np.zeros(0, np.int64)]
        bounds = offsets_of([-(-len(vector) // 64) for vector in vectors])
        for number, vector in enumerate(vectors):
            if len(places) and vector.any():
                shared = matching_signs([self.signs[bounds[number] : bounds[number + 1]]], vector)
                found.append(places[np.argsort(~shared[places], kind="stable")[:_BY_SIGNS]])
        return np.unique(np.concatenate(found))


def _log_odds(probabilities: Floats) -> Floats:
    return logit(probabilities.clip(_EPSILON, 1 - _EPSILON))
