"""How much each word says about a text's topic, learned without labels."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from cqarank.arrays import Floats
from cqarank.memo import per_input
from cqarank.storage.cache import ContentKeyed, content_key
from cqarank.text.analysers import Analyser, analyse, analysed
from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.languages import foreign_code
from cqarank.text.linguistic.quantities import counting_words, is_number
from cqarank.text.statistics import WordStatistics, WordValues
from cqarank.text.word_cache import WordCache
from cqarank.threads import Language, Threads

# A word as frequent as the first says nothing. Words below the second are about equally rare.
_COMMONEST, _RAREST = 2e-2, 1e-6
# A word's repeat rate is smoothed as if it were also in this many documents, at the usual rate.
_PRIOR_DOCUMENTS, _USUAL_REPEAT_RATE = 3, 0.2
_HALF_TRUSTED_THREADS = 10
# A number, or a unit such as "weeks", gets this low weight, because it is a detail and no topic.
_NUMBER_WEIGHT = 1.0


@dataclass(frozen=True, eq=False)
class WordWeights(ContentKeyed):
    """A topical word is rare in the language, rare in the forum, and repeats where it occurs.

    weight = rarity in the language ^ (1 - t/2) x idf ^ (t/2) x repeat rate ^ (0.3 t)

    The trust t in the forum's own counts grows with its threads. Within one thread, the topic's
    words are the commonest, so there only the language's frequencies can be believed.
    """

    analyser: Analyser
    statistics: WordStatistics
    repeats: WordValues
    """The number of documents that hold each word more than once."""
    trust: float
    language: Language | None = None

    @staticmethod
    @per_input
    def learn(threads: Threads, analyser: Analyser) -> WordWeights:
        documents = analysed(threads, analyser).candidates("both")
        repeated = documents.bags.words[documents.bags.counts > 1]
        repeats = np.bincount(repeated, minlength=len(documents.vocabulary))
        others = max(len(threads) - 1, 0)
        return WordWeights(
            analyser,
            WordStatistics.count(documents),
            WordValues.of_nonzero(documents.vocabulary, repeats),
            others / (others + _HALF_TRUSTED_THREADS),
            threads.language,
        )

    @cached_property
    def key(self) -> str:
        counts = self.statistics.frequencies, self.repeats
        return content_key(
            f"{self.analyser} {self.language}",
            f"{self.trust} {self.statistics.documents}",
            *(part for each in counts for part in each.content),
        )

    def of(self, vocabulary: list[str]) -> Floats:
        rarity = np.array(_rarities(self.analyser, self.language).of(vocabulary))
        documents, trust = self.statistics.frequencies.of(vocabulary), self.trust
        repeats = self.repeats.of(vocabulary) + _PRIOR_DOCUMENTS * _USUAL_REPEAT_RATE
        repeat_rate, idf = (
            repeats / (documents + _PRIOR_DOCUMENTS),
            self.statistics.idf_at(documents),
        )
        weights = rarity ** (1 - trust / 2) * idf ** (trust / 2) * repeat_rate ** (0.3 * trust)
        return np.where(rarity > 0, weights, _NUMBER_WEIGHT)


@cache
def _rarities(analyser: Analyser, language: Language | None) -> WordCache[float]:
    """How rare each word is in everyday language. Numbers and their units have 0."""
    listed = [] if foreign_code(language) else counting_words()
    counting = frozenset(analyse(listed, analyser, language).vocabulary)

    def rarities(words: list[str]) -> list[float]:
        frequency = general_frequencies(words, analyser, language)
        rarity = np.maximum(np.log(_COMMONEST / (frequency + _RAREST)), 0.1)
        rarity[np.array([is_number(word) or word in counting for word in words], dtype=bool)] = 0
        return list(rarity.tolist())

    return WordCache(rarities)
