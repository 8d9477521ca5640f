"""Each member's scores on every pair. They are cached under everything that they depend on."""

import inspect
import io
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

import numpy as np

from cqarank.combination.ensemble import cross_validated
from cqarank.evaluation.folds import nested_runs
from cqarank.executors import Mapper
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import format_spec
from cqarank.rankers.portable import every_part, is_reproducible
from cqarank.search.warming import warm_up
from cqarank.storage.cache import Cache, code_key, content_key, files_key
from cqarank.storage.inputs import is_pipe
from cqarank.storage.shipped import LEXICONS, RULES
from cqarank.threads import Dataset, Run


@dataclass(frozen=True)
class MemberScores:
    run: Run
    """Out-of-fold scores: the model that scored a thread never saw that thread's labels."""
    nested: Sequence[Run] = ()
    """For a supervised member, one more run for each fold, made without that fold's labels."""
    seconds: float | None = None
    """How long `run` took, when it was computed."""

    def without_labels_of(self, fold: int) -> Run:
        """A run in which no score depends on that fold's labels."""
        return self.nested[fold] if self.nested else self.run


@dataclass(frozen=True)
class ScoreTable:
    dataset: Dataset
    folds: int
    seed: int
    cached: bool = True

    def rows(self, members: Sequence[Ranker], mapper: Mapper = map) -> list[MemberScores]:
        """Each member's scores, from the cache or else computed.

        A member can be cached, or sent to `mapper`'s other machines, only if a spec describes it.
        One that reads a file is always scored on this machine.
        """
        # A pipe can be read only once, so its content cannot be part of a cache key.
        known = (each for each in members if not any(map(is_pipe, _input_files(each))))
        inputs = {member: self._inputs_key(member) for member in known if is_reproducible(member)}
        keys = {member: _with_dependencies(key, member) for member, key in inputs.items()}
        store = Cache("scores", self.cached)
        saved = store.get(keys.values())
        rows = {member: saved[key] for member, key in keys.items() if key in saved}
        missing = [member for member in members if member not in rows]
        here = [member for member in missing if member not in keys or _input_files(member)]
        anywhere = [member for member in missing if member not in here]
        computed = chain(
            mapper(self._compute, anywhere) if anywhere else (), map(self._compute, here)
        )
        for member, row in zip(track(anywhere + here, "Scoring members"), computed, strict=True):
            rows[member] = row
            if member in keys:
                # The work may have downloaded a model, whose revision is only now known.
                store.put({_with_dependencies(inputs[member], member): row})
        return [self._decode(rows[member]) for member in members]

    def _compute(self, member: Ranker) -> bytes:
        """Time only the member's own work, whichever members were scored before it."""
        warm_up(member, self.dataset.threads)
        with member.text_of(self.dataset.threads).memo.temporary_results():
            return self._timed(member)

    def _timed(self, member: Ranker) -> bytes:
        threads, labels = self.dataset.threads, self.dataset.labels
        started = time.perf_counter()
        model = member.clone() if self.cached else member.uncached()
        model.fit(threads)
        cross_validate = partial(cross_validated, model, threads, seed=self.seed)
        run = cross_validate(labels, self.folds)
        seconds = time.perf_counter() - started
        if not model.supervised:
            return _encode([run], seconds)
        nested = nested_runs(cross_validate, run, labels, self.folds, self.seed)
        return _encode([run, *nested], seconds)

    def _inputs_key(self, member: Ranker) -> str:
        inside = list(every_part(member))
        # A part's source file is in the key too, since it may belong to another package.
        files = [*(Path(inspect.getfile(type(part))) for part in inside), *_input_files(member)]
        parts: list[str | bytes] = [*map(files_key, files), *map(format_spec, inside)]
        if member.supervised:
            labels = self.dataset.labels
            parts += [labels.grades.tobytes(), labels.weights.tobytes()]
            parts += [f"{self.folds} folds, seed {self.seed}"]
        return content_key(code_key(), self._text_key, *parts)

    @cached_property
    def _text_key(self) -> str:
        threads = self.dataset.threads
        translation = threads.translation.items if threads.translation else None
        return content_key(json.dumps([threads.items, translation]), files_key(LEXICONS, RULES))

    def _decode(self, saved: bytes) -> MemberScores:
        with np.load(io.BytesIO(saved), allow_pickle=False) as arrays:
            rows = zip(arrays["scores"], arrays["decisions"], strict=True)
            run, *nested = (Run(self.dataset.threads.pairs, *row) for row in rows)
            return MemberScores(run, nested, float(arrays["seconds"]))


def _with_dependencies(key: str, member: Ranker) -> str:
    """The key, with whatever else can change the scores, such as a neural model's revision."""
    return content_key(key, *(text for part in every_part(member) for text in part.dependencies()))


def _encode(runs: list[Run], seconds: float) -> bytes:
    stream = io.BytesIO()
    np.savez(
        stream,
        scores=[run.scores for run in runs],
        decisions=[run.decisions for run in runs],
        seconds=seconds,
    )
    return stream.getvalue()


def _input_files(member: Ranker) -> list[Path]:
    return [file for part in member.parts() for file in part.input_files()]
