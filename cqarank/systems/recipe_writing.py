"""The recipe file for a system that `search` or `tune` found."""

import json
from pathlib import Path

from cqarank.combination.ensemble import Ensemble
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import changed_options, format_spec, options_of, spec_text
from cqarank.systems.own_code import refuse_code
from cqarank.systems.recipes import FORMAT, load_preset, preset_names


def recipe_text(ensemble: Ensemble, comment: str = "") -> str:
    refuse_code(ensemble, "recipe")
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += [f"format = {FORMAT}", *_settings(ensemble)]
    lines += ["members = [", *(f"    {_member(each)}," for each in ensemble.members), "]"]
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=Path.as_posix)


def _settings(ensemble: Ensemble) -> list[str]:
    settings = {"combiner": ensemble.kind, **changed_options(ensemble)}
    return [f"{name} = {_toml(value)}" for name, value in settings.items()]


def _member(member: Ranker) -> str:
    """A member as TOML. That is its spec, or a table if it is a combination other than a preset."""
    if not isinstance(member, Ensemble):
        return _toml(format_spec(member))
    if (name := member.alias_.partition(":")[0].strip().lower()) in preset_names():
        return _toml(_preset_spec(member, name))
    if getattr(member, "shipped_", None):
        raise InputError(f"a recipe cannot name {member}; list its members in its place")
    members = ", ".join(map(_member, member.members))
    return f"{{ {', '.join(_settings(member))}, members = [{members}] }}"


def _preset_spec(member: Ranker, name: str) -> str:
    """The preset's name, followed by the options that were changed in any of its parts."""
    changed = {
        option: getattr(part, option)
        for part, shipped in zip(member.parts(), load_preset(name).parts(), strict=False)
        for option in options_of(type(part))
        if getattr(part, option) != getattr(shipped, option)
    }
    return spec_text(name, changed)
