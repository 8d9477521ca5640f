"""How far two texts speak of the same concepts."""

import numpy as np

from cqarank.arrays import Floats, Ints, ratio
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions
from cqarank.text.similarity import row_sums, shared_entries
from cqarank.text.tokens import Tokens

# A concept counts as this many mentions, its broader concept as one, and a negated one as one.
_AFFIRMED = 3


def concept_tokens(mentions: Mentions, lexicon: Lexicon, texts: int) -> Tokens:
    """Each text's concepts and their broader ones, repeated by how much they count."""
    broader = lexicon.broader[mentions.concepts]
    repeats = np.column_stack(
        [np.where(mentions.negated, 1, _AFFIRMED), (broader >= 0) & ~mentions.negated]
    ).ravel()
    rows = np.repeat(np.repeat(mentions.rows, 2), repeats)
    concepts = np.repeat(np.column_stack([mentions.concepts, broader]).ravel(), repeats)
    return mentions._replace(rows=rows, concepts=concepts).as_tokens(lexicon, texts)


def concept_cosine(queries: Tokens, candidates: Tokens, thread_of: Ints, idf: Floats) -> Floats:
    """The cosine of `concept_tokens`, where a concept weighs idf x the root of its count."""
    asked, offered = (np.sqrt(t.bags.counts) * idf[t.bags.words] for t in (queries, candidates))
    in_query, in_candidate = shared_entries(queries, candidates, thread_of)
    products = asked[in_query] * offered[in_candidate]
    shared = np.bincount(candidates.bags.rows[in_candidate], products, len(candidates))
    squares = row_sums(queries, asked**2)[thread_of] * row_sums(candidates, offered**2)
    return ratio(shared, np.sqrt(squares))
