"""`ask` beside Meilisearch on each way of typing, and how often a drug is read as another.

python -m experiments.panel.as_typed [ARCHIVE...]
"""

import csv
import io
import re
import sys
import tempfile
from collections import defaultdict
from functools import cache

import ir_measures

import cqarank
from cqarank.archive.open_index import Archive
from cqarank.archive.readings import read_question
from cqarank.reports.tables import Table, percent
from cqarank.storage.reading import read_text
from cqarank.terminology.affixes import without_article
from cqarank.terminology.files import load_lexicon
from cqarank.text.normalise import is_arabic, normal_words, normalise
from experiments.measuring import data, publish
from experiments.panel import ways_of_typing as ways
from experiments.panel.archives import JudgedArchive, judged_archive, sampled
from experiments.panel.meilisearch import meilisearch_of

ARCHIVES = ("Arabic dev", "Travel", "StackFAQ")
DRUG_FORUMS = ("Arabic dev", "LiveQA-Med")
HALF_TYPED, MOST_DRUGS = "Half-typed", 1_000
PAGE = "reading-questions.md"
SCRATCH = tempfile.TemporaryDirectory()


@cache
def indexed(name: str) -> Archive:
    posts = [
        {"id": post.id, "title": post.title, "body": post.body, "votes": post.votes}
        | {"answers": [each.text for each in post.answers], "duplicate_of": [*post.duplicate_of]}
        for post in judged_archive(name).posts
    ]
    return cqarank.index(posts, tempfile.mkdtemp(dir=SCRATCH.name))


def typed_questions(archive: JudgedArchive) -> dict[str, ways.Questions]:
    whole, short = archive.questions, ways.two_words(archive)
    typed = {
        "Whole": whole,
        "Two words": short,
        "Misspelt": ways.misspelt(short),
        HALF_TYPED: ways.half_typed(short),
        "Whole, with real errors": ways.respelt(whole, ways.real_errors()),
    }
    if is_arabic(" ".join(whole.values())):
        listed = ways.two_words(archive, frozenset(ways.arabizi()))
        typed |= {
            "Two words, English layout": ways.in_english_layout(short),
            "Whole, with Arabizi": ways.respelt(whole, ways.arabizi()),
            "Two words that TArC has": listed,
            "The same in Arabizi": ways.respelt(listed, ways.arabizi()),
        }
    return typed


def ndcg(archive: JudgedArchive, rankings: dict[str, list[str]]) -> str:
    run = {name: {post: -n for n, post in enumerate(own)} for name, own in rankings.items()}
    qrels, measure = {name: archive.qrels[name] for name in run}, ir_measures.nDCG @ 10
    total = sum(each.value for each in ir_measures.iter_calc([measure], qrels, run))
    return percent(total / len(run))


def rows_of(name: str) -> list[list[str]]:
    archive, rows = judged_archive(name), []
    with meilisearch_of(archive.posts) as peer:
        for way, questions in typed_questions(archive).items():
            ours = {
                key: cqarank.ask(indexed(name), text, partial=way == HALF_TYPED)["candidates"]
                for key, text in questions.items()
            }
            ours = {key: [post["id"] for post in posts] for key, posts in ours.items()}
            theirs = {key: peer.search(text) for key, text in questions.items()}
            rows.append([name, way, ndcg(archive, theirs), ndcg(archive, ours)])
    return rows


@cache
def drugs() -> tuple[dict[str, set[str]], list[str]]:
    """Each one-word name of a drug with the words that say what it is, and the brands alone."""
    meanings, brands = defaultdict(set), set()
    for row in csv.DictReader(io.StringIO(read_text(data("terms/egyptian-drugs.csv.gz")))):
        columns = (row["commercial_name_en"], row["commercial_name_ar"])
        names = {
            normalise(found[0]) for each in columns if (found := re.match(r"[^\W\d]{4,}", each))
        }
        for name in names:
            meanings[name] |= names | set(normal_words(row["scientific_name"])[:1])
        brands |= names
    lexicon = load_lexicon()
    for category, listed in zip(lexicon.categories, lexicon.names, strict=True):
        names = {without_article(normalise(name)) for name in listed.split("|")}
        for name in names if category == "drug" else ():
            meanings[name] |= names
    return dict(meanings), sorted(brands)


def misread_drugs(name: str) -> list[str]:
    """A reading is another drug if it is a drug's name that shares no name or main ingredient."""
    meanings, brands = drugs()
    texts = " ".join(f"{post.question} {post.answer}" for post in judged_archive(name).posts)
    present, arabic = set(normal_words(texts)), is_arabic(texts[:10_000])
    lacking = (b for b in brands if b not in present and (arabic or not is_arabic(b)))
    changed = other = 0
    for brand in (asked := sampled(lacking, MOST_DRUGS)):
        read = normalise(read_question(indexed(name).current(), brand, (), partial=False).text)
        changed += read != brand
        meaning = meanings.get(read) or meanings.get(without_article(read))
        other += bool(meaning and not meaning & meanings[brand])
    return [name, percent(changed / len(asked)), percent(other / len(asked))]


def main() -> None:
    names = sys.argv[1:] or ARCHIVES
    rows = [row for name in names for row in rows_of(name)]
    quality = Table("nDCG@10", ["archive", "question", "Meilisearch", "ask"], rows)
    if sys.argv[1:]:
        print(quality.text())
        return
    publish(PAGE, "as typed", quality)
    header = ["archive", "read otherwise, %", "read as another drug, %"]
    publish(PAGE, "drug names", Table("Drugs", header, [*map(misread_drugs, DRUG_FORUMS)]))


if __name__ == "__main__":
    main()
