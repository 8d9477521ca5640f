"""What `answers` shows."""

from cqarank.errors import some
from cqarank.reports.ranking import shorten
from cqarank.reports.tables import Table, printable
from cqarank.workflows.answering import ThreadAnswers

_TEXT_WIDTH = 300


def answer_table(thread: ThreadAnswers) -> Table:
    """The values found for one query.

    Each comes last on its line, where right-to-left script cannot disturb the numbers.
    """
    rows = [
        [
            value.type,
            value.slot,
            f"{value.score:.2f}",
            max(value.sources, key=lambda source: source.confidence).method,
            some((source.candidate for source in value.sources), 3),
            value.text,
        ]
        for value in thread.values
    ]
    notes = [] if rows else ["(no values found)"]
    if thread.best_candidate is None:
        notes = ["(no candidate is relevant, so nothing is offered)"]
    if thread.best_passage:
        # It is never shortened, since a cut could fall inside a dose or before a warning.
        passage = " ".join(thread.best_passage.split())
        notes.append(printable(f"Best passage, from {thread.best_candidate}: {passage}"))
    types = ", ".join(thread.types) or "no type"
    title = f"Query {thread.id} ({types}): {shorten(thread.query, _TEXT_WIDTH)}"
    header = ["type", "slot", "score", "found by", "answers", "value"] if rows else []
    return Table(title, header, rows, "\n".join(notes))
