"""From an empty database to the search box, in real browsers, on a page of another origin."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

import cqarank
from tests.postgres import QUERIES, SECRET

pytestmark = pytest.mark.filterwarnings("ignore:.*question is absent")

MARKUP = "<img src=x onerror=alert(1)>"
_INSIDE = """const box = document.querySelector(".cqarank-box").shadowRoot;
return [...box.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"""
_RECORD_REPLIES = """const real = fetch;
window.replies = [];
window.fetch = (...given) => real(...given).then(async (reply) => {
    replies.push(await reply.clone().text());
    return reply;
});"""


@contextmanager
def _site(places):
    """A forum's pages, with a strict security policy. A path that has /ar is in Arabic."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            language = "lang=ar dir=rtl" if "/ar" in self.path else "lang=en"
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            allowed = f"script-src {places.server}; connect-src {places.server}"
            self.send_header("Content-Security-Policy", f"default-src 'self'; {allowed}")
            self.end_headers()
            page = f"""<!doctype html><html {language}>
                <meta name=viewport content="width=device-width"><h1>Forum</h1>
                <script src="{places.server}/box.js" async></script><a href=/>Home</a>"""
            self.wfile.write(page.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


@pytest.fixture(scope="module")
def places(browser, postgres, serve_for_module, tmp_path_factory):
    """Each browser visits a forum of another platform."""
    platform = "phpbb" if browser.driver.name == "firefox" else "discourse"
    places, index = SimpleNamespace(), tmp_path_factory.mktemp("index")
    with _site(places) as places.forum, _site(places) as places.foreign:
        url, sql = postgres.forum(platform), QUERIES[platform]
        cqarank.index(url, index, sql=sql, url=places.forum + "/t/{id}")
        arabic = {"title": "ما علاج الصداع النصفي؟", "body": "أخذت Ibuprofen 400 ولم يذهب الصداع"}
        rows = [
            arabic | {"category": "Health"},
            {"title": f"Zinc {MARKUP}".replace("<", "&lt;"), "category": "Health"}
            | {"body": "Does it work?", "url": "javascript:alert(1)"},
            {"title": f"Migraine and gout of {SECRET}", "category": "Members"},
        ]
        ties = ({"id": n, "topic_id": n, "type": "question"} for n in range(101, 104))
        cqarank.update(index, [row | tie for row, tie in zip(rows, ties, strict=True)])
        box = "--box-origin", places.forum, "--box-where=category!=Members", "--box-rate=1000"
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("CQARANK_TOKEN", "made-up")
            server = serve_for_module("--api-only", "--index", index, *box)
        places.server = str(server.base_url).rstrip("/")
        yield places


def inside(tab, selector):
    return tab.run(_INSIDE, selector)


def texts(tab, selector):
    return tab.run(f"{_INSIDE}.map((each) => each.textContent)", selector)


def enter(tab, url, *size):
    tab.open(url, *size)
    tab.find(".cqarank-box")
    tab.run(_RECORD_REPLIES)
    [box] = inside(tab, "[role=combobox]")
    box.click()
    return box


def suggests(tab, heading):
    tab.until(lambda: texts(tab, ".heading")[:1] == [heading])


def test_a_reader_finds_only_public_posts_and_opens_one_by_keyboard(tab, places):
    box = enter(tab, places.forum)
    assert box.get_attribute("aria-label") == "Search the forum"
    tab.type("migr")
    suggests(tab, "What stops a migraine?")
    assert texts(tab, "mark")[0] == "migraine"
    unrelated = "Is beer bad for gout?"
    assert unrelated in tab.run("return replies")[-1]
    assert unrelated not in texts(tab, ".heading")
    assert texts(tab, "[role=status]") == [f"Suggestions: {len(inside(tab, '[role=option]'))}"]
    assert box.get_attribute("aria-expanded") == "true"
    tab.type("ESCAPE")
    assert (box.get_attribute("aria-expanded"), inside(tab, "[role=option]")) == ("false", [])
    tab.type("ESCAPE", f"{SECRET} gout migraine")
    tab.until(lambda: {"gout", "migraine"} <= set(texts(tab, "mark")))
    assert not any(
        SECRET in reply.partition("candidates")[2] for reply in tab.run("return replies")
    )
    tab.type("CONTROL+a", "gout toe")
    tab.until(lambda: "toe" in texts(tab, "mark") or "migraine" not in texts(tab, "mark"))
    suggests(tab, "Is beer bad for gout?")
    tab.type("UP", "DOWN")
    [chosen] = inside(tab, "[role=option][aria-selected=true]")
    assert box.get_attribute("aria-activedescendant") == chosen.get_attribute("id")
    tab.type("ENTER")
    tab.until(lambda: tab.driver.current_url == f"{places.forum}/t/2")


def test_nothing_is_suggested_for_what_the_forum_lacks(tab, places):
    enter(tab, places.forum)
    tab.paste("cheap flights")
    tab.until(lambda: texts(tab, ".message") == ["No post was found."])
    assert '"id"' in tab.run("return replies")[-1]


def test_markup_stays_text_and_only_a_web_address_is_a_link(tab, places):
    enter(tab, places.forum)
    tab.type("toe hurts")
    tab.until(lambda: "My toe hurts. <script>alert(1)</script>" in texts(tab, ".snippet"))
    tab.type("CONTROL+a", "zinc")
    suggests(tab, f"Zinc {MARKUP}")
    option = inside(tab, "[role=option]")[0]
    assert option.get_dom_attribute("href") is None
    option.click()
    assert "Does it work?" in texts(tab, ".answer")[0]
    assert inside(tab, "img, [role=option]") == []


def test_arabic_runs_right_to_left_and_fits_a_phone(tab, places):
    box = enter(tab, f"{places.forum}/ar", 390, 700)
    assert box.get_attribute("aria-label") == "ابحث في المنتدى"
    tab.paste("علاج الصد")
    suggests(tab, "ما علاج الصداع النصفي؟")
    assert tab.reads_left_to_right(inside(tab, ".snippet")[0], "يذهب", "Ibuprofen", "400", "أخذت")
    assert tab.run("return document.documentElement.scrollWidth") <= 390
    tab.type("TAB")
    assert (tab.driver.switch_to.active_element.text, inside(tab, ".popup")) == ("Home", [])


def test_a_foreign_origin_is_refused(tab, places):
    enter(tab, places.foreign)
    tab.type("migraine")
    tab.until(lambda: texts(tab, ".message") == ["Search is not available now."])
    assert tab.run("return replies") == []
    tab.discard()
    # Firefox reports the refusal among the page's errors.
    tab.errors[:] = [each for each in tab.errors if "Cross-Origin Request Blocked" not in each]
