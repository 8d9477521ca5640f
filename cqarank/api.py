"""The Python functions for threads and runs. They take files or pandas DataFrames."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from cqarank.arguments.files import Paths
from cqarank.arguments.threads_and_runs import (
    Data,
    Judgments,
    Metrics,
    ReadOptions,
    Runs,
    Texts,
    as_data,
    as_dataset,
    as_gold,
    as_metrics,
    as_run_files,
    as_runs,
    listed_runs,
)
from cqarank.combination.ensemble import Ensemble
from cqarank.combination.fusion import Fusion
from cqarank.evaluation.coverage import Missing
from cqarank.formats import frames, run_writers
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.base import Ranker
from cqarank.reports.notebook import Ablation, EvaluationFrame, Findings, Tuning
from cqarank.search.plan import Plan
from cqarank.storage.encodings import Encodings, as_options, bind_to_inputs
from cqarank.storage.reading import PathLike
from cqarank.systems.building import DEFAULT_PRESET, as_ranker, named_members
from cqarank.systems.pools import build_pool
from cqarank.systems.recipes import Members, as_members, combine
from cqarank.threads import Dataset, Gold, Run
from cqarank.validation import checked
from cqarank.workflows import ablating, evaluating, fusing, ranking, searching, tuning
from cqarank.workflows.seeds import crossval_seeds
from cqarank.workflows.variant_scoring import as_ensemble, fused_members


@checked
def read(path: PathLike, **options: Unpack[ReadOptions]) -> pd.DataFrame:
    """Read the pairs of a thread file.

    Args:
        path: SemEval XML, JSON Lines, a table or, with `queries` and `documents`, a TREC run.
        **options: `task` is the SemEval subtask to read. `encoding` names the encoding of a file
            that is not UTF-8. `gold` gives labels from elsewhere. `translation` is a file with the
            threads' translation. `queries` and `documents` hold the texts of a TREC run.

    Returns:
        A DataFrame with a row for each pair of a query and a candidate.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> pairs = cqarank.read("examples/arabic.xml")
        >>> pairs["query_id"].nunique()
        6
    """
    return frames.frame_of_dataset(as_dataset(path, options))


@checked
def rerank(
    data: Data, system: Members = DEFAULT_PRESET, **options: Unpack[ReadOptions]
) -> pd.DataFrame:
    """Score each candidate of each thread. No label is read.

    For the reasons behind each score, run `cqarank rerank FILE --explain -o why.jsonl`.

    Args:
        data: A thread file's path, or a DataFrame with the columns that `read` gives.
        system: A preset's name, a ranker's spec, a model, or a function of the pairs. A list of
            them is fused.
        **options: How to read the input, as for `read`.

    Returns:
        A DataFrame with a row for each pair, in the official line order, and the columns
        `query_id`, `candidate_id`, `rank`, `score` and `relevant`. Input in PyTerrier's columns is
        answered in those, best first.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> run = cqarank.rerank("examples/arabic.xml")
        >>> list(run.columns)
        ['query_id', 'candidate_id', 'rank', 'score', 'relevant']
    """
    threads = as_dataset(data, options, labelled=False).threads
    return _run_frame(ranking.rerank(as_ranker(system), threads), data)


@checked
def rank(query: str, texts: Texts, system: Members = DEFAULT_PRESET) -> pd.DataFrame:
    """Rank a list of strings for one query.

    Args:
        query: The question that was asked.
        texts: The candidates.
        system: A preset's name, a ranker's spec, a model, or a function of the pairs. A list of
            them is fused.

    Returns:
        A DataFrame of `text`, `rank`, `score` and `relevant`, best first. Each row is indexed by
        its text's place in the list, and ties keep that order.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> texts = ["Why does my knee hurt?", "What helps a migraine?"]
        >>> cqarank.rank("How is migraine treated?", texts).index.tolist()
        [1, 0]
    """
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


@checked
def train(data: Data, system: Members = DEFAULT_PRESET, **options: Unpack[ReadOptions]) -> Ranker:
    """Fit a system to a forum's text and, where there are any, to its labels.

    Args:
        data: Threads, as for `rerank`, or else an archive or an index's folder.
        system: A preset's name, a ranker's spec, a model, or a function of the pairs. A list of
            them is fused. It is not altered.
        **options: How to read the input, as for `read`.

    Returns:
        A model, for `rerank` and `save_model`. It scores a thread alike in any batch.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> model = cqarank.train("examples/arabic.xml", "bm25")
        >>> run = cqarank.rerank("examples/arabic.xml", model)
    """
    return ranking.train(as_ranker(system), as_dataset(data, options, archives=True))


@checked
def crossval(
    data: Data,
    system: Members = DEFAULT_PRESET,
    *,
    folds: int = 5,
    seed: int = 0,
    seeds: int | None = None,
    **options: Unpack[ReadOptions],
) -> pd.DataFrame:
    """Score each thread with a model that never saw its labels.

    Args:
        data: A thread file's path, or a DataFrame with the columns that `read` gives. It needs
            labels.
        system: A preset's name, a ranker's spec, a model, or a function of the pairs. A list of
            them is fused.
        folds: How many parts the threads are split into, each held out in turn.
        seed: It decides that split.
        seeds: How often to repeat, each time with the next seed. The scores are then the means, and
            the result's `attrs["seeds"]` has each seed's figures and their spread.
        **options: How to read the input, as for `read`.

    Returns:
        A run, as `rerank` gives.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> run = cqarank.crossval("examples/arabic.xml", "lexical", folds=3)
    """
    ranker, dataset = as_ranker(system), as_dataset(data, options)
    if seeds is None:
        return _run_frame(ranking.crossval(ranker, dataset, folds, seed), data)
    repeats = crossval_seeds(ranker, dataset, folds, seed, seeds)
    frame = _run_frame(repeats.run, data)
    frame.attrs["seeds"] = repeats.record()
    return frame


@checked
def evaluate(
    gold: Judgments,
    runs: Runs,
    *,
    metrics: Metrics = (),
    baseline: PathLike | int | None = None,
    missing: Missing = "error",
    model_labels: Judgments | None = None,
    baselines: bool = False,
    per_query: bool = False,
    task: Task | None = None,
    encoding: Encodings = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Measure runs against labels.

    Args:
        gold: Labelled threads, a gold file or qrels, as a path or a DataFrame.
        runs: A run, a list of runs, or a dict that names them. Each is a path or a DataFrame.
        metrics: Names such as "nDCG@10", or ir_measures' own objects. The default suits the gold.
        baseline: The name of the run that the others are tested against.
        missing: What to do where a run lacks a query: "error" refuses it, "skip" leaves the query
            out, and "zero" scores it as 0.
        model_labels: A model's labels of many queries, whose bias the few in `gold` correct.
        baselines: Whether to add rows for the built-in baselines.
        per_query: Whether to give a row for each run and query.
        task: The SemEval subtask whose labels to read.
        encoding: The encoding of files that are not UTF-8, as a name or as `{file: name}`.
        seed: It decides the resampling behind intervals and tests.

    Returns:
        A DataFrame with a row for each run, indexed by the run's name. It has a column for each
        metric, and further columns for the confidence intervals and the significance tests.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> run = cqarank.rerank("examples/arabic.xml")
        >>> bool(cqarank.evaluate("examples/arabic.xml", run)["map"].item() > 0.5)
        True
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


@checked
def search(
    gold: Judgments,
    rankers: Members = (),
    runs: Runs = (),
    *,
    corpus: Paths = (),
    rules: PathLike | None = None,
    lexicon: Paths = (),
    language: str | None = None,
    stop_words: Paths = (),
    reading: ReadOptions | None = None,
    **plan: Any,
) -> Findings:
    """Find the best combinations of some rankers and runs, or else of the default pool.

    Args:
        gold: Labelled threads or, where there are only `runs`, any gold.
        rankers: The rankers to combine, each as `rerank` takes a system.
        runs: Other systems' runs to combine with them.
        corpus: Further text for the rankers that learn from text.
        rules: A folder of question-type rules, in place of the shipped ones.
        lexicon: Your own term lists.
        language: The code of the text's language, if it should not be detected.
        stop_words: Files of more words to leave out.
        reading: How to read `gold`, as a dict of the options of `read`.
        **plan: How to search. Each keyword is optional:
            `objective` is the metric to raise. The default is map or, for TREC runs, AP.
            `missing` says what to do where a run lacks a query, as for `evaluate`.
            `scorings` lists the ways to merge scores: "ave", "max", "mnz", "rrf" and "borda".
            `scaling` says how each member's scores are scaled within a query.
            `max_size` is the most members that a combination may have.
            `include` lists the names of the members that every combination must have.
            `top` is how many of the best combinations to keep.
            `strategy` is "exhaustive", "greedy", or "beam" with its `beam_width`.
            `learn_weights` and `tune_threshold` refine the recommended combination.
            `folds`, `seed` and `seeds` set the cross-validation, as for `crossval`.
            `cache=False` neither reads nor writes the rankers' scores on disk.
            `jobs` is the number of cores to use, and `scheduler` a Dask cluster's address.

    Returns:
        The `Findings`. Their `system()` is the best combination, and their `record()` has its
        figures on held-out threads.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> found = cqarank.search("examples/arabic.xml", ["bm25", "terms"], folds=3)
        >>> run = cqarank.rerank("examples/arabic.xml", found.system())
    """
    if plan.get("objective") is not None:
        plan["objective"] = str(plan["objective"])
    planned, options = Plan(**plan), reading or {}
    shared = {"corpus": corpus, "rules": rules, "lexicon": lexicon, "seed": planned.seed}
    shared |= {"language": language, "stop_words": stop_words}
    encoding = as_options(options.get("encoding"))
    pool = build_pool(rankers, as_run_files(runs, encoding), encoding, (), **shared)
    return Findings(**vars(searching.search(_labelled(gold, pool, options), pool, planned)))


@checked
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
    """Try every combination of some options' values, and measure the choice on held-out threads.

    Args:
        data: Labelled threads or, with `ranker=()`, any gold.
        ranker: The system to tune. With `()`, the `runs` are fused alone.
        grid: The values to try for each of a ranker's options, or of a function's keywords.
        runs: Runs that are fused with the ranker.
        objective: The metric to raise. The default is map or, for TREC runs and qrels, AP.
        missing: What to do where a run lacks a query: "error" refuses it, "skip" leaves the query
            out, and "zero" scores it as 0.
        folds: How many parts the threads are split into, each held out in turn.
        seed: It decides that split.
        **options: How to read the input, as for `read`.

    Returns:
        A `Tuning`. Its `frame()` is a table of the settings, and its `system()` is the best one.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> tuned = cqarank.tune("examples/arabic.xml", "bm25", {"b": [0.3, 0.75]}, folds=3)
        >>> run = cqarank.rerank("examples/arabic.xml", tuned.system())
    """
    files = as_run_files(runs, as_options(options.get("encoding")))
    pool = files if files and not as_members(ranker) else [_named(ranker), *files]
    tuned = Fusion(members=list(pool)) if files else pool[0]
    labelled = _labelled(data, pool, options)
    metric, named = None if objective is None else str(objective), options.get("encoding")
    found = tuning.tune(tuned, labelled, grid, metric, folds, seed, encoding=named, missing=missing)
    return Tuning(**vars(found))


@checked
def ablate(
    data: Judgments,
    system: Members = (),
    add: Members = (),
    *,
    runs: Runs = (),
    metrics: Metrics = (),
    missing: Missing = "error",
    folds: int = 5,
    seed: int = 0,
    **options: Unpack[ReadOptions],
) -> Ablation:
    """Measure what a system loses without each of its members, and gains with each of `add`.

    Args:
        data: Labelled threads or, where there are only `runs`, any gold.
        system: A combination. The default is `fast` or, with `runs`, their fusion.
        add: The rankers to try adding, one at a time.
        runs: Runs that count as further members.
        metrics: The metrics to compare, as for `evaluate`.
        missing: What to do where a run lacks a query: "error" refuses it, "skip" leaves the query
            out, and "zero" scores it as 0.
        folds: How many parts the threads are split into, each held out in turn.
        seed: It decides that split.
        **options: How to read the input, as for `read`.

    Returns:
        An `Ablation`. Its `frame()` is a table with a row for each variant.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> table = cqarank.ablate("examples/arabic.xml", ["bm25", "terms"], folds=3).frame()
    """
    files, added = as_run_files(runs, as_options(options.get("encoding"))), named_members(add)
    whole: Ranker = Fusion(members=[]) if files and not as_members(system) else as_ranker(system)
    for file in files:
        whole = as_ensemble(whole).adding(file)
    labelled = _labelled(data, fused_members(whole, added), options)
    found = ablating.ablate(whole, labelled, added, as_metrics(metrics), folds, seed, missing)
    return Ablation(**vars(found))


@checked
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
    """Make one run from several.

    Args:
        runs: A list of runs, or a dict that names them. Each is a path or a DataFrame.
        recipe: How to fuse them: a recipe's path, a recipe as a dict, or a system that `search`
            found.
        gold: Labels, for a recipe that learns. Each query is then scored without its own.
        missing: What to do where a run lacks a query: "error" refuses it, "skip" leaves the query
            out, and "zero" scores it as 0.
        depth: The number of documents to keep for each query.
        encoding: The encoding of files that are not UTF-8, as a name or as `{file: name}`.
        folds: How many parts the threads are split into, each held out in turn.
        seed: It decides that split.
        **settings: How to fuse, in place of a recipe: `scoring`, `scaling`, `weights`, `weighting`,
            `threshold`, `level`, `result` and `goal`. `cqarank rankers fusion` explains each.

    Returns:
        A run, as `rerank` gives.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> runs = {name: cqarank.rerank("examples/arabic.xml", name) for name in ("bm25", "terms")}
        >>> len(cqarank.fuse(runs)) == len(runs["bm25"])
        True
    """
    listed = listed_runs(runs)
    recipe = combine(**recipe) if isinstance(recipe, Mapping) else recipe
    fusion = fusing.build_fusion(as_run_files(listed, encoding), recipe, encoding, **settings)
    labels = None if gold is None else as_gold(gold, None, bind_to_inputs(encoding))
    fused = fusing.fuse(fusion, labels, folds, seed, missing=missing, depth=depth)
    first = next(iter(listed.values() if isinstance(listed, dict) else listed))
    frame = frames.frame_of_run(fused)
    return frames.with_id_titles_of(first, frame) if isinstance(first, pd.DataFrame) else frame


@checked
def write_run(run: frames.Judgments, path: PathLike, form: RunFormat | None = None) -> None:
    """Write a run to a file, which replaces an earlier one only once it is whole.

    Args:
        run: What `rerank`, `crossval` or `fuse` gave.
        path: The file to write.
        form: "semeval", "trec", "jsonl", "csv" or "tsv". By default, the file's name decides.

    Raises:
        InputError: If a file, a DataFrame or an argument is wrong. The message gives the remedy.

    Example:
        >>> cqarank.write_run(cqarank.rerank("examples/arabic.xml", "bm25"), "run.pred")
    """
    run_writers.write_run(frames.run_as_ranked(frames.as_frame(run)), path, form)


def _labelled(data: Judgments, members: Sequence[Ranker], options: ReadOptions) -> Dataset | Gold:
    """Rankers need the threads' text, while run files need only the labels."""
    if all(member.given_run for member in members) and options.get("gold") is None:
        return as_gold(data, options.get("task"), as_options(options.get("encoding")))
    return as_dataset(as_data(data), options)


def _named(system: Members) -> Ranker:
    """The system as a ranker. A preset is shown under its name, and not as its members."""
    ranker = as_ranker(system)
    return ranker.called(system) if isinstance(system, str) and ranker.combines else ranker


def _run_frame(run: Run, data: Data) -> pd.DataFrame:
    frame = frames.frame_of_run(run)
    return frames.run_for_pairs(data, frame) if isinstance(data, pd.DataFrame) else frame
