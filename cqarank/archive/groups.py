"""Joining pairs of likely duplicates into groups."""

from collections import defaultdict
from collections.abc import Iterable, Sequence


def group_numbers(
    pairs: Sequence[tuple[str, str]], apart: Iterable[frozenset[str]] = ()
) -> list[int | None]:
    """Each pair's group, counted from 1 in the order of the pairs. Give the surest pairs first.

    No group holds two posts that are `apart`. A pair that would bring them together has None.
    """
    rivals = defaultdict[str, set[str]](set)
    for first, second in apart:
        rivals[first].add(second)
        rivals[second].add(first)
    groups = {post: {post} for pair in pairs for post in pair}
    for pair in pairs:
        smaller, larger = sorted((groups[post] for post in pair), key=len)
        if smaller is not larger and all(rivals[post].isdisjoint(larger) for post in smaller):
            larger |= smaller
            groups |= dict.fromkeys(smaller, larger)
    numbers: dict[int, int] = {}
    return [
        numbers.setdefault(id(groups[a]), len(numbers) + 1) if groups[a] is groups[b] else None
        for a, b in pairs
    ]
