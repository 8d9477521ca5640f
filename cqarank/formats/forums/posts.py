"""What an archive holds: posts, each a question with any number of answers."""

from __future__ import annotations

from typing import NamedTuple


class Answer(NamedTuple):
    """Indexes store these fields by their place, so a new one goes last."""

    text: str
    id: str = ""
    votes: int | None = None
    accepted: bool = False
    author: str = ""
    licence: str = ""
    links: tuple[tuple[str, str], ...] = ()
    """The text and the address of each link. Only http and https addresses are kept."""
    parent: str = ""
    """The id of the reply that it replies to. It is empty for a reply to the question itself."""

    @property
    def merit(self) -> tuple[bool, int]:
        """The key for sorting answers. An accepted answer is best, and after it the most voted."""
        return self.accepted, self.votes or 0


class Post(NamedTuple):
    """Indexes store these fields by their place, so a new one goes last."""

    id: str
    title: str = ""
    body: str = ""
    answers: tuple[Answer, ...] = ()
    votes: int | None = None
    created: str = ""
    """An ISO date, or date and time."""
    tags: tuple[str, ...] = ()
    url: str = ""
    duplicate_of: tuple[str, ...] = ()
    author: str = ""
    licence: str = ""
    fields: tuple[tuple[str, str], ...] = ()
    """The names and values of its other columns.

    Conditions use them, and `ask` never shows them.
    """
    thread: str = ""
    """For a candidate of a thread file, the id of the first query that listed it."""
    opening: str = ""
    """If `id` is a topic's id, this is the id of the row that holds the topic's question."""

    @property
    def question(self) -> str:
        return "\n".join(filter(None, (self.title, self.body)))

    @property
    def best_first(self) -> list[Answer]:
        return sorted(self.answers, key=lambda answer: answer.merit, reverse=True)

    @property
    def answer(self) -> str:
        """All the answers as one text, the best first."""
        return "\n".join(answer.text for answer in self.best_first)

    @property
    def effective_votes(self) -> int | None:
        """The question's votes. If it has none, those of its most voted answer."""
        if self.votes is not None:
            return self.votes
        return max((each.votes for each in self.answers if each.votes is not None), default=None)
