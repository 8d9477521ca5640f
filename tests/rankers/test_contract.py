"""What every ranker, and every combination of rankers, must do."""

import importlib.util
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from cqarank.evaluation.folds import assign_folds
from cqarank.formats.run_files import read_run
from cqarank.formats.thread_reader import ThreadReader
from cqarank.rankers.registry import atomic_kinds, parse_spec
from cqarank.systems.building import build_system, load_model, preset_names, save_model
from cqarank.threads import Dataset, Labels, Thread, Threads
from cqarank.workflows.ranking import crossval, rerank, train
from tests.support import ARABIC, ENGLISH, make_threads, run_process

# A run file is looked up by id, and has no text to score. A service's scores are not ours.
KINDS = [kind for kind in atomic_kinds() if kind not in ("run", "service", "llm")]
NEURAL = dict.fromkeys(["dense", "cross-encoder", "best"], "sentence_transformers")
LIBRARIES = {"lucene": "pyserini", **NEURAL}


@pytest.fixture(params=KINDS + preset_names())
def name(request):
    library = LIBRARIES.get(request.param, "numpy")
    if not importlib.util.find_spec(library):
        pytest.skip(f"{library} is not installed")
    return request.param


@pytest.fixture
def system(name):
    """With no cache, which would answer for the code under test."""
    return build_system(**{"rankers": [name]} if name in KINDS else {"preset": name}, cache=False)


@pytest.fixture
def tolerance(name):
    """A neural model's low bits depend on what shares its batch."""
    return 2e-2 if name in NEURAL else 1e-9


def both_sides(threads):
    return Threads(threads.items, Threads(threads.items))


def scores_of(system, dataset):
    return train(system, dataset).score(dataset.threads).scores


@pytest.mark.parametrize("kind", KINDS)
def test_the_printed_name_parses_back(kind):
    ranker = parse_spec(f"{kind}:side=translation")
    assert str(parse_spec(str(ranker))) == str(ranker) == f"{kind}:side=translation"


def test_odd_texts_get_finite_scores(system, example):
    long = "ألم في الرأس and a headache " * 5_000
    odd = make_threads(
        ("", ["", ("", "")]),
        ("zzqx ظظضص", ["qqqj", ("؟!", "...")]),
        (long, [(long, long), "صداع"]),
        ("no candidates", []),
        ("صداع", ["صداع"]),
    )
    systems = [train(system, example), *([] if system.needs_labels else [system])]
    for threads in (odd, make_threads(("", [""])), make_threads(("alone", []))):
        for each in systems:
            run = rerank(each, both_sides(threads))
            assert run.scores.shape == run.decisions.shape == (len(threads.pairs),)
            assert run.decisions.dtype == bool
            assert np.isfinite(run.scores).all()


def test_renumbered_ids_change_no_score(system, example, tolerance):
    def renumbered(threads):
        # Lines are ordered by id, so new ids also turn the candidates round.
        return tuple(
            Thread(
                f"x{t.id}", t.query, tuple(c._replace(id=f"y{c.id}") for c in t.candidates[::-1])
            )
            for t in threads
        )

    threads = example.threads
    rows = np.concatenate([np.arange(p.start, p.stop)[::-1] for p in threads.pairs.slices()])
    other = Threads(renumbered(threads), Threads(renumbered(threads.translation)))
    scores = scores_of(system, Dataset(other, example.labels.take(rows)))
    assert scores == pytest.approx(scores_of(system, example)[rows], abs=max(tolerance, 1e-5))


def test_a_folds_labels_do_not_reach_its_scores(system, example):
    threads, grades = example.threads, example.labels.grades
    fold = assign_folds(threads.pairs, example.labels, 3)[threads.pairs.thread_of] == 0
    if not system.supervised:
        fold[:] = True
    flipped = Labels(np.where(fold, grades == 0, grades), example.labels.weights)
    before = crossval(system, example, folds=3)
    after = crossval(system, replace(example, labels=flipped), folds=3)
    assert after.scores[fold] == pytest.approx(before.scores[fold], abs=1e-12)
    assert (after.decisions == before.decisions)[fold].all()


def test_another_process_gives_the_same_run(name, system, example, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    choice = ["--ranker" if name in KINDS else "--preset", name, "--no-cache"]
    run = tmp_path / "run.pred"
    done = run_process(
        "crossval", ARABIC, "--translation", ENGLISH, *choice, "--folds=3", "-o", run
    )
    assert done.returncode == 0, done.stderr
    assert read_run(run).scores.tolist() == crossval(system, example, folds=3).scores.tolist()


def test_a_reloaded_model_scores_the_same(system, example, tmp_path):
    model = train(system, example)
    save_model(model, tmp_path / "model")
    fresh = ThreadReader(translation=[ENGLISH]).load(ARABIC).threads
    before, after = model.score(example.threads), rerank(load_model(tmp_path / "model"), fresh)
    assert after.scores == pytest.approx(before.scores, abs=1e-12)
    assert after.decisions.tolist() == before.decisions.tolist()


def test_a_model_scores_the_same_once_pickled_for_a_worker(system, example, tolerance):
    model = train(system, example)
    before = model.score(example.threads)
    model, threads = pickle.loads(pickle.dumps((model, example.threads)))
    after = rerank(model, threads.take(range(len(threads))))
    assert after.scores == pytest.approx(before.scores, abs=tolerance)


def test_a_model_scores_for_several_threads_at_once(system, example, tolerance):
    model, chosen = train(system, example), [[n % len(example.threads)] for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(model.score, map(example.threads.take, chosen)))
    expected = model.score(example.threads).take(np.concatenate(chosen)).scores
    assert np.concatenate([run.scores for run in runs]) == pytest.approx(expected, abs=tolerance)


def test_one_thread_is_enough_to_fit_on(system, example):
    alone = example.take(np.array([0]))
    runs = [rerank(train(system, alone), threads) for threads in (alone.threads, example.threads)]
    if not system.needs_labels:
        runs.append(rerank(system, alone.threads))
    assert all(np.isfinite(run.scores).all() for run in runs)


def test_a_model_scores_each_thread_by_itself(system, example, tolerance):
    model = train(system, example.take(np.arange(4)))
    together = rerank(model, example.threads)
    for chosen in ([5], [4, 0], [5, 4, 3, 2, 1, 0]):
        apart = rerank(model, example.threads.take(chosen))
        assert apart.scores == pytest.approx(together.take(np.array(chosen)).scores, abs=tolerance)
