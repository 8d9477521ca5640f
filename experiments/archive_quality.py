"""How well `ask` ranks whole archives and tells off-topic questions, and its shipped weights.

python -m experiments.archive_quality [--best] [--fit]

--best adds the neural preset, which takes some minutes. --fit first rewrites the shipped weights.
"""

import csv
import io
import json
import random
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import bm25s
import ir_measures
import numpy as np
import pandas as pd

import cqarank
from cqarank.archive.answered import support
from cqarank.archive.relevance import SHIPPED, Relevance, ShippedRelevance
from cqarank.archive.retrieval import Retrieved, Search
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.html_text import without_markup
from cqarank.formats.forums.queries import read_queries
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from cqarank.storage.atomic import write_text
from cqarank.storage.reading import read_text
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import find_terms
from cqarank.text.analysers import analyse
from cqarank.workflows.archive import Archive, ask, index_archive
from cqarank.workflows.duplicates import find_duplicates
from experiments.measuring import arabic_dev, data, publish
from experiments.question_sets import dialect_posts

T = TypeVar("T")

TRAVEL = "stackexchange/travel-archive.csv.gz"
BEER, SMALL = "stackexchange/beer", 450
TEST_2017 = "cqa-md/SemEval2017-Task3-CQA-MD-test-input-en.xml.gz"
ENGLISH = ["liveqa-med/liveqa-med.jsonl.gz", "cqa-ql/subtask-b-train-part1.jsonl.gz"]
MEASURES = [ir_measures.nDCG @ 10, ir_measures.R @ 30]
FOLDS = 5
SHORT_QUESTION = 12
OFF_TOPIC_ANSWERED = 0.015
"""The bar lets this share of the first trial's off-topic questions through: half of the aim."""
# No judged set has votes. These are less than Travel's links teach, which is 4 and 0.7.
# An answer dilutes its question's words, by less than its lack costs here.
# Few judged questions are short enough to have a subject that a post could lack.
UNFITTED = {"votes": 1.0, "duplicates": 0.5, "unanswered": -1.0, "other_subject": -1.5}
SCRATCH = tempfile.TemporaryDirectory()


@cache
def indexed(path: Path, preset: str = "fast") -> Archive:
    return index_archive(path, tempfile.mkdtemp(dir=SCRATCH.name), preset=preset)


def each_search(archive: Archive, questions: list[str], measure: Callable[[Search], T]) -> list[T]:
    index = archive.current()
    asked = index.model.of_questions(questions)
    with index.reading() as snapshot:
        return [measure(Search(index.store, snapshot, asked, n)) for n in range(len(questions))]


@dataclass
class Judged:
    """An archive, and the questions that have a relevant post in it."""

    archive: Archive
    questions: dict[str, str]
    qrels: dict[str, dict[str, int]]

    @cached_property
    def posts(self):
        return list(self.archive.current().posts())

    @cached_property
    def examples(self) -> list[tuple[Retrieved, np.ndarray]]:
        found = each_search(self.archive, list(self.questions.values()), Search.nearest)
        return [
            (each, np.array([grades.get(self.posts[row].id, 0) for row in each.rows], dtype=bool))
            for each, grades in zip(found, map(self.qrels.get, self.questions), strict=True)
        ]

    def scored(self, run: dict[str, dict[str, float]]) -> str:
        values = ir_measures.calc_aggregate(MEASURES, self.qrels, run)
        return " / ".join(f"{100 * values[measure]:.1f}" for measure in MEASURES)

    def by_ask(self) -> str:
        replies = {name: ask(self.archive, text, top=30) for name, text in self.questions.items()}
        return self.scored(
            {name: {c["id"]: c["score"] for c in r["candidates"]} for name, r in replies.items()}
        )

    def by_weights(self, folds: list[Relevance]) -> str:
        run = {}
        for n, (name, (found, _)) in enumerate(zip(self.questions, self.examples, strict=True)):
            scores = folds[n % len(folds)].probabilities(found).tolist()
            run[name] = {self.posts[r].id: s for r, s in zip(found.rows, scores, strict=True)}
        return self.scored(run)

    def cross_validated(self) -> str:
        parts = [[e for n, e in enumerate(self.examples) if n % FOLDS != k] for k in range(FOLDS)]
        return self.by_weights(list(map(fitted, parts)))

    def by_bm25s(self) -> str:
        peer = bm25s.BM25()
        texts = [f"{post.question}\n{post.answer}" for post in self.posts]
        peer.index(analyse(texts).lists(), show_progress=False)
        run = {}
        for name, words in zip(
            self.questions, analyse(self.questions.values()).lists(), strict=True
        ):
            scores = peer.get_scores_from_ids(peer.get_tokens_ids(words))
            run[name] = {self.posts[row].id: float(scores[row]) for row in np.argsort(-scores)[:30]}
        return self.scored(run)


@cache
def of_threads(path: Path, preset: str) -> Judged:
    """A thread file's distinct pairs. Those that were not judged for a query are irrelevant."""
    dataset, archive = read_dataset(path), indexed(path, preset)
    names = {(post.question, post.answer): post.id for post in archive.current().posts()}
    questions, qrels = {}, {}
    for thread, rows in zip(dataset.threads, dataset.threads.pairs.slices(), strict=True):
        if (relevant := dataset.labels.relevant[rows]).any():
            texts = [tuple(map(without_markup, each[1:3])) for each in thread.candidates]
            questions[thread.id] = thread.query
            judged = zip(texts, relevant.tolist(), strict=True)
            qrels[thread.id] = {names[pair]: int(grade) for pair, grade in judged if any(pair)}
    return Judged(archive, questions, qrels)


def travel(preset: str) -> Judged:
    qrels = {}
    for line in read_text(data("stackexchange/travel.qrels")).splitlines():
        query, _, post, grade = line.split()
        qrels.setdefault(query, {})[post] = int(grade)
    questions = read_queries(data("stackexchange/travel-queries.jsonl"))
    return Judged(indexed(data(TRAVEL), preset), questions, qrels)


def fitted(examples) -> Relevance:
    relevance = Relevance({}).taught(examples)
    weights = {name: round(weight, 3) for name, weight in relevance.weights.items()} | UNFITTED
    return Relevance(weights, round(relevance.intercept, 3), round(relevance.threshold, 3))


def sampled(items, count: int) -> list:
    return random.Random(0).sample(list(items), count)


def asked_in(name: str) -> list[str]:
    return list(read_queries(data(name)).values())


def of_posts(posts: list[dict]) -> Archive:
    return index_archive(posts, tempfile.mkdtemp(dir=SCRATCH.name))


def few_titles(judged: Judged, questions: int, posts: int) -> tuple[Archive, list[str]]:
    """So many posts' questions alone, among them a relevant one for each of so many questions."""
    asked = sampled(judged.questions, questions)
    wanted = {max(judged.qrels[name], key=judged.qrels[name].get) for name in asked}
    others = (post for post in judged.posts if post.id not in wanted and not post.duplicate_of)
    kept = [post for post in judged.posts if post.id in wanted]
    kept += sampled(others, posts - len(kept))
    titles = [{"title": post.question} for post in kept]
    return of_posts(titles), [judged.questions[name] for name in asked]


def off_topic_trials() -> Iterator[tuple[str, Archive, list[str], list[str]]]:
    """Each archive, its forum's real questions, and off-topic ones."""
    beer, medical = read_archive(data(BEER)), sampled(asked_in(TEST_2017), 500)
    on_travel = sampled([post.title for post in read_archive(data(TRAVEL))], 1_000)
    on_beer = [post.title for post in beer]
    others = on_travel + on_beer[:400]
    yield "2017 text; Travel, Beer", indexed(data(TEST_2017)), asked_in(TEST_2017), others

    pairs = csv.DictReader(io.StringIO(read_text(data("arabic-forums/nsurl-pairs.csv.gz"))))
    general = sampled(sorted({row["question1"] for row in pairs}), 1_500)
    terms = find_terms(general, load_lexicon())
    general = [question for question, found in zip(general, terms, strict=True) if not found]
    real = list(read_queries(arabic_dev()).values())
    yield "Arabic dev; NSURL", indexed(arabic_dev()), real, general

    whole = [
        {"title": post.title, "body": post.body, "answers": [each.text for each in post.answers]}
        for post in beer
    ]
    for count in (SMALL, 60):
        archive = of_posts(whole[:count])
        yield f"Beer's first {count}; Travel", archive, on_beer[SMALL:], on_travel
    forum, others = travel("fast"), medical + on_beer[:300]
    yield "Travel's titles; 2017, Beer", forum.archive, list(forum.questions.values()), others
    yield "100 Travel titles; 2017, Beer", *few_titles(forum, 60, 100), others

    questions = sampled(read_text(data("cqa-md/forum-questions.txt.gz")).splitlines(), 1_300)
    archive = of_posts([{"question": each} for each in questions[:1_000]])
    yield "1,000 Arabic questions; NSURL", archive, questions[1_000:], general[600:]
    forum = of_threads(data(ENGLISH[1]), "fast")
    yield "English B, part 1; 2017", forum.archive, asked_in(ENGLISH[1]), medical
    yield "100 of its questions; 2017", *few_titles(forum, 80, 100), medical

    questions = sampled(sorted(filter(str.strip, set(dialect_posts()))), 600)
    archive = of_posts([{"question": each} for each in questions[:300]])
    yield "Unseen: 300 dialect posts; NSURL", archive, questions[300:], general[:500]
    rows = list(csv.DictReader(read_text(data("arabic-forums/ahqad-sample.csv")).splitlines(True)))
    archive = of_posts([{"question": r["input_text"], "answer": r["Answer"]} for r in rows[:300]])
    later = [row["input_text"] for row in rows[300:] if row["input_text"].strip()]
    yield "Unseen: 300 AHQAD pairs; NSURL", archive, later, general[:500]

    for name, path in (("LiveQA-Med", data(ENGLISH[0])), ("Arabic dev", arabic_dev())):
        yield f"{name}; removed subjects", *without_subjects(of_threads(path, "fast"))


def without_subjects(forum: Judged) -> tuple[Archive, list[str], list[str]]:
    """The forum less some subjects, and short questions on those that remain and on those removed.

    A question's subject is the one drug or disease that it names. No post is left that asks the
    question itself, or has a removed subject, a kind of it, or all the words of its name.
    """
    lexicon, subjects = load_lexicon(), {}
    questions = {*forum.questions.values(), *(post.question for post in forum.posts)}
    short = sorted(each for each in questions if len(each.split()) <= SHORT_QUESTION)
    for question, terms in zip(short, find_terms(short, lexicon), strict=True):
        named = [term for term in terms if term.category in ("drug", "disease")]
        if len({term.id for term in named}) == 1:
            subjects[question] = named[0]
    subjects = dict(sampled(subjects.items(), len(subjects) * 2 // 3))
    distinct = sorted({term.id for term in subjects.values()})
    removed = set(sampled(distinct, len(distinct) // 3))
    on_removed = [question for question, term in subjects.items() if term.id in removed]
    names = list(map(set, analyse(subjects[question].text for question in on_removed).lists()))
    broader = {lexicon.ids[n]: lexicon.ids[b] for n, b in enumerate(lexicon.broader) if b >= 0}
    texts = [f"{post.question}\n{post.answer}" for post in forum.posts]
    kept, present = [], set()
    for post, terms, words in zip(
        forum.posts, find_terms(texts, lexicon), map(set, analyse(texts).lists()), strict=True
    ):
        named = {term.id for term in terms}
        mentions = removed & {*named, *map(broader.get, named)} or any(map(words.issuperset, names))
        if not mentions and post.question not in subjects:
            kept.append({"question": post.question, "answer": post.answer})
            present |= named
    on_kept = [question for question, term in subjects.items() if term.id in present]
    return of_posts(kept), on_kept, on_removed


def fit_bar() -> None:
    _, archive, _, off_topic = next(off_topic_trials())
    score = archive.current().relevance.probabilities
    found = each_search(archive, off_topic, lambda search: (search.nearest(), search.wording()))
    supports = [support(nearest, wording, score(nearest)) for nearest, wording in found]
    bar = round(float(np.quantile(supports, 1 - OFF_TOPIC_ANSWERED)), 5)
    ship(replace(ShippedRelevance.read(), least_support=bar))


def ship(shipped: ShippedRelevance) -> None:
    write_text(SHIPPED, json.dumps(asdict(shipped), indent=1) + "\n")
    ShippedRelevance.read.cache_clear()


def fit(presets: list[str]) -> None:
    weights = dict(ShippedRelevance.read().weights)
    for preset in presets:
        english = [e for name in ENGLISH for e in of_threads(data(name), preset).examples]
        weights[f"{preset} english"] = fitted(english)
        weights[f"{preset} any"] = fitted(of_threads(arabic_dev(), preset).examples)
    ship(replace(ShippedRelevance.read(), weights=weights))
    indexed.cache_clear()


def ranking_rows(preset: str) -> list[list[str]]:
    arabic, forum = of_threads(arabic_dev(), preset), travel(preset)
    english = [of_threads(data(name), preset) for name in ENGLISH]
    from_other = [
        each.by_weights([fitted(other.examples)])
        for each, other in zip(english, english[::-1], strict=True)
    ]
    sets = [arabic, forum, *english]
    peer = [["bm25s", *(each.by_bm25s() for each in sets)]] if preset == "fast" else []
    return [*peer, [f"{preset}", arabic.cross_validated(), forum.by_ask(), *from_other]]


def answered_row(name: str, archive: Archive, *questions: list[str]) -> list[str]:
    shares = (np.mean([ask(archive, q, top=1)["answered"] for q in some]) for some in questions)
    return [name, *(f"{100 * s:.1f} of {len(q):,}" for s, q in zip(shares, questions, strict=True))]


def answered_table() -> Table:
    rows = [answered_row(*trial) for trial in off_topic_trials()]
    header = ["archive; off-topic questions", "real answered (%)", "off-topic answered (%)"]
    return Table("Answered", header, rows)


def duplicates_row() -> list[str]:
    """With Travel's links withheld. Many true duplicates were never closed, so this is a floor."""
    posts = read_archive(data(TRAVEL))
    groups = {post.id: {post.id, *post.duplicate_of} for post in posts}
    titles = [{"id": post.id, "title": post.title} for post in posts]
    pairs = find_duplicates(index_archive(titles, Path(SCRATCH.name, "unlinked")))
    linked = [bool(groups[pair["id"]] & groups[pair["duplicate_of"]]) for pair in pairs]
    return ["Travel", *(f"{100 * np.mean(linked[:top]):.0f}" for top in (100, 1_000))]


def training_rows() -> list[list[str]]:
    """MAP with each thread given alone. No label is read, but the shipped weights saw dev's."""
    pairs = cqarank.read(arabic_dev())
    sources = {
        "its threads": pairs.drop(columns="label"),
        "its index": indexed(arabic_dev()).folder,
    }
    systems = {"nothing": "fast"} | {name: cqarank.train(each) for name, each in sources.items()}
    rows = []
    for name, system in systems.items():
        alone = (cqarank.rerank(one, system) for _, one in pairs.groupby("query_id", sort=False))
        [value] = cqarank.evaluate(arabic_dev(), pd.concat(alone))["map"]
        rows.append([name, f"{100 * value:.1f}"])
    return rows


def main(options: list[str]) -> None:
    warnings.simplefilter("ignore")
    presets = ["fast", "best"] if "--best" in options else ["fast"]
    if "--fit" in options:
        fit(presets)
        fit_bar()
    header = ["nDCG@10 / recall at 30", "Arabic dev", "Travel", "LiveQA-Med", "English B, part 1"]
    table = Table("Archives", header, [row for each in presets for row in ranking_rows(each)])
    if "best" in presets:
        publish("results.md", "archive-ranking", table)
    else:
        print(table.text())
    publish("results.md", "archive-answered", answered_table())
    header = ["duplicates", "% linked: first 100", "first 1,000"]
    publish("results.md", "archive-duplicates", Table("Duplicates", header, [duplicates_row()]))
    header = ["fast trained without labels on", "dev MAP, a thread at a time"]
    publish("results.md", "archive-training", Table("Training", header, training_rows()))


if __name__ == "__main__":
    main(sys.argv[1:])
