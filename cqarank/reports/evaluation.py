"""The tables that `evaluate` shows."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from cqarank.errors import plural, some
from cqarank.evaluation.comparing import Comparison, ScoredRun
from cqarank.evaluation.metric_names import STANDARD
from cqarank.evaluation.significance import SIGNIFICANCE
from cqarank.reports.basis import (
    caveats,
    count_queries,
    on_queries,
    with_notes,
    with_qualified_titles,
    with_suffix,
)
from cqarank.reports.labels import agreement_table
from cqarank.reports.tables import (
    BETTER,
    WORSE,
    Figure,
    Table,
    p_value,
    percent,
    percent_range,
    points,
)
from cqarank.workflows.evaluating import Evaluation

TITLES = {
    "map": "MAP",
    "avg_rec": "AvgRec",
    "mrr": "MRR",
    "accuracy": "Acc",
    "precision": "P",
    "recall": "R",
    "f1": "F1",
    "full_map": "full MAP",
    "trec_map10": "trec MAP@10",
    "ndcg": "nDCG",
    "ndcg10": "nDCG@10",
}
_FOR_A_QUERY = {"ap": "AP", "rr": "RR", "full_ap": "full AP"}
_CORRECTED = ", from a model's labels corrected by people's"


def title_of(metric: str) -> str:
    return TITLES.get(metric, metric)


def leading_metrics(evaluation: Evaluation) -> list[str]:
    """The metrics to highlight.

    By default accuracy stands beside F1, since either can mislead alone.
    """
    usual: list[str] = [name for name in ("map", "accuracy", "f1") if name in evaluation.metrics]
    return usual if evaluation.usual else evaluation.metrics


def evaluation_tables(evaluation: Evaluation, *, per_query: bool = False) -> list[Table]:
    everyone, sample = [*evaluation.runs, *evaluation.baselines], evaluation.sample
    if evaluation.usual and not evaluation.baseline:
        official = _metrics("Official SemEval metrics (%)", everyone, evaluation.metrics)
        tables = [with_notes(official, *remarks(evaluation))]
    else:
        tables = [results_table(evaluation)]
    if evaluation.usual:
        standard = _metrics("Standard metrics (%)", everyone, STANDARD)
        tables.append(with_notes(standard, *_shortfalls(evaluation)))
    if sample:
        tables = with_suffix(tables, _CORRECTED)
        tables.append(_sources(evaluation))
        tables += [agreement_table([sample.agreement])] if sample.agreement else []
    else:
        tables.append(_intervals(everyone, leading_metrics(evaluation)))
    if evaluation.comparisons:
        note = "Each is on the queries that both runs have." if evaluation.dropped else ""
        title = f"Paired {_test_name(evaluation)} tests"
        tables.append(replace(_comparisons(title, evaluation.comparisons), note=note))
    return with_qualified_titles(
        tables + (_per_query(evaluation) if per_query else []), evaluation.basis
    )


def paper_tables(evaluation: Evaluation, *, per_query: bool = False) -> list[Table]:
    """The tables for a paper: the results and, if asked for, each query's figures."""
    tables = with_suffix([results_table(evaluation)], _CORRECTED if evaluation.sample else "")
    return with_qualified_titles(
        tables + (_per_query(evaluation) if per_query else []), evaluation.basis
    )


def results_table(evaluation: Evaluation) -> Table:
    """The main table for a paper. The best figures stand out, and marks show significance."""
    runs = [*evaluation.runs, *evaluation.baselines]
    lettered = bool(evaluation.comparisons) and not evaluation.baseline
    signs = ascii_lowercase if len(runs) <= len(ascii_lowercase) else range(1, len(runs) + 1)
    keys = {run.name: str(sign) for run, sign in zip(evaluation.runs, signs, strict=False)}
    marks = _marks(evaluation, keys)
    rivals = len(runs) > 1 and _same_queries(runs)
    rows = [[f"({keys[r.name]}) {r.name}" if lettered and r.name in keys else r.name] for r in runs]
    for metric in evaluation.metrics:
        figures = [_figure(run, metric) for run in runs]
        best = max(filter(None, figures), key=float)
        for row, run, figure in zip(rows, runs, figures, strict=True):
            mark = ",".join(marks.get((run.name, metric), ()))
            row.append(Figure(figure, mark, best=figure == best and rivals))
    what = "Official SemEval metrics" if evaluation.usual else "Results"
    header = ["run", *map(title_of, evaluation.metrics)]
    return Table(f"{what} (%)", header, rows, _explanation(evaluation))


def remarks(evaluation: Evaluation) -> list[str]:
    """Sentences that name the labels behind the figures, and any limits of those figures."""
    lines = [f"Gold: {evaluation.basis.gold}."]
    if sample := evaluation.sample:
        lines.append(
            f"The model {sample.predicted.model} labelled "
            f"{count_queries(len(sample.predicted.pairs.sizes))}. People's labels of "
            f"{len(sample.sampled):,} of them correct its bias, if those were drawn at random."
        )
        if sample.left_out:
            others = plural(sample.left_out, "other query", "other queries")
            lines.append(
                f"People's labels of {others} are left out: only a query that they judged whole, "
                "at random, and that the model labelled too, can serve."
            )
    return [*lines, *caveats(evaluation.basis), *_shortfalls(evaluation)]


def _shortfalls(evaluation: Evaluation) -> list[str]:
    lines = [
        f"The run {run.name} is scored {on_queries(len(run.query_ids), run.dropped)}."
        for run in evaluation.runs
        if run.dropped
    ]
    if not _same_queries([*evaluation.runs, *evaluation.baselines]):
        lines.append("Figures on different queries do not compare, so none is marked as the best.")
    return lines


def _per_query(evaluation: Evaluation) -> list[Table]:
    tables = []
    for run in evaluation.runs:
        records = evaluation.per_query(run)
        keys = [key for key in list(records[0])[1:] if key not in evaluation.basis.model_mark]
        rows = [[each["query_id"], *(percent(each[key]) for key in keys)] for each in records]
        header = ["query", *(_FOR_A_QUERY.get(key) or title_of(key) for key in keys)]
        note = "These are by people's labels alone." if evaluation.sample else ""
        tables.append(Table(f"{run.name}, by query (%)", header, rows, note))
    return tables


def _marks(evaluation: Evaluation, keys: dict[str, str]) -> dict[tuple[str, str], list[str]]:
    """The marks of significance, by run and metric.

    Each is an arrow against the baseline, or the keys of the runs that it beats.
    """
    marks: dict[tuple[str, str], list[str]] = {}
    for test in evaluation.comparisons:
        if test.verdict == "unclear":
            continue
        if evaluation.baseline:
            marks[test.run, test.metric] = [BETTER if test.difference > 0 else WORSE]
        else:
            winner, loser = (test.run, test.other)[:: 1 if test.difference > 0 else -1]
            marks.setdefault((winner, test.metric), []).append(keys[loser])
    return marks


def _explanation(evaluation: Evaluation) -> str:
    tested = dict.fromkeys(title_of(test.metric) for test in evaluation.comparisons)
    lines = []
    if tested:
        meaning = (
            f"Arrows mark a significant difference from {evaluation.baseline}"
            if evaluation.baseline
            else "Marks name the runs that each beats significantly"
        )
        meaning += f" in {some(tested)}" if len(tested) < len(evaluation.metrics) else ""
        method = f"paired {_test_name(evaluation)} test, Holm's correction"
        lines.append(f"{meaning} ({method}, p < {SIGNIFICANCE}).")
    return "\n".join([*lines, *remarks(evaluation)])


def _test_name(evaluation: Evaluation) -> str:
    return "prediction-powered" if evaluation.sample else "randomisation"


def _same_queries(runs: Sequence[ScoredRun]) -> bool:
    return all(run.dropped == runs[0].dropped for run in runs)


def _figure(run: ScoredRun, metric: str) -> str:
    """A figure as a percentage. It is empty for a metric of decisions if the run has none."""
    return percent(run.figures[metric]) if metric in run.figures else ""


def _metrics(title: str, runs: list[ScoredRun], names: Sequence[str]) -> Table:
    rows = [[run.name, *(_figure(run, name) for name in names)] for run in runs]
    return Table(title, ["run", *map(title_of, names)], rows)


def _intervals(runs: list[ScoredRun], names: Sequence[str]) -> Table:
    rows = [
        [
            run.name,
            str(len(run.query_ids)),
            *(percent_range(run.intervals[n]) if n in run.intervals else "" for n in names),
        ]
        for run in runs
    ]
    return Table("95% bootstrap intervals (%)", ["run", "queries", *map(title_of, names)], rows)


def _sources(evaluation: Evaluation) -> Table:
    """Each leading figure by the model's labels, by people's, and by both."""
    rows = []
    for run in evaluation.runs:
        for metric in (name for name in leading_metrics(evaluation) if name in run.figures):
            rows.append(
                [
                    run.name,
                    title_of(metric),
                    percent(evaluation.by_model[run.name][metric]),
                    percent(run.results.metric(metric)),
                    percent_range(run.uncorrected[metric]),
                    percent(run.figures[metric]),
                    percent_range(run.intervals[metric]),
                ]
            )
    sources = ["model alone", "people alone", "its 95% interval", "both", "95% interval"]
    header = ["run", "metric", *sources]
    note = "The model's own figure is biased. Report the figure from both."
    return Table("Prediction-powered estimates (%)", header, rows, note)


def _comparisons(title: str, tests: list[Comparison]) -> Table:
    """A row for every two runs. With several metrics, there is room only for the corrected p."""
    metrics = list(dict.fromkeys(test.metric for test in tests))
    titles = ["p", "Holm p"] if len(metrics) == 1 else ["Holm p"]
    cells: dict[tuple[str, str], dict[str, list[str]]] = {}
    for test in tests:
        shown = map(p_value, (test.p, test.corrected_p)[-len(titles) :])
        gain = points(test.difference)
        cells.setdefault((test.run, test.other), {})[test.metric] = [gain, *shown]
    blank = [""] * (1 + len(titles))
    rows = [[*two, *(c for m in metrics for c in by.get(m, blank))] for two, by in cells.items()]
    header = [each for metric in metrics for each in (f"{title_of(metric)} gain", *titles)]
    return Table(title, ["run", "against", *header], rows)
