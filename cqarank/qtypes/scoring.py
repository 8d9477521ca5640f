"""How well predicted labels and types match the right ones."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap
from statistics import fmean
from typing import NamedTuple

from cqarank.arrays import ratio
from cqarank.formats.typed_questions.predicted_types import Prediction
from cqarank.formats.typed_questions.questions import Question
from cqarank.qtypes.hierarchy import Hierarchy, ndcg

Predicted = list[tuple[Question, Prediction]]


class LabelCounts(NamedTuple):
    """How many questions have a label, how many were predicted to have it, and how many both."""

    gold: int
    predicted: int
    right: int

    @property
    def precision(self) -> float:
        return float(ratio(self.right, self.predicted))

    @property
    def recall(self) -> float:
        return float(ratio(self.right, self.gold))

    @property
    def f1(self) -> float:
        return float(ratio(2 * self.right, self.gold + self.predicted))


@dataclass(frozen=True)
class TypeScores:
    questions: int
    metrics: dict[str, float]
    """`accuracy`, `macro_f1`, and those of `micro_f1`, `fine_accuracy`, `ndcg5` and `ndcg10` that
    apply. With several labels, a question is accurate only where the whole set is right."""
    tallies: dict[str, LabelCounts]
    confusion: dict[str, dict[str, int]]
    """Counts by gold label and then by predicted label. It is empty if questions have several."""

    def record(self) -> dict[str, object]:
        labels = {name: each._asdict() | {"f1": each.f1} for name, each in self.tallies.items()}
        details = {"questions": self.questions, "labels": labels, "confusion": self.confusion}
        return {**self.metrics, **details}


def score_types(
    gold: Sequence[Question], predictions: Sequence[Prediction], hierarchy: Hierarchy | None = None
) -> TypeScores:
    pairs = list(zip(gold, predictions, strict=True))
    tallies = _tallies(pairs)
    metrics = {
        "accuracy": fmean(map(_same_labels, gold, predictions)),
        "macro_f1": fmean(tally.f1 for tally in tallies.values()),
    }
    confusion = {}
    if any(len(question.labels) > 1 or len(given.labels) > 1 for question, given in pairs):
        metrics["micro_f1"] = LabelCounts(*map(sum, zip(*tallies.values(), strict=True))).f1
    else:
        cells = Counter((question.labels[0], given.labels[0]) for question, given in pairs)
        confusion = {right: {name: cells[right, name] for name in tallies} for right in tallies}
    if any(each.types for each in gold) and any(each.types for each in predictions):
        metrics |= _lenient_ndcg(pairs, hierarchy) if hierarchy else _fine_accuracy(pairs)
    return TypeScores(len(gold), metrics, tallies, confusion)


def _same_labels(question: Question, given: Prediction) -> bool:
    return set(question.labels) == set(given.labels)


def _same_type(question: Question, given: Prediction) -> bool:
    """Whether the label and the finer type are right.

    If the gold has no type, the label decides.
    """
    return _same_labels(question, given) and list(question.types[:1]) in ([], given.types[:1])


def _tallies(pairs: Predicted) -> dict[str, LabelCounts]:
    gold = Counter(name for question, _ in pairs for name in question.labels)
    predicted = Counter(name for _, given in pairs for name in given.labels)
    right = Counter(name for q, given in pairs for name in given.labels if name in q.labels)
    return {
        name: LabelCounts(gold[name], predicted[name], right[name])
        for name in sorted(gold | predicted)
    }


def _fine_accuracy(pairs: Predicted) -> dict[str, float]:
    if any(question.types[1:] for question, _ in pairs):
        return {}
    return {"fine_accuracy": fmean(starmap(_same_type, pairs))}


def _lenient_ndcg(pairs: Predicted, hierarchy: Hierarchy) -> dict[str, float]:
    # Predictions count too, since they show that a label is ranked even if the hierarchy knows none
    # of its gold types.
    ranked = {
        each.labels[0] for pair in pairs for each in pair if hierarchy.most_specific(each.types)
    }
    values: dict[int, list[float]] = {5: [], 10: []}
    for question, given in pairs:
        gains = hierarchy.gains(question.types)
        for cutoff, found in values.items():
            if not _same_labels(question, given) or question.labels[0] not in ranked:
                found.append(_same_type(question, given))
            elif gains:
                found.append(ndcg(given.types, gains, cutoff))
    return {f"ndcg{cutoff}": fmean(found) for cutoff, found in values.items() if found}
