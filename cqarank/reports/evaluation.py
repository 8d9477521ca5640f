"""The tables that `evaluate` shows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from cqarank.errors import plural, some
from cqarank.evaluation.comparing import Comparison, Scored
from cqarank.evaluation.metric_names import STANDARD
from cqarank.evaluation.significance import SIGNIFICANCE
from cqarank.reports.tables import BETTER, WORSE, Figure, Table, p_value, percent, percent_range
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


def title_of(metric: str) -> str:
    return TITLES.get(metric, metric)


def leading_metrics(evaluation: Evaluation) -> list[str]:
    """Accuracy is always shown beside F1."""
    usual: list[str] = [name for name in ("map", "accuracy", "f1") if name in evaluation.metrics]
    return usual if evaluation.usual else evaluation.metrics


def evaluation_tables(evaluation: Evaluation, *, per_query: bool = False) -> list[Table]:
    everyone = [*evaluation.runs, *evaluation.baselines]
    if evaluation.usual and not evaluation.baseline:
        official = _metrics("Official SemEval metrics (%)", everyone, evaluation.metrics)
        tables = [replace(official, note="\n".join(shortfalls(evaluation)))]
    else:
        tables = [results_table(evaluation)]
    if evaluation.usual:
        tables.append(_metrics("Standard metrics (%)", everyone, STANDARD))
    tables.append(_intervals(everyone, leading_metrics(evaluation)))
    if evaluation.comparisons:
        note = "Each is on the queries that both runs have." if evaluation.dropped else ""
        tables.append(replace(_comparisons(evaluation.comparisons), note=note))
    return tables + (per_query_tables(evaluation) if per_query else [])


def results_table(evaluation: Evaluation) -> Table:
    """The one for a paper: the best figures stand out, and marks show what is significant."""
    runs = [*evaluation.runs, *evaluation.baselines]
    lettered = bool(evaluation.comparisons) and not evaluation.baseline
    signs = ascii_lowercase if len(runs) <= len(ascii_lowercase) else range(1, len(runs) + 1)
    keys = {run.name: str(sign) for run, sign in zip(evaluation.runs, signs, strict=False)}
    marks = _marks(evaluation, keys)
    rows = [[f"({keys[r.name]}) {r.name}" if lettered and r.name in keys else r.name] for r in runs]
    for metric in evaluation.metrics:
        figures = [_figure(run, metric) for run in runs]
        best = max(filter(None, figures), key=float)
        for row, run, figure in zip(rows, runs, figures, strict=True):
            mark = ",".join(marks.get((run.name, metric), ()))
            row.append(Figure(figure, mark, best=figure == best and len(runs) > 1))
    what = "Official SemEval metrics" if evaluation.usual else "Results"
    header = ["run", *map(title_of, evaluation.metrics)]
    return Table(f"{what} (%)", header, rows, _explanation(evaluation))


def per_query_tables(evaluation: Evaluation) -> list[Table]:
    tables = []
    for run in evaluation.runs:
        records = evaluation.per_query(run)
        keys = list(records[0])[1:]
        rows = [[each["query_id"], *(percent(each[key]) for key in keys)] for each in records]
        header = ["query", *(_FOR_A_QUERY.get(key) or title_of(key) for key in keys)]
        tables.append(Table(f"{run.name}, by query (%)", header, rows))
    return tables


def shortfalls(evaluation: Evaluation) -> list[str]:
    return [
        f"The run {run.name} is scored {on_queries(len(run.query_ids), run.dropped)}."
        for run in evaluation.runs
        if run.dropped
    ]


def on_queries(judged: int, dropped: Sequence[str]) -> str:
    if not dropped:
        return f"on {count_queries(judged)}"
    total = count_queries(judged + len(dropped))
    return f"on {judged:,} of {total}: --missing skip left out {some(dropped)}"


def count_queries(count: int) -> str:
    return plural(count, "query", "queries")


def dropped_tables(dropped: Mapping[str, Sequence[str]]) -> list[Table]:
    """Every query that was left out, by run. There is no table where none was."""
    rows = [[run, f"{len(ids):,}", ", ".join(ids)] for run, ids in dropped.items() if ids]
    title = "Queries that --missing skip left out"
    return [Table(title, ["run", "queries", "ids"], rows)] if rows else []


def _marks(evaluation: Evaluation, keys: dict[str, str]) -> dict[tuple[str, str], list[str]]:
    """By run and metric: an arrow against the baseline, or the keys of the runs that it beats."""
    marks: dict[tuple[str, str], list[str]] = {}
    for test in evaluation.comparisons:
        if test.corrected_p >= SIGNIFICANCE:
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
        lines.append(f"{meaning} (paired randomisation, Holm's correction, p < {SIGNIFICANCE}).")
    return "\n".join([*lines, *shortfalls(evaluation)])


def _figure(run: Scored, metric: str) -> str:
    """Empty for the decisions of a run that has none."""
    return percent(run.results.metric(metric)) if metric in run.results.terms else ""


def _metrics(title: str, runs: list[Scored], names: Sequence[str]) -> Table:
    rows = [[run.name, *(_figure(run, name) for name in names)] for run in runs]
    return Table(title, ["run", *map(title_of, names)], rows)


def _intervals(runs: list[Scored], names: Sequence[str]) -> Table:
    rows = [
        [
            run.name,
            str(len(run.query_ids)),
            *(percent_range(run.intervals[n]) if n in run.intervals else "" for n in names),
        ]
        for run in runs
    ]
    return Table("95% bootstrap intervals (%)", ["run", "queries", *map(title_of, names)], rows)


def _comparisons(tests: list[Comparison]) -> Table:
    """A row for each two runs. With several metrics, only the corrected p has room."""
    metrics = list(dict.fromkeys(test.metric for test in tests))
    titles = ["p", "Holm p"] if len(metrics) == 1 else ["Holm p"]
    cells: dict[tuple[str, str], dict[str, list[str]]] = {}
    for test in tests:
        shown = map(p_value, (test.p, test.corrected_p)[-len(titles) :])
        gain = f"{100 * test.difference:+.2f}"
        cells.setdefault((test.run, test.other), {})[test.metric] = [gain, *shown]
    blank = [""] * (1 + len(titles))
    rows = [[*two, *(c for m in metrics for c in by.get(m, blank))] for two, by in cells.items()]
    header = [title for metric in metrics for title in (f"{title_of(metric)} gain", *titles)]
    return Table("Paired randomisation tests", ["run", "against", *header], rows)
