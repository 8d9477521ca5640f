import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import cqarank
from cqarank.archive.groups import group_numbers
from tests.archive.forums import ids

PAIRS = st.lists(st.tuples(*[st.sampled_from("01234567")] * 2).filter(lambda p: p[0] != p[1]))
POSTS = [
    {"id": "a", "title": "Can I carry insulin on a plane?"},
    {"id": "b", "title": "Can I carry insulin on a plane"},
    {"id": "c", "title": "can i carry my insulin on the plane"},
    {"id": "d", "title": "Why do my knees click on stairs?"},
    {"id": "e", "title": "Why do knees click on the stairs?"},
    {"id": "f", "title": "Is honey safe for a baby?"},
]


@pytest.fixture
def folder(tmp_path):
    return cqarank.index(POSTS, tmp_path / "index").folder


def groups(cli, folder):
    found = cli("duplicates", folder, "--groups", "--json").json()
    return sorted("".join(post["id"] for post in group["posts"]) for group in found)


@given(PAIRS.filter(len))
def test_groups_are_the_connected_components(pairs):
    ends = tuple(zip(*([int(a), int(b)] for a, b in pairs), strict=True))
    _, parts = connected_components(coo_array(([1] * len(pairs), ends), (8, 8)))
    numbers = group_numbers(pairs)
    both = set(zip(numbers, parts[list(ends[0])], strict=True))
    assert len(both) == len(set(numbers)) == len(set(parts[list(ends[0])]))


@given(PAIRS, PAIRS)
def test_no_group_holds_a_rejected_pair(pairs, apart):
    numbers = group_numbers(pairs, map(frozenset, apart))
    group_of = {post: n for pair, n in zip(pairs, numbers, strict=True) if n for post in pair}
    assert all(group_of.get(a, a) != group_of.get(b, b) for a, b in apart)


def test_duplicates_come_in_groups_with_the_original_first(cli, folder):
    assert [(each[0], sorted(each)) for each in groups(cli, folder)] == [
        ("a", ["a", "b", "c"]),
        ("d", ["d", "e"]),
    ]
    assert "of 3 posts" in cli("duplicates", folder).out
    cli("duplicates", folder, "--groups", "-o", folder.parent / "x.csv").refused("--groups")


def test_verdicts_on_pairs_are_remembered(cli, folder):
    rejected = [{"post": "e", "like": "d"}, {"post": "a", "like": "c"}]
    cqarank.feedback(folder, [each | {"helpful": False} for each in rejected])
    cqarank.feedback(folder, {"post": "f", "like": "e", "helpful": True})
    cqarank.update(folder, [POSTS[4] | {"body": "Why?"}], refit=True)
    found = list(map(set, groups(cli, folder)))
    assert found in ([{"a", "b"}, {"e", "f"}], [{"b", "c"}, {"e", "f"}])
    assert cli("duplicates", folder, "--json").json()[0]["confirmed"]
    assert "e" not in ids(cqarank.ask(folder, like="d"))
    cqarank.feedback(folder, {"post": "d", "like": "e"}, erase=True)
    assert ids(cqarank.ask(folder, like="d"))[0] == "e"
