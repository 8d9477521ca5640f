"""Threads as a table with a row a pair."""

from collections.abc import Iterable, Iterator

from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.facts import FACT_ROLES, facts_of
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, question_of
from cqarank.formats.tabular.tables import from_inert_text
from cqarank.formats.tabular.values import BLANKS, parse_position

ID_COLUMNS = {role: TITLES[role] for role in ("query_id", "candidate_id")}
CANDIDATE_ROLES = (
    "question",
    "title",
    "body",
    "answer",
    "position",
    "label",
    "weight",
    *FACT_ROLES,
)
PAIR_COLUMNS = Columns.of(
    *ID_COLUMNS,
    "query",
    *CANDIDATE_ROLES,
    required=["query_id", "query", "candidate_id", "question"],
    others=True,
)


def entries_of_rows(rows: Iterable[tuple[int, Cells]], source: str) -> Iterator[Entry]:
    """A row with a query and nothing else is a thread with no candidates."""
    for line, cells in rows:
        pair = pair_of(from_inert_text(cells["candidate_id"]), cells, source, line)
        pairs = [pair] if pair.id or pair.question or pair.answer else []
        yield Entry(from_inert_text(cells["query_id"]), cells["query"], pairs, line)


def pair_of(candidate_id: str, cells: Cells, source: str, line: int | None) -> EntryPair:
    """Only a stated position counts: the order of rows may follow the labels."""
    position = cells.get("position", "")
    return EntryPair(
        candidate_id,
        question_of(cells),
        cells.get("answer", ""),
        None if position.lower() in BLANKS else parse_position(position, source, line),
        cells.get("label", ""),
        cells.get("weight", ""),
        facts_of(cells, source, line),
        line,
    )
