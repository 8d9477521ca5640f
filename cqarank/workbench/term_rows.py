"""Where in the user's lists a concept is written, and the edit that gives it other names."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cqarank.formats.tabular.tables import csv_text, from_inert_text
from cqarank.terminology.files import COMPLETE_MARK, lists_in
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.sheets import NAME_BREAK, TermRow, read_term_rows
from cqarank.text.linguistic.languages import NAMES
from cqarank.text.normalise import is_arabic
from cqarank.workbench.workspace import Edit, ReadOnlyError, Workspace

ADDED = "added.csv"

_FIRST_TITLES = ("id", "category", "broader")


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
    folder, lexicon = term_folder(workspace), workspace.lexicon()
    columns = [NAMES[lexicon.language]] if lexicon.language else ["english", "arabic"]
    titles = (*_FIRST_TITLES, *columns)
    if folder is None or workspace.system.trained_:
        return _edit(concept, titles, Path(ADDED), "", None), None
    row = _row(concept.id, workspace, lexicon.language) if concept.id in lexicon.ids else None
    lists = next((mark.parent for mark in folder.rglob(COMPLETE_MARK)), folder)
    file, line = (row.file, row.line) if row else (lists / ADDED, None)
    homes = [each for each in workspace.term_folders if file.is_relative_to(each)]
    if not homes or file.suffix.lower() not in (".csv", ".tsv"):
        raise _not_editable(titles, file, line)
    return _edit(concept, titles, file, workspace.read(file), line), homes[0]


def _row(concept: str, workspace: Workspace, foreign: str) -> TermRow | None:
    files = (file for path in workspace.lexicons for file in lists_in(path))
    listed = (row for file in files for row in read_term_rows(file, workspace.encoding, foreign))
    rows = [row for row in listed if row.id == concept]
    return rows[-1] if rows else None


def _not_editable(titles: Sequence[str], file: Path, line: int | None) -> ReadOnlyError:
    message = f"only one-line rows under the header {','.join(titles)} are edited here"
    return ReadOnlyError(f"{message}; edit it there", file, line)


def _edit(concept: Concept, titles: Sequence[str], file: Path, text: str, line: int | None) -> Edit:
    lines = (text or ",".join(titles)).rstrip("\n").split("\n")
    # Excel saves with semicolons in much of the world.
    mark = next((each for each in ",;\t" if lines[0].lower() == each.join(titles)), None)
    # A row of several lines has an odd number of quotation marks on its first.
    if mark is None or (line and lines[line - 1].count('"') % 2):
        raise _not_editable(titles, file, line)
    cells = [concept.id, concept.category, concept.broader]
    if line:
        written = next(csv.reader([lines[line - 1]], delimiter=mark, skipinitialspace=True))
        cells = list(map(from_inert_text, written))
    cells = _with_names((cells + [""] * len(titles))[: len(titles)], concept.names)
    place = line - 1 if line else len(lines)
    lines[place : place + 1] = [csv_text([cells], mark).rstrip("\r\n")] if concept.names else []
    ours = file.name == ADDED
    return Edit(file, text, "" if ours and not lines[1:] else "\n".join([*lines, ""]), ours)


def _with_names(cells: list[str], names: list[str]) -> list[str]:
    """Each name stays in its column, and a new one joins its language's."""
    start, written = cells[: len(_FIRST_TITLES)], cells[len(_FIRST_TITLES) :]
    columns = [[name for name in NAME_BREAK.split(cell) if name in names] for cell in written]
    for name in names:
        if not any(name in column for column in columns):
            columns[-1 if is_arabic(name) else 0].append(name)
    return [*start, *map("|".join, columns)]
