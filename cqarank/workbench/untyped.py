"""The questions to which no rule gives a type, grouped by how they ask."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from cqarank.memo import per_input
from cqarank.rules.evidence import fired_in
from cqarank.rules.matching import Matcher
from cqarank.rules.misses import near_misses
from cqarank.rules.model import RuleSet
from cqarank.text.normalise import normal_words
from cqarank.text.spans import covering, word_spans
from cqarank.threads import Threads
from cqarank.workbench.places import Place, page_start, places_of, sample
from cqarank.workbench.word_search import WordSearch
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.rules.gaps import phrasings

_FEWEST_IN_GROUP, _PAGE = 3, 50

_Phrasing = tuple[str, int]
"""A phrasing, and the place of its first word in the question."""


@dataclass(frozen=True)
class Untyped:
    questions: int
    """The number of distinct questions in the file, with a type or without."""
    phrasings_by_question: dict[str, _Phrasing]
    """It has each untyped question, shortest first. The phrasing may be empty."""
    places: dict[str, Place]
    search: WordSearch

    def listing(self, words: str = "", phrasing: str | None = None, skip: int = 0) -> JsonObject:
        """Group the questions that hold the words by phrasing. Give a page of one group, or all."""
        found = list(compress(self.phrasings_by_question, self.search.matching(words)))
        sizes = Counter(self.phrasings_by_question[text][0] for text in found)
        # A question word alone says little, however many questions have it.
        order = sorted(sizes, key=lambda name: (not name, " " not in name, -sizes[name]))
        phrasing = phrasing if phrasing in sizes else None
        kept = [text for text in found if phrasing in (None, self.phrasings_by_question[text][0])]
        skip = page_start(skip, len(kept), _PAGE)
        shown = kept[skip : skip + _PAGE]
        return {
            "questions": self.questions,
            "untyped": len(self.phrasings_by_question),
            "found": len(found),
            "groups": [{"phrasing": name, "count": sizes[name]} for name in order],
            "phrasing": phrasing,
            "count": len(kept),
            "skip": skip,
            "page": _PAGE,
            "samples": [
                sample(t, _span(t, *self.phrasings_by_question[t]), self.places) for t in shown
            ],
        }


@per_input
def untyped_questions(threads: Threads, rule_set: RuleSet) -> Untyped:
    fired = np.hstack([fired_in(threads, rule_set, part) for part in ("query", "question")])
    typed = dict(zip(threads.all_questions(), np.any(fired, axis=0).ravel(), strict=True))
    texts = sorted((text for text in typed if text.strip() and not typed[text]), key=len)
    found = phrasings(Matcher.of_texts(rule_set, texts))
    options = [list(_with_prefixes(own)) for own in found]
    counts = Counter(phrasing for own in options for phrasing in dict(own))

    def preference(phrasing: _Phrasing) -> tuple[bool, int, int]:
        """The longest phrasing that several questions share, or else the shortest."""
        shared = counts[phrasing[0]] >= _FEWEST_IN_GROUP
        words = len(phrasing[0].split())
        return shared, words if shared else -words, counts[phrasing[0]]

    best = [max(own, key=preference, default=("", 0)) for own in options]
    by_text, places = dict(zip(texts, best, strict=True)), places_of(threads, "question")
    return Untyped(len(typed), by_text, places, WordSearch(texts))


def nearest_rules(question: str, rule_set: RuleSet) -> JsonObject:
    misses = [vars(miss) for miss in near_misses(question, rule_set)]
    return {"language": Matcher.of_texts(rule_set, [question]).languages[0], "rules": misses}


def _with_prefixes(found: dict[int, str]) -> Iterator[_Phrasing]:
    """Each phrasing, and each shorter one that it begins with."""
    for place, phrasing in found.items():
        words = phrasing.split()
        yield from ((" ".join(words[: n + 1]), place) for n in range(len(words)))


def _span(text: str, phrasing: str, place: int) -> tuple[int, int]:
    start, end = covering(word_spans(text), place, len(phrasing.split())) if phrasing else (0, 0)
    # A new rule starts from these words. With a leading و ("and") it would match too little.
    joined = normal_words(text[start:end])[:1] != phrasing.split()[:1]
    return start + joined, end
