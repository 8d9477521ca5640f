"""Saying what a result rests on, in the same words in every table and page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cqarank.errors import plural, some
from cqarank.evaluation.basis import Basis
from cqarank.evaluation.comparing import Verdict
from cqarank.reports.tables import Table


def count_queries(count: int) -> str:
    return plural(count, "query", "queries")


def on_queries(judged: int, dropped: Sequence[str]) -> str:
    if not dropped:
        return f"on {count_queries(judged)}"
    total = count_queries(judged + len(dropped))
    return f"on {judged:,} of {total}: --missing skip left out {some(dropped)}"


def data_line(basis: Basis) -> str:
    return f"Gold: {basis.gold}, {on_queries(basis.queries, basis.dropped)}."


def caveats(basis: Basis) -> list[str]:
    """All that a reader must know before trusting the figures."""
    lines = model_caveat(basis)
    if basis.unused_model:
        lines.append(f"Only people's labels count here, and not those of {basis.unused_model}.")
    if basis.partly_judged:
        partly = plural(basis.partly_judged, "query is", "queries are")
        lines.append(f"{partly} partly judged. Unjudged pairs are left out of the rankings.")
    if basis.partly_judged and basis.targeted:
        lines.append(
            "The judged pairs were chosen from runs' rankings. The figures compare those runs, and "
            "do not tell what any run would score with every pair judged."
        )
    return lines + [
        f"The run {run} is incomplete on {count_queries(len(ids))} ({some(ids)}): "
        "--missing zero counts what it lacks as not retrieved."
        for run, ids in basis.zeroed.items()
    ]


def model_caveat(basis: Basis) -> list[str]:
    line = f"These figures measure agreement with the model {basis.model}, and not with people."
    return [line] if basis.model else []


def with_qualified_titles(tables: Iterable[Table], basis: Basis) -> list[Table]:
    """Add to each title whether the labels are a model's or partial.

    A table may be copied without its notes.
    """
    tables = marked_as_models(tables) if basis.model else tables
    return with_suffix(tables, ", judged pairs only" if basis.partly_judged else "")


def marked_as_models(tables: Iterable[Table]) -> list[Table]:
    return with_suffix(tables, ", model-labelled")


def with_suffix(tables: Iterable[Table], suffix: str) -> list[Table]:
    return [replace(table, title=table.title + suffix) for table in tables]


def with_notes(table: Table, *lines: str) -> Table:
    """The table, with these lines added above its note."""
    return replace(table, note="\n".join(filter(None, [*lines, table.note])))


def gap_tables(
    dropped: Mapping[str, Sequence[str]], zeroed: Mapping[str, Sequence[str]]
) -> list[Table]:
    """Tables that list each run's incomplete queries, if there are any."""
    tables = []
    for title, gaps in (
        ("Queries that --missing skip left out", dropped),
        ("Incomplete queries that --missing zero kept", zeroed),
    ):
        if rows := [[run, f"{len(ids):,}", ", ".join(ids)] for run, ids in gaps.items() if ids]:
            tables.append(Table(title, ["run", "queries", "ids"], rows))
    return tables


def verdict_sentence(subject: str, verdict: Verdict, other: str) -> str:
    """A test's verdict, as a sentence."""
    if verdict == "worse":
        return f"{subject} is significantly worse than {other}."
    return f"{subject} {'beats' if verdict == 'better' else 'does not beat'} {other} significantly."
