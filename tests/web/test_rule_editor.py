"""Editing rules as a linguist would, in real Chromium and Firefox."""

import pytest

from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon
from tests.web.editing import OWN_RULES, contents

MATCH, PHRASE = "[aria-label='Must match']", "[aria-label=Phrase]"
TEXT = "[aria-label='Rule file']"
PARTED = """return import("/static/workbench/rules/syntax.js").then((syntax) =>
    arguments[0].map((text) =>
        syntax.parsePattern(text).map((part) => syntax.formatPattern([part]))));"""


@pytest.fixture
def own(tab, address, restored):
    """The file that is open."""
    tab.open(f"{address}/#rules/ar/own.yaml")
    tab.find(".item[data-state=pass]")
    return restored / "rules/ar/own.yaml"


def revert(tab):
    tab.find("button", "Revert").click()
    tab.answer()


def save(tab):
    tab.type("CONTROL+s")
    tab.find(".status .good", "Saved")


def add_part(tab, kind, text=None):
    tab.find("[aria-label='Add a part']").click()
    tab.find(".menu[open] button", kind).click()
    if text:
        tab.type("CONTROL+a", text)


def test_the_cursor_is_drawn_where_arabic_is_typed(tab, own):
    tab.find(MATCH).click()
    tab.type("ENTER")
    box, places = tab.driver.switch_to.active_element, []
    for word in ("ما هو", " الم", " فيبروميالغيا"):
        tab.type(word)
        places.append(tab.cursor_x())
    right = box.rect["x"] + box.rect["width"]
    assert right - 10 > places[0] > places[1] > places[2] > right - 250
    tab.type("HOME")
    tab.click_at(box, places[2] - box.rect["x"] - 3)
    tab.type(" معد")
    save(tab)
    added = "      - ما هو الم فيبروميالغيا معد\n    no_match"
    assert own.read_text("utf-8") == OWN_RULES.replace("    no_match", added)


def test_a_patterns_parts_stand_in_their_order(tab, own):
    add_part(tab, "phrase", "الم")
    add_part(tab, "gap", "3")
    add_part(tab, "term", "disease")
    tab.find(".rule-card .name").click()
    boxes = tab.all(".pattern input")
    assert tab.texts(".pattern input") == ["asked", "الم", "3", "disease"]
    edges = [x for box in boxes for x in (box.rect["x"], box.rect["x"] + box.rect["width"])]
    assert edges == sorted(edges)
    tab.find(".failure", "must match, but")
    save(tab)
    pattern = 'pattern: asked "الم" ..3 <disease>'
    assert own.read_text("utf-8") == OWN_RULES.replace("pattern: asked", pattern)
    own.write_text(OWN_RULES.replace("pattern: asked", pattern.replace("3", "٣")), "utf-8")
    tab.driver.refresh()
    tab.find("[aria-label=gap]", "٣")


def test_the_form_parts_every_shipped_pattern_as_the_loader_does(tab, own):
    rules = open_rules(None, load_lexicon()).rules
    patterns = [[step.written for step in rule.steps] for rule in rules] + [
        ["^^", "a|<b|c>?", "$$"]
    ]
    parted = tab.run(PARTED, [" ".join(parts) for parts in patterns])
    assert parted == [[part.replace(" | ", "|") for part in parts] for parts in patterns]


def test_pasted_phrases_are_previewed_and_a_mistake_leads_to_its_field(tab, own):
    tab.find(".words summary").click()
    tab.find(PHRASE, "معدية").click()
    tab.type("ENTER")
    tab.paste("أسباب، آمن\n")
    tab.find(".gained", "ما أسباب تساقط الشعر")
    tab.find(".map", "MAP of the served system")
    tab.find(".item[data-state=fail] textarea", "Ibuprofen")
    assert tab.texts(PHRASE) == ["معد", "معدية", "أسباب", "آمن"]
    tab.type("CONTROL+a", "BACKSPACE", "BACKSPACE")

    tab.find(".pattern input").click()
    tab.type("END", "x", "CONTROL+s")
    tab.find(".status .bad", "Not saved")
    tab.find("h2", "own.yaml").click()
    tab.find(".preview .notice.bad button", "ar.own.asked › Pattern").click()
    tab.type("END", "BACKSPACE")
    tab.find("button", "Text").click()
    tab.find(TEXT, "معد | معدية | أسباب\n").click()
    tab.type("CONTROL+END", "# typed as text")
    tab.find("button", "Form").click()
    tab.find(".pattern")
    assert own.read_text("utf-8") == OWN_RULES
    save(tab)
    expected = OWN_RULES.replace("معد | معدية", "معد | معدية | أسباب") + "# typed as text"
    assert own.read_text("utf-8") == expected


def test_a_shared_list_is_renamed_in_every_file(tab, address, restored):
    def behaviour():
        rules = open_rules(restored, load_lexicon()).rules
        return [([step.phrases for step in rule.steps], rule.noise) for rule in rules]

    before = behaviour()
    tab.open(f"{address}/#rules/ar/_words.yaml")
    tab.find(".words summary", "whether").click()
    tab.find("button", "Rename").click()
    tab.answer("yes_or_no")
    tab.find("button.primary", " files").click()
    tab.find(".status .good", "ar/cause.yaml")
    assert "pattern: yes_or_no" in (restored / "rules/ar/cause.yaml").read_text("utf-8")
    assert behaviour() == before


def test_the_disk_is_followed_and_never_overwritten(tab, own):
    own.write_text(OWN_RULES.replace("الصدفية", "الأكزيما"), "utf-8")
    tab.find(".entry", "ar/cause").click()
    tab.find("h2", "ar/cause.yaml")
    tab.driver.back()
    tab.find(MATCH, "الأكزيما").click()
    tab.type("x")
    own.write_text(theirs := OWN_RULES.replace("الصدفية", "الحصبة"), "utf-8")
    tab.type("CONTROL+s")
    tab.find(".status .bad", "changed on disk")
    assert own.read_text("utf-8") == theirs
    revert(tab)
    tab.find(MATCH, "الحصبة")


def test_only_unsaved_work_objects_to_leaving(tab, own):
    leaves = "return dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    assert tab.run(leaves)
    tab.find(MATCH).click()
    tab.type("END", " جدا")
    tab.find(".entry.unsaved")
    assert not tab.run(leaves)
    save(tab)
    assert tab.run(leaves)


def test_a_stopped_server_loses_no_edit_and_claims_no_save(tab, serve, restored):
    options, before = ("--ranker=bm25", "--rules", restored), contents(restored)
    server = serve(*options)
    tab.open(f"{server.base_url.join('/')}#rules/ar/own.yaml")
    tab.find(MATCH).click()
    tab.type("END", " جدا")
    server.stop()
    revert(tab)
    tab.find(".status .bad", "Not reverted: the server does not answer")
    tab.find("button", "Save").click()
    tab.find(".status .bad", "Not saved: the server does not answer")
    tab.find("nav a", "terms").click()
    tab.find(".terms .notice.bad", "does not answer")
    tab.find("nav a", "rules").click()
    tab.find(".rules .status .bad", "Failed")
    tab.find(".entry", "ar/cause").click()
    tab.find("h2", "ar/cause.yaml")
    tab.find(".rules .status .bad", "Failed")
    assert contents(restored) == before

    serve(*options, f"--port={server.base_url.port}")
    tab.find(".rules .status button", "Try again").click()
    tab.find(".preview .good", "No errors")
    save(tab)
    assert "معدية جدا\n" in (restored / "rules/ar/own.yaml").read_text("utf-8")


def test_a_new_type_starts_from_an_untyped_question(tab, address, restored):
    tab.open(f"{address}/#untyped/(all)")
    tab.find(".untyped summary").click()
    question = tab.texts(".untyped .question")[0]
    tab.find("button", "Start a new type").click()
    tab.find("dialog")
    tab.type("50%", "ENTER")
    tab.find("dialog .notice.bad", "in letters")
    tab.answer("CONTROL+a", "cost")
    tab.find(MATCH, question)
    if not tab.all(".part"):
        add_part(tab, "phrase", question.split()[0])
    tab.find("[aria-label='Must not match']").click()
    tab.type("شكرا")
    tab.find(".preview .good", "No errors")
    save(tab)
    [rule] = [rule for rule in open_rules(restored, load_lexicon()).rules if rule.type == "cost"]
    assert [example.text for example in rule.examples] == [question, "شكرا"]


def test_lists_rules_and_slots_are_added_and_removed(tab, own):
    tab.find("button", "Add a list").click()
    tab.answer("cure")
    tab.until(lambda: tab.all(f"{PHRASE}:focus"))
    tab.type("يشفى", "ENTER", "يزول")
    tab.all("button", "Add a rule")[-1].click()
    card = tab.find(".rule-card", "Value's name")
    for kind, text in (("value begins", ""), ("word list", "cure"), ("value ends", "")):
        card.find_element("css selector", "[aria-label='Add a part']").click()
        tab.find(".menu[open] button", kind).click()
        tab.type(text)
    for label, text in (("Value's name", "end"), ("Must match", "يزول"), ("Must not match", "no")):
        card.find_element("css selector", f'[aria-label="{label}"]').send_keys(text)
    tab.find("[aria-label='Add: Blocking list']").send_keys(" ")
    tab.type("cure")
    tab.run("arguments[0].click()", tab.find(".item:has([aria-label=Category]) .remove"))
    save(tab)
    expected = (
        OWN_RULES.replace("disease, ", "")
        .replace("| معدية\n", "| معدية\n  cure:\n    - يشفى | يزول\n")
        .replace("pattern: asked\n", "pattern: asked\n    unless: [cure]\n")
    )
    answers = "answers:\n  - id: ar.own.answer_1\n    pattern: ( cure )\n    extracts: end\n"
    examples = "    match:\n      - يزول\n    no_match:\n      - 'no'\n"
    assert own.read_text("utf-8") == f"{expected}\n{answers}{examples}"


def test_an_untyped_question_starts_a_rule_of_a_known_type(tab, address, restored):
    tab.open(f"{address}/#untyped/(all)")
    tab.find(".untyped summary").click()
    question = tab.texts(".untyped .question")[0]
    tab.find("button", "Start a rule").click()
    tab.find(MATCH, question)
    tab.find(".entry.unsaved[aria-current]")


@pytest.mark.parametrize(("place", "field"), [("rules", ".editor *"), ("terms", "textarea")])
def test_tab_soon_reaches_the_form(tab, address, place, field):
    tab.open(f"{address}/#{place}")
    tab.find(".entry")
    tab.find(".preview > *")
    for _ in range(17):
        tab.type("TAB")
        if tab.run("return document.activeElement.matches(arguments[0])", field):
            return
    pytest.fail("it takes more than 17 presses")


MIXED = """\
slots:
  problem: [disease]
words:
  asked:
    - معد | viral | معدية
  طلب: [ارجو, اريد]
questions:
  - id: ar.own.asked
    pattern: '"الم" ..2 "شديد"|"حاد" <problem> طلب'   # تعليق
    match:
      - هل Ibuprofen 400 آمن
    no_match: شكرا
"""


def test_the_text_view_draws_each_part_in_the_files_order(tab, address, restored):
    def line(number):
        return tab.find(f".yaml > div:nth-child({number})")

    file = restored / "rules/ar/own.yaml"
    file.write_text(MIXED, "utf-8")
    tab.open(f"{address}/#rules/ar/own.yaml")
    tab.find("[aria-label='Must not match']").click()
    tab.type("CONTROL+e")
    tab.until(lambda: tab.focused(TEXT))
    assert tab.reads_left_to_right(line(5), "-", "معد", "|", "viral", "معدية")
    assert tab.reads_left_to_right(line(6), "طلب", "[", "ارجو", ",", "اريد", "]")
    parts = "pattern", "الم", "..", "2", "شديد", "|", "حاد", "<", "problem", "طلب", "#", "تعليق"
    assert tab.reads_left_to_right(line(9), *parts)
    assert tab.reads_left_to_right(line(11), "-", "آمن", "Ibuprofen", "400", "هل")
    assert "counter" in tab.run("return getComputedStyle(arguments[0], ':before').content", line(1))

    # The cursor is at the end of the field's line, which for Arabic is to its left.
    tab.type(" لكم")
    place = "return arguments[0].querySelector('bdi').getBoundingClientRect().left"
    assert tab.cursor_x() == pytest.approx(tab.run(place, line(12)), abs=3)
    tab.type("ENTER", "unless: wrong", "CONTROL+z", " askex", "BACKSPACE")
    tab.find(".yaml > [data-state=fail]", "unless: aske")
    tab.type("d", "ENTER", "CONTROL+BACKSPACE", "CONTROL+z", "CONTROL+z", "CONTROL+e")
    tab.until(lambda: tab.focused("[aria-label='Blocking list']", "asked"))
    save(tab)
    assert file.read_text("utf-8") == MIXED.replace("شكرا", "شكرا لكم\n    unless: asked")


def test_a_removal_is_undone_and_an_error_stays_in_view_on_a_phone(tab, own):
    from selenium.webdriver import ActionChains

    tab.resize(390, 700)
    tab.press(".rule-card button", "Remove")
    tab.until(lambda: tab.focused(".removed button", "Undo"))
    tab.type("ENTER")
    tab.until(lambda: tab.focused(".rule-card input"))
    assert not tab.all(".entry.unsaved")
    tab.press("[aria-label='Add a part']")
    tab.type("TAB", "ESCAPE")
    assert tab.focused("[aria-label='Add a part']")

    tab.tab_to("button", "Add a rule")
    ActionChains(tab.driver).double_click(tab.driver.switch_to.active_element).perform()
    fault = tab.find(".fault .bad", "ar.own.rule_1: “Must match” is missing")
    assert len(tab.all(".rule-card")) == 2
    tab.run("document.querySelector('[aria-label^=\"Add: Hypothesis\"]').scrollIntoView()")
    assert 0 < tab.run("return arguments[0].getBoundingClientRect().top", fault) < 100
    tab.find(".fault button").click()
    assert tab.focused(f".rule-card + .rule-card {MATCH}")
