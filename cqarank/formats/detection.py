"""Detecting a file's format. Every reader asks here, so that they all agree."""

import re
from enum import Enum, auto
from pathlib import Path

from cqarank.storage.reading import PathLike, Source, unpacked_name

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


class Format(Enum):
    EMPTY = auto()
    SEMEVAL = auto()
    STACK_EXCHANGE = auto()
    WIKIPEDIA = auto()
    WEB_PAGE = auto()
    OTHER_XML = auto()
    JSON = auto()
    PARQUET = auto()
    ARROW = auto()
    WORKBOOK = auto()
    TABLE = auto()
    """A text file whose suffix is that of a table."""
    TEXT = auto()
    """Plain lines or a table. Only a reader that knows the columns can tell which."""


XML = (Format.SEMEVAL, Format.STACK_EXCHANGE, Format.WIKIPEDIA, Format.WEB_PAGE, Format.OTHER_XML)
OBJECTS = (Format.JSON, Format.PARQUET, Format.ARROW)
"""The formats that `read_objects` reads."""
TABLES = (Format.WORKBOOK, Format.TABLE)

_FIRST_BYTES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): Format.WORKBOOK,
    (b"PAR1\x15", b"PAR1\x16", b"PAR1\x19"): Format.PARQUET,
    (b"ARROW1\x00", b"\xff\xff\xff\xff"): Format.ARROW,
}
_PROLOGUE = r"(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\])?\s*>)\s*)*+"
_ROOTS = {
    re.compile(pattern, re.DOTALL): found
    for pattern, found in {
        rf"{_PROLOGUE}<posts[\s>]": Format.STACK_EXCHANGE,
        rf"{_PROLOGUE}<mediawiki\b": Format.WIKIPEDIA,
        rf"(?i){_PROLOGUE}<html\b|<!doctype html": Format.WEB_PAGE,
        r"<[?!A-Za-z].*?<(?:Question|OrgQuestion|Thread)\b": Format.SEMEVAL,
        r"<[?!]|<[A-Za-z][\w:.-]*+(?:\s[^<>]*+)?/?>\s*(?:<|$)": Format.OTHER_XML,
    }.items()
}
_JSON = re.compile(r"""\{\s*(?:["'}]|\w+\s*:|$)|\[\s*[{\]]""")


def format_of(source: Source) -> Format:
    """Detect the format from the content, or from the name if that is unclear.

    Nothing is consumed.
    """
    start, head, suffix = source.stream.peek(8), source.head(), suffix_of(source.name)
    if binary := [found for marks, found in _FIRST_BYTES.items() if start.startswith(marks)]:
        return binary[0]
    if not head:
        return Format.EMPTY
    if root := next((found for pattern, found in _ROOTS.items() if pattern.match(head)), None):
        return root
    if head[0] == "<" and suffix == ".xml":
        return Format.OTHER_XML
    if _JSON.match(head) or (head[0] in "[{" and suffix in JSON_SUFFIXES):
        return Format.JSON
    return Format.TABLE if suffix in TABLE_SUFFIXES else Format.TEXT


def suffix_of(path: PathLike) -> str:
    """The file's suffix in lower case, ignoring any .gz or .bz2."""
    # Wikipedia names the parts of a dump like articles1.xml-p1p340838.bz2.
    return Path(unpacked_name(path).lower()).suffix.partition("-")[0]
