"""Filling a new store: the model, the posts, and the weights that their links teach."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cqarank.archive import writing
from cqarank.archive.model import NO_POST, ForumModel
from cqarank.archive.relevance import Relevance
from cqarank.archive.retrieval import Search
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import SCHEMA, Store
from cqarank.errors import InputError
from cqarank.formats.forums.posts import Post
from cqarank.progress import track

FEWEST_LINKS = 50

_MOST_LINKS = 2_000


def fill(store: Store, posts: Sequence[Post], model: ForumModel) -> None:
    if not model.vectors.weights.statistics.mean_length:
        raise InputError("there is no word to index but stop words; check the archive's text")
    # A draft that fails is thrown away, so it needs no journal.
    store.run(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
    for batch in track(list(writing.batches(posts)), "Indexing batches of posts"):
        with store.transaction(writing=True):
            writing.add(store, model, batch)
    with store.transaction(writing=True):
        if not posts:
            # Readers expect a first block, as an archive has whose last post was deleted.
            writing.add(store, model, [NO_POST])
            writing.remove(store, np.array([0]))
        store.set("relevance", _learned_from_links(store, posts, model))
        store.set("model", model)


def _learned_from_links(store: Store, posts: Sequence[Post], model: ForumModel) -> Relevance:
    """Each closed duplicate asks its own question, and all but its originals are negatives.

    It is hidden meanwhile, with whatever leads through it, so that no link foretells itself.
    """
    snapshot, shipped = Snapshot.of(store), Relevance.shipped(model)
    duplicates = np.unique(snapshot.links.duplicates)
    if len(duplicates) < FEWEST_LINKS:
        return shipped
    duplicates = duplicates[:: -(-len(duplicates) // _MOST_LINKS)].tolist()
    asked = model.of_questions([posts[row].question for row in duplicates])
    questions = []
    for number, row in enumerate(track(duplicates, "Learning from duplicates")):
        evidence = Search(store, snapshot, asked, number, hidden=[row]).nearest()
        originals = np.isin(evidence.rows, snapshot.links.originals_of(np.array([row])))
        if originals.any() and not originals.all():
            questions.append((evidence, originals))
    if len(questions) < FEWEST_LINKS:
        return shipped
    return replace(shipped.taught(questions), links=len(questions))
