"""A classifier of short texts, in Arabic or English, with one or several labels each.

It is plain data, so it can be saved alone or as part of a ranker, and it predicts with NumPy and
SciPy unless it has a neural part.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.errors import InputError, plural, some, suggest
from cqarank.qtypes.calibration import Calibration, to_probabilities
from cqarank.qtypes.features import Questions, ViewFeatures, feature_matrix
from cqarank.qtypes.heads import WordClasses, shipped_word_classes
from cqarank.qtypes.learners import LEARNERS, Layer, Learner, forward
from cqarank.qtypes.network import TunedNetwork

MOST_CLASSES = 5_000
BATCH = 4_096

_GROUP_WEIGHT = 0.5
_CALIBRATION_QUESTIONS = 4_000


@dataclass(frozen=True)
class Training:
    learner: str = "svm"
    neural: str | None = None
    """A Hugging Face model or folder to fine-tune. Its probabilities join the learner's."""
    epochs: int = 3
    seed: int = 0

    def __post_init__(self) -> None:
        if self.learner not in LEARNERS:
            raise InputError(f"unknown learner {self.learner!r}; {suggest(self.learner, LEARNERS)}")


@dataclass(frozen=True, eq=False)
class Classifier:
    classes: list[str]
    word_classes: WordClasses
    blocks: list[ViewFeatures]
    layers: list[Layer]
    mixing: Layer
    """The layer that adds each group's score to the scores of its classes."""
    calibration: Calibration
    network: TunedNetwork | None

    @staticmethod
    def train(
        texts: Sequence[str],
        labels: Sequence[str | Collection[str]],
        training: Training | None = None,
        groups: Mapping[str, str] | None = None,
    ) -> Classifier:
        """Train a classifier. Each text has one label, or a collection of labels.

        `groups` maps each class to a broader one, so that rare classes can learn from related ones.
        """
        training = training or Training()
        if len(texts) != len(labels):
            given = plural(len(texts), "text has", "texts have")
            raise InputError(f"{given} {plural(len(labels), 'label')}; give as many of each")
        learner, word_classes = LEARNERS[training.learner], shipped_word_classes()
        classes, targets = _targets(labels)
        several = bool((targets.sum(axis=1) != 1).any())
        weights = _mixing(classes, groups or {})
        network = None
        if training.neural:
            network = TunedNetwork.fine_tune(
                training.neural, texts, targets, weights, several, training.epochs, training.seed
            )
        questions = Questions(texts, word_classes)
        blocks = [
            ViewFeatures.fit(view, length, questions, learner.features_per_view)
            for view, length in learner.views.items()
        ]
        features = feature_matrix(blocks, questions)
        if not features.nnz:
            raise InputError("the questions hold no words; check the column of their text")
        mixing = Layer.of(weights, np.zeros(len(classes)))
        outputs = Layer.of(weights.T, np.zeros(weights.shape[0]))(targets) > 0
        scores, rows = _held_out_scores(learner, features, outputs, training.seed)
        calibration = Calibration.fit(mixing(scores), targets[rows], several)
        layers = learner.fit(features, outputs, training.seed)
        return Classifier(classes, word_classes, blocks, layers, mixing, calibration, network)

    @property
    def several(self) -> bool:
        """Whether a text may have several classes, so that its probabilities need not sum to 1."""
        return self.calibration.several

    def probabilities(self, texts: Sequence[str]) -> Floats:
        """The probabilities, with a row for each text and a column for each of `classes`."""
        result = np.empty((len(texts), len(self.classes)))
        for start in range(0, len(texts), BATCH):
            questions = Questions(texts[start : start + BATCH], self.word_classes)
            scores = self.mixing(forward(self.layers, feature_matrix(self.blocks, questions)))
            result[start : start + BATCH] = self.calibration.probabilities(scores)
        if self.network and len(texts):
            return (result + to_probabilities(self.network.logits(texts), self.several)) / 2
        return result


def _targets(labels: Sequence[str | Collection[str]]) -> tuple[list[str], Bools]:
    cells = [
        (row, name)
        for row, names in enumerate(labels)
        for name in ([names] if isinstance(names, str) else names)
    ]
    columns = {name: column for column, name in enumerate(sorted({name for _, name in cells}))}
    if len(columns) < 2:
        found = some(name.replace("\t", " ") for name in columns) or "none"
        raise InputError(f"learning needs two classes or more (found {found}); add questions")
    if len(columns) > MOST_CLASSES:
        raise InputError(
            f"{len(columns):,} classes are over the limit of {MOST_CLASSES:,}; check the column "
            "of labels, or merge rare ones"
        )
    targets = np.zeros((len(labels), len(columns)), dtype=bool)
    targets[[row for row, _ in cells], [columns[name] for _, name in cells]] = True
    return list(columns), targets


def _mixing(classes: list[str], groups: Mapping[str, str]) -> Floats:
    """The mixing weights. Each row says what a class's or a group's score adds to each class."""
    members = [[groups[name] == group for name in classes] for group in sorted({*groups.values()})]
    shares = _GROUP_WEIGHT * np.array(members).reshape(-1, len(classes))
    return np.vstack([np.eye(len(classes)), shares], dtype=np.float32)


def _held_out_scores(
    learner: Learner, features: Any, outputs: Bools, seed: int
) -> tuple[Floats, Ints]:
    """Two-fold cross-validated scores for a sample of the rows, and those rows' indexes."""
    order = np.random.default_rng(seed).permutation(len(outputs))[:_CALIBRATION_QUESTIONS]
    halves = np.array_split(order, 2)
    scores, rows = [], []
    for seen, unseen in (halves, halves[::-1]):
        # Skip the rows of any class that the training half lacks. They would mislead the
        # calibration.
        unseen = unseen[~outputs[unseen][:, ~outputs[seen].any(axis=0)].any(axis=1)]
        scores.append(forward(learner.fit(features[seen], outputs[seen], seed), features[unseen]))
        rows.append(unseen)
    return np.vstack(scores), np.concatenate(rows)
