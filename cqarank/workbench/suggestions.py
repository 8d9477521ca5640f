"""Further words for a list or a concept: those that the forum uses alike, and its spellings."""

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

_SHOWN, _FORMS_OF_A_WORD, _MOST_SLIPS = 15, 2, 5
_SHORTEST_MISSPELT = 5
"""A letter's difference makes a shorter word another word."""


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
        self.slips = defaultdict[str, list[str]](list)
        """Words too rare in all their forms to be other than slips, by `_less_a_letter`."""
        for forms in self.forms.values():
            if sum(self.counts[word] for word in forms) <= _MOST_SLIPS:
                for word in forms:
                    for key in _less_a_letter(fold(word)):
                        self.slips[key].append(word)

    def suggest(self, phrases: Sequence[str], lexicon: Lexicon | None = None) -> JsonObject:
        """Each with the number of times that the forum has it; none that `lexicon` finds."""
        known = {" ".join(normal_words(phrase)) for phrase in phrases}
        stems = [own[0] for own in self._stems(phrases) if len(own) == 1]
        forms = [word for stem in dict.fromkeys(stems) for word in self.forms.get(stem, ())]
        forms += [word for phrase in sorted(known) for word in self._spellings(phrase)]
        forms.sort(key=lambda word: -self.counts[word])
        near = self.vectors.nearest(" ".join(phrases), 4 * _SHOWN) if self.vectors.pairs else []
        similar = [word for stem, _ in near for word in self.forms.get(stem, [])[:_FORMS_OF_A_WORD]]
        if lexicon:
            words = forms + similar
            known |= {fold(words[row]) for row in tag(tokenise(words), lexicon).rows}
        return {"forms": self._new(forms, known), "similar": self._new(similar, known)}

    def _spellings(self, phrase: str) -> list[str]:
        """Those a letter away. Question words have no vectors, and are misspelt as often."""
        if len(phrase) < _SHORTEST_MISSPELT:
            return []
        return [word for key in _less_a_letter(phrase) for word in self.slips.get(key, ())]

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


def _less_a_letter(word: str) -> list[str]:
    """Two words that differ by a letter added, changed or moved have one of these in common."""
    return [word[:place] + word[place + 1 :] for place in range(len(word) + 1)]
