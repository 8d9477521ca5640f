"""Threads as a table with a row a pair."""

import re
from collections.abc import Iterable, Iterator

from cqarank.errors import InputError
from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.tables import Columns, from_inert_text
from cqarank.formats.values import parse_grade, parse_position, parse_weight

ID_COLUMNS = {
    "query_id": ["qid", "thread_id", "thread"],
    "candidate_id": ["qaid", "cid", "pair_id", "doc_id", "docno"],
}
PAIR_COLUMNS = Columns(
    {
        **ID_COLUMNS,
        "query": ["qtext", "query_text"],
        "question": ["qaquestion", "candidate_question"],
        "answer": ["qaanswer", "candidate_answer"],
        "position": [],
        "label": ["qarel", "relevance", "relevant"],
        "weight": ["qaconf", "confidence"],
    },
    required=["query_id", "query", "candidate_id", "question"],
)
# What Excel's plain CSV makes of Arabic words.
_LOST_LETTERS = re.compile(r"\?{2,} \?{2,}")


def entries_of_rows(rows: Iterable[tuple[int, dict[str, str]]], source: str) -> Iterator[Entry]:
    """A row with a query and nothing else is a thread with no candidates."""
    for line, cells in rows:
        row = dict.fromkeys(PAIR_COLUMNS.aliases, "") | cells
        if all(_LOST_LETTERS.match(row[part]) for part in ("query", "question")):
            message = 'the letters have turned into "?"; save the original as "CSV UTF-8"'
            raise InputError(message, source, line)
        pair = EntryPair(
            from_inert_text(row["candidate_id"]),
            row["question"],
            row["answer"],
            parse_position(row["position"], source, line) if row["position"] else None,
            parse_grade(row["label"], source, line),
            parse_weight(row["weight"], source, line),
        )
        pairs = [pair] if pair.id or pair.question or pair.answer else []
        yield Entry(from_inert_text(row["query_id"]), row["query"], pairs, line)
