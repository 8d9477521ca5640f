"""Threads, Try, Terms and /docs, in real Chromium and Firefox."""

from urllib.parse import quote

import pytest

import cqarank
from tests.support import ARABIC
from tests.web.editing import MARKUP

FILTER, CANDIDATES, NAMES = (f"[aria-label={name}]" for name in ("Filter", "Candidates", "Names"))
FIRST_ENTRY = ".list[aria-busy=false] .entry:first-child"


def choose(tab, label, value):
    tab.find(f"[aria-label='{label}']").find_element("css selector", f"[value={value}]").click()


def test_arabic_threads_show_their_ranking_labels_and_matches(tab, address):
    tab.open(address)
    best = tab.find(".candidate", "id 14")
    assert "gold: direct" in best.text
    assert best.find_element("css selector", ".question .shared").text == "للشقيقة"
    answer = best.find_element("css selector", ".answer")
    assert tab.reads_left_to_right(answer, "النوبة", "Ibuprofen", "400", "mg", "مثل")
    topical = ".candidate .member[title^=topical] i"
    lifts = tab.run(f"return [...document.querySelectorAll('{topical}')].map((i) => i.className)")
    assert (lifts[0], lifts[-1]) == ("up", "down")
    tab.find(".legend summary").click()
    assert "only the top ten" in tab.find(".legend .card", "A member is one of the rankers").text


def test_the_address_holds_what_is_on_the_screen(tab, address):
    def shows(query, entries):
        tab.find(".asked", query)
        tab.until(lambda: len(tab.all(".threads .entry")) == entries)
        tab.find(".entry[aria-current]", query)

    tab.open(address)
    shows("صداع نصفي", 7)
    choose(tab, "Order", "worst")
    tab.find(".entry[href$='order=worst']")
    tab.find(".entry", "Metformin").click()
    shows("Metformin", 7)
    choose(tab, "Question type", "side_effects")
    tab.find(FILTER).click()
    tab.type("metformin؟")
    shows("Metformin", 1)
    expected = f"{address}/#threads/6?words=metformin{quote('؟')}&type=side_effects&order=worst"
    tab.until(lambda: tab.driver.current_url == expected)

    tab.find("nav a", "try").click()
    tab.find(CANDIDATES)
    tab.find("nav a", "threads").click()
    shows("Metformin", 1)
    assert tab.driver.current_url == expected
    tab.driver.refresh()
    shows("Metformin", 1)
    assert tab.texts(".threads .controls :is(input, select)") == [
        "metformin؟",
        "worst",
        "side_effects",
    ]
    for _ in range(4):
        tab.driver.back()
    shows("صداع نصفي", 7)
    assert tab.driver.current_url.endswith("#threads/1?order=worst")

    tab.find(FILTER).click()
    tab.type("جدري")
    shows("جدري", 1)

    tab.open(f"{address}/#threads/%")
    tab.find(".notice.bad", "no thread '%'")
    tab.until(lambda: len(tab.all(".threads .entry")) == 7)
    # The list may still be redrawn, so the page itself finds the entry and clicks it in one step.
    click = """const entries = [...document.querySelectorAll(".entry")];
        const entry = entries.find((each) => each.textContent.includes("جدري"));
        entry?.click();
        return Boolean(entry);"""
    tab.until(lambda: tab.run(click))
    shows("جدري", 7)


def test_a_pasted_spreadsheet_is_ranked_and_outlives_edit_in_try(tab, address):
    tab.open(f"{address}/#try")
    tab.find("[aria-label=Query]").click()
    tab.type("Metformin 500 ما أضراره؟", "TAB")
    tab.paste('"ما علاج\nحب الشباب"\t\r\nما أضرار الميتفورمين\t"إسهال\nوغثيان"\r\n')
    tab.find(".candidate .answer", "إسهال\nوغثيان")
    assert tab.texts(".candidate .question") == ["ما أضرار الميتفورمين", "ما علاج\nحب الشباب"]
    assert tab.reads_left_to_right(tab.find(".asked"), "أضراره", "Metformin", "500")

    tab.find("nav a", "threads").click()
    tab.find(".asked", "صداع نصفي")
    scores = tab.texts(".score")
    tab.find("a", "Edit in Try").click()
    tab.find(".trial .asked", "صداع نصفي")
    assert tab.texts(".score") == scores
    tab.find(".kept button", "Remove").click()
    tab.until(lambda: len(tab.texts(".score")) == len(scores) - 1)
    assert tab.focused(".kept button")
    tab.driver.refresh()
    tab.until(lambda: len(tab.texts(".score")) == len(scores) - 1)
    tab.find(".trials a", "Your own").click()
    tab.find(CANDIDATES, "حب الشباب")
    tab.find(".trial .notice", "make one candidate of lines 1 to 2")


def test_names_are_pasted_saved_by_key_and_removed(tab, address, restored):
    file = restored / "lexicons/added.csv"
    tab.open(f"{address}/#terms")
    tab.find(NAMES).click()
    tab.paste("صعود الدرج، Climbing stairs, wrong name")
    tab.find(".gained mark", "صعود الدرج")
    assert tab.texts(".listed bdi") == ["صعود الدرج", "Climbing stairs", "wrong name"]
    tab.type("CONTROL+s")
    tab.find(".notice.good", "Saved in added.csv")
    tab.find("[type=search]").click()
    tab.type("الدرج صعود")
    tab.find(FIRST_ENTRY, "climbing_stairs").click()
    tab.until(lambda: tab.texts(".entry:first-child bdi")[:1] == ["صعود الدرج"])
    tab.find(".removable", "wrong name").click()
    tab.find("button", "New concept").click()
    tab.find("dialog", "Discard your changes to climbing_stairs?")
    tab.type("ESCAPE")
    tab.until(lambda: not tab.all("dialog"))
    tab.type("CONTROL+s")
    tab.find(".notice.good", "Saved in added.csv")
    assert file.read_text("utf-8").endswith("climbing_stairs,disease,,Climbing stairs,صعود الدرج\n")
    tab.find(FIRST_ENTRY, "climbing_stairs").click()
    tab.type("for stairs only")
    tab.find("[type=search]").click()
    tab.type("CONTROL+a", "migraine")
    tab.find(FIRST_ENTRY, "migraine").click()
    tab.answer()
    tab.find(".removable", "الشقيقة")
    assert tab.texts(NAMES) == [""]
    tab.find("nav a", "threads").click()
    tab.find("mark[title*=climbing_stairs]", "صعود الدرج")


@pytest.mark.parametrize(
    ("place", "field", "typed", "shown"),
    [
        (f"threads/{quote(MARKUP)}", None, "", ".question"),
        (f"try/{quote(MARKUP)}", None, "", ".candidate .answer"),
        ("archive", "textarea", "ما علاج الشقيقة", ".id"),
        ("terms", NAMES, "planted", ".sample"),
        ("rules/ar/own.yaml", "[aria-label='Must match']", "", ".failure"),
    ],
    ids=["threads", "try", "archive", "terms", "rules"],
)
def test_markup_stays_text(tab, address, place, field, typed, shown):
    tab.open(f"{address}/#{place}")
    if field:
        tab.find(field).click()
        tab.type("CONTROL+a")
        tab.paste(typed or MARKUP)
    tab.find(shown, MARKUP)
    assert tab.run("return document.querySelector('.planted')") is None


@pytest.mark.parametrize(
    ("place", "last", "printed"),
    [("threads/1", ".candidate", "id 15"), ("rules/en/cause.yaml", ".reach:not(:empty)", "due to")],
)
def test_a_page_fits_a_phone_and_prints_whole(tab, address, place, last, printed):
    tab.open(f"{address}/#{place}", 390, 800)
    tab.find(last)
    assert tab.run("return document.documentElement.scrollWidth") <= 390
    tab.resize(1400, 900)
    assert printed in tab.printed_text()


def test_the_archive_shows_whole_posts_and_prints_them_with_the_question(tab, serve, tmp_path):
    answer = "Drink water. " * 60 + "Then sleep."
    posts = [
        {"id": 1, "title": "Zinc for a cold", "body": "Does it work?", "answer": answer},
        {"id": 2, "title": "Zinc in bread", "tags": "food", "url": "javascript:void(0)"},
    ]
    cqarank.index([posts[0] | {"url": "https://forum.example/1"}, posts[1]], tmp_path)
    tab.open(f"{str(serve('--index', tmp_path).base_url).rstrip('/')}/#archive", 390, 800)
    question, conditions = tab.until(lambda: tab.all("textarea"))
    question.click()
    tab.paste("cold and zinc")
    tab.find(".notice.good", "The archive answers")
    assert tab.texts(".text.title") == ["Zinc for a cold", "Zinc in bread"]
    assert tab.texts("a.url") == ["https://forum.example/1"]
    printed = " ".join(tab.printed_text().split())
    assert all(part in printed for part in ("cold and zinc", "Then sleep."))
    conditions.click()
    tab.paste("tags=food")
    tab.until(lambda: tab.texts(".text.title") == ["Zinc in bread"])


def test_docs_take_the_token_and_show_a_failure_in_place_of_a_reply(tab, serve, monkeypatch):
    def send(path):
        tab.find(f"[aria-label='{path}'] button", "Send").click()

    monkeypatch.setenv("CQARANK_TOKEN", "made-up")
    server = serve("--threads", ARABIC, "--ranker=bm25")
    # The browser keeps the password, and then sends it with the page's own requests.
    tab.open(str(server.base_url.copy_with(username="anyone", password="made-up", path="/docs")))
    tab.open(str(server.base_url))
    tab.find(".legend", "no part in the rank")
    tab.open(str(server.base_url.join("/docs")))
    send("/metrics")
    tab.find("pre", "cqarank_requests_total")
    send("/rerank")
    tab.find("pre", '"relevant"')
    server.stop()
    send("/rerank")
    tab.find("[aria-label='/rerank'] .notice.bad", "does not answer")
    assert not tab.all("[aria-label='/rerank'] :is(pre, .chip.good:not(h2 *))")
