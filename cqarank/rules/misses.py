"""Why a rule did not fire."""

from collections.abc import Sequence
from dataclasses import dataclass

from cqarank.errors import InputError, suggest
from cqarank.rules.matching import END, START, Matcher
from cqarank.rules.model import Rule, RuleSet, Side
from cqarank.text.spans import Span, covering, word_spans

NEAREST = 5


@dataclass(frozen=True)
class Miss:
    rule: str
    file: str
    line: int
    pattern: str
    matched: str
    """The part of the text that matched before the pattern failed."""
    reason: str
    nearness: float
    """The share of the required parts that the text has.

    It is 2 if only `unless` blocked the rule.
    """


def near_misses(
    text: str, rule_set: RuleSet, side: Side = "question", only: str | None = None
) -> list[Miss]:
    """The rules that came nearest to firing.

    With `only`, just the rule with that id is explained.
    """
    matcher = Matcher.of_texts(rule_set, [text])
    if only:
        by_id = {rule.id: rule for rule in rule_set.rules}
        if only not in by_id:
            raise InputError(f"no rule has the id {only!r}; {suggest(only, by_id)}")
        return list(filter(None, [why_not(by_id[only], text, matcher)]))
    rules = [r for r in rule_set.rules if (r.side, r.language) == (side, matcher.languages[0])]
    places = word_spans(text)
    misses = [miss for rule in rules if (miss := why_not(rule, text, matcher, places))]
    misses.sort(key=lambda miss: (-miss.nearness, -len(miss.matched)))
    return [miss for miss in misses if miss.nearness >= 0.5][:NEAREST]


def why_not(rule: Rule, text: str, matcher: Matcher, places: Sequence[Span] = ()) -> Miss | None:
    """Explain why a rule did not fire, or give None if it did.

    `matcher` must hold only this text, and `places` are the text's `word_spans`.
    """
    words = places or word_spans(text)

    def excerpt(first: int, last: int) -> str:
        return text[slice(*covering(words, first, last - first))] if last > first else ""

    def miss(matched: str, reason: str, nearness: float) -> Miss:
        pattern = " ".join(step.written for step in rule.steps)
        return Miss(rule.id, rule.file, rule.line, pattern, matched, reason, nearness)

    if rule.language != matcher.languages[0]:
        return miss("", f"the text is read as {matcher.languages[0]}, not {rule.language}", 0)
    tables = list(matcher.trace(rule))
    if len(matches := tables[-1]):
        if not matcher.blocked(rule, matches).all():
            return None
        start, end = matches[0, [START, END]]
        noise = matcher.occurrences(rule.noise, (), rule.language)[:, [START, END]]
        word = next(excerpt(first, last) for first, last in noise if first <= end and last >= start)
        return miss(excerpt(start, end), f"blocked by the noise word: {word}", 2)
    present = {
        step: len(matcher.occurrences(step.phrases, step.categories, rule.language)) > 0
        for step in rule.steps
        if step.required
    }
    failed = rule.steps[len(tables) - 1]
    worded = [t for step, t in zip(rule.steps, tables, strict=False) if step.kind == "words"]
    reached = [table for table in worded if len(table)]
    matched = excerpt(*reached[-1][-1, [START, END]]) if reached else ""
    if failed.kind in ("$", "$$"):
        reason = f"the {'text' if failed.kind == '$' else 'sentence'} goes on after it"
    elif not failed.required:
        reason = "the text holds no word"
    elif present[failed]:
        reason = f"{failed.written} is in the text, but too far away or out of order"
    else:
        reason = f"nothing in the text is {failed.written}"
    # The last part is usually the telling one, and the first a mere question word.
    weights = [1.0] * (len(present) - 1) + [1.5]
    held = sum(weight for weight, there in zip(weights, present.values(), strict=True) if there)
    # Nearly every question has some term, so a rule is near only if a listed word matches.
    has_words = any(there and step.phrases for step, there in present.items())
    return miss(matched, reason, has_words * held / sum(weights))
