"""The Archive tab as its index changes, and the server's warnings there and on /docs."""

import cqarank

ANSWERS = [
    {"text": "See <a href='https://a.example/z'>this</a>.", "votes": 2, "author": "kim"},
    {"text": "Sleep more."},
]
POSTS = [
    {"id": 1, "title": "Zinc for a cold", "body": "🙂 Does zinc work?", "answers": ANSWERS},
    {"id": 2, "title": "Zinc in bread"},
]


def test_it_follows_updates_keeps_its_address_and_shows_warnings(tab, serve, tmp_path):
    cqarank.index(POSTS, tmp_path)
    address = str(serve("--index", tmp_path).base_url).rstrip("/")
    tab.open(f"{address}/#archive")
    tab.find("textarea").click()
    tab.type("zinc & cold")
    tab.until(lambda: tab.driver.current_url == f"{address}/#archive?question=zinc+%26+cold")
    tab.driver.refresh()
    tab.until(lambda: tab.texts(".text.title") == ["Zinc for a cold", "Zinc in bread"])
    assert tab.texts("textarea") == ["zinc & cold", ""]
    assert tab.texts("mark") == ["Zinc", "cold", "zinc", "Zinc"]
    assert tab.texts("a.url") == ["this: https://a.example/z"]
    tab.find(".faint", "by kim")
    tab.find("summary", "1 other answer").click()
    tab.find(".answer", "Sleep more.")

    cqarank.update(tmp_path, delete=1)
    tab.until(lambda: tab.texts(".text.title") == ["Zinc in bread"])
    tab.all("textarea")[1].click()
    tab.paste("tags=absent")
    tab.find(".notice.gold", "no post meets the conditions")
    tab.find("nav a", "try").click()
    tab.find("nav a", "archive").click()
    tab.until(lambda: tab.texts("textarea") == ["zinc & cold", "tags=absent"])

    tab.open(f"{address}/docs")
    body = tab.find("[aria-label='/ask'] textarea")
    tab.run("""arguments[0].value = '{"question": "zinc", "where": "tags=absent"}'""", body)
    tab.find("[aria-label='/ask'] button", "Send").click()
    tab.find(".notice.gold", "no post meets the conditions")
