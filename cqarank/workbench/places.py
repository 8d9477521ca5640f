"""Locating a text: the thread of the file that has it, and the page of a list that shows it."""

from collections.abc import Mapping
from typing import NamedTuple

from cqarank.memo import per_input
from cqarank.rules.model import Side
from cqarank.threads import Threads
from cqarank.workflows.explaining import JsonObject


class Place(NamedTuple):
    thread: str
    candidate: str | None
    """None for the thread's query."""


@per_input
def places_of(threads: Threads, side: Side) -> dict[str, Place]:
    """Where each question, or each answer, first occurs. A query is preferred to a candidate."""
    places: dict[str, Place] = {}
    for thread in threads if side == "question" else ():
        places.setdefault(thread.query, Place(thread.id, None))
    for thread in threads:
        for each in thread.candidates:
            text = each.question if side == "question" else each.answer
            places.setdefault(text, Place(thread.id, each.id))
    return places


def sample(text: str, span: tuple[int, int], places: Mapping[str, Place]) -> JsonObject:
    """A text for a page to show, with the characters to mark and the thread to link to."""
    return {"text": text, "start": span[0], "end": span[1], **places[text]._asdict()}


def page_start(skip: int, count: int, size: int) -> int:
    """The start of the page that holds the item at `skip`, or else of the last page."""
    return max(0, min(skip, count - 1)) // size * size
