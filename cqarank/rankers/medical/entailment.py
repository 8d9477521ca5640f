from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cqarank.arrays import Bools, Floats, sigmoid
from cqarank.evaluation.thresholds import best_threshold
from cqarank.rankers.base import fitted, per_fit
from cqarank.rankers.bases.rules import RuledRanker
from cqarank.rankers.medical.expansion import ABOUT_WORDNET
from cqarank.rankers.options import option
from cqarank.rules.entailment import MEASURES, entailment_measures
from cqarank.terminology.wordnet import WordNet
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, analysed
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Labels, Threads

_LEAST_SPREAD = 0.05


@dataclass(eq=False, kw_only=True)
class Entailment(RuledRanker):
    """Whether a sentence of the answer says what the query's type and slots call for.

    Hypotheses such as "migraine is treated with" are tested by word overlap with synonyms, cosine,
    and token edit distance. The score is the mean of three soft votes, each the sigmoid of how many
    standard deviations a measure lies above its threshold. Labels set each threshold where its F1
    is best; without them, it is the measure's upper quartile.
    """

    kind = "entailment"

    wordnet: tuple[Path, ...] = option((), ABOUT_WORDNET)

    analyser_: Analyser = field(default="stem", init=False, repr=False)
    """The default is for models of 0.1.0, which did not record their analyser."""
    wordnet_: WordNet | None = fitted()
    statistics_: WordStatistics = fitted()
    thresholds_: Floats = fitted()
    spreads_: Floats = fitted()

    @property
    def supervised(self) -> bool:
        return True

    @property
    def needs_labels(self) -> bool:
        return False

    def measures(self, threads: Threads) -> dict[str, Floats]:
        """Each of the three measures' value for every pair, by name."""
        return dict(zip(MEASURES, self._measures(self._text(threads)).T, strict=True))

    def learned_weights(self) -> dict[str, float]:
        thresholds = zip(MEASURES, self.thresholds_.tolist(), strict=True)
        return {f"threshold of {name}": threshold for name, threshold in thresholds}

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.analyser_ = DEFAULT_ANALYSER
        self.wordnet_ = (
            WordNet.read(self.wordnet, self.analyser_, threads.language) if self.wordnet else None
        )
        self.statistics_ = WordStatistics.count(
            analysed(threads, self.analyser_).candidates("answer")
        )
        measures = self._measures(threads) if len(threads.pairs) else np.zeros((1, len(MEASURES)))
        self.thresholds_ = np.quantile(measures, 0.75, axis=0)
        self.spreads_ = np.maximum(measures.std(axis=0), _LEAST_SPREAD)

    def _learn(self, threads: Threads, labels: Labels) -> None:
        known = labels.take(np.flatnonzero(labels.known))
        measures = self._measures(threads)[labels.known]
        self.thresholds_ = np.array([_midway_threshold(each, known) for each in measures.T])

    def _score(self, threads: Threads) -> Floats:
        margins = (self._measures(threads) - self.thresholds_) / self.spreads_
        return np.asarray(sigmoid(margins).mean(axis=1))

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return scores > 0.5

    @per_fit
    def _measures(self, threads: Threads) -> Floats:
        return entailment_measures(
            threads, self.own_rules, self.statistics_, self.wordnet_, self.analyser_
        )


def _midway_threshold(values: Floats, labels: Labels) -> float:
    """Halfway between the lowest value that is accepted and the next below it."""
    lowest = best_threshold(values, labels.relevant, "f1", labels.weights)
    below = values[values < lowest]
    return float((lowest + below.max()) / 2) if len(below) else lowest
