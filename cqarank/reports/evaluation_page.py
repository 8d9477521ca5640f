"""The report of an evaluation."""

from pathlib import PurePath

from cqarank.reports.evaluation import TITLES, evaluation_tables
from cqarank.reports.pages import Headline, Page
from cqarank.reports.plots import Mark, Plot, Series
from cqarank.reports.tables import percent, percent_range
from cqarank.workflows.evaluating import Evaluation, Scored


def evaluation_page(evaluation: Evaluation, *, per_query: bool = False) -> Page:
    runs = sorted(evaluation.runs, key=lambda run: -run.results.metrics()["map"])
    best = runs[0]
    which = f"The highest MAP of {len(runs)} runs is that of" if len(runs) > 1 else "The run"
    headlines = [
        Headline(
            TITLES[name],
            percent(best.results.metrics()[name]),
            f"95% interval: {percent_range(best.intervals[name])}",
        )
        for name in ("map", "accuracy", "f1")
    ]
    return Page(
        "Evaluation",
        f"{which} {best.name}, on {len(best.query_ids):,} queries.",
        evaluation_tables(evaluation, per_query=per_query),
        headlines,
        [_intervals(name, runs, evaluation.baselines) for name in ("map", "f1")],
    )


def _intervals(metric: str, runs: list[Scored], baselines: list[Scored]) -> Plot:
    everyone = [*runs, *baselines]
    ranges, dots = [], []
    for row, run in enumerate(everyone):
        value, (low, high) = run.results.metrics()[metric], run.intervals[metric]
        ranges.append(Mark(100 * high, row, start=100 * low, label=percent(value)))
        dots.append(Mark(100 * value, row, run.name))
    series = [
        Series("95% interval", "range", "grey", ranges),
        Series("runs", "dot", "blue", dots[: len(runs)]),
        Series("baselines", "ring", "orange", dots[len(runs) :]),
    ]
    note = "Runs whose intervals overlap may still differ in a paired test."
    short = [PurePath(run.name).name for run in everyone]
    names = short if len(set(short)) == len(short) else [run.name for run in everyone]
    return Plot(TITLES[metric], note, series, f"{TITLES[metric]} (%)", rows=names)
