"""Choosing the system to run: a preset, a recipe, some rankers, or a saved model."""

import json
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from cqarank.combination.ensemble import Ensemble
from cqarank.combination.format_1 import upgraded
from cqarank.combination.shipped import Shipped
from cqarank.errors import InputError, some, suggest, warn
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.given.service import permit_services
from cqarank.rankers.options import changed_options, options_of
from cqarank.rankers.registry import parse_spec, ranker_class
from cqarank.storage.encodings import Encodings, encodings_for, with_main
from cqarank.storage.folders import load_folder, save_folder
from cqarank.storage.inputs import note_input
from cqarank.storage.plain import from_plain
from cqarank.storage.reading import PathLike
from cqarank.text.languages import AUTO, NAMES, foreign_code, language_code
from cqarank.threads import Language
from cqarank.workflows.recipes import combine, read_recipe

PRESETS = Path(__file__).with_name("presets")
DEFAULT_PRESET = "fast"
MODEL = "model"

_FILE_OPTIONS = ("corpus", "rules", "lexicon")
_ALWAYS_ACCEPTED = ("seed", "cache")
_INHERITED = ("language", "stop_words")
"""Members get these from their combiner."""


def preset_names() -> list[str]:
    return sorted(recipe.stem for recipe in PRESETS.glob("*.toml"))


def build_system(
    *,
    preset: str | None = None,
    recipe: PathLike | None = None,
    rankers: Sequence[str] = (),
    model: PathLike | None = None,
    runs: Sequence[str] = (),
    encoding: Encodings = None,
    explained: bool = False,
    service: Sequence[str] = (),
    **shared: object,
) -> Ranker:
    """A preset, a recipe, the fusion of some ranker specs, or a model; `fast` if none is given.

    `rankers` beside a `preset` are added to it.
    `runs` ("NAME=FILE" or "FILE") supply the run-file members. Every other keyword (`corpus`,
    `rules`, `lexicon`, `seed`, `order`, `prior`, `cache`) goes to each member with that option.
    `language` and `stop_words` describe the text for them all.
    `encoding` is {FILE: NAME}, or one name for these runs, corpora, rules and lexicons. Where the
    ranking will be `explained`, rules and lexicons serve even if no member reads them. These
    keywords override a recipe's settings, and not those in `rankers`. A recipe or a model may
    send text only to the URLs in `service`.
    """
    rankers, runs = as_list(rankers), as_list(runs)
    choices = {
        "--preset": preset,
        "--recipe": recipe,
        "--ranker": not preset and rankers,
        "--model": model,
    }
    if len(chosen := [name for name, value in choices.items() if value]) > 1:
        raise InputError(f"{' and '.join(chosen)} each choose the system; give only one")
    shared = _given(shared)
    if model:
        if frozen := [name for name in (*_FILE_OPTIONS, "stop_words") if name in shared]:
            option = frozen[0].replace("_", "-")
            raise InputError(f"a model keeps what it was trained with; retrain with --{option}")
        system = load_model(model)
        _check_language(system, str(shared.pop("language", AUTO)), model)
        shared.pop("seed", None)
    elif recipe:
        system = read_recipe(recipe)
    elif rankers and not preset:
        system = combine(list(rankers)) if len(rankers) > 1 else parse_spec(rankers[0])
    else:
        system = _extended(load_preset(preset or DEFAULT_PRESET), rankers, "rules" in shared)
    permit_services([system], as_list(service), named=bool(rankers))
    attach_runs(system, [RunFile.read(argument, encoding) for argument in runs])
    used_anyway = ("rules", "lexicon") if explained else ()
    share_options([system], shared, encoding, used_anyway=used_anyway, override=not rankers)
    return system


def _check_language(model: Ranker, given: str, folder: PathLike) -> None:
    own, code = foreign_code(model.text_language_), language_code(given)
    if code != AUTO and foreign_code(Language(code)) != own:
        reads = NAMES[own].title() if own else "Arabic and English"
        raise InputError(f"this model reads {reads}; retrain with --language {code}", folder)


def _extended(preset: Ensemble, specs: list[str], ruled: bool) -> Ranker:
    """With those members too and, if rule files are given, one that reads them."""
    for member in map(parse_spec, specs):
        if str(member) in map(str, preset.members):
            raise InputError(f"the preset has {member} already; drop that --ranker")
        preset = preset.adding(member)
    if ruled and not any("rules" in options_of(type(part)) for part in preset.parts()):
        preset = preset.adding(parse_spec("rules"))
    return preset


def as_list(names: Sequence[str]) -> list[str]:
    """A bare string is one name, and not a sequence of letters."""
    return [names] if isinstance(names, str) else list(names)


def _given(options: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in options.items() if value not in (None, (), [])}


def share_options(
    rankers: Sequence[Ranker],
    shared: dict[str, object],
    encoding: Encodings = None,
    *,
    used_anyway: Collection[str] = (),
    override: bool = False,
) -> None:
    """Set options in every part that has them. A part's own setting stays unless `override`.

    An encoding goes only where its file does, since it becomes part of the name.
    """
    parts = [part for ranker in rankers for part in ranker.parts()]
    for name, value in _given(shared).items():
        having = [part for part in parts if name in options_of(type(part))]
        if name in _INHERITED:
            having = [ranker for ranker in rankers if ranker.side == "original"]
        if not having and name not in (*_ALWAYS_ACCEPTED, *used_anyway):
            warn(f"--{name} has no effect: no ranker here has that option")
        for part in having:
            if override or name not in changed_options(part):
                setattr(part, name, value)
    # A part may open its files late, in another process, or through another library.
    note_input(*(file for part in parts for file in part.input_files()))
    if isinstance(encoding, str):
        files: list[Any] = [shared.get(name) or () for name in (*_FILE_OPTIONS, "stop_words")]
        listed = (each if isinstance(each, list | tuple) else [each] for each in files)
        encoding = with_main(encoding, *chain(*listed))
    for part in parts:
        if own := encodings_for(part.input_files(), encoding):
            part.encoding += own


def attach_runs(system: Ranker, files: Sequence[RunFile]) -> None:
    """Files that the system does not name are left out, so a search's own list can be reused."""
    runs = {file.name: file.run for file in files if file.run}
    taken = [name for part in system.parts() for name in part.take_runs(runs)]
    if unused := [name for name in runs if name not in taken]:
        warn(f"not in the recipe as run:name=NAME, and so left out: {some(unused)}")


def load_preset(name: str) -> Ensemble:
    """The preset's recipe, with the weights that ship beside it."""
    name = name.lower()
    if name not in preset_names():
        raise InputError(f"unknown preset {name!r}; {suggest(name, preset_names())}")
    system = read_recipe(PRESETS / f"{name}.toml")
    if (shipped := PRESETS / f"{name}.json").exists():
        kinds = json.loads(shipped.read_bytes())
        vars(system)["shipped_"] = from_plain(dict[str, Shipped], kinds, {})
    return system


def save_model(ranker: Ranker, folder: PathLike) -> None:
    """Save a trained ranker, replacing any model already in `folder`."""
    save_folder(ranker, folder, MODEL)


def load_model(folder: PathLike) -> Ranker:
    """Open a saved model. Nothing in it is ever run as code."""
    model = load_folder(Ranker, folder, MODEL, ranker_class, upgraded)  # type: ignore[type-abstract]
    if model.fingerprint_:
        model.fingerprint_.check(folder)
    return model
