"""Mining clauses for frequent phrasings: an opener, a gap and a cue, such as "how ... treat"."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from cqarank.rules.clauses import NO_OPENER, SENTENCE_START, VAGUE_OPENERS, Clause
from cqarank.text.normalise import fold

FEWEST_QUESTIONS = 3
GAPS = (0, 2, 6)

_CUE_WORDS = 2
_LIFT = 2
"""How many times likelier a cue must be after its opener than in text that asks nothing."""

Cue = tuple[str, ...]
"""A cue is the one or two words that show a question's type. It is held as their stems."""


class CueOccurrence(NamedTuple):
    """One occurrence of a cue in a clause."""

    clause: Clause
    start: int
    end: int

    @property
    def gap(self) -> int:
        return self.start - self.clause.body

    @property
    def cue_words(self) -> list[str]:
        return self.clause.words[self.start : self.end]

    @property
    def spelling(self) -> str:
        return fold(" ".join(self.cue_words))

    @property
    def bare(self) -> str:
        """The opener and the cue alone."""
        return " ".join(self.clause.words[self.clause.start : self.clause.body] + self.cue_words)

    @property
    def without_cue(self) -> str:
        words, first, last = self.clause.words, self.clause.start, self.clause.end
        return " ".join(words[first : self.start] + words[self.end : last])


@dataclass(frozen=True, eq=False)
class Phrasing:
    opener: str
    gap: int
    """One of `GAPS`: the most words between the opener and the cue."""
    cue: Cue
    """The cue is empty if the opener is the whole phrasing."""
    uses: list[CueOccurrence]
    furthest: list[CueOccurrence]
    """The occurrences that the next narrower gap would miss."""


def frequent_phrasings(clauses: list[Clause], stems: list[list[str]]) -> list[Phrasing]:
    """Find the phrasings that are much commoner than chance.

    `stems` has the stems of each text's words, and a word with an empty stem is never part of a
    cue.
    """
    elsewhere = Counter(cue for own in stems for _, cue in _cues(own, 0, len(own)))
    frequent = {cue for cue, count in elsewhere.items() if count >= FEWEST_QUESTIONS}
    other_words = 1 + sum(map(len, stems))
    uses = defaultdict[tuple[str, Cue], list[CueOccurrence]](list)
    places = Counter[tuple[str, int]]()
    for clause in clauses:
        if clause.opener == NO_OPENER:
            if all(cue := tuple(stems[clause.row][clause.start : clause.end])):
                uses[NO_OPENER, cue].append(CueOccurrence(clause, clause.start, clause.end))
            continue
        asks = clause.opener != SENTENCE_START
        found = _cues(stems[clause.row], clause.body, clause.end)
        if asks and clause.opener not in VAGUE_OPENERS:
            uses[clause.opener, ()].append(CueOccurrence(clause, clause.body, clause.body))
        if asks:
            elsewhere.subtract(cue for _, cue in found)
            other_words -= clause.end - clause.body
        places.update((clause.opener, gap) for gap in range(clause.end - clause.body))
        for start, cue in found:
            if cue in frequent and (asks or start == clause.body):
                uses[clause.opener, cue].append(CueOccurrence(clause, start, start + len(cue)))
    phrasings = []
    for (opener, cue), own in uses.items():
        for narrower, gap in pairwise((-1, *GAPS)):
            within = [use for use in own if use.gap <= gap]
            furthest = [use for use in within if use.gap > narrower]
            chances = sum(places[opener, each] for each in range(narrower + 1, gap + 1))
            by_chance = chances * elsewhere[cue] / other_words
            is_frequent = len({use.clause.row for use in within}) >= FEWEST_QUESTIONS
            if is_frequent and len(furthest) > _LIFT * by_chance:
                phrasings.append(Phrasing(opener, gap, cue, within, furthest))
    return phrasings


def _cues(stems: list[str], first: int, last: int) -> list[tuple[int, Cue]]:
    return [
        (start, cue)
        for size in range(1, _CUE_WORDS + 1)
        for start in range(first, last - size + 1)
        if all(cue := tuple(stems[start : start + size]))
    ]
