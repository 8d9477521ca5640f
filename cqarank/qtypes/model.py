"""Typing questions in one or two levels: a label, and then a fine class or ranked ontology types.

Each class of the classifier is a whole answer, such as resource + dbo:River, and the answers that
share a label are a group. A label's probability is the sum of its answers'. Ontology types are
ranked by the NDCG that each is expected to add.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Floats, Ints
from cqarank.formats.typed_questions.predicted_types import Prediction
from cqarank.formats.typed_questions.questions import Question
from cqarank.qtypes.classifier import BATCH, Classifier, Training
from cqarank.qtypes.hierarchy import Hierarchy, ideal_dcg

RANKED_TYPES = 10
TYPE_MODEL = "question-type model"
"""The name of a saved model in its manifest and in messages."""


class _Branch(NamedTuple):
    """The classes and the finer types under one label."""

    classes: Ints
    types: list[str]
    gains: Floats
    """An array of classes x types, with what predicting a type gains if the class is right."""


@dataclass(frozen=True, eq=False)
class TypeModel:
    classifier: Classifier
    """A class's name is a label and its types, with tabs between them."""
    hierarchy: Hierarchy | None
    ranked: list[str]
    """The labels that get a ranked list of types."""

    @staticmethod
    def train(
        questions: Sequence[Question], training: Training, hierarchy: Hierarchy | None = None
    ) -> TypeModel:
        ranked = ranked_labels(questions, hierarchy)

        def answer(label: str, types: Sequence[str]) -> str:
            if hierarchy and label in ranked:
                types = hierarchy.most_specific(types)
            return "\t".join([label, *sorted(types)])

        answers = [[answer(label, each.types) for label in each.labels] for each in questions]
        groups = {name: name.split("\t")[0] for name in chain.from_iterable(answers)}
        nested = any(each.types for each in questions)
        texts = [each.text for each in questions]
        classifier = Classifier.train(texts, answers, training, groups if nested else None)
        return TypeModel(classifier, hierarchy, ranked)

    @property
    def labels(self) -> list[str]:
        return list(self._branches)

    @cached_property
    def types(self) -> list[str]:
        return sorted({name for branch in self._branches.values() for name in branch.types})

    def predict(self, texts: Sequence[str]) -> list[Prediction]:
        batches = (texts[start : start + BATCH] for start in range(0, len(texts), BATCH))
        return list(chain.from_iterable(map(self._predict, batches)))

    def type_of(self, text: str) -> Prediction:
        return self._predict([text])[0]

    def _predict(self, texts: Sequence[str]) -> list[Prediction]:
        labels, of_classes = self.labels, self.classifier.probabilities(texts)
        chances = np.column_stack(
            [of_classes[:, branch.classes].sum(axis=1) for branch in self._branches.values()]
        )
        order = np.argsort(-chances, axis=1, kind="stable")
        counts = np.maximum((chances >= 0.5).sum(axis=1) * self.classifier.several, 1)
        types: dict[int, list[str]] = {}
        for best in np.unique(order[:, 0]):
            rows = np.flatnonzero(order[:, 0] == best)
            found = self._types_below(labels[best], of_classes[rows])
            types.update(zip(rows.tolist(), found, strict=True))
        return [
            Prediction(
                [labels[place] for place in order[row, : counts[row]]],
                types[row],
                dict(zip(labels, chances[row].tolist(), strict=True)),
            )
            for row in range(len(texts))
        ]

    def _types_below(self, label: str, of_classes: Floats) -> list[list[str]]:
        classes, types, gains = self._branches[label]
        expected = of_classes[:, classes] @ gains
        count = min(RANKED_TYPES if label in self.ranked else 1, len(types))
        best = np.empty((len(expected), count), dtype=int)
        # A few passes cost less than a stable sort of hundreds of types.
        for rank in range(count):
            best[:, rank] = expected.argmax(axis=1)
            expected[np.arange(len(best)), best[:, rank]] = -1
        return [[types[place] for place in places] for places in best.tolist()]

    @cached_property
    def _branches(self) -> dict[str, _Branch]:
        gains: dict[str, dict[int, dict[str, float]]] = {}
        for column, name in enumerate(self.classifier.classes):
            label, *types = name.split("\t")
            gains.setdefault(label, {})[column] = self._gains(label, types)
        return {label: _branch(each) for label, each in gains.items()}

    def _gains(self, label: str, types: list[str]) -> dict[str, float]:
        if not (self.hierarchy and label in self.ranked):
            return dict.fromkeys(types, 1)
        gains = self.hierarchy.gains(types)
        ideal = ideal_dcg(gains, RANKED_TYPES)
        return {name: gain / ideal for name, gain in gains.items()}


def _branch(gains: dict[int, dict[str, float]]) -> _Branch:
    types = sorted(set(chain.from_iterable(gains.values())))
    table = np.array([[each.get(name, 0.0) for name in types] for each in gains.values()])
    return _Branch(np.array(list(gains)), types, table)


def ranked_labels(questions: Sequence[Question], hierarchy: Hierarchy | None) -> list[str]:
    """The labels whose types are ranked.

    They are those with types in the hierarchy or, if there is none, with several types for one
    question.
    """
    ranks = (
        hierarchy.most_specific(each.types) if hierarchy else each.types[1:] for each in questions
    )
    return sorted({each.labels[0] for each in compress(questions, ranks)})
