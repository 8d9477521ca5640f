"""Turning texts into the sequence of symbols over which negation's scope is found.

A symbol, or part, is a cue, a term, another word or a punctuation mark.
"""

from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from cqarank.arrays import Ints, spans
from cqarank.terminology import lexicon as categories
from cqarank.terminology.affixes import ARTICLE, CONJUNCTION, DEFINITE
from cqarank.terminology.lexicon import BODY_PART, CUES, Lexicon
from cqarank.text import pauses
from cqarank.text.tokens import Tokens


class Kind(IntEnum):
    """The kinds of part. Their order matters, because the code compares them."""

    END = 0
    """Ends any scope. As the kind of a pause, it means that there is no punctuation."""
    STOP = auto()
    LINE = auto()
    COMMA = auto()
    COLON = auto()
    LIST = auto()
    """A colon at the end of a line."""
    AND = auto()
    OR = auto()
    NO = auto()
    """A cue that negates a noun, such as "no"."""
    NOT = auto()
    """A cue that negates a verb, such as "not"."""
    AFTER = auto()
    """A cue that follows its term."""
    GAP = auto()
    """A word that may stand between a cue and its term."""
    ARTICLE = auto()
    LINK = auto()
    """A preposition such as "in", which ties a body part to a term."""
    VERB = auto()
    MODIFIER = auto()
    """An unlisted word that may describe the next one, as English words do."""
    HEAD = auto()
    """An unlisted Arabic word. A term after it only describes it."""
    PLACE = auto()
    """A body part."""
    TERM = auto()
    LISTED = auto()
    """A term that a comma or "or" follows."""
    SUBJECT = auto()
    """A term that a verb or a colon follows."""


class TermsAndCues(NamedTuple):
    """The terms and cues of some texts, in reading order."""

    starts: Ints
    """Places in `Tokens.ids`."""
    lengths: Ints
    concepts: Ints
    affixes: Ints


class Clauses(NamedTuple):
    kinds: Ints
    """The parts of all the texts, with a separator before and after each text."""
    of_token: Ints
    """For each token, the index of its part in `kinds`."""


_CUE_KINDS = {
    categories.NEGATION: Kind.NOT,
    categories.NEGATION_PREFIX: Kind.NOT,
    categories.NEGATION_NOUN: Kind.NO,
    categories.NEGATION_AFTER: Kind.AFTER,
    categories.NEGATION_GAP: Kind.GAP,
    categories.NEGATION_ADVERB: Kind.GAP,
    categories.NEGATION_ARTICLE: Kind.ARTICLE,
    categories.NEGATION_CHAIN: Kind.OR,
    categories.NEGATION_AND: Kind.AND,
    categories.NEGATION_LINK: Kind.LINK,
    categories.NEGATION_VERB: Kind.VERB,
    BODY_PART: Kind.PLACE,
}
_ARABIC = "\u0621"
_REMEDIES = ("drug", "food", "procedure")


def clauses(words: Tokens, named: TermsAndCues, lexicon: Lexicon) -> Clauses:
    initials = np.array(words.vocabulary, dtype="U1")
    kinds = np.where(initials < _ARABIC, Kind.MODIFIER, Kind.HEAD).astype(np.int8)[words.ids]
    kinds[named.starts] = _kinds_of_concepts(lexicon)[named.concepts]
    # Before a definite noun, the Arabic for "non-" means "other than".
    prefixes = lexicon.of_category(categories.NEGATION_PREFIX)[named.concepts[:-1]]
    kinds[named.starts[:-1][prefixes & (named.affixes[1:] & DEFINITE > 0)]] = Kind.END
    before = _PAUSE_KINDS[words.pauses_before & ~pauses.BRACKET]
    _read_short_questions(words, kinds, before)
    joined = (initials == "و")[words.ids]
    joined[named.starts] = named.affixes & CONJUNCTION > 0
    before[:-1][joined & np.isin(before[:-1], (Kind.END, Kind.COMMA))] = Kind.AND
    parts, of_token = interleaved(before, kinds, named)
    _end_clauses_between_unlike_terms(parts, of_token[named.starts], named, lexicon)
    return Clauses(_in_context(parts), of_token)


def interleaved(before: Ints, kinds: Ints, named: TermsAndCues) -> Clauses:
    """Merge pauses and tokens into one sequence.

    A pause of 0 is left out, and a name is one part.
    """
    present = np.column_stack([before > 0, np.arange(len(before)) < len(kinds)])
    present[spans(named.starts + 1, named.lengths - 1)] = False
    parts = np.column_stack([before, np.append(kinds, np.int8(0))])[present]
    return Clauses(parts, np.cumsum(present.ravel(), dtype=np.int32)[1:-2:2] - 1)


def _kinds_of_concepts(lexicon: Lexicon) -> Ints:
    kinds = np.where(lexicon.of_category(*CUES), Kind.END, Kind.TERM)
    for category, kind in _CUE_KINDS.items():
        kinds[lexicon.of_category(category)] = kind
    return kinds


def _pause_kind(pause: int) -> Kind:
    if pause & pauses.STOP:
        return Kind.STOP
    if pause & pauses.LINE and not pause & pauses.COMMA:
        return Kind.LIST if pause & pauses.COLON else Kind.LINE
    if pause & (pauses.COLON | pauses.DASH):
        return Kind.COLON
    return Kind.COMMA if pause & pauses.COMMA else Kind.OR if pause else Kind.END


_PAUSE_KINDS = np.array([*map(_pause_kind, range(pauses.BRACKET))], dtype=np.int8)


def _read_short_questions(words: Tokens, kinds: Ints, before: Ints) -> None:
    """Read a one-word question and its denial, such as "Fever? No", like "Fever: no"."""
    asked = np.flatnonzero(words.pauses_before & pauses.QUESTION == pauses.QUESTION)
    alone = words.pauses_before[asked - 1] & pauses.SENTENCE > 0
    before[asked[alone & np.isin(kinds[asked], (Kind.NO, Kind.NOT))]] = Kind.COLON


def _end_clauses_between_unlike_terms(
    parts: Ints, places: Ints, named: TermsAndCues, lexicon: Lexicon
) -> None:
    """Between a complaint and a drug, or a definite and an indefinite term, "and" ends a clause."""
    terms = parts[places] == Kind.TERM
    sorts = named.affixes & ARTICLE | lexicon.of_category(*_REMEDIES)[named.concepts]
    sorts = np.concatenate([[-1], sorts[terms], [-1]])
    ands = np.flatnonzero(parts == Kind.AND)
    earlier = np.searchsorted(places[terms], ands)
    unlike = (parts[ands + 1] == Kind.TERM) & (sorts[earlier] != sorts[earlier + 1])
    parts[ands[unlike & (parts[ands - 1] != Kind.NOT)]] = Kind.END


def _in_context(parts: Ints) -> Ints:
    """Refine the kinds of terms, cues and articles by their neighbours."""
    # After a comma, as in "a fever, a cough or", an article begins a list item, not a clause.
    articles = np.flatnonzero(parts == Kind.ARTICLE)
    parts[articles] = np.where(parts[articles - 1] == Kind.COMMA, Kind.MODIFIER, Kind.GAP)
    terms = np.flatnonzero(parts == Kind.TERM)
    parts[terms[np.isin(parts[terms + 1], (Kind.COMMA, Kind.OR))]] = Kind.LISTED
    parts[terms[np.isin(parts[terms + 1], (Kind.VERB, Kind.COLON))]] = Kind.SUBJECT
    cues = np.flatnonzero((parts >= Kind.NO) & (parts <= Kind.AFTER))
    own, earlier, later = parts[cues], parts[cues - 1], parts[cues + 1]
    # "Ruled out cancer" looks ahead, "Fever: no" looks back, and "not without" cancels out.
    parts[cues[(own == Kind.AFTER) & ((later == Kind.GAP) | (later >= Kind.PLACE))]] = Kind.NOT
    answers = ((earlier == Kind.COLON) | (earlier >= Kind.TERM)) & (later <= Kind.COMMA)
    parts[cues[answers & (later != Kind.END)]] = Kind.AFTER
    parts[cues[(earlier == Kind.NOT) & (own == Kind.NO)]] = Kind.END
    return parts
