"""The learned combiner, on members whose worth is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import check_grad

from cqarank.combination.learned import Learned
from cqarank.combination.objectives import ranking_loss
from cqarank.rankers.given.run_file import RunFile
from cqarank.threads import Dataset, Labels, Run
from cqarank.workflows.ranking import train
from tests.support import make_threads

OBJECTIVES = ["listwise", "pairwise", "logistic"]


def world(share, seed, queries=200, size=30):
    """A dataset, and runs that follow its labels strongly, weakly and not at all."""
    random = np.random.default_rng(seed)
    threads = make_threads(*[("", [""] * size)] * queries)
    relevant = random.random(queries * size) < share
    runs = [
        Run(threads.pairs, strength * relevant + random.normal(size=len(relevant)), relevant)
        for strength in (1.2, 0.6, 0)
    ]
    members = [RunFile.of(str(number), run) for number, run in enumerate(runs)]
    return Dataset(threads, Labels(relevant.astype(int), np.ones(len(relevant)))), members


def carried_over(trained_share, new_share, **options):
    """A model's run on new queries, and their labels."""
    dataset, members = world(trained_share, seed=0)
    model = train(Learned(members=members, **options), dataset)
    fresh, model.members = world(new_share, seed=1)
    return model.score(fresh.threads), fresh.labels.relevant


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_weights_follow_each_members_worth(objective):
    dataset, members = world(0.2, seed=0)
    model = train(Learned(members=members, objective=objective), dataset)
    strong, weak, noise, order = model.learned_weights().values()
    assert strong / weak == pytest.approx(2, rel=0.3)
    assert max(abs(noise), abs(order)) < weak / 4


def test_probabilities_are_calibrated_on_new_queries():
    run, relevant = carried_over(0.2, 0.2)
    for fifth in np.array_split(run.scores.argsort(), 5):
        assert run.scores[fifth].mean() == pytest.approx(relevant[fifth].mean(), abs=0.04)


def test_a_prior_rescues_decisions_when_the_share_moves():
    blind, relevant = carried_over(0.6, 0.2)
    told, _ = carried_over(0.6, 0.2, prior=0.2)
    assert (told.decisions == relevant).mean() > max((blind.decisions == relevant).mean(), 0.8)
    assert (told.pairs.ranks(told.scores) == blind.pairs.ranks(blind.scores)).all()


def test_decisions_serve_the_goal_that_is_set():
    def accuracy_and_f1(goal):
        run, relevant = carried_over(0.2, 0.2, decide=goal)
        f1 = 2 * (run.decisions & relevant).sum() / (run.decisions.sum() + relevant.sum())
        return np.array([(run.decisions == relevant).mean(), f1])

    assert np.sign(accuracy_and_f1("f1") - accuracy_and_f1("accuracy")).tolist() == [-1, 1]


@given(st.sampled_from(OBJECTIVES), st.lists(st.integers(0, 6), max_size=4), st.integers(0, 99))
def test_each_loss_gives_its_own_gradient(objective, sizes, seed):
    random = np.random.default_rng(seed)
    pairs = make_threads(*(("", [""] * size) for size in [2, *sizes])).pairs
    grades = np.r_[2, 0, random.integers(-1, 3, len(pairs) - 2)]
    loss = ranking_loss(objective, pairs, Labels(grades, random.uniform(0.5, 1, len(pairs))), True)
    scores = random.normal(size=len(pairs))
    assert check_grad(lambda x: loss(x)[0], lambda x: loss(x)[1], scores) < 1e-4
