"""Changing some rows of a user's CSV or TSV list, while all its other lines stay as they are."""

import csv
from collections.abc import Sequence
from pathlib import Path

from cqarank.formats.tabular.tables import csv_text, unescape_formula
from cqarank.terminology.files import COMPLETE_MARK
from cqarank.terminology.sheets import NAME_BREAK
from cqarank.text.linguistic.languages import NAMES
from cqarank.text.normalise import is_arabic
from cqarank.workbench.workspace import Edit, ReadOnlyError, Workspace


class Sheet:
    """A list that has the columns `first_titles`, followed by a column of names for each language.

    A row is identified by the line that it was on when the list was opened.
    """

    def __init__(
        self,
        workspace: Workspace,
        file: Path,
        first_titles: Sequence[str],
        line: int | None = None,
        start: str = "",
    ) -> None:
        """`line` is the line that errors name. `start` is the text to use if there is no file."""
        foreign = workspace.lexicon().language
        self.file, self.first_titles = file, first_titles
        self.titles = (*first_titles, *([NAMES[foreign]] if foreign else ["english", "arabic"]))
        if file.suffix.lower() not in (".csv", ".tsv"):
            raise self._refusal(line)
        if workspace.term_folder_of(file):
            self.text = workspace.read(file)
        elif file in workspace.lexicons:
            raise self._refusal(line)
        else:
            self.text = ""  # With no folder to save in, a preview starts a list of its own.
        self.lines = (self.text or start or ",".join(self.titles)).rstrip("\n").split("\n")
        # Excel saves with semicolons in much of the world.
        delimiters = [each for each in ",;\t" if self.lines[0].lower() == each.join(self.titles)]
        if not delimiters:
            raise self._refusal(line)
        self.delimiter, self.removed = delimiters[0], set[int]()

    def cells(self, line: int) -> list[str]:
        """The cells of the row on this line, padded or cut to the number of columns."""
        # An odd number of quotation marks means that the row goes on in the next line.
        if self.lines[line - 1].count('"') % 2:
            raise self._refusal(line)
        row = next(
            csv.reader([self.lines[line - 1]], delimiter=self.delimiter, skipinitialspace=True)
        )
        return [*map(unescape_formula, row), *[""] * len(self.titles)][: len(self.titles)]

    def put(
        self, line: int | None, first_cells: Sequence[str], names: Sequence[str] | None = None
    ) -> None:
        """Rewrite the row on `line`, or add a row. It keeps its names unless `names` is given."""
        columns = self.cells(line) if line else [""] * len(self.titles)
        columns = columns[len(self.first_titles) :]
        cells = [*first_cells, *(columns if names is None else _with_names(columns, names))]
        place = line - 1 if line else len(self.lines)
        self.lines[place : place + 1] = [csv_text([cells], self.delimiter).rstrip("\r\n")]

    def remove(self, line: int) -> None:
        self.cells(line)  # This refuses a row that spans several lines.
        self.removed.add(line)

    def edit(self) -> Edit:
        """A list with no row left is deleted, since its header alone would not load."""
        kept = [text for line, text in enumerate(self.lines, 1) if line not in self.removed]
        has_rows = any(text.strip(f" {self.delimiter}") and text[0] != "#" for text in kept[1:])
        return Edit(self.file, self.text, "\n".join([*kept, ""]) * has_rows, not self.text)

    def _refusal(self, line: int | None) -> ReadOnlyError:
        message = f"only one-line rows under the header {','.join(self.titles)} are edited here"
        return ReadOnlyError(f"{message}; edit it there", self.file, line)


def term_folder(workspace: Workspace) -> Path | None:
    """The folder that edits are saved in. It is the last, since later folders override others."""
    return workspace.term_folders[-1] if workspace.term_folders else None


def own_list(name: str, workspace: Workspace) -> Path:
    """The path for a list that the workbench creates. With no folder, it is only previewed."""
    folder = term_folder(workspace)
    if folder is None or workspace.system.trained_:
        return Path(name)
    return next((mark.parent for mark in folder.rglob(COMPLETE_MARK)), folder) / name


def _with_names(written: Sequence[str], names: Sequence[str]) -> list[str]:
    """The cells of names. A known name stays in its column, and a new one goes by its script."""
    columns = [[name for name in NAME_BREAK.split(cell) if name in names] for cell in written]
    for name in names:
        if not any(name in column for column in columns):
            columns[-1 if is_arabic(name) else 0].append(name)
    return list(map("|".join, columns))
