"""Encoding answers with one letter for each word and pause, for regular expressions to match.

"Avoid aspirin, take paracetamol" is ".AR,aR.". `_OF_CATEGORY` and `_pause_role` give the letters,
and "w" is an unlisted word.
"""

import re

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.terminology.affixes import ARTICLE, CONJUNCTION
from cqarank.terminology.clauses import Clauses, TermsAndCues, interleaved
from cqarank.terminology.lexicon import Lexicon
from cqarank.text import pauses
from cqarank.text.tokens import Tokens

_OF_CATEGORY = {
    "negation": "N",  # not
    "negation_prefix": "N",
    "negation_noun": "O",  # no
    "negation_avoid": "A",
    "negation_instead": "I",  # instead of, safer than
    "negation_except": "X",
    "negation_blame": "B",  # caused by
    "negation_reaction": "Z",  # allergy, overdose
    "negation_verdict": "V",  # dangerous, useless
    "negation_after": "V",
    "negation_harm": "H",  # causes, damages
    "negation_advice": "a",  # take, treated
    "negation_use": "u",  # to take; an Arabic verbal noun, which may also be an imperative
    "negation_hint": "h",  # taking, mg
    "negation_praise": "s",  # safe, helps
    "negation_end": "e",  # hesitate, more than
    "negation_turn": "t",  # but, because
    "negation_if": "i",
    "negation_and": "&",
    "negation_chain": "o",  # or, such as
    "negation_gap": "g",  # really
    "negation_article": "g",
    "negation_adverb": "g",
    "negation_link": "l",  # to, with
    "negation_source": "f",  # from
    "negation_verb": "v",  # is, should
    "negation_person": "y",  # you
    "negation_pronoun": "p",  # it
    "disease": "c",  # a complaint
    "symptom": "c",
    "body_part": "w",
    "state": "w",
    "ignore": "w",
}
"""A term of any other category is a remedy, "R"."""
# Egyptian and Levantine Arabic negate any verb by wrapping it, as in ماتشربش.
_WRAPPED_VERB = re.compile("[وف]?ما?[بهح]?[تين].{3,}ش")
_LIST_NUMBER = re.compile(r"\d\d?")


def roles(words: Tokens, named: TermsAndCues, lexicon: Lexicon) -> Clauses:
    """The letters of all the texts, as bytes, with a "#" before and after each text."""
    starts, lengths, concepts, affixes = named
    own = np.where(_tokens_like(words, _WRAPPED_VERB), ord("N"), ord("w")).astype(np.int8)
    own[starts] = _codes("".join(_OF_CATEGORY.get(c, "R") for c in lexicon.categories))[concepts]
    before = _PAUSE_ROLES[words.pauses_before]
    # "Non-" before an unlisted word negates only that word. An Arabic adjective with the article
    # describes a noun, and so states no verdict.
    prefixes = starts[lexicon.of_category("negation_prefix")[concepts]]
    own[prefixes[np.append(own, 0)[prefixes + 1] == ord("w")]] = ord("w")
    own[starts[(own[starts] == ord("V")) & (lengths == 1) & (affixes & ARTICLE > 0)]] = ord("w")
    # The full stop of a list's "2." does not end a sentence.
    marks = np.flatnonzero(_tokens_like(words, _LIST_NUMBER) & np.isin(before[:-1], _codes(".;:")))
    before[marks[before[marks] == ord(".")]] = own[marks] = ord(";")
    before[marks + 1] = 0
    # Arabic writes "and" and "so" onto the next word.
    initials = np.array(words.vocabulary, dtype="U1")[words.ids]
    joined = initials == "و"
    joined[starts] = affixes & CONJUNCTION > 0
    before[:-1][joined & (before[:-1] == 0)] = ord("&")
    before[:-1][joined & (initials == "ف") & np.isin(before[:-1], _codes(",&"))] = ord("t")
    before[words.offsets] = ord("#")
    return interleaved(before, own, named)


def _pause_role(pause: int) -> str:
    """A line break or a list's mark is ";", and a slash is an "or"."""
    if pause & pauses.COLON:
        return "?" if pause & pauses.STOP else ":"
    if pause & pauses.STOP:
        return ";" if pause & pauses.DASH else "."
    if pause & pauses.LINE and not pause & pauses.COMMA:
        return ";"
    return "o" if pause == pauses.SLASH else "," if pause else "\0"


def _codes(letters: str) -> Ints:
    return np.frombuffer(letters.encode(), np.int8)


def _tokens_like(words: Tokens, pattern: re.Pattern[str]) -> Bools:
    return np.array([bool(pattern.fullmatch(word)) for word in words.vocabulary], bool)[words.ids]


_PAUSE_ROLES = _codes("".join(map(_pause_role, range(2 * pauses.BRACKET))))
