import json
import random
import shutil

import pytest

import cqarank
from cqarank.archive.feedback import last_training
from cqarank.errors import InputWarning
from tests.archive.forums import ids, made_up, word
from tests.support import ROOT

POSTS = [
    {"id": "reflux", "title": "Acid reflux at night", "answer": "Raise the head of the bed."},
    {"id": "knee", "title": "Why do my knees click on stairs?", "answer": "It is harmless."},
    {"id": "honey", "title": "Is honey safe for a baby?", "answer": "Not in the first year."},
    {"id": "burn", "title": "A burning rash on the arm", "answer": "Cool it with water."},
    {"id": "sleep", "title": "I cannot sleep after coffee", "answer": "Drink it earlier."},
]
SECRET = "zanzibarqux"
ASKED = f"burning in my chest after dinner with {SECRET}"
LATER = "chest burning after dinner"
HELPED = {"post": "reflux", "question": ASKED, "helpful": True}


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    return cqarank.index(POSTS, tmp_path_factory.mktemp("feedback") / "index").folder


@pytest.fixture
def archive(pristine, tmp_path):
    return cqarank.load_archive(shutil.copytree(pristine, tmp_path / "index"))


def score(archive, post="reflux", question=LATER):
    found = cqarank.ask(archive, question)["candidates"]
    return next((each["score"] for each in found if each["id"] == post), 0)


def holds(archive, text=SECRET):
    return any(text.encode() in file.read_bytes() for file in archive.folder.iterdir())


def test_a_confirmed_question_leads_later_users_to_its_post(archive):
    assert ids(cqarank.ask(archive, LATER))[0] != "reflux"
    unrelated = cqarank.ask(archive, "honey for a baby")["candidates"][0]
    assert cqarank.feedback(archive.folder, [HELPED])["recorded"] == 1
    assert ids(cqarank.ask(archive, LATER))[0] == "reflux"
    assert cqarank.ask(archive, "honey for a baby")["candidates"][0] == unrelated
    assert "reflux" not in ids(cqarank.ask(archive, LATER, exclude="reflux"))
    assert ids(cqarank.ask(archive, LATER, where="id=burn")) == ["burn"]


def test_questions_are_stored_only_as_feedback_and_never_shown(archive, cli):
    cqarank.ask(archive, ASKED)
    assert not holds(archive)
    cqarank.feedback(
        archive, [HELPED, HELPED | {"question": f"{SECRET} hypertension", "user": "u"}]
    )
    assert holds(archive)
    replies = [cqarank.ask(archive, each) for each in (LATER, "zanzibarquz", "low blood pressure")]
    replies.append(cqarank.ask(archive, "zanziba", partial=True))
    shown = json.dumps([*replies, cqarank.check(archive)])
    shown += cli("duplicates", archive.folder, "--least=0").out
    assert SECRET not in shown
    assert "hypertension" not in shown
    assert len(archive) == len(POSTS)


def test_repeating_a_vote_lifts_nothing(archive):
    cqarank.feedback(archive, HELPED)
    once = score(archive)
    counts = cqarank.feedback(archive, [HELPED] * 30 + [HELPED | {"question": ASKED.upper() + "!"}])
    assert (counts["recorded"], counts["unchanged"], counts["verdicts"]) == (0, 31, 1)
    cqarank.feedback(archive, [HELPED | {"user": n} for n in range(10)])
    assert score(archive) == once


def test_one_user_gives_a_post_one_wording(archive):
    cqarank.feedback(archive, HELPED | {"user": "a"})
    assert ids(cqarank.ask(archive, LATER))[0] == "reflux"
    cqarank.feedback(archive, HELPED | {"user": "a", "question": "sour taste"})
    assert ids(cqarank.ask(archive, LATER))[0] != "reflux"


def test_the_majority_decides_and_a_user_may_change_their_mind(archive):
    before = score(archive)
    cqarank.feedback(archive, [HELPED | {"user": "a"}] * 5 + [HELPED | {"user": "b", "helpful": 0}])
    assert score(archive) == before
    assert cqarank.feedback(archive, HELPED | {"user": "b"})["verdicts"] == 2
    assert score(archive) > before


@pytest.mark.parametrize(
    "row", [{"user": "amal_1984"}, {"post": "reflux"}, {"question": ASKED.upper()}, HELPED]
)
def test_erased_verdicts_leave_the_files_and_the_scores(archive, row):
    before, other = score(archive), {"post": "knee", "question": "joints pop", "helpful": True}
    cqarank.feedback(archive, [HELPED | {"user": "amal_1984"}, other | {"user": "omar"}])
    assert not holds(archive, "amal_1984")
    assert cqarank.feedback(archive, row | {"user": "nobody"}, erase=True)["erased"] == 0
    counts = cqarank.feedback(archive, row, erase=True)
    assert (counts["erased"], counts["verdicts"]) == (1, 1)
    assert not holds(archive)
    assert score(archive) == before


def test_no_copy_stays_behind_among_many_verdicts(archive):
    draw, kept = random.Random(0), set()
    for turn in range(6):
        new = {word(100 * turn + n) for n in range(7)}
        texts = (f"{each} {'long ' * draw.choice([0, 40, 2_000])}" for each in sorted(new))
        cqarank.feedback(archive, [HELPED | {"question": text, "user": text[:8]} for text in texts])
        gone = draw.sample(sorted(kept := kept | new), 4)
        cqarank.feedback(archive, [{"user": each} for each in gone], erase=True)
        kept -= set(gone)
        assert not any(holds(archive, each) for each in gone)
    assert all(holds(archive, each) for each in kept)


@pytest.mark.parametrize("refit", [False, True])
def test_questions_go_with_their_post(archive, refit):
    cqarank.feedback(archive, [HELPED, {"post": "knee", "like": "reflux", "helpful": False}])
    cqarank.update(archive, delete="reflux", refit=refit)
    assert not holds(archive)
    cqarank.update(archive, POSTS[:1])
    assert cqarank.feedback(archive, [])["verdicts"] == 0


@pytest.mark.parametrize(
    "change",
    [
        lambda archive: cqarank.update(archive, [POSTS[0] | {"title": "Stomach acid rises"}]),
        lambda archive: cqarank.update(archive, refit=True),
        lambda archive: cqarank.update(archive, made_up(10)),
        lambda archive: cqarank.index([*POSTS[1:], POSTS[0] | {"body": "Why?"}], archive.folder),
    ],
    ids=["edit", "refit", "automatic refit", "index"],
)
def test_feedback_survives(archive, change):
    cqarank.feedback(archive, HELPED)
    change(archive)
    assert ids(cqarank.ask(archive, LATER))[0] == "reflux"


def test_another_post_under_the_same_id_does_not_inherit_it(archive):
    cqarank.feedback(archive, HELPED)
    with pytest.warns(InputWarning, match="1 verdict"):
        cqarank.index([{"id": "reflux", "title": "Cheap flights to Oslo"}], archive.folder)
    assert not holds(archive)


@pytest.mark.parametrize(
    "renew",
    [
        lambda archive, rows: cqarank.index(rows, archive.folder),
        lambda archive, rows: cqarank.update(archive, rows, mirror=True),
        lambda archive, rows: cqarank.update(archive, rows, mirror=True, refit=True),
    ],
    ids=["index", "mirror", "mirror and refit"],
)
def test_a_row_with_no_id_does_not_inherit_from_the_one_whose_place_it_takes(tmp_path, renew):
    rows = [{"question": f"What is the treatment for chronic {word(n)}?"} for n in range(9)]
    archive = cqarank.index(rows, tmp_path / "index")
    cqarank.feedback(archive, [HELPED | {"post": 1, "question": LATER}, HELPED | {"post": 8}])
    with pytest.warns(InputWarning, match="erased 1 verdict"):
        renew(archive, [rows[0] | {"answer": "Rest."}, *rows[1:7], rows[8]])
    assert (holds(archive), holds(archive, LATER)) == (False, True)


def test_a_closed_post_passes_its_questions_to_its_original(archive):
    cqarank.feedback(archive, HELPED)
    cqarank.update(archive, [{"id": "reflux", "duplicate_of": "knee"}])
    assert ids(cqarank.ask(archive, LATER))[0] == "knee"


def test_verdicts_train_the_weights_until_they_are_erased(tmp_path):
    """Users prefer the voted one of two twins, by more than the shipped weights expect."""
    posts = made_up(80, vocabulary=5_000)
    voted = [p | {"id": f"v{p['id']}", "question": p["question"][9:], "votes": 9} for p in posts]
    archive = cqarank.index(posts + voted, tmp_path / "index")
    rows = [{"post": f"v{p['id']}", "question": p["question"], "helpful": True} for p in posts]

    def right():
        return sum(ids(cqarank.ask(archive, r["question"]))[0] == r["post"] for r in rows[70:])

    before = right()
    cqarank.feedback(archive, rows[:70])
    assert right() > before
    cqarank.feedback(archive, rows, erase=True)
    assert right() == before

    # Verdicts that teach nothing new fail the cross-validation.
    cqarank.feedback(archive, [row | {"post": row["post"][1:]} for row in rows])
    with (index := archive.current()).reading():
        assert last_training(index.store).weights is None


def test_the_command_reads_a_table_and_names_absent_posts(cli, archive, tmp_path):
    file = tmp_path / "feedback.csv"
    file.write_text(f"\ufeffPost;Helpful;Question\nreflux;YES;{ASKED}\n\ngone;no;why\n", "utf-8")
    done = cli("feedback", archive.folder, file)
    assert "Recorded 1 verdict." in done.out
    assert "gone" in done.err
    assert cli("feedback", archive.folder, file, "--erase", "--json").json()["erased"] == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"post": "knee", "question": "why"}, "helpful"),
        (HELPED | {"helpful": "perhaps"}, "yes or no"),
        (HELPED | {"like": "knee"}, "either"),
        (HELPED | {"question": " "}, "either"),
        (HELPED | {"post": ""}, "post is empty"),
        ({"post": "knee", "like": "knee", "helpful": True}, "same post"),
    ],
)
def test_one_bad_row_refuses_them_all(cli, archive, tmp_path, row, cause):
    (file := tmp_path / "rows.jsonl").write_text(f"{json.dumps(HELPED)}\n{json.dumps(row)}\n")
    cli("feedback", archive.folder, file).refused(cause)
    assert not holds(archive)


def test_an_empty_row_does_not_erase_everything(archive):
    with pytest.raises(cqarank.InputError, match="name a post"):
        cqarank.feedback(archive, {"user": ""}, erase=True)


def test_an_unread_column_is_named_and_never_widens_an_erasure(archive):
    with pytest.warns(InputWarning, match="not read: member"):
        cqarank.feedback(archive, HELPED | {"member": "amal"})
    with pytest.raises(cqarank.InputError, match="'member' cannot choose what to erase"):
        cqarank.feedback(archive, {"post": "reflux", "member": "omar"}, erase=True)
    assert holds(archive)


def test_an_earlier_format_is_converted_first(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/format-2/index", tmp_path / "index")
    with pytest.warns(InputWarning):
        post = next(cqarank.load_archive(folder).current().posts())
    assert cqarank.feedback(folder, HELPED | {"post": post.id})["verdicts"] == 1
