"""What a reply needs before a reader can be shown it: credit, links, snippets and pages."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.archive.snippets import SNIPPET_CHARACTERS, best_passage, matched_words
from cqarank.errors import InputError
from cqarank.threads import Language
from tests.archive.forums import ids, made_up, word

FILLER = "Many other things were said here. " * 10
ANSWERS = [
    {"id": 11, "text": "Sleep.", "votes": 1, "author": "lee"},
    {
        "id": 12,
        "text": f"<p>{FILLER}🙂 Migraines stop in a <a href='https://a.example/d'>dark room</a>, "
        f"or <a href='javascript:alert(1)'>here</a>. {FILLER}</p>",
        "accepted": True,
        "author": "kim",
        "licence": "CC0",
    },
]
POSTS = [
    {"id": 1, "title": "What stops a migraine?", "body": "One side.", "answers": ANSWERS}
    | {"author": "sam", "licence": "CC BY 4.0", "ward": "zebulon"},
    {"id": 2, "question": "ما علاج الصُّداع النصفي؟", "answer": "يُعالج الصداع بالراحة."},
    {"id": 3, "question": "Is beer bad for gout?"},
]


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    return cqarank.index(POSTS, tmp_path_factory.mktemp("forum"), url="https://f.example/t/{id}")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return cqarank.index(made_up(300, vocabulary=30), tmp_path_factory.mktemp("large"))


def marked(text, matches):
    return [text[start:end] for start, end in matches]


def test_a_post_has_its_address_credit_links_and_other_answers(forum, cli):
    reply = cqarank.ask(forum, "stopping migraines", where="ward=zebulon")
    [post] = reply["candidates"]
    credit = [post[key] for key in ("author", "licence", "answer_author", "answer_licence")]
    assert (post["url"], credit) == ("https://f.example/t/1", ["sam", "CC BY 4.0", "kim", "CC0"])
    assert post["links"] == [{"text": "dark room", "url": "https://a.example/d"}]
    assert [(a["id"], a["text"], a["author"]) for a in post["other_answers"]] == [
        ("11", "Sleep.", "lee")
    ]
    assert "zebulon" not in json.dumps(reply)
    arguments = "ask", forum.folder, "stopping migraines", "--where=ward=zebulon"
    assert cli(*arguments, "--json").json() == reply
    printed = cli(*arguments).out
    assert "Asked by sam, CC BY 4.0; answered by kim, CC0" in printed
    assert "Link: dark room, https://a.example/d" in printed


def test_a_snippet_is_the_passage_with_the_matched_words(forum):
    [post] = cqarank.ask(forum, "stopping a migraine in the dark", top=1)["candidates"]
    snippet = post["snippet"]
    assert marked(post["question"], post["matches"]) == ["stops", "migraine"]
    assert marked(snippet["text"], snippet["matches"]) == ["Migraines", "stop", "dark"]
    assert (snippet["field"], snippet["text"][0], snippet["text"][-1]) == ("answer", "…", "…")
    assert snippet["text"].strip("…") in post["answer"]
    assert cqarank.ask(forum, "gout")["candidates"][0]["snippet"] is None


@pytest.mark.parametrize(
    ("typed", "expected"), [("صداع ", "الصُّداع"), ("migr", "migraine"), ("migriane ", "migraine")]
)
def test_words_are_marked_as_the_post_writes_them(forum, typed, expected):
    [post] = cqarank.ask(forum, typed, partial=True, top=1)["candidates"]
    assert marked(post["question"], post["matches"]) == [expected]


@pytest.mark.parametrize(
    ("question", "title", "language"),
    [("감기", "감기가 한 달째 낫지 않아요", "ko"), ("失眠", "最近经常失眠怎么办", "zh")],
)
def test_a_word_inside_unspaced_text_makes_its_post_relevant(question, title, language, tmp_path):
    posts = [{"title": each} for each in (title, "허리가 아파요", "孩子发烧", "눈이 가려워요")]
    archive = cqarank.index(posts, tmp_path, language=language)
    first = cqarank.ask(archive, question)["candidates"][0]
    assert (first["title"], first["relevant"]) == (title, True)


def test_only_the_matching_part_of_an_unspaced_clause_is_marked():
    question, text = "头痛", "请问头痛怎么治疗"
    [matches] = matched_words([(question, text)], "light", Language("zh")).values()
    assert "".join(marked(text, matches)) == question


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["gout", "toe", "x" * 90, "a", "🙂", "\n", "صداع", "(gout)"])))
def test_a_passage_is_short_is_from_its_text_and_has_a_match_if_the_text_does(words):
    text = " ".join(words * 3)
    [matches] = matched_words([("gout", text)], "light", Language("en")).values()
    passage = best_passage(text, matches)
    assert len(passage.text) <= SNIPPET_CHARACTERS + 2
    assert passage.text.strip("…") in text.replace("\n", " ")
    assert set(marked(passage.text, passage.matches)) == ({"gout"} if matches else set())


def test_an_address_of_another_scheme_is_not_given(tmp_path):
    kept = ["HTTPS://f.example/1", "/t/1?at=12:30", "t/1"]
    others = ["javascript:alert(1)", "\x01java\tscript:alert(1)//", "data:text/html,x"]
    posts = [{"id": n, "question": "Gout?", "url": url} for n, url in enumerate(kept + others)]
    found = cqarank.ask(cqarank.index(posts, tmp_path), "gout")["candidates"]
    assert [post["url"] for post in found] == [*kept, None, None, None]


@pytest.mark.parametrize("system", [None, "bm25"])
def test_pages_give_each_post_once(large, system):
    question = f"{word(1)} {word(2)}"
    pages = [cqarank.ask(large, question, system, top=20, offset=n) for n in range(0, 120, 20)]
    paged = [name for page in pages for name in ids(page)]
    assert len(paged) == 120
    assert sorted(paged) == sorted(ids(cqarank.ask(large, question, top=120)))
    assert ids(cqarank.ask(large, question, system, top=5, offset=5)) == paged[5:10]
    assert ids(cqarank.ask(large, question, system, offset=400)) == []


def test_a_least_score_cuts_the_list(large, forum, cli):
    posts = cqarank.ask(large, word(1))["candidates"]
    least = posts[3]["score"]
    expected = [post["id"] for post in posts if post["score"] >= least]
    options = "--min-score", least, "--offset=1", "--json"
    assert ids(cli("ask", large.folder, word(1), *options).json()) == expected[1:]
    assert cqarank.ask(forum, "Is beer bad for gout?")["answered"]
    assert not cqarank.ask(forum, "Is beer bad for gout?", min_score=1)["answered"]
    assert cli("ask", large.folder, word(1), "--offset=10").out.startswith("11. score")


@pytest.mark.parametrize(
    "wrong", [{"offset": -1}, {"offset": 5000}, {"min_score": 50}, {"min_score": float("nan")}]
)
def test_a_page_or_score_out_of_range_is_refused(forum, wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        cqarank.ask(forum, "gout", **wrong)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"like": 7}\n{"like": "8"}\n'),
        ("a.csv", "\ufeffLike\r\n7.0\r\n\r\n8\r\n"),
        ("a.csv", "id;question;like\n7;;7\n8;;8\n"),
    ],
)
def test_a_file_asks_for_related_posts_in_bulk(large, cli, tmp_path, name, content):
    (tmp_path / name).write_text(content, "utf-8")
    lines = cli("ask", large.folder, "--file", tmp_path / name).out.splitlines()
    assert list(map(json.loads, lines)) == [{"id": n} | cqarank.ask(large, like=n) for n in "78"]


def test_a_wrong_like_in_a_file_is_named_by_its_line(forum, cli, tmp_path):
    asking = "ask", forum.folder, "--file", tmp_path / "a.csv", "-o", tmp_path / "run.jsonl"
    (tmp_path / "a.csv").write_text("question,like\ngout,\n,9\n")
    cli(*asking).refused("line 3: no post has the id '9'")
    (tmp_path / "a.csv").write_text("question,like\ngout,1\n")
    cli(*asking).refused("line 2: it has both")
