"""Finding the texts that hold some words: whole ones, however they are spelt or prefixed."""

from collections.abc import Iterable

import numpy as np

from cqarank.arrays import Bools
from cqarank.terminology.affixes import PRONOUN, without_article
from cqarank.terminology.names import NameFinder
from cqarank.text.normalise import WORD, clean, fold, fold_all
from cqarank.text.tokens import tokenise

# Rules and terms tell these apart, but whoever searches wants سوال for سؤال.
_SEATED_HAMZA = str.maketrans("ؤئ", "وي")


class WordSearch:
    def __init__(self, texts: Iterable[str]) -> None:
        words = tokenise(texts)
        self.words = words.rename([word.translate(_SEATED_HAMZA) for word in words.vocabulary])
        self.folded = fold_all(self.words.vocabulary)

    def holding(self, query: str, *, begun: bool = False) -> Bools:
        """The texts with every word of the query or, if `begun`, a word that starts with each."""
        kept = np.ones(len(self.words), dtype=bool)
        for word in query_words(query):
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
