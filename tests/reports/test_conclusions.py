"""No form of a result says what its figures do not support."""

import csv
import json
from itertools import combinations

import lxml.html
import numpy as np
import pytest

import cqarank
from cqarank.reports.basis import verdict_sentence
from cqarank.reports.tables import p_value
from tests.evaluation.pools import as_labels, made_up_gold, made_up_run, saved
from tests.support import ARABIC

pytestmark = pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")

GOLD = made_up_gold()
GOOD, FAIR, NOISE = (made_up_run(GOLD, signal, seed) for seed, signal in enumerate((2.5, 1, 0), 1))


@pytest.fixture
def forms(cli, tmp_path):
    """A command's result as text, on the terminal and in each kind of report."""

    def write(*line):
        texts = {}
        for suffix in ("html", "md", "tex", "csv"):
            done = cli(*line, "--report", report := tmp_path / f"report.{suffix}")
            assert done.code == 0, done.err
            texts[suffix] = report.read_text("utf-8")
        # A comment is not printed.
        texts["tex"] = "\n".join(n for n in texts["tex"].splitlines() if not n.startswith("%"))
        return texts | {"terminal": done.out}

    return write


def test_an_ablation_reports_a_difference_on_any_metric(cli, forms, tmp_path):
    """The two runs rank alike, and only one decides well."""
    silent = GOOD.assign(relevant=False)
    gold, *runs = saved(tmp_path, gold=GOLD, good=GOOD, silent=silent)
    line = ["ablate", gold, *(f"--run={run}" for run in runs), "--metric=map", "--metric=f1"]
    found = cqarank.ablate(gold, runs=runs, metrics=["map", "f1"])
    for text in [*forms(*line).values(), found._repr_html_()]:
        assert "silent lowers F1 significantly" in text
        assert "No member" not in text
        assert "gold.csv, on 40 queries" in text
    row = found.frame().loc["without silent"]
    assert (row["corrected_p"], row["f1_corrected_p"] < 0.01, row["significant"]) == (1, True, True)
    assert [each["significant"] for each in cli(*line, "--json").json()["variants"]] == [
        False,
        True,
    ]
    assert "No member's removal" in cli(*line[:-1]).out


@pytest.mark.parametrize("command", ["evaluate", "search", "ablate", "tune"])
def test_missing_zero_leaves_a_trace(cli, forms, tmp_path, command):
    gold, good, short = saved(tmp_path, gold=GOLD, good=GOOD, short=FAIR[FAIR["query_id"] > 1])
    option = "" if command == "evaluate" else "--run="
    line = [command, gold, f"{option}good={good}", f"{option}short={short}", "--missing=zero"]
    line += ["--try=scoring=ave,max"] * (command == "tune")
    for text in forms(*line).values():
        assert "short is incomplete on 2 queries (0, 1): --missing zero" in text
    done = cli(*line, "--json")
    assert "incomplete queries" in done.err
    zeroed = done.json()[1]["zeroed"] if command == "evaluate" else done.json()["zeroed"]["short"]
    assert zeroed == ["0", "1"]


def test_a_run_on_fewer_queries_is_never_bold(forms, tmp_path):
    half = GOOD[GOOD["query_id"] < 20]
    gold, *runs = saved(tmp_path, gold=GOLD, half=half, fair=FAIR)
    texts = forms("evaluate", gold, *runs, "--missing=skip", "--metric=map")
    frame = cqarank.evaluate(GOLD, {"half": half, "fair": FAIR}, missing="skip", metrics="map")
    for text in [*texts.values(), frame._repr_html_()]:
        assert "on 20 of 40 queries" in text
        assert "none is marked as the best" in text
    assert "**" not in texts["md"]
    assert "textbf" not in texts["tex"]
    assert not lxml.html.fromstring(texts["html"]).xpath("//td/b")
    assert "<b>" not in frame._repr_html_()


@pytest.mark.parametrize(("more", "marks"), [([], ["b", ""]), (["--baseline=good"], ["", "↓"])])
def test_a_csv_has_the_marks_that_its_note_explains(forms, tmp_path, more, marks):
    gold, *runs = saved(tmp_path, gold=GOLD, good=GOOD, noise=NOISE)
    _, header, *rows = csv.reader(
        forms("evaluate", gold, *runs, "--metric=map", *more)["csv"].split("\n")
    )
    assert header == ["run", "MAP", "MAP marks"]
    assert [row[2] for row in rows[:2]] == marks
    assert float(rows[0][1]) > float(rows[1][1])


def test_only_a_path_loses_its_folder_in_a_plot(forms, tmp_path):
    gold, good, fair = saved(tmp_path, gold=GOLD, good=GOOD, fair=FAIR)
    page = lxml.html.fromstring(forms("evaluate", gold, f"BM25 w/o RM3={good}", fair)["html"])
    assert [each.text for each in page.find_class("name")[:2]] == ["BM25 w/o RM3", "fair.csv"]


def test_a_member_that_harms_the_others_adds_less_than_nothing():
    runs = {"a": GOOD, "b": made_up_run(GOLD, 2.5, 7), "weak": made_up_run(GOLD, 0.8, 8)}
    found = cqarank.search(GOLD, runs=runs)

    def value(names):
        fused = cqarank.fuse({name: runs[name] for name in names})
        return cqarank.evaluate(GOLD, fused)["map"].iloc[0]

    by_size = [
        np.mean([value([*others, "weak"]) - value(others) for others in combinations("ab", size)])
        for size in (1, 2)
    ]
    weak = found.record()["members"][2]
    assert weak["adds"] == pytest.approx(np.mean(by_size))
    assert weak["adds"] < 0 < weak["shapley"]
    assert f"<bdi>{100 * weak['adds']:+.2f}</bdi>" in found._repr_html_()


def test_a_significantly_worse_choice_is_called_worse():
    runs = {"good": GOOD, "reversed": GOOD.assign(score=-GOOD["score"]), "noise": NOISE}
    found = cqarank.search(GOLD, runs=runs, include=["reversed"])
    assert found.record()["held_out"]["verdict"] == "worse"
    assert "The best combination is significantly worse than one member." in found._repr_html_()
    tuned = cqarank.tune(GOLD, (), {"weights": [(1, 9)]}, runs={"good": GOOD, "noise": NOISE})
    assert tuned.record()["held_out"]["verdict"] == "worse"
    assert verdict_sentence("Tuning", "worse", "the given options") in repr(tuned)


def test_a_significant_p_is_not_rounded_up_to_the_level():
    assert list(map(p_value, (0.0497, 0.05, 0.0504))) == ["0.049", "0.050", "0.050"]


def test_a_search_names_its_scaling_its_limits_and_its_terms(cli, forms, tmp_path):
    gold, *runs = saved(tmp_path, gold=GOLD, good=GOOD, fair=FAIR, noise=NOISE)
    line = ["search", gold, *(f"--run={run}" for run in runs)]
    line += ["--scaling=zscore", "--max-size=2", "--include=fair"]
    texts = forms(*line)
    for text in texts.values():
        for phrase in ("query: zscore", "at most 2 of the 3 members", "Every subset has fair"):
            assert phrase in text
    assert "standard deviations from" in texts["html"]
    assert "minmax" not in texts["md"]
    record = cli(*line, "--json").json()
    assert (record["scaling"], record["max_size"], record["include"]) == ("zscore", 2, ["fair"])


@pytest.mark.parametrize(
    "line",
    [
        ["evaluate", "LABELS", "RUN", "--per-query"],
        ["evaluate", "LABELS", "RUN", "--metric=map"],
        ["search", "LABELS", "--run", "RUN", "--folds=2"],
        ["tune", ARABIC, "--gold", "LABELS", "--ranker=bm25", "--try=b=0,1", "--folds=2"],
        ["ablate", ARABIC, "--gold", "LABELS", "bm25", "--run", "RUN"],
        ["crossval", ARABIC, "--gold", "LABELS", "--ranker=bm25", "--seeds=2"],
    ],
    ids=lambda line: line[0],
)
def test_a_models_labels_never_pass_for_peoples(cli, forms, tmp_path, line):
    pairs = cqarank.read(ARABIC)[["query_id", "candidate_id", "label"]]
    labels = as_labels(pairs, "model-labelled", "oracle")
    files = saved(tmp_path, LABELS=labels, RUN=cqarank.rerank(ARABIC, "bm25"))
    line = [{file.stem: file for file in files}.get(word, word) for word in line]
    texts = forms(*line)
    for text in texts.values():
        assert "agreement with the model oracle, and not with people" in text
    titles = [each[3:] for each in texts["md"].splitlines() if each.startswith("## ")]
    assert all(title.endswith("model-labelled") for title in titles if title != "Terms")
    done = cli(*line, "--json")
    assert "is model-labelled, by oracle" in done.err
    assert '"model_labelled_by": "oracle"' in json.dumps(done.json())


def test_files_and_frames_made_from_a_models_labels_say_so(cli, tmp_path):
    labels = as_labels(cqarank.read(ARABIC)[["query_id", "candidate_id", "label"]], "model", "m")
    [file] = saved(tmp_path, labels=labels)
    recipe, table, page = (tmp_path / name for name in ("best.toml", "all.csv", "ranking.html"))
    line = [ARABIC, "--gold", file, "--ranker=bm25"]
    cli("search", *line, "--folds=2", "-o", recipe, "--all", table)
    cli("rerank", *line, "--report", page)
    assert "model-labelled" in recipe.read_text("utf-8")
    assert "model-labelled by m" in page.read_text("utf-8")
    assert table.read_text("utf-8").splitlines()[0].endswith(",model_labelled_by")
    assert "30 model-labelled pairs" in cli("train", *line, "-o", tmp_path / "model").err
    cli("rerank", *line, "--report", tmp_path / "ranking.csv")
    assert ",model label," in (tmp_path / "ranking.csv").read_text("utf-8")
    assert ", model-labelled\n" in cli("rules", "stats", *line[:3]).out
    run = cqarank.rerank(ARABIC, "bm25")
    read = cqarank.read(ARABIC, gold=file)
    by_query = cqarank.evaluate(labels, run, per_query=True)
    for frame in (
        cqarank.evaluate(read, run),
        by_query,
        cqarank.ablate(read, "bm25", "length").frame(),
    ):
        assert set(frame["model_labelled_by"]) == {"m"}
