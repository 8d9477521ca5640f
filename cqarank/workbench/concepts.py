"""Looking through the concepts of the term lists."""

from functools import lru_cache

import numpy as np

from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.workbench.term_rows import Concept
from cqarank.workbench.word_search import WordSearch, query_words
from cqarank.workflows.explaining import JsonObject

_SHOWN = 100


def find_concepts(lexicon: Lexicon, words: str) -> JsonObject:
    """First those with just that name, then with those words, then with their beginnings."""
    search = _search(lexicon)
    owners = np.concatenate([lexicon.concept_of_name, np.arange(len(lexicon))])
    if wanted := len(query_words(words)):
        whole = search.holding(words)
        rows = np.flatnonzero(search.holding(words, begun=True))
        surplus = np.abs(search.words.sizes[rows] - wanted)
        owners = owners[rows[np.lexsort((surplus, ~whole[rows]))]]
    reported = ~lexicon.of_category(*CUES)
    kept = list(dict.fromkeys(owners[reported[owners]].tolist()))
    concepts = [Concept.at(lexicon, number)._asdict() for number in kept[:_SHOWN]]
    return {"count": len(kept), "concepts": concepts}


@lru_cache(maxsize=1)
def _search(lexicon: Lexicon) -> WordSearch:
    """A text for each name, and then for each id."""
    return WordSearch([*(name for own in lexicon.names for name in own.split("|")), *lexicon.ids])
