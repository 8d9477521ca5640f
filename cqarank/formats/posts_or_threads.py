"""Telling a forum's archive of posts from a thread file, where either may be given."""

import warnings
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from cqarank.formats.detection import OBJECTS, XML, Format, format_of
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.records import Record, read_objects
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.inputs import is_pipe
from cqarank.storage.reading import open_source

_TEXT_ROLES = ("question", "title", "body")
_DECIDING_COLUMNS = Columns.of(
    "query", "query_id", "candidate_id", *_TEXT_ROLES, also={"question": ["questions"]}
)


def holds_posts(path: Path, encoding: Encodings, titles: Mapping[str, str]) -> bool:
    """Whether a file or a folder holds posts. `titles` gives the user's column title for a role.

    A pipe cannot be read twice, so it is taken for threads unless `titles` are given.
    """
    if is_pipe(path) or not path.is_file():
        return path.is_dir() or bool(titles)
    columns = _DECIDING_COLUMNS.titled({r: titles[r] for r in _TEXT_ROLES if r in titles})
    with open_source(path, encoding, streamed=True) as source, warnings.catch_warnings(record=True):
        if (found := format_of(source)) in (Format.EMPTY, *XML):
            return found is Format.STACK_EXCHANGE
        if found in OBJECTS:
            line, first = next(read_objects(source), (0, {}))
            keys = list(Record(first, "thread or post", source.name, line).values)
            return "candidates" not in keys and _are_roles_of_posts(columns.locate(keys))
        _, cells = next(read_table(source, columns), (0, {}))
    return _are_roles_of_posts(cells)


def are_titles_of_posts(titles: Iterable[object]) -> bool:
    """Whether a table with these column titles holds posts."""
    return _are_roles_of_posts(_DECIDING_COLUMNS.locate(list(map(str, titles))))


def _are_roles_of_posts(roles: Collection[str]) -> bool:
    threads = "query" in roles or {"query_id", "candidate_id"} <= set(roles)
    return not threads and not set(roles).isdisjoint(_TEXT_ROLES)
