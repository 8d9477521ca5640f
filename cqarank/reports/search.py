"""The tables that `search` shows."""

from typing import Any

from cqarank.errors import plural
from cqarank.reports.evaluation import title_of
from cqarank.reports.tables import Table, p_value, percent, percent_range
from cqarank.search.findings import Findings

WAYS = {"best": "best", "recommended": "recommended", "single": "one member"}


def search_tables(findings: Findings) -> list[Table]:
    """The verdict comes last, where a terminal leaves it in view."""
    return [
        combinations_table("The best subsets, in sample (%)", findings.top, findings.metrics),
        combinations_table(
            "The best of each size, in sample (%)", findings.by_size, findings.metrics
        ),
        members_table(findings),
        choices_table(findings),
        held_out_table(findings),
    ]


def combinations_table(title: str, combinations: list[dict[str, Any]], metrics: list[str]) -> Table:
    rows = [[str(len(each["members"])), *_cells(each, metrics)] for each in combinations]
    return Table(title, ["size", *map(title_of, metrics), "settings", "members"], rows)


def members_table(findings: Findings) -> Table:
    shared = findings.ranking_metric
    rows = [
        [
            member.name,
            *(percent(member.metrics[metric]) for metric in findings.metrics),
            "" if member.shapley is None else f"{100 * member.shapley:+.2f}",
            "" if member.seconds is None else f"{member.seconds:.2f}",
        ]
        for member in sorted(findings.members, key=lambda m: -(m.shapley or m.metrics[shared]))
    ]
    note = (
        "Shapley values need every subset, so this search has none."
        if findings.members[0].shapley is None
        else f"Shapley values share out the {title_of(shared)} gained over chance "
        f"({percent(findings.chance)})."
    )
    header = ["member", *map(title_of, findings.metrics), "Shapley", "seconds"]
    return Table("Each member alone, and what it adds to the others (%)", header, rows, note)


def choices_table(findings: Findings) -> Table:
    rows = [
        [
            WAYS[way],
            *_cells(findings.describe(outcome.choice) | outcome.in_sample, findings.metrics),
        ]
        for way, outcome in findings.outcomes.items()
    ]
    plan = findings.plan
    how = f"a {plan.strategy} search, not exhaustive," if plan.width else "an exhaustive search"
    title = f"Chosen by {how} of {plural(findings.searched, 'combination')}, in sample (%)"
    return Table(title, ["choice", *map(title_of, findings.metrics), "settings", "members"], rows)


def held_out_table(findings: Findings) -> Table:
    objective = findings.objective
    rows = [
        [
            WAYS[way],
            percent(outcome.in_sample[objective]),
            percent(outcome.held_out[objective]),
            percent_range(outcome.intervals[objective]),
            *(["", ""] if way == "single" else [f"{100 * outcome.gain:+.2f}", p_value(outcome.p)]),
        ]
        for way, outcome in findings.outcomes.items()
    ]
    title = (
        f"{title_of(objective)} when each of {findings.plan.folds} folds is held out of the choice"
    )
    header = ["choice", "in sample", "held out", "95% interval", "gain", "p"]
    note = "\n".join([*verdicts(findings), "Expect the held-out figure on new queries."])
    return Table(f"{title} (%)", header, rows, note)


def verdicts(findings: Findings) -> list[str]:
    return [
        f"The {way} combination {'beats' if outcome.significant else 'does not beat'} "
        "one member significantly."
        for way, outcome in findings.outcomes.items()
        if way != "single"
    ]


def _cells(combination: dict[str, Any], metrics: list[str]) -> list[str]:
    names = ("scoring", "weighting", "threshold", "level", "result")
    settings = " ".join(str(combination[name]) for name in names if combination.get(name))
    members = combination["members"]
    if weights := combination.get("weights"):
        members = [f"{weight:g} x {name}" for weight, name in zip(weights, members, strict=True)]
    return [*(percent(combination[metric]) for metric in metrics), settings, " + ".join(members)]
