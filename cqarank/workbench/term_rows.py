"""Where in the user's lists a concept is written, and the edit that gives it other names."""

import csv
from pathlib import Path
from typing import NamedTuple

from cqarank.formats.tables import csv_text, from_inert_text
from cqarank.terminology.files import COMPLETE_MARK, lists_in
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.sheets import NAME_BREAK, Row, read_rows
from cqarank.text.normalise import is_arabic
from cqarank.workbench.workspace import Edit, ReadOnlyError, Workspace

ADDED = "added.csv"

_TITLES = ("id", "category", "broader", "english", "arabic")
_ELSEWHERE = f"only one-line rows under the header {','.join(_TITLES)} are edited here"


class Concept(NamedTuple):
    id: str
    category: str
    broader: str
    names: list[str]

    @staticmethod
    def at(lexicon: Lexicon, number: int) -> "Concept":
        above = lexicon.ids[lexicon.broader[number]] if lexicon.broader[number] >= 0 else ""
        names = lexicon.names[number].split("|")
        return Concept(lexicon.ids[number], lexicon.categories[number], above, names)


def term_folder(workspace: Workspace) -> Path | None:
    """The last, whose concepts prevail."""
    return workspace.term_folders[-1] if workspace.term_folders else None


def row_edit(concept: Concept, workspace: Workspace) -> tuple[Edit, Path | None]:
    """Of its own row, or else a new one in `ADDED`; and the folder that holds the file, if any."""
    folder = term_folder(workspace)
    if folder is None or workspace.system.trained_:
        return _edit(concept, Path(ADDED), "", None), None
    row = _row(concept.id, workspace)
    lists = next((mark.parent for mark in folder.rglob(COMPLETE_MARK)), folder)
    file = row.file if row else lists / ADDED
    homes = [each for each in workspace.term_folders if file.is_relative_to(each)]
    if not homes or file.suffix.lower() not in (".csv", ".tsv"):
        raise ReadOnlyError(f"{_ELSEWHERE}; edit it there", file, row and row.line)
    return _edit(concept, file, workspace.read(file), row and row.line), homes[0]


def _row(concept: str, workspace: Workspace) -> Row | None:
    files = (file for path in workspace.lexicons for file in lists_in(path))
    listed = (row for file in files for row in read_rows(file, workspace.encoding))
    rows = [row for row in listed if row.id == concept]
    return rows[-1] if rows else None


def _edit(concept: Concept, file: Path, text: str, line: int | None) -> Edit:
    lines = (text or ",".join(_TITLES)).rstrip("\n").split("\n")
    # Excel saves with semicolons in much of the world.
    mark = next((each for each in ",;\t" if lines[0].lower() == each.join(_TITLES)), None)
    # A row of several lines has an odd number of quotation marks on its first.
    if mark is None or (line and lines[line - 1].count('"') % 2):
        raise ReadOnlyError(f"{_ELSEWHERE}; edit it there", file, line)
    if line:
        cells = next(csv.reader([lines[line - 1]], delimiter=mark, skipinitialspace=True))
        lines[line - 1 : line] = _lines(list(map(from_inert_text, cells)), concept.names, mark)
    else:
        lines += _lines([concept.id, concept.category, concept.broader], concept.names, mark)
    ours = file.name == ADDED
    return Edit(file, text, "" if ours and not lines[1:] else "\n".join([*lines, ""]), ours)


def _lines(cells: list[str], names: list[str], mark: str) -> list[str]:
    """The row, if it has a name. Each stays in its column, and a new one joins its language's."""
    *start, english, arabic = [*cells, "", "", "", ""][:5]
    columns = [[n for n in NAME_BREAK.split(cell) if n in names] for cell in (english, arabic)]
    for name in names:
        if name not in columns[0] + columns[1]:
            columns[is_arabic(name)].append(name)
    return [csv_text([[*start, *map("|".join, columns)]], mark).rstrip("\r\n")] if names else []
