"""The posts that were found for a question, and what a reply says of each.

A post's extra `fields` may be private, so a reply never includes them.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from cqarank.archive.model import ForumModel
from cqarank.archive.reply import FoundPost, Link, OtherAnswer, Snippet
from cqarank.archive.snippets import SNIPPET_CHARACTERS, Matches, best_passage, matched_words
from cqarank.formats.forums.posts import Answer, Post

MOST_OTHER_ANSWERS = 20

# Matches a URL whose scheme is not http or https. Any colon before the first slash counts, since
# browsers drop spaces and control characters from a scheme.
_OTHER_SCHEME = re.compile(r"(?!https?://)[^/?#]*:", re.IGNORECASE)


class Hit(NamedTuple):
    post: Post
    score: float
    relevant: bool
    differs: list[tuple[str, str]]
    question: str
    """The question as it was read for this post, after any correction or completion."""
    answer: Answer | None = None


def records(hits: Sequence[Hit], model: ForumModel) -> list[FoundPost]:
    """Turn each hit into the plain dict that a reply holds."""
    texts = ((hit, text) for hit in hits for text in (hit.post.question, *_sources(hit).values()))
    pairs = ((hit.question, text) for hit, text in texts)
    matches = matched_words(pairs, model.choices.analyser, model.language)
    return [_record(hit, matches) for hit in hits]


def _record(hit: Hit, matches: Mapping[tuple[str, str], Matches]) -> FoundPost:
    post, answer = hit.post, hit.answer or Answer("")
    others = post.best_first
    if hit.answer:
        others.remove(hit.answer)
    return {
        "id": post.id,
        "question": post.question,
        "answer": answer.text,
        "score": hit.score,
        "relevant": hit.relevant,
        "differs": [list(each) for each in hit.differs],
        "title": post.title or None,
        "answer_id": answer.id or None,
        "accepted": answer.accepted,
        "answers": len(post.answers),
        "votes": post.effective_votes,
        "created": post.created or None,
        "tags": list(post.tags),
        "url": None if _OTHER_SCHEME.match(post.url) else post.url or None,
        "author": post.author or None,
        "licence": post.licence or None,
        "answer_author": answer.author or None,
        "answer_licence": answer.licence or None,
        "links": _links(answer),
        "other_answers": list(map(_other_answer, others[:MOST_OTHER_ANSWERS])),
        "matches": list(map(list, matches[hit.question, post.question])),
        "snippet": _snippet(hit, matches),
    }


def _other_answer(answer: Answer) -> OtherAnswer:
    return {
        "id": answer.id or None,
        "text": answer.text,
        "votes": answer.votes,
        "accepted": answer.accepted,
        "author": answer.author or None,
        "licence": answer.licence or None,
        "links": _links(answer),
    }


def _links(answer: Answer) -> list[Link]:
    return [{"text": text, "url": url} for text, url in answer.links]


def _sources(hit: Hit) -> dict[Literal["answer", "question"], str]:
    """Return the texts that a snippet may quote.

    A short question with no title is left out, since it is already shown as the heading.
    """
    post = hit.post
    body = post.body if post.title or len(post.body) > SNIPPET_CHARACTERS else ""
    return {"answer": hit.answer.text if hit.answer else "", "question": body}


def _snippet(hit: Hit, matches: Mapping[tuple[str, str], Matches]) -> Snippet | None:
    passages = {
        field: best_passage(text, matches[hit.question, text])
        for field, text in _sources(hit).items()
        if text
    }
    if not passages:
        return None
    field, best = max(passages.items(), key=lambda each: each[1].words)
    return {"field": field, "text": best.text, "matches": list(map(list, best.matches))}
