"""How far two judges agree."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from cqarank.arrays import Ints
from cqarank.formats.judgments import Judgment, PairKey
from cqarank.threads import RELATED, UNLABELLED


@dataclass(frozen=True)
class Agreement:
    """The agreement of two judges, on the pairs that both labelled."""

    judge: str
    other: str
    pairs: int
    same_grade: float
    same_relevance: float
    """The share that both call relevant, or both irrelevant."""
    kappa: float | None
    """Cohen's kappa for relevance, where 0 is chance and 1 is perfect.

    It is None if both judges always give the same answer.
    """

    @staticmethod
    def of(judge: str, other: str, grades: Ints, others: Ints) -> "Agreement":
        mine, theirs = grades >= RELATED, others >= RELATED
        same = float((mine == theirs).mean())
        chance = float(mine.mean() * theirs.mean() + (~mine).mean() * (~theirs).mean())
        kappa = (same - chance) / (1 - chance) if chance < 1 else None
        return Agreement(judge, other, len(grades), float((grades == others).mean()), same, kappa)


def agreements(judgments: Iterable[Judgment]) -> list[Agreement]:
    """The agreement of each two judges who labelled at least one pair in common."""
    grades: dict[str, dict[PairKey, int]] = defaultdict(dict)
    for each in judgments:
        if each.grade != UNLABELLED:
            grades[judge_title(each)][each.pair] = each.grade
    found = []
    for (judge, mine), (other, theirs) in combinations(grades.items(), 2):
        if shared := [(grade, theirs[pair]) for pair, grade in mine.items() if pair in theirs]:
            found.append(Agreement.of(judge, other, *np.transpose(shared)))
    return found


def judge_title(judgment: Judgment) -> str:
    """The judge's name in tables. A model is marked, so that it is never taken for a person."""
    name = judgment.judge or "unnamed"
    return f"{name} (model)" if judgment.by_model else name
