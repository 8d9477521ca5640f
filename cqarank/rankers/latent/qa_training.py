"""How `qa2vec` gets the vectors of its pieces from pairs of texts."""

from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, Ints, blocks, look_up
from cqarank.rankers.latent.contrastive import train
from cqarank.rankers.latent.embedding import ANSWER_SHARE, lengths_of, unit
from cqarank.rankers.latent.pieces import random_signs, split_into_pieces, whole_words
from cqarank.text.sparse import unit_rows, used_columns
from cqarank.text.tokens import Tokens

_MOST_WORDS = 60_000
_MOST_PIECES = 120_000
_CONCEPT_SHARE = 1.0
_CONTEXT_SHARE, _CONTEXT_DECAY = 1.5, 0.6
_WORDS_AT_ONCE = 1_024


def learn_pieces(
    sides: tuple[Any, Any],
    vocabulary: list[str],
    synonyms: Tokens,
    size: int,
    epochs: int,
    seed: int,
) -> tuple[Ints, Floats]:
    """The sorted pieces that are worth keeping, and their vectors.

    Each side is pairs x vocabulary. `synonyms` has a row of words for each concept.
    """
    from scipy.sparse import hstack

    uses = np.bincount((sides[0] + sides[1]).indices, minlength=len(vocabulary))
    commonest = np.sort(_commonest(uses, 1, _MOST_WORDS))
    words, uses = [vocabulary[word] for word in commonest], uses[commonest]
    sides = sides[0][:, commonest], sides[1][:, commonest]
    # A term that the forum never uses still gets a vector, through its synonyms.
    words += sorted(set(synonyms.vocabulary) - set(words))
    uses = np.pad(uses, (0, len(words) - len(uses)))
    for side in sides:
        side.resize(side.shape[0], len(words))

    used, concepts = used_columns(_concepts(words, uses, synonyms))
    pieces, spelling = split_into_pieces(words)
    own = whole_words(words)
    piece_uses = (spelling > 0).T @ uses
    piece_uses[np.searchsorted(pieces, own)] += 2 * np.diff(concepts.indptr)
    # A piece that occurs in only one pair would merely memorise that pair.
    kept = np.sort(_commonest(piece_uses, 2, _MOST_PIECES))
    pieces, shares = pieces[kept], hstack([spelling[:, kept], concepts], "csr")
    del spelling
    vectors = random_signs(np.append(pieces, used), size, seed).astype(np.float32)
    train(vectors, shares, sides, epochs, seed)

    # Only pieces are stored, so the shifts from concepts and contexts are added to each word's
    # whole-word piece.
    found, places = look_up(pieces, own)
    shifts = _towards_contexts(sides, shares, vectors, uses, found)
    of_concepts, concept_vectors = concepts[found], vectors[len(pieces) :]
    for block in blocks(len(places), _WORDS_AT_ONCE):
        vectors[places[block]] += shifts[block] + of_concepts[block] @ concept_vectors
    return pieces, vectors[: len(pieces)]


def _commonest(uses: Ints, least: int, most: int) -> Ints:
    return np.argsort(-uses, kind="stable")[: min(int((uses >= least).sum()), most)]


def _concepts(words: list[str], uses: Ints, synonyms: Tokens) -> Any:
    """Make a words x concepts matrix, so that a concept's names share one more piece.

    Only the concepts that the forum mentions more than once are included.
    """
    numbers = {word: number for number, word in enumerate(words)}
    ids = np.array([numbers[word] for word in synonyms.vocabulary], np.int32)[synonyms.ids]
    names = Tokens(words, ids, synonyms.offsets)
    names = names.keep((names.matrix() @ uses > 1)[names.rows])
    return _CONCEPT_SHARE * unit_rows(names.matrix().sign().T.tocsr()).astype(np.float32)


def _towards_contexts(
    sides: tuple[Any, Any], shares: Any, vectors: Floats, uses: Ints, chosen: Bools
) -> Floats:
    """Compute how far each chosen word moves towards the pairs in which it occurs.

    Rare words move furthest, since they had few steps of training.
    """
    pairs, words = sides[0] + ANSWER_SHARE * sides[1], shares @ vectors
    steps = _CONTEXT_SHARE * (lengths_of(words) / (uses[:, None] + 1) ** _CONTEXT_DECAY)[chosen]
    meanings = unit(pairs @ words)
    del words  # It is as large as the result.
    meanings -= meanings.mean(axis=0)
    contexts = unit(pairs.T.tocsr()[chosen] @ meanings)
    contexts *= steps
    return contexts
