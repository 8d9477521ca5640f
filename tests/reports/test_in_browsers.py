"""What only a browser shows: paper, narrow screens, colours, the order of words, and the script."""

import re
from collections import Counter
from dataclasses import replace
from unicodedata import normalize
from urllib.parse import quote

import numpy as np
import pytest

from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports import ranking_page
from cqarank.reports.evaluation_page import evaluation_page
from cqarank.reports.pages import write_report
from cqarank.reports.search_page import search_page
from cqarank.search.plan import Plan
from cqarank.systems.pools import build_pool
from cqarank.threads import Candidate, Dataset, Labels, Thread, Threads
from cqarank.workflows.evaluating import evaluate
from cqarank.workflows.searching import search
from tests.browsers import Tab, launch
from tests.reports.samples import LATIN_FIRST, MARKUP, page_of, random_runs
from tests.support import ARABIC

METRICS = "map f1 AP AP(rel=2) nDCG@10 P@2 P@5 R@1000 RR RR(rel=2)@10 accuracy avg_rec".split()  # noqa: SIM905
IDS = [*(f"q{number}" for number in range(1, 12)), "سؤال 50%", MARKUP]
OTHER_SCRIPTS = "боль 头痛 🙂 ٣ ﷺ"
NUMBER = re.compile(r"\d+\.\d+")

TEXTS = """const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const texts = [];
while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    range.selectNode(node);
    const box = range.getBoundingClientRect(), element = node.parentElement;
    if (node.data.trim() && box.width && element.checkVisibility()) texts.push([element, box]);
}"""
OFF_SCREEN = f"""{TEXTS}
return texts.filter(([element, box]) =>
    box.left < 0 || box.right > document.documentElement.clientWidth)
    .map(([element]) => element.textContent);"""
PLOT_LETTERS = f"""{TEXTS}
return texts.filter(([element]) => element.closest("figure")).map(([element]) =>
    parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1));"""
# Each text's colour, and the backgrounds behind it painted over each other.
COLOURS = f"""{TEXTS}
const canvas = new OffscreenCanvas(1, 1).getContext("2d", {{ willReadFrequently: true }});
function paint(colour) {{
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
}}
const behind = (element) => element
    && (behind(element.parentElement), paint(getComputedStyle(element).backgroundColor));
return texts.map(([element]) => [behind(element),
    paint(getComputedStyle(element)[element.ownerSVGElement ? "fill" : "color"])]);"""


def many_threads():
    def thread(number, name):
        candidates = (
            Candidate(f"first-{number}", LATIN_FIRST, f"لا يوجد صداع. الغثيان شائع {number}."),
            Candidate(f"last-{number}", MARKUP, OTHER_SCRIPTS if number == 5 else ""),
        )
        query = "هل من صداعٍ مع الأدوية في Zürich؟" if number == 8 else "ما علاج الغثيان؟"
        return Thread(name, query, candidates * (number != 3))

    threads = Threads(tuple(thread(*each) for each in enumerate(IDS, 1)))
    size = len(threads.pairs)
    return Dataset(threads, Labels(np.arange(size) % 2, np.ones(size)))


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Each one's page and address."""
    example, folder = read_dataset(ARABIC), tmp_path_factory.mktemp("reports")
    runs = random_runs(example, "نظام", "تجربة", "a_run_with_a_long_name" * 4)
    pool = [*(RunFile.of(run.name, run) for run in runs), *build_pool(["bm25", "length"], [])]
    findings = search(example, pool, Plan(folds=2, cache=False))
    weights = {"weights": [0.25, 0.75], "members": ["نظام", "تجربة"]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranking_page, "_MOST_PLAIN_PAIRS", 0)
        packed = page_of(many_threads())
        patch.setattr(type(findings), "top", [findings.top[0] | weights])
        searched = search_page(findings)
    short = replace(runs[0], name="قصير").take(np.arange(4))
    with pytest.warns(UserWarning, match="left out"):
        evaluation = evaluate(gold_of(example), [*runs, short], "skip", metrics=METRICS)
    pages = {
        "short": page_of(example),
        "packed": packed,
        "evaluation": evaluation_page(evaluation),
        "search": searched,
    }
    for name, page in pages.items():
        write_report(folder / f"{name}.html", page)
    return {name: (page, (folder / f"{name}.html").as_uri()) for name, page in pages.items()}


def show(tab, address, *size):
    tab.open(address, *size)
    tab.until(lambda: not tab.all("[data-unpacking]"))


@pytest.mark.parametrize("name", ["evaluation", "search"])
def test_every_column_reaches_paper(tab, reports, name):
    page, address = reports[name]
    show(tab, address)
    cells = " ".join(cell for table in page.tables for row in table.rows for cell in row)
    printed = tab.printed_text()
    assert not Counter(NUMBER.findall(cells)) - Counter(NUMBER.findall(printed))
    assert name == "search" or printed.count("Holm") > len(METRICS)


@pytest.mark.parametrize("name", ["short", "packed"])
def test_every_ranking_reaches_paper(tab, reports, name):
    page, address = reports[name]
    show(tab, address)
    tab.find("summary").click()
    opened = len(tab.all("details[open]"))
    # Firefox prints ligatures.
    printed, (table,) = normalize("NFKC", tab.printed_text()), page.tables
    assert all(candidate in printed for _, _, candidate, *_ in table.rows)
    for member in table.header[6:-3]:
        assert len(re.findall(rf"{re.escape(member)} *-?\d\.\d\d", printed)) >= len(table.rows)
    tab.until(lambda: len(tab.all("details[open]")) == opened)


def test_a_phone_shows_every_text_and_legible_plots(tab, reports):
    for page, address in reports.values():
        show(tab, address, 390, 800)
        assert tab.run(OFF_SCREEN) == []
        assert not page.plots or min(tab.run(PLOT_LETTERS)) >= 12


def contrasts(tab, reports):
    """WCAG's ratio for each text, and the first background."""
    colours = []
    for _, address in reports.values():
        show(tab, address)
        colours += tab.run(COLOURS)
    levels = np.array(colours) / 255
    linear = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    light = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    return light.max(axis=1) / light.min(axis=1), max(colours[0][0])


def test_all_text_has_contrast_in_both_themes(tab, reports):
    ratios, background = contrasts(tab, reports)
    assert (ratios.min() >= 4.5, background > 200) == (True, True), ratios.min()
    with launch(tab.driver.name.replace("chrome", "chromium"), dark=True) as driver:
        ratios, background = contrasts(Tab(driver), reports)
    assert (ratios.min() >= 4.5, background < 50) == (True, True), ratios.min()


def test_arabic_names_leave_the_numbers_beside_them_in_order(tab, reports):
    show(tab, reports["search"][1])
    assert tab.reads_left_to_right(tab.find("td", "0.25 x"), "0.25", "نظام", "0.75", "تجربة")
    show(tab, reports["evaluation"][1])
    assert tab.reads_left_to_right(tab.find(".name", "قصير"), "قصير", "4", "queries")


def test_a_query_is_found_by_its_id_or_its_text(tab, reports):
    show(tab, reports["packed"][1])
    assert len(tab.all("table")) == 1
    for typed, found in {
        "q1": ["q1"],
        "Q1": ["q1", "q10", "q11"],
        "سؤال 50%": ["سؤال 50%"],
        "last-7": ["q7"],
        "شَائع 9": ["q9"],
        "mark class": [],
        "ادويه": ["q8"],
        "zurich": ["q8"],
        "شايع ٩": ["q9"],
    }.items():
        tab.find("input").clear()
        tab.find("input").send_keys(typed)
        tab.find("output", typed)
        assert tab.texts("summary b") == found


def test_a_match_in_the_query_comes_before_one_in_a_candidate(tab, reports):
    show(tab, reports["packed"][1])
    tab.find("input").send_keys("الصداع")
    tab.find("output", "الصداع")
    assert tab.texts("summary b")[:3] == ["q8", "q1", "q2"]


def test_an_address_opens_its_ranking_and_users_text_stays_text(tab, reports):
    show(tab, reports["packed"][1] + "#query-q5")
    tab.find("#query-q5 .answer", OTHER_SCRIPTS)
    question = tab.find("#query-q5 .question", "Metformin")
    assert tab.reads_left_to_right(question, "الغثيان", "Metformin")
    assert MARKUP in tab.texts("#query-q5 .question")
    tab.driver.get(f"{reports['packed'][1]}#query-{quote(MARKUP)}")
    tab.find(".id", "last-13")
    tab.find("a", "q2").click()
    tab.find(".id", "last-2")
    tab.find("summary", "q3").click()
    tab.find(".note", "No candidates")
    assert tab.run("return [document.scripts.length, document.images.length]") == [1, 0]
    assert tab.run("return performance.getEntriesByType('resource').length") == 0
