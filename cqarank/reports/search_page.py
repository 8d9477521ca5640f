"""The report of a search."""

from collections.abc import Iterable
from typing import Any

from cqarank.errors import plural
from cqarank.reports.basis import caveats, gap_tables, model_caveat, on_queries
from cqarank.reports.evaluation import title_of
from cqarank.reports.pages import Headline, Page
from cqarank.reports.plots import Mark, Plot, Series
from cqarank.reports.search import CHOICE_TITLES, scope_notes, search_tables, verdicts
from cqarank.reports.search_glossary import terms_table
from cqarank.reports.tables import percent, points
from cqarank.search.findings import Findings

Combination = dict[str, Any]

_SHORTEST_SECONDS = 0.001


def search_page(findings: Findings) -> Page:
    """The report of a search. A plot is left out if the search lacks the data for it."""
    sample, basis = findings.sample, findings.basis
    objective = title_of(findings.objective)
    scope = (
        f"{plural(findings.searched, 'combination')} of "
        f"{plural(len(findings.members), 'member')}, judged by "
        f"{objective} {on_queries(basis.queries, basis.dropped)}. Gold: {basis.gold}."
    )
    remarks = [line for line in caveats(basis) if line not in model_caveat(basis)]
    summary = [
        scope,
        *remarks,
        *scope_notes(findings),
        "Expect the held-out figures on new queries.",
    ]
    headlines = [
        Headline(
            f"{CHOICE_TITLES[way].capitalize()}: {objective} held out",
            percent(outcome.held_out[findings.objective]),
            f"{percent(outcome.in_sample[findings.objective])} in sample",
        )
        for way, outcome in findings.outcomes.items()
    ]
    plots = [
        _against_accuracy(findings, sample),
        _by_size(findings),
        _additions(findings),
        _against_time(findings, sample),
        _held_out(findings),
    ]
    # A terminal gets the verdict last, and a page first.
    tables = search_tables(findings)[::-1]
    tables += [terms_table(findings), *gap_tables({"every member": basis.dropped}, basis.zeroed)]
    return Page(
        "Combination search",
        " ".join(summary),
        tables,
        headlines,
        list(filter(None, plots)),
        verdict="\n".join([*model_caveat(basis), *verdicts(findings)]),
        leading_tables=3 if findings.plan.seeds > 1 else 2,
        names=[basis.gold, *(member.name for member in findings.members), *basis.dropped],
    )


def _against_accuracy(findings: Findings, sample: list[Combination]) -> Plot | None:
    if "accuracy" not in findings.metrics:
        return None
    metric, title = findings.ranking_metric, title_of(findings.ranking_metric)

    def marks(combinations: Iterable[Combination]) -> list[Mark]:
        return [Mark(100 * c["accuracy"], 100 * c[metric], _tip(c, findings)) for c in combinations]

    series = [
        Series("combinations", "cloud", "grey", marks(sample)),
        Series("members alone", "dot", "blue", marks(_alone(findings))),
        Series("recommended", "dot", "green", marks([_chosen(findings, "recommended")])),
        Series("best", "ring", "orange", marks([_chosen(findings, "best")])),
    ]
    note = f"{len(sample):,} of the {plural(findings.searched, 'combination')}, in sample."
    return Plot(f"{title} against accuracy", note, series, "Accuracy (%)", f"{title} (%)")


def _by_size(findings: Findings) -> Plot:
    objective = findings.objective
    marks = [
        Mark(len(c["members"]), 100 * c[objective], _tip(c, findings)) for c in findings.by_size
    ]
    return Plot(
        "The best result by subset size",
        "In sample. Sizes with many subsets have more chances of a lucky one.",
        [Series("best of its size", "line", "blue", marks)],
        "Members",
        f"{title_of(objective)} (%)",
        x_kind="whole",
    )


def _held_out(findings: Findings) -> Plot:
    objective = findings.objective
    ranges, seen, unseen = [], [], []
    for row, outcome in enumerate(findings.outcomes.values()):
        low, high = outcome.intervals[objective]
        ranges.append(Mark(100 * high, row, start=100 * low))
        seen.append(_in_row(outcome.in_sample[objective], row))
        unseen.append(_in_row(outcome.held_out[objective], row))
    series = [
        Series("95% interval", "range", "blue", ranges),
        Series("held out", "dot", "blue", unseen),
        Series("in sample", "ring", "orange", seen),
    ]
    return Plot(
        "In sample against held out",
        "Choosing and scoring on the same queries flatters a figure by the gap between them.",
        series,
        f"{title_of(objective)} (%)",
        rows=[CHOICE_TITLES[way] for way in findings.outcomes],
    )


def _additions(findings: Findings) -> Plot | None:
    known = [(member.adds, member.name) for member in findings.members if member.adds is not None]
    if not known:
        return None
    gains, names = zip(*sorted(known, reverse=True), strict=True)
    bars = [Mark(100 * gain, row, start=0, label=points(gain)) for row, gain in enumerate(gains)]
    return Plot(
        "What each member adds",
        "In sample: its mean gain on joining a combination of others. Below 0, it harms them.",
        [Series("gain", "bar", "blue", bars)],
        f"Points of {title_of(findings.ranking_metric)}",
        rows=names,
    )


def _against_time(findings: Findings, sample: list[Combination]) -> Plot | None:
    objective = findings.objective
    times = {m.name: m.seconds for m in findings.members if m.seconds is not None}
    if not times:
        return None

    def marks(combinations: Iterable[Combination]) -> list[Mark]:
        timed = [c for c in combinations if times.keys() >= set(c["members"])]
        costs = [max(sum(times[name] for name in c["members"]), _SHORTEST_SECONDS) for c in timed]
        return [
            Mark(s, 100 * c[objective], _tip(c, findings))
            for s, c in zip(costs, timed, strict=True)
        ]

    cloud, alone = marks([*sample, *findings.top, *findings.by_size]), marks(_alone(findings))
    frontier: list[Mark] = []
    for mark in sorted(cloud + alone, key=lambda mark: (mark.x, -mark.y)):
        if not frontier or mark.y > frontier[-1].y:
            frontier.append(mark)
    series = [
        Series("combinations", "cloud", "grey", cloud),
        Series("best shown for the time", "line", "orange", frontier),
        Series("members alone", "dot", "blue", alone),
    ]
    return Plot(
        "Quality against scoring time",
        "In sample. Members' times are summed, without the start-up that they share. "
        "Run files have none.",
        series,
        "Seconds to fit and score (log scale)",
        f"{title_of(objective)} (%)",
        x_kind="log",
    )


def _in_row(fraction: float, row: int) -> Mark:
    return Mark(100 * fraction, row, percent(fraction))


def _alone(findings: Findings) -> list[Combination]:
    return [member.record() | {"members": [member.name]} for member in findings.members]


def _chosen(findings: Findings, way: str) -> Combination:
    outcome = findings.outcomes[way]
    return findings.describe(outcome.choice) | outcome.in_sample


def _tip(combination: Combination, findings: Findings) -> str:
    figures = (f"{title_of(name)} {percent(combination[name])}" for name in findings.metrics)
    return f"{' + '.join(combination['members'])}\n{', '.join(figures)}"
