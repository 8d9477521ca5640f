"""The combiner's settings that are tried with every subset. An earlier one wins a tie."""

from dataclasses import dataclass
from typing import Any, get_args

from cqarank.combination.fusion import Result, Scoring, Threshold
from cqarank.combination.scaling import Scaling

PAPER_SCORINGS: tuple[Scoring, ...] = ("ave", "max")
_LEVELS = (0.2, 0.4, 0.6, 0.8)
_SCALED: tuple[Threshold, ...] = ("global", "local")

THRESHOLDS: list[tuple[Threshold, float | None]] = [
    ("none", None),
    *((threshold, level) for threshold in _SCALED for level in _LEVELS),
]
"""Each way to turn a member's scores into true or false votes: a threshold and its level."""
DECISIONS = [(*threshold, result) for threshold in THRESHOLDS for result in get_args(Result)]
"""Each way to decide a pair: a threshold, its level, and the rule that counts the votes."""


@dataclass(frozen=True)
class Grid:
    """Every scoring, with every one of the DECISIONS.

    A ranking depends only on the scoring, and the true or false answers only on the decision. So
    the search measures the two apart, and never loops over their product.
    """

    scorings: tuple[Scoring, ...] = PAPER_SCORINGS
    scaling: Scaling = "minmax"
    votes: bool = True
    """Whether the DECISIONS are tried. TREC runs, for example, have no votes."""

    def __len__(self) -> int:
        return len(self.scorings) * self.decisions

    @property
    def decisions(self) -> int:
        return len(DECISIONS) if self.votes else 1

    def settings(self, scoring: int, decision: int) -> dict[str, Any]:
        """The options of `Fusion`, for a place in `scorings` and a place in DECISIONS."""
        chosen = {"scoring": self.scorings[scoring], "scaling": self.scaling}
        if not self.votes:
            return chosen
        threshold, level, result = DECISIONS[decision]
        vote = {"threshold": threshold} | ({} if level is None else {"level": level})
        return chosen | vote | {"result": result}
