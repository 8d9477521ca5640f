"""The concepts that texts mention: whole tokens, longest match, and negation."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Bools, Ints, offsets_of
from cqarank.memo import per_input
from cqarank.terminology.affixes import ENDING, PRONOUN
from cqarank.terminology.clauses import TermsAndCues
from cqarank.terminology.lexicon import CUES, GRAMMAR, WARNING_CUES, Lexicon
from cqarank.terminology.names import FoundNames
from cqarank.terminology.negation import negated
from cqarank.text.analysers import words_of
from cqarank.text.spans import Span, covering, word_spans
from cqarank.text.tokens import Tokens, tokenise
from cqarank.threads import Part, Threads


class Mentions(NamedTuple):
    """Mentions of concepts, as parallel arrays in reading order."""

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
        """The mentions as texts whose words are concept ids, for use with text measures."""
        sizes = np.bincount(self.rows, minlength=texts)
        return Tokens(lexicon.ids, self.concepts, offsets_of(sizes))


@dataclass(slots=True)
class Term:
    """One mention of a concept. `text` is the slice [start:end] of the original text."""

    id: str
    category: str
    text: str
    start: int
    end: int
    negated: bool


def tag(words: Tokens, lexicon: Lexicon) -> Mentions:
    """The mentions in cleaned words, as `tokenise` gives them."""
    named = find_terms_and_cues(words, lexicon)
    starts, lengths, concepts, _ = named
    rows = words.rows[starts]
    denied = negated(words, named, lexicon)
    found = Mentions(rows, starts - words.offsets[rows], lengths, concepts, denied)
    return found.keep(~lexicon.of_category(*CUES)[concepts])


def find_terms_and_cues(words: Tokens, lexicon: Lexicon) -> TermsAndCues:
    """The terms and the cues, without overlaps."""
    starts, lengths, names, affixes = found = lexicon.finder.find(words)
    concepts = lexicon.concept_of_name[names]
    # Negation's cues take no suffix, and no cue has punctuation inside it.
    grammar = lexicon.of_category(*GRAMMAR)[concepts]
    inside = words.pauses_before[starts + 1] | words.pauses_before[starts + lengths - 1]
    cues = lexicon.of_category(*GRAMMAR, *WARNING_CUES)[concepts]
    invalid = grammar & (affixes & (PRONOUN | ENDING) > 0) | cues & (lengths > 1) & (inside > 0)
    best = without_overlaps(found, ~invalid)
    return TermsAndCues(starts[best], lengths[best], concepts[best], affixes[best])


def without_overlaps(found: FoundNames, eligible: Bools) -> Ints:
    """Resolve overlaps among the eligible names. Return the winners' indices, in reading order."""
    starts, lengths, names, affixes = found
    best = np.flatnonzero(eligible)
    best = best[np.argsort(starts[best], kind="stable")]
    # At each place, the longest name wins, then the one with the fewest affixes, then the first.
    ranks = ((affixes << 32 | names) - (lengths << 40))[best]
    firsts = np.flatnonzero(np.diff(starts[best], prepend=-1))
    least = np.repeat(np.minimum.reduceat(ranks, firsts), np.diff(firsts, append=len(best)))
    best = best[ranks == least]
    return np.asarray(best[leftmost_longest(starts[best], lengths[best])])


def words_in(threads: Threads, part: Part) -> Tokens:
    """The cleaned words of the queries, by thread, or of another part, by pair."""
    return words_of(threads).part(part)


@per_input
def tagged(threads: Threads, lexicon: Lexicon, part: Part) -> Mentions:
    """The mentions in `words_in(threads, part)`, which are cached for all rankers."""
    return tag(words_in(threads, part), lexicon)


def find_terms(texts: list[str], lexicon: Lexicon) -> list[list[Term]]:
    """Each text's mentions, with their spans in the original."""
    return terms_at(tag(tokenise(texts), lexicon), texts, list(map(word_spans, texts)), lexicon)


def terms_at(
    mentions: Mentions, texts: list[str], places: list[list[Span]], lexicon: Lexicon
) -> list[list[Term]]:
    """Like `find_terms`, for a caller that already has the mentions and the `word_spans`."""
    terms: list[list[Term]] = [[] for _ in texts]
    columns = (column.tolist() for column in mentions)
    for row, first, length, concept, denied in zip(*columns, strict=True):
        start, end = covering(places[row], first, length)
        what = lexicon.ids[concept], lexicon.categories[concept]
        terms[row].append(Term(*what, texts[row][start:end], start, end, denied))
    return terms


def leftmost_longest(starts: Ints, lengths: Ints) -> Bools:
    """Choose matches from left to right, skipping any that overlaps an earlier choice.

    The matches must be sorted by start, and then by preference.
    """
    first = np.diff(starts, prepend=-1) > 0
    # Only a match of several words can hide a later one, and those are few.
    long = np.flatnonzero(first & (lengths > 1))
    free, ends = 0, []
    for start, length in zip(starts[long].tolist(), lengths[long].tolist(), strict=True):
        free = start + length if start >= free else free
        ends.append(free)
    free_from = np.repeat([0, *ends], np.diff(long + 1, prepend=0, append=len(starts)))
    return np.asarray(first & (starts >= free_from))
