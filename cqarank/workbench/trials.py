"""A thread that the user has typed, or taken from the file and edited."""

from dataclasses import dataclass, field
from itertools import count
from typing import ClassVar

from cqarank.formats.entries import Entry, EntryPair, assemble
from cqarank.threads import Candidate, Thread, Threads
from cqarank.workbench.pasted import SOURCE, read_pasted


@dataclass(frozen=True)
class KeptPair:
    id: str
    question: str
    answer: str


@dataclass(frozen=True)
class Trial:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    query: str
    typed: str = ""
    """A candidate a line, or rows pasted from a spreadsheet."""
    thread: str | None = None
    """The id of the file's thread that it began as."""
    kept: list[KeptPair] = field(default_factory=list)
    """The candidates of that thread that the user has not removed."""

    def threads(self, origin: Threads | None = None) -> Threads:
        """`origin` holds the thread that it began as, whose positions and facts are kept."""
        start = Thread("1", "", ()) if origin is None else origin.items[0]
        known = {each.id: each for each in start.candidates}
        candidates = [
            known[pair.id]._replace(question=pair.question, answer=pair.answer)
            for pair in self.kept
            if pair.id in known
        ]
        ids = (name for name in map(str, count(1)) if name not in known)
        # A candidate without a position would make the ranker disregard the others' too.
        last = max(
            (each.position for each in candidates if each.position is not None), default=None
        )
        for place, (question, answer) in enumerate(read_pasted(self.typed).pairs, 1):
            position = None if last is None else last + place
            candidates.append(Candidate(next(ids), question, answer, position))
        thread = start._replace(query=self.query, candidates=tuple(candidates))
        if origin is None or thread != start:
            pairs = [EntryPair(**each._asdict()) for each in candidates]
            return assemble(
                [Entry(start.id, self.query, pairs, None, start.semeval)], SOURCE
            ).threads
        return origin  # An unedited thread keeps its translation.
