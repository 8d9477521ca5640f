"""Reading questions to ask an archive, from plain lines, JSON, a table or a thread file."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from cqarank.formats.detection import OBJECTS, TABLES, Format, format_of
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.post_rows import check_length
from cqarank.formats.semeval_xml import read_xml
from cqarank.formats.tabular.columns import Columns, question_of
from cqarank.formats.tabular.rows import read_rows
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source

_COLUMNS = Columns.of(
    "id",
    *("question", "title", "body"),
    required=["question"],
    also={"id": ["query_id"], "question": ["query", "qtext", "query_text"]},
)
_ID_THEN_TEXT = re.compile(r"(\S+)\t(.+)")


class PostAsQuery(NamedTuple):
    """A row that names a stored post, whose question is to be asked."""

    post: str
    source: str
    line: int | None


class _WithLike(Columns):
    def missing(self, header: Sequence[str]) -> list[str]:
        return [] if "like" in self.locate(header) else super().missing(header)


def read_queries(path: PathLike, encoding: Encodings = None) -> dict[str, str]:
    """Read the questions, by id. A question without an id gets its line number."""
    return cast("dict[str, str]", _read(path, encoding, _COLUMNS))


def read_queries_or_posts(
    path: PathLike, encoding: Encodings = None
) -> dict[str, str | PostAsQuery]:
    """Like `read_queries`, but a row may name a post under `like` in place of a question.

    Such a row's id defaults to that post's id.
    """
    return _read(path, encoding, _WithLike({**_COLUMNS.aliases, "like": []}, _COLUMNS.required))


def _read(path: PathLike, encoding: Encodings, columns: Columns) -> dict[str, str | PostAsQuery]:
    queries: dict[str, str | PostAsQuery] = {}
    written: dict[str, tuple[str, str]] = {}
    with open_source(path, encoding) as source:
        for line, name, text, like in _rows(source, columns):
            if text and like:
                raise source.error("it has both a question and like; keep one of them", line)
            if not (like or check_length(text, source.name, line)):
                raise source.error("the question is empty; write it, or drop the row", line)
            name = parse_id(name) or like or str(line)
            if written.setdefault(name, (text, like)) != (text, like):
                raise source.error(f"the id {name[:40]} has two questions; give each its own", line)
            queries[name] = text or PostAsQuery(like, source.name, line)
        if not queries:
            raise source.error("it holds no question; check the path")
    return queries


def _rows(source: Source, columns: Columns) -> Iterator[tuple[int | None, str, str, str]]:
    """Yield each row's line number, id, question and `like`."""
    head, kind = source.head(), format_of(source)
    if kind is Format.SEMEVAL or head.startswith("<?xml"):
        entries = read_xml(source, "B" if "<OrgQuestion" in head else None)
        yield from ((entry.line, entry.id, entry.query, "") for entry in entries)
    elif kind in OBJECTS + TABLES or _has_header(head, columns):
        for line, cells in read_rows(source, columns, "query"):
            yield line, cells.get("id", ""), question_of(cells), parse_id(cells.get("like", ""))
    else:
        lines = {n: text.strip() for n, text in enumerate(source.lines(), 1) if text.strip()}
        named = {n: found for n, text in lines.items() if (found := _ID_THEN_TEXT.fullmatch(text))}
        if len(named) == len(lines):
            yield from ((n, found[1], found[2].strip(), "") for n, found in named.items())
        else:
            yield from ((n, "", text, "") for n, text in lines.items())


def _has_header(head: str, columns: Columns) -> bool:
    header = head.partition("\n")[0].split("\t")
    return len(header) > 1 and not columns.missing(header)
