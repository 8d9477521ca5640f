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
    """On the pairs that both judges labelled."""

    judge: str
    other: str
    pairs: int
    same_grade: float
    same_relevance: float
    """The share that both call relevant, or both irrelevant."""
    kappa: float | None
    """Cohen's, of relevance: 0 is chance and 1 is perfect. None where neither judge ever varies."""

    @staticmethod
    def of(judge: str, other: str, grades: Ints, others: Ints) -> "Agreement":
        mine, theirs = grades >= RELATED, others >= RELATED
        same = float((mine == theirs).mean())
        chance = float(mine.mean() * theirs.mean() + (~mine).mean() * (~theirs).mean())
        kappa = (same - chance) / (1 - chance) if chance < 1 else None
        return Agreement(judge, other, len(grades), float((grades == others).mean()), same, kappa)


def agreements(judgments: Iterable[Judgment]) -> list[Agreement]:
    """For each two judges who labelled a pair in common."""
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
    """What tables call the judge. A model never passes for a person."""
    name = judgment.judge or "unnamed"
    return f"{name} (model)" if judgment.by_model else name
