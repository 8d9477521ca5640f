"""Reading SemEval's and TREC's files, which have one pair on each line and no header.

A run may have millions of lines, so NumPy splits them wherever it can.
"""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from cqarank.arrays import Ints
from cqarank.errors import plural
from cqarank.formats.fields import Fields
from cqarank.formats.tabular.columns import Cells
from cqarank.storage.reading import Source

_BLOCK_BYTES = 1 << 20
_WIDEST_FIELD = 255
_VERDICTS = ("true", "false", "relevant")
_SPACE, _NEWLINE, _HASH = b" \n#"


class LineLayout(NamedTuple):
    """What the fields of a line mean."""

    names: tuple[str, ...]
    """Each field's role. One in brackets is not read."""
    spare: bool = False
    """Whether more fields may follow."""
    remark: str = ""
    """Advice that is added to the error for a line that does not fit."""

    @property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names) if name[0] != "("}

    def fits(self, count: int | Ints) -> bool:
        return bool(np.all(count >= len(self.names) if self.spare else count == len(self.names)))


def read_bare_lines(source: Source, layout_of: Callable[[list[str]], LineLayout]) -> Fields:
    """Read all the lines. `layout_of` chooses the layout from the fields of the first line."""
    data = b"".join(iter(partial(source.stream.read, _BLOCK_BYTES), b""))

    def lines() -> Iterator[tuple[int, list[str]]]:
        return _split_lines(replace(source, stream=io.BufferedReader(io.BytesIO(data))))

    _, first = next(lines(), (0, []))
    layout = layout_of(first)
    plain = first and source.encoding is None and _is_plain(data)
    fields = _in_bulk(data, layout, source.name) if plain else None
    # The bulk reader splits only at white space. The first line shows whether that was right for
    # this file.
    if fields and all(fields.columns[role][0] in first for role in layout.places):
        return fields
    return Fields.of_rows(_rows(lines(), layout, source), source.name)


def split_fields(text: str) -> list[str]:
    """Split at white space, as the official scorer does, or at a spreadsheet's separator."""
    fields = text.split()
    least = 2 if len(fields) == 1 else 3
    if "\t" not in text and (mark := next((m for m in ";," if text.count(m) >= least), None)):
        fields = text.strip().rstrip(mark).split(mark)
    if '"' in text or "\t" not in text:
        fields = [field.strip(' "') for field in fields]
    return fields if any(fields) else []


def is_comment(text: str) -> bool:
    """Whether a line is a comment. SemEval's files have none, so there an id may begin with #."""
    if not text.lstrip().startswith(("#", "sep=")):
        return False
    return text.count("\t") != 4 or not text.rstrip().lower().endswith(_VERDICTS)


def _split_lines(source: Source) -> Iterator[tuple[int, list[str]]]:
    for line, text in enumerate(source.lines(), 1):
        if not is_comment(text) and (fields := split_fields(text)):
            yield line, fields


def _rows(
    lines: Iterator[tuple[int, list[str]]], layout: LineLayout, source: Source
) -> Iterator[tuple[int, Cells]]:
    places = layout.places.items()
    for line, fields in lines:
        if len(fields) != len(layout.names) and not layout.fits(len(fields)):
            names = ", ".join(name.strip("()") for name in layout.names)
            message = f"{plural(len(fields), 'field')}; write {len(layout.names)}: {names}"
            raise source.error(f"{message}. {layout.remark}" if layout.remark else message, line)
        yield line, {role: fields[place] for role, place in places}


def _is_plain(data: bytes) -> bool:
    """Whether lines end at a line feed, and fields at white space, as programs write them."""
    lone_returns = b"\r" in data and data.count(b"\r") != data.count(b"\r\n")
    marked_id = b"#" in data and b"\t" in data and (b"\n#" in data or data.startswith(b"#"))
    return data.isascii() and not (lone_returns or marked_id or any(m in data for m in b'\0"'))


def _in_bulk(data: bytes, layout: LineLayout, name: str) -> Fields | None:
    """Give the same result as `_rows` ten times as fast, or None if any line is irregular."""
    columns: dict[str, list[str]] = {role: [] for role in layout.places}
    numbers, start, line = [], 0, 1
    while start < len(data):
        end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        padded = b"".join([b" ", memoryview(data)[start:end], b"\n".ljust(_WIDEST_FIELD + 1)])
        block = np.frombuffer(padded, np.uint8)
        inside = block > _SPACE
        edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
        starts, ends = edges[::2], edges[1::2]
        so_far = np.searchsorted(starts, np.flatnonzero(block == _NEWLINE))
        counts = np.diff(so_far, prepend=0)
        rows = np.flatnonzero(counts)
        rows = rows[block[starts[(so_far - counts)[rows]]] != _HASH]
        if not layout.fits(counts[rows]):
            return None
        for role, place in layout.places.items():
            fields = (so_far - counts)[rows] + place
            sizes = ends[fields] - starts[fields]
            if sizes.max(initial=0) > _WIDEST_FIELD:
                return None
            columns[role] += _texts(block, starts[fields], sizes)
        numbers.append(line + rows)
        start, line = end, line + len(counts) - 1
    return Fields(columns, np.concatenate(numbers), name)


def _texts(block: NDArray[np.uint8], starts: Ints, sizes: Ints) -> list[str]:
    """The strings at these places in a block of bytes."""
    width = int(sizes.max(initial=0)) + 1
    table = sliding_window_view(block, width)[starts]
    table *= np.tri(width, k=-1, dtype=np.uint8).take(sizes, axis=0)
    texts = table.view(f"S{width}").ravel()
    firsts = np.flatnonzero(np.append(len(texts) > 0, texts[1:] != texts[:-1]))
    if 2 * len(firsts) >= len(texts):
        return np.maximum(table, _SPACE).tobytes().decode().split()
    # A query's id or a label repeats over many lines, so each repeat shares one string.
    repeated = texts[firsts].astype(str).astype(object).repeat(np.diff(firsts, append=len(texts)))
    return list(repeated.tolist())
