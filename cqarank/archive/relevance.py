"""From a post's evidence to the probability that it is relevant, and learning that."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from cqarank.archive.model import ForumModel
from cqarank.archive.retrieval import SIGNALS, Retrieved
from cqarank.arrays import Bools, Floats, Ints, sigmoid
from cqarank.combination.objectives import fit_weights, logistic_loss, ranking_loss
from cqarank.storage.plain import from_plain
from cqarank.threads import Labels, Pairs

SHIPPED = Path(__file__).with_name("weights.json")

# Each signal's weight is held to where it starts by about as much as thirty questions would.
_PENALTY = 0.3
_STEADYING = np.array([1.0, 1e-3])


@dataclass(frozen=True)
class Relevance:
    """log odds = intercept + the sum of weight x signal."""

    weights: dict[str, float]
    intercept: float = 0.0
    threshold: float = 0.5
    """The probability that parted relevant posts from others with the best F1."""
    links: int = 0
    """How many of the archive's duplicates taught it."""

    @staticmethod
    def shipped(model: ForumModel) -> Relevance:
        preset = "best" if model.dense else "fast"
        language = "english" if model.language.code == "en" else "any"
        return ShippedRelevance.read().weights[f"{preset} {language}"]

    def probabilities(self, evidence: Retrieved) -> Floats:
        return sigmoid((evidence.signals * self._vector).sum(axis=1) + self.intercept)

    def taught(self, questions: Sequence[tuple[Retrieved, Bools]]) -> Relevance:
        """By which of each question's retrieved posts are relevant, starting from these weights.

        The weights are learned by ranking, and then scaled and shifted into probabilities.
        """
        signals = np.vstack([evidence.signals for evidence, _ in questions])
        relevant = np.concatenate([marks for _, marks in questions]).astype(np.int64)
        sizes, ones = np.array([len(marks) for _, marks in questions]), np.ones(len(relevant))
        pairs = Pairs([""] * len(sizes), [""] * len(relevant), sizes)
        loss = ranking_loss("listwise", pairs, Labels(relevant, ones), graded=False)
        start = signals @ self._vector
        weights = self._vector + fit_weights(signals, lambda gains: loss(start + gains), _PENALTY)
        terms = np.column_stack([signals @ weights, ones])
        slope, intercept = fit_weights(terms, logistic_loss(relevant * 1.0, ones), _STEADYING)
        return Relevance(
            dict(zip(SIGNALS, (slope * weights).tolist(), strict=True)),
            float(intercept),
            _best_threshold(sigmoid(slope * terms[:, 0] + intercept), relevant),
        )

    @property
    def _vector(self) -> Floats:
        return np.array([self.weights.get(name, 0.0) for name in SIGNALS])


@dataclass(frozen=True)
class ShippedRelevance:
    weights: dict[str, Relevance]
    least_support: float
    """The `support` from which a question is answered."""

    @staticmethod
    @cache
    def read() -> ShippedRelevance:
        shipped: ShippedRelevance = from_plain(
            ShippedRelevance, json.loads(SHIPPED.read_bytes()), {}
        )
        return shipped


def _best_threshold(probabilities: Floats, relevant: Ints) -> float:
    order = np.argsort(-probabilities)
    f1 = relevant[order].cumsum() / (np.arange(1, len(order) + 1) + relevant.sum())
    return min(float(probabilities[order[f1.argmax()]]), 0.5)
