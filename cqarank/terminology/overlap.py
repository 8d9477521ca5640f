"""How far two texts speak of the same concepts."""

import numpy as np

from cqarank.arrays import Floats, Ints, ratio
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions
from cqarank.text.similarity import row_sums, shared_entries
from cqarank.text.tokens import Tokens

# The weights of a mention for its own concept, for the broader concept, and for its body part.
_AFFIRMED = (3, 1, 2)
_NEGATED = (2, 1, 1)


def concept_tokens(mentions: Mentions, lexicon: Lexicon, texts: int) -> Tokens:
    """Each text's concepts and those that they imply, each repeated as many times as its weight."""
    own = mentions.concepts
    implied = np.column_stack([own, lexicon.broader[own], lexicon.sites(own)])
    repeats = np.where(mentions.negated[:, None], _NEGATED, _AFFIRMED) * (implied >= 0)
    rows = np.repeat(mentions.rows, repeats.sum(axis=1))
    concepts = np.repeat(implied.ravel(), repeats.ravel())
    return mentions._replace(rows=rows, concepts=concepts).as_tokens(lexicon, texts)


def concept_cosine(queries: Tokens, candidates: Tokens, thread_of: Ints, idf: Floats) -> Floats:
    """The cosine of `concept_tokens`, where a concept's weight is idf x sqrt(count)."""
    asked, offered = (np.sqrt(t.bags.counts) * idf[t.bags.words] for t in (queries, candidates))
    in_query, in_candidate = shared_entries(queries, candidates, thread_of)
    products = asked[in_query] * offered[in_candidate]
    shared = np.bincount(candidates.bags.rows[in_candidate], products, len(candidates))
    squares = row_sums(queries, asked**2)[thread_of] * row_sums(candidates, offered**2)
    return ratio(shared, np.sqrt(squares))
