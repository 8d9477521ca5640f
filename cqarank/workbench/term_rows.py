"""Where in the user's lists a concept is written, and the edit that changes it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from cqarank.errors import InputError, some
from cqarank.terminology.files import term_list_files
from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.terminology.sheets import TermRow, read_term_rows
from cqarank.workbench.sheets import Sheet, own_list, term_folder
from cqarank.workbench.workspace import Edit, Workspace

ADDED = "added.csv"
FIRST_TITLES = ("id", "category", "broader")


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


def row_edit(concept: Concept, workspace: Workspace) -> Edit:
    """Rewrite a concept's row, or add one to `ADDED`. A concept with no name loses its row."""
    editable = term_folder(workspace) and not workspace.system.trained_
    known = editable and concept.id in workspace.lexicon().ids
    rows = [row for row in own_rows(workspace) if row.id == concept.id] if known else []
    file, line = (rows[-1].file, rows[-1].line) if rows else (own_list(ADDED, workspace), None)
    sheet = Sheet(workspace, file, FIRST_TITLES, line)
    if concept.names:
        sheet.put(line, [concept.id, concept.category, concept.broader], concept.names)
    elif line:
        sheet.remove(line)
    return sheet.edit()


def own_rows(workspace: Workspace) -> Iterator[TermRow]:
    """The rows of the lists that were given with --lexicon, in order."""
    foreign = workspace.lexicon().language
    for path in workspace.lexicons:
        for file in term_list_files(path):
            yield from read_term_rows(file, workspace.encoding, foreign)


def check_removable(gone: Collection[str], lexicon: Lexicon) -> None:
    """Refuse to delete a concept that has narrower ones, or to delete every concept."""
    kept = [Concept.at(lexicon, n) for n, concept in enumerate(lexicon.ids) if concept not in gone]
    if narrower := [concept.id for concept in kept if concept.broader in gone]:
        raise InputError(f"first give another broader concept to {some(narrower)}")
    if all(concept.category in CUES for concept in kept):
        raise InputError("no concept would be left; first add one of your own")
