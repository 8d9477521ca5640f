"""A forum's question-answer pairs: a table, JSON Lines, or the candidates of a thread file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cqarank import limits
from cqarank.errors import some, warn
from cqarank.formats.columns import Columns
from cqarank.formats.entries import Entry
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.pair_tables import PAIR_COLUMNS
from cqarank.formats.records import Record, holds_objects, read_objects
from cqarank.formats.semeval_xml import Task, read_xml
from cqarank.formats.tables import from_inert_text, read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source

_OF_THREADS = {"query_id", "query"}


class _ArchiveColumns(Columns):
    def missing(self, header: Sequence[str]) -> list[str]:
        """Only a table of threads may lack answers."""
        threads = self.locate(header).keys() >= _OF_THREADS
        return [name for name in super().missing(header) if not (threads and name == "answer")]


_TITLES = PAIR_COLUMNS.aliases
_COLUMNS = _ArchiveColumns(
    {
        "id": ["candidate_id", *_TITLES["candidate_id"], "question_id", "رقم", "الرقم"],
        "question": [*_TITLES["question"], "questions", "سؤال", "السؤال"],
        "answer": [*_TITLES["answer"], "answers", "جواب", "الجواب", "إجابة", "الإجابة", "الاجابة"],
        **{name: _TITLES[name] for name in _OF_THREADS},
    },
    required=["question", "answer"],
)

Archived = dict[str, tuple[str, str]]
"""The question and the answer of each id."""


class _Row(NamedTuple):
    line: int | None
    id: str
    question: str
    answer: str
    thread: str | None = None


def read_archive(path: PathLike, task: Task | None = None, encoding: Encodings = None) -> Archived:
    """The distinct pairs. Without ids, they are numbered from 1 as they stand in the file."""
    with open_source(path, encoding) as source:
        pairs = _distinct(_identified(_rows(source, task), source), source)
        if not pairs:
            raise source.error("it holds no question-answer pair; check the path and the export")
        return pairs


def _rows(source: Source, task: Task | None) -> Iterator[_Row]:
    head = source.head()
    if head.startswith("<"):
        for entry in read_xml(source, task):
            yield from _candidates(entry)
    elif holds_objects(source):
        yield from _json_rows(source)
    elif head:
        yield from _table_rows(source)


def _candidates(entry: Entry) -> Iterator[_Row]:
    return (_Row(entry.line, pair.id, pair.question, pair.answer, entry.id) for pair in entry.pairs)


def _json_rows(source: Source) -> Iterator[_Row]:
    for line, value in read_objects(source):
        pair = Record(value, "pair", source.name, line)
        if "candidates" in pair.values:
            yield from _candidates(parse_thread(value, source.name, line))
        else:
            texts = (pair.text(key, required=True) for key in ("question", "answer"))
            yield _Row(line, pair.text("id"), *texts)


def _table_rows(source: Source) -> Iterator[_Row]:
    for line, cells in read_table(source, _COLUMNS):
        thread = cells.get("query_id") if "query" in cells else None
        pair_id = from_inert_text(cells.get("id", ""))
        row = _Row(line, pair_id, cells["question"], cells.get("answer", ""), thread)
        # In a thread file, a query on its own is a thread with no candidates.
        if thread is None or row.id or row.question or row.answer:
            yield row


def _identified(rows: Iterable[_Row], source: Source) -> Iterator[_Row]:
    has_ids = False
    for number, row in enumerate(rows, 1):
        if number > 1 and bool(row.id) != has_ids:
            raise source.error("only some pairs have an id; give one to all or to none", row.line)
        has_ids = bool(row.id)
        yield row if has_ids else row._replace(id=str(number))


def _distinct(rows: Iterable[_Row], source: Source) -> Archived:
    pairs: Archived = {}
    seen: set[tuple[str, str]] = set()
    left_out: dict[str, list[str]] = {"hold no text": [], "repeat an earlier pair": []}
    for line, pair_id, question, answer, thread in rows:
        if max(len(question), len(answer)) > limits.TEXT_CHARACTERS:
            message = f"a text is over {limits.TEXT_CHARACTERS:,} characters; shorten it"
            raise source.error(message, line)
        if not (question or answer):
            left_out["hold no text"].append(pair_id)
        elif (texts := (question, answer)) in seen:
            left_out["repeat an earlier pair"].append(pair_id)
        else:
            # A candidate's id need be its own only within its thread.
            name = f"{thread}/{pair_id}" if thread and pair_id in pairs else pair_id
            if name in pairs:
                raise source.error(f"the id {name[:40]} has two texts; give each its own", line)
            pairs[name] = texts
            seen.add(texts)
    for reason, ids in left_out.items():
        if ids:
            warn(f"{source.name}: left out the pairs that {reason}: {some(ids, 3)}")
    return pairs
