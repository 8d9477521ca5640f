"""The weights that a preset ships with: a set for each kind of input."""

from dataclasses import dataclass, replace

from cqarank.combination.weights import SignalWeights, Weights
from cqarank.rankers.features.comment import holds_comments
from cqarank.text.analysers import is_english
from cqarank.threads import Threads

_ADDED_SAY = 0.2
"""Of a member that a user adds to a preset, where all the preset's own have 1."""


@dataclass(frozen=True)
class Shipped:
    members: list[int]
    """The places of those that earn their time on this kind of input."""
    weights: Weights
    """Theirs, and then the most that the engine's order may earn."""

    def adding(self, place: int) -> "Shipped":
        *members, order = self.weights.signals
        added = SignalWeights(_ADDED_SAY * self.weights.spread)
        return Shipped(
            [*self.members, place], replace(self.weights, signals=[*members, added, order])
        )

    def removing(self, place: int) -> "Shipped":
        owners = zip([*self.members, None], self.weights.signals, strict=True)
        signals = [signal for owner, signal in owners if owner != place]
        places = [each - (each > place) for each in self.members if each != place]
        return Shipped(places, replace(self.weights, signals=signals))


def kind_of_input(threads: Threads) -> str:
    """As in SemEval's subtasks: related questions (B, D), comments (A), or their comments (C)."""
    if not holds_comments(threads):
        return "questions"
    if not any(each.question and each.answer for each in threads.candidates):
        return "comments"
    questions = sum(len({each.question for each in thread.candidates}) for thread in threads)
    return "related comments" if 2 * questions <= len(threads.pairs) else "questions"


def choose_shipped(shipped: dict[str, Shipped], threads: Threads) -> Shipped:
    kind = kind_of_input(threads)
    english = f"English {kind}"
    return shipped[english if english in shipped and is_english(threads) else kind]
