"""The conflicts between two questions, and how much each one matters.

A conflict matters where little else differs. Its strength is

    (shared + PRIOR) / (shared + PRIOR + penalty x unshared)

where `shared` counts the items of either question that the other has too, and `unshared` the
rest, except the conflict's own. So it is strong between two short questions and between two long
ones that are otherwise alike, and weak between two different stories. The `penalty` is greater for
the kinds of conflict that are more often an accident of wording.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from cqarank.terminology.conflicts.meanings import Meaning
from cqarank.terminology.conflicts.numbers import DURATION, NUMERAL
from cqarank.terminology.conflicts.questions import Claim, Item, Question
from cqarank.terminology.conflicts.rare_words import RARE, frequency, is_variant, same_script
from cqarank.terminology.lexicon import BODY_PART, COMPLAINTS
from cqarank.text.spans import Span
from cqarank.threads import Language

PRIOR = 6
STORY_DISCOUNT = 0.75
"""The share of a longer question's extra items that is ignored when opposites are compared.

A long story about low sugar still conflicts with a short question about high sugar. The discount
applies where the longer question has all but one of the shorter one's items.
"""
WEAKEST = 0.4
"""A conflict must be stronger than this to count."""

# The penalty for each kind of conflict.
_OPPOSITES_OF_ONE_ITEM = 1.0
_TWO_SUBJECTS = 1.5
_TWO_OF_A_KIND = 2.5
_ONE_WORD = 6.0

_SUBJECTS = (BODY_PART, "disease", "drug")
# Pregnancy, sleep and exercise are all states, and do not exclude each other.
_STATE = "state"
# These have so many everyday names that an unlisted word may well be a synonym, and no conflict.
_EVERYDAY = (_STATE, "symptom")
_SIMILAR_KINDS = ((*COMPLAINTS, "test"), ("drug", "food", "procedure", "test"))
_LONGEST_DENIAL = 2
_LONG_NAME = 6
_MOST_CLAIMS = 8
"""A text that gives one role more values is a list, such as a laboratory's results."""


class Clash(NamedTuple):
    """One conflict between the query (`asked`) and a candidate's question (`offered`)."""

    asked: Span
    """The span of the conflict, in tokens."""
    offered: Span
    strength: float


def clashes(asked: Question, offered: Question, language: Language | None) -> list[Clash]:
    """The conflicts that are stronger than `WEAKEST`, strongest first."""
    return _Comparison(asked, offered, language).clashes()


class _Comparison:
    def __init__(self, asked: Question, offered: Question, language: Language | None) -> None:
        self.asked, self.offered, self.language = asked, offered, language
        self.only_asked = [item for item in asked.items if not offered.has(item.meaning)]
        self.only_offered = [item for item in offered.items if not asked.has(item.meaning)]
        unshared = len(self.only_asked) + len(self.only_offered)
        self.shared = len(asked.items) + len(offered.items) - unshared

    def clashes(self) -> list[Clash]:
        found = []
        for penalty, first, second in self._candidates():
            own = _count_within(self.only_asked, first), _count_within(self.only_offered, second)
            if (strength := self._strength(penalty, *own)) > WEAKEST:
                found.append(Clash(first, second, strength))
        return sorted(found, key=lambda clash: -clash.strength)

    def _strength(self, penalty: float, in_asked: int = 1, in_offered: int = 1) -> float:
        """The strength of a conflict that itself accounts for this many unshared items on each
        side.
        """
        asked = max(len(self.only_asked) - in_asked, 0)
        offered = max(len(self.only_offered) - in_offered, 0)
        unshared: float = asked + offered
        if penalty == _OPPOSITES_OF_ONE_ITEM and min(asked, offered) <= 1:
            unshared -= STORY_DISCOUNT * abs(asked - offered)
        return (self.shared + PRIOR) / (self.shared + PRIOR + penalty * unshared)

    def _candidates(self) -> Iterator[tuple[float, Span, Span]]:
        for role in sorted(self.asked.roles & self.offered.roles):
            yield from self._opposite_values(role)
        has_terms = self.asked.terms and self.offered.terms
        if has_terms and self._strength(_TWO_SUBJECTS) > WEAKEST:
            yield from self._other_concepts()
        if self.shared and self._strength(_TWO_OF_A_KIND) > WEAKEST:
            yield from self._denials() if has_terms else ()
            yield from self._other_names()

    def _opposite_values(self, role: str) -> Iterator[tuple[float, Span, Span]]:
        asked, offered = self.asked.claims(role), self.offered.claims(role)
        if max(len(asked), len(offered)) > _MOST_CLAIMS:
            return
        for first, second in product(asked, offered):
            if (
                not first.value.overlaps(second.value)
                and (penalty := _penalty(first, second))
                and not _has_value(offered, first, asked, second)
                and not _has_value(asked, second, offered, first)
            ):
                yield penalty, first[:2], second[:2]

    def _other_concepts(self) -> Iterator[tuple[float, Span, Span]]:
        asked = _concepts_lacking(self.asked, self.offered)
        offered = _concepts_lacking(self.offered, self.asked) if asked else []
        for (first, one), (second, other) in product(asked, offered):
            if one.category == other.category:
                is_subject = one.category in _SUBJECTS
                yield _TWO_SUBJECTS if is_subject else _TWO_OF_A_KIND, first[:2], second[:2]
            elif any(one.category in each and other.category in each for each in _SIMILAR_KINDS):
                yield _ONE_WORD, first[:2], second[:2]

    def _denials(self) -> Iterator[tuple[float, Span, Span]]:
        """Where one question has a complaint that the other says it lacks."""
        complaints = {
            t.meaning.key: t for t in self.asked.terms if t.meaning.category in COMPLAINTS
        }
        for second in self.offered.terms:
            first = complaints.get(second.meaning.key)
            if first and first.negated != second.negated:
                yield _ONE_WORD, _with_denial(first, self.asked), _with_denial(second, self.offered)

    def _other_names(self) -> Iterator[tuple[float, Span, Span]]:
        """Conflicts where each question has a name that the other lacks, and one is unlisted."""
        asked = self._names(self.asked, self.only_asked)
        offered = self._names(self.offered, self.only_offered) if asked else []
        for first, second in product(asked, offered):
            both_known = first.meaning.category and second.meaning.category
            words = self.asked.words[first.start], self.offered.words[second.start]
            # A name in another script may be the same name.
            if both_known or not same_script(*words):
                continue
            coined = self._looks_like_drug(first) and self._looks_like_drug(second)
            penalty = _TWO_OF_A_KIND if coined else _ONE_WORD
            if self._strength(penalty) > WEAKEST and not (
                _is_misspelt(first, self.offered) or _is_misspelt(second, self.asked)
            ):
                yield penalty, first[:2], second[:2]

    def _looks_like_drug(self, name: Item) -> bool:
        """Whether it is a drug, or looks like one: a long word that everyday language lacks."""
        stem = name.meaning.key
        if isinstance(stem, int):
            return name.meaning.category == "drug"
        return len(stem) >= _LONG_NAME and not frequency(stem, self.language)

    def _names(self, question: Question, unshared: list[Item]) -> list[Item]:
        """The terms, rare words and proper nouns among the unshared items."""
        names = []
        for item in unshared:
            stem = item.meaning.key
            if isinstance(stem, int):
                is_name = item.meaning.category not in _EVERYDAY and not item.negated
            else:
                is_name = len(item.meaning.senses) == 1 and (
                    frequency(stem, self.language) < RARE
                    or question.words[item.start] in question.proper_nouns
                )
            names += [item] * is_name
        return names


def _is_misspelt(name: Item, other: Question) -> bool:
    """Whether the name may be a misspelling of a word that the other question covers."""
    stem = name.meaning.key
    words = (key for key in other.covers if isinstance(key, str))
    return isinstance(stem, str) and is_variant(stem, words)


def _count_within(items: list[Item], span: Span) -> int:
    return sum([item.start < span[1] and span[0] < item.end for item in items])


def _penalty(first: Claim, second: Claim) -> float | None:
    """The penalty for a conflict between two opposite values, or None if they cannot conflict."""
    is_number = first.value.role in (NUMERAL, DURATION)
    if first.topic.isdisjoint(second.topic):
        return _TWO_OF_A_KIND if first.is_free and second.is_free and not is_number else None
    if is_number:
        return _ONE_WORD
    return _TWO_OF_A_KIND if first.is_preposition else _OPPOSITES_OF_ONE_ITEM


def _has_value(claims: list[Claim], wanted: Claim, siblings: list[Claim], rival: Claim) -> bool:
    """Whether a question's `claims` give the `wanted` value too, so that `rival` is no conflict.

    A claim does not count if it plainly answers one of the wanted claim's `siblings` instead. In
    "high pressure and low sugar", the "high" answers "high pressure", and not "high sugar".
    A written claim still counts if its topic is as near to the wanted one as the rival's is.
    """
    for claim in claims:
        if claim.value.overlaps(wanted.value):
            likeness = _topic_similarity(claim, wanted)
            best = max(
                _topic_similarity(claim, s) for s in siblings if s.value.overlaps(claim.value)
            )
            if claim.is_free:
                best = min(best, _topic_similarity(rival, wanted))
            if (likeness or claim.is_free) and likeness >= best:
                return True
    return False


def _topic_similarity(first: Claim, second: Claim) -> float:
    """The Jaccard similarity of two claims' topics."""
    return len(first.topic & second.topic) / (len(first.topic | second.topic) or 1)


def _concepts_lacking(question: Question, other: Question) -> list[tuple[Item, Meaning]]:
    """The affirmed concepts that the other question lacks, and the terms that state them.

    A term also states its body part if it names it, or if only that part sets it apart from what
    the other question has, as a headache is set apart from a pain.
    """
    lacking = []
    for term in question.terms:
        meaning = term.meaning
        if term.negated or meaning.category == _STATE:
            continue
        if not (is_shared := other.has(meaning)):
            lacking.append((term, meaning))
        is_narrower = is_shared and meaning.senses.isdisjoint(other.covers)
        if meaning.site >= 0 and (term.names_site or is_narrower):
            site = question.meanings[meaning.site]
            lacking += [] if other.has(site) else [(term, site)]
    return lacking


def _with_denial(item: Item, question: Question) -> Span:
    """The item's span, widened to include the words that negate it."""
    earlier = max((t.end for t in question.items if t.end <= item.start), default=0)
    start = max(earlier, item.start - _LONGEST_DENIAL) if item.negated else item.start
    return start, item.end
