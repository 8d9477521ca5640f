"""Questions, labelled or not: TREC `.label`, SMART JSON, JSON Lines, tables and plain lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cqarank import limits
from cqarank.errors import some, warn
from cqarank.formats.detection import OBJECTS, TABLES, Format, format_of
from cqarank.formats.tabular.columns import TITLES, Columns, TitleMatcher, question_of
from cqarank.formats.tabular.lost_letters import check_lost_letters
from cqarank.formats.tabular.records import Record, read_objects
from cqarank.formats.tabular.tables import read_table, unescape_formula
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import PathLike, Source, open_source

_TITLES = {
    "question": [*TITLES["question"], "query", "questions", "sentence"],
    "label": TITLES["question_class"],
    **{role: TITLES[role] for role in ("title", "body", "id", "fine")},
}

_TWO_LEVELS = re.compile(r"[A-Z]+:[a-z]+")
_UTF8_AS_LATIN1 = re.compile("[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)"|([^,\s][^,]*)""")


class Question(NamedTuple):
    id: str | int
    text: str
    labels: tuple[str, ...] = ()
    """The top-level classes, such as a topic, TREC's coarse class or SMART's category."""
    types: tuple[str, ...] = ()
    """The finer classes, such as TREC's fine class or SMART's types."""


@dataclass(frozen=True)
class Layout:
    """How to read a file of questions, where the usual titles and separators do not serve."""

    text_column: str | None = None
    label_column: str | None = None
    label_separators: str = ",;|،؛"
    encoding: Encodings = None

    def columns(self, labelled: bool) -> Columns:
        chosen = {"question": self.text_column, "label": self.label_column if labelled else None}
        return Columns(
            {
                role: titles
                for role, titles in _TITLES.items()
                if role != "fine" or not self.label_column
            },
            ["question", "label"] if labelled else ["question"],
            chosen={role: title for role, title in chosen.items() if title},
            remedy=", or name yours with --text-column and --label-column",
        )

    def split(self, cell: str) -> tuple[str, ...]:
        """The labels of a cell such as `A; B` or `['A', 'B']`."""
        if cell.startswith("[") and cell.endswith("]"):
            return _tidy(map("".join, _QUOTED.findall(cell[1:-1])))
        marks = re.escape(self.label_separators)
        return _tidy(re.split(f"[{marks}]", cell) if marks else [cell])


def read_questions(path: PathLike, layout: Layout, *, labelled: bool) -> list[Question]:
    """Questions with no text, or with no label where one is needed, are left out and counted."""
    with open_source(path, bind_to_inputs(layout.encoding, path)) as source:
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
    first_line, kind = head.partition("\n")[0], format_of(source)
    if kind is Format.EMPTY:
        return iter(())
    if kind in OBJECTS:
        return _of_objects(source, layout.columns(labelled))
    if ".label" in suffixes or _TWO_LEVELS.fullmatch(head.split(maxsplit=1)[0]):
        return _of_trec(source)
    titled = not layout.columns(labelled).missing(re.split("[,;\t]", first_line))
    if labelled or titled or layout.text_column or kind in TABLES:
        return _of_table(source, layout, labelled)
    rows = ((n, {"question": t.strip()}) for n, t in enumerate(source.lines(), 1) if t.strip())
    return (
        Question(line, cells["question"]) for line, cells in check_lost_letters(rows, source.name)
    )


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
    for line, cells in read_table(source, layout.columns(labelled)):
        labels, types = (layout.split(cells.get(role, "")) for role in ("label", "fine"))
        text = unescape_formula(question_of(cells))
        yield Question(unescape_formula(cells.get("id", "")) or line, text, labels, types)


def _of_objects(source: Source, columns: Columns) -> Iterator[Question]:
    """Read JSON questions. One without an id gets its line number, or its place in the array."""
    listed, keys = source.head().startswith("["), TitleMatcher(columns, source.name, "question")
    found = [
        (
            line,
            _of_object(Record(value, "question", source.name, line), keys, n if listed else line),
        )
        for n, (line, value) in enumerate(read_objects(source), 1)
    ]
    texts = check_lost_letters(
        ((line, {"question": each.text}) for line, each in found), source.name
    )
    return (question for _, (_, question) in zip(texts, found, strict=True))


def _of_object(record: Record, matcher: TitleMatcher, number: int) -> Question:
    titles = tuple(record.values)
    keys = {role: titles[place] for role, place in matcher.places(titles, record.line).items()}
    if keys.get("label") == "category" and "fine" in matcher.columns.aliases:
        keys.setdefault("fine", "type")

    def names(role: str) -> tuple[str, ...]:
        found = record.values.get(key := keys.get(role, ""))
        items = found if isinstance(found, list) else [found]
        return _tidy(record.text_of(item, key) for item in items)

    cells = {role: record.text(key) for role, key in keys.items() if role not in ("label", "fine")}
    given = record.values.get(keys.get("id", "id"))
    name = given if isinstance(given, int) else cells.get("id") or number
    return Question(name, question_of(cells), names("label"), names("fine"))


def _tidy(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (" ".join(name.split()) for name in names))))


def _in_two_levels(questions: list[Question]) -> list[Question]:
    """If all the labels are like LOC:city, split them into TREC's two levels, whatever the file."""
    if all(not q.types and _TWO_LEVELS.fullmatch(" ".join(q.labels)) for q in questions):
        return [q._replace(labels=(q.labels[0].split(":")[0],), types=q.labels) for q in questions]
    return questions
