"""Members x pairs, computed once and cached by everything that a member's scores depend on."""

import inspect
import io
import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from cqarank.combination.ensemble import cross_validated
from cqarank.evaluation.folds import assign_folds
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import options_of
from cqarank.storage.cache import Cache, code_key, content_key, files_key
from cqarank.storage.shipped import LEXICONS, RULES
from cqarank.threads import Dataset, Run


@dataclass(frozen=True)
class MemberScores:
    run: Run
    """No thread's labels reached the model that scored it."""
    nested: Sequence[Run] = ()
    """For a supervised member, a run a fold. That fold's labels reached no score in it."""
    seconds: float | None = None
    """How long `run` took, when it was computed."""

    def blind_to(self, fold: int) -> Run:
        return self.nested[fold] if self.nested else self.run


@dataclass(frozen=True)
class ScoreTable:
    dataset: Dataset
    folds: int
    seed: int
    cached: bool = True

    def row(self, member: Ranker) -> MemberScores:
        store, key = Cache("scores", self.cached), self._key(member)
        if saved := store.get([key]).get(key):
            return self._decode(saved)
        scores = self._compute(member)
        store.put({key: _encode(scores)})
        return scores

    def _compute(self, member: Ranker) -> MemberScores:
        # A copy shares no analysed text with other members, so the time is this member's own.
        threads = self.dataset.threads.take(range(len(self.dataset.threads)))
        labels, pairs = self.dataset.labels, threads.pairs
        started = time.perf_counter()
        model = member.clone()
        if not self.cached and "cache" in options_of(type(model)):
            vars(model)["cache"] = False
        model.fit(threads)
        run = cross_validated(model, threads, labels, self.folds, self.seed)
        seconds = time.perf_counter() - started
        if not member.supervised:
            return MemberScores(run, (), seconds)
        fold_of = assign_folds(pairs.total(labels.known) > 0, self.folds, self.seed)
        nested = []
        for fold in range(self.folds):
            held_out = fold_of[pairs.thread_of] == fold
            inner_folds = min(self.folds, int(((fold_of >= 0) & (fold_of != fold)).sum()))
            inner = cross_validated(model, threads, labels.hiding(held_out), inner_folds, self.seed)
            scores = np.where(held_out, run.scores, inner.scores)
            decisions = np.where(held_out, run.decisions, inner.decisions)
            nested.append(replace(run, scores=scores, decisions=decisions))
        return MemberScores(run, nested, seconds)

    def _key(self, member: Ranker) -> str:
        parts: list[str | bytes] = [str(member), *map(files_key, _files_read_by(member))]
        if member.supervised:
            labels = self.dataset.labels
            parts += [labels.grades.tobytes(), labels.weights.tobytes()]
            parts += [f"{self.folds} folds, seed {self.seed}"]
        return content_key(code_key(), self._text_key, *parts)

    @cached_property
    def _text_key(self) -> str:
        threads = self.dataset.threads
        translation = threads.translation.items if threads.translation else None
        return content_key(json.dumps([threads.items, translation]), files_key(LEXICONS))

    def _decode(self, saved: bytes) -> MemberScores:
        with np.load(io.BytesIO(saved), allow_pickle=False) as arrays:
            rows = zip(arrays["scores"], arrays["decisions"], strict=True)
            run, *nested = (Run(self.dataset.threads.pairs, *row) for row in rows)
            return MemberScores(run, nested, float(arrays["seconds"]))


def _encode(scores: MemberScores) -> bytes:
    runs, stream = [scores.run, *scores.nested], io.BytesIO()
    np.savez(
        stream,
        scores=[run.scores for run in runs],
        decisions=[run.decisions for run in runs],
        seconds=scores.seconds or 0,
    )
    return stream.getvalue()


def _files_read_by(member: Ranker) -> list[Path]:
    """Its source, which may be another package's, and whatever its options name."""
    options = {name: getattr(member, name) for name in options_of(type(member))}
    if "rules" in options:
        options["rules"] = options["rules"] or RULES
    if options.get("model"):
        options["model"] = Path(options["model"])
    values = [each for v in options.values() for each in (v if isinstance(v, tuple) else [v])]
    return [Path(inspect.getfile(type(member))), *(v for v in values if isinstance(v, Path))]
