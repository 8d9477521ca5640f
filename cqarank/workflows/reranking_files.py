"""Reranking a part at a time, so that memory stays bounded and the parts can run anywhere."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from cqarank.combination.ensemble import Ensemble
from cqarank.executors import Mapper
from cqarank.formats.entries import assemble_batches
from cqarank.formats.thread_files import read_entries
from cqarank.formats.thread_reader import ThreadReader
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.storage.encodings import bind_to_inputs
from cqarank.storage.reading import PathLike, open_source
from cqarank.threads import Run, Threads
from cqarank.workflows.ranking import check_language, check_needs_no_training, ready_for

PART_CHARACTERS = 3_000_000
# Within this much text, a query's rows may be scattered, as in a table sorted by another column.
UNSORTED_CHARACTERS = 40_000_000


def rerank_file(
    system: Ranker, path: PathLike, reader: ThreadReader, mapper: Mapper = map
) -> Iterator[Run]:
    """Yield the run in parts.

    Only a model can score a file as it is read. Any other system must first fit on all the text.
    """
    if not system.trained_:
        yield _rerank_untrained(system, reader.load(path, labelled=False).threads, mapper)
    elif reader.translation or reader.gold or reader.queries or reader.documents:
        parts = _parts(reader.load(path, labelled=False).threads)
        yield from mapper(system.score, _checked(system, parts))
    else:
        parts = _checked(system, _read_parts(path, reader))
        yield from track(mapper(system.score, parts), "Parts reranked")


def _checked(model: Ranker, parts: Iterator[Threads]) -> Iterator[Threads]:
    for number, part in enumerate(parts):
        if not number:
            check_language(model, part)
        yield part


def _read_parts(path: PathLike, reader: ThreadReader) -> Iterator[Threads]:
    with open_source(path, bind_to_inputs(reader.encoding, path), streamed=True) as source:
        entries = read_entries(source, reader.task)
        for batch in assemble_batches(entries, source.name, UNSORTED_CHARACTERS, PART_CHARACTERS):
            yield from _parts(batch.threads)


def _parts(threads: Threads) -> Iterator[Threads]:
    """One or more parts of about equal size."""
    lengths = np.array([len(each.question) + len(each.answer) for each in threads.candidates])
    ends = threads.pairs.total(lengths).cumsum()
    count = max(round(lengths.sum() / PART_CHARACTERS), 1)
    cuts = np.unique(np.searchsorted(ends, np.linspace(0, lengths.sum(), count + 1)[1:-1]))
    return map(threads.take, np.split(np.arange(len(threads)), cuts[cuts > 0]))


def _rerank_untrained(system: Ranker, threads: Threads, mapper: Mapper) -> Run:
    """Rerank with a system that is no model, and let `mapper` share out the scoring.

    A combiner needs all its members' scores to fit. So the members are scored through `mapper`, and
    the combiner itself runs in this process.
    """
    if mapper is map:
        return ready_for(system, threads).score(threads)
    check_needs_no_training(system)
    if not isinstance(system, Ensemble):
        return _score_each([ready_for(system, threads)], threads, mapper)[0]
    combiner = system.clone()
    combiner.score_elsewhere = partial(_score_each, mapper=mapper)
    return combiner.fit(threads).score(threads)


def _score_each(rankers: list[Ranker], threads: Threads, mapper: Mapper) -> list[Run]:
    parts = mapper(partial(_score_part, rankers), _parts(threads))
    return [
        replace(
            runs[0],
            pairs=threads.pairs,
            scores=np.concatenate([run.scores for run in runs]),
            decisions=np.concatenate([run.decisions for run in runs]),
        )
        for runs in zip(*parts, strict=True)
    ]


def _score_part(rankers: list[Ranker], threads: Threads) -> list[Run]:
    return [ranker.score(threads) for ranker in rankers]
