"""The tables that the rule tools show. Users' text comes last in a row, since it may be Arabic."""

from collections.abc import Sequence

from cqarank.reports.tables import Table, p_value, percent
from cqarank.rules.findings import Matches
from cqarank.rules.misses import Miss
from cqarank.workflows.rule_gaps import Difference, Gap
from cqarank.workflows.rule_statistics import RuleStatistics, RuleTotals

_EXAMPLE_CHARACTERS = 120


def match_tables(text: str, found: Matches, misses: Sequence[Miss]) -> list[Table]:
    facts = [["language", found.language], ["types", ", ".join(found.types) or "none"]]
    terms = [
        [
            term.id,
            term.category + " (negated)" * term.negated,
            f"{term.start}-{term.end}",
            term.text,
        ]
        for term in found.terms
    ]
    fired = [[each.rule, each.type, f"{each.start}-{each.end}", each.text] for each in found.rules]
    slots = [
        [kind, slot, ", ".join(dict.fromkeys(term.id for term in held))]
        for kind, own in found.slots.items()
        for slot, held in own.items()
    ]
    slots += [[f.type, f.value.slot, f.value.text] for f in found.rules if f.value]
    missed = [[m.rule, f"{m.file}:{m.line}", m.pattern, m.reason, m.matched] for m in misses]
    tables = [
        Table("", ["text", text], facts),
        Table("Terms", ["concept", "category", "span", "text"], terms),
        Table("Rules that fired", ["rule", "type", "span", "text"], fired),
        Table("Slots", ["type", "slot", "value"], slots),
        Table("Near misses", ["rule", "at", "pattern", "why not", "matched so far"], missed),
    ]
    return [table for table in tables if table.rows]


def statistics_tables(statistics: RuleStatistics) -> list[Table]:
    edit = statistics.edit
    tables = [_summary(statistics), _rules(statistics)]
    if edit:
        tables.insert(0, _differences("Types that the edit changes", "gained", "lost", edit.types))
    if statistics.disagreements is not None:
        title, sides = "Where the two languages disagree", ("original only", "translation only")
        tables.append(_differences(title, *sides, statistics.disagreements))
    return [
        *tables,
        _gaps("Commonest phrasings of questions with no type", statistics.phrasings),
        _gaps("Commonest words in no term or rule", statistics.words),
    ]


def _share(fraction: float | None) -> str:
    return "" if fraction is None else percent(fraction)


def _column(summary: RuleTotals) -> dict[str, str]:
    return {
        "distinct questions": f"{summary.questions:,}",
        "with a type (%)": percent(summary.typed),
        "with a term (%)": percent(summary.with_terms),
        "pairs of one type, with compatible slots": f"{summary.pairs:,}",
        "relevant among those (%)": _share(summary.precision),
        "relevant among all pairs (%)": _share(summary.base_rate),
        "MAP of slots alone": _share(summary.map_of_slots),
        "MAP": _share(summary.map),
    }


def _summary(statistics: RuleStatistics) -> Table:
    edit, columns, note = statistics.edit, {"these rules": _column(statistics.summary)}, ""
    if edit:
        columns["against"] = _column(edit.other)
        note = "" if edit.p is None else f"The difference in MAP has p {p_value(edit.p)}."
    if statistics.summary.map is None:
        note = "Precision and MAP need labels; give them with --gold."
    rows = [[name, *(own[name] for own in columns.values())] for name in columns["these rules"]]
    return Table("Totals", ["", *columns], [row for row in rows if any(row[1:])], note)


def _rules(statistics: RuleStatistics) -> Table:
    """After an edit, only those that it touches."""
    edit, width = statistics.edit, 4 if statistics.summary.map is None else 6
    rows = [
        [
            *(each.rule, each.side, f"{each.texts:,}", f"{each.pairs:,}"),
            *(_share(each.precision), f"{100 * (each.map_effect or 0):+.2f}"),
        ][:width]
        for each in statistics.rules
        if not edit or each.rule in edit.rules
    ]
    header = ["rule", "side", "fires on", "pairs", "relevant (%)", "MAP effect"]
    return Table(
        "New and changed rules" if edit else "Rules", header[:width], rows, "None." * (not rows)
    )


def _differences(title: str, first: str, second: str, found: list[Difference]) -> Table:
    rows = [
        [each.type, f"{each.both:,}", side, f"{count:,}", example[: 2 * _EXAMPLE_CHARACTERS]]
        for each in found
        for side, count, example in (
            (first, each.only_first, each.first_example),
            (second, each.only_second, each.second_example),
        )
        if count
    ]
    header = ["type", "agreed", "difference", "questions", "example"]
    return Table(title, header, rows, "" if rows else "None.")


def _gaps(title: str, gaps: list[Gap]) -> Table:
    rows = [[f"{gap.questions:,}", gap.text, gap.example[:_EXAMPLE_CHARACTERS]] for gap in gaps]
    return Table(title, ["questions", "words", "example"], rows)
