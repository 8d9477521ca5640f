"""What a user could run in our place. Each gives a questions x posts table of scores."""

import bm25s
import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from cqarank.rankers.neural.dense import Dense
from cqarank.text.analysers import analyse, language_of
from cqarank.text.normalise import normalise
from cqarank.threads import Candidate, Language, Thread, Threads

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L12-v2"


def by_bm25s(questions: list[str], posts: list[str], language: Language) -> np.ndarray:
    """With our own analyser, so that only the scoring differs."""
    peer = bm25s.BM25()
    peer.index(analyse(posts, language=language).lists(), show_progress=False)
    asked = map(peer.get_tokens_ids, analyse(questions, language=language).lists())
    return np.array([peer.get_scores_from_ids(ids) for ids in asked], np.float32)


def by_letters(questions: list[str], posts: list[str]) -> np.ndarray:
    """scikit-learn's TF-IDF of character 2- to 4-grams within words."""
    letters = TfidfVectorizer(
        preprocessor=normalise, analyzer="char_wb", ngram_range=(2, 4), sublinear_tf=True
    )
    return (letters.fit_transform(posts) @ letters.transform(questions).T).toarray().T


def by_embedding(questions: list[str], posts: list[str], language: Language) -> np.ndarray:
    """The model that `best` has, alone."""
    model = ENGLISH_MODEL if language.code == "en" else Dense.arabic_model
    dense = Dense(model=model).fit(Threads((), language=language))
    return dense.embed(questions, "query") @ dense.embed(posts, "document").T


def by_peer(peer: str, questions: list[str], candidates: tuple[Candidate, ...]) -> np.ndarray:
    language = language_of(Threads((Thread("", "", candidates),)))
    if peer == "embedding":
        return by_embedding(questions, [each.question for each in candidates], language)
    posts = [each.text("both") for each in candidates]
    return by_bm25s(questions, posts, language) if peer == "bm25s" else by_letters(questions, posts)
