"""Converting between the data model and DataFrames that have one row for each pair."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cqarank.errors import InputError
from cqarank.formats.alignment import with_gold
from cqarank.formats.entries import Entry, EntryPair, assemble
from cqarank.formats.facts import title_of_fact
from cqarank.formats.fields import Fields
from cqarank.formats.judgments import MODEL, ORIGIN
from cqarank.formats.pair_tables import ID_COLUMNS, PAIR_COLUMNS, entries_of_rows
from cqarank.formats.run_files import GOLD_COLUMNS, RUN_COLUMNS, gold_of_fields, run_of_fields
from cqarank.formats.tabular.columns import Columns, TitleMatcher, simplify
from cqarank.formats.tabular.tables import pick_columns
from cqarank.formats.tabular.values import cell_text
from cqarank.threads import Dataset, Gold, Run, Threads

_NAME = "the DataFrame"
_PYTERRIER_IDS = ["qid", "docno"]

Judgments = pd.DataFrame | Mapping[Any, Mapping[Any, float]] | Iterable[tuple[Any, ...]]
"""A run or qrels in a form that ir_measures takes: a frame, dicts by query, or named tuples."""


def as_frame(judgments: Judgments) -> pd.DataFrame:
    if isinstance(judgments, pd.DataFrame):
        return judgments
    if isinstance(judgments, Mapping) and all(isinstance(v, Mapping) for v in judgments.values()):
        rows = [(query, *each) for query, values in judgments.items() for each in values.items()]
        return pd.DataFrame(rows, columns=["query_id", "doc_id", "score"])
    if isinstance(judgments, Mapping | pd.Series) or not isinstance(judgments, Iterable):
        raise InputError(
            f"this {type(judgments).__name__} is no run or qrels; give a path, a DataFrame of ids "
            "and scores, named tuples, or {query: {document: score}}"
        )
    return pd.DataFrame(list(judgments))


def dataset_of_frame(frame: pd.DataFrame, *, labelled: bool = True) -> Dataset:
    entries = entries_of_rows(_rows(frame, PAIR_COLUMNS, _NAME), _NAME)
    dataset = assemble(entries, _NAME, labelled=labelled)
    # A frame that says who gave its labels is read as gold, which keeps that origin.
    return with_gold(dataset, gold_of_frame(frame)) if labelled and ORIGIN in frame else dataset


def threads_of_texts(query: str, texts: Iterable[str]) -> Threads:
    """Make one thread of a query and plain texts.

    Each text becomes a candidate's question, because every ranker reads that.
    """
    if isinstance(texts, str | Mapping | pd.DataFrame) or not isinstance(query, str):
        raise InputError("give the query as a string, and then a list of strings")
    pairs = []
    for place, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"text {place} is a {type(text).__name__}; give only strings")
        pairs.append(EntryPair(str(place), text))
    return assemble([Entry("1", query, pairs)], "the texts").threads


def run_of_frame(frame: pd.DataFrame, name: str = _NAME) -> Run:
    """Read a run. If the frame has the pairs' texts, its `label` is gold, and no decision."""
    if "query" in frame:
        frame = _without(frame, ["label", "relevant"] if "decision" in frame else ["label"])
    return run_of_fields(_fields(frame, RUN_COLUMNS, name))


def scores_of_frame(frame: pd.DataFrame, name: str) -> Run:
    """Read a ranker's scores. Any column that may hold the gold labels is dropped first."""
    labelling = "query" in frame and "label" not in frame
    return run_of_frame(_without(frame, ["label", "relevant"] if labelling else ["label"]), name)


def run_as_ranked(frame: pd.DataFrame) -> Run:
    """Read a run that is to be written.

    If its `rank` breaks ties by line order, as for SemEval's XML, that order is kept.
    """
    run = run_of_frame(frame)
    in_line = replace(run.pairs, semeval=True)
    kept = "rank" in frame and frame["rank"].tolist() == in_line.ranks(run.scores).tolist()
    return replace(run, pairs=in_line) if kept else run


def gold_of_frame(frame: pd.DataFrame) -> Gold:
    return gold_of_fields(_fields(frame, GOLD_COLUMNS, _NAME))


def frame_of_dataset(dataset: Dataset) -> pd.DataFrame:
    """The pairs with their labels: 2 (direct), 1 (related), 0 (irrelevant) or missing."""
    frame, labels = frame_of_threads(dataset.threads), dataset.labels
    place = list(frame.columns).index("position") + 1
    frame.insert(place, "label", pd.Series(labels.grades, dtype="Int64").where(labels.known))
    frame.insert(place + 1, "weight", labels.weights)
    if dataset.label_model:
        return frame.assign(**{ORIGIN: MODEL, "judge": dataset.label_model})
    return frame


def frame_of_threads(threads: Threads) -> pd.DataFrame:
    """The pairs and their texts, with a column for each fact."""
    return pd.DataFrame(
        {
            "query_id": [query_id for query_id, _ in threads.pairs.keys],
            "candidate_id": threads.pairs.candidate_ids,
            "query": [threads.queries[thread] for thread in threads.pairs.thread_of],
            "question": threads.texts("question"),
            "answer": threads.texts("answer"),
            "position": pd.Series(threads.positions, dtype="Int64").where(threads.has_positions),
            **{title_of_fact(name): threads.fact(name) for name in threads.fact_names},
        }
    )


def frame_of_run(run: Run) -> pd.DataFrame:
    frame = pd.DataFrame(run.pairs.keys, columns=["query_id", "candidate_id"])
    frame = frame.assign(rank=run.pairs.ranks(run.scores), score=run.scores)
    return frame.assign(relevant=run.decisions) if run.decided else frame


def with_id_titles_of(model: pd.DataFrame, run: pd.DataFrame) -> pd.DataFrame:
    """Rename the run's id columns to match `model`, a frame of PyTerrier or ir_measures.

    For PyTerrier, the rows also come best first and are ranked from 0.
    """
    if {*_PYTERRIER_IDS} <= set(model.columns):
        renamed = run.rename(columns={"query_id": "qid", "candidate_id": "docno"})
        best_first = np.lexsort((run["rank"], run["query_id"].factorize()[0]))
        return renamed.assign(rank=run["rank"] - 1).iloc[best_first].reset_index(drop=True)
    return run.rename(columns={"candidate_id": "doc_id"}) if "doc_id" in model.columns else run


def run_for_pairs(pairs: pd.DataFrame, run: pd.DataFrame) -> pd.DataFrame:
    """Shape a run like the frame of `pairs` that it scores.

    A PyTerrier frame keeps its other columns, and comes best first.
    """
    places = PAIR_COLUMNS.locate(list(map(str, pairs.columns)))
    ids = pairs.iloc[:, [places[name] for name in ID_COLUMNS]]
    run = _with_ids(ids, run)
    if list(ids.columns) != _PYTERRIER_IDS:
        return run.assign(doc_id=run["candidate_id"]) if "doc_id" in ids else run
    run = with_id_titles_of(pairs, run).astype(pairs.dtypes[_PYTERRIER_IDS].to_dict())
    # A later stage would take a column called `relevant` for the labels.
    run = run.rename(columns={"relevant": "decision"})
    rest = _without(pairs, ["rank", "score", "decision"])
    return run.merge(rest.drop_duplicates(_PYTERRIER_IDS), "left", _PYTERRIER_IDS)


def _with_ids(ids: pd.DataFrame, run: pd.DataFrame) -> pd.DataFrame:
    """Restore the ids' original types, such as numbers, so that the run merges with its input."""
    for name, title in zip(ID_COLUMNS, ids.columns, strict=True):
        given = {cell_text(value).strip(): value for value in ids[title]}
        run[name] = [given.get(text, text) for text in run[name]]
    return run


def _without(frame: pd.DataFrame, titles: list[str]) -> pd.DataFrame:
    return frame.loc[:, [simplify(str(title)) not in titles for title in frame.columns]]


def _fields(frame: pd.DataFrame, columns: Columns, name: str) -> Fields:
    """The frame's columns as text. Errors give a row's number, from 1, as its line."""
    places = TitleMatcher(columns, name).places(tuple(map(str, frame.columns)), None)
    texts = {}
    for role, place in places.items():
        column = frame.iloc[:, place]
        values = column.astype(object).where(column.notna(), None).tolist()
        texts[role] = [cell_text(value).strip() for value in values]
    return Fields(texts, range(1, len(frame) + 1), name)


def _rows(frame: pd.DataFrame, columns: Columns, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    cells = ([cell_text(value) for value in row] for row in [list(frame.columns), *values])
    return pick_columns(enumerate(cells), columns, name)
