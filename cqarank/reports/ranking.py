"""A ranking to read on a terminal."""

from collections.abc import Iterator

from cqarank.reports.tables import Table
from cqarank.threads import Run, Threads

QUERY_WIDTH, QUESTION_WIDTH = 200, 70


def ranking_tables(threads: Threads, run: Run) -> Iterator[Table]:
    """A table for each query.

    The text comes last on each line, where right-to-left script cannot disturb the numbers.
    """
    order = run.pairs.best_first(run.scores)
    for thread, part in zip(threads, run.pairs.slices(), strict=True):
        rows = [
            [
                str(rank),
                f"{run.scores[row]:.3f}",
                "yes" if run.decisions[row] else "no",
                threads.candidates[row].id,
                shorten(threads.candidates[row].text("both"), QUESTION_WIDTH),
            ]
            for rank, row in enumerate(order[part], 1)
        ]
        title = f"Query {thread.id}: {shorten(thread.query, QUERY_WIDTH)}"
        header = ["rank", "score", "relevant", "id", "candidate"]
        yield Table(title, header, rows, "" if rows else "(no candidates)")


def shorten(text: str, width: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"
