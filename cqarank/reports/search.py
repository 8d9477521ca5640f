"""The tables that `search` shows."""

from typing import Any

from cqarank.errors import plural
from cqarank.reports.basis import (
    caveats,
    data_line,
    verdict_sentence,
    with_notes,
    with_qualified_titles,
)
from cqarank.reports.evaluation import title_of
from cqarank.reports.tables import Table, p_value, percent, percent_range, points
from cqarank.search.findings import Findings, Member

CHOICE_TITLES = {"best": "best", "recommended": "recommended", "single": "one member"}


def search_tables(findings: Findings) -> list[Table]:
    """The tables of a search. The verdict comes last, where a terminal leaves it in view."""
    metrics, basis = findings.metrics, findings.basis
    tables = [
        combinations_table("The best subsets, in sample (%)", findings.top, metrics),
        combinations_table("The best of each size, in sample (%)", findings.by_size, metrics),
        members_table(findings),
        with_notes(choices_table(findings), *scope_notes(findings)),
        *([seeds_table(findings)] if findings.plan.seeds > 1 else []),
        with_notes(held_out_table(findings), data_line(basis), *caveats(basis)),
    ]
    return with_qualified_titles(tables, basis)


def scope_notes(findings: Findings) -> list[str]:
    """How the scores were scaled, and what was not tried."""
    plan, space, grid = findings.plan, findings.sweep.space, findings.sweep.packed.grid
    lines = [f"Scorings tried: {', '.join(grid.scorings)}. Scaling within a query: {plan.scaling}."]
    if space.max_size < space.members:
        lines.append(f"A subset has at most {space.max_size} of the {space.members} members.")
    if plan.include:
        lines.append(f"Every subset has {', '.join(plan.include)}.")
    if plan.width:
        lines.append(f"Subsets grew a member at a time, and each step kept {plan.width:,}.")
    if not grid.votes:
        lines.append("No way of voting was tried, since not every pair has every member's vote.")
    return lines


def combinations_table(title: str, combinations: list[dict[str, Any]], metrics: list[str]) -> Table:
    rows = [[str(len(each["members"])), *_cells(each, metrics)] for each in combinations]
    return Table(title, ["size", *map(title_of, metrics), "settings", "members"], rows)


def members_table(findings: Findings) -> Table:
    shared = findings.ranking_metric

    def worth(member: Member) -> float:
        return member.metrics[shared] if member.adds is None else member.adds

    rows = [
        [
            member.name,
            *(percent(member.metrics[metric]) for metric in findings.metrics),
            *("" if gain is None else points(gain) for gain in (member.adds, member.shapley)),
            "" if member.seconds is None else f"{member.seconds:.2f}",
        ]
        for member in sorted(findings.members, key=worth, reverse=True)
    ]
    note = (
        "What a member adds, and Shapley values, need every subset, so this search has neither."
        if findings.members[0].shapley is None
        else f"What a member adds is its mean gain in {title_of(shared)} on joining others.\n"
        f"Shapley values also count its own gain over chance ({percent(findings.chance)}), so one "
        "that harms the others may still have a high one."
    )
    header = ["member", *map(title_of, findings.metrics), "adds", "Shapley", "seconds"]
    return Table("Each member alone, and what it adds to the others (%)", header, rows, note)


def seeds_table(findings: Findings) -> Table:
    plan = findings.plan
    rows = [
        [CHOICE_TITLES[way], *map(percent, each.spread)] for way, each in findings.outcomes.items()
    ]
    return Table(
        f"{title_of(findings.objective)} held out, with {plan.seeds:,} seeds (%)",
        ["choice", "mean", "standard deviation", "lowest", "highest"],
        rows,
        f"Each seed has its own folds, and seeds the rankers anew. Held-out figures are means over "
        f"the seeds. The choices and the figures in sample are those of seed {plan.seed}.",
    )


def choices_table(findings: Findings) -> Table:
    rows = [
        [
            CHOICE_TITLES[way],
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
            CHOICE_TITLES[way],
            percent(outcome.in_sample[objective]),
            percent(outcome.held_out[objective]),
            percent_range(outcome.intervals[objective]),
            *(["", ""] if way == "single" else [points(outcome.gain), p_value(outcome.p)]),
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
        verdict_sentence(f"The {way} combination", outcome.verdict, "one member")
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
