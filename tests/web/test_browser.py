"""The pages in real Chromium."""

import shutil

import pytest

from cqarank.formats.json_lines import json_line, thread_objects
from cqarank.formats.thread_files import read_dataset
from cqarank.workflows.archive import index_archive
from tests.support import ARABIC

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

MARKUP = "<img src=x class=planted><b class=planted>😀 ما علاج الشقيقة</b>"

# Where on the screen each word of an element begins, from the left.
PLACES = """(element, words) => words.map((word) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(word));
    const [range, start] = [new Range(), walker.currentNode.data.indexOf(word)];
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + word.length);
    return range.getBoundingClientRect().x;
})"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def address(serve_for_module, folder):
    pair = {"id": MARKUP, "question": MARKUP, "answer": MARKUP, "label": True}
    threads = [
        *thread_objects(read_dataset(ARABIC)),
        {"id": MARKUP, "query": MARKUP, "candidates": [pair]},
    ]
    file, index = folder.with_name("threads.jsonl"), folder.with_name("index")
    file.write_text("".join(map(json_line, threads)), "utf-8")
    index_archive(file, index)
    options = "--threads", file, "--index", index, "--rules", folder, "--lexicon", folder
    return str(serve_for_module(*options).base_url)


@pytest.fixture
def page(browser, address, restored):
    """Fails the test if a script throws, or if anything is fetched from elsewhere."""
    faults = []
    with browser.new_context(base_url=address, viewport={"width": 1400, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        yield page
    assert faults == []


def reads_left_to_right(locator, *words):
    places = locator.evaluate(PLACES, words)
    return places == sorted(places)


def type_after(page, line, text):
    page.locator(".line", has_text=line).first.click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def test_arabic_threads_show_their_ranking_labels_and_matches(page):
    page.goto("/")
    best = page.locator(".candidate").filter(has=page.locator(".id", has_text="14"))
    expect(best.locator(".label")).to_have_text("gold: direct")
    expect(best.locator(".question .shared")).to_have_text("للشقيقة")
    expect(best.locator("mark.rule").first).to_contain_text("ما هو")
    assert best.locator(".member").count() > 1
    assert reads_left_to_right(best.locator(".answer"), "النوبة", "Ibuprofen", "400", "mg", "مثل")
    page.get_by_label("Order").select_option("worst")
    expect(page.locator(".threads .list")).to_have_attribute("aria-busy", "false")
    precisions = [int(text.split()[1]) for text in page.locator(".ap").all_inner_texts()]
    assert precisions == sorted(precisions)
    page.get_by_label("Filter").fill("metformin")
    expect(page.locator(".threads .entry")).to_have_count(1)
    page.locator(".threads .entry").click()
    expect(page.locator(".asked")).to_contain_text("Metformin 500")


def test_a_pasted_thread_is_ranked_and_reads_right_to_left(page):
    page.goto("/#try")
    page.get_by_label("Query").fill("Metformin 500 ما أضراره؟")
    page.get_by_label("Candidates").fill("ما علاج حب الشباب\n\nما أضرار الميتفورمين\tإسهال وغثيان")
    expect(page.locator(".question")).to_have_text(["ما أضرار الميتفورمين", "ما علاج حب الشباب"])
    expect(page.locator(".answer")).to_have_text("إسهال وغثيان")
    assert reads_left_to_right(page.locator(".asked"), "أضراره", "Metformin", "500")


def test_a_rule_is_edited_previewed_and_saved_with_its_comments(page, restored):
    file = restored / "rules/ar/own.yaml"
    original = file.read_text("utf-8")
    page.goto("/#rules/ar/own.yaml")
    preview, save = page.locator(".rules .preview"), page.get_by_role("button", name="Save")
    expect(preview).to_contain_text("All 2 examples pass")
    assert reads_left_to_right(page.locator(".line", has_text="400"), "-", "آمن", "Ibuprofen", "هل")

    type_after(page, "pattern: asked", "x")
    expect(preview.get_by_role("alert")).to_contain_text(["line 11"])
    expect(save).to_be_disabled()
    page.keyboard.press("Backspace")

    type_after(page, "معد |", " | آمن")
    expect(preview).to_contain_text("must not match, but does")
    expect(page.locator(".line[data-state=fail]")).to_contain_text("Ibuprofen")
    for _ in "آمن":
        page.keyboard.press("Backspace")
    page.keyboard.type("أسباب")
    expect(preview.locator(".gained")).to_contain_text("ما أسباب تساقط الشعر")
    expect(preview.locator(".map")).to_contain_text("MAP")
    assert file.read_text("utf-8") == original

    save.click()
    expect(page.get_by_text("Saved ar/own.yaml")).to_be_visible()
    assert file.read_text("utf-8") == original.replace("معد | معدية", "معد | معدية | أسباب")
    expect(preview).to_contain_text("No question or answer is gained or lost")


def test_a_file_changed_on_disk_is_not_overwritten(page, restored):
    file = restored / "rules/ar/own.yaml"
    page.goto("/#rules/ar/own.yaml")
    type_after(page, "a comment", " mine")
    theirs = file.read_text("utf-8") + "# theirs\n"
    file.write_text(theirs, "utf-8")
    page.keyboard.press("Control+s")
    expect(page.locator(".rules .status")).to_contain_text("changed on disk")
    assert file.read_text("utf-8") == theirs
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revert").click()
    expect(page.locator(".editor")).to_contain_text("# theirs")


def test_the_editor_edits_as_editors_do(page, restored):
    page.goto("/#rules/ar/own.yaml")
    lines, press = page.locator(".line"), page.keyboard.press
    expect(lines).to_have_count(16)
    original = lines.all_text_contents()
    page.locator(".editor").click()
    for key in ("Control+a", "Control+x"):
        press(key)
    assert lines.all_text_contents() == [""]
    press("Control+z")
    assert lines.all_text_contents() == original
    for key in ("Control+y", "Control+v"):
        press(key)
    assert lines.all_text_contents() == original

    page.locator(".editor").fill("a:\n\n  - 😀")
    for key in ("Enter", "x", "ArrowUp", "End", "Backspace", "y", "Home", "Backspace"):
        press(key)
    assert lines.all_text_contents() == ["a:", "  - y", "  x"]
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "e", "selectionStart": 1, "selectionEnd": 1})
    keyboard.send("Input.insertText", {"text": "é"})
    press("z")
    assert lines.all_text_contents() == ["a:", "éz  - y", "  x"]


def test_a_new_type_is_written_and_saved(page, restored):
    text = (restored / "rules/ar/own.yaml").read_text("utf-8").replace("ar.own", "ar.cost")
    page.goto("/#rules")
    page.once("dialog", lambda dialog: dialog.accept("ar/cost"))
    page.get_by_role("button", name="New type").click()
    expect(page.locator(".rules .preview")).to_contain_text("`pattern` is missing")
    page.locator(".editor").fill(text)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved ar/cost.yaml")).to_be_visible()
    assert (restored / "rules/ar/cost.yaml").read_text("utf-8") == text


def test_an_added_term_is_previewed_saved_and_then_highlighted(page, restored):
    page.goto("/#terms")
    page.get_by_label("Names").fill("صعود الدرج\nClimbing stairs")
    expect(page.locator(".gained mark")).to_have_text("صعود الدرج")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved in added.csv")).to_be_visible()
    row = "climbing_stairs,disease,,Climbing stairs,صعود الدرج"
    assert row in (restored / "lexicons/added.csv").read_text("utf-8")
    page.get_by_role("link", name="Threads").click()
    expect(page.locator(".threads mark[title*=climbing_stairs]")).to_have_text("صعود الدرج")


def test_a_term_typed_before_the_categories_arrive_is_previewed(page):
    held = []
    page.route("**/workbench/terms?words=", lambda route: held.append(route))
    page.goto("/#terms")
    page.get_by_label("Names").fill("صعود الدرج")
    expect(page.locator(".terms .preview")).to_contain_text("nknown category")
    held[0].continue_()
    expect(page.locator(".gained mark")).to_have_text("صعود الدرج")


def test_markup_stays_text_on_every_page(page):
    def shown(selector):
        expect(page.locator(f"{selector}:visible", has_text=MARKUP).first).to_be_visible()
        assert page.locator(".planted").count() == 0

    page.goto("/#threads/6")
    shown(".question")
    expect(page.locator(".question .shared")).to_have_text("الشقيقة")
    page.get_by_role("button", name="Edit in Try").click()
    shown(".wide .answer")
    page.get_by_role("link", name="Archive").click()
    page.get_by_label("Question", exact=True).fill("planted")
    shown(".wide .question")
    page.get_by_role("link", name="Terms").click()
    page.get_by_label("Names").fill("planted")
    shown(".terms .sample")
    page.goto("/#rules/ar/own.yaml")
    type_after(page, "هل الصدفية", f"\n- {MARKUP}")
    shown(".line")
    shown(".rules .failure")


def test_the_openapi_page_sends_its_examples(page):
    page.goto("/docs")
    section = page.get_by_label("/rerank", exact=True)
    section.get_by_role("button", name="Send").click()
    expect(section.locator("pre")).to_contain_text('"relevant"')
    section = page.get_by_label("/ask")
    section.get_by_label("Body").fill('{"question": "planted"}')
    section.get_by_role("button", name="Send").click()
    expect(section.locator("pre")).to_contain_text(MARKUP)


def test_a_browser_gives_the_token_as_a_password(browser, serve, monkeypatch):
    monkeypatch.setenv("CQARANK_TOKEN", "made-up")
    address = str(serve("--threads", ARABIC, "--ranker=bm25").base_url)
    login = {"username": "anyone", "password": "made-up"}
    with browser.new_context(base_url=address, http_credentials=login) as context:
        page = context.new_page()
        page.goto("/")
        expect(page.locator("body")).to_contain_text(ARABIC.name)
        page.goto("/docs")
        section = page.get_by_label("/metrics")
        section.get_by_role("button", name="Send").click()
        expect(section.locator("pre")).to_contain_text("cqarank_requests_total")
