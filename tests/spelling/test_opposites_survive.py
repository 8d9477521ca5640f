"""No correction may hide that a question asks the opposite of a post."""

import json
from itertools import pairwise

import pytest

import cqarank
from cqarank.rankers.medical.conflict import differences
from cqarank.spelling.in_threads import with_corrected_queries
from cqarank.terminology.files import load_lexicon
from cqarank.text.normalise import is_arabic
from cqarank.threads import Candidate, Thread, Threads

HIGH, LOW = "ما علاج ارتفاع السكر؟", "ما علاج انخفاض السكر؟"


def threads_of(cases):
    return Threads(
        tuple(
            Thread(str(n), query, tuple(Candidate(str(k), p, "") for k, p in enumerate(posts)))
            for n, (query, posts) in enumerate(cases)
        )
    )


def rival_names():
    """Each name in the table of opposites, with the first name of another value of its role."""
    table = load_lexicon().opposites
    rows = [
        (role, [name for name in names.split("|") if "*" not in name])
        for role, names in zip(table.roles, table.names, strict=True)
        if role not in ("same", "ignore")
    ]
    for (role, names), (other_role, others) in [*pairwise(rows), *pairwise(rows[::-1])]:
        for name in names * (role == other_role):
            if rival := next((o for o in others if is_arabic(o) == is_arabic(name)), None):
                yield name, rival


def test_no_name_of_an_opposite_loses_its_conflict():
    cases = []
    for name, rival in rival_names():
        frame, clitics = ("السكر {}", ("", "و")) if is_arabic(name) else ("sugar {}", ("",))
        # The second post tempts the corrector with a near spelling, and with the words joined.
        lures = f"{name[:-2]}{name[-1]}{name[-2:-1]} {name.replace(' ', '')}" * (len(name) > 3)
        posts = [frame.format(rival), " ".join(set(lures.split()) - {name})]
        cases += [(frame.format(clitic + name), posts) for clitic in clitics]
    typed, lexicon = threads_of(cases), load_lexicon()
    read = with_corrected_queries(typed, lexicon)
    before, after = (differences(each, lexicon)[::2] for each in (typed, read))
    assert sum(map(bool, before)) > 1000
    outcomes = zip(typed.queries, read.queries, before, after, strict=True)
    assert [(query, meant) for query, meant, had, has in outcomes if had and not has] == []


@pytest.mark.parametrize("word", ["واطي", "واطيه", "وواطي"])
def test_a_dialect_word_for_low_is_no_typo(word, tmp_path):
    posts = [{"id": "high", "question": HIGH}, {"id": "low", "question": LOW}]
    reply = cqarank.ask(cqarank.index(posts, tmp_path / "forum"), f"السكر عندي {word}")
    assert reply["read_as"] == reply["question"]
    assert [(post["id"], bool(post["differs"])) for post in reply["candidates"]] == [
        ("low", False),
        ("high", True),
    ]


def test_an_explanation_has_the_conflicts_of_the_corrected_query(cli, tmp_path):
    pairs, why = tmp_path / "pairs.csv", tmp_path / "why.jsonl"
    pairs.write_text("query_id,query,candidate_id,question\n1,elevatted sugar,a,low sugar\n")
    assert cli("rerank", pairs, "--explain", "-o", why).code == 0
    assert json.loads(why.read_text())["candidates"][0]["differs"][0][0] == "elevated"
