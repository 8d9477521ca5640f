import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.errors import InputWarning
from tests.support import ROOT

ENGLISH = {
    "passport": "Can I renew an expired passport abroad?",
    "shared typo": "Where are photos for a pasport taken?",
    "passenger": "Is a passenger refunded after a delay?",
    "password": "I forgot the password of my booking",
    "check-in": "When does check-in close?",
    "roundabout": "Who gives way on a roundabout?",
    "hydroxyzine": "Does hydroxyzine make you sleepy?",
    "hyper": "What is hyperphosphaturia?",
    "dysphagia": "What helps with dysphagia?",
    "zolpidem": "Is zolpidem safe on a flight?",
    "fever": "My child has a fever",
    "beach": "Which beach has warm sand?",
    "bench": "Is there a bench in the garden?",
}
ARABIC = {
    "piles": "ما علاج البواسير؟",
    "headache": "ما علاج الصداع المستمر؟",
    "chest": "أشعر بضيق في الصدر",
    "back": "ألم أسفل الظهر عند الجلوس",
    "metformin": "هل ميتفورمين يسبب الإسهال؟",
    "new drug": "ما جرعة زورفاكسين للأطفال؟",
    "stones": "متى تحتاج حصوات المرارة إلى عملية؟",
    "fever": "طفلي عنده حمى منذ يومين",
    "hair": "ما أسباب تساقط الشعر؟",
}


def indexed(titles, folder, **options):
    posts = [{"id": name, "title": title} for name, title in titles.items()]
    return cqarank.index(posts, folder, **options)


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return indexed(ENGLISH, tmp_path_factory.mktemp("english") / "index")


@pytest.fixture(scope="module")
def arabic(tmp_path_factory):
    return indexed(ARABIC, tmp_path_factory.mktemp("arabic") / "index")


def ids(reply):
    return [post["id"] for post in reply["candidates"]]


@pytest.mark.parametrize(
    ("typed", "read_as", "first"),
    [
        ("Expierd passport?", "Expired passport?", "passport"),
        ("renew pasport", "renew passport", "passport"),
        ("checkin", "check in", "check-in"),
        ("round about", "roundabout", "roundabout"),
        ("warmsand", "warm sand", "beach"),
        ("bexch garden", "bench garden", "bench"),
        ("bexch sand", "beach sand", "beach"),
        ("زولبيدم", "zolpidem", "zolpidem"),
        ("حمى", "fever", "fever"),
        ("حشسسثىلثق", "passenger", "passenger"),
    ],
)
def test_a_question_to_an_english_forum_is_read_as_meant(english, typed, read_as, first):
    reply = cqarank.ask(english, typed)
    assert (reply["question"], reply["read_as"], ids(reply)[0]) == (typed, read_as, first)


@pytest.mark.parametrize(
    ("typed", "read_as", "first"),
    [
        ("علاج البواسر", "علاج البواسير", "piles"),
        ("علاج السداع", "علاج الصداع", "headache"),
        ("ألم الضهر", "ألم الظهر", "back"),
        ("حصواتالمرارة", "حصوات المرارة", "stones"),
        ("metformin", "ميتفورمين", "metformin"),
        ("metfromin", "ميتفورمين", "metformin"),
        ("Zorvaxin", "زورفاكسين", "new drug"),
        ("fever", "حمى", "fever"),
        ("3ilaj el soda3", "علاج الصداع", "headache"),
        ("tasa9ot echa3r", "تساقط الشعر", "hair"),
        ("ugh[ hgw]hu", "علاج الصداع", "headache"),
    ],
)
def test_a_question_to_an_arabic_forum_is_read_as_meant(arabic, typed, read_as, first):
    reply = cqarank.ask(arabic, typed)
    assert (reply["read_as"], ids(reply)[0]) == (read_as, first)


@pytest.mark.parametrize(
    "typed",
    ["hydralazine", "hypophosphaturia", "dysphasia", "Zolpamex", "peach", "BENC rules", "bench"],
)
def test_a_rare_word_is_no_typo(english, typed):
    assert cqarank.ask(english, typed)["read_as"] == typed


@pytest.mark.parametrize("typed", ["ما هو فحص PSA", "نقص b6", "where is the station"])
def test_acronyms_codes_and_english_are_no_arabizi(arabic, typed):
    assert cqarank.ask(arabic, typed)["read_as"] == typed


def test_any_completion_matches_and_nothing_is_answered(english):
    reply = cqarank.ask(english, "pass", partial=True)
    assert set(ids(reply)[:3]) == {"passport", "passenger", "password"}
    assert cqarank.ask(english, ENGLISH["fever"])["answered"]
    assert not cqarank.ask(english, ENGLISH["fever"], partial=True)["answered"]


@pytest.mark.parametrize(
    ("typed", "first"), [("علاج الصد", "headache"), ("ضيق الصد", "chest"), ("metfor", "metformin")]
)
def test_the_other_words_choose_among_completions(arabic, typed, first):
    assert ids(cqarank.ask(arabic, typed, partial=True))[0] == first


def test_a_space_finishes_the_last_word(english):
    assert cqarank.ask(english, "pass ", partial=True)["read_as"] == "pass "


def test_updates_teach_words_and_a_deleted_posts_words_leave_the_folder(tmp_path):
    archive = indexed(ENGLISH, tmp_path)
    cqarank.update(archive, [{"id": "new", "title": "Is quetzalmycin sold here?"}])
    assert cqarank.ask(archive, "quetzalmicin")["read_as"] == "quetzalmycin"
    cqarank.update(archive, delete=["new", "zolpidem"])
    assert cqarank.ask(archive, "quetz", partial=True)["read_as"] == "quetz"
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"roundabout" in stored
    assert b"quetzalmycin" not in stored


def test_words_leave_an_index_that_has_several_records_of_them(tmp_path, monkeypatch):
    monkeypatch.setattr("cqarank.archive.written_words._SMALL_RECORD", 0)
    archive = indexed(ENGLISH, tmp_path)
    for name in ("quetzalmycin", "xylobrevine"):
        cqarank.update(archive, [{"id": name, "title": f"Is {name} sold near the beach?"}])
    cqarank.update(archive, delete=["quetzalmycin", "roundabout"])
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert [word in stored for word in (b"quetzalmycin", b"roundabout")] == [False, False]
    assert cqarank.ask(archive, "xylobervine")["read_as"] == "xylobrevine"


def test_a_post_that_a_filter_hides_completes_no_word(tmp_path):
    posts = [
        {"id": 1, "title": "Is quetzalmycin sold here?", "tags": ["staff"]},
        {"id": 2, "title": "Where is the beach?", "tags": ["public"]},
    ]
    archive = cqarank.index(posts, tmp_path)
    assert cqarank.ask(archive, "quetz", partial=True)["read_as"] == "quetzalmycin"
    assert cqarank.ask(archive, "quetz", partial=True, where="tags=public")["read_as"] == "quetz"


def test_a_forum_in_another_language_corrects_its_own_words(tmp_path):
    titles = {"1": "Comment soigner une tendinite ?", "2": "Quel vaccin pour un voyage ?"}
    archive = indexed(titles, tmp_path, language="fr")
    assert cqarank.ask(archive, "soigner tendinnite")["read_as"] == "soigner tendinite"


@pytest.mark.parametrize("release", ["format-1", "format-2"])
def test_an_index_of_an_earlier_release_gains_correction(release):
    with pytest.warns(InputWarning, match="cqarank update"):
        archive = cqarank.load_archive(ROOT / "tests" / "stored" / release / "index")
    assert "صداع" in cqarank.ask(archive, "السداع")["read_as"]


def test_the_command_shows_its_reading_and_takes_partial_with_a_file(english, cli, tmp_path):
    assert "Read as: expired passport" in cli("ask", english.folder, "expierd passport").out
    assert "Read as" not in cli("ask", english.folder, "expired passport").out
    (tmp_path / "typed.txt").write_text("renew passp\n")
    printed = cli("ask", english.folder, "--file", tmp_path / "typed.txt", "--partial").out
    assert json.loads(printed)["read_as"] == "renew passport"


PIECES = [*"al3' -.ة؟[\n", "pass", "pasport", "el", "الصد", "metformin", "é", "ปว", "O+", "™", "0"]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip), st.booleans())
def test_any_question_is_read(english, arabic, typed, partial):
    for archive in (english, arabic):
        assert cqarank.ask(archive, typed, partial=partial)["read_as"].strip()
