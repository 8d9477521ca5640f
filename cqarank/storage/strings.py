"""Many strings as two arrays, so that opening them decodes none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cqarank.arrays import Ints


@dataclass(frozen=True, eq=False)
class Strings:
    utf8: Ints
    offsets: Ints

    @staticmethod
    def pack(strings: Iterable[str]) -> Strings:
        utf8, offsets = bytearray(), [0]
        for string in strings:
            utf8 += string.encode()
            offsets.append(len(utf8))
        return Strings(np.frombuffer(utf8, np.uint8), np.array(offsets, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, number: int) -> str:
        utf8, offsets = self._views
        return str(utf8[offsets[number] : offsets[number + 1]], "utf-8")

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        """These are several times quicker to index than arrays."""
        return self.utf8.data, self.offsets.data
