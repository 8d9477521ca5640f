"""Question types by weak supervision: the rules label some questions, and a classifier learns."""

from collections.abc import Iterable, Sequence
from itertools import compress
from zlib import crc32

import numpy as np

from cqarank.arrays import Floats
from cqarank.qtypes.classifier import Classifier, Training
from cqarank.rules.evidence import question_types
from cqarank.rules.model import RuleSet

_MOST_QUESTIONS = 20_000


def sample_of(texts: Iterable[str]) -> list[str]:
    """A bounded sample of the distinct texts. It depends on their content, and not their order."""
    shuffled = sorted(set(texts), key=lambda text: (crc32(text.encode(errors="replace")), text))
    return shuffled[:_MOST_QUESTIONS]


def learn_from_rules(texts: Iterable[str], rule_set: RuleSet, seed: int = 0) -> Classifier | None:
    """Train on the texts that the rules type, and on the rules' own examples.

    There is nothing to learn, and no classifier, where those hold fewer than two types.
    """
    asking = [rule for rule in rule_set.rules if rule.side == "question"]
    examples = {each.text for rule in asking for each in rule.examples if each.must_match}
    questions = sorted(examples.union(sample_of(texts)))
    types = question_types(questions, rule_set).T
    if types.any(axis=0).sum() < 2:
        return None
    typed = np.flatnonzero(types.any(axis=1)).tolist()
    labels = [list(compress(rule_set.type_names, types[row])) for row in typed]
    return Classifier.train([questions[row] for row in typed], labels, Training(seed=seed))


def type_probabilities(
    texts: Sequence[str], rule_set: RuleSet, classifier: Classifier | None
) -> Floats:
    """An array of texts x types. The rules decide where one fires, and the classifier elsewhere."""
    chances = question_types(list(texts), rule_set).T.astype(float)
    if classifier:
        missed = np.flatnonzero(~chances.any(axis=1))
        columns = [rule_set.type_names.index(name) for name in classifier.classes]
        guessed = classifier.probabilities([texts[row] for row in missed.tolist()])
        chances[missed[:, None], columns] = guessed
    return chances
