"""Pairs of posts that ask the same question, found without comparing every two."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from cqarank.archive.model import FACTS, ForumModel, as_candidate
from cqarank.archive.open_index import Index
from cqarank.archive.scoring import supply_scores
from cqarank.archive.signs import unit_vectors
from cqarank.arrays import Floats, Ints
from cqarank.formats.forums.posts import Post
from cqarank.progress import track
from cqarank.rankers.medical.conflict import DIFFERS, Conflict
from cqarank.threads import Candidate, Thread, Threads

_NEIGHBOURS = 3
# Up to this many posts, every two are compared.
_ALL_COMPARED = 20_000
_POSTS_A_PIVOT, _PIVOTS_A_POST = 1_000, 3
_AT_ONCE = 1_000
# For each pair that is wanted, only this many of the nearest pairs are read and scored.
_READ_FOR_EACH, _FEWEST_READ = 10, 10_000


class Duplicate(NamedTuple):
    post: Post
    original: Post
    """The post that was asked first. Without dates, it is the one that was indexed first."""
    score: float
    confirmed: bool


def likely_duplicates(
    index: Index, top: int, least: float, judged: Mapping[frozenset[str], bool]
) -> list[Duplicate]:
    """Find the `top` pairs of posts that most probably ask the same question.

    A score is the probability that the earlier post asks what the later one does. Posts that are
    already closed as duplicates are left out, and so are pairs that conflict or score below
    `least`.

    `judged` says of some pairs of ids whether they ask the same. Those that do come first, and do
    not count towards `top`. Those that do not are left out.
    """
    with index.reading() as snapshot:
        rows = np.setdiff1d(np.flatnonzero(snapshot.live), snapshot.links.duplicates)
        row_of = index.store.rows_of({name for pair in judged for name in pair})
    if len(rows) < 2:
        return []
    most = max(_FEWEST_READ, _READ_FOR_EACH * top) + len(judged)
    same = [sorted(row_of.get(name, -1) for name in pair) for pair in judged if judged[pair]]
    confirmed = np.array(same, np.int64).reshape(-1, 2)
    near = rows[_near_pairs(_vectors(index, rows))[:most]]
    pairs = np.vstack([near, confirmed[np.isin(confirmed, rows).all(axis=1)]])
    pairs = pairs[np.sort(np.unique(pairs, axis=0, return_index=True)[1])]
    found = []
    for some in track(np.split(pairs, range(_AT_ONCE, len(pairs), _AT_ONCE)), "Comparing"):
        with index.reading() as snapshot:
            kept = some[snapshot.live[some].all(axis=1)]
            posts = zip(*(index.store.posts(column) for column in kept.T), strict=True)
            first, second = (index.store.vectors(column) for column in kept.T)
        ordered = [(a, b) if b.created and b.created < a.created else (b, a) for a, b in posts]
        scores = _scores(index.model, ordered, first, second) if ordered else []
        for (post, original), score in zip(ordered, scores, strict=True):
            verdict = judged.get(frozenset([post.id, original.id]))
            if verdict or (verdict is None and score and score >= least):
                found.append(Duplicate(post, original, score, bool(verdict)))
    found.sort(key=lambda each: (not each.confirmed, -each.score))
    return found[: top + sum(each.confirmed for each in found)]


def _vectors(index: Index, rows: Ints) -> Ints:
    """Read the rows' stored vectors: the neural ones if the index has them, or else qa2vec's."""
    parts, size = [], index.model.vectors.size
    for start in range(0, len(rows), _AT_ONCE):
        with index.reading():
            some = rows[start : start + _AT_ONCE]
            stored = index.store.vectors(some).reshape(len(some), -1)
        parts.append(stored[:, size:] if index.model.dense else stored)
    return np.vstack(parts)


def _near_pairs(vectors: Ints) -> Ints:
    """Pair each row with its nearest neighbours. The nearest pairs come first.

    Each pair appears once, with its lower row first.
    """
    keys, cosines = [], []
    for group in track(_groups(vectors), "Finding neighbours"):
        units = unit_vectors(vectors[group])
        for start in range(0, len(group), _AT_ONCE):
            products = units[start : start + _AT_ONCE] @ units.T
            np.fill_diagonal(products[:, start:], -np.inf)
            own = group[start : start + _AT_ONCE]
            for others, values in _highest(products, min(_NEIGHBOURS, len(group) - 1)):
                keys.append(np.minimum(own, group[others]) << 32 | np.maximum(own, group[others]))
                cosines.append(values)
    distinct, firsts = np.unique(np.concatenate(keys), return_index=True)
    distinct = distinct[np.argsort(-np.concatenate(cosines)[firsts], kind="stable")]
    return np.column_stack([distinct >> 32, distinct & 0xFFFFFFFF])


def _groups(vectors: Ints) -> list[Ints]:
    """In a large archive, a post is compared with those that share one of its nearest pivots."""
    if len(vectors) <= _ALL_COMPARED:
        return [np.arange(len(vectors))]
    pivots = unit_vectors(vectors[::_POSTS_A_PIVOT]).T
    blocks = (vectors[at : at + _AT_ONCE] @ pivots for at in range(0, len(vectors), _AT_ONCE))
    nearest = np.hstack([[each for each, _ in _highest(b, _PIVOTS_A_POST)] for b in blocks])
    return [np.flatnonzero((nearest == pivot).any(axis=0)) for pivot in range(pivots.shape[1])]


def _highest(products: Floats, count: int) -> Iterator[tuple[Ints, Floats]]:
    """Yield each row's best column and its value, then its second best, and so on.

    This overwrites those values in `products`.
    """
    rows = np.arange(len(products))
    for _ in range(count):
        columns = products.argmax(axis=1)
        yield columns, products[rows, columns]
        products[rows, columns] = -np.inf


def _scores(
    model: ForumModel, pairs: list[tuple[Post, Post]], first: Ints, second: Ints
) -> list[float]:
    """Score pairs of (later, earlier) posts. A pair that conflicts scores 0.

    Only the questions are compared, since two posts may ask the same and be answered differently.
    `first` and `second` are the stored vectors of each pair's posts, in either order.
    """
    asked = ((as_candidate(a).question, as_candidate(b).question) for a, b in pairs)
    neutral = dict.fromkeys(FACTS, 0.0)
    items = (Thread("", a, (Candidate("", b, "", facts=neutral),)) for a, b in asked)
    threads = Threads(tuple(items), language=model.language)
    if model.dense:
        stored = (each.reshape(len(pairs), -1)[:, model.vectors.size :] for each in (first, second))
        supply_scores(model.dense, threads, np.einsum("ij,ij->i", *map(unit_vectors, stored)))
    apart = model.member(Conflict).score(threads).scores <= DIFFERS
    return [round(score, 6) for score in (model.ranker.score(threads).scores * ~apart).tolist()]
