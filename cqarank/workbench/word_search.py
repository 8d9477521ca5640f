"""Finding the texts that hold some words: whole ones, however they are spelt or prefixed."""

from collections.abc import Iterable

import numpy as np

from cqarank.arrays import Bools
from cqarank.terminology.affixes import PRONOUN, without_article
from cqarank.terminology.names import NameFinder
from cqarank.text.analysers import analyse
from cqarank.text.normalise import WORD, clean, fold, fold_all
from cqarank.text.tokens import tokenise
from cqarank.threads import Language

# Rules and terms tell these apart, but whoever searches wants سوال for سؤال.
_SEATED_HAMZA = str.maketrans("ؤئ", "وي")


class WordSearch:
    def __init__(self, texts: Iterable[str], language: Language | None = None) -> None:
        texts = list(texts)
        words = tokenise(texts)
        self.words = words.rename([word.translate(_SEATED_HAMZA) for word in words.vocabulary])
        self.folded = fold_all(self.words.vocabulary)
        self._stems, self._language = analyse(texts, language=language), language

    def holding(self, query: str, *, begun: bool = False) -> Bools:
        """The texts with every word of the query or, if `begun`, a word that starts with each.

        A word counts as it is written, and in every form that the analyser reads alike.
        """
        words = query_words(query)
        texts = [query, " ".join(words), *words]
        stems, plain, *each = analyse(texts, language=self._language).lists()
        # What only the analyser reads, such as the sign of O+, must be there in either case.
        as_written = self._with_words(words, begun) & self._with_stems({*stems} - {*plain})
        if not stems:
            return as_written
        stop_words = [word for word, own in zip(words, each, strict=True) if not own]
        stop_words = [word for word in stop_words if not any(word in s.lower() for s in stems)]
        return as_written | self._with_stems(stems) & self._with_words(stop_words, begun)

    def _with_stems(self, stems: Iterable[str]) -> Bools:
        kept, texts = np.ones(len(self._stems), dtype=bool), self._stems
        for stem in stems:
            held = np.array([each == stem for each in texts.vocabulary], dtype=bool)[texts.ids]
            kept &= np.bincount(texts.rows[held], minlength=len(kept)) > 0
        return kept

    def _with_words(self, words: list[str], begun: bool) -> Bools:
        kept = np.ones(len(self.words), dtype=bool)
        for word in words:
            found = NameFinder([word]).find(self.words)
            whole, start = fold(word), fold(without_article(word))
            starts = (start, f"ال{start}") if begun else ()
            fitting = [each == whole or each.startswith(starts) for each in self.folded]
            held = np.array(fitting, dtype=bool)[self.words.ids]
            # With a pronoun, ألم would be found in المهم.
            held[found.starts[found.affixes & PRONOUN == 0]] = True
            kept &= np.bincount(self.words.rows[held], minlength=len(kept)) > 0
        return kept


def query_words(query: str) -> list[str]:
    return WORD.findall(clean(query).translate(_SEATED_HAMZA))
