"""Filling a new store with the model and the posts, and fitting weights to duplicate links."""

import copy
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from cqarank.archive import writing
from cqarank.archive.batches import batches_of
from cqarank.archive.model import NO_POST, ForumModel, as_candidate, sample_of
from cqarank.archive.retrieval import Search
from cqarank.archive.scoring import Shortlist, as_threads, best_wordings
from cqarank.archive.signs import unit_vectors
from cqarank.archive.snapshot import MANY_DUPLICATES, Snapshot
from cqarank.archive.store import SCHEMA, Store
from cqarank.archive.written_words import add_words
from cqarank.arrays import Bools, Floats, Ints
from cqarank.combination.calibration import Context
from cqarank.combination.fitting import Examples, learn_calibrator, learn_evidence
from cqarank.combination.validation import average_precisions, improves
from cqarank.combination.weights import Signals, Weights
from cqarank.errors import InputError
from cqarank.formats.forums.posts import Post
from cqarank.progress import track
from cqarank.threads import UNLABELLED, Labels, Thread, Threads

FEWEST_LINKS = 50

_MOST_LINKS = 1_500
_QUESTIONS_AT_ONCE = 100
# Stored neural vectors are reused if the model reproduces the first few with this cosine.
_PROBES, _SAME_VECTOR = 8, 0.99
# The shipped weights and calibrator are priors, each worth this many labelled questions.
_RANKING_PRIOR, _CALIBRATION_PRIOR = 15.0, 15.0


def fill(
    store: Store,
    posts: Sequence[Post],
    model: ForumModel,
    embedded: Mapping[str, Floats] = {},
    jobs: int = 1,
) -> None:
    """Index the posts in an empty store. `embedded` has any known neural vectors, by text."""
    if not model.vectors.weights.statistics.mean_length:
        raise InputError("there is no word to index but stop words; check the archive's text")
    # A draft that fails is thrown away, so it needs no journal.
    store.run(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
    # The written words of all the batches go into one record, which is written once.
    words = Counter[str]()
    for batch in batches_of(posts, model, 0, embedded, jobs):
        words.update(batch.words)
        with store.transaction(writing=True):
            writing.add(store, batch._replace(words=Counter()))
    with store.transaction(writing=True):
        add_words(store, 0, words)
        if not posts:
            # Readers expect a first block, so an empty archive gets one post that is then deleted.
            writing.add(store, *batches_of([NO_POST], model))
            writing.remove(store, np.array([0]))
        store.set("model", fit_weights(model, examples_from_links(store, posts, model)))


def stored_embeddings(
    store: Store, rows: Ints, posts: Sequence[Post], model: ForumModel
) -> dict[str, Floats]:
    """Those posts' neural vectors, by their text, if the new `model` would give the same."""
    if not (model.dense and posts):
        return {}
    texts = [as_candidate(post).question for post in posts]
    stored = store.vectors(rows).reshape(len(rows), -1)[:, model.vectors.size :]
    fresh = model.dense.embed(texts[:_PROBES], "document")
    if stored.shape[1] != fresh.shape[1]:
        return {}
    same = np.einsum("ij,ij->i", unit_vectors(stored[:_PROBES]), fresh).min() > _SAME_VECTOR
    return dict(zip(texts, stored, strict=True)) if same else {}


def fit_weights(model: ForumModel, examples: Examples | None) -> ForumModel:
    """Return the model with weights fitted to the examples, if they win in cross-validation."""

    def learn(sets: Sequence[Examples], start: Weights) -> Weights:
        return learn_evidence(sets, start, _RANKING_PRIOR)

    start = model.ranker.weights_
    if not examples or not improves(examples, start, learn, average_precisions):
        return model
    ranker, learned = copy.copy(model.ranker), learn([examples], start)
    ranker.weights_ = learn_calibrator([examples], learned, _CALIBRATION_PRIOR, archives=True)
    return replace(model, ranker=ranker, links=len(examples.pairs.sizes))


def examples_from_links(store: Store, posts: Sequence[Post], model: ForumModel) -> Examples | None:
    """Make training examples from duplicate links, or return None if there are too few.

    Each closed duplicate is asked as a question, and only its originals count as right. It is
    hidden meanwhile, with the duplicates that link to it, so that it cannot give away the answer.
    """
    snapshot = Snapshot.of(store)
    duplicates = sample_of(np.unique(snapshot.links.duplicates).tolist(), _MOST_LINKS)
    if len(duplicates) < FEWEST_LINKS:
        return None
    asked = model.encode_questions([posts[row].question for row in duplicates])
    judged = []
    for number, row in enumerate(track(duplicates, "Learning from duplicates")):
        retrieved = Search(store, snapshot, asked, number, hidden=[row]).nearest()
        right = np.isin(retrieved.originals, snapshot.links.originals_of(np.array([row])))
        if right.any() and not right.all():
            shortlist = Shortlist.read(posts[row].question, retrieved, store, snapshot)
            judged.append((_without_own_link(shortlist, right), right))
    return examples_of(model, judged) if len(judged) >= FEWEST_LINKS else None


def examples_of(model: ForumModel, judged: Sequence[tuple[Shortlist, Bools]]) -> Examples:
    """Make training examples from shortlists, each with a mask of its right entries."""
    shortlists, parts = [shortlist for shortlist, _ in judged], []
    for start in range(0, len(judged), _QUESTIONS_AT_ONCE):
        some = shortlists[start : start + _QUESTIONS_AT_ONCE]
        parts.append(model.ranker.signals(as_threads(model, some)))
    items = (Thread(str(n), each.question, each.candidates) for n, each in enumerate(shortlists))
    context = Context.of(Threads(tuple(items)), model.ranker.archive_size_)
    z_scores, terms = (np.vstack(each) for each in zip(*(p[2:] for p in parts), strict=True))
    signals = Signals(context, parts[0].reliabilities, z_scores, terms)
    scores, grades = model.ranker.weights_.scores(signals), np.full(len(context.pairs), UNLABELLED)
    for (shortlist, right), rows in zip(judged, context.pairs.slices(), strict=True):
        # A post is shown once, with the score of its best wording.
        best = best_wordings(shortlist.retrieved, scores[rows])
        grades[rows.start + best] = right[best]
    return Examples(signals, Labels(grades, np.ones(len(grades))))


def _without_own_link(shortlist: Shortlist, right: Bools) -> Shortlist:
    """Subtract the duplicate that is asking from its originals' counts of duplicates."""
    scale, candidates = np.log1p(MANY_DUPLICATES), list(shortlist.candidates)
    for place in np.flatnonzero(right).tolist():
        facts = candidates[place].facts
        others = np.log(max(np.expm1(facts["duplicates"] * scale), 1)) / scale
        candidates[place] = candidates[place]._replace(facts={**facts, "duplicates": others})
    return shortlist._replace(candidates=tuple(candidates))
