"""From a forum's real database to its index: nothing private comes along, nor does the password."""

import sqlite3
import traceback
from contextlib import closing
from urllib.parse import quote

import pytest

import cqarank
from cqarank.errors import InputError
from tests.archive.forums import ids
from tests.archive.test_changes import files_of
from tests.postgres import PASSWORD, QUERIES, SECRET

pytestmark = pytest.mark.filterwarnings("ignore:.*question is absent")

PUBLIC = {
    "1": ("What stops a migraine?\nIt is on one side.", "Rest in a dark room."),
    "2": ("Is beer bad for gout?\nMy toe hurts. <script>alert(1)</script>", "Yes, drink water."),
}
HIDING = {
    "discourse": "DELETE FROM posts WHERE id = 3; UPDATE categories SET read_restricted = id > 1",
    "phpbb": """UPDATE phpbb_posts SET post_visibility = 2 WHERE post_id = 3;
        DELETE FROM phpbb_acl_groups WHERE forum_id = 2""",
    "question2answer": """DELETE FROM qa_posts WHERE postid = 3;
        UPDATE qa_posts SET type = 'Q_HIDDEN' WHERE postid = 2""",
    "bbpress": "UPDATE wp_posts SET post_status = 'private' WHERE ID IN (3, 22)",
}
"""Each takes away the first question's answer, and the second question."""


def texts_of(folder):
    return {p.id: (p.question, p.answer) for p in cqarank.load_archive(folder).current().posts()}


def content_of(folder):
    return b"".join(files_of(folder).values()).decode("latin-1")


@pytest.mark.parametrize("platform", HIDING)
def test_no_hidden_or_private_post_is_ever_returned(cli, postgres, tmp_path, platform):
    url, address = postgres.forum(platform), "https://forum.example/t/{id}"
    done = cli("index", url, "--sql", QUERIES[platform], "--url", address, "-o", tmp_path)
    assert texts_of(tmp_path) == PUBLIC
    for secret in (SECRET, PASSWORD, quote(PASSWORD, safe="")):
        assert secret not in content_of(tmp_path) + done.out + done.err
    reply = cli("ask", tmp_path, f"migraine {SECRET}", "--top=99", "--json").json()
    assert SECRET not in str(reply["candidates"])
    post = next(each for each in cqarank.load_archive(tmp_path).current().posts() if each.id == "1")
    assert (post.url, post.created) == (address.format(id=1), "2024-01-31T09:30:00")
    assert (post.author, post.answers[0].links) == (
        "sam",
        (("dark room", "https://a.example/dark"),),
    )

    assert cli("update", tmp_path, url, "--mirror", "--json").json()["unchanged"] == 2
    postgres.run(url, HIDING[platform])
    assert cli("update", tmp_path, url, "--mirror", "--json").json()["deleted"] == 1
    assert texts_of(tmp_path) == {"1": (PUBLIC["1"][0], "")}
    assert ids(cqarank.ask(tmp_path, "beer for gout", top=99)) in ([], ["1"])
    assert "dark room" not in content_of(tmp_path)


def test_a_query_for_recent_rows_adds_and_hides_replies(postgres, tmp_path):
    url = postgres.forum("discourse")
    cqarank.index(url, tmp_path, sql=QUERIES["discourse"])
    postgres.run(url, "INSERT INTO posts VALUES (16, 1, 7, 'Sleep: 100%.'), (17, 4, 2, 'zebulon')")
    postgres.run(url, "UPDATE posts SET hidden = true WHERE id = 3")
    recent = """SELECT id, topic_id, post_number, cooked, hidden FROM posts
        WHERE id IN (3, 16, 17) AND cooked NOT LIKE '%:absent%';"""
    cqarank.update(tmp_path, url, sql=recent)
    assert texts_of(tmp_path) == PUBLIC | {"1": (PUBLIC["1"][0], "Sleep: 100%.")}


def test_a_databases_own_types_are_read(postgres, tmp_path):
    sql = """SELECT 7::numeric(9, 1) AS id, 'Gout?'::bytea AS title, ARRAY['a b', 'c'] AS tags,
        '2024-01-31 12:00+02'::timestamptz AS created, '[{"text": "Ice."}]'::jsonb AS answers"""
    [post] = cqarank.index(postgres.url("postgres"), tmp_path, sql=sql).current().posts()
    assert (post.id, post.title, post.answer) == ("7", "Gout?", "Ice.")
    assert (post.tags, post.created) == (("a b", "c"), "2024-01-31T10:00:00")


def test_no_failure_shows_the_password(postgres, tmp_path):
    url, one = postgres.url("postgres"), "SELECT 'a' AS title"
    written = quote(PASSWORD, safe="")
    failures = [
        (postgres.url("postgres", f"{PASSWORD}x"), one, "authentication failed"),
        (postgres.url("absent"), one, "does not exist"),
        (url, f"SELECT '{PASSWORD}'::integer", "invalid input"),
        (url, "SELECT 1 AS id, 2 AS id", "two columns are named id"),
        (url, None, "with --sql"),
        (url.replace(written, PASSWORD), one, "write %40"),
        (url.replace("postgresql", "postgresqll"), one, "not understood"),
        (url.replace("@/", "@:port/"), one, "not understood"),
        (url.replace("://", ":/"), one, "not understood"),
    ]
    for address, sql, message in failures:
        with pytest.raises(InputError, match=message) as raised:
            cqarank.index(address, tmp_path, sql=sql)
        shown = "".join(traceback.format_exception(raised.value))
        assert not any(part in shown for part in PASSWORD.split("@")), shown


def test_a_query_cannot_change_the_database(postgres, tmp_path):
    url = postgres.forum("discourse")
    postgres.run(url, "CREATE SEQUENCE numbers")
    with pytest.raises(InputError, match="read-only"):
        cqarank.index(url, tmp_path, sql="SELECT nextval('numbers') AS id, 'Gout?' AS title")


def test_sqlite(cli, tmp_path):
    pytest.importorskip("sqlalchemy")
    index = "index", f"sqlite:///{tmp_path / 'forum.db'}", "-o", tmp_path / "index", "--sql"
    cli(*index, "SELECT 1").refused("there is no file")
    with closing(sqlite3.connect(tmp_path / "forum.db")) as database:
        database.execute("CREATE TABLE faq AS SELECT 'Gout?' question, 'Ice.' answer, 7 ward, 1 ip")
    done = cli(*index, "SELECT * FROM faq")
    assert done.out.splitlines()[1:] == ["Kept for --where, and never shown: ward", "Not kept: ip"]
    cli(*index, "DELETE FROM faq").refused("readonly")
    cli("index", tmp_path / "forum.db", *index[2:], "SELECT 1").refused("--sql needs a database")


@pytest.mark.parametrize(
    "address", ["postgresql://reader:hunter2@/forum", "postgresql:///forum?password=hunter2"]
)
@pytest.mark.parametrize(
    "line",
    [
        "URL",
        "index --sql SELECT id URL -o forum",
        "index posts.csv --seed URL -o forum",
        "update URL forum",
        "ask URL headache",
        "rerank URL",
    ],
)
def test_a_misplaced_address_is_quoted_without_its_password(
    cli, monkeypatch, tmp_path, address, line
):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*line.replace("URL", address).split())
    assert outcome.code == 2
    assert "***" in outcome.err
    assert "hunter2" not in outcome.out + outcome.err
