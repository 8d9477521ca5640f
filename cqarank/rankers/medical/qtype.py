from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.qtypes.classifier import Classifier
from cqarank.qtypes.model import TYPE_MODEL, TypeModel
from cqarank.qtypes.weak_supervision import learn_from_rules, type_probabilities
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.rules import RuledRanker
from cqarank.rankers.options import option
from cqarank.storage.folders import load_folder
from cqarank.text.similarity import cosine
from cqarank.threads import Threads

_AGREEING = 0.5


@dataclass(eq=False, kw_only=True)
class TypeAgreement(RuledRanker):
    """Agreement between the types of the query and of the candidate's question.

    The score is the cosine of their probabilities of each type. Without a `model`, the rules give a
    type to the questions that they match. A classifier learns from those, and types the rest.
    """

    kind = "qtype"

    model: Path | None = option(None, "A folder saved by `qtype train`, in place of the rules")
    seed: int = option(0, "Seeds the classifier", 0)

    classifier_: Classifier | None = fitted()

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        if self.model:
            self.classifier_ = load_folder(TypeModel, self.model, TYPE_MODEL).classifier
        else:
            self.classifier_ = learn_from_rules(threads.all_questions(), self.own_rules, self.seed)

    def _score(self, threads: Threads) -> Floats:
        texts = threads.all_questions()
        rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        probabilities = self._probabilities(list(rows))[[rows[text] for text in texts]]
        return cosine(probabilities[threads.pairs.thread_of], probabilities[len(threads) :])

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return scores >= _AGREEING

    def _probabilities(self, texts: list[str]) -> Floats:
        if not (self.model and self.classifier_):
            return type_probabilities(texts, self.own_rules, self.classifier_)
        # Fine classes and their coarse labels both count, so two classes with one label agree by
        # half.
        fine = self.classifier_.probabilities(texts)
        labels = [name.partition("\t")[0] for name in self.classifier_.classes]
        return np.hstack([fine, fine @ np.equal.outer(labels, sorted(set(labels)))])
