"""Asking an archive a file of questions, and writing the replies as a run."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.queries import Like
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat, write_runs
from cqarank.progress import track
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.threads import Pairs, Run
from cqarank.workflows.forum.asking import NoSuchPostError, Reply


def write_replies(
    queries: Mapping[str, str | Like], ask: Callable[..., Reply], output: PathLike, form: RunFormat
) -> None:
    """JSON Lines hold each whole reply, and the other formats its ranking."""
    asking = track(queries.items(), "Asking")
    replies = ({"id": name} | _reply(ask, asked) for name, asked in asking)
    if form == "jsonl":
        write_chunks(map(json_line, replies), output)
    else:
        write_runs(_runs(replies), output, form)


def _reply(ask: Callable[..., Reply], asked: str | Like) -> Reply:
    if isinstance(asked, str):
        return ask(asked)
    try:
        return ask(like=asked.post)
    except NoSuchPostError as error:
        raise InputError(str(error), asked.source, asked.line) from None


def _runs(replies: Iterable[Reply]) -> Iterator[Run]:
    empty = []
    for reply in replies:
        if not reply["candidates"]:
            empty.append(reply["id"])
        yield _run(reply)
    if empty:
        warn(f"no post was found for these queries, so the run has no line for them: {some(empty)}")


def _run(reply: Reply) -> Run:
    ids, scores, decisions = (
        [each[key] for each in reply["candidates"]] for key in ("id", "score", "relevant")
    )
    # Of equal scores, the reply's order stands.
    pairs = Pairs([reply["id"]], ids, np.array([len(ids)]), semeval=True)
    return Run(pairs, np.array(scores, dtype=float), np.array(decisions, dtype=bool))
