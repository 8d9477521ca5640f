"""Asking an archive a file of questions, and writing the replies as a run."""

from collections.abc import Callable, Iterable, Iterator, Mapping

import numpy as np

from cqarank.archive.reply import FoundPost, Reply
from cqarank.errors import InputError, some, warn
from cqarank.formats.forums.queries import PostAsQuery
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat, write_runs
from cqarank.progress import track
from cqarank.storage.atomic import write_chunks
from cqarank.storage.reading import PathLike
from cqarank.threads import Pairs, Run
from cqarank.workflows.forum.asking import NoSuchPostError


def write_replies(
    queries: Mapping[str, str | PostAsQuery],
    ask: Callable[..., Reply],
    output: PathLike,
    form: RunFormat,
) -> None:
    """JSON Lines hold each whole reply, and the other formats its ranking."""
    asking = track(queries.items(), "Asking")
    replies = ((name, _reply(ask, asked)) for name, asked in asking)
    if form == "jsonl":
        write_chunks((json_line({"id": name, **reply}) for name, reply in replies), output)
    else:
        write_runs(_runs(replies), output, form)


def _reply(ask: Callable[..., Reply], asked: str | PostAsQuery) -> Reply:
    if isinstance(asked, str):
        return ask(asked)
    try:
        return ask(like=asked.post)
    except NoSuchPostError as error:
        raise InputError(str(error), asked.source, asked.line) from None


def _runs(replies: Iterable[tuple[str, Reply]]) -> Iterator[Run]:
    empty = []
    for name, reply in replies:
        if not reply["candidates"]:
            empty.append(name)
        yield _run(name, reply["candidates"])
    if empty:
        warn(f"no post was found for these queries, so the run has no line for them: {some(empty)}")


def _run(query: str, posts: list[FoundPost]) -> Run:
    ids = [post["id"] for post in posts]
    scores, decisions = [post["score"] for post in posts], [post["relevant"] for post in posts]
    # Of equal scores, the reply's order stands.
    pairs = Pairs([query], ids, np.array([len(ids)]), semeval=True)
    return Run(pairs, np.array(scores, dtype=float), np.array(decisions, dtype=bool))
