"""The tables that `evaluate` shows."""

from cqarank.evaluation.metrics import OFFICIAL, STANDARD
from cqarank.reports.tables import Table, p_value, percent, percent_range
from cqarank.workflows.evaluating import Evaluation, Scored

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


def evaluation_tables(evaluation: Evaluation, *, per_query: bool = False) -> list[Table]:
    everyone = [*evaluation.runs, *evaluation.baselines]
    tables = [
        _metrics("Official SemEval metrics (%)", everyone, OFFICIAL),
        _metrics("Standard metrics (%)", everyone, STANDARD),
        _intervals(everyone),
    ]
    if evaluation.comparisons:
        tables.append(_comparisons(evaluation))
    if per_query:
        tables += map(_per_query, evaluation.runs)
    return tables


def _metrics(title: str, runs: list[Scored], names: tuple[str, ...]) -> Table:
    rows = [[run.name, *(percent(run.results.metrics()[name]) for name in names)] for run in runs]
    return Table(title, ["run", *(TITLES[name] for name in names)], rows)


def _intervals(runs: list[Scored]) -> Table:
    names = ("map", "accuracy", "f1")
    rows = [
        [run.name, str(len(run.query_ids)), *(percent_range(run.intervals[n]) for n in names)]
        for run in runs
    ]
    header = ["run", "queries", *(TITLES[name] for name in names)]
    return Table("95% bootstrap intervals (%)", header, rows)


def _comparisons(evaluation: Evaluation) -> Table:
    rows = [
        [
            test.run,
            test.other,
            f"{100 * test.difference:+.2f}",
            *map(p_value, (test.p, test.corrected_p)),
        ]
        for test in evaluation.comparisons
    ]
    header = ["run", "against", "MAP gain", "p", "Holm p"]
    return Table("Paired randomisation tests", header, rows)


def _per_query(run: Scored) -> Table:
    rows = [[query, *map(percent, rest)] for query, *rest in map(dict.values, run.per_query())]
    return Table(f"{run.name}, by query (%)", ["query", "AP", "RR", "full AP", "nDCG", "Acc"], rows)
