from dataclasses import dataclass
from itertools import chain

import numpy as np

from cqarank.arrays import Floats, Ints, offsets_of
from cqarank.memo import per_input
from cqarank.rankers.medical.expansion import Expansion
from cqarank.rankers.options import option
from cqarank.text.passages import passages
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Passage(Expansion):
    """Like `expansion`, but each answer is cut down to its best passage.

    An answer that comes to the point once is then not marked down for all else that it says.
    """

    kind = "passage"

    words: int = option(40, "The most words in a passage", 1)

    def best_passages(self, threads: Threads) -> list[str]:
        """The passage of each pair's answer that gives the pair its score."""
        cut, owners = _cut(self._text(threads), self.words)
        by_owner = np.lexsort((-super()._score(cut), owners))
        return [cut.candidates[row].answer for row in by_owner[_firsts(owners)]]

    def _fit(self, threads: Threads) -> None:
        super()._fit(_cut(threads, self.words)[0])

    def _score(self, threads: Threads) -> Floats:
        cut, owners = _cut(threads, self.words)
        return np.maximum.reduceat(super()._score(cut), _firsts(owners))


@per_input
def _cut(threads: Threads, words: int) -> tuple[Threads, Ints]:
    """The threads with a candidate for each passage, and the pair that each came from."""
    parts = [
        [each._replace(answer=text) for text in passages(each.answer, words)]
        for each in threads.candidates
    ]
    items = tuple(
        thread._replace(candidates=tuple(chain.from_iterable(parts[rows])))
        for thread, rows in zip(threads, threads.pairs.slices(), strict=True)
    )
    cut = Threads(items, language=threads.language)
    return cut, np.repeat(np.arange(len(parts)), list(map(len, parts)))


def _firsts(owners: Ints) -> Ints:
    return offsets_of(np.bincount(owners))[:-1]
