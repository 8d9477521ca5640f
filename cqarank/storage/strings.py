"""Many strings as two arrays, so that opening them decodes none."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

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
        return self.utf8[self.offsets[number] : self.offsets[number + 1]].tobytes().decode()
