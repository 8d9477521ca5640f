"""Searching texts for whole words, whatever their spelling variants and prefixes."""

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

    def matching(self, query: str, *, as_prefixes: bool = False) -> Bools:
        """Which texts have every word of the query. With `as_prefixes`, a word may be unfinished.

        A word matches as it is written, and in every form that has the same stem.
        """
        words = query_words(query)
        texts = [query, " ".join(words), *words]
        stems, plain, *each = analyse(texts, language=self._language).lists()
        # Signs that only the analyser keeps, such as the + of O+, are always required.
        as_written = self._with_words(words, as_prefixes) & self._with_stems({*stems} - {*plain})
        if not stems:
            return as_written
        stop_words = [word for word, own in zip(words, each, strict=True) if not own]
        stop_words = [word for word in stop_words if not any(word in s.lower() for s in stems)]
        return as_written | self._with_stems(stems) & self._with_words(stop_words, as_prefixes)

    def _with_stems(self, stems: Iterable[str]) -> Bools:
        kept, texts = np.ones(len(self._stems), dtype=bool), self._stems
        for stem in stems:
            held = np.array([each == stem for each in texts.vocabulary], dtype=bool)[texts.ids]
            kept &= np.bincount(texts.rows[held], minlength=len(kept)) > 0
        return kept

    def _with_words(self, words: list[str], as_prefixes: bool) -> Bools:
        kept = np.ones(len(self.words), dtype=bool)
        for word in words:
            found = NameFinder([word]).find(self.words)
            whole, start = fold(word), fold(without_article(word))
            starts = (start, f"ال{start}") if as_prefixes else ()
            fitting = [each == whole or each.startswith(starts) for each in self.folded]
            held = np.array(fitting, dtype=bool)[self.words.ids]
            # A pronoun suffix is not allowed, or ألم (pain) would be found in المهم (important).
            held[found.starts[found.affixes & PRONOUN == 0]] = True
            kept &= np.bincount(self.words.rows[held], minlength=len(kept)) > 0
        return kept


def query_words(query: str) -> list[str]:
    return WORD.findall(clean(query).translate(_SEATED_HAMZA))
