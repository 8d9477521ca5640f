"""What the presets must reach on real data."""

from dataclasses import replace

import numpy as np
import pytest

from cqarank.evaluation.metrics import compute_metrics
from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_reader import ThreadReader
from cqarank.systems.building import build_system
from cqarank.threads import Threads
from cqarank.workflows.ranking import crossval, ready_for, rerank
from experiments.judgement import swapped
from tests.support import ARABIC, ENGLISH_DEV, ENGLISH_TRAIN


def metrics(dataset, run):
    return compute_metrics(gold_of(dataset), run.scores, run.decisions).metrics()


@pytest.fixture(scope="module")
def english(data):
    return ThreadReader("B").load(data / ENGLISH_DEV, data / ENGLISH_TRAIN)


def test_fast_cross_validated_on_arabic_dev(dev):
    figures = metrics(dev, crossval(build_system(), dev))
    assert figures["map"] > 0.52
    assert figures["accuracy"] > 1 - dev.labels.relevant.mean()


def test_fast_needs_no_other_threads(dev):
    some, system = dev.take(np.arange(100)), build_system()
    together = rerank(system, some.threads)
    alone = [rerank(system, some.threads.take([query])).scores for query in range(100)]
    figure = metrics(some, replace(together, scores=np.concatenate(alone)))["map"]
    assert figure > max(metrics(some, together)["map"] - 0.03, 0.45)


def test_fast_carries_over_to_english(english):
    engine = metrics(english, rerank(build_system(rankers=["order"]), english.threads))["map"]
    assert metrics(english, rerank(build_system(), english.threads))["map"] > engine + 0.04


def test_the_order_counts_only_where_it_carries_signal(dev, english):
    def weight(threads, order=None):
        return ready_for(build_system(order=order), threads).learned_weights()["engine order"]

    random = np.random.default_rng(0)
    shuffled = Threads(
        tuple(
            t._replace(
                candidates=tuple(c._replace(position=random.integers(99)) for c in t.candidates)
            )
            for t in english.threads
        )
    )
    assert weight(english.threads) > 0.1
    assert weight(shuffled, "use") > 0.1
    assert weight(dev.threads) == weight(shuffled) == weight(english.threads, "ignore") == 0


@pytest.mark.parametrize(("task", "floor"), [("A", 0.66), ("C", 0.37)])
def test_comments_have_weights_of_their_own(data, task, floor):
    dataset = ThreadReader(task).load(data / ENGLISH_DEV)
    assert metrics(dataset, rerank(build_system(), dataset.threads))["map"] > floor


def test_a_good_comment_is_no_answer_to_another_question(data):
    threads = ThreadReader("A").load(data / ENGLISH_DEV).threads
    own, others = (rerank(build_system(), each).decisions for each in (threads, swapped(threads)))
    assert others.mean() < 0.06 < own.mean() / 2


def test_a_preset_takes_further_members_and_rule_files(cli, tmp_path):
    def members(*options):
        assert cli("train", ARABIC, "-o", tmp_path / "model", *options).code == 0
        return cli("inspect", tmp_path / "model", "--json").json()[0]["weights"]

    cli("rules", "init", tmp_path / "mine")
    plain = members()
    assert members("--preset", "fast", "--ranker", "bm25").keys() - plain.keys() == {"bm25"}
    [added] = members("--rules", tmp_path / "mine").keys() - plain.keys()
    assert added.startswith("rules:")


def test_removing_a_member_leaves_the_others_their_weights(example):
    fast = build_system(order="ignore")
    whole = ready_for(fast, example.threads).learned_weights()
    del whole[str(fast.members[2])]
    assert ready_for(fast.removing(2), example.threads).learned_weights() == whole
