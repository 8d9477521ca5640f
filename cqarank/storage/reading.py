"""Opening users' files: plain or gzipped, named or on standard input."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from cqarank import limits
from cqarank.errors import InputError
from cqarank.storage.inputs import note_input

PathLike = str | os.PathLike[str]

_BUFFER_BYTES = 1 << 16
# Undecodable bytes arrive as lone surrogates, and UTF-16 read as UTF-8 is full of NULs.
_UNDECODED = re.compile("[\x00\ud800-\udfff]")


@dataclass
class Source:
    """An open input, and what to call it in messages."""

    stream: "io.BufferedReader[Any]"
    name: str
    encoding: str | None = None

    def head(self) -> str:
        """The first characters, less leading space, to tell the format by. Consumes nothing."""
        start = self.stream.peek(_BUFFER_BYTES).decode(errors="ignore")
        return start.replace("\x00", "").lstrip("\ufeff \t\r\n")

    def lines(self, longest: int = limits.RECORD_BYTES) -> Iterator[str]:
        """The decoded lines, each with its line end."""
        text = io.TextIOWrapper(self.stream, self.encoding or "utf-8", "surrogateescape", "")
        number = 1
        try:
            while line := text.readline(longest):
                if len(line) == longest:
                    raise self.error(f"the line is over {len(line) >> 20} MB; split it", number)
                if _UNDECODED.search(line):
                    raise UnicodeError
                yield line.lstrip("\ufeff")
                number += 1
        except UnicodeError:
            message = (
                f"this is not {self.encoding} text; save all of the command's text files as UTF-8"
                if self.encoding
                else "this is not UTF-8 text; save it as UTF-8, or name its encoding, as in "
                "--encoding cp1256 or --encoding utf-16"
            )
            raise self.error(message, number) from None

    def error(self, message: str, line: int | None = None) -> InputError:
        return InputError(message, self.name, line)


class _Metered(io.RawIOBase):
    """Counts the bytes read, and stops a file that is, or unpacks to, far too much."""

    def __init__(
        self,
        stream: IO[bytes] | gzip.GzipFile,
        name: str,
        limit: float,
        packed: "_Metered | None" = None,
    ) -> None:
        self.stream, self.name, self.limit, self.packed = stream, name, limit, packed
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self.stream.read(len(buffer))
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            message = f"the gzip data is cut short or damaged ({error}); copy the file again"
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
    path: PathLike, encoding: str | None = None, *, streamed: bool = False
) -> Iterator[Source]:
    """Open a file, or standard input for "-". Only a `streamed` one may be of any size."""
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise InputError(f"unknown --encoding {encoding!r}; try cp1256 or utf-16") from None
    name = "standard input" if str(path) == "-" else str(path)
    note_input(path)
    limit = float("inf") if streamed else limits.FILE_BYTES
    with ExitStack() as stack:
        try:
            file = (
                sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            )
        except OSError as error:
            raise InputError(f"cannot be read ({error.strerror}); check the path", name) from error
        raw = _Metered(file, name, limit)
        stream = io.BufferedReader(raw, _BUFFER_BYTES)
        if stream.peek(2).startswith(b"\x1f\x8b"):
            unpacked = _Metered(gzip.GzipFile(fileobj=stream), name, limit, raw)
            stream = io.BufferedReader(unpacked, _BUFFER_BYTES)
        yield Source(stream, name, encoding)


def encoding_of(file: Path, encoding: str | None) -> str | None:
    """`--encoding` is for files that are not UTF-8: an edited folder holds both kinds."""
    if encoding:
        with open_source(file, encoding) as source, suppress(UnicodeDecodeError):
            return None if "\0" not in source.stream.read().decode() else encoding
    return encoding


def read_text(path: PathLike, encoding: str | None = None) -> str:
    with open_source(path, encoding) as source:
        return "".join(source.lines())
