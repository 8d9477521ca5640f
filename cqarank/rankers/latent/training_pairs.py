"""What `qa2vec` trains on: pairs of texts, ordered by their content alone, and synonyms."""

from collections.abc import Iterable

import numpy as np

from cqarank.arrays import offsets_of, spans
from cqarank.rankers.latent.documents import sample
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import CUES
from cqarank.text.analysers import AnalysedThreads, Analyser, analyse
from cqarank.text.hashing import hash_rows
from cqarank.text.linguistic.languages import foreign_code
from cqarank.text.tokens import Tokens
from cqarank.threads import Candidate, Language, Thread, Threads

_CHARACTERS, _WORDS = 600, 48
"""How much of a text is read."""
_TITLE_WORDS, _SHORTEST_SPLIT = 5, 4
_ENOUGH_ANSWERED = 3_000
"""With this many real pairs, pairs that are cut from one text are dropped, since they add noise."""
_PAIRS_A_THREAD = 10


def as_threads(pairs: Iterable[tuple[str, str]], limit: int) -> Threads:
    """The openings of at most `limit` distinct pairs, as the candidates of empty queries."""
    joined = ("\0".join(text[:_CHARACTERS].replace("\0", " ") for text in pair) for pair in pairs)
    sides = (text.split("\0") for text in sample(joined, limit)[0])
    kept = [Candidate("", question, answer) for question, answer in sides]
    starts = range(0, len(kept), _PAIRS_A_THREAD)
    return Threads(tuple(Thread("", "", tuple(kept[at : at + _PAIRS_A_THREAD])) for at in starts))


def training_pairs(text: AnalysedThreads, limit: int) -> tuple[Tokens, Tokens]:
    """Return the first words of both sides of up to `limit` distinct pairs, answered ones first.

    A text with no partner is cut in two. Its first words stand for a title, which the rest answers.
    """
    tokens, rows = text.tokens, np.column_stack([text.rows.questions, text.rows.answers])
    starts, sizes = tokens.offsets[rows], np.minimum(tokens.sizes[rows], _WORDS)
    alone, length = (sizes == 0).any(axis=1), sizes.sum(axis=1)
    first = np.where(sizes[:, 0] > 0, starts[:, 0], starts[:, 1])
    title = np.minimum(length // 2, _TITLE_WORDS)
    starts[alone] = np.column_stack([first, first + title])[alone]
    sizes[alone] = np.column_stack([title, length - title])[alone]
    usable = ~alone | (length >= _SHORTEST_SPLIT)
    starts, sizes = starts[usable].ravel(), sizes[usable].ravel()

    halves = Tokens(tokens.vocabulary, tokens.ids[spans(starts, sizes)], offsets_of(sizes))
    hashes = hash_rows(hash_rows(halves.ids, halves.offsets), np.arange(0, len(halves) + 1, 2))
    keys = hashes >> 1 | alone[usable].astype(np.int64) << 62
    keys, distinct = np.unique(keys, return_index=True)
    answered = int(np.searchsorted(keys, 1 << 62))
    chosen = 2 * distinct[: min(limit, answered) if answered >= _ENOUGH_ANSWERED else limit]
    return halves.take(chosen), halves.take(chosen + 1)


def synonyms(analyser: Analyser, language: Language | None) -> Tokens:
    """List the one-word names of each concept in the shipped term lists, a row for each concept."""
    if foreign_code(language):
        return Tokens.of_lists([])
    lexicon = load_lexicon()
    names = analyse("|".join(lexicon.names).split("|"), analyser, language)
    single = (names.sizes == 1) & ~lexicon.of_category(*CUES)[lexicon.concept_of_name]
    sizes = np.bincount(lexicon.concept_of_name[single], minlength=len(lexicon))
    used, ids = np.unique(names.ids[single[names.rows]], return_inverse=True)
    return Tokens([names.vocabulary[word] for word in used], ids, offsets_of(sizes))
