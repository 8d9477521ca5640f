"""One person judging pairs. All the state is in the labels file, so the work can be resumed."""

from typing import Any

from cqarank.errors import InputError
from cqarank.formats.judgments import Judgment, PairKey, pair_key
from cqarank.storage.cache import content_key
from cqarank.threads import GRADE_NAMES, UNLABELLED
from cqarank.workflows.labelling.judging import Assignment
from cqarank.workflows.labelling.label_file import LabelFile


class Session:
    """The page knows a pair only by a ticket, a hash that tells the judge no id, rank or score."""

    def __init__(self, assignment: Assignment, labels: LabelFile, judge: str = "") -> None:
        self.assignment, self.labels, self.judge = assignment, labels, judge
        self._pairs = [pair_key(*key) for key in assignment.threads.pairs.keys]
        self._row_of = {pair: row for row, pair in enumerate(self._pairs)}
        self._queue: list[int] = assignment.rows.tolist()
        self._tickets = {_ticket(self._pairs[row]): row for row in self._queue}

    def state(self) -> dict[str, Any]:
        """The progress, the next pair if any is left, and the verdict that `undo` would remove."""
        mine = self._mine()
        left = [row for row in self._queue if self._pairs[row] not in mine]
        last = next(reversed(mine.values()), None)
        return {
            "file": self.labels.path.name,
            "judge": self.judge,
            "done": len(self._queue) - len(left),
            "total": len(self._queue),
            "pair": self._shown(left[0], last) if left else None,
            "last": last and {"ticket": _ticket(last.pair), "grade": last.grade},
        }

    def give(self, ticket: str, grade: int) -> None:
        """Save a verdict. UNLABELLED says that the person cannot tell. Repeating it is harmless."""
        if grade not in (*GRADE_NAMES, UNLABELLED):
            raise InputError("a grade is 0, 1 or 2, or -1 for a pair that is unclear")
        if ticket not in self._tickets:
            raise InputError("this pair is not among those to judge; reload the page")
        self.labels.add([self.assignment.judgment(self._tickets[ticket], grade, self.judge)])

    def undo(self, ticket: str) -> None:
        """Remove the last verdict if it has this ticket, so that repeating this is harmless."""
        last = next(reversed(self._mine().values()), None)
        if last and _ticket(last.pair) == ticket:
            self.labels.remove(last.key)
            # It is asked again at once, even if an earlier session with other options chose it.
            self._tickets[ticket] = row = self._row_of[last.pair]
            self._queue = [row, *(other for other in self._queue if other != row)]

    def _mine(self) -> dict[PairKey, Judgment]:
        """This person's verdicts on these threads, oldest first."""
        return {
            pair: judgment
            for (pair, judge, by_model), judgment in self.labels.current().items()
            if judge == self.judge and not by_model and pair in self._row_of
        }

    def _shown(self, row: int, last: Judgment | None) -> dict[str, Any]:
        threads, pair = self.assignment.threads, self._pairs[row]
        return {
            "ticket": _ticket(pair),
            "query": threads.queries[threads.pairs.thread_of[row]],
            "new_query": last is None or last.pair[0] != pair[0],
            "question": threads.candidates[row].question,
            "answer": threads.candidates[row].answer,
        }


def _ticket(pair: PairKey) -> str:
    return content_key(*pair)[:20]
