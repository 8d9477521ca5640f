"""Proposals and marks, from a blank folder, in real Chromium and Firefox."""

import json

from cqarank.rules.folders import open_rules, read_marks, read_rejections
from cqarank.rules.reviews import Mark
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.rules.folders import init_rules

ILLS = ["الصداع", "الأرق", "السعال", "الإمساك", "الحكة", "الدوخة"]
QUESTIONS = [
    *(f"عندي تعب منذ أيام. ما هو علاج {ill}؟" for ill in ILLS),
    *(f"ما أسباب {ill}؟" for ill in ILLS[:4]),
    *(f"كيف أسدد فاتورة {month}؟" for month in ["مارس", "أبريل", "مايو"]),
    *(f"ابني يشكو من {ill} منذ أسبوع" for ill in ILLS),
]


def decide(tab, phrase, verb):
    tab.find(".proposal", phrase).find_element("xpath", f".//button[.='{verb}']").click()


def test_proposals_are_decided_and_their_types_marked(tab, serve, tmp_path):
    folder, file = tmp_path / "mine", tmp_path / "threads.jsonl"
    init_rules(folder, blank=True)
    candidates = [{"id": n, "question": text} for n, text in enumerate(QUESTIONS)]
    file.write_text(json.dumps({"id": "t", "query": "مرحبا", "candidates": candidates}))
    server = serve("--ranker=bm25", "--threads", file, "--rules", folder, "--lexicon", folder)
    tab.open(f"{server.base_url.join('/')}#untyped")
    decide(tab, "ما هو علاج", "Accept")
    tab.find(".decided", "ar/treatment.yaml")
    tab.find("aside", "14 of 20 questions have no type")
    decide(tab, "ما أسباب", "Reject")
    tab.press(".decided button", "Undo")
    decide(tab, "ما أسباب", "Reject")
    tab.find(".decided", "Rejected")
    assert len(read_rejections(folder)) == 1
    tab.find("button", "Propose again").click()
    decide(tab, "فاتورة", "Edit")
    assert not tab.all(".proposal", "ما أسباب")
    tab.find(".proposal .bad", "name a new one")
    tab.type("billing")
    decide(tab, "فاتورة", "Edit")
    tab.find(".gained", "gains 3 questions")
    tab.type("CONTROL+s")
    tab.find(".status .good", "Saved ar/billing.yaml")

    tab.find(".review summary").click()
    tab.find(".matches .linked", "مارس").find_element("css selector", ".right").click()
    tab.find(".reach", "precision 100% on 1 mark")
    tab.find(".matches .linked", "مايو").find_element("css selector", "a").click()
    tab.find(".candidate.sought", "مايو").find_element("css selector", ".wrong").click()
    tab.find(".sought .wrong[aria-pressed=true]")
    tab.find("header a", "rules").click()
    tab.find(".reach", "precision 50% on 2 marks")
    tab.find(".preview", "1 marked type fails")
    tab.press("[aria-label='Rename or delete the type']")
    tab.press(".menu[open] button", "Rename")
    tab.answer("paying")
    tab.find("h2", "ar/paying.yaml")
    tab.type("CONTROL+s")
    tab.find(".status .good", "Saved ar/paying.yaml")
    assert read_marks(folder) == [
        Mark(QUESTIONS[10], "paying", True),
        Mark(QUESTIONS[12], "paying", False),
    ]
    assert {"paying", "treatment"} <= {*open_rules(folder, load_lexicon([folder])).type_names}

    tab.find("header a", "untyped").click()
    tab.find("[aria-label=Search]").click()
    tab.type("أسباب الأرق")
    tab.until(lambda: tab.texts(".untyped .question") == ["ما أسباب الأرق؟"])
