"""Reading threads from a table that has one row for each pair."""

import re
from collections.abc import Iterable, Iterator

from cqarank.errors import some, warn
from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.facts import FACT_ROLES, facts_of
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, question_of
from cqarank.formats.tabular.tables import unescape_formula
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
_LETTER = re.compile(r"[^\W\d_]")


def entries_of_rows(rows: Iterable[tuple[int, Cells]], source: str) -> Iterator[Entry]:
    """Yield an entry for each row. A row with only a query is a thread with no candidates.

    A last row with a new id and no word in any text is a footer, such as a total. It is left out.
    """
    seen: set[str] = set()
    footers: list[tuple[int, Cells]] = []
    for line, cells in rows:
        texts = (cells["query"], question_of(cells), cells.get("answer", ""))
        is_named = _LETTER.search(cells["query_id"]) and cells["query_id"] not in seen
        if seen and is_named and not any(map(_LETTER.search, texts)):
            footers.append((line, cells))
            continue
        yield from (_entry(*each, source) for each in (*footers, (line, cells)))
        footers.clear()
        seen.add(cells["query_id"])
    if footers:
        named = some((f"{cells['query_id'][:40]!r} on line {n}" for n, cells in footers), 3)
        warn(f"{source}: left out {named}, which ends the table and has no text")


def _entry(line: int, cells: Cells, source: str) -> Entry:
    pair = pair_of(unescape_formula(cells["candidate_id"]), cells, source, line)
    pairs = [pair] if pair.id or pair.question or pair.answer else []
    return Entry(unescape_formula(cells["query_id"]), cells["query"], pairs, line)


def pair_of(candidate_id: str, cells: Cells, source: str, line: int | None) -> EntryPair:
    """Read a row's pair. Its position must be stated, because the rows may be sorted by label."""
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
