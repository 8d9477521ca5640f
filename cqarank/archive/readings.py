"""Reading a question against an index, and matching each post with the reading that suits it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from cqarank.archive.filters import Condition
from cqarank.archive.model import ForumModel
from cqarank.archive.open_index import Index
from cqarank.archive.retrieval import Retrieved, Search, usable_rows
from cqarank.archive.scoring import Shortlist
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import Postings, Store
from cqarank.archive.written_words import stored_vocabulary
from cqarank.arrays import Bools, Floats, Ints, look_up, offsets_of
from cqarank.spelling.correction import Reading, correct
from cqarank.spelling.prior import WordPrior
from cqarank.spelling.vocabulary import Vocabulary
from cqarank.text.hashing import hash_words
from cqarank.text.normalise import WORD, clean
from cqarank.text.reducing import reduced_words

# A post that suits a less likely reading has its score multiplied by that reading's odds to this
# power. It is small, since a post that fits a reading well is itself evidence for that reading.
_DISCOUNT = 0.15


class StoredForum:
    """An index as the `Forum` that questions are read against, within one transaction."""

    def __init__(self, store: Store, snapshot: Snapshot, usable: Bools | None = None) -> None:
        """`usable` is a mask of rows. If it is given, `postings` leaves out the other rows."""
        self._store, self._snapshot, self._usable = store, snapshot, usable
        self.size = len(snapshot.live)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self._snapshot.memo.get_or_compute(
            (Vocabulary,), lambda: stored_vocabulary(self._store)
        )

    def count_posts(self, words: Sequence[str], stems: Sequence[str]) -> list[int]:
        return self._store.count_postings(hash_words(stems), len(self._snapshot.blocks))

    def posts_with(self, words: Sequence[str], stems: Sequence[str]) -> list[Ints]:
        sizes, rows, _ = self.postings(stems)
        return [rows[start:end] for start, end in pairwise(offsets_of(sizes).tolist())]

    def texts(self, rows: Ints) -> list[str]:
        return [f"{post.question}\n{post.answer}" for post in self._store.posts(rows)]

    def postings(self, stems: Sequence[str]) -> Postings:
        found = self._store.postings(hash_words(stems), len(self._snapshot.blocks))
        return found if self._usable is None else found.among(self._usable)


def read_question(
    index: Index, question: str, where: Sequence[Condition], *, partial: bool
) -> Reading:
    """Correct or complete a question, using the posts that meet the conditions."""
    model = index.model
    with index.reading() as snapshot:
        usable = usable_rows(index.store, snapshot, where, []) if where else None
        forum = StoredForum(index.store, snapshot, usable)
        prior = WordPrior(forum, model.lexicon, model.language, model.choices.analyser)
        return correct(question, prior, partial=partial)


class Readings:
    """Which reading of a question suits each post, within one transaction.

    A post takes the likeliest reading, unless an alternative's word weighs more in it.
    """

    def __init__(self, reading: Reading, forum: StoredForum, model: ForumModel) -> None:
        alternatives = reading.alternatives
        self._texts = [reading.text, *(each.text for each in alternatives)]
        self._discounts = np.array([1.0, *(each.odds for each in alternatives)]) ** _DISCOUNT
        self._rows = self._chosen = np.zeros(0, np.int64)
        self._weights: Floats = np.zeros(0)
        if not alternatives:
            return
        # A phrase is looked up by its longest word.
        phrases = [phrase for each in alternatives for phrase in (each.words, each.replaced)]
        keys = [max(WORD.findall(clean(phrase)), key=len, default="") for phrase in phrases]
        reduced = reduced_words(keys, model.choices.analyser, model.language)
        stems, numbers = np.unique(reduced, return_inverse=True)
        postings = forum.postings(stems.tolist())
        terms, rows, weights = postings.terms, postings.rows, postings.weights
        own, replaced = numbers.reshape(-1, 2).T
        readings = np.zeros(len(stems), np.int64)
        readings[own[::-1]] = np.arange(len(alternatives), 0, -1)  # the likeliest is written last
        entries = np.flatnonzero(readings[terms])
        chosen = readings[terms[entries]]
        fit = weights[entries] * self._discounts[chosen]
        for term in np.unique(replaced).tolist():
            rival = np.zeros(forum.size, np.float32)
            rival[rows[terms == term]] = weights[terms == term]
            kept = (fit > rival[rows[entries]]) | (replaced[chosen - 1] != term)
            entries, chosen, fit = entries[kept], chosen[kept], fit[kept]
        order = np.argsort(-fit, kind="stable")
        self._rows, first = np.unique(rows[entries[order]], return_index=True)
        self._chosen, self._weights = chosen[order[first]], weights[entries[order[first]]]

    def widen(self, search: Search) -> None:
        """Let the search find the posts that suit an alternative."""
        search.boost(self._rows, self._weights, self._discounts[self._chosen])

    def shortlists(
        self, retrieved: Retrieved, store: Store, snapshot: Snapshot
    ) -> tuple[list[Shortlist], Retrieved, Floats]:
        """Group the retrieved entries by the reading that suits each.

        Return a shortlist for each reading in use, all their entries in that order, and each
        entry's discount.
        """
        chosen = np.zeros(len(retrieved.wordings), np.int64)
        found, places = look_up(self._rows, retrieved.wordings)
        chosen[found] = self._chosen[places]
        shortlists = []
        for number in np.unique(chosen).tolist() or [0]:
            own = _entries(retrieved, np.flatnonzero(chosen == number))
            shortlists.append(Shortlist.read(self._texts[number], own, store, snapshot))
        order = np.argsort(chosen, kind="stable")
        return shortlists, _entries(retrieved, order), self._discounts[chosen[order]]


def _entries(retrieved: Retrieved, places: Ints) -> Retrieved:
    wordings, originals, cosines = retrieved
    return Retrieved(wordings[places], originals[places], cosines[:, places])
