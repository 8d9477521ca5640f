"""What a plot shows, and where on its canvas. `templates/plot.html` draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

_MARGIN = 0.05


class Mark(NamedTuple):
    x: float
    y: float
    """In a plot with rows, the row's number."""
    tip: str = ""
    start: float | None = None
    """Where a bar or a range begins."""
    label: str = ""


class Series(NamedTuple):
    name: str
    shape: Literal["cloud", "dot", "ring", "line", "bar", "range"]
    colour: Literal["grey", "blue", "orange", "green"]
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Axis:
    """Maps the values from `low` to `high` onto the positions from `first` to `last`."""

    low: float
    high: float
    first: float
    last: float
    kind: Literal["linear", "whole", "log"] = "linear"

    def __call__(self, value: float) -> float:
        low, high, value = map(self._warped, (self.low, self.high, value))
        share = (value - low) / (high - low) if high - low > 1e-9 else 0.5
        return round(
            self.first + (_MARGIN + share * (1 - 2 * _MARGIN)) * (self.last - self.first), 1
        )

    def ticks(self) -> list[float]:
        """A few round values."""
        if self.high - self.low < 1e-9:
            return [float(f"{self.low:.4g}")]
        if self.kind == "log" and self.high > 5 * self.low:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            leads = (1, 2, 5) if self.high < 100 * self.low else (1,)
            values = [lead * 10.0**power for power in powers for lead in leads]
        else:
            least = max((self.high - self.low) / 6, self.kind == "whole")
            unit = 10.0 ** math.floor(math.log10(least))
            step = next(unit * lead for lead in (1, 2, 5, 10) if unit * lead >= least)
            steps = range(math.floor(self.low / step), math.ceil(self.high / step) + 1)
            values = [step * each for each in steps]
        start, end = sorted((self.first, self.last))
        return [v for v in values if (v > 0 or self.kind != "log") and start <= self(v) <= end]

    def _warped(self, value: float) -> float:
        return math.log(value) if self.kind == "log" else value


@dataclass(frozen=True)
class Plot:
    title: str
    note: str
    series: Sequence[Series]
    x_title: str
    y_title: str = ""
    rows: Sequence[str] = ()
    """Names down the side, in place of a y axis."""
    x_kind: Literal["linear", "whole", "log"] = "linear"

    @cached_property
    def x(self) -> Axis:
        """The horizontal axis. Its positions are percentages of the width."""
        values = [x for mark in self._marks for x in (mark.x, mark.start) if x is not None]
        return Axis(min(values), max(values), 0, 100, self.x_kind)

    @cached_property
    def y(self) -> Axis:
        values = [mark.y for mark in self._marks]
        return Axis(min(values), max(values), 100, 0)

    def label_of(self, row: int) -> str:
        return "".join(mark.label for mark in self._marks if mark.y == row)

    @property
    def _marks(self) -> list[Mark]:
        return [mark for series in self.series for mark in series.marks]
