"""The peer of `rerank`: what one would write with lxml, PyStemmer and bm25s.

python -m experiments.plain_bm25s THREADS.xml.gz > RUN
"""

import gzip
import re
import sys

import bm25s
import Stemmer
from lxml import etree

MARKS = re.compile("[\u064b-\u0652\u0640]")


def main(path: str) -> None:
    with gzip.open(path) as stream:
        threads = etree.parse(stream).findall("Question")
    pairs = [pair for thread in threads for pair in thread.iter("QApair")]
    stemmer = Stemmer.Stemmer("arabic")

    def tokens(texts, **options):
        plain = [MARKS.sub("", text) for text in texts]
        return bm25s.tokenize(
            plain, stopwords=None, stemmer=stemmer, show_progress=False, **options
        )

    index = bm25s.BM25()
    texts = [f"{pair.findtext('QAquestion')} {pair.findtext('QAanswer')}" for pair in pairs]
    index.index(tokens(texts), show_progress=False)
    queries = tokens([thread.findtext("Qtext") for thread in threads], return_ids=False)
    row = 0
    for thread, query in zip(threads, queries, strict=True):
        scores = index.get_scores(query or [""])
        for pair in thread.iter("QApair"):
            print(thread.get("QID"), pair.get("QAID"), 0, scores[row], "false", sep="\t")
            row += 1


if __name__ == "__main__":
    main(sys.argv[1])
