"""Turning the Python API's files and DataFrames into datasets, gold labels and runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike as FilePath
from typing import Annotated, Any, TypedDict

import pandas as pd

from cqarank.arguments.training import load_training, posts_of_frame
from cqarank.errors import InputError
from cqarank.formats import frames
from cqarank.formats.alignment import with_gold
from cqarank.formats.run_files import read_gold, read_run
from cqarank.formats.semeval_xml import Task
from cqarank.formats.thread_reader import ThreadReader
from cqarank.rankers.given.run_file import RunFile, stem_of
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Run

Data = Annotated[pd.DataFrame | PathLike, "a path or a DataFrame"]
Judgments = frames.Judgments | PathLike
Runs = Judgments | Sequence[Judgments] | Mapping[str, Judgments]
Texts = Annotated[Iterable[str], "a list of strings"]
Metrics = Iterable[object] | object
"""A metric's name, or one of ir_measures' own objects, or a list of either."""


class ReadOptions(TypedDict, total=False):
    """The keywords that say how threads are read. `cqarank.read` explains each."""

    task: Task | None
    encoding: Encodings
    gold: Judgments | None
    translation: PathLike | None
    queries: PathLike | None
    documents: PathLike | None


def as_dataset(
    data: Data, options: ReadOptions, *, labelled: bool = True, archives: bool = False
) -> Dataset:
    """Read threads from a file or a DataFrame. With `archives`, an archive or an index will do."""
    if unknown := options.keys() - ReadOptions.__optional_keys__:
        raise TypeError(
            f"unexpected keyword {min(unknown)!r}; the options for reading are "
            f"{', '.join(ReadOptions.__annotations__)}. For a system's options, see "
            "help(cqarank.build_system), and for explanations, help(cqarank.rerank)"
        )
    gold, translation = options.get("gold"), options.get("translation")
    reader = ThreadReader(
        options.get("task"),
        options.get("encoding"),
        [gold] if gold is not None and isinstance(gold, str | FilePath) else [],
        [translation] if translation else [],
        options.get("queries"),
        options.get("documents"),
    )
    if reader.queries or reader.documents:
        if not isinstance(data, str | FilePath):
            raise InputError("queries and documents go with a run's file; give its path")
        archives = False
    if isinstance(data, pd.DataFrame):
        own_labels = labelled and gold is None
        posts = posts_of_frame(data) if archives else None
        dataset = reader.complete(posts or frames.dataset_of_frame(data, labelled=own_labels))
    else:
        dataset = load_training(reader, data) if archives else reader.load(data, labelled=labelled)
    return dataset if gold is None or reader.gold else with_gold(dataset, as_gold(gold))


def as_metrics(metrics: Metrics) -> list[str]:
    if isinstance(metrics, Iterable) and not isinstance(metrics, str):
        return list(map(str, metrics))
    return [str(metrics)]


def as_gold(gold: Judgments, task: Task | None = None, encoding: Encodings = None) -> Gold:
    if not isinstance(gold, str | FilePath):
        return frames.gold_of_frame(frames.as_frame(gold))
    return read_gold(gold, task, bind_to_inputs(encoding, gold))


def as_run_files(runs: Runs, encoding: Encodings = None) -> list[RunFile]:
    """A run's name is its key, or else its file's stem."""
    runs = listed_runs(runs)
    named = isinstance(runs, Mapping)
    return [
        RunFile.of(run.name if named else stem_of(run.name), run) for run in as_runs(runs, encoding)
    ]


def as_runs(runs: Runs, encoding: Encodings = None) -> list[Run]:
    listed = listed_runs(runs)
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


def listed_runs(runs: Any) -> list[Data] | dict[str, Data]:
    """The runs as a list, or as a dict by name, whether one run was given or several.

    This takes care, because ir_measures writes one run as a list of tuples or as a dict of dicts.
    """
    if isinstance(runs, pd.DataFrame | str | FilePath):
        return [runs]
    if isinstance(runs, Mapping):
        first = next((each for each in runs.values() if not isinstance(each, dict) or each), None)
        if isinstance(first, Mapping) and not any(isinstance(v, Mapping) for v in first.values()):
            return [as_data(runs)]
        return {str(name): as_data(run) for name, run in runs.items()}
    if isinstance(runs, pd.Series) or not isinstance(runs, Iterable):
        return [as_data(runs)]
    runs = list(runs)
    return [as_data(runs)] if runs and hasattr(runs[0], "_fields") else list(map(as_data, runs))


def as_data(judgments: Judgments) -> Data:
    return judgments if isinstance(judgments, str | FilePath) else frames.as_frame(judgments)
