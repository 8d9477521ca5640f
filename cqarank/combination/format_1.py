"""The combiners of format 1 models, which must go on ranking as they did."""

from dataclasses import dataclass, replace
from typing import Any, Self, cast

import numpy as np

from cqarank.arrays import Floats, logit, ratio
from cqarank.combination.calibration import f1_thresholds, stretch
from cqarank.combination.engine_order import earliness, trusted_weight
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.combination.learned import Learned
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import changed_options
from cqarank.threads import Pairs, Run, Threads


@dataclass(frozen=True)
class ThreadWeights:
    """log odds = slope x weighted z-scores + shifts for the thread's mean scores and the prior."""

    standings: list[float]
    order: float
    spread: float
    typical: list[float]
    scales: list[float]
    level_weights: list[float]
    slope: float
    intercept: float
    share: float
    log_odds_spread: float
    thread_size: float


@dataclass(eq=False, kw_only=True)
class LearnedFormat1(Learned):
    """A learned combiner from release 0.1.0, whose probabilities are relative to the thread."""

    kind = "learned-1"

    stored_: ThreadWeights = fitted()

    @property
    def needs_labels(self) -> bool:
        return False

    def clone(self) -> Self:
        return cast(Self, _as_todays(Learned, self))

    def _parts(self, threads: Threads) -> Floats:
        pairs, stored, runs = threads.pairs, self.stored_, self.member_runs(threads)
        z_scores = [*(pairs.z_scores(run.scores) for run in runs), earliness(threads, rows=True)]
        means = np.column_stack([pairs.mean(run.scores) for run in runs])
        levels = np.clip(ratio(means - np.array(stored.typical), np.array(stored.scales)), -3, 3)
        prior = stretch(stored.log_odds_spread) * (logit(self._shares(pairs)) - logit(stored.share))
        shifts = stored.intercept + levels @ np.array(stored.level_weights) + prior
        return np.vstack([self._standings()[:, None] * z_scores, shifts])

    def _f1_thresholds(self, pairs: Pairs) -> Floats:
        spread = self.stored_.log_odds_spread
        return f1_thresholds(stretch(spread) * logit(self._shares(pairs)), spread)

    def _standings(self) -> Floats:
        stored = self.stored_
        trusted = max(stored.order, trusted_weight() * stored.spread)
        order = {"auto": stored.order, "use": trusted, "ignore": 0.0}[self.order]
        return np.asarray(stored.slope * np.array([*stored.standings, order]))

    def _shares(self, pairs: Pairs) -> Floats:
        stored = self.stored_
        if self.prior is not None:
            return np.full(len(pairs), self.prior)
        shares = stored.share * np.sqrt(stored.thread_size / pairs.sizes[pairs.thread_of])
        return np.asarray(np.minimum(shares, max(stored.share, 0.45)))


@dataclass(eq=False, kw_only=True)
class FusionFormat1(Fusion):
    """A fusion of ranks from release 0.1.0, where a member's ties keep the order of rows."""

    kind = "fusion-1"

    def clone(self) -> Self:
        return cast(Self, _as_todays(Fusion, self))

    def member_runs(self, threads: Threads) -> list[Run]:
        in_row_order = replace(threads.pairs, semeval=True)
        return [replace(run, pairs=in_row_order) for run in super().member_runs(threads)]


def _as_todays(combiner: type[Ensemble], old: Ensemble) -> Ranker:
    """To be fitted again, an old combiner becomes today's."""
    return combiner(members=[member.clone() for member in old.members], **changed_options(old))


def upgraded(plain: Any) -> Any:
    """A format 1 model's content, as today's classes read it. Its rows count, as they did."""
    if not isinstance(plain, dict) or "@kind" not in plain:
        return plain
    if plain["@kind"] == "order":
        return plain | {"order": "use"}
    plain = plain | (
        {"members": list(map(upgraded, plain["members"]))} if "members" in plain else {}
    )
    by_rank = plain.get("scoring") in ("rrf", "borda") or plain.get("scaling") == "rank"
    if plain["@kind"] == "fusion" and by_rank:
        return plain | {"@kind": FusionFormat1.kind}
    if plain["@kind"] != "learned":
        return plain
    plain.pop("shipped_", None)
    if not (old := plain.pop("lessons_", None)):
        return plain
    stored = old["calibration"] | {
        "standings": plain.pop("weights_"),
        "order": plain.pop("order_weight_"),
        "typical": plain.pop("typical_"),
        "scales": old["scales"],
        "spread": old["spread"],
        "log_odds_spread": old["calibration"]["spread"],
    }
    return plain | {"@kind": LearnedFormat1.kind, "stored_": stored}
