"""The peer in ranker_speed: gensim as its tutorials use it, with our rankers' default settings.

python -m experiments.plain_gensim lsi|lda|word2vec|doc2vec THREADS.xml.gz
"""

import gzip
import re
import sys
from pathlib import Path

import numpy as np
import Stemmer
from gensim import corpora, matutils, models
from lxml import etree

LETTERS = str.maketrans("أإآىة", "ااايه", "ًٌٍَُِّْـ")
STOP_LIST = Path(__file__).parent.parent / "lexicons" / "stop_words" / "ar.txt"
STOP_WORDS = set(STOP_LIST.read_text("utf-8").translate(LETTERS).split())
STEMMER = Stemmer.Stemmer("arabic")


def analyse(text):
    words = re.findall(r"\w+", text.lower().translate(LETTERS))
    return STEMMER.stemWords([word for word in words if word not in STOP_WORDS])


def lsi(documents, words):
    tfidf = models.TfidfModel(dictionary=words)
    bags = tfidf[[words.doc2bow(document) for document in documents]]
    model = models.LsiModel(bags, 300, words, dtype=np.float32, random_seed=0)
    return lambda text: matutils.sparse2full(model[tfidf[words.doc2bow(text)]], 300)


def lda(documents, words):
    bags = [words.doc2bow(document) for document in documents]
    settings = {"passes": 5, "iterations": 20, "alpha": 0.1, "eval_every": None}
    model = models.LdaModel(bags, 100, words, random_state=0, **settings)
    return lambda text: np.sqrt(matutils.sparse2full(model[words.doc2bow(text)], 100))


def word2vec(documents, words):
    tfidf = models.TfidfModel(dictionary=words)
    model = models.Word2Vec(documents, window=20, alpha=0.05, epochs=10, min_count=1, workers=1)
    vectors = model.wv[[words[number] for number in range(len(words))]]
    vectors -= vectors.mean(axis=0)
    return lambda text: sum(
        (weight * vectors[word] for word, weight in tfidf[words.doc2bow(text)]), np.zeros(100)
    )


def doc2vec(documents, words):
    tagged = [models.doc2vec.TaggedDocument(text, [row]) for row, text in enumerate(documents)]
    return models.Doc2Vec(tagged, dm=0, alpha=0.05, epochs=10, min_count=1, workers=1).infer_vector


def main(kind, path):
    with gzip.open(path) as file:
        root = etree.parse(file)
    threads = [
        (
            analyse(thread.findtext("Qtext")),
            [[analyse(part.text or "") for part in pair] for pair in thread.iter("QApair")],
        )
        for thread in root.iter("Question")
    ]
    texts = [query for query, _ in threads] + [q + a for _, pairs in threads for q, a in pairs]
    documents = list(dict.fromkeys(map(tuple, texts)))
    words = corpora.Dictionary(documents)
    words.filter_extremes(no_below=2, no_above=1)
    documents = [[word for word in text if word in words.token2id] for text in documents]
    embed = {"lsi": lsi, "lda": lda, "word2vec": word2vec, "doc2vec": doc2vec}[kind](
        documents, words
    )
    for query, pairs in threads:
        asked = matutils.unitvec(embed(query))
        for question, _ in pairs:
            print(asked @ matutils.unitvec(embed(question)))


if __name__ == "__main__":
    main(*sys.argv[1:])
