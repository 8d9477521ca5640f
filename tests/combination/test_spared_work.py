import pytest

from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.systems.building import build_system
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC


def test_a_member_with_no_say_is_not_scored_even_to_judge_the_order(monkeypatch):
    thread = read_dataset(ARABIC).threads.take([0])
    assert thread.has_positions.all()
    monkeypatch.setattr(Qa2Vec, "_score", lambda *_: pytest.fail("one thread teaches it nothing"))
    assert rerank(build_system(), thread).scores.std() > 0
