"""Building another domain from nothing, by keyboard alone, in real Chromium and Firefox."""

from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.rules.folders import failing_examples, init_rules


def add_concept(tab, names, category):
    tab.tab_to("[aria-label=Names]")
    tab.type(names)
    tab.press("button", "New category")
    tab.answer(category)
    save(tab)


def add_part(tab, kind, text):
    tab.press("[aria-label='Add a part']")
    tab.press(".menu[open] button", kind)
    tab.type("CONTROL+a", text)


def choose(tab, command):
    tab.press("[aria-label='Rename or delete the type']")
    tab.press(".menu[open] button", command)


def save(tab):
    tab.type("CONTROL+s")
    tab.find(".status .good", "Saved")


def test_a_domain_is_built_by_keyboard_and_the_example_deleted(tab, serve, tmp_path):
    folder = tmp_path / "garden"
    init_rules(folder, blank=True)
    server = serve("--ranker=rules", "--rules", folder, "--lexicon", folder)
    tab.open(f"{server.base_url.join('/')}#terms")
    tab.find(".preview .empty")
    add_concept(tab, "tomato, طماطم", "crop")
    add_concept(tab, "aphid", "pest")

    tab.press("header a", "rules")
    tab.find(".rule-card")
    choose(tab, "Delete")
    tab.answer()
    tab.until(lambda: tab.focused("button", "Undo"))
    tab.press("button", "New type")
    tab.answer("remove", "TAB", "en", "TAB")
    tab.until(lambda: tab.focused(".pattern summary"))
    add_part(tab, "phrase", "rid of")
    add_part(tab, "term", "pest")
    add_part(tab, "gap", "2")
    add_part(tab, "term", "subject")
    for field, text in (("match", "Get rid of aphids on a tomato"), ("not match", "Aphids")):
        tab.tab_to(f"[aria-label='Must {field}']")
        tab.type(text)
    tab.press(".slot button", "Rename")
    tab.answer("host")
    tab.until(lambda: tab.focused(".slot input"))
    tab.press("button", "Add a slot")
    tab.answer("insect")
    tab.until(lambda: tab.focused(".slot + .slot input"))
    tab.type("pest")
    save(tab)
    choose(tab, "Rename")
    tab.answer("control")
    tab.until(lambda: tab.focused("h2", "en/control.yaml"))
    tab.find(".preview .good", "2 examples pass")
    save(tab)

    tab.press("header a", "terms")
    tab.press(".parts a", "categories")
    tab.press("[aria-label='Rename crop']")
    tab.answer("plant")
    tab.find("[aria-label='Rename plant']")
    tab.press("[aria-label='Delete product']")
    tab.answer()
    tab.until(lambda: tab.texts(".category code") == ["pest", "plant"])

    rule_set = open_rules(folder, load_lexicon([folder]))
    assert list(rule_set.files) == ["en/control.yaml"]
    assert [rule.id for rule in rule_set.rules] == ["en.control.rule_1"]
    assert failing_examples(rule_set) == []
    (found,) = find(["How do I get rid of an aphid? Rid of aphids on my tomato"], rule_set)
    slots = {slot: terms[0].id for slot, terms in found.slots["control"].items()}
    assert slots == {"host": "tomato", "insect": "aphid"}
