import random

import pytest

import cqarank
from tests.archive.forums import EXAMPLE, word

pytestmark = pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")


def forum(count=30):
    """Each post has six words of its own, which its answer repeats."""
    own = [[word(10 * n + place) for place in range(6)] for n in range(count)]
    return [
        {"id": str(n), "question": " ".join(words), "answer": " ".join(words[::-1] * 2)}
        for n, words in enumerate(own)
    ]


def faults(result):
    return {fault["kind"]: fault["message"] for fault in result["faults"]}


def test_an_index_whose_answers_were_mixed_up_scores_lower(tmp_path):
    posts = forum()
    answers = random.Random(0).sample([post["answer"] for post in posts], len(posts))
    mixed = [post | {"answer": answer} for post, answer in zip(posts, answers, strict=True)]
    good = cqarank.check(cqarank.index(posts, tmp_path / "good"))
    assert (good["figure"], good["figure_from"], good["faults"]) == (1, "parts", [])
    assert cqarank.check(cqarank.index(mixed, tmp_path / "mixed"))["figure"] < 0.5


def test_links_and_feedback_cannot_give_away_their_own_answers(tmp_path):
    posts = forum(10)
    closed = [
        {"id": "found", "question": posts[0]["question"], "duplicate_of": "0"},
        {"id": "lost", "question": posts[1]["question"], "duplicate_of": "2"},
    ]
    archive = cqarank.index(posts + closed, tmp_path / "index")
    cqarank.feedback(archive, {"question": "zebra crossing", "post": "5", "helpful": True})
    before = [file.read_bytes() for file in sorted(archive.folder.iterdir())]
    measures = cqarank.check(archive)["measures"]
    assert (measures["links"]["first"], measures["feedback"]["first"]) == (0.5, 0)
    assert [name for name, each in measures.items() if each["proxy"]] == ["feedback", "parts"]
    assert before == [file.read_bytes() for file in sorted(archive.folder.iterdir())]


def test_what_is_wrong_is_listed(cli, tmp_path):
    posts = [
        {
            "id": n,
            "title": f"Is zorbatrex safe with the {thing} if I have asthma?",
            "body": "{{signature}}" * (n == 2),
            "remarks": f"This is a long remark about the {thing}, which nobody will ever search.",
        }
        for n, thing in enumerate(["sun", "tea", "milk", "wine", "sport"])
    ]
    folder = cqarank.index(posts, tmp_path / "index", language="de").folder
    result = cli("check", folder, "--json", "--report", tmp_path / "check.html").json()
    assert "remarks" in faults(result)["columns"]
    assert "{{signature}} (ids 2)" in faults(result)["markup"]
    assert "--language en" in faults(result)["language"]
    assert "no post has an answer" in faults(result)["answers"]
    assert "proxy" in (tmp_path / "check.html").read_text("utf-8")
    words = cqarank.check(cqarank.index(posts, folder))["unlisted_words"]
    assert words["zorbatrex"] == 5
    assert not {"asthma", "the", "tea"} & set(words)


def test_the_command_takes_a_system_and_names_its_proxy(cli, tmp_path):
    folder = cqarank.index(EXAMPLE, tmp_path / "index").folder
    assert "only a proxy" in cli("check", folder, "--ranker", "bm25").out


@pytest.mark.parametrize("delete", [(), "1"])
def test_a_tiny_or_empty_index_has_no_figure(cli, tmp_path, delete):
    archive = cqarank.index([{"id": 1, "question": "Is honey safe for a baby?"}], tmp_path / "a")
    cqarank.update(archive, delete=delete)
    assert "too few" in cli("check", archive.folder, "--report", tmp_path / "check.md").out
