"""The interface to the posts whose words a question is corrected towards."""

from collections.abc import Sequence
from typing import Protocol

from cqarank.arrays import Ints
from cqarank.spelling.vocabulary import Vocabulary


class Forum(Protocol):
    """An archive's posts, or one thread's candidates."""

    @property
    def size(self) -> int:
        """The number of posts. Rows are numbered from 0 up to it."""

    @property
    def vocabulary(self) -> Vocabulary:
        """Each written word, with the number of posts that have it."""

    def count_posts(self, words: Sequence[str], stems: Sequence[str]) -> list[int]:
        """How many posts `posts_with` would give for each. This needs no `vocabulary`."""

    def posts_with(self, words: Sequence[str], stems: Sequence[str]) -> list[Ints]:
        """The sorted rows of the posts that have each folded word, or any word with its stem."""

    def texts(self, rows: Ints) -> list[str]:
        """The whole text of each of those posts."""
