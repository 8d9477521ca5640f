"""The reply of `ask`, to read on a terminal."""

from typing import Any

from cqarank.reports.tables import printable


def reply_text(reply: dict[str, Any]) -> str:
    """Each text has its own line, where right-to-left script cannot disturb the numbers."""
    pairs = [
        f"{rank}. score {pair['score']:.3f}, {'relevant' if pair['relevant'] else 'not relevant'}, "
        f"id {printable(pair['id'])}\n"
        f"   Q: {printable(pair['question'])}\n"
        f"   A: {printable(pair['answer'])}"
        for rank, pair in enumerate(reply["candidates"], 1)
    ]
    return "\n\n".join(pairs) or "No pair of the archive shares a content word with the question."
