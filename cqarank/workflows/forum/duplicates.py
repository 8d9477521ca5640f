"""Listing an archive's likely duplicates, as pairs and as groups."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from cqarank.archive.duplicates import likely_duplicates
from cqarank.archive.groups import conflicts_within_groups, group_numbers
from cqarank.archive.living import Archive
from cqarank.archive.verdicts import judged_pairs

TOP, LEAST = 1_000, 0.5


def find_duplicates(archive: Archive, top: int = TOP, least: float = LEAST) -> list[dict[str, Any]]:
    """Best first. The later post has the `id`, and may take the row's `duplicate_of` link.

    Pairs that share a post have the same `group`, which never holds two posts that conflict.
    Feedback overrules the scores: a pair that it has `confirmed` is always listed, and two posts
    that it rejected are never in one group.
    """
    index = archive.current()
    with index.reading():
        judged = judged_pairs(index.store)
    found = likely_duplicates(index, top, least, judged)
    ids = [(each.post.id, each.original.id) for each in found]
    rejected = [pair for pair, same in judged.items() if not same]
    groups = group_numbers(ids, rejected + conflicts_within_groups(index.model, found))
    return [
        {
            "id": post.id,
            "duplicate_of": original.id,
            "score": score,
            "question": post.question,
            "original_question": original.question,
            "group": group,
            "confirmed": confirmed,
        }
        for (post, original, score, confirmed), group in zip(found, groups, strict=True)
        if group
    ]


def as_groups(pairs: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """From `find_duplicates`. A group's first post is an original, and `pairs` tie the others."""
    members = defaultdict[int, list[dict[str, Any]]](list)
    for pair in pairs:
        members[pair["group"]].append(pair)
    groups = []
    for number, own in members.items():
        later = {pair["id"]: pair["question"] for pair in own}
        earlier = {pair["duplicate_of"]: pair["original_question"] for pair in own}
        questions = {name: text for name, text in earlier.items() if name not in later}
        questions |= earlier | later
        groups.append(
            {
                "group": number,
                "posts": [{"id": name, "question": text} for name, text in questions.items()],
                "pairs": [
                    {key: pair[key] for key in ("id", "duplicate_of", "score", "confirmed")}
                    for pair in own
                ],
            }
        )
    return groups
