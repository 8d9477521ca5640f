import csv
import json
import re
from dataclasses import replace

import lxml.html
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.evaluation_page import evaluation_page
from cqarank.reports.latex import latex_table
from cqarank.reports.marking import Highlight, direction, stretches
from cqarank.reports.pages import write_report
from cqarank.reports.plots import Axis
from cqarank.reports.ranking_page import ranking_page
from cqarank.reports.search_page import search_page
from cqarank.reports.tables import Table, percent
from cqarank.search.plan import Plan
from cqarank.threads import Run
from cqarank.workflows.evaluating import evaluate
from cqarank.workflows.explaining import explain
from cqarank.workflows.pools import build_pool
from cqarank.workflows.ranking import ready_for
from cqarank.workflows.searching import search
from cqarank.workflows.systems import build_system
from tests.support import ARABIC

MARKUP = r"""=1+1 "><script>x</script><img src=x> &lt; *a* _b_ [c](d) | `e` ~~f~~ $g$ \input{h} %"""
LATIN_FIRST = "Metformin 500 هل يسبب الغثيان؟"


def page_of(dataset, **system):
    explanation = explain(ready_for(build_system(**system), dataset.threads), dataset.threads)
    return ranking_page(explanation.records(), explanation.run, dataset)


def random_runs(dataset, *names):
    pairs = dataset.threads.pairs
    noise = np.random.default_rng(0).random((len(names), len(pairs)))
    return [Run(pairs, x, x > 0.5, name) for name, x in zip(names, noise, strict=True)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("reports")


@pytest.fixture
def written(tmp_path):
    def write(page, suffix):
        write_report(tmp_path / f"report.{suffix}", page)
        return (tmp_path / f"report.{suffix}").read_text("utf-8-sig")

    return write


@pytest.fixture
def html(written):
    return lambda page: lxml.html.fromstring(written(page, "html"))


@pytest.fixture(scope="module")
def marked_up(folder):
    """Each kind of page, with markup wherever a user's text goes."""
    candidates = [
        {"id": MARKUP, "question": MARKUP, "answer": f"-{MARKUP} headache", "label": True},
        {"id": "@2", "question": LATIN_FIRST, "answer": "+fever", "label": False},
    ]
    threads = [{"id": MARKUP, "query": MARKUP, "candidates": candidates}]
    threads.append({"id": "none", "query": "headache", "candidates": []})
    (folder / "threads.jsonl").write_text("\n".join(map(json.dumps, threads)))
    dataset, example = read_dataset(folder / "threads.jsonl"), read_dataset(ARABIC)
    runs = random_runs(example, MARKUP, "@other")
    pool = [RunFile.of(run.name, run) for run in runs]
    return {
        "ranking": page_of(replace(dataset, source=MARKUP)),
        "evaluation": evaluation_page(evaluate(gold_of(example), runs), per_query=True),
        "search": search_page(search(example, pool, Plan(folds=2, cache=False))),
    }


@pytest.fixture(params=["ranking", "evaluation", "search"])
def page(request, marked_up):
    return marked_up[request.param]


def cells(page):
    return [cell for table in page.tables for row in [table.header, *table.rows] for cell in row]


def test_html_is_self_contained_and_markup_stays_text(page, html):
    document = html(page)
    assert MARKUP in document.body.text_content()
    assert not document.xpath("//script | //img | //link | //@src | //@href[. != '#query-1']")
    assert not re.search(r"url\(|@import", document.findtext(".//style"))


def test_markdown_renders_to_the_same_cells(page, written):
    rendered = lxml.html.fromstring(
        MarkdownIt("js-default", {"html": True}).render(written(page, "md"))
    )
    assert [cell.text_content() for cell in rendered.iter("th", "td")] == cells(page)
    assert [each.text_content() for each in rendered.iter("h2")] == [t.title for t in page.tables]
    assert rendered.findtext("p") == page.summary
    assert not rendered.xpath("//script | //img | //a | //em | //code | //s")


def test_no_csv_cell_is_a_formula(page, written):
    found = [cell for row in csv.reader(written(page, "csv").splitlines()) for cell in row]
    assert f"'{MARKUP}" in found
    risky = [cell for cell in found if cell.lstrip().startswith(("=", "+", "-", "@"))]
    assert all(re.fullmatch(r"-\d+\.\d+", cell) for cell in risky)


def test_csv_keeps_signed_numbers():
    table = Table("", ["a", "b", "c", "d"], [["-0.50", "+1.25", "-1.5+A1", "007"]])
    assert table.csv().splitlines()[1] == "-0.50,1.25,'-1.5+A1,007"


def test_latex_holds_only_our_commands(page, written):
    body = written(page, "tex").split("\n", 2)[2]
    assert r"\textbackslash{}input\{h\} \%" in body
    ours = "begin end centering small caption toprule midrule bottomrule linewidth"
    commands = {name for name in re.findall(r"\\([a-z]+)", body) if not name.startswith("text")}
    assert commands <= set(ours.split())
    assert not re.search(r"(?<!\\)[$%#_^~]", body)


def test_a_long_latex_table_breaks_across_pages():
    text = latex_table(Table("Long", ["run", "MAP"], [["[a]&b", "1.0"]] * 100))
    assert r"\begin{longtable}{lr}" in text
    assert text.count(r"{[}a]\&b & 1.0 \\") == 100


def test_ranking_shows_the_run_its_labels_and_its_reasons(example, html, cli, tmp_path):
    cli("rerank", ARABIC, "-o", tmp_path / "run.jsonl")
    first = json.loads((tmp_path / "run.jsonl").read_text().splitlines()[0])["candidates"]
    (metrics,) = cli("evaluate", ARABIC, tmp_path / "run.jsonl", "--json").json()
    document = html(page_of(example))
    figures = [percent(metrics[name]) for name in ("map", "accuracy", "f1")]
    assert document.xpath("//dd/b/text()") == ["6", *figures]
    rows = document.xpath("//details[1]//tbody/tr")
    assert [row.find_class("id")[0].text for row in rows] == [each["id"] for each in first]
    grades = dict(zip(example.threads.pairs.candidate_ids, example.labels.grades, strict=True))
    for row, candidate in zip(rows, first, strict=True):
        gold = ["irrelevant", "relevant", "direct"][grades[candidate["id"]]]
        assert row.xpath(".//i/@class") == [gold]
        log_odds = sum(float(cell.text) for cell in row.find_class("part"))
        assert 1 / (1 + np.exp(-log_odds)) == pytest.approx(candidate["score"], abs=0.02)
    query = document.find_class("query")[0]
    assert query.text_content() == example.threads.queries[0]
    assert "صداع نصفي" in [mark.text for mark in query.find_class("shared")]
    assert "ما علاج" in [mark.text for mark in query.find_class("rule")]


@pytest.mark.parametrize(("hidden", "judged"), [(1, 5), (30, 0)])
def test_ranking_judges_only_wholly_labelled_queries(example, html, hidden, judged):
    dataset = replace(example, labels=example.labels.hiding(np.arange(30) < hidden))
    document = html(page_of(dataset, rankers=["bm25"]))
    assert len(document.find_class("strip")) == judged
    assert ("MAP" in document.xpath("//dt/text()")) == bool(judged)
    assert len(document.xpath("//td/i")) == 30 - hidden


def test_search_plots_what_it_knows(example, html, marked_up):
    pool = build_pool(["bm25", "coverage", "length"], [])
    findings = search(example, pool, Plan(folds=2))
    figures = {each.findtext("h2"): each for each in html(search_page(findings)).iter("figure")}
    assert len(figures) == 5
    shapley = sorted((member.shapley for member in findings.members), reverse=True)
    labels = figures["Shapley values"].xpath(".//g/text/text()")
    assert labels == [f"{100 * value:+.2f}" for value in shapley]
    heights = figures["The best result by subset size"].xpath(".//circle/@cy")
    maps = [each["map"] for each in findings.by_size]
    assert np.corrcoef(np.array(heights, float), maps)[0, 1] == pytest.approx(-1, abs=1e-3)
    untimed = {plot.title for plot in marked_up["search"].plots}
    assert figures.keys() - untimed == {"Quality against scoring time"}
    greedy = search_page(search(example, pool, Plan(folds=2, strategy="greedy")))
    assert figures.keys() - set(html(greedy).xpath("//figure/h2/text()")) == {"Shapley values"}


@pytest.mark.parametrize("suffix", ["html", "MD", "tex", "csv"])
def test_evaluate_writes_a_report_beside_its_output(cli, tmp_path, suffix):
    run, report = tmp_path / "run.pred", tmp_path / f"report.{suffix}"
    cli("rerank", ARABIC, "--ranker=bm25", "-o", run)
    (metrics,) = cli("evaluate", ARABIC, run, "--json", "--report", report).json()
    assert percent(metrics["avg_rec"]) in report.read_text("utf-8")


def test_a_bad_report_is_refused_before_anything_is_read(cli, tmp_path):
    (tmp_path / "folder.html").mkdir()
    for name, message in {
        "report.pdf": ".html, .md, .tex or .csv",
        "nowhere/report.html": "does not exist",
        "folder.html": "is a folder",
        "run.csv": "uses this file already",
    }.items():
        cli("evaluate", "gold", tmp_path / "run.csv", "--report", tmp_path / name).refused(message)


@given(st.text(max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_each_character_has_the_highlights_that_cover_it(text, spans):
    spans = [sorted(min(cut, len(text)) for cut in span) for span in spans]
    parts = stretches(text, [Highlight(*span, str(n), "") for n, span in enumerate(spans)])
    assert "".join(part.text for part in parts) == text
    assert [set(part.styles.split()) for part in parts for _ in part.text] == [
        {str(n) for n, (start, end) in enumerate(spans) if start <= place < end}
        for place in range(len(text))
    ]


def test_direction_follows_the_language_not_the_first_letter():
    texts = [LATIN_FIRST, "صداع is the word that my doctor used", "500"]
    assert list(map(direction, texts)) == ["rtl", "ltr", "ltr"]


@given(st.floats(0.001, 100), st.floats(0, 1000), st.sampled_from(["linear", "log"]))
def test_an_axis_has_a_few_ticks_inside_it(low, width, kind):
    axis = Axis(low, low + round(width, 3), 50, 500, kind)
    places = list(map(axis, axis.ticks()))
    assert 1 <= len(places) <= 13
    assert places == sorted(set(places))
    assert all(50 <= place <= 500 for place in [*places, axis(axis.low), axis(axis.high)])


def test_in_a_browser_mixed_text_reads_from_the_right(marked_up, tab, tmp_path):
    path = tmp_path / "ranking.html"
    write_report(path, marked_up["ranking"])
    tab.open(path.as_uri())
    marks = tab.find(".question", "Metformin").find_elements("tag name", "mark")
    assert marks[0].text == "Metformin"
    assert marks[0].rect["x"] > marks[-1].rect["x"]
    assert "No candidates" not in tab.find("body").text
    tab.all("summary")[-1].click()
    assert "No candidates" in tab.run("return document.body.innerText")
    assert tab.run("return performance.getEntriesByType('resource').length") == 0
