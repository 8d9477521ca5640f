"""Suggesting words for a list or a concept: other forms, misspellings and words used alike."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cqarank.rankers.base import Ranker
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import tag
from cqarank.text.analysers import analyse, words_of
from cqarank.text.normalise import fold, normal_words
from cqarank.text.tokens import tokenise
from cqarank.threads import Threads
from cqarank.workflows.explaining import JsonObject

_SHOWN, _FORMS_PER_STEM, _MOST_USES_OF_A_TYPO = 15, 2, 5
_SHORTEST_MISSPELT = 5
"""In a shorter word, one changed letter usually makes another word rather than a typo."""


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
        """Each stem's written forms, commonest first. Vectors have stems, but rules need words."""
        for word, stems in zip(commonest, self._stems(commonest), strict=True):
            self.forms[" ".join(stems)].append(word)
        self.typos = defaultdict[str, list[str]](list)
        """Words so rare that they are probably typos, under each of `_one_letter_deleted`."""
        for forms in self.forms.values():
            if sum(self.counts[word] for word in forms) <= _MOST_USES_OF_A_TYPO:
                for word in forms:
                    for key in _one_letter_deleted(fold(word)):
                        self.typos[key].append(word)

    def suggest(self, phrases: Sequence[str], lexicon: Lexicon | None = None) -> JsonObject:
        """Suggestions with their counts in the forum, less any word that `lexicon` knows."""
        known = {" ".join(normal_words(phrase)) for phrase in phrases}
        stems = [own[0] for own in self._stems(phrases) if len(own) == 1]
        forms = [word for stem in dict.fromkeys(stems) for word in self.forms.get(stem, ())]
        forms += [word for phrase in sorted(known) for word in self._spellings(phrase)]
        forms.sort(key=lambda word: -self.counts[word])
        near = self.vectors.nearest(" ".join(phrases), 4 * _SHOWN) if self.vectors.pairs else []
        similar = [word for stem, _ in near for word in self.forms.get(stem, [])[:_FORMS_PER_STEM]]
        if lexicon:
            words = forms + similar
            known |= {fold(words[row]) for row in tag(tokenise(words), lexicon).rows}
        return {"forms": self._new(forms, known), "similar": self._new(similar, known)}

    def _spellings(self, phrase: str) -> list[str]:
        """Typos that are one letter away. This works for question words, which have no vectors."""
        if len(phrase) < _SHORTEST_MISSPELT:
            return []
        return [word for key in _one_letter_deleted(phrase) for word in self.typos.get(key, ())]

    def _stems(self, texts: Sequence[str]) -> list[list[str]]:
        weights = self.vectors.weights
        return analyse(texts, weights.analyser, weights.language).lists()

    def _new(self, words: list[str], known: set[str]) -> list[JsonObject]:
        """Leave out the known words. A rule matches those after the prefix و ("and") too."""
        fresh: list[JsonObject] = []
        for word in words:
            folded = fold(word)
            if len(fresh) < _SHOWN and known.isdisjoint([folded, folded.removeprefix("و")]):
                known.add(folded)
                fresh.append({"word": word, "count": self.counts[word]})
        return fresh


def _one_letter_deleted(word: str) -> list[str]:
    """Two words that differ by a letter added, changed or moved have one of these in common."""
    return [word[:place] + word[place + 1 :] for place in range(len(word) + 1)]
