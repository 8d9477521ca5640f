"""A quick part of the panel, through the public API, so that no change to scoring slips by."""

import numpy as np
import pytest

import cqarank
from experiments.panel import claims, scores
from experiments.panel.archives import judged_archive
from experiments.panel.pairs import LANGUAGES, triples

pytestmark = pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")


@pytest.mark.parametrize(
    ("name", "floor"),
    [("COVID, English", 0.765), ("Fatwas", 0.76), ("Banking, Palestinian", 0.295)],
)
def test_small_archives_rank_about_as_well_as_the_better_peer(data, tmp_path, name, floor):
    judged = judged_archive(name)
    posts = [{"id": post.id, "question": post.question} for post in judged.posts]
    archive = cqarank.index(posts, tmp_path)
    found = (cqarank.ask(archive, question)["candidates"] for question in judged.questions.values())
    rankings = [
        np.array([post["id"] in right for post in first])
        for first, right in zip(found, judged.qrels.values(), strict=True)
    ]
    peer = max(scores.of_archive(name, each) for each in ("bm25s", "letters"))
    assert scores.ndcg_at_10(name, rankings) > max(floor, peer - 0.015)


@pytest.mark.parametrize("language", LANGUAGES)
def test_paraphrases_are_relevant_and_look_alikes_are_not(language):
    listed = triples("fitting", language)
    for paraphrases, look_alikes in (
        claims.by_rerank(listed, "fast"),
        claims.by_ask(listed, "fast"),
    ):
        assert paraphrases.mean() > 0.7
        assert look_alikes.mean() < 0.12
