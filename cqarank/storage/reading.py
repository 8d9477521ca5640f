"""Opening users' files: plain or compressed, named or on standard input."""

import bz2
import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from cqarank import limits
from cqarank.errors import InputError
from cqarank.storage.encodings import Encodings, encoding_of
from cqarank.storage.inputs import note_opening

PathLike = str | os.PathLike[str]

_STANDARD_INPUT = "standard input"
_BUFFER_BYTES = 1 << 16
# Bytes that cannot be decoded become NULs, which also fill UTF-16 that is read as UTF-8. One quick
# search then finds both faults, on the line where they are.
_AS_NUL = "cqarank.nul"
codecs.register_error(_AS_NUL, lambda error: ("\x00", cast(UnicodeDecodeError, error).end))
# UTF-32 comes first, since one of its marks begins with one of UTF-16's.
_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], io.BufferedIOBase]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d(1AY&SY|\x17rE8P)": bz2.open,
}
# These are the first bytes of 7z (which Stack Exchange's dumps use), xz, Zstandard and RAR.
_PACKED_OTHERWISE = (b"7z\xbc\xaf", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"Rar!\x1a")


@dataclass
class Source:
    """An open input, and what to call it in messages."""

    stream: "io.BufferedReader[Any]"
    name: str
    encoding: str | None = None

    def head(self) -> str:
        """The first characters, without leading space, for detecting the format.

        Nothing is consumed.
        """
        start = self.stream.peek(_BUFFER_BYTES).decode(errors="ignore")
        return start.replace("\x00", "").lstrip("\ufeff \t\r\n")

    def lines(self, longest: int = limits.RECORD_BYTES) -> Iterator[str]:
        """The decoded lines, each with its line end."""
        start = self.stream.peek(4)[:4]
        text = io.TextIOWrapper(self.stream, self.encoding or "utf-8", _AS_NUL, "")
        number = 1
        try:
            while line := text.readline(longest):
                if len(line) == longest:
                    raise self.error(f"the line is over {len(line) >> 20} MB; split it", number)
                if "\x00" in line:
                    raise UnicodeError
                yield line.lstrip("\ufeff")
                number += 1
        except UnicodeError:
            option = "--encoding " + ("" if self.name == _STANDARD_INPUT else f"{self.name}=")
            remedy = (
                f"save it as UTF-8, or name its encoding, as in {option}cp1256 or {option}utf-16"
            )
            marked = next((name for name, marks in _MARKS.items() if start.startswith(marks)), None)
            if marked and marked != codecs.lookup(self.encoding or "utf-8").name:
                remedy = (
                    f"it begins with the byte-order mark of {marked.upper()}, so add "
                    f"{option}{marked}, or save it as UTF-8"
                )
            message = f"this is not {self.encoding or 'UTF-8'} text; {remedy}"
            raise self.error(message, number) from None

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.name, line)


class _SizeLimited(io.RawIOBase):
    """Counts the bytes read, and refuses a file that is too large or that unpacks to too much."""

    def __init__(
        self,
        stream: IO[bytes] | io.BufferedIOBase,
        name: str,
        limit: float,
        packed: "_SizeLimited | None" = None,
    ) -> None:
        self.stream, self.name, self.limit, self.packed = stream, name, limit, packed
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self.stream.read(len(buffer))
        except (EOFError, OSError, zlib.error) as error:
            if not self.packed:
                raise
            message = f"the gzip or bzip2 data is cut short or damaged ({error}); copy it again"
            raise InputError(message, self.name) from error
        self.count += len(data)
        if self.count > self.limit:
            raise InputError(
                f"it holds over {int(self.limit) >> 20:,} MB; split it, or stream it with "
                "`rerank --model`",
                self.name,
            )
        if self.packed:
            check_unpacked_size(self.count, self.packed.count, self.name)
        buffer[: len(data)] = data
        return len(data)


def check_unpacked_size(unpacked: int, packed: int, name: str) -> None:
    if unpacked > max(limits.SMALL_FILE_BYTES, packed * limits.COMPRESSION_RATIO):
        raise InputError(
            f"it unpacks to over {limits.COMPRESSION_RATIO} times its size, which real text "
            "never does; check where it came from",
            name,
        )


@contextmanager
def open_source(
    path: PathLike, encoding: Encodings = None, *, streamed: bool = False
) -> Iterator[Source]:
    """Open a file, or standard input for "-". Only a `streamed` one may be of any size."""
    encoding = encoding_of(path, encoding)
    name = _STANDARD_INPUT if str(path) == "-" else str(path)
    note_opening(path, name)
    limit = float("inf") if streamed else limits.FILE_BYTES
    with ExitStack() as stack:
        try:
            file = (
                sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            )
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror}); check the path", name) from error
        raw = _SizeLimited(file, name, limit)
        stream = io.BufferedReader(raw, _BUFFER_BYTES)
        start = stream.peek(10)
        if start.startswith(_PACKED_OTHERWISE):
            raise InputError("this is compressed, and not with gzip or bzip2; unpack it", name)
        for mark, unpack in _COMPRESSED.items():
            if re.match(mark, start):
                unpacked = _SizeLimited(unpack(stream), name, limit, raw)
                stream = io.BufferedReader(unpacked, _BUFFER_BYTES)
        # A byte-order mark overrides the user's --encoding, as a declaration does in XML.
        has_mark = stream.peek(3).startswith(codecs.BOM_UTF8)
        yield Source(stream, name, "utf-8" if has_mark else encoding)


def unpacked_name(path: PathLike) -> str:
    """The file's name without any .gz or .bz2."""
    return re.sub(r"(?i)\.(gz|bz2)$", "", Path(path).name)


def read_text(path: PathLike, encoding: Encodings = None) -> str:
    with open_source(path, encoding) as source:
        return "".join(source.lines())
