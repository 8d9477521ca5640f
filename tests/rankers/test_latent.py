"""lsi, lda, word2vec and doc2vec."""

import pickle

import numpy as np
import pytest

from cqarank.errors import InputError, InputWarning
from cqarank.formats.run_files import read_run
from cqarank.rankers.registry import parse_spec
from cqarank.threads import Threads
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, make_threads

SMALL = ["lsi:topics=3", "lda:topics=6", "word2vec:size=16", "doc2vec:size=16"]
SUBJECTS = [[f"{subject}x{number}" for number in range(40)] for subject in ("head", "leg", "eye")]


@pytest.fixture
def corpus(tmp_path):
    """Three subjects that share no word."""
    random = np.random.default_rng(0)
    lines = [" ".join(random.choice(SUBJECTS[line % 3], 30)) for line in range(600)]
    (tmp_path / "corpus.txt").write_text("\n".join(lines))
    return tmp_path / "corpus.txt"


def unlike_words():
    """The second candidate has the query's subject, and none has its words."""
    head, leg, eye = (" ".join(words[20:]) for words in SUBJECTS)
    return make_threads((" ".join(SUBJECTS[0][:20]), [leg, head, eye, ""]))


@pytest.mark.parametrize("spec", SMALL)
def test_a_corpus_teaches_which_words_go_together(spec, corpus):
    run = rerank(parse_spec(f"{spec},corpus={corpus}"), unlike_words())
    assert run.decisions.tolist() == [False, True, False, False]
    assert run.scores[1] > 0.7
    assert run.scores[3] == 0


@pytest.mark.parametrize("spec", SMALL)
def test_the_order_of_threads_and_of_the_corpus_changes_nothing(spec, corpus, example):
    ranker = parse_spec(f"{spec},corpus={corpus}")
    before = ranker.clone().fit(example.threads)
    corpus.write_text("\n".join(corpus.read_text().splitlines()[::-1]))
    after = ranker.clone().fit(Threads(example.threads.items[::-1]))
    assert np.array_equal(before.vectors_, after.vectors_)


@pytest.mark.parametrize("spec", SMALL)
def test_the_seed_and_the_field_matter(spec, example):
    variants = ("seed=0", "seed=1", "field=answer", "field=both")
    runs = [rerank(parse_spec(f"{spec},{variant}"), example.threads) for variant in variants]
    assert len({run.scores.tobytes() for run in runs}) == len(variants)


def test_a_model_outlives_its_corpus(cli, corpus, tmp_path):
    model, system = tmp_path / "model", ["--preset", "paper", "--corpus", corpus]
    assert cli("train", ARABIC, "-o", model, *system).code == 0
    fitted = cli("rerank", ARABIC, *system).out
    corpus.unlink()
    assert cli("rerank", ARABIC, "--model", model).out == fitted != ""
    cli("rerank", ARABIC, *system).refused(corpus, "check the path")


def test_a_large_corpus_is_sampled_aloud(corpus):
    with pytest.warns(InputWarning, match="sample of 50 paragraphs"):
        run = rerank(parse_spec(f"lsi:topics=3,paragraphs=50,corpus={corpus}"), unlike_words())
    assert run.scores.argmax() == 1


def test_lsi_finds_the_space_of_an_exact_svd(example):
    from sklearn.metrics.pairwise import paired_cosine_distances
    from sklearn.preprocessing import normalize

    from cqarank.text.analysers import analysed

    threads = example.threads
    lsi, text = parse_spec("lsi:topics=8").fit(threads), analysed(threads, "light")

    def tfidf(tokens):
        counts = np.array([[text.count(w) for w in lsi.idf_.words] for text in tokens.lists()])
        return normalize((counts > 0) * (1 + np.log(np.maximum(counts, 1))) * lsi.idf_.values)

    documents = np.vstack([tfidf(text.queries), tfidf(text.candidates("both"))])
    basis = np.linalg.svd(documents)[2][:8].T
    asked = tfidf(text.queries)[threads.pairs.thread_of] @ basis
    offered = tfidf(text.candidates("question")) @ basis
    worded = np.abs(offered).sum(axis=1) > 1e-6
    expected = 1 - paired_cosine_distances(asked, offered)
    assert lsi.score(threads).scores[worded] == pytest.approx(expected[worded], abs=1e-3)


def test_ldas_inference_is_gensims():
    from gensim.matutils import Sparse2Corpus
    from gensim.models import LdaModel
    from scipy.sparse import csr_array

    from cqarank.rankers.latent.topics import infer_topics, word_statistics

    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(60, 0.1), 4)
    counts = csr_array(random.poisson(random.gamma(0.5, 30, (80, 4)) @ topics).astype(float))
    bags = list(Sparse2Corpus(counts, documents_columns=False))
    settings = {"iterations": 300, "gamma_threshold": 1e-9, "dtype": np.float64}
    model = LdaModel(bags, 4, dict(enumerate(range(60))), alpha=0.5, random_state=0, **settings)
    gamma, statistics = model.inference(bags, collect_sstats=True)
    arguments = counts, model.expElogbeta.T, 0.5, 300
    assert infer_topics(*arguments) + 0.5 == pytest.approx(gamma, rel=0.02, abs=0.02)
    assert pytest.approx(statistics, rel=0.02, abs=0.02) == word_statistics(*arguments).T


GLOVE = (
    "Headaches 1 0.1 0\nmigraine 0.9 0 0.1\nknee 0 1 0\n. . . 0 0 0\nالصُّداع 1 0 0\nأسنان 0 0 1\n"
)


@pytest.mark.parametrize(
    "content",
    [GLOVE, "6 3\n" + GLOVE.replace("\n", " \n"), "\ufeff" + GLOVE.replace("\n", "\r\n\r\n")],
    ids=["glove", "fasttext", "windows"],
)
def test_users_vectors_meet_the_analysed_words(content, tmp_path):
    (tmp_path / "words.vec").write_text(content, "utf-8", newline="")
    threads = make_threads(
        ("headache", ["knees", "migraine", "unheard"]), ("صداع", ["أسنان", "صداع"])
    )
    scores = rerank(parse_spec(f"word2vec:vectors={tmp_path}/words.vec"), threads).scores
    assert scores[0] < scores[2] == 0 < 0.9 < scores[1]
    assert scores[3] < 0 < scores[4] == pytest.approx(1)


def test_a_model_keeps_vectors_that_gensim_wrote(cli, tmp_path):
    from gensim.models import KeyedVectors

    vectors, path = KeyedVectors(3), tmp_path / "words.txt.gz"
    vectors.add_vectors(["صداع", "شعر", "حامل"], np.eye(3))
    vectors.save_word2vec_format(str(path))
    cli("train", ARABIC, "-o", tmp_path / "model", "--ranker", f"word2vec:vectors={path}")
    path.unlink()
    cli("rerank", ARABIC, "--model", tmp_path / "model", "-o", tmp_path / "run.pred")
    assert read_run(tmp_path / "run.pred").scores[:2] == pytest.approx([-0.5, 1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no vectors"),
        (b"knee 1 2\nleg 1\n", "line 2: expected a word and 2 finite"),
        (b"knee 1 2\nleg 1 2 3\n", "line 2: expected a word and 2 finite"),
        (b"knee 1 nan\n", "line 1: expected"),
        (b"knee,1,2\n", "separated by spaces"),
        (b"3 2\nknee 1 2\n", "ends at word 1 of 3"),
        (b"1 2\nknee " + np.ones(2, np.float32).tobytes(), "only text is read"),
        (pickle.dumps({"knee": [1.0]}), "only text is read"),
        (b"leg 1 2\n", "none of the input's words"),
    ],
)
def test_bad_vectors_are_refused(content, message, tmp_path):
    (tmp_path / "words").write_bytes(content)
    with pytest.raises(InputError, match=message):
        rerank(parse_spec(f"word2vec:vectors={tmp_path}/words"), make_threads(("knee", ["knee"])))
