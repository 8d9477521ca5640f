"""The error model: how unlikely it is that one word was typed for another.

Every cost in this package is minus the base-10 logarithm of a probability. So a typo that costs 2
happens to one word in a hundred.
"""

from functools import cache
from itertools import permutations
from math import inf

from cqarank.spelling.tables import typing_tables
from cqarank.text.linguistic.variants import without_accents
from cqarank.text.normalise import fold

_ACCENT, _CONFUSED, _VOWEL_OR_DOUBLE = 0.5, 1.6, 1.8
_DROPPED, _SWAPPED, _NEIGHBOUR, _ADDED, _OTHER = 2.1, 2.1, 2.4, 2.9, 3.2
# Writers seldom get a word's first letter wrong.
_FIRST_LETTER = 0.7


def typo_cost(typed: str, meant: str, edits: int) -> float:
    """The cost of the likeliest way to type `meant` as `typed`, in at most so many edits.

    Both words are folded. The cost is infinite if there is no such way.
    """
    if _are_opposed(typed, meant):
        return inf
    return _cost(typed, meant, edits, "") + _FIRST_LETTER * (typed[0] != meant[0])


def _cost(typed: str, meant: str, edits: int, before: str) -> float:
    """A weighted edit distance. `before` is the letter that precedes both strings."""
    if typed == meant:
        return 0.0
    if not edits or abs(len(typed) - len(meant)) > edits:
        return inf
    same = 0
    while typed[same : same + 1] == meant[same : same + 1]:
        same += 1
    before, typed, meant = typed[same - 1] if same else before, typed[same:], meant[same:]
    best, edits = inf, edits - 1
    if meant and (rest := _cost(typed, meant[1:], edits, before)) < inf:
        best = rest + (_VOWEL_OR_DOUBLE if _is_vowel_or_double(meant[0], before) else _DROPPED)
    if typed and (rest := _cost(typed[1:], meant, edits, before)) < inf:
        light = _is_vowel_or_double(typed[0], before)
        best = min(best, rest + (_NEIGHBOUR if light else _ADDED))
    if typed and meant and (rest := _cost(typed[1:], meant[1:], edits, meant[0])) < inf:
        best = min(best, rest + _substitution(typed[0], meant[0]))
    if len(typed) > 1 and typed[1::-1] == meant[:2]:
        best = min(best, _SWAPPED + _cost(typed[2:], meant[2:], edits, meant[1]))
    return best


def _is_vowel_or_double(letter: str, before: str) -> bool:
    """Whether the letter is a vowel or a doubled letter, which writers often drop or add."""
    return letter == before or letter in typing_tables()["slips"]["vowels"]


def _substitution(typed: str, meant: str) -> float:
    if cost := _likely_substitutions().get((typed, meant)):
        return cost
    return _ACCENT if without_accents(typed) == without_accents(meant) else _OTHER


@cache
def _likely_substitutions() -> dict[tuple[str, str], float]:
    tables, costs = typing_tables(), {}
    for layout in ("english", "arabic"):
        rows = map(fold, tables["keyboard"][layout])
        keys = [(key, x + y / 3, y) for y, row in enumerate(rows) for x, key in enumerate(row)]
        for (one, x, y), (other, other_x, other_y) in permutations(keys, 2):
            if abs(x - other_x) < 1.1 and abs(y - other_y) <= 1:
                costs[one, other] = _NEIGHBOUR
    costs |= dict.fromkeys(permutations(tables["slips"]["vowels"], 2), _DROPPED)
    for group in tables["slips"]["confused"]:
        costs |= dict.fromkeys(permutations(group, 2), _CONFUSED)
    return costs


def _are_opposed(typed: str, meant: str) -> bool:
    """Whether the words begin with opposite prefixes, such as hyper and hypo."""
    typed, meant = typed.removeprefix("ال"), meant.removeprefix("ال")
    return typed.startswith(_opposed_starts()) and any(
        typed.startswith(one) and meant.startswith(other)
        for group in typing_tables()["slips"]["opposed"]
        for one, other in permutations(group, 2)
    )


@cache
def _opposed_starts() -> tuple[str, ...]:
    return tuple(start for group in typing_tables()["slips"]["opposed"] for start in group)
