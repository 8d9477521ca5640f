"""Scoring runs against gold labels, beside the baselines and each other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

import numpy as np

from cqarank.arrays import Bools
from cqarank.errors import InputError, suggest
from cqarank.evaluation.baselines import baselines
from cqarank.evaluation.basis import Basis, partly_judged
from cqarank.evaluation.comparing import Comparison, ScoredRun, compare
from cqarank.evaluation.coverage import Missing, incomplete_queries, without_queries
from cqarank.evaluation.hits import Hits
from cqarank.evaluation.metric_names import (
    DECISION_METRICS,
    FOR_TREC,
    OFFICIAL,
    parse_metric,
    warn_of_semeval_names,
)
from cqarank.evaluation.metrics import DEFAULT_METRICS, QueryResults, compute_metrics, ranking_terms
from cqarank.evaluation.prediction_powered import HumanSample
from cqarank.formats.alignment import (
    covers,
    in_order_of,
    locate,
    locate_queries,
    unjudged_queries,
    warn_of_unjudged,
    with_unjudged_pairs,
)
from cqarank.formats.judgments import as_model_labelled
from cqarank.rankers.given.run_file import stem_of
from cqarank.threads import Gold, Run

_FOR_A_QUERY = {"ap": "map", "rr": "mrr", "full_ap": "full_map"}


@dataclass(frozen=True)
class Evaluation:
    basis: Basis
    runs: list[ScoredRun]
    baselines: list[ScoredRun]
    comparisons: list[Comparison]
    metrics: list[str]
    """The metrics to show, with the main one first. The runs' results may hold more."""
    usual: bool
    """Whether those are the default, SemEval's official metrics. The standard ones are then shown
    beside them."""
    baseline: str | None = None
    """The run that each run is tested against. With None, every two runs are tested."""
    sample: HumanSample | None = None
    """People's labels and the model's that they correct, for prediction-powered inference."""
    by_model: dict[str, dict[str, float]] = field(default_factory=dict)
    """In that case, each run's figures by the model's labels alone."""

    @property
    def dropped(self) -> list[str]:
        """The queries that `--missing skip` left out, for any run."""
        return list(dict.fromkeys(query for run in self.runs for query in run.dropped))

    def record(self, scored: ScoredRun, *, per_query: bool = False) -> dict[str, Any]:
        """All that is known of one run, as plain values."""
        record = {
            "run": scored.name,
            **scored.figures,
            "queries": len(scored.query_ids),
            "dropped": scored.dropped,
            "zeroed": list(self.basis.zeroed.get(scored.name, ())),
            **({"partly_judged": self.basis.partly_judged} if self.basis.partly_judged else {}),
            **self.basis.model_mark,
            **(
                {"prediction_powered": self._prediction_powered(scored, self.sample)}
                if self.sample
                else {}
            ),
            "intervals": scored.intervals,
            "comparisons": [vars(each) for each in self.comparisons if each.run == scored.name],
        }
        return record | {"per_query": self.per_query(scored)} if per_query else record

    def per_query(self, scored: ScoredRun) -> list[dict[str, Any]]:
        keys = _FOR_A_QUERY | {"ndcg": "ndcg", "accuracy": "accuracy"}
        keys = keys if self.usual else {name: name for name in self.metrics}
        results = scored.results
        columns = {k: results.by_query(m).tolist() for k, m in keys.items() if m in results.terms}
        return [
            {"query_id": query}
            | {key: values[row] for key, values in columns.items()}
            | self.basis.model_mark
            for row, query in enumerate(scored.query_ids)
        ]

    def _prediction_powered(self, scored: ScoredRun, sample: HumanSample) -> dict[str, Any]:
        agreement = sample.agreement
        return {
            "model": sample.predicted.model,
            "model_labelled_queries": len(sample.predicted.pairs.sizes),
            "people_alone": scored.results.metrics(),
            "people_alone_intervals": scored.uncorrected,
            "model_alone": self.by_model.get(scored.name),
            "agreement": vars(agreement) if agreement else None,
        }


def evaluate(
    gold: Gold,
    runs: Iterable[Run],
    missing: Missing = "error",
    seed: int = 0,
    *,
    metrics: Sequence[str] = (),
    baseline: str | None = None,
    model_labels: Gold | None = None,
) -> Evaluation:
    """Score each run, and test the differences between the runs.

    The runs are read one at a time and are not kept, so many deep runs need little memory. If there
    are `model_labels`, or `gold` has a model's labels beside people's, the figures come from the
    model's labels, and people's labels correct their bias.
    """
    if model_labels:
        gold = _with_model_labels(gold, model_labels)
    sample = HumanSample.of(gold)
    # With a sample, the model's labels are the ones that span the most queries.
    gold, widest = (sample.human, sample.predicted) if sample else (gold, gold)
    chosen = list(dict.fromkeys(parse_metric(name).name for name in metrics))
    measured = chosen or [*DEFAULT_METRICS, *(FOR_TREC if gold.pooled else ())]
    systems, unjudged, decided, reranked = [], [], False, True
    zeroed, by_model, partly = {}, {}, set()
    for run in runs:
        if not run.decided and set(measured) <= set(DECISION_METRICS):
            raise InputError(f"it has no true/false column for {measured[0]}; drop it", run.name)
        incomplete = incomplete_queries(widest, run, missing)
        if incomplete.any() and missing == "zero":
            zeroed[run.name] = widest.pairs.queries_named(incomplete)
        if sample:
            _check_correctable(sample, run, incomplete, missing)
            predicted, scored = judge_run(widest, run, measured), _scored(gold, run, measured, seed)
            by_model[run.name] = predicted.metrics()
            systems.append(scored.corrected(sample.estimates(scored.results, predicted)))
        else:
            systems.append(_scored(gold, run, measured, seed, incomplete & (missing == "skip")))
        partly |= set(partly_judged(gold, run.pairs))
        unjudged += unjudged_queries(widest, run.pairs)
        decided |= run.decided
        # Baselines reorder the judged pairs, so they say nothing of runs that search a collection.
        reranked = reranked and (not gold.pooled or covers(gold.pairs, run.pairs))
    if not systems:
        raise InputError("there is no run to evaluate; give one")
    if not decided and (deciding := [name for name in chosen if name in DECISION_METRICS]):
        raise InputError(f"{deciding[0]} needs a true/false column, which no run has; drop it")
    warn_of_unjudged(widest, unjudged)
    if gold.pooled and not decided:
        warn_of_semeval_names(chosen)
    usual = not chosen and (decided or not gold.pooled)
    official = [name for name in OFFICIAL if decided or name not in DECISION_METRICS]
    shown = official if usual else chosen or list(FOR_TREC)
    floors = baselines(gold, measured, seed, decided=decided) if reranked else {}
    others = [ScoredRun.of(name, gold.pairs, results, seed) for name, results in floors.items()]
    if sample:
        others = [each.corrected(sample.estimates(each.results, None)) for each in others]
    against = None if baseline is None else _find(baseline, systems + others)
    tests = compare(systems, against, shown if chosen or against else shown[:1], seed)
    basis, name = Basis.of(gold, len(partly), zeroed=zeroed), against.name if against else None
    return Evaluation(basis, systems, others, tests, shown, usual, name, sample, by_model)


def judge_run(gold: Gold, run: Run, metrics: Sequence[str] = DEFAULT_METRICS) -> QueryResults:
    """Measure one run against the gold. A pair that the run lacks counts as not retrieved.

    A pair that qrels lack counts as irrelevant. A pair that any other gold lacks is unjudged, so it
    is taken out of the ranking, and the judged pairs below it move up.
    """
    if gold.pooled and not run.decided:
        return _judge_in_place(gold, run, metrics)
    gold = with_unjudged_pairs(gold, [run.pairs]) if gold.pooled else gold
    run = in_order_of(gold.pairs, run)
    return compute_metrics(gold, run.scores, run.decisions if run.decided else None, metrics)


def _judge_in_place(gold: Gold, run: Run, metrics: Sequence[str]) -> QueryResults:
    """Only the relevant documents are looked up, which is quicker than aligning them all."""
    queries = locate_queries(gold.pairs, run.pairs)
    if not np.array_equal(queries, np.arange(len(run.pairs.sizes))):
        sizes = np.append(run.pairs.sizes, 0)[queries]
        run = run.take(queries[queries >= 0])
        run = replace(run, pairs=replace(run.pairs, query_ids=gold.pairs.query_ids, sizes=sizes))
    relevant, grades = gold.relevant_pairs, gold.labels.grades[gold.labels.relevant]
    earned = np.append(grades, 0)[locate(run.pairs, relevant)]
    ideal = Hits.ideal(relevant, grades)
    return QueryResults(ranking_terms(run.pairs, earned, run.scores, ideal, metrics))


def _scored(
    gold: Gold, run: Run, metrics: Sequence[str], seed: int, skipped: Bools | None = None
) -> ScoredRun:
    dropped = [] if skipped is None else gold.pairs.queries_named(skipped)
    part = gold if skipped is None else without_queries(gold, skipped)
    return ScoredRun.of(run.name, part.pairs, judge_run(part, run, metrics), seed, dropped)


def _check_correctable(sample: HumanSample, run: Run, incomplete: Bools, missing: Missing) -> None:
    """Refuse a run with gaps that would spoil the correction of a model's labels.

    `incomplete` marks its gaps by the model's labels. People may have judged further pairs.
    """
    if missing == "error":
        incomplete_queries(sample.human, run, missing)
    elif missing == "skip" and incomplete.any():
        message = "no query can be skipped while a model's labels are corrected; try --missing zero"
        raise InputError(message, run.name)


def _with_model_labels(gold: Gold, model_labels: Gold) -> Gold:
    if gold.model:
        raise InputError("--model-labels needs people's labels as GOLD; swap the two", gold.source)
    predicted = model_labels.predicted or model_labels
    if not predicted.model:
        predicted = as_model_labelled(predicted, "a model")
    return replace(gold, predicted=predicted)


def _find(name: str, everyone: Sequence[ScoredRun]) -> ScoredRun:
    """The run with this name. A run that is named by its path also answers to its file's name."""
    found = [each for each in everyone if each.name == name] or [
        each for each in everyone if name in (PurePath(each.name).name, stem_of(each.name))
    ]
    if len({each.name for each in found}) != 1:
        remedy = "name them as NAME=FILE" if found else suggest(name, (e.name for e in everyone))
        raise InputError(f"--baseline {name!r} is not the name of one run; {remedy}")
    return found[0]
