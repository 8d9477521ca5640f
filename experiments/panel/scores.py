"""A system's figure on one set. Ours have weights that were fitted without the set's source."""

import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from cqarank.archive.agreement import weights_at
from cqarank.archive.building import fit_weights
from cqarank.archive.model import as_candidate, shipped_name
from cqarank.archive.scoring import best_wordings
from cqarank.arrays import sigmoid
from cqarank.combination.weights import Weights
from cqarank.text.analysers import is_english
from cqarank.threads import Run, Threads
from experiments.labelled_sets import judged
from experiments.panel.examples import archive_set, asked_archive, thread_set
from experiments.panel.fitting import archive_weights, fitted_without, source_of
from experiments.panel.peers import by_peer

PRESETS = ("fast", "best")
_DISCOUNTS = 1 / np.log2(np.arange(2, 12))


class Reply(NamedTuple):
    """The first ten posts for one question."""

    right: np.ndarray
    scores: np.ndarray
    answered: bool


def ndcg_at_10(name: str, rankings: list[np.ndarray]) -> float:
    """Each ranking says which of a question's first posts are right."""
    ideals = (_DISCOUNTS[: len(right)].sum() for right in archive_set(name).qrels.values())
    gains = (right[:10] @ _DISCOUNTS[: len(right)] for right in rankings)
    return float(np.mean([gain / ideal for gain, ideal in zip(gains, ideals, strict=True)]))


def held_out_weights(name: str, preset: str) -> Weights:
    """With what the archive's own links teach, as in any index."""
    asked = asked_archive(name, preset)
    ranker = copy.copy(asked.model.ranker)
    kind = shipped_name(asked.model.choices, asked.model.language)
    ranker.weights_ = archive_weights(kind, source_of(name))
    if dense := asked.model.dense:
        fast, place = archive_weights("fast", source_of(name)), ranker.members.index(dense)
        ranker.weights_ = weights_at(dense.reliability, fast, ranker.weights_, place)
    return fit_weights(replace(asked.model, ranker=ranker), asked.links).ranker.weights_


def replies_with(name: str, preset: str, weights: Weights) -> list[Reply]:
    asked, found = asked_archive(name, preset), []
    scores = sigmoid(weights.log_odds(asked.examples.signals))
    for retrieved, rows in zip(asked.retrieved, asked.examples.pairs.slices(), strict=True):
        best = rows.start + best_wordings(retrieved, scores[rows])[:10]
        answered = bool(((scores[best] >= 0.5) & ~asked.conflicting[best])[:1].any())
        found.append(Reply(asked.right[best], scores[best], answered))
    return found


@cache
def replies(name: str, preset: str) -> list[Reply]:
    return replies_with(name, preset, held_out_weights(name, preset))


def of_archive(name: str, system: str) -> float:
    if system in PRESETS:
        return ndcg_at_10(name, [reply.right for reply in replies(name, system)])
    archive = archive_set(name)
    candidates = tuple(map(as_candidate, archive.posts))
    first = np.argsort(
        -by_peer(system, list(archive.questions.values()), candidates), kind="stable"
    )
    found = zip(first[:, :10], archive.qrels.values(), strict=True)
    return ndcg_at_10(
        name, [np.array([candidates[n].id in right for n in r]) for r, right in found]
    )


@cache
def thread_metrics(name: str, preset: str) -> dict[str, float]:
    dataset = thread_set(name)
    return judged(dataset, fitted_without(preset, name).score(dataset.threads)).metrics()


def of_threads(name: str, system: str) -> float:
    if system in PRESETS:
        return thread_metrics(name, system)["map"]
    dataset = thread_set(name)
    scores = peer_scores(system, dataset.threads)
    run = Run(dataset.threads.pairs, scores, scores > 0)
    return np.nan if np.isnan(scores).any() else judged(dataset, run).metrics()["map"]


def of_pairs(name: str, system: str) -> float:
    """The chance that a pair which asks the same scores above one that does not."""
    dataset = thread_set(name)
    if system in PRESETS:
        scores = fitted_without(system, name).score(dataset.threads).scores
    else:
        scores = peer_scores(system, dataset.threads)
    return np.nan if np.isnan(scores).any() else roc_auc_score(dataset.labels.relevant, scores)


def peer_scores(system: str, threads: Threads) -> np.ndarray:
    """In threads, an embedding is measured only on English, where `best` has one."""
    if system == "embedding" and not is_english(threads):
        return np.full(len(threads.pairs), np.nan)
    table = by_peer(system, threads.queries, tuple(threads.candidates))
    return table[threads.pairs.thread_of, np.arange(len(threads.pairs))].astype(float)
