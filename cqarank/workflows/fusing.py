"""Combining run files, with no need for the threads that they rank."""

from collections.abc import Sequence

import numpy as np

from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError, some, warn
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.folds import out_of_fold
from cqarank.formats.alignment import (
    in_order_of,
    labels_of,
    locate,
    locate_all,
    locate_queries,
    refuse_extra_pairs,
    union,
)
from cqarank.rankers.given.run_file import RunFile
from cqarank.rankers.options import convert_options
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.systems.building import attach_runs
from cqarank.systems.pools import check_distinct
from cqarank.systems.recipes import read_recipe
from cqarank.threads import UNLABELLED, Gold, Labels, Pairs, Run


def build_fusion(
    files: Sequence[RunFile],
    recipe: PathLike | Ensemble | None = None,
    encoding: Encodings = None,
    **settings: object,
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
    ensemble = recipe if isinstance(recipe, Ensemble) else read_recipe(recipe, encoding)
    return _with_files(ensemble, files)


def fuse(
    fusion: Fusion,
    gold: Gold | None = None,
    folds: int = 5,
    seed: int = 0,
    *,
    missing: Missing = "error",
    depth: int | None = None,
) -> Run:
    """One run with every pair of any run, in the order of the first.

    If the fusion learns from `gold`, each query is scored without its own labels.
    """
    if depth is not None and depth < 1:
        raise InputError("--depth must be 1 or more")
    runs = [run for member in fusion.members if (run := member.given_run)]
    lines = _pairs_to_fuse(runs, missing, pooled=bool(gold and gold.pooled))
    pairs = lines
    if gold and not (gold.pooled or gold.partial):
        refuse_extra_pairs(lines, runs[0].name, gold.pairs, gold.source)
        # The folds follow the gold's order, as they do in a search.
        pairs = gold.pairs
    aligned = [in_order_of(pairs, run) for run in runs]
    if not fusion.learns:
        unknown = Labels(np.full(len(pairs), UNLABELLED), np.ones(len(pairs)))
        fused = fusion.clone().fuse(aligned, unknown)
    elif gold:
        labels = gold.labels if pairs is gold.pairs else labels_of(pairs, gold)
        fused = out_of_fold(
            lambda visible: fusion.clone().fuse(aligned, visible), pairs, labels, folds, seed
        )
    else:
        raise InputError(
            "learned weights and a tuned threshold need labels; give --gold, or `train` the recipe"
        )
    fused = in_order_of(lines, fused)
    return in_order_of(lines.where(lines.ranks(fused.scores) <= depth), fused) if depth else fused


def _pairs_to_fuse(runs: Sequence[Run], missing: Missing, *, pooled: bool) -> Pairs:
    """The pairs that the fused run will have.

    Runs with true/false decisions, such as SemEval's, all answer one list of pairs. A pair that one
    of them lacks is therefore a mistake. Other runs may each retrieve different documents.
    """
    first, *others = runs
    exact = all(run.decided for run in runs) and not pooled
    remedy = f"leave it out, give it every pair of {first.name}, or choose --missing skip or zero"
    for run in others if exact and missing == "error" else ():
        locate_all(first.pairs, run.pairs, run.name, remedy)
        locate_all(run.pairs, first.pairs, first.name, remedy.replace(first.name, run.name))
    pairs = union(first.pairs, [run.pairs for run in others])
    whole = np.ones(len(pairs.sizes), dtype=bool)
    for run in runs:
        if exact:
            lacking = pairs.total(locate(pairs, run.pairs) < 0) > 0
        else:
            lacking = locate_queries(pairs, run.pairs) < 0
        if lacking.any():
            fate = "left out" if missing == "skip" else "fused without it"
            warn(f"{run.name}: incomplete queries {fate}: {some(pairs.queries_named(lacking))}")
        whole &= ~lacking
    if missing == "skip" and not whole.any():
        raise InputError("no query is whole in every run; try --missing zero")
    return pairs.take(np.flatnonzero(whole))[0] if missing == "skip" else pairs


def _with_files(recipe: Ensemble, files: Sequence[RunFile]) -> Fusion:
    """The recipe's fusion, with each of its members given its run file."""
    check_distinct(files)
    fusion = recipe.clone()
    attach_runs([fusion], files)
    if not isinstance(fusion, Fusion) or not all(m.take_runs({}) for m in fusion.members):
        raise InputError("this recipe is not a fusion of run files alone; give it to `rerank`")
    for name in (member.label for member in fusion.members if not member.given_run):
        raise InputError(f"no file for the recipe's member {name!r}; give --run {name}=FILE")
    return fusion
