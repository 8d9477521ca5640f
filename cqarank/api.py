"""The Python API: files or pandas DataFrames in, DataFrames out. A DataFrame has a row a pair."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.evaluation.coverage import Missing
from cqarank.formats import frames, run_writers
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.base import Ranker
from cqarank.reports.notebook import Ablation, EvaluationFrame, Findings, Tuning
from cqarank.search.plan import Plan
from cqarank.storage.encodings import Encodings, as_options, with_main
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Run
from cqarank.workflows import ablating, evaluating, fusing, ranking, searching, tuning
from cqarank.workflows.arguments import (
    Data,
    Judgments,
    ReadOptions,
    Runs,
    as_data,
    as_dataset,
    as_gold,
    as_metrics,
    as_run_files,
    as_runs,
    listed_runs,
)
from cqarank.workflows.pools import build_pool
from cqarank.workflows.recipes import Members, as_members, combine
from cqarank.workflows.seeds import crossval_seeds
from cqarank.workflows.systems import DEFAULT_PRESET, as_ranker, named_members
from cqarank.workflows.testbeds import as_ensemble, leaves_of


def read(path: PathLike, **options: Unpack[ReadOptions]) -> pd.DataFrame:
    """The pairs of a thread file."""
    return frames.frame_of_dataset(as_dataset(path, options))


def rerank(
    data: Data, system: Members = DEFAULT_PRESET, **options: Unpack[ReadOptions]
) -> pd.DataFrame:
    """A rank, a score and a decision for every pair, in the official line order."""
    threads = as_dataset(data, options, labelled=False).threads
    return _run_frame(ranking.rerank(as_ranker(system), threads), data)


def rank(query: str, texts: Iterable[str], system: Members = DEFAULT_PRESET) -> pd.DataFrame:
    """The texts, best first, each indexed by its place in the list. Ties keep that order."""
    threads = frames.threads_of_texts(query, texts)
    run = ranking.rerank(as_ranker(system), threads)
    ranked = pd.DataFrame(
        {
            "text": threads.texts("question"),
            "rank": 0,
            "score": run.scores,
            "relevant": run.decisions,
        }
    ).sort_values("score", ascending=False, kind="stable")
    return ranked.assign(rank=range(1, len(ranked) + 1))


def train(data: Data, system: Members = DEFAULT_PRESET, **options: Unpack[ReadOptions]) -> Ranker:
    """A model, for `rerank` and `save_model`. `data` may be an archive, or an index's folder."""
    return ranking.train(as_ranker(system), as_dataset(data, options, archives=True))


def crossval(
    data: Data,
    system: Members = DEFAULT_PRESET,
    *,
    folds: int = 5,
    seed: int = 0,
    seeds: int | None = None,
    **options: Unpack[ReadOptions],
) -> pd.DataFrame:
    """As `rerank`, with each thread scored by a model that never saw its labels.

    With `seeds`, the scores are the mean of so many repeats, each with the next seed. The frame's
    `attrs["seeds"]` then has each seed's figures, and their mean and spread.
    """
    ranker, dataset = as_ranker(system), as_dataset(data, options)
    if seeds is None:
        return _run_frame(ranking.crossval(ranker, dataset, folds, seed), data)
    repeats = crossval_seeds(ranker, dataset, folds, seed, seeds)
    frame = _run_frame(repeats.run, data)
    frame.attrs["seeds"] = repeats.record()
    return frame


def evaluate(
    gold: Judgments,
    runs: Runs,
    *,
    metrics: Iterable[object] = (),
    baseline: str | None = None,
    missing: Missing = "error",
    model_labels: Judgments | None = None,
    baselines: bool = False,
    per_query: bool = False,
    task: Task | None = None,
    encoding: Encodings = None,
    seed: int = 0,
) -> pd.DataFrame:
    """A row of metrics a run or, with `per_query`, a row for each run and query.

    `metrics` are names, or ir_measures' own objects. `model_labels` are a model's labels of many
    queries, whose bias the few in `gold` correct.
    """
    named, names = as_options(encoding), as_metrics(metrics)
    labels, given = as_gold(gold, task, named), as_runs(runs, named)
    against = None if baseline is None else str(baseline)
    predicted = None if model_labels is None else as_gold(model_labels, task, named)
    evaluation = evaluating.evaluate(
        labels, given, missing, seed, metrics=names, baseline=against, model_labels=predicted
    )
    scored = evaluation.runs + (evaluation.baselines if baselines else [])
    if per_query:
        rows = [{"run": run.name} | row for run in scored for row in evaluation.per_query(run)]
        return pd.DataFrame(rows)
    frame = pd.DataFrame(map(evaluation.record, scored)).set_index("run")
    return EvaluationFrame.of(frame, evaluation)


def search(
    gold: Judgments,
    rankers: Members = (),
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
    """The best combinations of some rankers and runs, or else of the default pool.

    Other keywords are those of `Plan`: `objective`, `max_size`, `include`, `top`, `folds`...
    """
    if plan.get("objective") is not None:
        plan["objective"] = str(plan["objective"])
    planned, options = Plan(**plan), reading or {}
    shared = {"corpus": corpus, "rules": rules, "lexicon": lexicon, "seed": planned.seed}
    shared |= {"language": language, "stop_words": stop_words}
    encoding = as_options(options.get("encoding"))
    pool = build_pool(rankers, as_run_files(runs, encoding), encoding, (), **shared)
    return Findings(**vars(searching.search(_labelled(gold, pool, options), pool, planned)))


def tune(
    data: Judgments,
    ranker: Members,
    grid: tuning.OptionGrid,
    *,
    runs: Runs = (),
    objective: object = None,
    missing: Missing = "error",
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Tuning:
    """Every combination of `grid`'s values, for a ranker's options or a function's keywords.

    `runs` are fused with the ranker. With `ranker=()` they are fused alone: `data` may then be
    any gold, and `missing` says what to do where one lacks a query. The `objective` is map or, for
    TREC runs and qrels, AP.
    """
    files = as_run_files(runs, as_options(options.get("encoding")))
    pool = files if files and not as_members(ranker) else [_named(ranker), *files]
    tuned = Fusion(members=list(pool)) if files else pool[0]
    labelled = _labelled(data, pool, options)
    metric, named = None if objective is None else str(objective), options.get("encoding")
    found = tuning.tune(tuned, labelled, grid, metric, folds, seed, encoding=named, missing=missing)
    return Tuning(**vars(found))


def ablate(
    data: Judgments,
    system: Members = (),
    add: Members = (),
    *,
    runs: Runs = (),
    metrics: Iterable[object] = (),
    missing: Missing = "error",
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Ablation:
    """The system without each member in turn, and with each of `add`, against the whole.

    `runs` are further members. With no `system`, it is `fast` or else the fusion of the runs, for
    which `data` may be any gold, and `missing` says what to do where one lacks a query.
    """
    files, added = as_run_files(runs, as_options(options.get("encoding"))), named_members(add)
    whole: Ranker = Fusion(members=[]) if files and not as_members(system) else as_ranker(system)
    for file in files:
        whole = as_ensemble(whole).adding(file)
    labelled = _labelled(data, leaves_of(whole, added), options)
    found = ablating.ablate(whole, labelled, added, as_metrics(metrics), folds, seed, missing)
    return Ablation(**vars(found))


def fuse(
    runs: Runs,
    recipe: PathLike | Ensemble | Mapping[str, Any] | None = None,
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
    listed = listed_runs(runs)
    recipe = combine(**recipe) if isinstance(recipe, Mapping) else recipe
    fusion = fusing.build_fusion(as_run_files(listed, encoding), recipe, encoding, **settings)
    labels = None if gold is None else as_gold(gold, None, with_main(encoding))
    fused = fusing.fuse(fusion, labels, folds, seed, missing=missing, depth=depth)
    first = next(iter(listed.values() if isinstance(listed, dict) else listed))
    frame = frames.frame_of_run(fused)
    return frames.titled_like(first, frame) if isinstance(first, pd.DataFrame) else frame


def write_run(run: frames.Judgments, path: PathLike, form: RunFormat | None = None) -> None:
    """Write what `rerank` gave. The format follows the file's name unless it is given."""
    run_writers.write_run(frames.run_as_ranked(frames.as_frame(run)), path, form)


def _labelled(data: Judgments, members: Sequence[Ranker], options: ReadOptions) -> Dataset | Gold:
    """Rankers need the threads' text, while run files need only the labels."""
    if all(member.given_run for member in members) and options.get("gold") is None:
        return as_gold(data, options.get("task"), as_options(options.get("encoding")))
    return as_dataset(as_data(data), options)


def _named(system: Members) -> Ranker:
    """A preset goes by its name."""
    ranker = as_ranker(system)
    return ranker.called(system) if isinstance(system, str) and ranker.combines else ranker


def _run_frame(run: Run, data: Data) -> pd.DataFrame:
    frame = frames.frame_of_run(run)
    return frames.answering(data, frame) if isinstance(data, pd.DataFrame) else frame
