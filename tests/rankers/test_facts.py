"""Facts about candidates, and the traits of a real answer."""

import numpy as np
import pandas as pd
import pytest

import cqarank
from tests.support import ARABIC

COMMENTS = {
    "Thanks a lot, guys!": True,
    "lol :) why would anyone do that?": False,
    "Try the clinic on Airport Road, opposite Lulu. They vaccinate cats for 150 riyals.": False,
}


def order_of(frame, system):
    return cqarank.rerank(frame, system).sort_values("rank")["candidate_id"].tolist()


@pytest.fixture
def discussion():
    return pd.DataFrame(
        {
            "query_id": 1,
            "query": "Where can I get my kitten its shots?",
            "candidate_id": ["thanks", "joke", "answer"],
            "question": list(COMMENTS),
            "by_asker": list(COMMENTS.values()),
            "votes": [-2, 40, None],
        }
    )


def test_a_fact_ranks_and_a_missing_one_is_average(discussion):
    assert order_of(discussion, "fact") == ["joke", "answer", "thanks"]
    assert order_of(discussion, "fact:descending=false") == ["thanks", "answer", "joke"]
    with pytest.raises(cqarank.InputError, match="did you mean 'votes'"):
        cqarank.rerank(discussion, "fact:name=vote")


def test_a_fact_that_is_not_read_is_named_with_the_remedy(discussion):
    scored = discussion.assign(score=[1, 2, 3])
    with pytest.raises(cqarank.InputError, match="title it fact_score"):
        cqarank.rerank(scored, "fact:name=score")
    assert (
        order_of(scored.rename(columns={"score": "fact_score"}), "fact:name=score")[0] == "answer"
    )
    with pytest.warns(cqarank.errors.InputWarning, match="no candidate has the fact 'votes'"):
        cqarank.rerank(ARABIC, "fact")


@pytest.mark.parametrize("system", ["comment", "fast"])
def test_a_real_answer_beats_talk_though_it_shares_no_word(discussion, system):
    assert order_of(discussion, system)[0] == "answer"


def test_the_default_runs_only_the_members_that_suit_the_input(discussion):
    for_comments, for_questions = (
        cqarank.train(each).learned_weights() for each in (discussion, ARABIC)
    )
    assert "comment" in for_comments.keys() - for_questions.keys()
    assert "terms" in for_questions.keys() - for_comments.keys()


def test_training_weighs_a_users_own_column():
    random = np.random.default_rng(0)
    label = random.random(3_000) < 0.3
    frame = pd.DataFrame(
        {
            "query_id": np.arange(3_000) // 10,
            "query": "headache",
            "candidate_id": np.arange(3_000),
            "question": "a headache",
            "label": label,
            "complaints": random.poisson(np.where(label, 1, 5)),
            "views": random.poisson(50, 3_000),
        }
    )
    weights = cqarank.train(frame).learned_weights()
    assert weights["fact complaints"] < -10 * abs(weights["fact views"])
    runs = {"bare": cqarank.rerank(frame), "trained": cqarank.crossval(frame)}
    bare, trained = cqarank.evaluate(frame, runs)["map"]
    assert trained > bare + 0.25
