"""The recipe file for a system that `search` or `tune` found."""

import json
from pathlib import Path

from cqarank.combination.ensemble import Ensemble
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import changed_options, format_spec, options_of, spec_text, split_spec
from cqarank.workflows.recipes import FORMAT, load_preset, preset_names


def recipe_text(ensemble: Ensemble, comment: str = "") -> str:
    def toml(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, default=Path.as_posix)

    settings = {"format": FORMAT, "combiner": ensemble.kind, **changed_options(ensemble)}
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += [f"{name} = {toml(value)}" for name, value in settings.items()]
    lines += [
        "members = [",
        *(f"    {toml(_spec_of(member))}," for member in ensemble.members),
        "]",
    ]
    return "\n".join(lines) + "\n"


def _spec_of(member: Ranker) -> str:
    """A preset's has the options that were set in any of its parts."""
    if not member.combines:
        return format_spec(member)
    name = split_spec(member.alias_)[0]
    if name not in preset_names():
        raise InputError(f"a recipe cannot name {member}; list its members in its place")
    changed = {
        option: getattr(part, option)
        for part, shipped in zip(member.parts(), load_preset(name).parts(), strict=False)
        for option in options_of(type(part))
        if getattr(part, option) != getattr(shipped, option)
    }
    return spec_text(name, changed)
