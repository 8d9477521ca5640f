"""Our figures on one set, with weights that were fitted without its source."""

import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from cqarank.archive.building import taught
from cqarank.archive.model import shipped_name
from cqarank.archive.scoring import best_wordings
from cqarank.arrays import sigmoid
from cqarank.combination.weights import Weights
from experiments.labelled_sets import judged
from experiments.panel.examples import archive_set, asked_archive, thread_set
from experiments.panel.fitting import archive_weights, fitted_without, source_of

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
    return taught(replace(asked.model, ranker=ranker), asked.links).ranker.weights_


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


def archive_score(name: str, preset: str) -> float:
    return ndcg_at_10(name, [reply.right for reply in replies(name, preset)])


@cache
def thread_metrics(name: str, preset: str) -> dict[str, float]:
    dataset = thread_set(name)
    return judged(dataset, fitted_without(preset, name).score(dataset.threads)).metrics()
