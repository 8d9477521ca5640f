"""Answers as the parts that a warning's scope tells apart: cues, advice, remedies and pauses."""

import re
from enum import IntEnum, auto

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology import lexicon as categories
from cqarank.terminology.affixes import ARTICLE, CONJUNCTION
from cqarank.terminology.clauses import Clauses, Named, interleaved
from cqarank.terminology.lexicon import Lexicon
from cqarank.text import pauses
from cqarank.text.tokens import Tokens


class Role(IntEnum):
    """The comments give examples."""

    WORD = 0
    STOP = auto()
    QUESTION = auto()
    ITEM = auto()  # a line break, or a list's mark
    COLON = auto()
    COMMA = auto()
    AND = auto()
    OR = auto()
    TURN = auto()  # but, because
    IF = auto()
    GAP = auto()  # the, really
    LINK = auto()  # to, with
    SOURCE = auto()  # from, until it is read as a link or as blame
    VERB = auto()  # is, should
    PERSON = auto()  # you
    PRONOUN = auto()  # it
    REMEDY = auto()
    COMPLAINT = auto()
    ADVICE = auto()  # take, treated
    USE = auto()  # to take; an Arabic verbal noun, which may also be an imperative
    HINT = auto()  # taking, mg: a sign of use, which warnings pass over as a gap
    PRAISE = auto()  # safe, helps
    END = auto()  # hesitate, more than
    NOT = auto()
    NO = auto()
    AVOID = auto()
    INSTEAD = auto()  # instead of, safer than
    EXCEPT = auto()
    BLAME = auto()  # caused by
    REACTION = auto()  # allergy, overdose
    VERDICT = auto()  # dangerous, useless
    HARM = auto()  # causes, damages


CUES = {role for role in Role if role >= Role.NOT}
"""Those that may warn."""

_ROLES = {
    **dict.fromkeys(("ignore", categories.BODY_PART, "state"), Role.WORD),
    **dict.fromkeys(categories.COMPLAINTS, Role.COMPLAINT),
    **{each: Role[each.removeprefix("negation_").upper()] for each in categories.WARNING_CUES},
    categories.NEGATION: Role.NOT,
    categories.NEGATION_PREFIX: Role.NOT,
    categories.NEGATION_NOUN: Role.NO,
    categories.NEGATION_AFTER: Role.VERDICT,
    categories.NEGATION_GAP: Role.GAP,
    categories.NEGATION_ARTICLE: Role.GAP,
    categories.NEGATION_ADVERB: Role.GAP,
    categories.NEGATION_AND: Role.AND,
    categories.NEGATION_CHAIN: Role.OR,
    categories.NEGATION_LINK: Role.LINK,
    categories.NEGATION_VERB: Role.VERB,
    categories.NEGATION_END: Role.END,
}
# Egyptian and Levantine Arabic negate any verb by wrapping it, as in ماتشربش.
_WRAPPED_VERB = re.compile("[وف]?ما?[بهح]?[تين].{3,}ش")
_LIST_NUMBER = re.compile(r"\d\d?")


def roles(words: Tokens, named: Named, lexicon: Lexicon) -> Clauses:
    """Any term that is no complaint, body part or state counts as a remedy."""
    of_concepts = np.array([_ROLES.get(each, Role.REMEDY) for each in lexicon.categories], np.int8)
    wrapped = _tokens_like(words, _WRAPPED_VERB)
    own_roles = np.where(wrapped, Role.NOT, Role.WORD).astype(np.int8)
    own_roles[named.starts] = of_concepts[named.concepts]
    before = _PAUSE_ROLES[words.pauses_before]
    # "Non-" before an unlisted word negates that word alone.
    prefixes = named.starts[lexicon.of_category(categories.NEGATION_PREFIX)[named.concepts]]
    own_roles[prefixes[np.append(own_roles, Role.WORD)[prefixes + 1] == Role.WORD]] = Role.WORD
    adverbs = named.starts[lexicon.of_category(categories.NEGATION_ADVERB)[named.concepts]]
    before[adverbs[before[adverbs] == Role.COMMA]] = 0  # "Never, ever"
    _read_list_numbers(words, own_roles, before)
    _read_arabic(words, named, own_roles, before)
    found = interleaved(before, own_roles, named)
    _read_sources(found.kinds)
    return found


def _tokens_like(words: Tokens, pattern: re.Pattern[str]) -> Bools:
    return np.array([bool(pattern.fullmatch(word)) for word in words.vocabulary], bool)[words.ids]


def _pause_role(pause: int) -> Role:
    if pause & pauses.QUESTION == pauses.QUESTION:
        return Role.QUESTION
    if pause & pauses.COLON:
        return Role.COLON
    if pause & pauses.STOP:
        return Role.ITEM if pause & pauses.DASH else Role.STOP
    if pause & pauses.LINE and not pause & pauses.COMMA:
        return Role.ITEM
    return Role.OR if pause == pauses.SLASH else Role.COMMA if pause else Role.WORD


_PAUSE_ROLES = np.array([*map(_pause_role, range(2 * pauses.BRACKET))], dtype=np.int8)


def _read_list_numbers(words: Tokens, own_roles: Ints, before: Ints) -> None:
    """A list's "2." ends no sentence."""
    numbers = np.flatnonzero(_tokens_like(words, _LIST_NUMBER))
    opening = np.isin(before[numbers], (Role.STOP, Role.ITEM, Role.COLON))
    inside = ~np.isin(numbers, words.offsets) & ~np.isin(numbers + 1, words.offsets)
    marks = numbers[opening & inside]
    before[marks[before[marks] == Role.STOP]] = Role.ITEM
    own_roles[marks], before[marks + 1] = Role.ITEM, 0


def _read_sources(parts: Ints) -> None:
    """So "a rash from penicillin" blames it, and "a rash from birth" blames no remedy."""
    places = np.flatnonzero(parts == Role.SOURCE)
    origins = places + 1 + np.isin(parts[places + 1], (Role.GAP, Role.HINT, Role.USE))
    blames = (parts[places - 1] == Role.COMPLAINT) & (parts[origins] == Role.REMEDY)
    parts[places] = np.where(blames, Role.BLAME, Role.LINK)


def _read_arabic(words: Tokens, named: Named, own_roles: Ints, before: Ints) -> None:
    """What Arabic writes onto a word: "and", "so" and the article."""
    starts, lengths, _, affixes = named
    initials = np.array(words.vocabulary, dtype="U1")[words.ids]
    joined = initials == "و"
    joined[starts] = affixes & CONJUNCTION > 0
    before[:-1][joined & (before[:-1] == 0)] = Role.AND
    before[:-1][joined & (initials == "ف") & (before[:-1] >= Role.COMMA)] = Role.TURN
    own, after = own_roles[starts], starts + lengths
    # "Not" alone is the answer "no", and a definite adjective is no verdict.
    replies = (own == Role.NOT) & (initials[starts] >= "\u0621") & (before[after] == Role.COMMA)
    own_roles[starts[replies & np.isin(before[starts], (Role.STOP, Role.QUESTION))]] = Role.NO
    own_roles[starts[(own == Role.VERDICT) & (lengths == 1) & (affixes & ARTICLE > 0)]] = Role.WORD
