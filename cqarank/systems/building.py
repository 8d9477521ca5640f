"""Choosing the system to run: a preset, a recipe, some rankers, or a saved model."""

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Any

from cqarank.combination.cascade import Cascade
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, some, warn
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.remote import permit_services
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.given.trained import Trained, open_parts
from cqarank.rankers.options import changed_options, options_of
from cqarank.rankers.portable import check_savable
from cqarank.rankers.registry import parse_spec, stored_class
from cqarank.storage.encodings import Encodings, encodings_for, with_main
from cqarank.storage.folders import load_folder, save_folder
from cqarank.storage.inputs import note_input
from cqarank.storage.reading import PathLike
from cqarank.systems.recipes import (
    Members,
    as_members,
    combine,
    load_preset,
    preset_names,
    read_recipe,
)
from cqarank.text.linguistic.languages import AUTO, NAMES, foreign_code, language_code
from cqarank.threads import Language

DEFAULT_PRESET = "fast"
MODEL = "model"

_FILE_OPTIONS = ("corpus", "rules", "lexicon")
_ALWAYS_ACCEPTED = ("seed", "cache")
_INHERITED = ("language", "stop_words")
"""Members get these from their combiner."""


def build_system(
    *,
    preset: str | None = None,
    recipe: PathLike | Mapping[str, Any] | None = None,
    rankers: Members = (),
    model: PathLike | None = None,
    then: Members = (),
    depth: int | None = None,
    runs: Sequence[str] = (),
    encoding: Encodings = None,
    explained: bool = False,
    service: Sequence[str] = (),
    beside: Sequence[Ranker] = (),
    **shared: object,
) -> Ranker:
    """A preset, a recipe, the fusion of some rankers, or a model; `fast` if none is given.

    `rankers` beside a `preset` are added to it. A `recipe` is a file, or its keys.
    `then` is a second system, which rescores each query's first `depth` candidates (10 by default).
    `runs` ("NAME=FILE" or "FILE") supply the run-file members. Every other keyword (`corpus`,
    `rules`, `lexicon`, `seed`, `order`, `prior`, `cache`) goes to each member with that option.
    `language` and `stop_words` describe the text for them all.
    `encoding` is {FILE: NAME}, or one name for these runs, corpora, rules and lexicons. Where the
    ranking will be `explained`, rules and lexicons serve even if no member reads them. These
    keywords override a recipe's settings, and not those in `rankers`. A recipe or a model may
    send text only to the URLs in `service`. Rankers `beside` the system get these keywords too.
    """
    if not (preset or recipe or model) and (preset := _sole_preset(rankers)):
        rankers = ()
    members, runs = as_members(rankers), as_list(runs)
    choices = {
        "--preset": preset,
        "--recipe": recipe,
        "--ranker": not preset and members,
        "--model": model,
    }
    if len(chosen := [name for name, value in choices.items() if value]) > 1:
        raise InputError(f"{' and '.join(chosen)} each choose the system; give only one")
    second = [_fused(stage)] if (stage := named_members(then)) else []
    beside = [*second, *beside]
    shared = _given(shared | ({} if second else {"depth": depth}))
    if model:
        if frozen := [name for name in (*_FILE_OPTIONS, "stop_words") if name in shared]:
            option = frozen[0].replace("_", "-")
            raise InputError(f"a model keeps what it was trained with; retrain with --{option}")
        system = load_model(model)
        _check_language(system, str(shared.pop("language", AUTO)), model)
        shared.pop("seed", None)
    elif recipe:
        system = combine(**recipe) if isinstance(recipe, Mapping) else read_recipe(recipe, encoding)
    elif members and not preset:
        system = _fused(members)
    else:
        ruled = "rules" in shared and not any(map(_reads_rules, beside))
        system = _extended(load_preset(preset or DEFAULT_PRESET), members, ruled)
    permit_services([system, *beside], as_list(service), named=bool(members))
    attach_runs([system, *beside], [RunFile.read(argument, encoding) for argument in runs])
    used_anyway = ("rules", "lexicon") if explained else ()
    own = beside if not members else [system, *beside]
    share_options([system, *beside], shared, encoding, used_anyway=used_anyway, keeping=own)
    if not second:
        return system
    if not (model or recipe or system.alias_ or members or "rules" in shared):
        system.called((preset or DEFAULT_PRESET).lower())
    first = Trained(inner=system).called(MODEL) if model else system
    return Cascade(members=[first, *second], depth=Cascade.depth if depth is None else depth)


def _fused(members: list[Ranker]) -> Ranker:
    return Fusion(members=members) if len(members) > 1 else members[0]


def as_ranker(system: Members) -> Ranker:
    return system if isinstance(system, Ranker) else build_system(rankers=system)


def _sole_preset(rankers: Members) -> str | None:
    """Alone, a preset's name chooses that preset, and is no member of anything."""
    only = rankers[0] if isinstance(rankers, list | tuple) and len(rankers) == 1 else rankers
    return only if isinstance(only, str) and only in preset_names() else None


def _check_language(model: Ranker, given: str, folder: PathLike) -> None:
    own, code = foreign_code(model.text_language_), language_code(given)
    if code != AUTO and foreign_code(Language(code)) != own:
        reads = NAMES[own].title() if own else "Arabic and English"
        raise InputError(f"this model reads {reads}; retrain with --language {code}", folder)


def _extended(preset: Ensemble, members: list[Ranker], ruled: bool) -> Ranker:
    """With those members too and, if rule files are given, one that reads them."""
    for member in members:
        if str(member) in map(str, preset.members):
            raise InputError(f"the preset has {member} already; drop that --ranker")
        preset = preset.adding(member)
    return preset.adding(parse_spec("rules")) if ruled and not _reads_rules(preset) else preset


def _reads_rules(ranker: Ranker) -> bool:
    return any("rules" in options_of(type(part)) for part in ranker.parts())


def named_members(given: Members) -> list[Ranker]:
    """Those that the user has just named, and whose services may thus be sent the text."""
    members = as_members(given)
    permit_services(members, [], named=True)
    return members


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
    keeping: Sequence[Ranker] | None = None,
) -> None:
    """Set options in every part that has them. A part's own setting stays.

    Where `keeping` lists some of the rankers, only theirs do. An encoding goes only where its
    file does, since it becomes part of the name.
    """
    parts = [part for ranker in rankers for part in open_parts(ranker)]
    kept = parts if keeping is None else [part for each in keeping for part in each.parts()]
    for name, value in _given(shared).items():
        having = [part for part in parts if name in options_of(type(part))]
        if name in _INHERITED:
            having = [ranker for ranker in rankers if ranker.side == "original"]
        if not having and name not in (*_ALWAYS_ACCEPTED, *used_anyway):
            warn(f"--{name} has no effect: no ranker here has that option")
        for part in having:
            if part not in kept or name not in changed_options(part):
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


def attach_runs(rankers: Sequence[Ranker], files: Sequence[RunFile]) -> None:
    """Files that the system does not name are left out, so a search's own list can be reused."""
    runs = {file.name: file.run for file in files if file.run}
    taken = [name for each in rankers for part in each.parts() for name in part.take_runs(runs)]
    if unused := [name for name in runs if name not in taken]:
        warn(f"not in the recipe as run:name=NAME, and so left out: {some(unused)}")


def save_model(ranker: Ranker, folder: PathLike, *, own_classes: bool = False) -> None:
    """Save a trained ranker, replacing any model already in `folder`.

    A class that no installed package declares needs `own_classes`: the promise that whichever
    program loads the model defines that class first.
    """
    if not isinstance(ranker, Ranker):
        raise InputError(f"a {type(ranker).__name__} is no model; save what `train` returns")
    check_savable(ranker, own_classes=own_classes)
    save_folder(ranker, folder, MODEL)


def load_model(folder: PathLike) -> Ranker:
    """Open a saved model. Nothing in it is ever run as code."""
    from cqarank.combination.migration import upgraded

    model = load_folder(Ranker, folder, MODEL, stored_class, upgraded)  # type: ignore[type-abstract]
    if model.fingerprint_:
        model.fingerprint_.check(folder)
    return model
