"""The routes of a forum's back end, and the one route of its visitors."""

import json

import pytest

import cqarank
from cqarank.errors import InputError
from cqarank.web.visitors import Visitors
from tests.archive.forums import ids
from tests.web.replies import check_described, refused

FORUM = "https://forum.example"
TOKEN, VISITOR = {"Authorization": "Bearer made-up"}, {"Origin": FORUM}
PUBLIC, STAFF = {"area": "public"}, {"area": "staff"}
POSTS = [
    PUBLIC | {"id": 1, "question": "What stops a migraine?", "answer": "Rest.", "tags": "head"},
    PUBLIC | {"id": 2, "question": "Is beer bad for gout?", "ward": "east"},
    STAFF | {"id": 3, "question": "The migraine of zebulon", "answer": "zebulon", "tags": "head"},
    STAFF | {"id": 4, "question": "Has zebulon podagra?", "answer": "zebulon", "duplicate_of": 2},
    PUBLIC | {"id": 5, "question": "Which rota is it?", "duplicate_of": 3},
    PUBLIC | {"id": 6, "question": "What stops a migraine", "tags": "head"},
]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return cqarank.index(POSTS, tmp_path_factory.mktemp("index")).folder


@pytest.fixture(scope="module")
def server(serve_for_module, index):
    box = "--box-origin=HTTPS://Forum.example:443/", "--box-where=area=public", "--box-rate=200"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CQARANK_TOKEN", "made-up")
        return serve_for_module("--api-only", "--index", index, *box)


def visit(server, **body):
    return server.post("/ask", json=body, headers=VISITOR)


def post(server, path, **body):
    return server.post(path, json=body, headers=TOKEN)


def test_a_visitor_asks_from_a_named_origin_only(server):
    reply = visit(server, question="migr", partial=True, where={"tags": "head"}, top=1, offset=1)
    assert (ids(reply.json()), reply.headers["Access-Control-Allow-Origin"]) == (["6"], FORUM)
    preflight = server.options("/ask", headers=VISITOR)
    assert preflight.status_code == 204
    assert preflight.headers["Access-Control-Allow-Headers"] == "Content-Type"
    for origin in ("http://forum.example", f"{FORUM}:8443", f"{FORUM}.other.example", "null"):
        for method in ("POST", "OPTIONS"):
            reply = server.request(method, "/ask", headers={"Origin": origin})
            refused(reply, 403, "--box-origin")
            assert "Access-Control-Allow-Origin" not in reply.headers
    refused(server.post("/ask", json={"question": "gout"}), 401, "token")
    refused(server.post("/ask", json={}, headers=VISITOR | TOKEN), 403, "send no token")


def test_a_visitor_reaches_no_other_route(server):
    for path in server.get("/openapi.json", headers=TOKEN).json()["paths"]:
        for method in ("GET", "POST") if path not in ("/ask", "/health") else ():
            reply = server.request(method, path, headers=VISITOR)
            assert reply.status_code in (401, 403)
            assert "Access-Control-Allow-Origin" not in reply.headers
    script = server.get("/box.js")
    assert (script.status_code, "made-up" in script.text) == (200, False)


@pytest.mark.parametrize(
    "body",
    [
        {"question": "migraine"},
        {"question": "gout"},
        {"question": "Which rota is it?"},
        {"question": "zebul", "partial": True},
        {"question": "zebulom"},
        {"question": "migraine", "where": ["tags=head|other", "tags!=x"]},
        {"like": 1},
        {"like": 5},
    ],
)
def test_nothing_outside_the_filter_reaches_a_visitor(server, body):
    assert "zebulon" in post(server, "/ask", **body).text
    reply = visit(server, **body)
    assert set(ids(reply.json())) <= {"1", "2", "6"}
    assert "zebulon" not in reply.text + str(reply.headers)


def test_a_hidden_duplicate_lends_a_visitor_no_wording(server):
    assert ids(post(server, "/ask", question="podagra", min_score=0.3).json()) == ["2"]
    assert ids(visit(server, question="podagra", min_score=0.3).json()) == []


def test_a_hidden_post_is_to_a_visitor_as_an_absent_one(server):
    for name in "349":
        refused(visit(server, like=name), 400, f"no post has the id '{name}'")


def test_a_visitor_cannot_test_kept_fields_or_ask_for_much(server):
    for where in ({"area": "staff"}, "ward=east", "war=east", ["Ward!=x"], "answers>0", "id=3"):
        reply = visit(server, question="gout", where=where)
        refused(reply, 400, "takes only tags")
        assert "ward" not in reply.text
    refused(visit(server, question="gout", within=[]), 400, "unknown field")
    refused(visit(server, question="gout", top=21), 400, "at most 20")
    refused(visit(server, question="gout", offset=101), 400, "at most 100")
    refused(visit(server, question="gout " * 2000), 413, "8 KB")
    refused(server.post("/ask", content=iter([b" " * 9000]), headers=VISITOR), 413, "8 KB")


def test_each_visitor_has_a_rate_and_the_back_end_has_none(server):
    def send(address, headers=VISITOR):
        return server.post("/ask", json={}, headers=headers | {"X-Forwarded-For": address})

    assert {send("192.0.2.1").status_code for _ in range(200)} == {400}
    reply = send("192.0.2.1")
    refused(reply, 429, "wait")
    assert 0 < int(reply.headers["Retry-After"]) <= 60
    assert reply.headers["Access-Control-Allow-Origin"] == FORUM
    assert send("192.0.2.2").status_code == send("192.0.2.1", TOKEN).status_code == 400


def test_the_rate_is_by_the_minute_and_by_the_ipv6_network():
    now = [0]
    visitors = Visitors([FORUM], 1, lambda: now[0])
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:1::1", "192.0.2.1", "::ffff:192.0.2.1"]
    assert list(map(visitors.seconds_to_wait, addresses)) == [0, 60, 0, 0, 60]
    for now[0], wait in [(59.5, 1), (60, 0), (61, 59)]:
        assert visitors.seconds_to_wait("192.0.2.1") == wait


@pytest.mark.parametrize(
    "origin", ["*", "null", "forum.example", "https://*.example", f"{FORUM}/t", f"{FORUM}:x"]
)
def test_an_origin_is_named_in_full(origin):
    with pytest.raises(InputError, match="is no origin"):
        Visitors([origin], 1)


def test_a_box_that_would_be_unsafe_or_useless_does_not_start(cli, index, monkeypatch):
    cli("serve", "--index", index, "--box-origin", FORUM).refused("set CQARANK_TOKEN")
    monkeypatch.setenv("CQARANK_TOKEN", "made-up")
    cli("serve", "--box-origin", FORUM).refused("add --index")
    cli("serve", "--index", index, "--box-where=area=public").refused("add --box-origin")
    box = "--box-origin", FORUM, "--box-where=aera=public"
    cli("serve", "--ranker=bm25", "--index", index, *box).refused("no field 'aera'")


def test_the_back_end_adds_changes_and_deletes_posts(server):
    def found():
        return visit(server, question="zinc for colds", min_score=0.3).json()["candidates"]

    row = PUBLIC | {"id": 9, "question": "Zinc for colds?", "answer": "It may help."}
    assert post(server, "/update", posts=[row]).json()["added"] == 1
    assert post(server, "/update", posts=[{"id": 9, "votes": 4}]).json()["replaced"] == 1
    assert [(each["answer"], each["votes"]) for each in found()] == [("It may help.", 4)]
    refused(post(server, "/update", posts=[STAFF | {"id": 9}], delete=[9]), 400, "choose one")
    assert found()
    post(server, "/update", posts=[STAFF | {"id": 9}])
    assert not found()
    counts = post(server, "/update", delete=[9]).json()
    assert (counts["deleted"], counts["posts"]) == (1, len(POSTS))
    assert "not in the index" in post(server, "/update", delete=9).headers["Cqarank-Warning"]


def test_a_body_names_no_file_or_database(server, tmp_path):
    (file := tmp_path / "posts.jsonl").write_text(json.dumps({"id": 9, "question": "Zinc?"}))
    for named in (str(file), [str(file)], f"sqlite:///{tmp_path}/a.db", {"path": str(file)}, "-"):
        cause = "must be a JSON object" if isinstance(named, list) else "must be a list"
        refused(post(server, "/update", posts=named), 400, cause)
        refused(post(server, "/feedback", feedback=named), 400, cause)
    for field in ("sql", "changes", "mirror", "archive"):
        refused(post(server, "/update", **{field: str(file)}), 400, "unknown field")
    refused(post(server, "/update"), 400, '"posts" or "delete"')


@pytest.mark.parametrize("path", ["/update", "/duplicates", "/feedback"])
def test_the_back_end_s_replies_are_as_described(server, path):
    check_described(server, path, headers=TOKEN)


def test_the_back_end_lists_duplicates(server, cli, index):
    pairs, groups = post(server, "/duplicates", top=5, least=0.5).json().values()
    assert {each["id"] for each in groups[0]["posts"]} >= {"1", "6"}
    assert pairs == cli("duplicates", index, "--top=5", "--json").json()
    assert (pairs[0]["id"], pairs[0]["duplicate_of"]) == ("6", "1")
    refused(post(server, "/duplicates", least=2), 400, '"least" must be less than or equal to 1')


def test_the_back_end_gives_and_erases_feedback(server):
    def found():
        return ids(visit(server, question="my big toe throbs at night", min_score=0.3).json())

    row = {"question": "My big toe throbs at night", "helpful": True, "user": "kim"}
    assert found() == []
    rows = [row | {"post": 2}, row | {"post": 3}]
    assert post(server, "/feedback", feedback=rows).json()["recorded"] == 2
    assert found() == ["2"]
    assert post(server, "/feedback", feedback=[{"user": "kim"}], erase=True).json()["erased"] == 2
    assert found() == []
    refused(post(server, "/feedback", feedback=[{"post": 2}]), 400, "helpful")
