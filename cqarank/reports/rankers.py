"""The tables that `rankers` shows."""

import inspect
from typing import Literal, get_args, get_origin

from cqarank.rankers.options import format_value, options_of
from cqarank.rankers.registry import COMBINERS, atomic_kinds, ranker_class
from cqarank.reports.tables import Table
from cqarank.storage.plain import type_hints
from cqarank.workflows.systems import PRESETS, preset_names


def overview_tables() -> list[Table]:
    presets = [[name, _preset_summary(name)] for name in preset_names()]
    return [
        *map(option_table, [*atomic_kinds(), *COMBINERS]),
        Table("Presets", ["name", "what it is"], presets),
    ]


def option_table(kind: str) -> Table:
    cls = ranker_class(kind)
    rows = []
    for name, field in options_of(cls).items():
        hint = type_hints(cls)[name]
        choices = f": {', '.join(map(str, get_args(hint)))}" if get_origin(hint) is Literal else ""
        default = "none" if field.default in ((), "") else format_value(field.default)
        rows.append([f"  {name}", default, field.metadata["about"] + choices])
    summary = (inspect.getdoc(cls) or "").partition("\n")[0]
    return Table(f"{kind}: {summary}", ["  option", "default", "meaning"], rows)


def _preset_summary(name: str) -> str:
    """The comment that opens its recipe."""
    return (PRESETS / f"{name}.toml").read_text("utf-8").partition("\n")[0].lstrip("# ")
