"""Removing from a reply what it quotes from an earlier post. Other quotations stay."""

import re
from collections.abc import Iterable, Sequence

_FEWEST_WORDS = 3
"""A shorter line, such as "> 5 mg", may be in an earlier post by chance."""
_REMEMBERED_REPLIES = 100


class Conversation:
    """A question and its replies so far, which later replies may quote."""

    def __init__(self, question: str, replies: Iterable[str] = ()) -> None:
        self._question, self._replies = question, list(replies)

    def add(self, reply: str, quotes: Sequence[str]) -> str:
        """Add a reply, and return it without the quoted lines that repeat an earlier post."""
        if not quotes:
            self._replies.append(reply)
            return reply
        earlier = [self._question, *self._replies[-_REMEMBERED_REPLIES:]]
        said, lines = _words(" ".join(earlier)), reply.split("\n")
        worded = {line: _words(line) for line in quotes}
        repeated = {
            line
            for line, words in worded.items()
            if len(words.split()) >= _FEWEST_WORDS and words in said
        }
        # Two replies may cite the same leaflet, and the second must keep its citation too.
        self._replies.append(" ".join(line for line in lines if line not in worded))
        return "\n".join(line for line in lines if line not in repeated).strip()


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text.casefold())))
