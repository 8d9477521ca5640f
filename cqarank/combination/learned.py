from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from cqarank.arrays import Bools, Floats, logit, sigmoid
from cqarank.combination.calibration import f1_thresholds, prior_shifts, stretch
from cqarank.combination.engine_order import earliness, earned_weight, trusted_weight
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.evidence import decoys, evidence_terms
from cqarank.combination.fitting import Decoys, Examples, learn_weights
from cqarank.combination.objectives import Objective, ranking_loss
from cqarank.combination.shipped import Shipped, kind_of_input, shipped_kind
from cqarank.combination.type_thresholds import learn_shifts, shifts_by_pair
from cqarank.combination.weights import Signals, SignalWeights, Weights
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.given.fact import fact_scores
from cqarank.rankers.given.order import ABOUT_ORDER, OrderUse
from cqarank.rankers.options import option
from cqarank.rankers.registry import parse_spec
from cqarank.threads import Labels, Pairs, Run, Threads

ORDER = "engine order"
PRIOR = "prior"

# With this many threads, what an input shows of a member counts as much as what is assumed.
_HALF_TRUSTED_THREADS = 5
# What shipped weights are worth in labelled threads: for ranking, and for calibration.
_SHIPPED_RANKING, _SHIPPED_CALIBRATION = 60.0, 15.0
_UNSHIPPED_CALIBRATION = 0.2
# What decoys count beside the labels. Real comments teach little of whether the query matters.
_DECOYS, _COMMENT_DECOYS = 0.3, 2.0


@dataclass(eq=False, kw_only=True)
class Learned(Ensemble):
    """Probabilities, from each pair's own evidence and its standing in its thread."""

    kind = "learned"

    objective: Objective = option("listwise", "The loss that the weights minimise")
    graded: bool = option(True, "Whether Direct pairs should rank above Related ones")
    penalty: float = option(15.0, "Steadies the weights; worth about this many threads", 1e-3)
    decide: Literal["accuracy", "f1"] = option("accuracy", "What the decisions aim at")
    per_type: bool = option(False, "Whether each question type has its own decision threshold")
    order: OrderUse = option("auto", ABOUT_ORDER)
    facts: bool = option(True, "Whether training weighs the candidates' facts, such as votes")
    prior: float | None = option(None, "The expected share of relevant pairs", 0.001, 0.999)
    seed: int = option(0, "Seeds the folds of supervised members", 0)

    shipped_: dict[str, Shipped] = fitted()
    """A preset's weights, for each kind of input."""
    used_: list[int] = fitted()
    """The places of the members that serve the input that it was fitted on."""
    says_: list[float] = fitted()
    """What each of their z-scores counts, from 0 to 1, judged without labels."""
    start_: Weights | None = fitted()
    """The shipped weights for that input, from which learning starts."""
    facts_: list[str] = fitted()
    weights_: Weights = fitted()
    """For the members used, the facts, and the engine's order."""
    typer_: Ranker | None = fitted()
    """With `per_type`, a part that takes --rules and --lexicon, and keeps them in a model."""
    type_shifts_: dict[str, float] = fitted()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.typer_ = parse_spec("rules") if self.per_type else None
        self.type_shifts_, self.shipped_, self.facts_ = {}, {}, []

    @property
    def supervised(self) -> bool:
        return True

    @property
    def needs_labels(self) -> bool:
        return super().needs_labels or not (self.shipped_ or hasattr(self, "weights_"))

    @property
    def used(self) -> list[Ranker]:
        return [self.members[n] for n in self.used_] if hasattr(self, "used_") else self.members

    def parts(self) -> Iterator[Ranker]:
        yield from super().parts()
        if self.typer_:
            yield self.typer_

    def clone(self) -> Self:
        twin = super().clone()
        twin.typer_ = (self.typer_ or parse_spec("rules")).clone() if self.per_type else None
        return twin

    def adding(self, member: Ranker) -> Self:
        twin = super().adding(member)
        twin.shipped_ = {k: each.adding(len(self.members)) for k, each in self.shipped_.items()}
        return twin._unfitted()

    def removing(self, place: int) -> Self:
        twin = super().removing(place)
        twin.shipped_ = {kind: each.removing(place) for kind, each in self.shipped_.items()}
        return twin._unfitted()

    def learned_weights(self) -> dict[str, float]:
        """Log odds for each standard deviation within a thread, and each type's threshold shift."""
        standings = self._standings().tolist()
        shifts = {f"threshold for {name}": shift for name, shift in self.type_shifts_.items()}
        return dict(zip(self._signal_names(), standings, strict=True)) | shifts

    def dependencies(self) -> list[str]:
        return [*super().dependencies(), str(self.shipped_)]

    def examples(self, threads: Threads, labels: Labels) -> Examples:
        """After `fit`: all that the weights are learned from. Its members learn first."""
        runs = self._unseen_runs(threads, labels, self.seed)
        super()._learn(threads, labels)
        loss = ranking_loss(self.objective, threads.pairs, labels, self.graded)
        return Examples(self._signals(threads, runs), labels, loss, self._decoys(threads))

    def _fit(self, threads: Threads) -> None:
        shipped = self.shipped_[shipped_kind(self.shipped_, threads)] if self.shipped_ else None
        places = shipped.members if shipped else list(range(len(self.members)))
        learned = (
            hasattr(self, "weights_") and self.weights_ != self.start_ and self.used_ == places
        )
        self.used_ = places
        super()._fit(threads)
        if self.typer_:
            self.typer_.fit(threads)
        self.says_ = [_say(member, threads) for member in self.used]
        self.start_ = self._trusting_order(shipped.weights, threads) if shipped else None
        if learned:
            self.weights_ = self._trusting_order(self.weights_, threads)
        elif self.start_:
            self.weights_, self.facts_, self.type_shifts_ = self.start_, [], {}

    def _trusting_order(self, weights: Weights, threads: Threads) -> Weights:
        """The order keeps as much of its weight as it earns on these threads."""
        earned = 0.0
        if threads.positioned.any() and self.order != "ignore":
            says = zip(self.used, self.says_, strict=True)
            runs = self._runs_of([say > 0 and not each.needs_labels for each, say in says], threads)
            weighed = zip(runs, self.says_, weights.standings, strict=False)
            content = [say * w * run.pairs.z_scores(run.scores) for run, say, w in weighed]
            earned = earned_weight(threads, np.sum(content, axis=0))
        return weights.with_order(min(earned * weights.content_say, weights.signals[-1].standing))

    def _learn(self, threads: Threads, labels: Labels) -> None:
        if not self.start_:
            _check_comparable(threads.pairs, labels)
        self.facts_ = threads.fact_names if self.facts else []
        examples = self.examples(threads, labels)
        start = self.start_ or Weights([SignalWeights()] * (len(self.used) + 1))
        start = start.adding(*[SignalWeights()] * len(self.facts_))
        penalty = self.penalty + (_SHIPPED_RANKING if self.start_ else 0)
        trust = _SHIPPED_CALIBRATION if self.start_ else _UNSHIPPED_CALIBRATION
        self.weights_ = learn_weights([examples], start, penalty, trust)
        if self.typer_:
            log_odds = self._log_odds_parts(examples.signals).sum(axis=0)
            self.type_shifts_ = learn_shifts(self.typer_, threads, log_odds, labels)

    def _check_labels(self, labels: Labels) -> None:
        """Shipped weights make up for whatever the labels lack."""
        if not self.shipped_:
            super()._check_labels(labels)

    def _score(self, threads: Threads) -> Floats:
        return sigmoid(self._parts(threads).sum(axis=0))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        bar = self._f1_thresholds(threads.pairs) if self.decide == "f1" else 0.5
        if self.typer_:
            bar = sigmoid(logit(bar) + shifts_by_pair(self.typer_, threads, self.type_shifts_))
        return scores > bar

    def _contributions(self, threads: Threads) -> dict[str, Floats]:
        return dict(zip([*self._signal_names(), PRIOR], self._parts(threads), strict=True))

    def _parts(self, threads: Threads) -> Floats:
        """Of the log odds: a row for each signal, and one for the prior."""
        heard = [
            say > 0 or gives for say, gives in zip(self.says_, self._evidential(), strict=True)
        ]
        return self._log_odds_parts(self._signals(threads, self._runs_of(heard, threads)))

    def _runs_of(self, wanted: list[bool], threads: Threads) -> list[Run]:
        """The other members are spared their work, and score 0."""
        size = len(threads.pairs)
        nothing = Run(threads.pairs, np.zeros(size), np.zeros(size, bool))
        return [m.score(threads) if w else nothing for m, w in zip(self.used, wanted, strict=True)]

    def _log_odds_parts(self, signals: Signals) -> Floats:
        weights = self._weights()
        return np.vstack([weights.parts(signals), weights.intercept + self._shifts(signals.pairs)])

    def _shifts(self, pairs: Pairs) -> Floats:
        return prior_shifts(pairs, self.prior, self.weights_.share, self.weights_.log_odds_spread)

    def _f1_thresholds(self, pairs: Pairs) -> Floats:
        spread = self.weights_.log_odds_spread
        return f1_thresholds(
            stretch(spread) * logit(self.weights_.share) + self._shifts(pairs), spread
        )

    def _signals(self, threads: Threads, runs: Sequence[Run]) -> Signals:
        pairs = threads.pairs
        z_scores = [say * pairs.z_scores(r.scores) for r, say in zip(runs, self.says_, strict=True)]
        z_scores += [pairs.z_scores(fact_scores(threads, name)) for name in self.facts_]
        z_scores.append(earliness(threads, rows=self.order == "use") * (self.order != "ignore"))
        absolute = [run.scores * gives for run, gives in zip(runs, self._evidential(), strict=True)]
        absolute += [np.zeros(len(pairs))] * (len(z_scores) - len(absolute))
        return Signals(pairs, np.column_stack(z_scores), evidence_terms(absolute))

    def _decoys(self, threads: Threads) -> Decoys | None:
        # A comment that repeats the question is no answer to it.
        kind = kind_of_input(threads)
        repeats = kind == "questions"
        made_up = decoys(threads, repeats)
        pairs = made_up.pairs
        # A run file has no score for a pair that we make up.
        if not len(pairs) or any(part.given_run for part in self.parts()):
            return None
        signals = self._signals(made_up, self._runs_of(self._evidential(), made_up))
        relevant = np.isin(np.arange(len(pairs)), pairs.offsets) & repeats
        return Decoys(signals, relevant, _COMMENT_DECOYS if kind == "comments" else _DECOYS)

    def _evidential(self) -> list[bool]:
        """Which members' scores are evidence. Without any, every thread would have a winner."""
        absolute = [member.absolute for member in self.used]
        return absolute if any(absolute) else [member.absolute_in_one_fit for member in self.used]

    def _standings(self) -> Floats:
        weights = self._weights()
        says = np.append(self.says_, np.ones(len(self.facts_) + 1))
        return np.asarray(weights.slope * says * weights.standings)

    def _signal_names(self) -> list[str]:
        return [*map(str, self.used), *(f"fact {name}" for name in self.facts_), ORDER]

    def _weights(self) -> Weights:
        weights = self.weights_
        learned = weights.signals[-1].standing
        if self.order == "use":
            return weights.with_order(max(learned, trusted_weight() * weights.content_say))
        return weights.with_order(learned if self.order == "auto" else 0.0)

    def _unfitted(self) -> Self:
        for name in ("used_", "weights_"):
            vars(self).pop(name, None)
        return self


def _say(member: Ranker, threads: Threads) -> float:
    """A member that is silent on most threads, as `terms` outside medicine, is seldom right."""
    if member.supervised or not member.reliability:
        return member.reliability
    pairs, scores = threads.pairs, member.score(threads).scores
    covered = np.count_nonzero(pairs.total(pairs.z_scores(scores) != 0))
    coverage = (covered + _HALF_TRUSTED_THREADS) / (
        np.count_nonzero(pairs.sizes > 1) + _HALF_TRUSTED_THREADS
    )
    return float(member.reliability * coverage)


def _check_comparable(pairs: Pairs, labels: Labels) -> None:
    relevant = pairs.total(labels.relevant)
    if not ((relevant > 0) & (relevant < pairs.total(labels.known))).any():
        raise InputError("no thread has both a relevant and an irrelevant pair; label more of them")
