"""Whole-process costs of the rankers. Name `lucene`, `gensim` or `training` to run only that."""

import random
import sys
import tempfile
from pathlib import Path

from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from cqarank.storage.atomic import write_chunks
from experiments.measuring import CQARANK, arabic_dev, process_cost, publish, side_by_side

GENSIM = ["lsi", "lda", "word2vec", "doc2vec"]
ALL = ["bm25", "lucene", *GENSIM, "lexical"]


def rerank(kind):
    return [*CQARANK, "rerank", arabic_dev(), "--ranker", kind]


def compare(name, peer, command, repeats):
    ours, theirs = side_by_side({name: rerank(name), peer: command}, repeats).values()
    times = (f"{cost.seconds:.2f}" for cost in (ours, theirs))
    return [name, *times, f"{theirs.seconds / ours.seconds:.2f}"]


def lucene():
    rows = [compare("bm25", "lucene", rerank("lucene"), 3)]
    header = ["ranker", "seconds", "lucene, seconds", "times as fast"]
    publish("rankers.md", "lucene speed", Table("Reranking Arabic dev", header, rows))


def gensim():
    plain = [sys.executable, "-m", "experiments.plain_gensim"]
    rows = [compare(kind, "plain", [*plain, kind, arabic_dev()], 1) for kind in GENSIM]
    header = ["ranker", "seconds", "plain gensim, seconds", "times as fast"]
    publish("rankers.md", "gensim speed", Table("Reranking Arabic dev", header, rows))


def fourfold(dataset):
    """Copies with shuffled words, a few misspelt, since a repeated text would cost nothing."""
    chance = random.Random(0)

    def vary(text):
        words = [word[::-1] if chance.random() < 0.02 else word for word in text.split()]
        return " ".join(chance.sample(words, len(words)))

    for copy in range(4):
        for thread in thread_objects(dataset):
            for each in thread["candidates"]:
                each.update(question=vary(each["question"]), answer=vary(each["answer"]))
            yield thread | {"id": f"{copy}-{thread['id']}", "query": vary(thread["query"])}


def training():
    dataset = read_dataset(arabic_dev())
    with tempfile.TemporaryDirectory() as folder:
        source, model = Path(folder, "fourfold.jsonl"), Path(folder, "model")
        write_chunks(map(json_line, fourfold(dataset)), source)
        rankers = (f"--ranker={kind}" for kind in ALL)
        cost = process_cost(*CQARANK, "train", source, "-o", model, *rankers)
    pairs = f"{4 * len(dataset.threads.pairs):,}"
    rows = [[", ".join(ALL), pairs, f"{cost.seconds:.0f}", f"{cost.megabytes:,.0f}"]]
    header = ["trained together", "pairs", "seconds", "peak MB"]
    publish("rankers.md", "training cost", Table("Training", header, rows))


if __name__ == "__main__":
    for part in (lucene, gensim, training):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
