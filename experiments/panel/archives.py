"""The panel's archives: posts, questions, and which posts are right for each."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.queries import read_queries
from cqarank.storage.reading import read_text
from experiments.labelled_sets import labelled
from experiments.measuring import data

MOST_QUESTIONS = 300


@dataclass(frozen=True, eq=False)
class JudgedArchive:
    posts: list[Post]
    questions: dict[str, str]
    """Those that have a right post."""
    qrels: dict[str, dict[str, int]]
    """Each question's right posts. All others count as wrong."""


def sampled(items, count: int) -> list:
    items = list(items)
    return random.Random(0).sample(items, min(count, len(items)))


def _judged(posts, questions, qrels, most=MOST_QUESTIONS) -> JudgedArchive:
    names = sampled((name for name in questions if qrels.get(name)), most)
    return JudgedArchive(posts, {n: questions[n] for n in names}, {n: qrels[n] for n in names})


def _of_files(posts: str, questions: str, judgments: str, most=MOST_QUESTIONS) -> JudgedArchive:
    qrels = {}
    for question, _, post, grade in map(str.split, read_text(data(judgments)).splitlines()):
        if int(grade):
            qrels.setdefault(question, {})[post] = 1
    return _judged(read_archive(data(posts)), read_queries(data(questions)), qrels, most)


def _of_faq(folder: str, posts="", questions="", judgments: str | None = None, most=MOST_QUESTIONS):
    return _of_files(
        f"faq/{folder}/archive{posts}.jsonl.gz",
        f"faq/{folder}/queries{questions}.jsonl.gz",
        f"faq/{folder}/qrels{questions if judgments is None else judgments}.gz",
        most,
    )


def _of_threads(name: str) -> JudgedArchive:
    """A thread file's distinct pairs, asked its queries."""
    dataset, ids, qrels = labelled(name), {}, {}
    relevant = iter(dataset.labels.relevant.tolist())
    for thread in dataset.threads:
        for each, right in zip(thread.candidates, relevant, strict=False):
            if each.question or each.answer:
                post = ids.setdefault((each.question, each.answer), str(len(ids)))
                qrels.setdefault(thread.id, {}).update({post: 1} if right else {})
    posts = [Post(n, "", asked, (Answer(text),) * bool(text)) for (asked, text), n in ids.items()]
    return _judged(posts, {thread.id: thread.query for thread in dataset.threads}, qrels)


def _beer_answers() -> JudgedArchive:
    """Each answer is a passage, and its own question's title asks for it."""
    forum = read_archive(data("stackexchange/beer"))
    passages = [Post(each.id, "", each.text) for post in forum for each in post.answers]
    qrels = {post.id: {each.id: 1 for each in post.answers} for post in forum}
    return _judged(passages, {post.id: post.title for post in forum}, qrels)


_TRAVEL = [f"stackexchange/travel{e}" for e in ("-archive.csv.gz", "-queries.jsonl", ".qrels")]
ARCHIVES: dict[str, Callable[[], JudgedArchive]] = {
    "Arabic dev": partial(_of_threads, "Arabic dev"),
    "LiveQA-Med": partial(_of_threads, "LiveQA-Med"),
    "B train 1": partial(_of_threads, "B train 1"),
    "Travel": partial(_of_files, *_TRAVEL, most=1_000),
    "Banking, standard Arabic": partial(_of_faq, "arbanking77-ar", "", "-dev-msa"),
    "Banking, Palestinian": partial(_of_faq, "arbanking77-ar", "", "-dev-pal"),
    "NSURL": partial(_of_faq, "nsurl-ar"),
    "StackFAQ": partial(_of_faq, "stackfaq-en"),
    "COVID, English": partial(_of_faq, "covid-faq-en-de", "-en", "-en"),
    "COVID, German": partial(_of_faq, "covid-faq-en-de", "-de", "-de"),
}
PASSAGES: dict[str, Callable[[], JudgedArchive]] = {
    "Fatwas": partial(_of_faq, "fatwa-ar", "", "-dev"),
    "Beer": _beer_answers,
    "XQuAD, Arabic": partial(_of_faq, "xquad-ar-en", "-ar", "-ar"),
    "XQuAD, English": partial(_of_faq, "xquad-ar-en", "-en", "-en"),
    "XQuAD, English to Arabic": partial(_of_faq, "xquad-ar-en", "-ar", "-en"),
}
IN_ENGLISH = (
    *("LiveQA-Med", "B train 1", "Travel", "StackFAQ", "COVID, English"),
    *("Beer", "XQuAD, English"),
)


@cache
def judged_archive(name: str) -> JudgedArchive:
    return (ARCHIVES | PASSAGES)[name]()
