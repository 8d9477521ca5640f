"""The tables that the rule tools show. Users' text comes last in a row, since it may be Arabic."""

from collections.abc import Sequence
from dataclasses import replace

from cqarank.errors import plural
from cqarank.reports.ranking import shorten
from cqarank.reports.tables import Table, p_value, percent
from cqarank.rules.findings import Matches
from cqarank.rules.misses import Miss
from cqarank.rules.model import RuleSet
from cqarank.rules.proposals import Proposal
from cqarank.workflows.rules.gaps import Difference, Gap
from cqarank.workflows.rules.statistics import RuleStatistics, RuleTotals

_EXAMPLE_CHARACTERS = 120
_PATTERN_CHARACTERS = 50
_GAINS_SHOWN = 3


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
    missed = [
        [
            miss.rule,
            f"{miss.file}:{miss.line}",
            # One long pattern would widen every row.
            shorten(miss.pattern, _PATTERN_CHARACTERS) if len(misses) > 1 else miss.pattern,
            miss.reason,
            miss.matched,
        ]
        for miss in misses
    ]
    tables = [
        Table("", ["text", text], facts),
        Table("Terms", ["concept", "category", "span", "text"], terms),
        Table("Rules that fired", ["rule", "type", "span", "text"], fired),
        Table("Slots", ["type", "slot", "value"], slots),
        Table("Near misses", ["rule", "at", "pattern", "why not", "matched so far"], missed),
    ]
    return [table for table in tables if table.rows]


def proposal_tables(proposals: Sequence[Proposal], rule_set: RuleSet) -> list[Table]:
    """A table for each proposal. The last one's note says what to do next."""
    if not proposals:
        note = "No phrasing is shared by enough questions without a type."
        return [Table("", ["No proposals."], [], note)]
    tables = []
    for each in proposals:
        kind = f"{each.type} (probability {each.confidence:.2f})"
        if not each.type:
            kind = f"a new one; name it with --accept {each.id}=TYPE"
        elif (each.language, each.type) not in rule_set.types:
            kind += ", which accepting creates"
        rows = [["type", kind], ["pattern", each.pattern]]
        rows += [[f"list {name}", " | ".join(phrases)] for name, phrases in each.words.items()]
        rows += [["matches", text] for text in each.match]
        rows += [["does not match", text] for text in each.no_match]
        rows += [["gains", text[:_EXAMPLE_CHARACTERS]] for text in each.gained[:_GAINS_SHOWN]]
        header = [each.id, f"gains {plural(len(each.gained), 'question')}"]
        tables.append(Table("", header, rows))
    note = "\nTo decide, run this again with --rules DIR, and --accept ID or --reject ID."
    return [*tables[:-1], replace(tables[-1], note=note)]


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
    """A row for each rule or, after an edit, for each rule that the edit touches."""
    edit, header = statistics.edit, ["rule", "side", "fires on", "pairs"]
    shown = [each for each in statistics.rules if not edit or each.rule in edit.rules]
    rows = [[each.rule, each.side, f"{each.texts:,}", f"{each.pairs:,}"] for each in shown]
    if statistics.summary.map is not None:
        header += ["relevant (%)", "MAP effect"]
        for row, each in zip(rows, shown, strict=True):
            row += [_share(each.precision), f"{100 * (each.map_effect or 0):+.2f}"]
    if any(each.marked for each in shown):
        header += ["marked", "marked right (%)"]
        for row, each in zip(rows, shown, strict=True):
            row += [f"{each.marked:,}", _share(each.marked_precision)]
    return Table("New and changed rules" if edit else "Rules", header, rows, "None." * (not rows))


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
