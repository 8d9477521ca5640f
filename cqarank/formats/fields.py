"""The columns of a run or a gold file. Each is converted at once, yet errors name a line."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.errors import InputError
from cqarank.formats.tabular.columns import Cells
from cqarank.formats.tabular.tables import unescape_formula
from cqarank.formats.tabular.values import empty_id_message, parse_number
from cqarank.threads import Pairs


@dataclass(frozen=True)
class Fields:
    """A file's texts, column by column, and the line number of each row."""

    columns: dict[str, list[str]]
    """The texts of each column, by role."""
    lines: Sequence[int] | Ints
    source: str

    @staticmethod
    def of_rows(rows: Iterable[tuple[int, Cells]], source: str) -> Fields:
        """Turn rows into columns. A row that lacks a role gets an empty text there."""
        numbered = list(rows)
        roles = {role for _, cells in numbered for role in cells}
        columns = {role: [cells.get(role, "") for _, cells in numbered] for role in roles}
        for role in (role for role in roles if role.endswith("_id")):
            columns[role] = list(map(unescape_formula, columns[role]))
        return Fields(columns, [line for line, _ in numbered], source)

    def error(self, message: str, row: int) -> InputError:
        return InputError(message, self.source, int(self.lines[row]))

    def numbers(self, role: str) -> Floats:
        texts = self.columns[role]
        with suppress(ValueError):
            if np.isfinite(numbers := np.fromiter(map(float, texts), float, len(texts))).all():
                return numbers
        rows = zip(texts, map(int, self.lines), strict=True)
        return np.array([parse_number(text, role, self.source, line) for text, line in rows])

    def whole_numbers(self, role: str, parse: Callable[[str, str, int], int]) -> Ints:
        """Parse a column with few distinct texts, such as labels. Each is parsed only once."""
        texts, values = self.columns[role], {}
        for text in dict.fromkeys(texts):
            try:
                values[text] = parse(text, self.source, 0)
            except InputError:
                # Finding the line is slow, so it is done only to raise the error again with it.
                parse(text, self.source, int(self.lines[texts.index(text)]))
        return np.fromiter(map(values.__getitem__, texts), np.int64, len(texts))

    def pairs(self, role: str) -> tuple[Pairs, Ints]:
        """The pairs grouped by query, and each one's row. `role` holds the candidates' ids."""
        ids = self.columns[role]
        numbers: dict[str, int] = {}
        stretches = [
            (numbers.setdefault(query, len(numbers)), len(list(rows)))
            for query, rows in groupby(self.columns["query_id"])
        ]
        queries = np.repeat(*np.transpose(stretches))
        rows = np.argsort(queries, kind="stable")
        if len(stretches) > len(numbers):
            ids = [ids[row] for row in rows.tolist()]
        pairs = Pairs(list(numbers), ids, np.bincount(queries))
        for query, part in zip(pairs.query_ids, pairs.slices(), strict=True):
            distinct = set(ids[part])
            if not query or "" in distinct or len(distinct) < part.stop - part.start:
                self._refuse_ids(query, ids[part], rows[part])
        return pairs, rows

    def _refuse_ids(self, query: str, candidates: list[str], rows: Ints) -> None:
        seen = set()
        for candidate, row in zip(candidates, rows, strict=True):
            if not query or not candidate:
                raise self.error(empty_id_message(query), row)
            if candidate in seen:
                raise self.error(f"{query}/{candidate} appears twice; keep one line", row)
            seen.add(candidate)
