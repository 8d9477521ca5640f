from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from cqarank.arrays import Bools, Floats, logit, ratio, sigmoid
from cqarank.combination.calibration import Calibration
from cqarank.combination.engine_order import earliness, earned_weight, trusted_weight
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.objectives import Objective, fit_weights, ranking_loss
from cqarank.combination.type_thresholds import learn_shifts, shifts_by_pair
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import option
from cqarank.rankers.registry import parse_spec
from cqarank.text.analysers import is_english
from cqarank.threads import Labels, Pairs, Run, Threads

ORDER = "engine order"
THREAD = "thread and prior"

# With this many threads, an input's own typical scores count as much as the training set's.
_HALF_TRUSTED_THREADS = 5


@dataclass(frozen=True)
class Lessons:
    """All that labels teach the combiner. A preset ships these."""

    weights: list[float]
    spread: float
    """The standard deviation of the members' weighted sum."""
    typical: list[float]
    """Each member's mean score."""
    scales: list[float]
    """The standard deviation of each member's mean score in a thread."""
    calibration: Calibration


@dataclass(eq=False, kw_only=True)
class Learned(Ensemble):
    """A linear ranker over the members' z-scores in each thread, which gives probabilities."""

    kind = "learned"

    objective: Objective = option("listwise", "The loss that the weights minimise")
    graded: bool = option(True, "Whether Direct pairs should rank above Related ones")
    penalty: float = option(15.0, "Shrinks the weights; worth about this many threads", 1e-3)
    decide: Literal["accuracy", "f1"] = option("accuracy", "What the decisions aim at")
    per_type: bool = option(False, "Whether each question type has its own decision threshold")
    order: Literal["auto", "use", "ignore"] = option("auto", "Whether the engine's order counts")
    prior: float | None = option(None, "The expected share of relevant pairs", 0.001, 0.999)
    seed: int = option(0, "Seeds the folds of supervised members", 0)

    shipped_: dict[str, Lessons] = fitted()
    """A preset's lessons, until it learns its own: for "any" text, and perhaps for "english"."""
    lessons_: Lessons = fitted()
    weights_: list[float] = fitted()
    typical_: list[float] = fitted()
    order_weight_: float = fitted()
    typer_: Ranker | None = fitted()
    """With `per_type`, a part that takes --rules and --lexicon, and keeps them in a model."""
    type_shifts_: dict[str, float] = fitted()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.typer_ = parse_spec("rules") if self.per_type else None
        self.type_shifts_, self.shipped_ = {}, {}

    @property
    def supervised(self) -> bool:
        return True

    @property
    def needs_labels(self) -> bool:
        return super().needs_labels or not (self.shipped_ or hasattr(self, "lessons_"))

    def parts(self) -> Iterator[Ranker]:
        yield from super().parts()
        if self.typer_:
            yield self.typer_

    def clone(self) -> Self:
        twin = super().clone()
        twin.typer_ = self.typer_ and self.typer_.clone()
        return twin

    def learned_weights(self) -> dict[str, float]:
        """Log odds for each standard deviation within a thread, and each type's threshold shift."""
        weights = [*self.weights_, self._order_weight()]
        names = [*map(str, self.members), ORDER]
        slope = self.lessons_.calibration.slope
        shifts = {f"threshold for {name}": shift for name, shift in self.type_shifts_.items()}
        return {name: slope * weight for name, weight in zip(names, weights, strict=True)} | shifts

    def _contributions(self, threads: Threads) -> dict[str, Floats]:
        """The parts of each pair's log odds."""
        parts = self._parts(threads, self.member_runs(threads))
        return dict(zip([*map(str, self.members), ORDER, THREAD], parts, strict=True))

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        if self.typer_:
            self.typer_.fit(threads)
        if self.needs_labels:
            return
        if self.shipped_:
            english = "english" in self.shipped_ and is_english(threads)
            self.lessons_ = self.shipped_["english" if english else "any"]
        self._adapt(threads)

    def _adapt(self, threads: Threads) -> None:
        """Earlier lessons meet a new input: change what can be seen without labels."""
        runs, lessons = self.member_runs(threads), self.lessons_
        count = np.count_nonzero(threads.pairs.sizes)

        def blend(own_total: Floats, trained: Floats | float) -> list[float]:
            total = own_total + _HALF_TRUSTED_THREADS * trained
            return [float(each) for each in total / (count + _HALF_TRUSTED_THREADS)]

        # A member with nothing to say of most threads, as `terms` outside medicine, is seldom right
        # about the rest.
        z_scores = _z_scores(runs)
        speaking = np.array([np.sign(threads.pairs.total(z != 0)).sum() for z in z_scores.T])
        self.weights_ = np.multiply(lessons.weights, blend(speaking, 1.0)).tolist()
        self.typical_ = blend(_thread_means(runs).sum(axis=0), np.array(lessons.typical))
        self.order_weight_ = earned_weight(threads, z_scores @ self.weights_) * lessons.spread

    def _learn(self, threads: Threads, labels: Labels) -> None:
        pairs = threads.pairs
        _check_comparable(pairs, labels)
        runs = self._unseen_runs(threads, labels, self.seed)
        super()._learn(threads, labels)
        features = np.column_stack([_z_scores(runs), earliness(threads) * (self.order != "ignore")])
        loss = ranking_loss(self.objective, pairs, labels, self.graded)
        weights = fit_weights(features, loss, self.penalty)
        means = _thread_means(runs)[pairs.total(labels.known) > 0]
        typical, scales = means.mean(axis=0).tolist(), means.std(axis=0).round(12).tolist()
        levels = _levels(runs, typical, scales)
        self.lessons_ = Lessons(
            weights[:-1].tolist(),
            float((features[labels.known, :-1] @ weights[:-1]).std()),
            typical,
            scales,
            Calibration.learn(pairs, features @ weights, levels, labels),
        )
        self.weights_, self.order_weight_ = self.lessons_.weights, float(weights[-1])
        self.typical_, self.shipped_ = typical, {}
        if self.typer_:
            log_odds = self._parts(threads, runs).sum(axis=0)
            self.type_shifts_ = learn_shifts(self.typer_, threads, log_odds, labels)

    def _score(self, threads: Threads) -> Floats:
        return sigmoid(self._parts(threads, self.member_runs(threads)).sum(axis=0))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        bar: Floats | float = 0.5
        if self.decide == "f1":
            bar = self.lessons_.calibration.f1_thresholds(self._shares(threads.pairs))
        if self.typer_:
            bar = sigmoid(logit(bar) + shifts_by_pair(self.typer_, threads, self.type_shifts_))
        return scores > bar

    def _parts(self, threads: Threads, runs: list[Run]) -> Floats:
        lessons = self.lessons_
        features = np.column_stack([_z_scores(runs), earliness(threads)])
        weights = lessons.calibration.slope * np.array([*self.weights_, self._order_weight()])
        levels = _levels(runs, self.typical_, lessons.scales)
        shifts = lessons.calibration.shifts(levels, self._shares(threads.pairs))
        return np.vstack([(features * weights).T, shifts])

    def _order_weight(self) -> float:
        if self.order == "use":
            return max(self.order_weight_, trusted_weight() * self.lessons_.spread)
        return self.order_weight_ if self.order == "auto" else 0.0

    def _shares(self, pairs: Pairs) -> Floats:
        if self.prior is None:
            return self.lessons_.calibration.expected_shares(pairs)
        return np.full(len(pairs), self.prior)


def _z_scores(runs: list[Run]) -> Floats:
    """Pairs x members."""
    return np.column_stack([run.pairs.z_scores(run.scores) for run in runs])


def _thread_means(runs: list[Run]) -> Floats:
    """Threads x members."""
    return np.column_stack([ratio(run.pairs.total(run.scores), run.pairs.sizes) for run in runs])


def _levels(runs: list[Run], typical: list[float], scales: list[float]) -> Floats:
    """Pairs x members: how far above the typical thread each pair's thread scores."""
    levels = ratio(_thread_means(runs) - np.array(typical), np.array(scales))
    return np.clip(levels, -3, 3)[runs[0].pairs.thread_of]


def _check_comparable(pairs: Pairs, labels: Labels) -> None:
    relevant = pairs.total(labels.relevant)
    if not ((relevant > 0) & (relevant < pairs.total(labels.known))).any():
        raise InputError("no thread has both a relevant and an irrelevant pair; label more of them")
