"""Adding a concept to the term lists, or further names to one that they have."""

import csv
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from cqarank.errors import InputError, suggest
from cqarank.formats.tables import csv_text, from_inert_text
from cqarank.terminology.affixes import ARTICLE
from cqarank.terminology.files import COMPLETE_MARK, lists_in
from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.terminology.sheets import NAME_BREAK, Row, read_rows
from cqarank.text.normalise import is_arabic, normal_words
from cqarank.text.tokens import tokenise
from cqarank.workbench.workspace import ReadOnlyError, Workspace

ADDED = "added.csv"
NAMES_CHARACTERS = 2_000

_HEADER = "id,category,broader,english,arabic"
_ID = re.compile(r"[^\W_][\w-]{0,79}")


@dataclass(frozen=True)
class TermDraft:
    concept: str
    """The id of a new concept, or of one that gains the names."""
    names: str
    """A name a line, in either language."""
    category: str = ""
    broader: str = ""

    def lexicon(self, old: Lexicon) -> Lexicon:
        """The lexicon as it would be. Every concept keeps its number."""
        names = "|".join(self._new_names(old))
        if self.concept in old.ids:
            if old.categories[old.ids.index(self.concept)] in CUES:
                raise InputError(f"{self.concept} steers the tagger; edit it in its file")
            pairs = zip(old.ids, old.names, strict=True)
            return replace(
                old, names=[f"{n}|{names}" if c == self.concept else n for c, n in pairs]
            )
        if not _ID.fullmatch(self.concept) or self.concept == "ID":
            raise InputError("the concept needs an id of letters, digits and _, as in knee_pain")
        if self.category not in (known := old.term_categories):
            raise InputError(f"unknown category {self.category!r}; {suggest(self.category, known)}")
        if self.broader and self.broader not in old.ids:
            remedy = suggest(self.broader, old.ids)
            raise InputError(f"no concept has the id {self.broader!r}; {remedy}")
        broader = np.append(old.broader, old.ids.index(self.broader) if self.broader else -1)
        ids, categories = [*old.ids, self.concept], [*old.categories, self.category]
        return Lexicon(ids, categories, broader, [*old.names, names])

    def save(self, workspace: Workspace) -> Path:
        """Extend the concept's row in the user's lists, or else give it one in `ADDED`."""
        folder = workspace.writable(term_folder(workspace))
        old = workspace.lexicon()
        new = self.lexicon(old)
        row = self._row(workspace)
        lists = next((mark.parent for mark in folder.rglob(COMPLETE_MARK)), folder)
        file = row.file if row else lists / ADDED
        text = workspace.read(file) if file.suffix == ".csv" else ""
        lines = (text or _HEADER).rstrip("\n").split("\n")
        # A row of several lines has an odd number of quotation marks on its first.
        if lines[0] != _HEADER or (row and (not text or lines[row.line - 1].count('"') % 2)):
            message = (
                f"only one-line rows under the header {_HEADER} are edited here; edit it there"
            )
            raise ReadOnlyError(message, file, row.line if row else None)
        if row:
            cells = list(
                map(from_inert_text, next(csv.reader([lines[row.line - 1]], skipinitialspace=True)))
            )
            lines[row.line - 1] = _line(cells, self._new_names(old))
        else:
            number = new.ids.index(self.concept)
            above = new.ids[new.broader[number]] if new.broader[number] >= 0 else ""
            cells = [self.concept, new.categories[number], above]
            lines.append(_line(cells, new.names[number].split("|")))
        home = next((each for each in workspace.term_folders if file.is_relative_to(each)), folder)
        workspace.replace(file, text, "\n".join(lines) + "\n", home)
        return file

    def _row(self, workspace: Workspace) -> Row | None:
        files = (file for path in workspace.lexicons for file in lists_in(path))
        listed = (row for file in files for row in read_rows(file, workspace.encoding))
        rows = [row for row in listed if row.id == self.concept]
        return rows[-1] if rows else None

    def _new_names(self, old: Lexicon) -> list[str]:
        if len(self.names) > NAMES_CHARACTERS:
            raise InputError(f"the names are over {NAMES_CHARACTERS:,} characters; add fewer")
        written = (" ".join(name.split()) for name in NAME_BREAK.split(self.names))
        if not (names := list(dict.fromkeys(filter(None, written)))):
            raise InputError("the term has no name; write one")
        for name in names:
            if not normal_words(name) or "???" in name or re.search("[\ud800-\udfff]", name):
                raise InputError(f"{name!r} cannot be found in a text; write it in letters")
        words = tokenise(names)
        found = old.finder.find(words)
        rows = words.rows[found.starts]
        # A name that is only another with clitics is new: the plainer reading wins.
        taken = (found.lengths == words.sizes[rows]) & (found.affixes & ~ARTICLE == 0)
        for place in np.flatnonzero(taken):
            name, owner = names[rows[place]], old.ids[old.concept_of_name[found.names[place]]]
            raise InputError(f"{name!r} is already read as the concept {owner}; leave it out")
        return names


def term_folder(workspace: Workspace) -> Path | None:
    """The last, whose concepts prevail."""
    return workspace.term_folders[-1] if workspace.term_folders else None


def _line(cells: list[str], names: list[str]) -> str:
    """The row with each name added to the column of its language."""
    *start, english, arabic = [*cells, "", "", "", ""][:5]
    english = "|".join(filter(None, [english, *(n for n in names if not is_arabic(n))]))
    arabic = "|".join(filter(None, [arabic, *filter(is_arabic, names)]))
    return csv_text([[*start, english, arabic]]).rstrip("\r\n")
