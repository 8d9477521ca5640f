"""The report of an evaluation."""

from collections.abc import Collection, Sequence
from pathlib import PurePath

from cqarank.evaluation.comparing import ScoredRun
from cqarank.reports.basis import count_queries, gap_tables, model_caveat
from cqarank.reports.evaluation import (
    evaluation_tables,
    leading_metrics,
    paper_tables,
    remarks,
    title_of,
)
from cqarank.reports.pages import Headline, Page
from cqarank.reports.plots import Mark, Plot, Series
from cqarank.reports.tables import percent, percent_range
from cqarank.workflows.evaluating import Evaluation


def evaluation_page(
    evaluation: Evaluation,
    *,
    per_query: bool = False,
    for_paper: bool = False,
    paths: Collection[str] = (),
) -> Page:
    """The report of an evaluation. `for_paper` keeps only the main table and any queries' figures.

    `paths` lists the runs' names that are paths of files. Plots show those without their folders.
    """
    metrics, basis = leading_metrics(evaluation), evaluation.basis
    # Runs that lack queries come last, since their figures do not compare with the others'.
    runs = sorted(evaluation.runs, key=lambda r: (len(r.dropped), -r.figures.get(metrics[0], -1)))
    best = runs[0]
    if for_paper:
        tables = paper_tables(evaluation, per_query=per_query)
    else:
        tables = evaluation_tables(evaluation, per_query=per_query)
        tables += gap_tables({run.name: run.dropped for run in runs}, basis.zeroed)
    plotted = [name for name in metrics if not (evaluation.usual and name == "accuracy")]
    headlines = [
        Headline(
            title_of(name),
            percent(best.figures[name]),
            f"95% interval: {percent_range(best.intervals[name])}",
        )
        for name in metrics[:3]
        if name in best.intervals
    ]
    names = [*(run.name for run in runs), *(PurePath(path).name for path in paths)]
    return Page(
        "Evaluation",
        _summary(evaluation, runs, metrics[0]),
        tables,
        headlines,
        [intervals_plot(name, runs, evaluation.baselines, paths=paths) for name in plotted[:4]],
        verdict="\n".join(model_caveat(basis)),
        names=[basis.gold, *names, *evaluation.dropped],
    )


def _summary(evaluation: Evaluation, runs: list[ScoredRun], metric: str) -> str:
    best = runs[0]
    rivals = [r for r in runs if r.dropped == best.dropped and metric in r.figures]
    lead = "The figures below are those of"
    if len(rivals) > 1 and best is rivals[0]:
        tied = sum(run.figures[metric] == best.figures[metric] for run in rivals) > 1
        lead = f"The {'joint ' * tied}highest {title_of(metric)} of {len(rivals)} runs is that of"
    queries = "" if evaluation.sample else f", on {count_queries(len(best.query_ids))}"
    said = model_caveat(evaluation.basis)
    others = (line for line in remarks(evaluation) if line not in said)
    return " ".join([f"{lead} {best.name}{queries}.", *others])


def intervals_plot(
    metric: str,
    runs: Sequence[ScoredRun],
    baselines: Sequence[ScoredRun],
    kinds: tuple[str, str] = ("runs", "baselines"),
    paths: Collection[str] = (),
) -> Plot:
    """Plot each run's figure and interval. `kinds` names the two groups in the legend."""
    runs = [run for run in runs if metric in run.intervals]
    everyone = [*runs, *baselines]
    ranges, dots = [], []
    for row, run in enumerate(everyone):
        value, (low, high) = run.figures[metric], run.intervals[metric]
        ranges.append(Mark(100 * high, row, start=100 * low, label=percent(value)))
        dots.append(Mark(100 * value, row, run.name))
    series = [
        Series("95% interval", "range", "grey", ranges),
        Series(kinds[0], "dot", "blue", dots[: len(runs)]),
        Series(kinds[1], "ring", "orange", dots[len(runs) :]),
    ]
    note = "Figures whose intervals overlap may still differ in a paired test."
    short = [PurePath(run.name).name if run.name in paths else run.name for run in everyone]
    names = short if len(set(short)) == len(short) else [run.name for run in everyone]
    if any(run.dropped for run in everyone):
        counts = (count_queries(len(run.query_ids)) for run in everyone)
        names = [f"{name} ({count})" for name, count in zip(names, counts, strict=True)]
        note += " Figures on different queries do not compare."
    return Plot(title_of(metric), note, series, f"{title_of(metric)} (%)", rows=names)
