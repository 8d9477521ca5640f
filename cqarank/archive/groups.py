"""Joining pairs of likely duplicates into groups."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress

from cqarank.archive.duplicates import Duplicate
from cqarank.archive.model import ForumModel, as_candidate
from cqarank.formats.forums.posts import Post
from cqarank.rankers.medical.conflict import DIFFERS, Conflict
from cqarank.threads import Thread, Threads

_MOST_COMPARED = 100
"""In a larger group, a post is compared with only so many of those that follow it."""


def conflicts_within_groups(model: ForumModel, found: Sequence[Duplicate]) -> list[frozenset[str]]:
    """Pairs of ids that conflict, although a third post would put them in one group.

    A question on diabetes is near one on type 1 and one on type 2, and those two are no duplicates.
    Where a moderator has confirmed both posts, that verdict stands.
    """
    members = defaultdict[int | None, dict[str, Post]](dict)
    numbers = group_numbers([(each.post.id, each.original.id) for each in found])
    for number, each in zip(numbers, found, strict=True):
        members[number] |= {post.id: post for post in (each.post, each.original)}
    threads, pairs = [], []
    for group in (group for group in members.values() if len(group) > 2):
        ids, candidates = list(group), tuple(map(as_candidate, group.values()))
        for place, name in enumerate(ids[:-1]):
            later = slice(place + 1, place + 1 + _MOST_COMPARED)
            threads.append(Thread("", candidates[place].question, candidates[later]))
            pairs += [frozenset([name, other]) for other in ids[later]]
    if not threads:
        return []
    run = model.member(Conflict).score(Threads(tuple(threads), language=model.language))
    confirmed = {post.id for each in found if each.confirmed for post in (each.post, each.original)}
    return [pair for pair in compress(pairs, run.scores <= DIFFERS) if not pair <= confirmed]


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
