"""Asking an archive a file of questions, and writing the replies as a run."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain

import numpy as np

from cqarank.archive.finding import Question
from cqarank.archive.open_index import Archive, Index
from cqarank.errors import InputError, some, warn
from cqarank.executors import count_jobs, open_mapper
from cqarank.formats.forums.queries import PostAsQuery
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat, write_runs
from cqarank.progress import track
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.threads import Pairs, Run
from cqarank.workflows.forum.asker import Asker, NoSuchPostError, Page, as_reply

_Batch = list[tuple[str, str | PostAsQuery]]


def write_replies(
    archive: Archive,
    queries: Mapping[str, str | PostAsQuery],
    asker: Asker,
    output: PathLike,
    form: RunFormat,
    jobs: int | None = 1,
) -> None:
    """Ask each query and write the results.

    JSON Lines get whole replies, and others the ranking.
    """
    items, step = list(queries.items()), asker.questions_at_once
    batches = [items[start : start + step] for start in range(0, len(items), step)]
    with open_mapper(min(count_jobs(jobs), len(batches)) or 1) as mapper:
        work = partial(_lines if form == "jsonl" else _runs, archive, asker)
        results = chain.from_iterable(mapper(work, track(batches, "Asking batches of questions")))
        if form == "jsonl":
            write_chunks(results, output)
        else:
            write_runs(_warning_of_empty(results), output, form)


def _lines(archive: Archive, asker: Asker, batch: _Batch) -> list[str]:
    index = archive.current()
    return [
        json_line(
            {"id": name, **as_reply(index, page, None if isinstance(asked, PostAsQuery) else asked)}
        )
        for (name, asked), page in zip(batch, _pages(index, asker, batch), strict=True)
    ]


def _runs(archive: Archive, asker: Asker, batch: _Batch) -> list[Run]:
    runs = []
    for (name, _), page in zip(batch, _pages(archive.current(), asker, batch), strict=True):
        ids = [hit.post.id for hit in page.hits]
        scores = np.array([hit.score for hit in page.hits], dtype=float)
        decisions = np.array([hit.relevant for hit in page.hits], dtype=bool)
        # With `semeval=True`, posts with equal scores keep the reply's order.
        runs.append(Run(Pairs([name], ids, np.array([len(ids)]), semeval=True), scores, decisions))
    return runs


def _pages(index: Index, asker: Asker, batch: _Batch) -> list[Page]:
    return asker.pages(index, [_question(index, asker, asked) for _, asked in batch])


def _question(index: Index, asker: Asker, asked: str | PostAsQuery) -> Question:
    if isinstance(asked, str):
        return asker.read(index, asked)
    try:
        return asker.like(index, asked.post)
    except NoSuchPostError as error:
        raise InputError(str(error), asked.source, asked.line) from None


def _warning_of_empty(runs: Iterable[Run]) -> Iterator[Run]:
    empty = []
    for run in runs:
        if not len(run.pairs):
            empty += run.pairs.query_ids
        yield run
    if empty:
        warn(f"no post was found for these queries, so the run has no line for them: {some(empty)}")
