"""Threads as a table with a row a pair."""

from collections.abc import Iterable, Iterator

from cqarank.formats.columns import TITLES, Columns, question_of
from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.tables import from_inert_text
from cqarank.formats.values import parse_grade, parse_position, parse_weight

ID_COLUMNS = {role: TITLES[role] for role in ("query_id", "candidate_id")}
PAIR_COLUMNS = Columns.of(
    *ID_COLUMNS,
    *("query", "question", "title", "body", "answer", "position", "label", "weight"),
    required=["query_id", "query", "candidate_id", "question"],
)


def entries_of_rows(rows: Iterable[tuple[int, dict[str, str]]], source: str) -> Iterator[Entry]:
    """A row with a query and nothing else is a thread with no candidates."""
    for line, cells in rows:
        row = dict.fromkeys(PAIR_COLUMNS.aliases, "") | cells
        pair = EntryPair(
            from_inert_text(row["candidate_id"]),
            question_of(cells),
            row["answer"],
            parse_position(row["position"], source, line) if row["position"] else None,
            parse_grade(row["label"], source, line),
            parse_weight(row["weight"], source, line),
        )
        pairs = [pair] if pair.id or pair.question or pair.answer else []
        yield Entry(from_inert_text(row["query_id"]), row["query"], pairs, line)
