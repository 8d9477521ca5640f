"""Runs and qrels as ranx, BEIR and pytrec_eval keep them: {query: {document: number}}."""

import re

from cqarank import limits
from cqarank.formats.fields import Fields
from cqarank.formats.tabular.records import parse_json
from cqarank.formats.tabular.values import cell_text
from cqarank.storage.reading import Source

_OPENING = re.compile(r'\{\s*"[^"]*"\s*:\s*\{')
_TEXT_OR_LIST = re.compile(r'"\s*:\s*(?:\[|"(?![-+.\deE]+"))')


def holds_mapping(source: Source) -> bool:
    """Whether the file maps queries to documents' numbers.

    A thread may start the same way, but it holds texts or lists.
    """
    head = source.head()
    return bool(_OPENING.match(head)) and not _TEXT_OR_LIST.search(head)


def read_mapping(source: Source, role: str) -> Fields:
    """Read the mapping, and give its numbers this `role`.

    Errors name no line, since the whole file may be on one.
    """
    queries: list[str] = []
    documents: list[str] = []
    numbers: list[str] = []
    for query, own in parse_json("".join(source.lines(limits.FILE_BYTES)), source.name).items():
        if not isinstance(own, dict):
            raise source.error(f'{query[:40]!r} holds no documents; write them as {{"d7": 1}}')
        queries += [query] * len(own)
        documents += own
        numbers += map(cell_text, own.values())
    columns = {"query_id": queries, "docno": documents, role: numbers}
    return Fields(columns, [0] * len(queries), source.name)
