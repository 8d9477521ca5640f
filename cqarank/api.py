"""The Python API: files or pandas DataFrames in, DataFrames out. A DataFrame has a row a pair."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike as FilePath
from typing import Any, TypedDict, Unpack

import pandas as pd

from cqarank.combination.ensemble import Ensemble
from cqarank.evaluation.coverage import Missing
from cqarank.formats import frames, run_writers
from cqarank.formats.run_files import read_gold, read_run
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import RunFile, stem_of
from cqarank.search.findings import Findings
from cqarank.search.plan import Plan
from cqarank.storage.encodings import Encodings, as_options, with_main
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Run
from cqarank.workflows import evaluating, fusing, ranking, searching
from cqarank.workflows.inputs import Reading
from cqarank.workflows.pools import build_pool
from cqarank.workflows.systems import DEFAULT_PRESET, build_system, preset_names
from cqarank.workflows.training_inputs import load_training

Data = pd.DataFrame | PathLike
Judgments = frames.Judgments | PathLike
Runs = Judgments | Sequence[Judgments] | Mapping[str, Judgments]
System = Ranker | str | Sequence[str]
"""A ranker, a preset's name, a ranker's spec, or several specs to fuse."""


class ReadOptions(TypedDict, total=False):
    task: Task | None
    encoding: Encodings
    gold: PathLike | None
    translation: PathLike | None


def read(path: PathLike, **options: Unpack[ReadOptions]) -> pd.DataFrame:
    """The pairs of a thread file."""
    return frames.frame_of_dataset(as_dataset(path, options))


def rerank(
    data: Data, system: System = DEFAULT_PRESET, **options: Unpack[ReadOptions]
) -> pd.DataFrame:
    """A rank, a score and a decision for every pair, in the official line order."""
    threads = as_dataset(data, options, labelled=False).threads
    return _run_frame(ranking.rerank(as_ranker(system), threads), data)


def train(data: Data, system: System = DEFAULT_PRESET, **options: Unpack[ReadOptions]) -> Ranker:
    """A model, for `rerank` and `save_model`. A path may name an archive or an index too."""
    if isinstance(data, pd.DataFrame):
        return ranking.train(as_ranker(system), as_dataset(data, options))
    return ranking.train(as_ranker(system), load_training(_reading(options), data))


def crossval(
    data: Data,
    system: System = DEFAULT_PRESET,
    *,
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> pd.DataFrame:
    """As `rerank`, with each thread scored by a model that never saw its labels."""
    run = ranking.crossval(as_ranker(system), as_dataset(data, options), folds, seed)
    return _run_frame(run, data)


def evaluate(
    gold: Judgments,
    runs: Runs,
    *,
    metrics: Iterable[object] = (),
    baseline: str | None = None,
    missing: Missing = "error",
    baselines: bool = False,
    per_query: bool = False,
    task: Task | None = None,
    encoding: Encodings = None,
    seed: int = 0,
) -> pd.DataFrame:
    """A row of metrics a run or, with `per_query`, a row for each run and query.

    `metrics` are names, or ir_measures' own objects.
    """
    named = as_options(encoding)
    names = [metrics] if isinstance(metrics, str) else list(map(str, metrics))
    labels, given = as_gold(gold, task, named), as_runs(runs, named)
    evaluation = evaluating.evaluate(labels, given, missing, seed, metrics=names, baseline=baseline)
    scored = evaluation.runs + (evaluation.baselines if baselines else [])
    if per_query:
        rows = [{"run": run.name} | row for run in scored for row in evaluation.per_query(run)]
        return pd.DataFrame(rows)
    return pd.DataFrame(map(evaluation.record, scored)).set_index("run")


def search(
    gold: Judgments,
    rankers: Sequence[str] = (),
    runs: Runs = (),
    *,
    corpus: Sequence[PathLike] = (),
    rules: PathLike | None = None,
    lexicon: Sequence[PathLike] = (),
    language: str | None = None,
    stop_words: Sequence[PathLike] = (),
    reading: ReadOptions | None = None,
    **plan: Any,
) -> Findings:
    """The best combinations of some ranker specs and runs, or else of the default pool.

    Other keywords are those of `Plan`: `objective`, `max_size`, `include`, `top`, `folds`...
    """
    if plan.get("objective") is not None:
        plan["objective"] = str(plan["objective"])
    planned, options = Plan(**plan), reading or {}
    shared = {"corpus": corpus, "rules": rules, "lexicon": lexicon, "seed": planned.seed}
    shared |= {"language": language, "stop_words": stop_words}
    encoding = as_options(options.get("encoding"))
    pool = build_pool(rankers, as_members(runs, encoding), encoding, (), **shared)
    if all(member.given_run for member in pool) and not options.get("gold"):
        return searching.search(as_gold(gold, options.get("task"), encoding), pool, planned)
    return searching.search(as_dataset(_as_data(gold), options), pool, planned)


def fuse(
    runs: Runs,
    recipe: PathLike | Ensemble | None = None,
    *,
    gold: Judgments | None = None,
    missing: Missing = "error",
    depth: int | None = None,
    encoding: Encodings = None,
    folds: int = 5,
    seed: int = 0,
    **settings: object,
) -> pd.DataFrame:
    """One run from several: by a recipe, a system that `search` found, or a recipe's settings."""
    listed = _listed(runs)
    fusion = fusing.build_fusion(as_members(listed, encoding), recipe, **settings)
    labels = None if gold is None else as_gold(gold, None, with_main(encoding))
    fused = fusing.fuse(fusion, labels, folds, seed, missing=missing, depth=depth)
    first = next(iter(listed.values() if isinstance(listed, dict) else listed))
    frame = frames.frame_of_run(fused)
    return frames.titled_like(first, frame) if isinstance(first, pd.DataFrame) else frame


def write_run(run: pd.DataFrame, path: PathLike, form: RunFormat | None = None) -> None:
    """Write what `rerank` gave. The format follows the file's name unless it is given."""
    run_writers.write_run(frames.run_as_ranked(run), path, form)


def _run_frame(run: Run, data: Data) -> pd.DataFrame:
    frame = frames.frame_of_run(run)
    return frames.with_ids_of(data, frame) if isinstance(data, pd.DataFrame) else frame


def as_ranker(system: System) -> Ranker:
    if isinstance(system, Ranker):
        return system
    if isinstance(system, str) and system in preset_names():
        return build_system(preset=system)
    return build_system(rankers=system)


def as_dataset(data: Data, options: ReadOptions, *, labelled: bool = True) -> Dataset:
    reading = _reading(options)
    if isinstance(data, pd.DataFrame):
        return reading.complete(frames.dataset_of_frame(data, labelled=labelled))
    return reading.load(data, labelled=labelled)


def _reading(options: ReadOptions) -> Reading:
    if unknown := options.keys() - ReadOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword {min(unknown)!r}; system options go to build_system")
    gold, translation = options.get("gold"), options.get("translation")
    return Reading(
        options.get("task"),
        options.get("encoding"),
        [gold] if gold else [],
        [translation] if translation else [],
    )


def as_gold(gold: Judgments, task: Task | None = None, encoding: Encodings = None) -> Gold:
    if not isinstance(gold, str | FilePath):
        return frames.gold_of_frame(frames.as_frame(gold))
    return read_gold(gold, task, with_main(encoding, gold))


def as_members(runs: Runs, encoding: Encodings = None) -> list[RunFile]:
    """A run's name is its key, or else its file's stem."""
    runs = _listed(runs)
    named = isinstance(runs, Mapping)
    return [
        RunFile.of(run.name if named else stem_of(run.name), run) for run in as_runs(runs, encoding)
    ]


def as_runs(runs: Runs, encoding: Encodings = None) -> list[Run]:
    listed = _listed(runs)
    if not isinstance(listed, dict):
        listed = {
            f"run {number}" if isinstance(run, pd.DataFrame) else str(run): run
            for number, run in enumerate(listed, 1)
        }
    return [
        frames.run_of_frame(run, name)
        if isinstance(run, pd.DataFrame)
        else replace(read_run(run, encoding), name=name)
        for name, run in listed.items()
    ]


def _listed(runs: Any) -> list[Data] | dict[str, Data]:
    """One run of ir_measures' is itself a list of tuples, or a dict of dicts of scores."""
    if isinstance(runs, pd.DataFrame | str | FilePath):
        return [runs]
    if isinstance(runs, Mapping):
        first = next(iter(runs.values()), None)
        if isinstance(first, Mapping) and not any(isinstance(v, Mapping) for v in first.values()):
            return [_as_data(runs)]
        return {name: _as_data(run) for name, run in runs.items()}
    runs = list(runs)
    return [_as_data(runs)] if runs and hasattr(runs[0], "_fields") else list(map(_as_data, runs))


def _as_data(judgments: Judgments) -> Data:
    return judgments if isinstance(judgments, str | FilePath) else frames.as_frame(judgments)
