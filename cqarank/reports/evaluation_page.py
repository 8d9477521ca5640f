"""The report of an evaluation."""

from pathlib import PurePath

from cqarank.evaluation.comparing import Scored
from cqarank.reports.evaluation import (
    evaluation_tables,
    leading_metrics,
    per_query_tables,
    results_table,
    title_of,
)
from cqarank.reports.pages import Headline, Page
from cqarank.reports.plots import Mark, Plot, Series
from cqarank.reports.tables import percent, percent_range
from cqarank.workflows.evaluating import Evaluation


def evaluation_page(
    evaluation: Evaluation, *, per_query: bool = False, for_paper: bool = False
) -> Page:
    """`for_paper` keeps the one table of results, and any queries' figures."""
    metrics = leading_metrics(evaluation)
    runs = sorted(evaluation.runs, key=lambda run: -run.results.metrics().get(metrics[0], 0))
    best, lead = runs[0], title_of(metrics[0])
    which = f"The highest {lead} of {len(runs)} runs is that of" if len(runs) > 1 else "The run"
    if for_paper:
        tables = [results_table(evaluation), *(per_query_tables(evaluation) if per_query else ())]
    else:
        tables = evaluation_tables(evaluation, per_query=per_query)
    plotted = [name for name in metrics if not (evaluation.usual and name == "accuracy")]
    headlines = [
        Headline(
            title_of(name),
            percent(best.results.metrics()[name]),
            f"95% interval: {percent_range(best.intervals[name])}",
        )
        for name in metrics[:3]
        if name in best.intervals
    ]
    return Page(
        "Evaluation",
        f"{which} {best.name}, on {len(best.query_ids):,} queries.",
        tables,
        headlines,
        [_intervals(name, runs, evaluation.baselines) for name in plotted[:4]],
    )


def _intervals(metric: str, runs: list[Scored], baselines: list[Scored]) -> Plot:
    runs = [run for run in runs if metric in run.intervals]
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
    return Plot(title_of(metric), note, series, f"{title_of(metric)} (%)", rows=names)
