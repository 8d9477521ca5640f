"""Further words for a list or a concept: those that the forum uses alike, and its spellings."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cqarank.rankers.base import Ranker
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.text.analysers import analyse, words_of
from cqarank.text.normalise import fold, normal_words
from cqarank.threads import Threads
from cqarank.workflows.explaining import JsonObject

_SHOWN, _FORMS_OF_A_WORD = 15, 2


class Suggester:
    def __init__(self, threads: Threads, system: Ranker) -> None:
        """The vectors are the fitted system's own, or else learned from the threads."""
        own = (part for part in system.parts() if isinstance(part, Qa2Vec))
        ranker = next((part for part in own if part.side == "original"), None)
        self.vectors = (ranker or Qa2Vec().fit(threads)).vectors_
        words = words_of(threads).tokens
        counts = np.bincount(words.ids, minlength=len(words.vocabulary)).tolist()
        self.counts = dict(zip(words.vocabulary, counts, strict=True))
        commonest = sorted(filter(str.isalpha, self.counts), key=lambda word: -self.counts[word])
        self.forms = defaultdict[str, list[str]](list)
        """Vectors are of stems, and rules want words as people write them: the commonest first."""
        for word, stems in zip(commonest, self._stems(commonest), strict=True):
            self.forms[" ".join(stems)].append(word)

    def suggest(self, phrases: Sequence[str]) -> JsonObject:
        """Each with the number of times that the forum has it."""
        known = {" ".join(normal_words(phrase)) for phrase in phrases}
        stems = [own[0] for own in self._stems(phrases) if len(own) == 1]
        forms = [word for stem in dict.fromkeys(stems) for word in self.forms.get(stem, ())]
        forms.sort(key=lambda word: -self.counts[word])
        near = self.vectors.nearest(" ".join(phrases), 2 * _SHOWN)
        similar = [word for stem, _ in near for word in self.forms.get(stem, [])[:_FORMS_OF_A_WORD]]
        return {"forms": self._new(forms, known), "similar": self._new(similar, known)}

    def _stems(self, texts: Sequence[str]) -> list[list[str]]:
        weights = self.vectors.weights
        return analyse(texts, weights.analyser, weights.language).lists()

    def _new(self, words: list[str], known: set[str]) -> list[JsonObject]:
        """Less those that a listed word matches already, as it does after "and"."""
        fresh: list[JsonObject] = []
        for word in words:
            folded = fold(word)
            if len(fresh) < _SHOWN and known.isdisjoint([folded, folded.removeprefix("و")]):
                known.add(folded)
                fresh.append({"word": word, "count": self.counts[word]})
        return fresh
