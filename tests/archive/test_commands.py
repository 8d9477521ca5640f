import csv
import json
import shutil

import pandas as pd
import pytest

import cqarank
from tests.archive.forums import DUMP, EXAMPLE, ids
from tests.support import ARABIC, ENGLISH

MIGRAINE = "السلام عليكم، ما هو علاجُ الصداع النصفي؟"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return cqarank.index(EXAMPLE, tmp_path_factory.mktemp("archive") / "index").folder


def test_index_then_ask_without_the_source(cli, tmp_path):
    source, index = shutil.copytree(DUMP, tmp_path / "dump"), tmp_path / "index"
    assert "Indexed 4 posts with 3 answers" in cli("index", source, "-o", index).out
    shutil.rmtree(source)
    reply = cli("ask", index, "treating migraines", "--json").json()
    best = reply["candidates"][0]
    assert reply["answered"]
    assert 0.2 < best.pop("score") < 1
    assert [each["id"] for each in best.pop("other_answers")] == ["2"]
    assert best.pop("snippet")["text"] == "I get a migraine twice a month. What stops an attack?"
    assert best == {
        "id": "1",
        "question": "How is a migraine treated?\n"
        "I get a migraine twice a month. What stops an attack?",
        "answer": "Rest in a dark room, and take a painkiller as soon as it starts.",
        "relevant": True,
        "differs": [],
        "title": "How is a migraine treated?",
        "answer_id": "3",
        "accepted": True,
        "answers": 2,
        "votes": 12,
        "created": "2024-01-05T09:30:00",
        "tags": ["headache", "medication"],
        "url": None,
        **dict.fromkeys(["author", "licence", "answer_author", "answer_licence"]),
        "links": [],
        "matches": [[9, 17], [18, 25], [35, 43]],
    }
    told = cli("ask", index, "treating migraines").out
    assert told.startswith("The archive answers")
    assert "Q: How is a migraine treated?\n   I get a migraine" in told
    assert "votes 12, best of 2 answers, accepted, 2024-01-05" in told


@pytest.mark.parametrize(
    ("question", "best"),
    [(MIGRAINE, "101"), ("علاج الشقيقة", "101"), ("جدري", "113"), ("headache", "102")],
)
def test_words_and_concepts_find_a_post(cli, index, question, best):
    reply = cli("ask", index, question, "--json").json()
    assert best in ids(reply)[:2]
    assert reply["on_topic"]
    assert reply["candidates"][0]["relevant"]
    assert reply["candidates"][0]["score"] > 0.1


def test_the_verdict_is_an_answer_or_related_posts_or_nothing(cli, index):
    reply = cli("ask", index, "ما عاصمة البرازيل؟", "--json").json()
    assert (reply["answered"], reply["on_topic"], len(reply["candidates"])) == (False, False, 10)
    assert not any(each["relevant"] or each["score"] > 0.15 for each in reply["candidates"])
    assert cli("ask", index, "zebra").out.startswith("The archive has nothing on")
    assert cli("ask", index, "the?").out == "The archive has nothing on this question.\n"
    assert cli("ask", index, "ما أعراض فقر الدم؟").out.startswith("The archive answers")
    assert cli("ask", index, "Omeprazole").out.startswith("The archive has related posts")


def test_no_answer_is_claimed_where_the_chosen_system_sees_none(cli, index):
    told = cli("ask", index, "headache", "--preset=fast", "--prior=0.001").out
    assert "The archive has related posts" in told
    assert told.count("not relevant") == told.count("score")


def test_a_post_with_no_answer_is_not_said_to_answer(cli, tmp_path):
    (tmp_path / "posts.csv").write_text("question,answer\nIs zinc good for a cold?,\nFever?,Rest\n")
    cli("index", tmp_path / "posts.csv", "-o", tmp_path / "forum")
    assert cli("ask", tmp_path / "forum", "zinc for a cold").out.startswith("This has been asked")
    assert cli("ask", tmp_path / "forum", "fever").out.startswith("The archive answers")


def test_a_file_of_questions_gives_any_run(cli, index, tmp_path):
    (queries := tmp_path / "asked.txt").write_text(f"{MIGRAINE}\nthe\nanaemia\n", "utf-8")
    (tmp_path / "qrels").write_text("1 0 101 1\n3 0 116 1\n")
    for name in ("run.jsonl", "run.trec", "run.csv", "run.pred"):
        done = cli("ask", index, "--file", queries, "-o", tmp_path / name, "--top=3")
        assert (done.code, "no line for them: 2" in done.err) == (0, name != "run.jsonl")
        assert len(cqarank.evaluate(tmp_path / "qrels", tmp_path / name).query("map == 1")) == 1
    replies = list(map(json.loads, (tmp_path / "run.jsonl").read_text("utf-8").splitlines()))
    assert replies[0] == {"id": "1"} | cli("ask", index, MIGRAINE, "--top=3", "--json").json()
    assert [reply["answered"] for reply in replies] == [True, False, True]


def test_like_asks_a_posts_question_and_leaves_it_out(cli, index):
    reply = cli("ask", index, "--like", 105, "--json").json()
    assert reply == cli("ask", index, "ما أعراض فقر الدم؟", "--exclude", 105, "--json").json()
    assert "105" not in ids(reply)
    assert "106" in ids(reply)[:2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give one of"),
        (["x", "--like=1"], "give one of"),
        (["--like=9"], "no post has the id '9'"),
        ([" "], "empty"),
        (["a" * 1_000_001], "shorten it"),
        (["fever \udcff"], "not UTF-8"),
        (["x", "--exclude=\udcff"], "not UTF-8"),
        (["x", "--candidates=5001"], "candidates is 5001"),
        (["x", "-o", "run.csv"], "--file"),
        (["x", "--where=tags"], "no condition"),
        (["x", "--where=vote=1"], "did you mean 'votes'"),
        (["x", "--where=tags>a"], "no order"),
        (["x", "--where=created>=yesterday"], "2024-01-31"),
    ],
    ids=range(13),
)
def test_bad_questions(cli, index, arguments, message):
    cli("ask", index, *arguments).refused(message)


def test_the_index_keeps_its_analyser_language_and_terms(cli, tmp_path):
    (tmp_path / "terms.csv").write_text("id,category,en\nown,disease,wobbles|jitters\n")
    posts = "Titre\nles chevaux mangent\nthe wobbles\nles oiseaux chantent\n"
    (tmp_path / "posts.csv").write_text(posts)

    def best(question, *options):
        index = "index", tmp_path / "posts.csv", "--column=title=titre", "-o", tmp_path / "index"
        assert cli(*index, *options).code == 0
        reply = cli("ask", tmp_path / "index", question, "--json").json()
        return reply["candidates"][0]["relevant"] and ids(reply)[0]

    assert best("cheval mange", "--language=fr") == "1"
    assert best("jitters", "--lexicon", tmp_path / "terms.csv") == "2"
    assert not best("jitters")
    assert (
        cqarank.index(EXAMPLE, tmp_path / "w", analyser="word")
        .current()
        .model.vectors.weights.analyser
        == "word"
    )


def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    rows = "id,question,answer,tags,url\n\x1bc,fever \x1b[2J,rest \x07,\x1b,\x07x\n2,fever 2J,,,\n"
    (tmp_path / "posts.csv").write_text(rows)
    cli("index", tmp_path / "posts.csv", "-o", tmp_path / "index")
    out = cli("ask", tmp_path / "index", "fever").out + cli("duplicates", tmp_path / "index").out
    assert "rest" in out
    assert "repeats" in out
    assert not {"\x1b", "\x07"} & set(out)


def test_only_an_index_is_replaced_and_only_by_a_whole_one(cli, index, tmp_path):
    folder = shutil.copytree(index, tmp_path / "index")
    (tmp_path / "bad.csv").write_text("title\nthe\n")
    cli("index", EXAMPLE, "-o", tmp_path).refused("holds no cqarank search index")
    cli("index", tmp_path / "bad.csv", "-o", folder).refused("no word to index")
    assert "'fast', 'best'" in cli("index", EXAMPLE, "-o", folder, "--preset=paper").err
    assert len(cqarank.load_archive(folder)) == 16
    assert cli("index", ARABIC, "-o", folder).code == 0
    assert (len(cqarank.load_archive(folder)), len(list(folder.iterdir()))) == (30, 2)


@pytest.mark.parametrize("command", [["ask", "fever"], ["update", "--delete=1"], ["duplicates"]])
def test_a_missing_damaged_or_later_index_is_named(cli, index, tmp_path, command):
    def refused(folder, phrase):
        cli(command[0], folder, *command[1:]).refused(phrase)

    refused(tmp_path / "absent", "no search index here")
    assert not (tmp_path / "absent").exists()
    (file,) = shutil.copytree(index, tmp_path / "index").glob("*.sqlite")
    for content in (file.read_bytes()[:-9_000], b"", b"other"):
        file.write_bytes(content)
        refused(file.parent, "damaged")
    file.unlink()
    refused(file.parent, "damaged")
    (file.parent / "manifest.json").write_text('{"format": 4, "holds": "search index"}')
    refused(file.parent, "upgrade cqarank")


def test_duplicates_are_listed_best_first_unless_they_are_known(cli, tmp_path):
    posts = [
        {"id": "a", "title": "=Can I carry insulin on a plane?", "created": "2024-05-01"},
        {"id": "b", "title": "Can I carry insulin on a plane", "created": "2023-01-01"},
        {"id": "c", "title": "Why do my knees click on stairs?"},
        {"id": "d", "title": "Knees click loudly on stairs"},
        {"id": "e", "title": "Why do my knees click on stairs?", "duplicate_of": "c"},
        {"id": "f", "title": "Is honey safe for a baby?"},
    ]
    folder = cqarank.index(posts, tmp_path / "index").folder
    assert cli("duplicates", folder, "-o", tmp_path / "pairs.csv").code == 0
    rows = list(csv.DictReader((tmp_path / "pairs.csv").open()))
    assert [(row["id"], row["duplicate_of"]) for row in rows] == [("a", "b"), ("d", "c")]
    assert rows[0]["question"].startswith("'=")
    [first] = cli("duplicates", folder, "--json", "--top=1").json()
    assert first["score"] > 0.95


@pytest.mark.parametrize("source", ["archive", "index", "dump"])
def test_train_takes_an_archive_or_an_index(cli, index, tmp_path, source):
    path = {"archive": EXAMPLE, "index": index, "dump": DUMP}[source]
    assert "pairs, none labelled" in cli("train", path, "-o", tmp_path).err
    assert cli("rerank", ENGLISH, "--model", tmp_path).code == 0
    assert cli("train", path, ARABIC, "-o", tmp_path).code == 0


def test_train_takes_an_archive_with_its_own_titles_or_as_a_frame(cli, tmp_path):
    frame = pd.read_csv(EXAMPLE)
    frame.rename(columns={"answer": "Doctor says"}).to_csv(tmp_path / "a.csv", index=False)
    train = ["train", tmp_path / "a.csv", "-o", tmp_path / "model"]
    assert '--column "answer=Doctor says"' in cli(*train).err
    assert "16 pairs" in cli(*train, "--column=answer=Doctor says").err
    expected = cqarank.rerank(ARABIC, cqarank.train(EXAMPLE))
    for model in (cqarank.load_model(tmp_path / "model"), cqarank.train(frame)):
        assert cqarank.rerank(ARABIC, model).equals(expected)
    with pytest.raises(cqarank.InputError, match="give a path or a DataFrame"):
        cqarank.train([EXAMPLE])


def test_a_thread_file_with_a_fault_is_not_trained_on_as_an_archive(cli, tmp_path):
    (tmp_path / "a.csv").write_text("query,question,label\nfever,cough,1\n")
    cli("train", tmp_path / "a.csv", "-o", tmp_path / "model").refused("query_id")
    cli("train", ENGLISH, "-o", tmp_path / "model", "--column=answer=x").refused("for an archive")


@pytest.mark.parametrize("key", ["question", "text"])
def test_threads_keep_their_labels_whatever_their_query_is_called(cli, tmp_path, key):
    threads = tmp_path / "threads.jsonl"
    threads.write_text(ENGLISH.read_text().replace('"query"', f'"{key}"'))
    assert "30 labelled pairs" in cli("train", threads, "-o", tmp_path / "model").err
