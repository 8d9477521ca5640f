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
    """The words and the address of each link in it. Only http and https addresses are kept."""
    parent: str = ""
    """The id of the reply that it replies to. It is empty for a reply to the question itself."""

    @property
    def merit(self) -> tuple[bool, int]:
        """The accepted answer is the best, and then the most voted."""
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
    """The name and value of its other columns. They are for conditions, and never for a reply."""
    thread: str = ""
    """For a candidate of a thread file, the id of the first query that listed it."""
    opening: str = ""
    """Where its id is a topic's, the id of the topic's first row, which holds the question."""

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
        """Its own votes, or else its most voted answer's."""
        if self.votes is not None:
            return self.votes
        return max((each.votes for each in self.answers if each.votes is not None), default=None)
