"""Questions, labelled or not: TREC `.label`, SMART JSON, JSON Lines, tables and plain lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cqarank import limits
from cqarank.errors import InputError, some, warn
from cqarank.formats.columns import Columns
from cqarank.formats.records import Record, parse_json, read_objects
from cqarank.formats.tables import from_inert_text, is_workbook, read_table
from cqarank.storage.encodings import Encodings, with_main
from cqarank.storage.reading import PathLike, Source, open_source

_TEXT_TITLES = ["text", "query", "questions", "question_text", "sentence", "السؤال", "سؤال", "النص"]
_LABEL_TITLES = [
    *("labels", "coarse", "coarse_label", "label_coarse", "category", "categories", "class"),
    *("classes", "qtype", "question_type", "final_qt", "type", "types", "topic", "tags"),
    *("التصنيف", "الفئة", "النوع"),
]
_FINE_TITLES = ["fine_label", "label_fine", "subtype", "subcategory"]
_TABLE_SUFFIXES = {".csv", ".tsv", ".xls"}

_TWO_LEVELS = re.compile(r"[A-Z]+:[a-z]+")
_UTF8_AS_LATIN1 = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")


class Question(NamedTuple):
    id: str | int
    text: str
    labels: tuple[str, ...] = ()
    """At the top level: a topic, TREC's coarse class or SMART's category."""
    types: tuple[str, ...] = ()
    """Below the label: TREC's fine class or SMART's types."""


@dataclass(frozen=True)
class Layout:
    """How to read a file of questions, where the usual titles and separators do not serve."""

    text_column: str | None = None
    label_column: str | None = None
    label_separators: str = ",;|،؛"
    encoding: Encodings = None

    def columns(self, labelled: bool) -> Columns:
        text = {self.text_column: []} if self.text_column else {"question": _TEXT_TITLES}
        label = {self.label_column: []} if self.label_column else {"label": _LABEL_TITLES}
        fine = {} if self.label_column else {"fine": _FINE_TITLES}
        aliases = {**text, **label, **fine, "id": ["qid", "question_id"]}
        return Columns(aliases, [*text, *label] if labelled else [*text])

    def split(self, cell: str) -> tuple[str, ...]:
        """The labels of a cell such as `A; B` or `['A', 'B']`."""
        if cell.startswith("[") and cell.endswith("]"):
            return _tidy(map("".join, _QUOTED.findall(cell[1:-1])))
        marks = re.escape(self.label_separators)
        return _tidy(re.split(f"[{marks}]", cell) if marks else [cell])

    @property
    def text_key(self) -> str:
        return self.text_column or "question"

    @property
    def label_key(self) -> str:
        return self.label_column or "label"


def read_questions(path: PathLike, layout: Layout, *, labelled: bool) -> list[Question]:
    """Questions with no text, or with no label where one is needed, are left out and counted."""
    with open_source(path, with_main(layout.encoding, path)) as source:
        found = list(_read(source, layout, labelled))
    if long := [each.id for each in found if len(each.text) > limits.TEXT_CHARACTERS]:
        limit = f"{limits.TEXT_CHARACTERS:,} characters"
        raise source.error(f"question {long[0]} is over {limit}; shorten it")
    questions = [each for each in found if each.text and (each.labels or not labelled)]
    if not questions:
        raise source.error(f"it holds no {'labelled ' * labelled}questions; check the file")
    for lack, ids in {
        "text": [each.id for each in found if not each.text],
        "label": [each.id for each in found if labelled and each.text and not each.labels],
    }.items():
        if ids:
            warn(f"{source.name}: questions with no {lack}, left out: {len(ids):,} ({some(ids)})")
    return _in_two_levels(questions)


def _read(source: Source, layout: Layout, labelled: bool) -> Iterator[Question]:
    head, suffixes = source.head(), Path(source.name.lower()).suffixes
    first_line = head.partition("\n")[0]
    if not head:
        return iter(())
    if head.startswith("{"):
        return (
            _of_object(each, n, layout, labelled, source, n) for n, each in read_objects(source)
        )
    if re.match(r"\[\s*[{\]]", head):
        objects = enumerate(parse_json("".join(source.lines()), source.name), 1)
        return (_of_object(each, n, layout, labelled, source, None) for n, each in objects)
    if ".label" in suffixes or _TWO_LEVELS.fullmatch(head.split(maxsplit=1)[0]):
        return _of_trec(source)
    titled = not layout.columns(labelled).missing(re.split("[,;\t]", first_line))
    named = layout.text_column or _TABLE_SUFFIXES.intersection(suffixes)
    if labelled or titled or named or is_workbook(source):
        return _of_table(source, layout, labelled)
    return (Question(n, text.strip()) for n, text in enumerate(source.lines(), 1) if text.strip())


def _of_trec(source: Source) -> Iterator[Question]:
    assumed = not source.encoding
    for line, text in enumerate(
        (replace(source, encoding="latin-1") if assumed else source).lines(), 1
    ):
        if assumed and _UTF8_AS_LATIN1.search(text):
            raise source.error(
                ".label files are Latin-1, and this is not; add --encoding utf-8", line
            )
        if not text.strip():
            continue
        label, *rest = text.split(maxsplit=1)
        coarse, _, fine = label.partition(":")
        if not (coarse and fine):
            raise source.error("the line has no label; start it with one, as in LOC:city", line)
        yield Question(line, "".join(rest).strip(), (coarse,), (label,))


def _of_table(source: Source, layout: Layout, labelled: bool) -> Iterator[Question]:
    try:
        for line, cells in read_table(source, layout.columns(labelled)):
            labels, types = (layout.split(cells.get(k, "")) for k in (layout.label_key, "fine"))
            text = from_inert_text(cells[layout.text_key])
            yield Question(from_inert_text(cells.get("id", "")) or line, text, labels, types)
    except InputError as error:
        if "no column named" not in str(error):
            raise
        raise InputError(f"{error}, or name yours with --text-column and --label-column") from None


def _of_object(
    value: Any, number: int, layout: Layout, labelled: bool, source: Source, line: int | None
) -> Question:
    record = Record(
        value, "question", source.name if line else f"{source.name}, item {number}", line
    )
    keys, missing = _locate_keys(replace(layout, encoding=None), labelled, tuple(record.values))
    if missing:
        raise record.error(
            f'a question has no "{missing[0]}"; add it, or name your key with --text-column or '
            "--label-column"
        )

    def names(column: str) -> tuple[str, ...]:
        found = record.values.get(key := keys.get(column, ""))
        items = found if isinstance(found, list) else [found]
        return _tidy(
            Record({key: item}, "question", record.source, line).text(key) for item in items
        )

    given = record.values.get(id_key := keys.get("id", "id"))
    return Question(
        given if isinstance(given, int) else record.text(id_key) or number,
        record.text(keys[layout.text_key]),
        names(layout.label_key),
        names("fine"),
    )


@lru_cache
def _locate_keys(
    layout: Layout, labelled: bool, titles: tuple[str, ...]
) -> tuple[dict[str, str], list[str]]:
    """The key of each column, and the columns that have none."""
    columns = layout.columns(labelled)
    keys = {name: titles[place] for name, place in columns.locate(titles).items()}
    if keys.get(layout.label_key) == "category" and not layout.label_column:
        keys.setdefault("fine", "type")
    return keys, columns.missing(titles)


def _tidy(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))


def _in_two_levels(questions: list[Question]) -> list[Question]:
    """Labels that are all like LOC:city have TREC's two levels, whatever file they are in."""
    if all(not q.types and _TWO_LEVELS.fullmatch(" ".join(q.labels)) for q in questions):
        return [q._replace(labels=(q.labels[0].split(":")[0],), types=q.labels) for q in questions]
    return questions
