"""The concepts that texts mention: whole tokens, longest match, and negation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, offsets_of
from cqarank.memo import per_input
from cqarank.terminology.affixes import CONJUNCTION
from cqarank.terminology.lexicon import CUES, NEGATION, NEGATION_CHAIN, NEGATION_GAP, Lexicon
from cqarank.text.analysers import words_of
from cqarank.text.spans import Span, covering, word_spans
from cqarank.text.tokens import Tokens, tokenise
from cqarank.threads import Part, Threads


class Mentions(NamedTuple):
    """An entry a mention, in reading order."""

    rows: Ints
    starts: Ints
    """In tokens, from the start of the row's text."""
    lengths: Ints
    concepts: Ints
    """Places in the lexicon's lists."""
    negated: Bools

    def keep(self, kept: Bools) -> "Mentions":
        rows, starts, lengths, concepts = (np.asarray(each)[kept] for each in self[:4])
        return Mentions(rows, starts, lengths, concepts, self.negated[kept])

    def as_tokens(self, lexicon: Lexicon, texts: int) -> Tokens:
        """The concepts as each text's words, for whatever compares `Tokens`."""
        sizes = np.bincount(self.rows, minlength=texts)
        return Tokens(lexicon.ids, self.concepts, offsets_of(sizes))


@dataclass(frozen=True)
class Term:
    """A mention, for people to read. `text` is the original's [start:end]."""

    id: str
    category: str
    text: str
    start: int
    end: int
    negated: bool


def tag(words: Tokens, lexicon: Lexicon) -> Mentions:
    """The mentions in cleaned words, as `tokenise` gives them."""
    starts, lengths, names, affixes = lexicon.finder.find(words)
    concepts = lexicon.concept_of_name[names]
    steers = lexicon.of_category(*CUES)
    best = np.lexsort((names, affixes, -lengths, starts))
    negating = lexicon.of_category(NEGATION, NEGATION_GAP, NEGATION_CHAIN)
    inflected_cue = negating[concepts] & (affixes > CONJUNCTION)
    best = best[~inflected_cue[best]]
    best = best[leftmost_longest(starts[best], lengths[best])]
    starts, lengths, concepts = starts[best], lengths[best], concepts[best]
    rows = words.rows[starts]
    adjacent = np.zeros(len(starts), dtype=bool)
    adjacent[1:] = (starts[1:] == (starts + lengths)[:-1]) & (rows[1:] == rows[:-1])
    negated = _negated(concepts, adjacent, affixes[best] & CONJUNCTION > 0, lexicon)
    found = Mentions(rows, starts - words.offsets[rows], lengths, concepts, negated)
    return found.keep(~steers[concepts])


def words_in(threads: Threads, part: Part) -> Tokens:
    """A row a thread for "query", and otherwise a row a pair."""
    return words_of(threads).part(part)


@per_input
def tagged(threads: Threads, lexicon: Lexicon, part: Part) -> Mentions:
    """The mentions in `words_in(threads, part)`, found once for all who ask."""
    return tag(words_in(threads, part), lexicon)


def find_terms(texts: list[str], lexicon: Lexicon) -> list[list[Term]]:
    """Each text's mentions, with their spans in the original."""
    return terms_at(tag(tokenise(texts), lexicon), texts, list(map(word_spans, texts)), lexicon)


def terms_at(
    mentions: Mentions, texts: list[str], places: list[list[Span]], lexicon: Lexicon
) -> list[list[Term]]:
    """As `find_terms`, for whoever has the mentions and the `word_spans` already."""
    terms: list[list[Term]] = [[] for _ in texts]
    columns = (column.tolist() for column in mentions)
    for row, first, length, concept, negated in zip(*columns, strict=True):
        start, end = covering(places[row], first, length)
        what = lexicon.ids[concept], lexicon.categories[concept]
        terms[row].append(Term(*what, texts[row][start:end], start, end, negated))
    return terms


def leftmost_longest(starts: Ints, lengths: Ints) -> list[int]:
    """Of matches sorted by start and then by preference, those that overlap no earlier choice."""
    chosen, free = [], 0
    for number, (start, length) in enumerate(zip(starts.tolist(), lengths.tolist(), strict=True)):
        if start >= free:
            chosen.append(number)
            free = start + length
    return chosen


def _negated(concepts: Ints, adjacent: Bools, after_and: Bools, lexicon: Lexicon) -> Bools:
    """A negation reaches over gap words to one term, and on through "or" to further ones."""
    cue, gap, chain = (
        lexicon.of_category(category)[concepts]
        for category in (NEGATION, NEGATION_GAP, NEGATION_CHAIN)
    )
    after_term = np.roll(~(cue | gap | chain), 1)
    stops = ~adjacent | after_and | (after_term & ~chain)
    places = np.arange(len(concepts))
    last_cue = np.maximum.accumulate(np.where(cue, places, -1))
    return np.asarray(last_cue >= np.maximum.accumulate(np.where(stops, places, 0)))
