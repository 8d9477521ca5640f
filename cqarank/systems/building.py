"""Choosing the system to run: a preset, a recipe, some rankers, or a saved model."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import Annotated, Any

from cqarank.combination.cascade import Cascade
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, some, warn
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.remote import permit_services
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.given.trained import Trained, configurable_parts
from cqarank.rankers.options import changed_options, options_of
from cqarank.rankers.portable import check_savable
from cqarank.rankers.registry import parse_spec, stored_class
from cqarank.storage.encodings import Encodings, bind_to_inputs, encodings_for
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
from cqarank.validation import checked

DEFAULT_PRESET = "fast"
MODEL = "model"

_FILE_OPTIONS = ("corpus", "rules", "lexicon")
_ALWAYS_ACCEPTED = ("seed", "cache")
_INHERITED = ("language", "stop_words")
"""These options are set on a combiner alone, which passes them on to its members."""


@checked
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
    """Build a system for `rerank`, `train` or `ask`, with its options. The default is "fast".

    Choose the system with one of `preset`, `recipe`, `rankers` and `model`.

    Args:
        preset: "fast", "best", "paper" or "paper-contrastive".
        recipe: A recipe's file, as `cqarank search` writes one, or a dict of a recipe's keys.
        rankers: A ranker, or several to fuse. If `preset` is given too, they are added to it.
        model: The folder of a saved model.
        then: A second system, which scores each query's best candidates again.
        depth: How many candidates `then` scores. The default is 10.
        runs: The files of the members that are runs, each as "FILE" or "NAME=FILE".
        encoding: The encoding of runs, corpora, rules and term lists that are not UTF-8, as a name
            or as `{file: name}`.
        explained: Whether the ranking will be explained. The explanation reads `rules` and
            `lexicon`, so there is then no warning if no member does.
        service: The URLs to which a recipe or a model may send the text.
        beside: Rankers outside the system that should get the `shared` options too.
        **shared: Options for every member that has them. They override a recipe's settings, but
            not those written in `rankers`. `cqarank rankers` lists them all. The usual ones are:
            `corpus` is background text to learn from.
            `rules` is a folder of question-type rules, and `lexicon` lists your own term lists.
            `language` is the code of the text's language, and `stop_words` lists files of words.
            `order` is "auto", "use" or "ignore", and says whether to trust the engine's order.
            `prior` is the expected share of relevant pairs.
            `decide` is "accuracy" or "f1", and says what the true/false decisions aim at.
            `seed` decides all that is random, and `cache=False` keeps nothing on disk.

    Returns:
        A `Ranker`. It is not yet fitted, unless it is a `model`.

    Raises:
        InputError: If a file or an argument is wrong, or if two arguments each choose the system.

    Example:
        >>> system = cqarank.build_system(preset="fast", order="ignore")
        >>> run = cqarank.rerank("examples/arabic.xml", system)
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
        needs_rules = "rules" in shared and not any(map(_reads_rules, beside))
        system = _extended(load_preset(preset or DEFAULT_PRESET), members, needs_rules)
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
    """The preset's name, if `rankers` is only that. The preset is then the system itself."""
    only = rankers[0] if isinstance(rankers, list | tuple) and len(rankers) == 1 else rankers
    return only if isinstance(only, str) and only in preset_names() else None


def _check_language(model: Ranker, given: str, folder: PathLike) -> None:
    own, code = foreign_code(model.text_language_), language_code(given)
    if code != AUTO and foreign_code(Language(code)) != own:
        reads = NAMES[own].title() if own else "Arabic and English"
        raise InputError(f"this model reads {reads}; retrain with --language {code}", folder)


def _extended(preset: Ensemble, members: list[Ranker], needs_rules: bool) -> Ranker:
    """The preset with those members added. If it `needs_rules`, a member that reads them is too."""
    for member in members:
        if str(member) in map(str, preset.members):
            raise InputError(f"the preset has {member} already; drop that --ranker")
        preset = preset.adding(member)
    return (
        preset.adding(parse_spec("rules")) if needs_rules and not _reads_rules(preset) else preset
    )


def _reads_rules(ranker: Ranker) -> bool:
    return any("rules" in options_of(type(part)) for part in ranker.parts())


def named_members(given: Members) -> list[Ranker]:
    """Make rankers that the user has named directly, and let them send text to their services."""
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
    """Set the `shared` options in every part of these rankers that has them.

    A part keeps a value that it was given itself. If `keeping` lists some of the rankers, only the
    parts of those do. An option that no part has gives a warning, unless it is `used_anyway`. An
    encoding is set only in the parts that read its file, because it shows in a ranker's name.
    """
    parts = [part for ranker in rankers for part in configurable_parts(ranker)]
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
    # Note the files now, so that no output replaces them. A part may open them only later, or in
    # another process.
    note_input(*(file for part in parts for file in part.input_files()))
    if isinstance(encoding, str):
        files: list[Any] = [shared.get(name) or () for name in (*_FILE_OPTIONS, "stop_words")]
        listed = (each if isinstance(each, list | tuple) else [each] for each in files)
        encoding = bind_to_inputs(encoding, *chain(*listed))
    for part in parts:
        if own := encodings_for(part.input_files(), encoding):
            part.encoding += own


def attach_runs(rankers: Sequence[Ranker], files: Sequence[RunFile]) -> None:
    """Give each run file to the member that names it.

    A file that no member names is left out with a warning, and is no error. A recipe from a search
    can thus be used with the whole list of files that was searched.
    """
    runs = {file.name: file.run for file in files if file.run}
    taken = [name for each in rankers for part in each.parts() for name in part.take_runs(runs)]
    if unused := [name for name in runs if name not in taken]:
        warn(f"not in the recipe as run:name=NAME, and so left out: {some(unused)}")


@checked
def save_model(
    model: Annotated[Ranker, "what `train` returns"], folder: PathLike, *, own_classes: bool = False
) -> None:
    """Save a model in a folder, replacing any model that is there. No code is saved.

    Args:
        model: What `train` returned.
        folder: Where to save it.
        own_classes: Whether the model may hold `Ranker` classes that no installed package
            declares. The program that loads it must then define those classes first.

    Raises:
        InputError: If the model holds a function or an undeclared class, or if the folder cannot
            be written or holds something else.

    Example:
        >>> cqarank.save_model(cqarank.train("examples/arabic.xml", "bm25"), "model")
    """
    check_savable(model, own_classes=own_classes)
    save_folder(model, folder, MODEL)


@checked
def load_model(folder: PathLike) -> Ranker:
    """Open a saved model. Nothing in it is ever run as code.

    Args:
        folder: The folder that `save_model` or `cqarank train` wrote.

    Returns:
        The model, which is a trained `Ranker`.

    Raises:
        InputError: If the folder holds no model, a damaged one, or one of a later format.

    Example:
        >>> cqarank.save_model(cqarank.train("examples/arabic.xml", "bm25"), "model")
        >>> run = cqarank.rerank("examples/arabic.xml", cqarank.load_model("model"))
    """
    from cqarank.combination.migration import upgraded

    model = load_folder(Ranker, folder, MODEL, stored_class, upgraded)  # type: ignore[type-abstract]
    if model.fingerprint_:
        model.fingerprint_.check(folder)
    return model
