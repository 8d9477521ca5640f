"""Looking through the concepts of the term lists."""

from functools import lru_cache

import numpy as np

from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.workbench.term_rows import Concept
from cqarank.workbench.word_search import WordSearch, query_words
from cqarank.workflows.explaining import JsonObject

_SHOWN = 100


def find_concepts(lexicon: Lexicon, words: str) -> JsonObject:
    """Search the concepts. Exact names come first, then whole words, then prefixes."""
    search = _search(lexicon)
    concept_of_row = np.concatenate([lexicon.concept_of_name, np.arange(len(lexicon))])
    if wanted := len(query_words(words)):
        whole = search.matching(words)
        rows = np.flatnonzero(search.matching(words, as_prefixes=True))
        extra_words = np.abs(search.words.sizes[rows] - wanted)
        concept_of_row = concept_of_row[rows[np.lexsort((extra_words, ~whole[rows]))]]
    is_term = ~lexicon.of_category(*CUES)
    kept = list(dict.fromkeys(concept_of_row[is_term[concept_of_row]].tolist()))
    concepts = [Concept.at(lexicon, number)._asdict() for number in kept[:_SHOWN]]
    return {"count": len(kept), "concepts": concepts}


@lru_cache(maxsize=1)
def _search(lexicon: Lexicon) -> WordSearch:
    """A search over every name, followed by every id."""
    return WordSearch([*(name for own in lexicon.names for name in own.split("|")), *lexicon.ids])
