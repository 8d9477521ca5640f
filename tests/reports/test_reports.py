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

from cqarank.errors import InputWarning
from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.column_layout import printed_parts
from cqarank.reports.evaluation_page import evaluation_page
from cqarank.reports.highlighting import Highlight, direction, segments
from cqarank.reports.latex import latex_table
from cqarank.reports.pages import write_report
from cqarank.reports.plots import Axis
from cqarank.reports.ranking_page import ranking_page
from cqarank.reports.search_page import search_page
from cqarank.reports.tables import Table, percent
from cqarank.search.plan import Plan
from cqarank.systems.building import build_system
from cqarank.systems.pools import build_pool
from cqarank.workflows.evaluating import evaluate
from cqarank.workflows.explaining import explain
from cqarank.workflows.ranking import ready_for
from cqarank.workflows.searching import search
from tests.reports.samples import LATIN_FIRST, MARKUP, page_of, random_runs
from tests.support import ARABIC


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
    assert not document.xpath("//script | //img | //link | //@src | //@href")
    assert not re.search(r"url\(|@import", document.findtext(".//style"))


def test_markdown_renders_to_the_same_cells(page, written):
    rendered = lxml.html.fromstring(
        MarkdownIt("js-default", {"html": True}).render(written(page, "md"))
    )
    assert [cell.text_content() for cell in rendered.iter("th", "td")] == cells(page)
    assert [each.text_content() for each in rendered.iter("h2")] == [t.title for t in page.tables]
    assert rendered.findtext("p") == page.opening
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
    ours += " setlength tabcolsep extracolsep fill"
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
    assert len(document.xpath("//td//i")) == 30 - hidden


def test_search_plots_what_it_knows(example, html, marked_up):
    pool = build_pool(["bm25", "coverage", "length"], [])
    findings = search(example, pool, Plan(folds=2))
    figures = {each.findtext("h2"): each for each in html(search_page(findings)).iter("figure")}
    assert len(figures) == 5
    gains = sorted((member.adds for member in findings.members), reverse=True)
    labels = [each.text for each in figures["What each member adds"].find_class("value")]
    assert labels == [f"{100 * value:+.2f}" for value in gains]
    heights = [cy[:-1] for cy in figures["The best result by subset size"].xpath(".//circle/@cy")]
    maps = [each["map"] for each in findings.by_size]
    assert np.corrcoef(np.array(heights, float), maps)[0, 1] == pytest.approx(-1, abs=1e-3)
    untimed = {plot.title for plot in marked_up["search"].plots}
    assert figures.keys() - untimed == {"Quality against scoring time"}
    greedy = search_page(search(example, pool, Plan(folds=2, strategy="greedy")))
    drawn = set(html(greedy).xpath("//figure/h2/text()"))
    assert figures.keys() - drawn == {"What each member adds"}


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
    parts = list(segments(text, [Highlight(*span, str(n), "") for n, span in enumerate(spans)]))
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


def test_a_page_names_its_gold(example, marked_up, written):
    gold = replace(gold_of(example), source="other.qrels")
    assert "Gold: other.qrels" in written(page_of(replace(example, gold=gold)), "html")
    for kind in ("evaluation", "search"):
        for suffix in ("html", "md", "tex", "csv"):
            assert re.search(r"Gold: .*arabic\.xml", written(marked_up[kind], suffix))


def test_a_run_on_fewer_queries_is_not_shown_under_anothers_number(example, html):
    (whole,) = random_runs(example, "whole")
    perfect = replace(whole, scores=example.labels.grades / 2, name="short").take(np.arange(2))
    dropped = ", ".join(whole.pairs.query_ids[2:])
    with pytest.warns(InputWarning):
        page = evaluation_page(evaluate(gold_of(example), [perfect, whole], "skip"))
    assert "those of whole, on 6 queries" in page.summary
    assert f"short is scored on 2 of 6 queries: --missing skip left out {dropped}" in page.summary
    assert page.tables[-1].rows == [["short", "4", dropped]]
    for figure in html(page).iter("figure"):
        first, second, *baselines = (name.text for name in figure.find_class("name"))
        assert (first, second) == ("whole (6 queries)", "short (2 queries)")
        assert all(name.endswith("(6 queries)") for name in baselines)


def test_a_search_opens_with_its_verdict_and_says_what_it_dropped(example, html):
    first, second = random_runs(example, "a", "b")
    pool = [RunFile.of("a", first), RunFile.of("b", second.take(np.arange(5)))]
    with pytest.warns(InputWarning):
        page = search_page(search(example, pool, Plan(folds=2, missing="skip")))
    document = html(page)
    assert "one member significantly" in document.xpath("//h1/following-sibling::p")[0].text
    assert "held out of the choice" in document.findtext(".//h2")
    assert f"on 5 of 6 queries: --missing skip left out {first.pairs.query_ids[5]}." in page.summary


@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
def test_runs_without_decisions_get_no_figure_of_decisions(example, html):
    qrels = replace(gold_of(example), pooled=True)
    runs = [replace(run, decided=False) for run in random_runs(example, "a", "b")]
    pool, plan = [RunFile.of(run.name, run) for run in runs], Plan(folds=2, objective="P@2")
    why = explain(ready_for(build_system(rankers=["bm25"]), example.threads), example.threads)
    pages = {
        "AP": evaluation_page(evaluate(qrels, runs)),
        "RR(rel=2)": evaluation_page(evaluate(qrels, runs, metrics=["RR(rel=2)"])),
        "Best: P@2 held out": search_page(search(qrels, pool, plan)),
        "MAP": ranking_page(why.records(), replace(why.run, decided=False), example),
    }
    for headline, page in pages.items():
        document = html(page)
        assert headline in document.xpath("//dt/text()")
        assert not re.search(r"\b(Acc|F1|says|true)\b", " ".join(document.body.itertext()))


def test_a_metric_of_decisions_leads_only_among_runs_that_have_them(example):
    ranked, decided = random_runs(example, "ranked", "decided")
    runs = [replace(ranked, decided=False), decided]
    page = evaluation_page(evaluate(gold_of(example), runs, metrics=["f1", "AP"]))
    assert "those of decided" in page.summary
    assert ["ranked" in plot.rows for plot in page.plots] == [False, True]


def test_a_ranking_says_what_ap_and_a_member_are(example, html):
    key = html(page_of(example, rankers=["bm25"])).find_class("key")[0].text_content()
    assert "counts only the top 10" in key
    assert "A member is one of the rankers" in key


def test_the_ranking_of_arabic_dev_is_under_8_megabytes(dev, written):
    assert len(written(page_of(dev), "html").encode()) < 8_000_000


@given(st.lists(st.integers(1, 20), min_size=1, max_size=30))
def test_each_column_is_in_one_printed_part_and_with_its_p(widths):
    header = [title for n in range(len(widths)) for title in (f"gain {n}", "Holm p")]
    row = [cell for width in widths for cell in ("1" * width, "0.001")]
    parts = printed_parts(Table("", ["run", "against", *header], [["a", "2016-b", *row]]))
    assert all(part[:2] == [0, 1] and len(part) % 2 == 0 for part in parts)
    assert [column for part in parts for column in part[2:]] == list(range(2, 2 + len(header)))
