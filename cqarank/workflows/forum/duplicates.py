"""Listing an archive's likely duplicates, as pairs and as groups."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from cqarank.archive.duplicates import likely_duplicates
from cqarank.archive.groups import conflicts_within_groups, group_numbers
from cqarank.archive.stored_feedback import judged_pairs
from cqarank.arguments.archives import ArchiveOrFolder, as_archive
from cqarank.errors import InputError
from cqarank.validation import checked
from cqarank.workflows.forum.results import DuplicatePair

TOP, LEAST = 1_000, 0.5


@checked
def duplicates(
    archive: ArchiveOrFolder, top: int = TOP, least: float = LEAST
) -> list[DuplicatePair]:
    """List the pairs of an archive's open posts that probably ask the same thing.

    Pairs that have a post in common form a group, which never holds two posts that conflict.
    Feedback overrules the scores. A pair that it confirmed is always listed, and two posts that it
    rejected are never in one group.

    Args:
        archive: An index's folder, or what `load_archive` gave.
        top: The most pairs to list.
        least: The lowest probability to list.

    Returns:
        A list of `DuplicatePair`, the likeliest first. Each is a plain dict, in which the later
        post has the `id`, and the earlier one is its `duplicate_of`.

    Raises:
        InputError: If an argument is wrong, or the folder holds no usable index.

    Example:
        >>> questions = ["What stops a migraine?", "Is zinc good?", "What will stop a migraine?"]
        >>> archive = cqarank.index([{"question": each} for each in questions], "forum")
        >>> [(pair["id"], pair["duplicate_of"]) for pair in cqarank.duplicates(archive)]
        [('3', '1')]
    """
    if top < 1 or not 0 <= least <= 1:
        raise InputError(f"top is {top} and least is {least:g}; choose 1 or more, and 0 to 1")
    index = as_archive(archive).current()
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


def as_groups(pairs: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Gather the pairs that `duplicates` gave by their group. An original is listed first."""
    members = defaultdict[int, list[Mapping[str, Any]]](list)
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
