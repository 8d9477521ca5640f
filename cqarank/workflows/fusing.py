"""Combining run files, with no need for the threads that they rank."""

from collections.abc import Sequence

import numpy as np

from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, warn
from cqarank.evaluation.folds import out_of_fold
from cqarank.formats.alignment import align_run
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.options import convert_options
from cqarank.storage.reading import PathLike
from cqarank.threads import UNLABELLED, Gold, Labels, Run
from cqarank.workflows.pools import check_distinct
from cqarank.workflows.recipes import read_recipe
from cqarank.workflows.systems import attach_runs


def build_fusion(
    files: Sequence[RunFile], recipe: PathLike | Ensemble | None = None, **settings: object
) -> Fusion:
    """The recipe's fusion of these files, or else one of them all with these settings."""
    if not files:
        raise InputError("there are no runs to fuse; give each with --run FILE")
    given = {name: value for name, value in settings.items() if value is not None}
    if recipe is None:
        fusion = Fusion(members=list(files), **convert_options(Fusion, given))
        if "level" in given and fusion.threshold in ("none", "tuned"):
            warn("--level has no effect without --threshold global, local or combined")
        return fusion
    if given:
        raise InputError(f"--recipe sets --{next(iter(given))} itself; give only one of them")
    return _with_files(recipe if isinstance(recipe, Ensemble) else read_recipe(recipe), files)


def fuse(fusion: Fusion, gold: Gold | None = None, folds: int = 5, seed: int = 0) -> Run:
    """In the first run's line order. What is learned from `gold` is learned out of fold."""
    runs = [run for member in fusion.members if (run := member.given_run)]
    first = runs[0]
    pairs, reference = (gold.pairs, gold.source) if gold else (first.pairs, first.name)
    aligned = [align_run(run, pairs, reference) for run in runs]
    if not fusion.learns:
        unknown = Labels(np.full(len(pairs), UNLABELLED), np.ones(len(pairs)))
        fused = fusion.clone().fuse(aligned, unknown)
    elif gold:
        fused = out_of_fold(
            lambda visible: fusion.clone().fuse(aligned, visible), pairs, gold.labels, folds, seed
        )
    else:
        raise InputError(
            "learned weights and a tuned threshold need labels; give --gold, or `train` the recipe"
        )
    return align_run(fused, first.pairs, first.name)


def _with_files(recipe: Ensemble, files: Sequence[RunFile]) -> Fusion:
    """Files that the recipe does not name are left out, so a search's own list can be reused."""
    check_distinct(files)
    fusion = recipe.clone()
    attach_runs(fusion, files)
    if not isinstance(fusion, Fusion) or not all(m.take_runs({}) for m in fusion.members):
        raise InputError("this recipe is not a fusion of run files alone; give it to `rerank`")
    for name in (member.label for member in fusion.members if not member.given_run):
        raise InputError(f"no file for the recipe's member {name!r}; give --run {name}=FILE")
    return fusion
