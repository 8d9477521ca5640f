"""The report of an evaluation."""

from pathlib import PurePath

from cqarank.evaluation.comparing import Scored
from cqarank.reports.evaluation import (
    count_queries,
    dropped_tables,
    evaluation_tables,
    leading_metrics,
    per_query_tables,
    results_table,
    shortfalls,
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
    # A figure on fewer queries is no rival to one on more.
    runs = sorted(
        evaluation.runs,
        key=lambda run: (len(run.dropped), -run.results.metrics().get(metrics[0], -1)),
    )
    best = runs[0]
    if for_paper:
        tables = [results_table(evaluation), *(per_query_tables(evaluation) if per_query else ())]
    else:
        tables = evaluation_tables(evaluation, per_query=per_query)
        tables += dropped_tables({run.name: run.dropped for run in runs})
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
    names = [name for run in runs for name in (run.name, PurePath(run.name).name)]
    return Page(
        "Evaluation",
        _summary(evaluation, runs, metrics[0]),
        tables,
        headlines,
        [_intervals(name, runs, evaluation.baselines) for name in plotted[:4]],
        names=[evaluation.gold, *names, *evaluation.dropped],
    )


def _summary(evaluation: Evaluation, runs: list[Scored], metric: str) -> str:
    best = runs[0]
    rivals = sum(run.dropped == best.dropped and metric in run.intervals for run in runs)
    highest = f"The highest {title_of(metric)} of {rivals} runs is that of"
    queries = count_queries(len(best.query_ids))
    lead = f"{highest if rivals > 1 else 'The figures below are those of'} {best.name}"
    return " ".join([f"{lead}, on {queries}. Gold: {evaluation.gold}.", *shortfalls(evaluation)])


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
    if any(run.dropped for run in everyone):
        counts = (count_queries(len(run.query_ids)) for run in everyone)
        names = [f"{name} ({count})" for name, count in zip(names, counts, strict=True)]
        note += " Figures on different queries do not compare."
    return Plot(title_of(metric), note, series, f"{title_of(metric)} (%)", rows=names)
