from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Self

import numpy as np

from cqarank.arrays import Bools, Floats, logit, sigmoid
from cqarank.combination.calibration import Context
from cqarank.combination.decoys import decoys
from cqarank.combination.engine_order import estimated_weight, position_z_scores, trusted_weight
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fitting import (
    Decoys,
    Examples,
    learn_calibrator,
    learn_evidence,
    learn_z_score_weights,
)
from cqarank.combination.objectives import Objective
from cqarank.combination.shipped import (
    Shipped,
    kind_of_input,
    shipped_kind,
    with_passages_as_questions,
)
from cqarank.combination.type_thresholds import learn_shifts, shifts_by_pair
from cqarank.combination.validation import average_precisions, improves, log_likelihoods
from cqarank.combination.weights import Signals, SignalWeights, Weights, evidence_terms
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.given.fact import fact_scores
from cqarank.rankers.given.order import ABOUT_ORDER, OrderUse
from cqarank.rankers.options import option
from cqarank.rankers.registry import parse_spec
from cqarank.spelling.in_threads import with_corrected_queries
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.threads import Labels, Language, Pairs, Run, Threads

ORDER = "engine order"
PRIOR = "prior"

# A member's coverage is smoothed as if it had told candidates apart in this many more threads.
_HALF_TRUSTED_THREADS = 5
# The strength of each prior, in labelled threads. Without a preset, the calibrator starts from
# defaults that are worth little.
_RANKING_PRIOR, _CALIBRATION_PRIOR, _WEAK_CALIBRATION_PRIOR = 60.0, 15.0, 0.2
# The decoys' weight relative to the labels. Comments need more, since real ones hardly show that
# the query matters.
_DECOYS, _COMMENT_DECOYS = 0.75, 2.0


@dataclass(eq=False, kw_only=True)
class Learned(Ensemble):
    """Probabilities, from a weighted sum of the members' scores and a calibrator."""

    kind = "learned"

    objective: Objective = option("listwise", "The loss that the weights minimise")
    graded: bool = option(True, "Whether Direct pairs should rank above Related ones")
    penalty: float = option(15.0, "Regularisation, worth about this many labelled threads", 1e-3)
    decide: Literal["accuracy", "f1"] = option("accuracy", "The metric that decisions maximise")
    per_type: bool = option(False, "Whether each question type has its own decision threshold")
    order: OrderUse = option("auto", ABOUT_ORDER)
    facts: bool = option(True, "Whether training weighs the candidates' facts, such as votes")
    prior: float | None = option(None, "The expected share of relevant pairs", 0.001, 0.999)
    seed: int = option(0, "Seeds the folds of supervised members", 0)

    shipped_: dict[str, Shipped] = fitted()
    """A preset's weights, for each kind of input."""
    used_: list[int] = fitted()
    """The positions in `members` of those that are used for this kind of input."""
    reliabilities_: list[float] = fitted()
    """The factor, from 0 to 1, on each used member's z-score. It is judged without labels."""
    start_: Weights | None = fitted()
    """The shipped weights for that input, from which learning starts."""
    facts_: list[str] = fitted()
    weights_: Weights = fitted()
    """The weights of the used members, then of the facts, and last of the engine's order."""
    evidence_spreads_: list[float] = fitted()
    """How far each signal's evidence varies within a thread, for `learned_weights`."""
    unimproved_: list[str] = fitted()
    """Which of the ranking and the probabilities the labels did not improve."""
    archive_size_: int | None = fitted()
    """The number of posts, if this is an index's model. Such a model scores each pair alone."""
    typer_: Ranker | None = fitted()
    """With `per_type`, a `rules` ranker that finds the queries' types. A model saves it."""
    type_shifts_: dict[str, float] = fitted()

    def __post_init__(self) -> None:
        super().__post_init__()
        self.typer_ = parse_spec("rules") if self.per_type else None
        self.type_shifts_, self.shipped_, self.facts_, self.archive_size_ = {}, {}, [], None
        self.evidence_spreads_, self.unimproved_ = [], []

    @classmethod
    def of_archive(
        cls, members: list[Ranker], facts: Sequence[str], weights: Weights, posts: int
    ) -> Self:
        """Make an index's model from fitted members. The facts must lie from -1 to 1."""
        model = cls(members=members, decide="f1", order="ignore")
        model.used_, model.facts_ = list(range(len(members))), list(facts)
        model.reliabilities_ = [member.reliability for member in members]
        model.start_, model.weights_, model.archive_size_ = None, weights, posts
        model.trained_ = True
        return model

    @property
    def supervised(self) -> bool:
        return True

    @property
    def needs_labels(self) -> bool:
        return super().needs_labels or not (self.shipped_ or hasattr(self, "weights_"))

    @property
    def used(self) -> list[Ranker]:
        return [self.members[n] for n in self.used_] if hasattr(self, "used_") else self.members

    @property
    def training_note(self) -> str:
        if not self.unimproved_:
            return ""
        return (
            f"in cross-validation, these labels did not improve {' or '.join(self.unimproved_)}, "
            "so the shipped weights are kept for that. More threads may help; only those in which "
            "every pair is judged can teach probabilities"
        )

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
        """How far each signal moves the score in a usual thread, and each type's threshold."""
        weights = self._weights()
        moves = weights.z_score_weights
        moves[: len(self.used)] *= self.reliabilities_
        spreads = np.array(self.evidence_spreads_)
        moves[: len(spreads)] += weights.evidence_share * spreads
        shifts = {f"threshold for {name}": shift for name, shift in self.type_shifts_.items()}
        return dict(zip(self._signal_names(), moves.tolist(), strict=True)) | shifts

    def dependencies(self) -> list[str]:
        return [*super().dependencies(), str(self.shipped_)]

    def signals(self, threads: Threads) -> Signals:
        """Compute the features that the weights apply to. Call `fit` first."""
        return self._signals(threads, self._runs(threads, [True] * len(self.used)))

    def examples(self, threads: Threads, labels: Labels) -> Examples:
        """Train the members, and return the examples to learn weights from. Call `fit` first."""
        runs = self._unseen_runs(threads, labels, self.seed)
        super()._learn(threads, labels)
        signals = self._signals(threads, runs)
        return Examples(signals, labels, self.objective, self.graded, self._decoys(threads))

    def corrected_text(self, threads: Threads) -> Threads:
        """The text that the members score, with its queries corrected. Call `fit` first."""
        return self._text(threads)

    def _text(self, threads: Threads) -> Threads:
        """Return the text with the queries' typos corrected, unless an index has done that."""
        text = super()._text(threads)
        text = with_passages_as_questions(text) if self.shipped_ else text
        return (
            text
            if self.archive_size_
            else with_corrected_queries(text, self._lexicon(text.language))
        )

    def _lexicon(self, language: Language | None) -> Lexicon:
        """The terms that its members read, or will read once they are fitted."""
        taggers = [part for part in self.parts() if isinstance(part, TaggingRanker)]
        for tagger in taggers:
            if lexicon := vars(tagger).get("lexicon_") or tagger.given_lexicon:
                return lexicon
        if not taggers:
            return load_lexicon((), None, language)
        return load_lexicon(taggers[0].lexicon, taggers[0].encodings, language)

    def _fit(self, threads: Threads) -> None:
        shipped = self.shipped_[shipped_kind(self.shipped_, threads)] if self.shipped_ else None
        places = shipped.members if shipped else list(range(len(self.members)))
        learned = (
            hasattr(self, "weights_") and self.weights_ != self.start_ and self.used_ == places
        )
        self.used_, self.unimproved_ = places, []
        super()._fit(threads)
        if self.typer_:
            self.typer_.fit(threads)
        self.reliabilities_ = [_reliability_in_threads(member, threads) for member in self.used]
        if not learned:
            self.facts_, self.type_shifts_ = [], {}
        self.start_ = shipped.weights if shipped else None
        if weights := self.weights_ if learned else self.start_:
            ready = [not member.needs_labels for member in self.used]
            signals = self._signals(threads, self._runs(threads, ready))
            justified = self._order_weight(threads, weights.with_order(0).scores(signals))
            self.start_ = self.start_ and _with_order_capped(self.start_, justified)
            self._adopt(_with_order_capped(weights, justified), signals)

    def _order_weight(self, threads: Threads, content: Floats) -> float:
        stated = threads.has_positions.any() and self.order != "ignore"
        return estimated_weight(threads, content) if stated else 0.0

    def _learn(self, threads: Threads, labels: Labels) -> None:
        if not self.start_:
            _check_comparable(threads.pairs, labels)
        self.facts_ = threads.fact_names if self.facts else []
        examples = self.examples(threads, labels)
        learn = self._learned_from_shipped if self.start_ else self._learned_from_scratch
        self._adopt(learn(examples), examples.signals)
        if self.typer_:
            log_odds = self._log_odds(examples.signals)
            self.type_shifts_ = learn_shifts(self.typer_, threads, log_odds, labels)

    def _learned_from_scratch(self, examples: Examples) -> Weights:
        count = examples.signals.z_scores.shape[1]
        weights = learn_evidence([examples], Weights([SignalWeights()] * count, 0), self.penalty)
        weights = learn_z_score_weights(
            [examples], weights, self.penalty, np.zeros(count, dtype=bool)
        )
        complete = _fully_judged(examples)
        mixed = len(np.unique(complete.labels.relevant[complete.labels.known])) == 2
        return learn_calibrator([complete if mixed else examples], weights, _WEAK_CALIBRATION_PRIOR)

    def _learned_from_shipped(self, examples: Examples) -> Weights:
        """Fit the z-scores' weights and the calibrator, keeping each only if it helps.

        The evidence keeps its shipped weights, which have seen more kinds of input than any one
        file.
        """
        assert self.start_
        weights = self.start_.adding(*[SignalWeights()] * len(self.facts_))
        ranking = partial(
            learn_z_score_weights,
            penalty=self.penalty + _RANKING_PRIOR,
            non_negative=weights.evidences.sum(axis=1) > 0,
        )
        calibrating = partial(learn_calibrator, penalty=_CALIBRATION_PRIOR)
        self.unimproved_ = []
        for name, learn, measure, training in (
            ("the ranking", ranking, average_precisions, examples),
            ("the probabilities", calibrating, log_likelihoods, _fully_judged(examples)),
        ):
            if improves(training, weights, learn, measure):
                weights = learn([training], weights)
            else:
                self.unimproved_.append(name)
        return weights

    def _adopt(self, weights: Weights, signals: Signals) -> None:
        pairs, parts = signals.context.pairs, weights.evidence_parts(signals).T
        self.weights_ = weights
        self.evidence_spreads_ = [
            float(np.std(part - pairs.mean(part))) if len(pairs) else 0.0 for part in parts
        ]

    def _check_labels(self, labels: Labels) -> None:
        """With shipped weights any labels will do, even if they are all of one class."""
        if not self.shipped_:
            super()._check_labels(labels)

    def _score(self, threads: Threads) -> Floats:
        return sigmoid(self._log_odds(self.signals(threads)))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        bar: Floats | float = 0.5
        if self.decide == "f1":
            bar = self.weights_.calibrator.f1_thresholds(
                Context.of(threads, self.archive_size_), self.prior
            )
        if self.typer_:
            bar = sigmoid(logit(bar) + shifts_by_pair(self.typer_, threads, self.type_shifts_))
        return scores > bar

    def _contributions(self, threads: Threads) -> dict[str, Floats]:
        signals = self.signals(threads)
        parts = self._weights().log_odds_parts(signals)
        rest = self._log_odds(signals) - parts.sum(axis=0)
        return dict(zip(self._signal_names(), parts, strict=True)) | {PRIOR: rest}

    def _log_odds(self, signals: Signals) -> Floats:
        weights = self._weights()
        shifts = weights.calibrator.prior_shifts(signals.context, self.prior)
        return np.asarray(weights.log_odds(signals) + shifts)

    def _runs(self, threads: Threads, wanted: list[bool]) -> list[Run]:
        """Score with the wanted members. The others, and any with no reliability, give zeros."""
        size = len(threads.pairs)
        nothing = Run(threads.pairs, np.zeros(size), np.zeros(size, bool))
        return [
            member.score(threads) if is_wanted and member.reliability else nothing
            for member, is_wanted in zip(self.used, wanted, strict=True)
        ]

    def _signals(self, threads: Threads, runs: Sequence[Run]) -> Signals:
        pairs, members = threads.pairs, len(runs)
        z_scores, absolute = np.zeros((2, len(pairs), members + len(self.facts_) + 1))
        for column, run in enumerate(runs):
            absolute[:, column] = run.scores * self.used[column].absolute
        if self.archive_size_:
            for column, name in enumerate(self.facts_, members):
                absolute[:, column] = threads.fact(name)
        else:
            scores = [
                *(run.scores for run in runs),
                *(fact_scores(threads, n) for n in self.facts_),
            ]
            z_scores[:, :-1] = np.column_stack(list(map(pairs.z_scores, scores)))
            z_scores[:, :members] *= self.reliabilities_
            if self.order != "ignore":
                z_scores[:, -1] = position_z_scores(threads, rows=self.order == "use")
        reliabilities = np.ones(absolute.shape[1])
        reliabilities[:members] = [member.reliability for member in self.used]
        terms = evidence_terms(absolute) * reliabilities[:, None]
        return Signals(Context.of(threads, self.archive_size_), reliabilities, z_scores, terms)

    def _decoys(self, threads: Threads) -> Decoys | None:
        kind = kind_of_input(threads)
        # A comment that repeats the question is no answer to it.
        made_up = decoys(threads, kind == "questions")
        # A run file has no score for a pair that we make up.
        if not len(made_up.pairs) or any(part.given_run for part in self.parts()):
            return None
        runs = self._runs(made_up, [member.absolute for member in self.used])
        repeats = [
            each.question == thread.query for thread in made_up for each in thread.candidates
        ]
        return Decoys(
            self._signals(made_up, runs),
            np.array(repeats),
            np.array(made_up.pairs.query_ids, dtype=np.int64)[made_up.pairs.thread_of],
            _COMMENT_DECOYS if kind == "comments" else _DECOYS,
        )

    def _signal_names(self) -> list[str]:
        return [*map(str, self.used), *(f"fact {name}" for name in self.facts_), ORDER]

    def _weights(self) -> Weights:
        weights = self.weights_
        learned = weights.signals[-1].z_score_weight
        if self.order == "use":
            return weights.with_order(max(learned, trusted_weight() * weights.spread))
        return weights.with_order(learned if self.order == "auto" else 0.0)

    def _unfitted(self) -> Self:
        for name in ("used_", "weights_"):
            vars(self).pop(name, None)
        return self


def _with_order_capped(weights: Weights, justified: float) -> Weights:
    """Cap the weight of the engine's order at what this input justifies."""
    return weights.with_order(min(justified * weights.spread, weights.signals[-1].z_score_weight))


def _reliability_in_threads(member: Ranker, threads: Threads) -> float:
    """Scale a member's reliability by the share of threads in which its scores differ.

    A member whose scores mostly tie, such as `terms` outside medicine, is seldom right.
    """
    if member.supervised or not member.reliability:
        return member.reliability
    pairs, scores = threads.pairs, member.score(threads).scores
    covered = np.count_nonzero(pairs.total(scores != pairs.lowest(scores)))
    coverage = (covered + _HALF_TRUSTED_THREADS) / (
        np.count_nonzero(pairs.sizes > 1) + _HALF_TRUSTED_THREADS
    )
    return float(member.reliability * coverage)


def _fully_judged(examples: Examples) -> Examples:
    """Hide the labels of partly judged threads.

    People mark the pairs that catch their eye, so such threads would bias the probabilities.
    """
    pairs = examples.pairs
    return examples.hiding((pairs.total(~examples.labels.known) > 0)[pairs.thread_of])


def _check_comparable(pairs: Pairs, labels: Labels) -> None:
    relevant = pairs.total(labels.relevant)
    if not ((relevant > 0) & (relevant < pairs.total(labels.known))).any():
        raise InputError("no thread has both a relevant and an irrelevant pair; label more of them")
