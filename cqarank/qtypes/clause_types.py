"""A classifier of the clauses of questions, which gives each proposed rule its likely type."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from cqarank.qtypes.classifier import Classifier, Training
from cqarank.rules.clauses import OPENERS, VAGUE_OPENERS
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.rules.model import RuleSet
from cqarank.rules.reviews import Mark
from cqarank.terminology.files import load_lexicon

NO_TYPE = ""

_MOST_TYPED, _MATCHES_OF_A_RULE = 2_000, 10

Labelled = tuple[str, str]
"""A text and its type."""


def learn_clause_types(
    rule_set: RuleSet,
    language: str,
    typed: Sequence[str],
    statements: Sequence[str],
    marks: Sequence[Mark] = (),
    seed: int = 0,
) -> Classifier | None:
    """Learn from the examples of these rules and of the shipped ones, in one language.

    It also learns from what the rules match in the `typed` questions, and from the `marks`.
    `statements` are mostly text that asks nothing, and teach the class `NO_TYPE`, as do
    question words on their own. There is no classifier where there is no example.
    """
    labelled = _examples(rule_set, language)
    labelled += _matches(typed[:_MOST_TYPED], rule_set, marks)
    labelled += [(mark.question, mark.type) for mark in marks if mark.right]
    if not rule_set.lexicon.language:
        labelled += _renamed(_examples(open_rules(None, load_lexicon()), language), rule_set)
    labelled += [(text, NO_TYPE) for text in statements[: len(labelled) // 2]]
    if len({kind for _, kind in labelled}) < 2:
        return None
    vague = [own for name, own in OPENERS.get(language, {}).items() if name in VAGUE_OPENERS]
    labelled += [(opener, NO_TYPE) for own in vague for opener in own.split(" | ")]
    texts, kinds = zip(*dict.fromkeys(labelled), strict=True)
    return Classifier.train(texts, kinds, Training(seed=seed))


def _examples(rule_set: RuleSet, language: str) -> list[Labelled]:
    """The rules' examples.

    Each is given whole, and also cut down to what its rule matches, so that the classifier learns
    the phrasing and not the topic.
    """
    cases = [
        (rule, example.text)
        for rule in rule_set.rules
        if rule.side == "question" and rule.language == language
        for example in rule.examples
        if example.must_match
    ]
    return [
        (text, rule.type)
        for (rule, whole), found in zip(cases, find([t for _, t in cases], rule_set), strict=True)
        for text in [whole, *(firing.text for firing in found.rules if firing.rule == rule.id)]
    ]


def _matches(texts: Sequence[str], rule_set: RuleSet, marks: Sequence[Mark]) -> Iterator[Labelled]:
    wrong = {(mark.question, mark.type) for mark in marks if not mark.right}
    by_rule = defaultdict[str, dict[Labelled, None]](dict)
    for text, found in zip(texts, find(list(texts), rule_set), strict=True):
        for firing in found.rules:
            if (text.strip(), firing.type) not in wrong:
                by_rule[firing.rule][firing.text, firing.type] = None
    for own in by_rule.values():
        yield from islice(own, _MATCHES_OF_A_RULE)


def _renamed(shipped: list[Labelled], rule_set: RuleSet) -> list[Labelled]:
    """Rename each shipped type to the user's type that covers most of its examples, if one does."""
    sizes, covered = Counter(kind for _, kind in shipped), Counter[tuple[str, str]]()
    for (_, kind), found in zip(shipped, find([t for t, _ in shipped], rule_set), strict=True):
        covered.update((kind, own) for own in found.types)
    names = {
        kind: own
        for (kind, own), count in reversed(covered.most_common())
        if kind not in rule_set.type_names and count > sizes[kind] / 2
    }
    return [(text, names.get(kind, kind)) for text, kind in shipped]
