"""Whole-process costs of the rankers. Name `start`, `lucene`, `gensim` or `training`."""

import sys
import tempfile
from pathlib import Path

from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table
from experiments.enlarging import write_copies
from experiments.measuring import CQARANK, arabic_dev, process_cost, publish, side_by_side

GENSIM = ["lsi", "lda", "word2vec", "doc2vec"]
ALL = ["bm25", "lucene", *GENSIM, "lexical"]


def rerank(kind):
    return [*CQARANK, "rerank", arabic_dev(), "--ranker", kind]


def compare(name, peer, command, repeats):
    ours, theirs = side_by_side({name: rerank(name), peer: command}, repeats).values()
    times = (f"{cost.seconds:.2f}" for cost in (ours, theirs))
    return [name, *times, f"{theirs.seconds / ours.seconds:.2f}"]


def start():
    with tempfile.TemporaryDirectory() as folder:
        source = write_copies(read_dataset(arabic_dev()).take([0]), 1, Path(folder, "one.jsonl"))
        one = [*CQARANK, "rerank", source]
        fast, bm25 = side_by_side({"fast": one, "bm25": [*one, "--ranker=bm25"]}, 7).values()
    row = [f"{value:.2f}" for value in (fast.seconds, bm25.seconds, fast.seconds / bm25.seconds)]
    header = ["fast, seconds", "bm25, seconds", "times as long"]
    publish("speed.md", "start", Table("One thread", header, [row]))


def lucene():
    rows = [compare("bm25", "lucene", rerank("lucene"), 3)]
    header = ["ranker", "seconds", "lucene, seconds", "times as fast"]
    publish("speed.md", "lucene speed", Table("Reranking Arabic dev", header, rows))


def gensim():
    plain = [sys.executable, "-m", "experiments.plain_gensim"]
    rows = [compare(kind, "plain", [*plain, kind, arabic_dev()], 1) for kind in GENSIM]
    header = ["ranker", "seconds", "plain gensim, seconds", "times as fast"]
    publish("speed.md", "gensim speed", Table("Reranking Arabic dev", header, rows))


def training():
    dataset = read_dataset(arabic_dev())
    with tempfile.TemporaryDirectory() as folder:
        source, model = Path(folder, "fourfold.jsonl"), Path(folder, "model")
        write_copies(dataset, 4, source)
        rankers = (f"--ranker={kind}" for kind in ALL)
        cost = process_cost(*CQARANK, "train", source, "-o", model, *rankers)
    pairs = f"{4 * len(dataset.threads.pairs):,}"
    rows = [[", ".join(ALL), pairs, f"{cost.seconds:.0f}", f"{cost.megabytes:,.0f}"]]
    header = ["trained together", "pairs", "seconds", "peak MB"]
    publish("speed.md", "training cost", Table("Training", header, rows))


if __name__ == "__main__":
    for part in (start, lucene, gensim, training):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
