"""What `ask` prints. Each text has its own line, so right-to-left script cannot move a number."""

from collections.abc import Mapping
from typing import Any

from cqarank.archive.reply import FoundPost, Reply
from cqarank.reports.tables import printable


def reply_text(
    reply: Reply, offset: int = 0, min_score: float | None = None, *, partial: bool = False
) -> str:
    """A reply as text. The other arguments are the options that it was asked with."""
    posts = [_post_text(rank, post) for rank, post in enumerate(reply["candidates"], offset + 1)]
    if offset:
        return "\n\n".join(posts) or "There are no more posts."
    if min_score and not posts:
        return f"No post scores {min_score:g} or more."
    corrected = reply["read_as"] != reply["question"]
    reading = f"Read as: {printable(reply['read_as'])}\n" if corrected else ""
    return "\n\n".join([reading + _verdict(reply, partial), *posts])


def _verdict(reply: Reply, partial: bool) -> str:
    """Which of three things was found: an answer, related posts, or nothing."""
    posts = reply["candidates"]
    if reply["answered"]:
        if any(post["relevant"] and post["answers"] for post in posts):
            return "The archive answers this question."
        return "This has been asked before, but no relevant post here has an answer."
    if posts and (reply["on_topic"] or any(post["relevant"] for post in posts)):
        if partial:
            return "These posts match the question so far."
        return "The archive has related posts, but none that clearly answers this question."
    nearest = " These are only the nearest posts." if posts else ""
    return f"The archive has nothing on this question.{nearest}"


def _post_text(rank: int, post: FoundPost) -> str:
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
    lines: list[Any] = [
        ", ".join(filter(None, facts)),
        f"Q: {title}",
        post["question"].removeprefix(title).strip(),
        *(
            f"Differs: it has {offered}, where you asked {asked}"
            for asked, offered in post["differs"]
        ),
        f"A: {post['answer'] or '(none)'}",
        *(f"Link: {link['text']}, {link['url']}" for link in post["links"]),
        _credit(post),
        post["tags"] and f"Tags: {', '.join(post['tags'])}",
        post["url"],
    ]
    return "\n   ".join(map(printable, filter(None, lines)))


def _credit(post: Mapping[str, Any]) -> str:
    """Who wrote the question and the answer, and under which licences."""
    parts = []
    for verb, prefix in (("asked", ""), ("answered", "answer_")):
        author, licence = post[f"{prefix}author"], post[f"{prefix}licence"]
        if author or licence:
            parts.append(verb + f" by {author}" * bool(author) + f", {licence}" * bool(licence))
    credit = "; ".join(parts)
    return credit[:1].upper() + credit[1:]
