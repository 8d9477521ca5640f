"""What `ask` and `duplicates` print. Each text has its own line, where right-to-left script cannot
disturb the numbers."""

from collections.abc import Iterable, Iterator
from typing import Any

from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.tabular.tables import csv_text
from cqarank.reports.tables import printable

DUPLICATE_FIELDS = ("id", "duplicate_of", "score", "question", "original_question")


def reply_text(reply: dict[str, Any]) -> str:
    verdict = _verdict(reply)
    if reply["read_as"] != reply["question"]:
        verdict = f"Read as: {printable(reply['read_as'])}\n{verdict}"
    posts = (_post_text(rank, post) for rank, post in enumerate(reply["candidates"], 1))
    return "\n\n".join([verdict, *posts])


def duplicates_text(pairs: Iterable[dict[str, Any]]) -> str:
    texts = [
        f"{rank}. score {pair['score']:.3f}, id {printable(pair['id'])} repeats "
        f"{printable(pair['duplicate_of'])}\n"
        f"   {printable(pair['question'])}\n   {printable(pair['original_question'])}"
        for rank, pair in enumerate(pairs, 1)
    ]
    return "\n\n".join(texts) or "No two posts are alike enough; lower --least to see the nearest."


def duplicates_file(pairs: Iterable[dict[str, Any]], form: RunFormat) -> Iterator[str]:
    if form == "jsonl":
        yield from map(json_line, pairs)
    else:
        rows = ([pair[field] for field in DUPLICATE_FIELDS] for pair in pairs)
        yield csv_text([DUPLICATE_FIELDS, *rows], "\t" if form == "tsv" else ",")


def _verdict(reply: dict[str, Any]) -> str:
    """Which of three things was found: an answer, related posts, or nothing."""
    posts = reply["candidates"]
    if reply["answered"]:
        if any(post["relevant"] and post["answers"] for post in posts):
            return "The archive answers this question."
        return "This has been asked before, but no relevant post here has an answer."
    if reply["on_topic"] and posts:
        return "The archive has related posts, but none that clearly answers this question."
    nearest = " These are only the nearest posts." if posts else ""
    return f"The archive has nothing on this question.{nearest}"


def _post_text(rank: int, post: dict[str, Any]) -> str:
    facts: list[Any] = [
        f"{rank}. score {post['score']:.3f}",
        "relevant" if post["relevant"] else "not relevant",
        f"id {post['id']}",
        post["votes"] is not None and f"votes {post['votes']:,}",
        post["answers"] > 1 and f"best of {post['answers']:,} answers",
        post["accepted"] and "accepted",
        (post["created"] or "")[:10],
    ]
    title = post["title"] or post["question"]
    lines = [
        ", ".join(filter(None, facts)),
        f"Q: {title}",
        post["question"].removeprefix(title).strip(),
        *(
            f"Differs: it has {offered}, where you asked {asked}"
            for asked, offered in post["differs"]
        ),
        f"A: {post['answer'] or '(none)'}",
        post["tags"] and f"Tags: {', '.join(post['tags'])}",
        post["url"],
    ]
    return "\n   ".join(map(printable, filter(None, lines)))
