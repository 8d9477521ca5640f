"""Who labelled what, and how far they agree."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cqarank.errors import plural
from cqarank.evaluation.agreement import Agreement
from cqarank.reports.tables import Table, percent
from cqarank.threads import DIRECT, IRRELEVANT, RELATED, UNLABELLED

if TYPE_CHECKING:
    from cqarank.workflows.labelling.judging import Summary

_GRADES = {DIRECT: "direct", RELATED: "related", IRRELEVANT: "irrelevant", UNLABELLED: "unclear"}


def summary_tables(summary: "Summary") -> list[Table]:
    rows = [
        [judge, f"{grades.total():,}", *(f"{grades[grade]:,}" for grade in _GRADES)]
        for judge, grades in summary.counts.items()
    ]
    judges = Table(f"The labels in {summary.file}", ["judge", "pairs", *_GRADES.values()], rows)
    if summary.disputed:
        split = f"People are evenly split on {plural(summary.disputed, 'pair')}."
        judges = replace(
            judges, note=f"{split} Such a pair is irrelevant until another settles it."
        )
    return [judges, agreement_table(summary.agreements)] if summary.agreements else [judges]


def agreement_table(found: Sequence[Agreement]) -> Table:
    rows = [
        [
            each.judge,
            each.other,
            f"{each.pairs:,}",
            percent(each.same_grade),
            percent(each.same_relevance),
            "" if each.kappa is None else f"{each.kappa:z.2f}",
        ]
        for each in found
    ]
    header = ["judge", "other", "pairs", "same grade (%)", "same relevance (%)", "kappa"]
    note = "Cohen's kappa is of relevant against irrelevant: 0 is chance, and 1 is perfect."
    return Table("Agreement, on the pairs that both labelled", header, rows, note)
