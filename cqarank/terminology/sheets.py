"""Reading the rows of one term list: a full table, two columns, or one name on each line."""

import csv
import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from cqarank.errors import InputError, some, warn
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.lost_letters import LOST_LETTERS
from cqarank.formats.tabular.tables import is_workbook, read_table, table_of_lines, unescape_formula
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import open_source
from cqarank.terminology.lexicon import CATEGORIES, CUES
from cqarank.text.linguistic.languages import NAMES

MAX_NAME_CHARACTERS = 300

_CATEGORIES = (*CATEGORIES, *CUES)
_OTHER_COLUMNS = {
    "id": ["concept", "code"],
    "category": ["type"],
    "broader": ["parent"],
    "adds_to": [],
}
_NAME_COLUMNS = {
    "english": ["en", "english name", "english names", "english term", "label", "الإنجليزية"],
    "arabic": ["ar", "arabic name", "arabic names", "arabic term", "العربية", "عربي"],
    "name": ["names", "term", "terms", "المصطلح", "الاسم"],
    "synonyms": ["synonym", "related synonym", "exact synonym", "aliases", "translation"],
}
OPPOSITE_COLUMNS: dict[str, list[str]] = {"role": ["الدور"], "value": ["القيمة"]}
NAME_BREAK = re.compile(r"\s*[|;؛،\n\0][\s|;؛،]*")
# A comma between digits, as in 1,25-dihydroxyvitamin D, never separates names.
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
LETTER = re.compile(r"[^\W_]")


class TermRow(NamedTuple):
    id: str
    category: str
    broader: str
    names: str
    file: Path
    line: int
    adds_to: str = ""
    """The id of the concept that gains these names. Such a row has no id of its own."""


class _TermColumns(Columns):
    """The columns of a term list.

    No single column is required, so a title that is nearly a known one is reported as a typo.
    """

    def locate(self, header: Sequence[str]) -> dict[str, int]:
        places = super().locate(header)
        if len(header) == 2 and len(places) == 1:
            # Beside one known title, the other column holds names, whatever it is called.
            places["name" if "name" not in places else "synonyms"] = 1 - max(places.values())
        return places

    def missing(self, header: Sequence[str]) -> list[str]:
        places = self.locate(header)
        absent = [name for name in self.aliases if name not in places]
        unread = [title.lower() for n, title in enumerate(header) if n not in places.values()]
        typos = [name for name in absent if difflib.get_close_matches(name, unread, cutoff=0.8)]
        return typos or ([] if places.keys() - _OTHER_COLUMNS.keys() else ["english", "arabic"])

    def likeness(self, header: Sequence[str]) -> int:
        # This runs for each of the first rows with each separator, so a cheap test comes first.
        return len(super().locate(header)) if any(map(self._title_start.match, header)) else 0

    @cached_property
    def _title_start(self) -> re.Pattern[str]:
        starts = (title[:2] for name, others in self.aliases.items() for title in (name, *others))
        return re.compile(rf"[\W_]*(?:{'|'.join(starts)})[^,|]*$", re.IGNORECASE)


def name_columns(foreign: str) -> dict[str, list[str]]:
    """The accepted titles of the columns of names. Another language goes by its code or name."""
    return _NAME_COLUMNS | ({NAMES[foreign]: [foreign] * (foreign != "id")} if foreign else {})


@cache
def _columns(foreign: str) -> _TermColumns:
    names = NAMES[foreign] if foreign else "english or arabic"
    required = f"{names}, and may have id, category, broader"
    return _TermColumns(_OTHER_COLUMNS | name_columns(foreign), [required])


def names_of_row(cells: dict[str, str], foreign: str, file: Path, line: int) -> list[str]:
    """The checked names of one row. With `foreign`, its Arabic and English columns are ignored."""
    titles = [title for title in name_columns(foreign) if title in cells]
    written = "|".join(unescape_formula(cells[title]) for title in titles)
    if "???" in written:
        raise InputError(LOST_LETTERS, file, line)
    if not LETTER.search(written):
        raise InputError("this row has no name; give it one, or delete it", file, line)
    if max(map(len, _split(written))) > MAX_NAME_CHARACTERS:
        message = f"a name has over {MAX_NAME_CHARACTERS} characters; separate names with |"
        raise InputError(message, file, line)
    if foreign:
        own = (cells[title] for title in titles if title not in ("english", "arabic"))
        written = "|".join(map(unescape_formula, own))
    return _split(written)


def warn_of_commas(names: Iterable[tuple[int, str]], file: Path) -> None:
    """Warn of names with a comma, each given with its line.

    "Ozempic, Wegovy" is two names and "Diabetes, Type 2" is one, and only the writer can tell.
    """
    if found := [(line, name) for line, name in names if _COMMA.search(name)]:
        (line, name), others = found[0], sorted({line for line, _ in found})[1:]
        warn(
            f"{file}, line {line}: {name[:60]!r} is read as one name; separate several names with "
            "|, or drop the comma if it is one" + f" (also on line {some(others)})" * bool(others)
        )


def _split(written: str) -> list[str]:
    return list(filter(None, NAME_BREAK.split(written)))


def is_opposites_table(file: Path, encoding: Encodings = None) -> bool:
    """Whether a file among the term lists is a table of opposites, by its name or its header."""
    if "opposites" in file.name.lower():
        return True
    try:
        with open_source(file, encoding) as source:
            next(read_table(source, Columns(OPPOSITE_COLUMNS, list(OPPOSITE_COLUMNS))), None)
    except InputError:  # The reader of term lists reports whatever else is wrong with it.
        return False
    return True


def read_term_rows(file: Path, encoding: Encodings, foreign: str = "") -> list[TermRow]:
    """The checked rows of a user's list. A table of opposites has none."""
    if is_opposites_table(file, encoding):
        return []
    rows = []
    for line, cells in _cells(file, encoding, _columns(foreign)):
        if cells.get("id") == "ID":  # The second header row of a ROBOT template.
            continue
        names = names_of_row(cells, foreign, file, line)
        category = _category(cells.get("category", ""), file, line)
        broader, adds_to = cells.get("broader", ""), cells.get("adds_to", "")
        if adds_to and (cells.get("id") or category or broader):
            message = "a row with adds_to only adds names; empty its id, category and broader"
            raise InputError(message, file, line)
        concept = "" if adds_to else cells.get("id") or _id_from_first_name(cells, foreign)
        rows.append(TermRow(concept, category, broader, "|".join(names), file, line, adds_to))
    if not rows:
        raise InputError("this list holds no term; add one on each row, under the header", file)
    warn_of_commas(((row.line, name) for row in rows for name in row.names.split("|")), file)
    return rows


def _id_from_first_name(cells: dict[str, str], foreign: str) -> str:
    written = (unescape_formula(cells.get(title, "")) for title in name_columns(foreign))
    return "_".join(_split("|".join(written))[0].lower().split())


def read_shipped_rows(file: Path) -> list[TermRow]:
    """Read a shipped list without the checks, which would take a fifth of a short run."""
    table = csv.reader(file.read_text("utf-8-sig").splitlines())
    next(table)
    return [
        TermRow(concept, category, broader, "|".join(filter(None, names)), file, table.line_num)
        for concept, category, broader, *names in table
    ]


def _category(written: str, file: Path, line: int) -> str:
    """Normalise a category.

    Users may invent their own, but a near miss of a shipped one is refused, because no rule would
    match it.
    """
    name = "_".join(written.lower().replace("-", " ").split())
    if name.removesuffix("s") in _CATEGORIES:
        return name.removesuffix("s")
    if near := difflib.get_close_matches(name, _CATEGORIES, n=1, cutoff=0.8):
        raise InputError(f"unknown category {written!r}; did you mean {near[0]!r}?", file, line)
    return name


def _cells(
    file: Path, encoding: Encodings, columns: _TermColumns
) -> Iterator[tuple[int, dict[str, str]]]:
    with open_source(file, encoding) as source:
        if is_workbook(source) or file.suffix.lower() == ".xls":
            yield from read_table(source, columns)
            return
        lines = ["\n" if line.startswith("#") else line for line in source.lines()]
    if any(columns.likeness(re.split("[,\t;]", line)) for line in lines[:10]):
        yield from table_of_lines(lines, columns, source.name)
        return
    # Without a header, a row is a name and its translation or synonyms.
    header = "name\tsynonyms\n" if any("\t" in line for line in lines) else "name,synonyms\n"
    for line, text in enumerate(lines, 1):
        if len(re.split("[,\t]", text.strip(",\t\r\n"))) > 2 and '"' not in text:
            message = "more than two columns need a header, such as: id,category,english,arabic"
            raise source.error(message, line)
    for line, cells in table_of_lines([header, *lines], columns, source.name):
        yield line - 1, cells
