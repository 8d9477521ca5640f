"""Whole processes on Arabic dev, each beside a peer that does the same work."""

import sys

from cqarank.reports.tables import Table
from experiments.measuring import CQARANK, arabic_dev, publish, side_by_side

GENSIM = ["lsi", "lda", "word2vec", "doc2vec"]


def rerank(kind):
    return [*CQARANK, "rerank", arabic_dev(), "--ranker", kind]


def main():
    plain = [sys.executable, "-m", "experiments.plain_gensim"]
    peers = {kind: ("plain gensim", [*plain, kind, arabic_dev()]) for kind in GENSIM}
    peers |= {"qa2vec": ("word2vec", rerank("word2vec")), "bm25": ("lucene", rerank("lucene"))}
    rows = []
    for kind, (peer, command) in peers.items():
        ours, theirs = side_by_side({kind: rerank(kind), peer: command}, 3).values()
        # The others' own times stand in another table.
        own = f"{ours.seconds:.1f}" if kind in GENSIM else ""
        rows.append([kind, own, peer, f"{theirs.seconds / ours.seconds:.1f}"])
    header = ["ranker", "seconds", "peer", "times as fast"]
    publish("speed.md", "peers", Table("Reranking Arabic dev", header, rows))


if __name__ == "__main__":
    main()
