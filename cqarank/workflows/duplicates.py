"""Listing an archive's likely duplicates."""

from typing import Any

from cqarank.archive.duplicates import likely_duplicates
from cqarank.archive.living import Archive

TOP, LEAST = 1_000, 0.5


def find_duplicates(archive: Archive, top: int = TOP, least: float = LEAST) -> list[dict[str, Any]]:
    """Best first. The later post has the `id`, and may take the row's `duplicate_of` link."""
    return [
        {
            "id": post.id,
            "duplicate_of": original.id,
            "score": score,
            "question": post.question,
            "original_question": original.question,
        }
        for post, original, score in likely_duplicates(archive.current(), top, least)
    ]
