"""How well `ask` tells off-topic questions, and two other uses of an index.

python -m experiments.on_topic
"""

import csv
import io
import tempfile
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import cqarank
from cqarank import Archive, ask
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.queries import read_queries
from cqarank.reports.tables import Table
from cqarank.storage.reading import read_text
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import find_terms
from cqarank.text.analysers import analyse
from experiments.measuring import arabic_dev, data, publish
from experiments.panel.archives import JudgedArchive, judged_archive, sampled
from experiments.question_sets import dialect_posts

TRAVEL = "stackexchange/travel-archive.csv.gz"
BEER, SMALL = "stackexchange/beer", 450
TEST_2017 = "cqa-md/SemEval2017-Task3-CQA-MD-test-input-en.xml.gz"
ENGLISH_B = "cqa-ql/subtask-b-train-part1.jsonl.gz"
SHORT_QUESTION = 12
MOST_ASKED = 400
SCRATCH = tempfile.TemporaryDirectory()


@cache
def indexed(path: Path) -> Archive:
    return cqarank.index(path, tempfile.mkdtemp(dir=SCRATCH.name))


def asked_in(name: str) -> list[str]:
    return list(read_queries(data(name)).values())


def of_posts(posts: list[dict]) -> Archive:
    return cqarank.index(posts, tempfile.mkdtemp(dir=SCRATCH.name))


def few_titles(judged: JudgedArchive, questions: int, posts: int) -> tuple[Archive, list[str]]:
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
    forum, others = judged_archive("Travel"), medical + on_beer[:300]
    yield (
        "Travel's titles; 2017, Beer",
        indexed(data(TRAVEL)),
        list(forum.questions.values()),
        others,
    )
    yield "100 Travel titles; 2017, Beer", *few_titles(forum, 60, 100), others

    questions = sampled(read_text(data("cqa-md/forum-questions.txt.gz")).splitlines(), 1_300)
    archive = of_posts([{"question": each} for each in questions[:1_000]])
    yield "1,000 Arabic questions; NSURL", archive, questions[1_000:], general[600:]
    forum = judged_archive("B train 1")
    yield "English B, part 1; 2017", indexed(data(ENGLISH_B)), asked_in(ENGLISH_B), medical
    yield "100 of its questions; 2017", *few_titles(forum, 80, 100), medical

    questions = sampled(sorted(filter(str.strip, set(dialect_posts()))), 600)
    archive = of_posts([{"question": each} for each in questions[:300]])
    yield "Unseen: 300 dialect posts; NSURL", archive, questions[300:], general[:500]
    rows = list(csv.DictReader(read_text(data("arabic-forums/ahqad-sample.csv")).splitlines(True)))
    archive = of_posts([{"question": r["input_text"], "answer": r["Answer"]} for r in rows[:300]])
    later = [row["input_text"] for row in rows[300:] if row["input_text"].strip()]
    yield "Unseen: 300 AHQAD pairs; NSURL", archive, later, general[:500]

    for name in ("LiveQA-Med", "Arabic dev"):
        yield f"{name}; removed subjects", *without_subjects(judged_archive(name))


def without_subjects(forum: JudgedArchive) -> tuple[Archive, list[str], list[str]]:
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


def on_topic_row(name: str, archive: Archive, real: list[str], others: list[str]) -> list[str]:
    def shares(questions: list[str], *keys: str) -> list[str]:
        replies = [ask(archive, each, top=1) for each in sampled(questions, MOST_ASKED)]
        return [f"{100 * np.mean([reply[key] for reply in replies]):.1f}" for key in keys]

    return [name, *shares(real, "on_topic"), *shares(others, "on_topic", "answered")]


def duplicates_row() -> list[str]:
    """With Travel's links withheld. Many true duplicates were never closed, so this is a floor."""
    posts = read_archive(data(TRAVEL))
    groups = {post.id: {post.id, *post.duplicate_of} for post in posts}
    titles = [{"id": post.id, "title": post.title} for post in posts]
    pairs = cqarank.duplicates(cqarank.index(titles, Path(SCRATCH.name, "unlinked")))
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


def main() -> None:
    warnings.simplefilter("ignore")
    rows = [on_topic_row(*trial) for trial in off_topic_trials()]
    header = ["archive; off-topic questions", "real: on topic", "others: on topic", "answered"]
    publish("results.md", "archive-on-topic", Table("On topic", header, rows))
    header = ["duplicates", "% linked: first 100", "first 1,000"]
    publish("results.md", "archive-duplicates", Table("Duplicates", header, [duplicates_row()]))
    header = ["fast trained without labels on", "dev MAP, a thread at a time"]
    publish("results.md", "archive-training", Table("Training", header, training_rows()))


if __name__ == "__main__":
    main()
