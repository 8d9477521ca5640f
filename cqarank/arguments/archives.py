"""The types of the arguments that the functions of an archive take, and their conversion."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from cqarank.archive.filters import Where
from cqarank.archive.open_index import Archive
from cqarank.arguments.files import Paths
from cqarank.errors import InputError
from cqarank.formats.forums.archives import Archived
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.tabular.values import cell_text
from cqarank.storage.reading import PathLike
from cqarank.validation import checked_argument

# The text in each annotation tells a user who gave something else what to give.
ArchiveOrFolder = Annotated[Archive | PathLike, "an index's folder, or what load_archive gave"]
Posts = Annotated[Archived, "a file's path, a database's URL, a DataFrame or a list of dicts"]
Conditions = Annotated[Where, 'a condition such as "votes>=3", a list of them, or a dict']
Columns = Annotated[Mapping[str, str] | None, 'a dict such as {"answer": "Reply"}']
Id = Annotated[str | int | float, "an id"]
Ids = Annotated[Id | Iterable[Id], "an id, or a list of ids"]
Titles = Annotated[str | Iterable[str], "a column's title, or a list of them"]


def as_archive(archive: ArchiveOrFolder) -> Archive:
    return archive if isinstance(archive, Archive) else Archive(archive)


def as_paths(name: str, given: Paths) -> list[PathLike]:
    return _listed(name, given, PathLike)


def as_titles(name: str, given: Titles | None) -> tuple[str, ...] | None:
    return None if given is None else tuple(_listed(name, given, str))


def as_ids(name: str, given: Ids) -> list[str]:
    return list(dict.fromkeys(as_written_ids(name, given).values()))


def as_written_ids(name: str, given: Ids) -> dict[str, str]:
    """Map each id as it was written to the id as it is read. For example, 7.0 is read as 7."""
    texts = (utf_8(cell_text(each), "an id") for each in _listed(name, given, Id))
    return {text: parse_id(text) for text in texts}


def utf_8(text: str, what: str) -> str:
    if text.encode(errors="replace").decode() != text:
        raise InputError(f"{what} is not UTF-8 text; check the encoding that it is sent in")
    return text


def _listed(name: str, given: Any, item_type: Any) -> list[Any]:
    """A string counts as one item. So does a table, which would otherwise give its titles."""
    is_one = isinstance(given, str | Mapping) or getattr(given, "ndim", 1) != 1
    items = [given] if is_one or not isinstance(given, Iterable) else given
    return [checked_argument(name, item_type, item) for item in items]
