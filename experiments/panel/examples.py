"""Each set's features, computed once by the product's own code. Any weights can then be tried."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from cqarank.archive import writing
from cqarank.archive.batches import batches_of
from cqarank.archive.building import examples_from_links, examples_of
from cqarank.archive.model import Choices, ForumModel, as_candidate
from cqarank.archive.retrieval import Retrieved, Search
from cqarank.archive.scoring import Shortlist
from cqarank.archive.snapshot import Snapshot
from cqarank.archive.store import SCHEMA, Store
from cqarank.combination.fitting import Examples
from cqarank.rankers.base import Ranker
from cqarank.rankers.medical.conflict import DIFFERS, Conflict
from cqarank.rankers.registry import parse_spec
from cqarank.terminology.files import load_lexicon
from cqarank.threads import Dataset, Labels, Thread, Threads
from experiments.labelled_sets import labelled
from experiments.panel import pairs
from experiments.panel.archives import JudgedArchive, judged_archive
from experiments.panel.peers import by_peer

LOOK_ALIKES = tuple(f"Look-alikes, {language}" for language in pairs.LANGUAGES)
PASSAGE_THREADS = ("Beer", "Fatwas")


@cache
def archive_set(name: str) -> JudgedArchive:
    if name in LOOK_ALIKES:
        return pairs.as_archive(pairs.triples("fitting", name.rpartition(" ")[2]))
    return judged_archive(name)


@cache
def thread_set(name: str) -> Dataset:
    if name in LOOK_ALIKES:
        return pairs.as_threads(pairs.triples("fitting", name.rpartition(" ")[2]))
    if name == "NSURL":
        return pairs.nsurl_pairs()
    return _first_by_bm25s(judged_archive(name)) if name in PASSAGE_THREADS else labelled(name)


def _first_by_bm25s(archive: JudgedArchive, depth: int = 30) -> Dataset:
    """Each question with the passages that bm25s finds for it, and no positions."""
    candidates = tuple(map(as_candidate, archive.posts))
    table, threads, grades = by_peer("bm25s", list(archive.questions.values()), candidates), [], []
    for (name, question), scores in zip(archive.questions.items(), table, strict=True):
        found = [candidates[row] for row in np.sort(np.argsort(-scores, kind="stable")[:depth])]
        threads.append(Thread(name, question, tuple(found)))
        grades += [archive.qrels[name].get(each.id, 0) for each in found]
    return Dataset(Threads(tuple(threads)), Labels(np.array(grades), np.ones(len(grades))))


@cache
def fitted_member(spec: str, name: str) -> Ranker:
    """On a set of threads. It is frozen, so that every system that has it shares its run."""
    member = parse_spec(spec).fit(thread_set(name).threads)
    member.trained_ = True
    return member


@dataclass(frozen=True, eq=False)
class AskedArchive:
    model: ForumModel
    retrieved: list[Retrieved]
    examples: Examples
    right: np.ndarray
    conflicting: np.ndarray
    links: Examples | None
    """What its closed duplicates can teach."""


@cache
def asked_archive(name: str, preset: str) -> AskedArchive:
    archive, store = archive_set(name), Store(None, name)
    choices = Choices(embeddings="auto" if preset == "best" else None)
    model = ForumModel.fit(archive.posts, choices, partial(load_lexicon, (), None))
    if model.dense:
        # An index keeps no cache, since a deleted post would stay in it. These posts are public.
        model.dense.cache = True
    store.run(SCHEMA)
    for batch in batches_of(archive.posts, model):
        writing.add(store, batch)
    snapshot, judged = Snapshot.of(store), []
    asked = model.encode_questions(list(archive.questions.values()))
    for number, (key, question) in enumerate(archive.questions.items()):
        found = Search(store, snapshot, asked, number).nearest()
        right = [archive.posts[row].id in archive.qrels[key] for row in found.originals]
        judged.append((Shortlist.read(question, found, store, snapshot), np.array(right, bool)))
    examples = examples_of(model, judged)
    conflicts = examples.signals.terms[:, model.ranker.members.index(model.member(Conflict)), -1]
    return AskedArchive(
        model,
        [shortlist.retrieved for shortlist, _ in judged],
        examples,
        np.concatenate([right for _, right in judged]),
        conflicts <= -(DIFFERS**2),
        examples_from_links(store, archive.posts, model),
    )
