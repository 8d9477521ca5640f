"""What a search is asked to do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from cqarank.combination.fusion import Scoring
from cqarank.combination.scaling import Scaling
from cqarank.errors import InputError, plural, suggest
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.metric_names import parse_metric
from cqarank.search.grid import PAPER_SCORINGS, Grid
from cqarank.search.subsets import MAX_MEMBERS, Space
from cqarank.storage.serialising import type_hints
from cqarank.validation import checked_argument

Strategy = Literal["exhaustive", "greedy", "beam"]

MAX_KEPT = 100_000
MAX_SEEDS = 1_000
_DEEP_PAIRS = 100_000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The options of a search."""

    objective: str | None = None
    """The metric to maximise. None means map, or AP for qrels with runs that have no decisions."""
    missing: Missing = "error"
    """What to do when a run lacks some of the labelled pairs."""
    scorings: Sequence[Scoring] = PAPER_SCORINGS
    """The ways of combining scores to try with each subset."""
    scaling: Scaling = "minmax"
    """How each member's scores are scaled within a query."""
    max_size: int | None = None
    """The most members that a subset may have."""
    include: Sequence[str] = ()
    """The names of the members that every subset must hold."""
    top: int = 10
    """How many of the best subsets to report."""
    strategy: Strategy | None = None
    """None means exhaustive, but refuses a search that would take over half an hour."""
    beam_width: int = 20
    """How many subsets a beam search keeps at each step."""
    learn_weights: bool = False
    """Whether the recommended combination learns its members' weights from the labels."""
    tune_threshold: bool = False
    """Whether the recommended combination decides by a tuned cut of its score, not by votes."""
    folds: int = 5
    """How many folds of queries give the held-out figures."""
    seed: int = 0
    """Seeds the folds, the intervals and the tests."""
    seeds: int = 1
    """How many times to search. Each repeat adds 1 to the folds' seed and to every ranker's."""
    cache: bool = True
    """Whether the members' scores, and the progress of a long search, are kept on disk."""
    jobs: int | None = None
    """How many cores to use, or 0 for all. None searches on all, but scores rankers on one."""
    scheduler: str | None = None
    """The address of a Dask cluster to work on, in place of this machine's cores."""

    def __post_init__(self) -> None:
        for name, hint in type_hints(Plan).items():
            checked_argument(name, hint, getattr(self, name))
        if self.objective:
            parse_metric(self.objective)
        if not self.scorings or isinstance(self.scorings, str):
            raise InputError("there is no scoring to try; list some, such as ave")
        if (self.jobs or 0) < 0:
            raise InputError("--jobs must be 0, for every core, or more")
        if not 1 <= self.seeds <= MAX_SEEDS:
            raise InputError(f"--seeds must be from 1 to {MAX_SEEDS:,}")
        for name in ("max_size", "top", "beam_width"):
            if (number := getattr(self, name)) is not None and not 1 <= number <= MAX_KEPT:
                raise InputError(f"--{name.replace('_', '-')} must be from 1 to {MAX_KEPT:,}")

    def grid(self, *, votes: bool) -> Grid:
        scorings = tuple(each for each in get_args(Scoring) if each in self.scorings)
        return Grid(scorings, self.scaling, votes)

    @property
    def width(self) -> int | None:
        """The width of the beam, or None if every subset is tried."""
        return {"greedy": 1, "beam": self.beam_width}.get(self.strategy or "")

    def space(self, names: Sequence[str], pairs: int = 0) -> Space:
        """The subsets to search, given the members' names and the number of pairs."""
        if len(names) > MAX_MEMBERS:
            raise InputError(f"{len(names)} members are too many; give at most {MAX_MEMBERS}")
        for name in self.include:
            if name not in names:
                raise InputError(f"--include {name!r} is not a member; {suggest(name, names)}")
        forced = sum(1 << names.index(name) for name in set(self.include))
        max_size = min(self.max_size or len(names), len(names))
        if forced.bit_count() > max_size:
            most = plural(max_size, "member")
            raise InputError(f"--include names more than {most}; raise --max-size")
        return Space(len(names), max_size, forced, deep=pairs > _DEEP_PAIRS)
