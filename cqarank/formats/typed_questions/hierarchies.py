"""A table of ontology types and their parents, as SMART's `dbpedia_types.tsv`."""

from cqarank.errors import some, warn
from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, open_source

_COLUMNS = Columns({"type": ["class", "child"], "parent": []}, required=["type", "parent"])
_DEEPEST = 100


def read_ancestors(path: PathLike, encoding: Encodings = None) -> dict[str, list[str]]:
    """Each type's ancestors, nearest first. A parent with no row of its own is the root."""
    parents: dict[str, str] = {}
    lines = {}
    with open_source(path, encoding) as source:
        for line, cells in read_table(source, _COLUMNS):
            name, parent = cells["type"], cells["parent"]
            if not name:
                raise source.error("the row has no type; add it", line)
            if parents.setdefault(name, parent) != parent:
                raise source.error(f"{name} has a second parent; keep one", line)
            lines[name] = line
    if not parents:
        raise source.error("it holds no types; add a row for each, with its parent")
    if len(roots := sorted(set(parents.values()) - {*parents, ""})) > 1:
        warn(f"{source.name}: several parents have no row, and so count as roots: {some(roots)}")

    def ancestors(name: str) -> list[str]:
        path = [name]
        while parents[path[-1]] in parents:
            path.append(parents[path[-1]])
            if len(path) > _DEEPEST:
                message = f"the parents of {name} form a loop, or over {_DEEPEST} levels; mend them"
                raise source.error(message, lines[name])
        return path[1:]

    return {name: ancestors(name) for name in parents}
