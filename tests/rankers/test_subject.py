import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.rankers.registry import parse_spec
from tests.support import make_threads


def conflicts(*threads):
    threads = make_threads(*threads)
    return (-parse_spec("subject").fit(threads).score(threads).scores).tolist()


@pytest.mark.parametrize(
    ("query", "question", "conflict"),
    [
        ("metformin side effects", "aspirin side effects", 1),
        ("أضرار الميتفورمين", "أضرار الأسبرين", 1),
        ("paracetamol for fever", "ibuprofen for fever", 1),
        ("metformin side effects", "Glucophage side effects", 0),
        ("which painkiller", "ibuprofen", 0),
        ("ibuprofen", "which painkiller", 0),
        ("metformin and aspirin", "aspirin and warfarin", 0),
        ("metformin side effects", "asthma", 0),
        ("metformin side effects", "without aspirin", 0),
        ("metformin side effects", "", 0),
        ("", "aspirin", 0),
    ],
)
def test_only_unrelated_terms_of_one_category_conflict(query, question, conflict):
    assert conflicts((query, [question])) == pytest.approx([conflict])


def test_a_term_in_passing_conflicts_little():
    story = "aspirin " + " ".join(f"word{letter}" for letter in "bcdfghjklmnpqrtvwxz")
    assert conflicts((story.replace("aspirin", "metformin"), [story])) == pytest.approx([3 / 20])


TEXTS = st.lists(st.sampled_from(["aspirin", "painkiller", "warfarin", "gout", "asthma", "table"]))


@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS, min_size=1)), min_size=1))
def test_a_conflict_is_mutual_and_depends_on_its_pair_alone(lists):
    threads = [(" ".join(query), list(map(" ".join, others))) for query, others in lists]
    turned = [(other, [query]) for query, others in threads for other in others]
    assert conflicts(*threads) == pytest.approx(conflicts(*turned))
