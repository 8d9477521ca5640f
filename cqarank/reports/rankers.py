"""The tables that `rankers` shows."""

import inspect
from typing import Literal, get_args, get_origin

from cqarank.combination.learned import Learned
from cqarank.combination.weights import SignalWeights
from cqarank.rankers.options import format_spec, format_value, options_of
from cqarank.rankers.registry import COMBINERS, atomic_kinds, ranker_class
from cqarank.reports.tables import Table
from cqarank.storage.serialising import type_hints
from cqarank.systems.recipes import PRESETS, load_preset, preset_names


def overview_tables() -> list[Table]:
    presets = [[name, _preset_summary(name)] for name in preset_names()]
    return [
        *map(option_table, [*atomic_kinds(), *COMBINERS]),
        Table("Presets", ["name", "what it is"], presets),
    ]


def describing_table(name: str) -> Table:
    name = name.lower()
    return preset_table(name) if name in preset_names() else option_table(name)


def preset_table(name: str) -> Table:
    """A preset's members, with their shipped weights for each kind of input."""
    preset = load_preset(name)
    shipped = preset.shipped_ if isinstance(preset, Learned) else {}
    weights = [
        dict(zip(each.members, each.weights.signals, strict=False)) for each in shipped.values()
    ]
    rows = [
        [
            str(member),
            *(_both_weights(w[n]) if n in w else "" for w in weights),
            _summary(type(member)),
        ]
        for n, member in enumerate(preset.members)
    ]
    note = f"The combiner is {format_spec(preset)}."
    if shipped:
        note += " The first weight is of a score of 1, and the second of a z-score in the thread."
    return Table(f"{name}: {_preset_summary(name)}", ["member", *shipped, "what it is"], rows, note)


def _both_weights(weights: SignalWeights) -> str:
    return f"{sum(weights.evidence):.1f}, {weights.z_score_weight:.2f}"


def option_table(kind: str) -> Table:
    cls = ranker_class(kind, preset_names())
    rows = []
    for name, field in options_of(cls).items():
        hint = type_hints(cls)[name]
        choices = f": {', '.join(map(str, get_args(hint)))}" if get_origin(hint) is Literal else ""
        default = "none" if field.default in ((), "") else format_value(field.default)
        rows.append([f"  {name}", default, field.metadata["about"] + choices])
    return Table(f"{kind}: {_summary(cls)}", ["  option", "default", "meaning"], rows)


def _summary(cls: type) -> str:
    return (inspect.getdoc(cls) or "").partition("\n")[0]


def _preset_summary(name: str) -> str:
    """The comment that opens its recipe."""
    return (PRESETS / f"{name}.toml").read_text("utf-8").partition("\n")[0].lstrip("# ")
