"""`index` and `ask` on 100,000 posts, beside Meilisearch and two retrieval libraries.

python -m experiments.forum_speed [meilisearch] [file] [libraries]

Meilisearch comes from conda-forge, and the libraries from `pip install tantivy usearch`.
"""

import statistics
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import numpy as np

import cqarank
from cqarank.archive.retrieval import DEPTH, Search
from cqarank.formats.forums.archives import read_archive
from cqarank.reports.tables import Table
from cqarank.storage.reading import read_text
from cqarank.text.analysers import analyse
from experiments.archive_speed import build_large_archive
from experiments.measuring import CQARANK, Cost, data, process_cost, publish, seconds, side_by_side
from experiments.panel import ways_of_typing as ways
from experiments.panel.archives import judged_archive
from experiments.panel.meilisearch import meilisearch_of
from experiments.server_speed import Server, encoded, post, serving

POSTS, QUESTIONS = 100_000, 2_000
SCRATCH = tempfile.TemporaryDirectory()
INDEX = Path(SCRATCH.name, "index")
ONE_AT_A_TIME = """
import sys, cqarank
archive = cqarank.load_archive(sys.argv[1])
for question in open(sys.argv[2], encoding="utf-8"):
    cqarank.ask(archive, question)
"""


@cache
def source() -> Path:
    return build_large_archive(Path(SCRATCH.name, "posts.jsonl"), POSTS)


@cache
def indexing() -> Cost:
    return process_cost(*CQARANK, "index", source(), "-o", INDEX)


@cache
def typed() -> dict[str, list[str]]:
    archive = judged_archive("Arabic dev")
    short = ways.two_words(archive)
    questions = {
        "a whole query": archive.questions,
        "two words": short,
        "misspelt": ways.misspelt(short),
        "half-typed": ways.half_typed(short),
    }
    return {way: list(each.values()) for way, each in questions.items()}


def forum_questions() -> list[str]:
    lines = read_text(data("cqa-md/forum-questions.txt.gz")).splitlines()
    return list(filter(str.strip, lines))[:QUESTIONS]


def median_milliseconds(*calls: list) -> list[float]:
    """Of each list of calls. The lists take turns, so that a busy moment slows them all alike."""
    times = [[1000 * seconds(call) for call in turn] for turn in zip(*calls, strict=True)]
    return list(map(statistics.median, zip(*times, strict=True)))


def compared(name: str, ours: float, theirs: float) -> list[str]:
    return [name, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}"]


def meilisearch() -> None:
    """Both servers first answer 200 other questions, as they would have on a live forum."""
    ours = indexing()
    with (
        meilisearch_of(read_archive(source())) as peer,
        serving("--api-only", "--index", INDEX) as server,
        server.connect() as own,
        Server(peer.port, 0).connect() as other,
    ):

        def latencies(questions: list[str], is_partial: bool = False) -> list[float]:
            asked = encoded([{"question": each, "partial": is_partial} for each in questions])
            searched = encoded([{"q": each, "limit": 10} for each in questions])
            return median_milliseconds(
                [partial(post, own, "/ask", body) for body in asked],
                [partial(post, other, "/indexes/posts/search", body) for body in searched],
            )

        latencies(forum_questions()[:200])
        rows = [compared("index, s", ours.seconds, peer.seconds_to_index)]
        for way, questions in typed().items():
            rows.append(compared(f"{way}, ms", *latencies(questions, way == "half-typed")))
    header = [f"{POSTS:,} posts", "cqarank", "Meilisearch", "ratio"]
    publish("speed.md", "meilisearch", Table("Beside Meilisearch", header, rows))


def file() -> None:
    indexing()
    questions = Path(SCRATCH.name, "questions.txt")
    questions.write_text("\n".join(forum_questions()), "utf-8")
    ask = [*CQARANK, "ask", INDEX, "--file", questions]
    commands = {
        "cqarank.ask, one at a time": [sys.executable, "-c", ONE_AT_A_TIME, INDEX, questions],
        "--file, whole replies": [*ask, "--json"],
        "--file, a run": [*ask, "--format=trec"],
        "--file, a run, --jobs 2": [*ask, "--format=trec", "--jobs=2"],
    }
    costs = side_by_side(commands, 1)
    alone = next(iter(costs.values())).seconds
    rows = [[name, f"{c.seconds:.1f}", f"{alone / c.seconds:.1f}"] for name, c in costs.items()]
    header = [f"{QUESTIONS:,} questions", "seconds", "times as fast"]
    publish("speed.md", "file of questions", Table("ask --file", header, rows))


def libraries() -> None:
    """Each library gets our own stems or vectors, so only the indexing and the search are timed."""
    import tantivy
    from usearch.index import Index

    indexing()
    index, questions = cqarank.load_archive(INDEX).current(), typed()["a whole query"]
    asked, rows = index.model.encode_questions(questions), np.arange(POSTS)
    stems = analyse(f"{each.question}\n{each.answer}" for each in index.posts()).lists()
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="whitespace", index_option="freq")
    words = tantivy.Index(builder.build())

    def index_words() -> None:
        writer = words.writer()
        for each in stems:
            writer.add_document(tantivy.Document(text=" ".join(each)))
        writer.commit()
        writer.wait_merging_threads()
        words.reload()

    def search_words(own: list[str]) -> None:
        terms = (tantivy.Query.term_query(words.schema, "text", each, "freq") for each in set(own))
        query = tantivy.Query.boolean_query([(tantivy.Occur.Should, each) for each in terms])
        words.searcher().search(query, 2 * DEPTH, count=False)

    with index.reading() as snapshot:
        vectors = index.store.vectors(rows).reshape(POSTS, -1)
        graph = Index(ndim=vectors.shape[1], metric="cos", dtype="i8")
        building = [seconds(index_words), seconds(partial(graph.add, rows, vectors))]
        searches = [partial(Search, index.store, snapshot, asked, n) for n in range(len(questions))]
        times = median_milliseconds(
            searches,
            [partial(search_words, each) for each in analyse(questions).lists()],
            [search().nearest for search in searches],
            [partial(graph.search, each, 5 * DEPTH) for each in asked.vectors[0]],
        )
    table = [
        [name, f"{times[2 * n]:.2f}", f"{times[2 * n + 1]:.2f}", f"{building[n]:.1f}"]
        for n, name in enumerate(["words, beside tantivy", "vectors, beside usearch"])
    ]
    header = ["search by", "ours, ms", "the library's, ms", "its indexing, s"]
    publish("speed.md", "retrieval libraries", Table("Retrieval", header, table))


if __name__ == "__main__":
    for part in (meilisearch, file, libraries):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
