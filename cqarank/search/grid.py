"""The settings that are tried with every subset, in the order that breaks ties."""

from dataclasses import dataclass
from typing import Any, get_args

from cqarank.combination.fusion import Result, Scoring, Threshold
from cqarank.combination.scaling import Scaling

PAPER_SCORINGS: tuple[Scoring, ...] = ("ave", "max")
_LEVELS = (0.2, 0.4, 0.6, 0.8)
_SCALED: tuple[Threshold, ...] = ("global", "local")

BALLOTS: list[tuple[Threshold, float | None]] = [
    ("none", None),
    *((threshold, level) for threshold in _SCALED for level in _LEVELS),
]
"""The ways in which a member can vote."""
DECISIONS = [(*ballot, result) for ballot in BALLOTS for result in get_args(Result)]


@dataclass(frozen=True)
class Grid:
    """A ranking depends only on the scoring, and the answers only on one of the DECISIONS."""

    scorings: tuple[Scoring, ...] = PAPER_SCORINGS
    scaling: Scaling = "minmax"
    votes: bool = True
    """Whether the DECISIONS are tried."""

    def __len__(self) -> int:
        return len(self.scorings) * self.decisions

    @property
    def decisions(self) -> int:
        return len(DECISIONS) if self.votes else 1

    def settings(self, scoring: int, decision: int) -> dict[str, Any]:
        """As options of `Fusion`."""
        chosen = {"scoring": self.scorings[scoring], "scaling": self.scaling}
        if not self.votes:
            return chosen
        threshold, level, result = DECISIONS[decision]
        vote = {"threshold": threshold} | ({} if level is None else {"level": level})
        return chosen | vote | {"result": result}
