"""The peer of `index` and `ask`: what one would write with PyStemmer and bm25s.

python -m experiments.plain_archive index PAIRS.jsonl DIR
python -m experiments.plain_archive ask DIR QUESTION
"""

import json
import sys
from pathlib import Path

import bm25s
import Stemmer

from experiments.plain_bm25s import MARKS

STEMMER = Stemmer.Stemmer("arabic")


def tokens(texts, **options):
    plain = [MARKS.sub("", text) for text in texts]
    return bm25s.tokenize(plain, stopwords=None, stemmer=STEMMER, show_progress=False, **options)


def index(source, folder):
    with Path(source).open(encoding="utf-8") as lines:
        pairs = list(map(json.loads, lines))
    retriever = bm25s.BM25()
    texts = (f"{pair['question']} {pair['answer']}" for pair in pairs)
    retriever.index(tokens(texts), show_progress=False)
    retriever.save(folder, corpus=pairs, show_progress=False)


def load(folder):
    return bm25s.BM25.load(folder, load_corpus=True, mmap=True, show_progress=False)


def retrieve(retriever, question):
    return retriever.retrieve(tokens([question], return_ids=False), k=30, show_progress=False)


if __name__ == "__main__":
    if sys.argv[1] == "index":
        index(*sys.argv[2:])
    else:
        print(retrieve(load(sys.argv[2]), sys.argv[3]).documents[0, :10])
