"""pandas DataFrames with a row a pair, to and from the data model."""

from collections.abc import Iterator

import pandas as pd

from cqarank.formats.columns import Columns
from cqarank.formats.entries import assemble
from cqarank.formats.facts import title_of
from cqarank.formats.pair_tables import ID_COLUMNS, PAIR_COLUMNS, entries_of_rows
from cqarank.formats.run_files import GOLD_COLUMNS, RUN_COLUMNS, gold_of_rows, run_of_rows
from cqarank.formats.tables import pick_columns
from cqarank.formats.values import cell_text
from cqarank.threads import Dataset, Gold, Run

_NAME = "the DataFrame"


def dataset_of_frame(frame: pd.DataFrame, *, labelled: bool = True) -> Dataset:
    entries = entries_of_rows(_rows(frame, PAIR_COLUMNS, _NAME), _NAME)
    return assemble(entries, _NAME, labelled=labelled)


def run_of_frame(frame: pd.DataFrame, name: str = _NAME) -> Run:
    return run_of_rows(_rows(frame, RUN_COLUMNS, name), name)


def gold_of_frame(frame: pd.DataFrame) -> Gold:
    return gold_of_rows(_rows(frame, GOLD_COLUMNS, _NAME), _NAME)


def frame_of_dataset(dataset: Dataset) -> pd.DataFrame:
    """`label` is 2 (direct), 1 (related), 0 (irrelevant) or missing. A fact has a column."""
    threads, labels = dataset.threads, dataset.labels
    return pd.DataFrame(
        {
            "query_id": [query_id for query_id, _ in threads.pairs.keys],
            "candidate_id": threads.pairs.candidate_ids,
            "query": [threads.queries[thread] for thread in threads.pairs.thread_of],
            "question": threads.texts("question"),
            "answer": threads.texts("answer"),
            "position": pd.Series(threads.positions, dtype="Int64").where(threads.positioned),
            "label": pd.Series(labels.grades, dtype="Int64").where(labels.known),
            "weight": labels.weights,
            **{title_of(name): threads.fact(name) for name in threads.fact_names},
        }
    )


def frame_of_run(run: Run) -> pd.DataFrame:
    return pd.DataFrame(run.pairs.keys, columns=["query_id", "candidate_id"]).assign(
        rank=run.pairs.ranks(run.scores), score=run.scores, relevant=run.decisions
    )


def with_ids_of(pairs: pd.DataFrame, run: pd.DataFrame) -> pd.DataFrame:
    """The run with its ids as `pairs` has them, numbers too, so that the two merge."""
    places = PAIR_COLUMNS.locate(list(map(str, pairs.columns)))
    for name in ID_COLUMNS:
        given = {cell_text(value).strip(): value for value in pairs.iloc[:, places[name]]}
        run[name] = [given.get(text, text) for text in run[name]]
    return run


def _rows(frame: pd.DataFrame, columns: Columns, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    values = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    cells = ([cell_text(value) for value in row] for row in [list(frame.columns), *values])
    return pick_columns(enumerate(cells), columns, name)
