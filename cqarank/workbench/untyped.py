"""The questions to which no rule gives a type, grouped by how they ask."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from cqarank.rules.evidence import fired_in
from cqarank.rules.matching import Matcher
from cqarank.rules.misses import near_misses
from cqarank.rules.model import RuleSet
from cqarank.text.normalise import normal_words
from cqarank.text.spans import covering, word_spans
from cqarank.threads import Threads
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.rule_gaps import phrasings

_FEWEST_IN_GROUP, _QUESTIONS_SHOWN = 3, 50

_Asking = tuple[str, int]
"""A phrasing, and the place of its first word in the question."""


def untyped_questions(threads: Threads, rule_set: RuleSet) -> JsonObject:
    """The largest groups first, with their shortest questions. The last may have no phrasing."""
    fired = np.hstack([fired_in(threads, rule_set, part) for part in ("query", "question")])
    typed = dict(zip(threads.all_questions(), np.any(fired, axis=0).ravel(), strict=True))
    texts = sorted((text for text in typed if text.strip() and not typed[text]), key=len)
    found = phrasings(Matcher.of_texts(rule_set, texts))
    askings = [list(_askings(own)) for own in found]
    counts = Counter(phrasing for own in askings for phrasing in dict(own))

    def fitness(asking: _Asking) -> tuple[bool, int, int]:
        shared = counts[asking[0]] >= _FEWEST_IN_GROUP
        words = len(asking[0].split())
        return shared, words if shared else -words, counts[asking[0]]

    groups = defaultdict[str, list[tuple[str, int]]](list)
    for text, own in zip(texts, askings, strict=True):
        phrasing, place = max(own, key=fitness, default=("", 0))
        groups[phrasing].append((text, place))
    # A question word alone says little, however many questions have it.
    order = sorted(groups, key=lambda name: (not name, " " not in name, -len(groups[name])))
    return {
        "questions": len(typed),
        "untyped": len(texts),
        "groups": [_group(name, groups[name]) for name in order],
    }


def nearest_rules(question: str, rule_set: RuleSet) -> JsonObject:
    misses = [vars(miss) for miss in near_misses(question, rule_set)]
    return {"language": Matcher.of_texts(rule_set, [question]).languages[0], "rules": misses}


def _askings(found: dict[int, str]) -> Iterator[_Asking]:
    """Each phrasing and its beginnings."""
    for place, phrasing in found.items():
        words = phrasing.split()
        yield from ((" ".join(words[: n + 1]), place) for n in range(len(words)))


def _group(phrasing: str, questions: list[tuple[str, int]]) -> JsonObject:
    samples = []
    for text, place in questions[:_QUESTIONS_SHOWN]:
        start, end = (
            covering(word_spans(text), place, len(phrasing.split())) if phrasing else (0, 0)
        )
        # A rule starts from these words, and with their "and" it would match only after one.
        joined = normal_words(text[start:end])[:1] != phrasing.split()[:1]
        samples.append({"text": text, "start": start + joined, "end": end})
    return {"phrasing": phrasing, "count": len(questions), "samples": samples}
