"""Reranking, training and cross-validation. None of them alters the ranker that it is given."""

from cqarank.combination.ensemble import cross_validated
from cqarank.combination.leaks import without_leaks
from cqarank.errors import InputError, warn
from cqarank.evaluation.folds import assign_folds
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import uses_row_order
from cqarank.text.analysers import words_of
from cqarank.text.fingerprint import Fingerprint
from cqarank.text.linguistic.detection import other_language
from cqarank.text.linguistic.languages import NAMES, foreign_code
from cqarank.threads import Dataset, Run, Threads


def ready_for(system: Ranker, threads: Threads) -> Ranker:
    """A ranker that can score these threads: a model as it is, or a clone fitted on their text."""
    if system.trained_:
        check_language(system, threads)
        return system
    check_needs_no_training(system)
    return system.clone().fit(threads)


def check_language(model: Ranker, threads: Threads) -> None:
    """Warn if a model of Arabic and English is given text in another language.

    A model that was trained for a named language is not checked.
    """
    if model.text_language_ or model.side != "original":
        return
    if code := foreign_code(threads.language) or other_language(words_of(threads).tokens):
        warn(
            f"the text seems to be {NAMES[code].title()}, and the model reads Arabic and English; "
            f"train one with --language {code}"
        )


def check_needs_no_training(system: Ranker) -> None:
    """Refuse a system that cannot score until it has learned from labels."""
    if system.needs_labels:
        learner = [part for part in system.parts() if part.needs_labels][-1]
        raise InputError(
            f"{learner.kind} must learn from labels first; run `train` and pass its folder with "
            "--model, or use `crossval`"
        )


def rerank(system: Ranker, threads: Threads) -> Run:
    return ready_for(system, threads).score(threads)


def train(system: Ranker, dataset: Dataset) -> Ranker:
    """Fit on the text and learn from the labels. A system with shipped weights needs none."""
    if not len(dataset.threads.pairs):
        raise InputError("there are no candidates to train on; check the file", dataset.source)
    learns = system.needs_labels or dataset.labels.known.any()
    if learns:
        dataset = _to_learn_from(system, dataset)
    model = system.clone().fit(dataset.threads)
    if learns:
        model.learn(dataset.threads, dataset.labels)
        for note in filter(None, (part.training_note for part in model.parts())):
            warn(f"{dataset.source}: {note}")
    model.trained_ = True
    model.fingerprint_ = Fingerprint.of(
        (analyser, part.text_language_) for part in model.parts() for analyser in part.analysers
    )
    return model


def crossval(system: Ranker, dataset: Dataset, folds: int = 5, seed: int = 0) -> Run:
    """One run in which each thread was scored by a model that never saw its labels."""
    dataset = _to_learn_from(system, dataset)
    threads, labels = dataset.threads, dataset.labels
    if system.supervised:
        # Refuse too few queries before the fitting, which may be long.
        assign_folds(threads.pairs, labels, folds)
    return cross_validated(system.clone().fit(threads), threads, labels, folds, seed)


def _to_learn_from(system: Ranker, dataset: Dataset) -> Dataset:
    if not system.supervised:
        return dataset
    if not dataset.labels.known.any():
        raise InputError("there are no labels to learn from; give them with --gold", dataset.source)
    return without_leaks(dataset, rows=uses_row_order(system))
