import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from cqarank.errors import InputWarning
from cqarank.evaluation.metrics import average_precisions
from cqarank.rankers.latent.contrastive import TEMPERATURE, gradient
from cqarank.rankers.latent.pieces import random_signs
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.latent.qa_vectors import QaVectors
from cqarank.systems.building import load_model, save_model
from cqarank.text.analysers import DEFAULT_ANALYSER, analyse
from cqarank.text.hashing import hash_words
from cqarank.threads import Dataset, Labels, Threads
from cqarank.workflows.ranking import rerank, train
from tests.support import ARABIC, make_threads

RANDOM = np.random.default_rng(0)
# For each subject, the askers' words and the answerers', which have nothing in common.
ASKED, ANSWERED = np.array(
    ["".join(RANDOM.choice(list("bcfghjkmnpqrtvwxz"), 7)) for _ in range(2 * 30 * 8)]
).reshape(2, 30, 8)
PAIRS = [
    tuple(" ".join(RANDOM.choice(side[n % 30], 5)) for side in (ASKED, ANSWERED))
    for n in range(900)
]


def forum(pairs=PAIRS):
    return make_threads(*(("", pairs[at : at + 30]) for at in range(0, len(pairs), 30)))


def probes():
    """Each query has its subject's asking words, and each candidate a subject's answering words."""
    return make_threads(*((" ".join(words), list(map(" ".join, ANSWERED))) for words in ASKED))


def share_matched(ranker):
    scores = ranker.score(probes()).scores.reshape(30, 30)
    return np.mean(scores.argmax(axis=1) == np.arange(30))


@pytest.fixture(scope="module")
def ranker():
    return Qa2Vec().fit(forum())


def test_it_learns_which_answers_go_with_which_questions(ranker):
    assert share_matched(ranker) == 1
    assert share_matched(Qa2Vec(epochs=0).fit(forum())) < 0.2


@pytest.mark.parametrize("side", [0, 1])
def test_without_answers_first_words_stand_for_titles(side):
    lone = [(" ".join(pair), "")[:: 1 - 2 * side] for pair in PAIRS]
    assert share_matched(Qa2Vec().fit(forum(lone))) == 1


@pytest.mark.parametrize("name", ["archive.jsonl", "plain.txt"])
def test_a_corpus_teaches_a_small_input(name, tmp_path):
    objects = [json.dumps({"question": question, "answer": answer}) for question, answer in PAIRS]
    (tmp_path / name).write_text("\n".join(objects if "json" in name else map(" ".join, PAIRS)))
    taught = Qa2Vec(corpus=(tmp_path / name,)).fit(make_threads(("pain", ["ache"])))
    assert (taught.pairs_, share_matched(taught)) == (len(PAIRS), 1)


def test_the_limit_keeps_answered_pairs_first_and_says_so(tmp_path):
    (tmp_path / "a").write_text("\n".join(f"w{n}a w{n}b w{n}c w{n}d" for n in range(2_000)))
    with pytest.warns(InputWarning, match="sample of 900"):
        limited = Qa2Vec(corpus=(tmp_path / "a",), limit=900).fit(forum())
    assert (limited.pairs_, share_matched(limited)) == (900, 1)


def test_lone_texts_are_not_cut_up_where_answers_abound():
    answered = [(f"w{n}a", f"w{n}b") for n in range(3_000)]
    lone = [(" ".join(pair), "") for pair in PAIRS]
    assert Qa2Vec(size=8).fit(forum(answered + lone)).pairs_ == 3_000
    assert Qa2Vec(size=8).fit(forum(answered[1:] + lone)).pairs_ == 2_999 + len(lone)


def test_order_repeats_and_blas_threads_change_nothing(ranker):
    shuffled = [PAIRS[row] for row in np.random.default_rng(1).permutation(len(PAIRS))]
    with threadpool_limits(2, "blas"):
        other = Qa2Vec().fit(forum(shuffled))
    assert np.array_equal(other.vectors_.vectors, ranker.vectors_.vectors)
    assert not np.array_equal(Qa2Vec(seed=1).fit(forum()).vectors_.vectors, other.vectors_.vectors)
    assert Qa2Vec().fit(forum(PAIRS * 2)).pairs_ == ranker.pairs_ == len(PAIRS)


def test_a_texts_vector_depends_on_that_text_alone(ranker):
    texts = [*map(" ".join, PAIRS[:40]), "ألم في الرأس", "unheard words", ""]
    alone = np.vstack([ranker.vectors_.embed([text]) for text in texts])
    assert np.array_equal(ranker.vectors_.embed(texts), alone)
    assert np.linalg.norm(alone, axis=1) == pytest.approx([1] * 42 + [0], abs=1e-5)


def test_the_score_is_the_cosine_of_the_embeddings(ranker):
    threads = make_threads((PAIRS[0][0], PAIRS[:9]))
    questions, answers = zip(*PAIRS[:9], strict=True)
    tokens = analyse([*questions, *answers])
    sides = map(tokens.take, np.split(np.arange(18), 2))
    offered = ranker.vectors_.over(tokens.vocabulary).pairs(*sides)
    expected = offered @ ranker.vectors_.embed(threads.queries)[0]
    assert ranker.score(threads).scores == pytest.approx(expected, abs=1e-6)


def test_an_unseen_word_matches_itself_and_its_misspellings(ranker):
    run = ranker.score(make_threads(("zolmitriptan", ["zolmitriptan", "zolmitryptan", "banana"])))
    same, misspelled, other = run.scores
    assert same == pytest.approx(1)
    assert abs(other) < 0.2 < misspelled


def test_a_name_that_the_forum_lacks_learns_from_its_synonym():
    pairs = [(f"headache {q}", a) if n % 30 == 0 else (q, a) for n, (q, a) in enumerate(PAIRS)]
    vectors = QaVectors.from_pairs(pairs, DEFAULT_ANALYSER)
    cosines = vectors.embed(list(map(" ".join, ANSWERED))) @ vectors.embed(["صداع"])[0]
    assert cosines.argmax() == 0


def test_the_nearest_words_are_of_the_same_subject(ranker):
    words, cosines = zip(*ranker.vectors_.nearest(ASKED[3, 0], 15), strict=True)
    assert set(words) == {*ASKED[3, 1:], *ANSWERED[3]}
    assert list(cosines) == sorted(cosines, reverse=True)
    assert ranker.vectors_.nearest("?") == []


def test_a_trained_model_reloads_and_scores_the_same(tmp_path):
    threads = forum()
    unlabelled = Labels(np.full(len(PAIRS), -1), np.ones(len(PAIRS)))
    model = train(Qa2Vec(), Dataset(threads, unlabelled))
    save_model(model, tmp_path / "model")
    loaded = load_model(tmp_path / "model")
    assert loaded.pairs_ == len(PAIRS)
    assert np.array_equal(rerank(loaded, probes()).scores, model.score(probes()).scores)


def test_a_few_threads_train_nothing_and_load_no_heavy_library(example):
    few = Qa2Vec().fit(Threads(example.threads.items))
    assert few.pairs_ == few.vectors_.vectors.size == 0
    script = (
        f"import cqarank, sys; cqarank.rerank({str(ARABIC)!r}, 'qa2vec');"
        "assert not {'gensim', 'sklearn', 'numba', 'threadpoolctl'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_hashes_that_saved_models_rely_on_stay():
    hashes = hash_words(["<pain>", " صدا"])
    assert hashes.tolist() == [7545457059693085223, 576513217310051698]
    assert random_signs(hashes, 70, 3)[:, -6:].tolist() == [
        [1, -1, -1, 1, -1, -1],
        [-1, -1, -1, -1, -1, -1],
    ]


def test_the_gradient_is_that_of_the_loss():
    def loss(sums):
        questions, answers = np.split(sums / np.linalg.norm(sums, axis=1, keepdims=True), 2)
        logits = questions @ answers.T / TEMPERATURE
        return -TEMPERATURE * sum(np.trace(log_softmax(logits, axis)) for axis in (0, 1))

    sums, step = np.random.default_rng(2).normal(size=(2, 12, 5))
    slope = (loss(sums + 1e-6 * step) - loss(sums - 1e-6 * step)) / 2e-6
    assert (gradient(sums) * step).sum() == pytest.approx(slope, rel=1e-6)


def test_quality_on_arabic_dev(dev):
    scores = rerank(Qa2Vec(), dev.threads).scores
    assert average_precisions(dev.threads.pairs, dev.labels.relevant, scores).mean() > 0.535
