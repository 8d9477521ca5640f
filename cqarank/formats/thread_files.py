"""Reading a thread file of any format. Its content tells which, whatever its name."""

from collections.abc import Iterator

from cqarank.formats.detection import OBJECTS, XML, Format, format_of
from cqarank.formats.entries import Entry, assemble
from cqarank.formats.json_lines import read_json_lines
from cqarank.formats.pair_tables import PAIR_COLUMNS, entries_of_rows
from cqarank.formats.semeval_xml import Task, read_xml
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source
from cqarank.threads import Dataset


def read_entries(source: Source, task: Task | None = None) -> Iterator[Entry]:
    if (found := format_of(source)) is Format.EMPTY:
        raise source.error("the file is empty; check the path, or the program that wrote it")
    if found in XML:
        return read_xml(source, task)
    if found in OBJECTS:
        return read_json_lines(source)
    return entries_of_rows(read_table(source, PAIR_COLUMNS), source.name)


def read_dataset(
    path: PathLike, task: Task | None = None, encoding: Encodings = None, *, labelled: bool = True
) -> Dataset:
    with open_source(path, encoding) as source:
        return assemble(read_entries(source, task), source.name, labelled=labelled)
