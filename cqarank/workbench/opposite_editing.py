"""The tables of opposites, edited a role at a time."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from cqarank.errors import InputError, some
from cqarank.terminology.files import (
    COMPLETE_MARK,
    SHIPPED_OPPOSITES,
    load_lexicon,
    term_list_files,
)
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.opposites import OppositeRow, read_opposite_rows
from cqarank.terminology.sheets import OPPOSITE_COLUMNS, is_opposites_table
from cqarank.workbench.sheets import Sheet, own_list, term_folder
from cqarank.workbench.staging import Staged, staged_terms
from cqarank.workbench.term_editing import split_names
from cqarank.workbench.word_search import WordSearch
from cqarank.workbench.workspace import ChangedError, Edit, Workspace
from cqarank.workflows.explaining import JsonObject

Values = dict[str, list[str]]
"""The names of each value of one role."""

_FIRST_TITLES = tuple(OPPOSITE_COLUMNS)


def roles_of(lexicon: Lexicon) -> dict[str, Values]:
    roles, opposites = defaultdict[str, Values](dict), lexicon.opposites
    for role, value, names in zip(opposites.roles, opposites.values, opposites.names, strict=True):
        roles[role][value] = names.split("|")
    return dict(roles)


def find_roles(lexicon: Lexicon, words: str) -> list[JsonObject]:
    """Search the roles by their names, values and values' names. Each word may be a prefix."""
    roles = roles_of(lexicon)
    texts = (
        " ".join([role, *values, *(name for names in values.values() for name in names)])
        for role, values in roles.items()
    )
    matching = WordSearch(texts).matching(words, as_prefixes=True)
    return [
        {"role": role, "values": list(values.items())}
        for (role, values), held in zip(roles.items(), matching, strict=True)
        if held
    ]


@dataclass(frozen=True)
class RoleDraft:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    role: str
    values: list[tuple[str, str]]
    """Each value and its names, separated by lines or commas. No values deletes the role."""
    former: str = ""
    """The role's name on disk. It is empty for a new role."""
    original: Values | None = None
    """The values that were on disk when the role was opened, to detect a change by someone else."""

    @contextmanager
    def staged(self, workspace: Workspace) -> Iterator[tuple[Staged, list[Edit]]]:
        roles, role, values = roles_of(workspace.lexicon()), _folded(self.role), self._values()
        if roles.get(self.former) != self.original:
            raise ChangedError(f"{self.former} changed on disk since it was opened; open it again")
        if not role:
            raise InputError("the role needs a name, such as level")
        if role != self.former and role in roles:
            raise InputError(f"there is already a role {role!r}; choose it in the list")
        if not (values or self.former):
            raise InputError("the role has no value; write two, such as high and low")
        edits = self._edits(role, values, workspace)
        wanted = {name: own for name, own in roles.items() if name != self.former} | {role: values}
        with staged_terms(workspace, edits) as staged:
            if kept := sorted(_entries(roles_of(staged.rule_set.lexicon)) - _entries(wanted)):
                cause = f"the shipped table would still have {some((n for *_, n in kept), 3)}"
                raise InputError(f"{cause}; to remove names, edit the copy that `rules init` makes")
            yield staged, edits

    def save(self, workspace: Workspace) -> list[Path]:
        """Return the files that changed."""
        workspace.writable(term_folder(workspace))
        with self.staged(workspace) as (_, edits):
            workspace.save(edits)
        return [edit.file for edit in edits]

    def _values(self) -> Values:
        values: Values = {}
        for written, text in self.values:
            value, names = _folded(written), split_names(text)
            if value in values:
                raise InputError(f"two values are named {value!r}; join them")
            if names and not value:
                raise InputError(f"the value of {names[0]!r} is empty; write one, such as high")
            if value and not names:
                raise InputError(f"the value {value!r} has no name; write one, or remove it")
            if names:
                values[value] = names
        return values

    def _edits(self, role: str, values: Values, workspace: Workspace) -> list[Edit]:
        """Write the role to the user's tables, less the names that the shipped table has."""
        sheets, rows, inherited = _own_tables(workspace, self.former)
        shipped = inherited.get(role, {})
        unwritten = {
            value: [name for name in names if name not in shipped.get(value, ())]
            for value, names in values.items()
        }
        for row in rows:
            if not (names := unwritten.pop(row.value, None)):
                sheets[row.file].remove(row.line)
            elif (role, names) != (row.role, row.names):
                sheets[row.file].put(row.line, [role, row.value], names)
        for value, names in unwritten.items():
            if names:
                [*sheets.values()][-1].put(None, [role, value], names)
        return [edit for edit in map(Sheet.edit, sheets.values()) if edit.new != edit.old]


def _own_tables(
    workspace: Workspace, role: str
) -> tuple[dict[Path, Sheet], list[OppositeRow], dict[str, Values]]:
    """The user's tables to edit, the role's rows in them, and the inherited roles.

    New rows go in the last table. Inherited roles come from files that cannot be edited here.
    """
    lexicon, file = workspace.lexicon(), own_list(SHIPPED_OPPOSITES.name, workspace)
    if not workspace.term_folder_of(file):
        return {file: Sheet(workspace, file, _FIRST_TITLES)}, [], roles_of(lexicon)
    listed = (each for path in workspace.lexicons for each in term_list_files(path))
    tables = [each for each in listed if is_opposites_table(each, workspace.encoding)]
    complete = any(any(folder.rglob(COMPLETE_MARK)) for folder in workspace.term_folders)
    inherited = {} if complete or lexicon.language else roles_of(load_lexicon())
    if complete and not (tables or lexicon.language):
        # The folder's first table replaces the shipped one, so it starts as a copy of that.
        rows = [row._replace(file=file) for row in read_opposite_rows(SHIPPED_OPPOSITES)]
        sheet = Sheet(workspace, file, _FIRST_TITLES, start=workspace.read(SHIPPED_OPPOSITES))
        return {file: sheet}, [row for row in rows if row.role == role], inherited
    read = (read_opposite_rows(each, workspace.encoding, lexicon.language) for each in tables)
    rows = [row for table in read for row in table if row.role == role]
    files = dict.fromkeys([row.file for row in rows] or [file])
    return {each: Sheet(workspace, each, _FIRST_TITLES) for each in files}, rows, inherited


def _entries(roles: dict[str, Values]) -> set[tuple[str, str, str]]:
    return {
        (role, value, name.lower())
        for role, values in roles.items()
        for value, names in values.items()
        for name in names
    }


def _folded(text: str) -> str:
    """A role or a value in the form in which the tables are read."""
    return " ".join(text.lower().split())
