"""How popular each concept of a lexicon is: by the texts that mention it, or by page views."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from cqarank.arrays import Floats, Ints, ratio
from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.page_views import read_page_views
from cqarank.storage.encodings import Encodings
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions, tag
from cqarank.text.tokens import tokenise

T = TypeVar("T")

_BATCH = 10_000


def damped(counts: Floats | Ints, highest: float) -> Floats:
    """log(1 + count) / log(1 + highest), so that the first few count most."""
    return ratio(np.log1p(counts), np.log1p(highest))


def first_mentions(mentions: Mentions) -> Mentions:
    """Keep only the first mention of each concept in each text."""
    first = np.zeros(len(mentions.rows), dtype=bool)
    first[np.unique(mentions.rows << 32 | mentions.concepts, return_index=True)[1]] = True
    return mentions.keep(first)


def mention_counts(mentions: Mentions, lexicon: Lexicon) -> Floats:
    """The number of texts that mention each concept."""
    return np.bincount(first_mentions(mentions).concepts, minlength=len(lexicon)).astype(float)


def corpus_counts(paragraphs: Iterable[str], lexicon: Lexicon) -> Floats:
    counts = np.zeros(len(lexicon))
    for batch in _batches(paragraphs):
        counts += mention_counts(tag(tokenise(batch), lexicon), lexicon)
    return counts


def view_counts(path: Path, lexicon: Lexicon, encoding: Encodings = None) -> Floats:
    """The summed views of the pages whose title is a concept's id, or one of its names."""
    counts, rows, unknown, examples = np.zeros(len(lexicon)), 0, 0, list[str]()
    by_id = {name.lower(): number for number, name in enumerate(lexicon.ids)}
    for batch in _batches(read_page_views(path, encoding)):
        words = tokenise(title for title, _ in batch)
        found = tag(words, lexicon)
        whole = found.keep(found.lengths == words.sizes[found.rows])
        by_name = dict(zip(whole.rows.tolist(), whole.concepts.tolist(), strict=True))
        rows += len(batch)
        for row, (title, views) in enumerate(batch):
            if (concept := by_id.get(title.lower(), by_name.get(row))) is not None:
                counts[concept] += views
            elif (unknown := unknown + 1) <= 3:
                examples.append(repr(title[:40]))
    if not counts.any():
        message = "no page with views is titled as a concept; use the ids or names of the lexicon"
        raise InputError(message, path)
    if unknown:
        pages = f"{unknown:,} of {plural(rows, 'page')}"
        warn(f"{path}: no concept is named by {pages}, such as {some(examples)}")
    return counts


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _BATCH)), [])
