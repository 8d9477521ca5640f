"""Test questions made from an archive: a part is cut out of a post, and should find it."""

import re
from collections.abc import Sequence

from cqarank.archive import writing
from cqarank.archive.batches import batches_of
from cqarank.archive.model import ForumModel
from cqarank.archive.store import SCHEMA, Store
from cqarank.formats.forums.posts import Post

_SENTENCE_END = re.compile(r"(?<=[.?!؟])\s+|\n")
_FEWEST_WORDS, _MOST_WORDS = 4, 30


def cut(post: Post) -> tuple[str, Post]:
    """Return a post's title or opening, and the post without it. A very short post gives "".

    Where little else would remain, the post keeps every second word of the part that was cut.
    """
    text = post.question or post.answer
    sentences, words = _SENTENCE_END.split(text), list[str]()
    while sentences and len(words) < _FEWEST_WORDS:
        words += sentences.pop(0).split()
    if len(words) < _FEWEST_WORDS:
        return "", post._replace(duplicate_of=())
    part, rest = words[:_MOST_WORDS], " ".join([*words[_MOST_WORDS:], *sentences])
    answers = post.answers if post.question else ()
    if len(rest.split()) + sum(len(each.text.split()) for each in answers) < len(part):
        rest = " ".join([*part[::2], rest])
    return " ".join(part), Post(post.id, "", rest, answers, tags=post.tags)


def in_memory(posts: Sequence[Post], model: ForumModel) -> Store:
    """An index of the posts with a model that is fitted already. Nothing is written to disk."""
    store = Store(None, "the sample")
    store.run(SCHEMA)
    with store.transaction(writing=True):
        for batch in batches_of(posts, model):
            writing.add(store, batch)
    return store
