from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.text import TextRanker
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class Length(TextRanker):
    """Short questions first, since they are general; or long answers, since they are thorough."""

    kind = "length"
    absolute = False

    def _score(self, threads: Threads) -> Floats:
        length = np.log1p(self._tokens(threads)[1].sizes)
        return -length if self.field == "question" else length
