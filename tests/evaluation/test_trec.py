"""TREC runs and qrels, beside ir_measures."""

import bz2
import lzma
import shutil
import subprocess

import ir_measures
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cqarank
from cqarank.errors import InputError, InputWarning
from tests.support import ARABIC

METRICS = ["AP", "AP@10", "AP(rel=2)", "nDCG", "nDCG@3", "nDCG@10", "P@1", "P@10", "P(rel=2)@5"]
METRICS += ["R@2", "R@100", "R(rel=2)@1000", "RR", "RR(rel=2)"]


def assert_as_ir_measures(ours, qrels, run):
    """Its RR@k alone comes from another scorer than trec_eval, so it is derived from RR."""
    ours, measures = ours.set_index("query_id"), map(ir_measures.parse_measure, METRICS)
    theirs = pd.DataFrame(ir_measures.iter_calc(measures, qrels, run)).astype({"measure": str})
    theirs = theirs.pivot(index="query_id", columns="measure", values="value")
    theirs["RR@3"] = theirs["RR"].where(theirs["RR"] > 0.3, 0)
    assert sorted(ours.index) == sorted(theirs.index)
    assert (ours[theirs.columns] - theirs).abs().max(axis=None) < 1e-9


@pytest.mark.parametrize("collection", ["dl19", "robust03"])
def test_each_query_of_real_runs_scores_as_in_ir_measures(data, collection):
    [gold] = (data / "trec" / collection).glob("qrels*")
    qrels, files = list(ir_measures.read_trec_qrels(str(gold))), list(gold.parent.glob("*.run.gz"))
    ours = cqarank.evaluate(gold, files, metrics=[*METRICS, "RR@3"], per_query=True)
    for file in files:
        run = ir_measures.read_trec_run(str(file))
        assert_as_ir_measures(ours[ours.run == str(file)], qrels, run)


queries, documents = st.sampled_from("1234"), st.sampled_from([*"abcdeZé", "9", "10", "d10"])
scores = st.sampled_from([-2.5, 0.0, 1.0, 1 + 1e-9, 1.001, 7.0])


def nested(values):
    by_query = st.dictionaries(queries, st.dictionaries(documents, values, min_size=1))
    return st.tuples(by_query, st.dictionaries(documents, values, min_size=1)).map(
        lambda drawn: drawn[0] | {"0": drawn[1]}
    )


@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
@given(nested(st.integers(-2, 4)), nested(scores))
def test_ties_negative_grades_and_missing_queries_score_as_in_ir_measures(qrels, run):
    ours = cqarank.evaluate(qrels, run, metrics=[*METRICS, "RR@3"], missing="zero", per_query=True)
    assert_as_ir_measures(ours, qrels, run)


def test_python_takes_what_pyterrier_and_ir_measures_use():
    judged = [("1", "a", 3), ("1", "b", 0), ("1", "c", 1)]
    ranked = [("1", "z", 3.0), ("1", "a", 2.0), ("1", "b", 1.0)]
    for gold, run in [
        (
            pd.DataFrame(judged, columns=["qid", "docno", "label"]),
            pd.DataFrame(ranked, columns=["qid", "docno", "score"]),
        ),
        (
            pd.DataFrame(judged, columns=["query_id", "doc_id", "relevance"]),
            pd.DataFrame(ranked, columns=["query_id", "doc_id", "score"]),
        ),
        ([ir_measures.Qrel(*q) for q in judged], (ir_measures.ScoredDoc(*s) for s in ranked)),
    ]:
        table = cqarank.evaluate(gold, run, metrics=[ir_measures.AP, ir_measures.P(rel=2) @ 2])
        assert table[["AP", "P(rel=2)@2"]].to_numpy().tolist() == [[0.25, 0.5]]


def test_the_labels_in_pyterriers_results_are_no_decisions():
    results = pd.DataFrame({"qid": "1", "docno": [*"ab"], "score": [1, 2], "label": [1, 0]})
    scored = cqarank.evaluate(results, results)
    assert scored["AP"].item() == 0.5
    assert "accuracy" not in scored


def test_a_fusion_of_pyterriers_frames_is_one_too():
    first = pd.DataFrame({"qid": "1", "docno": ["a", "b"], "score": [2, 1]})
    fused = cqarank.fuse([first, first.assign(docno=["c", "a"])], scoring="borda")
    expected = {"qid": ["1"] * 3, "docno": [*"acb"], "rank": [0, 1, 2], "score": [3, 2, 1]}
    assert fused.to_dict("list") == expected


def test_runs_named_by_numbers_and_weights_in_an_array():
    gold, first, second = {"1": {"a": 1}}, {"1": {"a": 2, "b": 1}}, {"1": {"a": 1, "b": 2}}
    table = cqarank.evaluate(gold, {0.5: first, 2: second}, metrics="RR", baseline=2)
    assert table["RR"].to_dict() == {"0.5": 1, "2": 0.5}
    assert cqarank.fuse([first, second], weights=np.array([1.0, 3.0]))["rank"].tolist() == [2, 1]


@pytest.mark.parametrize("run", [None, pd.Series([1.0]), [{"qid": "1"}], {"1": {"a": 1}, "2": 3}])
def test_what_is_no_run_is_refused(run, tmp_path):
    with pytest.raises(cqarank.InputError):
        cqarank.evaluate({"1": {"a": 1}}, run)
    with pytest.raises(cqarank.InputError):
        cqarank.write_run(run, tmp_path / "out.run")


@pytest.fixture
def evaluate(cli, tmp_path):
    def call(qrels, *runs, options=("--json",)):
        (tmp_path / "qrels").write_text(qrels, "utf-8", newline="")
        for number, run in enumerate(runs):
            (tmp_path / f"r{number}.run").write_text(run, "utf-8", newline="")
        files = [tmp_path / f"r{number}.run" for number in range(len(runs))]
        return cli("evaluate", tmp_path / "qrels", *files, *options)

    return call


QRELS = "7 0 11 1\n7 0 12 0\n7 0 13 2\n"
RUN = "7 Q0 99 1 3.5 t\n7 Q0 11 2 2.5 t\n7 Q0 12 3 1.5 t\n"


@pytest.mark.parametrize(
    ("qrels", "run"),
    [
        (QRELS, RUN),
        ("# judged by two\n" + QRELS, "# qid Q0 docno rank score tag\n" + RUN + "#7 Q0 13 4 9 t\n"),
        (QRELS.replace(" ", "\t"), "# note\n" + RUN.replace(" ", "\t")),
        (QRELS, RUN.replace(" t\n", " t and more\n", 2)),
        (QRELS.replace("\n", "\r"), RUN.replace("\n", "\r")),
        ("\ufeff" + QRELS.replace("\n", "\r\n\r\n"), RUN.rstrip()),
        (QRELS.replace(" ", ", "), RUN.replace(" ", ", ")),
        ("query-id\tcorpus-id\tscore\n7\t11\t1\n7\t13\t2\n", RUN),
        ("7\t11\t1\n7\t13\t2\n7\t12\t-1\n", RUN),
        ("qid,docno,label\n7.0,11.0,1.0\n7.0,13.0,2.0\n", RUN),
        (QRELS, "7.0 Q0 99.0 1 3 t\n7.0 Q0 11.0 2 2 t\n"),
        (QRELS, "qid Q0 docno rank score tag\n" + RUN),
        (QRELS, ",qid,docid,docno,rank,score\n0,7,11,99,0,3.5\n1,7,12,11,1,2.5\n"),
        ("7,11,1\n7,13,2\n", RUN),
        ('{"7": {"11": 1, "12": -1, "13": 2}}', '{"8": {}, "7": {"11": 1e-3, "99": 2}}'),
        (QRELS, '{\n  "7": {\n    "99": 3.5,\n    "11": "2.5"\n  }\n}'),
    ],
)
def test_files_as_people_save_them(evaluate, qrels, run):
    done = evaluate(qrels, run)
    assert done.json()[0]["AP"] == 0.25
    assert not done.err


@pytest.mark.parametrize(
    ("qrels", "run", "phrases"),
    [
        (QRELS, "\n# note\n" + RUN.replace("2.5", "high"), ["r0.run, line 4", "'high'"]),
        (QRELS, RUN + "8 Q0 11 1 1 t\n7 Q0 11 4 0 t\n", ["r0.run, line 5", "7/11 appears twice"]),
        (QRELS, RUN + "7 Q0 13 4\n", ["r0.run, line 4", "4 fields; write 6"]),
        (QRELS, "7 Q0 11 1 1\n", ["r0.run, line 1", "5 fields; write 6"]),
        (QRELS, "# nothing\n", ["no scored pairs"]),
        (QRELS + "7 0 14 0.5\n", RUN, ["qrels, line 4", "not an integer"]),
        (RUN, RUN, ["qrels, line 1", "6 fields; write 4", "GOLD comes first"]),
        (QRELS, QRELS, ["r0.run, line 1", "4 fields; write 6", "SemEval's 5", "GOLD comes first"]),
        ("7 0 d11 1 pooled\n", RUN, ["qrels, line 1", "5 fields; write 4"]),
        ("query_id,candidate_id,label\n7,11,3\n", RUN, ["qrels, line 2", "docno"]),
        (QRELS, '{"7": {"11": null}}', ["r0.run: the score '' is not"]),
        (QRELS, '{"7": {"11": 1}, "8": 2}', ["r0.run: '8' holds no documents"]),
        (QRELS, RUN.replace("7 Q0", "Q7 Q0"), ["(Q7) are none of those of", "(7)"]),
        (QRELS + "8 0 11 1\n", RUN, ["lacks 1 judged query: 8", "--missing"]),
    ],
)
def test_bad_files_are_refused(evaluate, qrels, run, phrases):
    evaluate(qrels, run).refused(*phrases)


def test_a_run_of_other_ids_than_the_qrels_is_pointed_out(evaluate):
    assert (
        "none of its documents (D99, D11, D12)" in evaluate(QRELS, RUN.replace("Q0 ", "Q0 D")).err
    )
    assert not evaluate("6 0 5 1\n" + QRELS, "6 Q0 11 1 1 t\n" + RUN).err


def test_a_fault_far_down_a_long_run_is_named_by_its_line(evaluate):
    lines = [f"7 Q0 document-{n} {n} {-n} a-run-with-a-name\n\n" for n in range(60_000)]
    lines[55_000] = "7 Q0 late 1 nan tag\n"
    evaluate(QRELS, "".join(lines)).refused("line 110001", "'nan'")


def test_queries_that_one_side_lacks(evaluate):
    extra, qrels = RUN + "9 Q0 11 1 1 t\n", QRELS + "8 0 11 1\n"
    done = evaluate(QRELS, extra, extra)
    assert [run["AP"] for run in done.json()] == [0.25, 0.25]
    assert done.err.count("warning") == done.err.count("left unjudged: 9") == 1
    [skipped] = evaluate(qrels, RUN, options=["--json", "--missing=skip"]).json()
    assert (skipped["AP"], skipped["dropped"]) == (0.25, ["8"])
    assert evaluate(qrels, RUN, options=["--json", "--missing=zero"]).json()[0]["AP"] == 0.125


def test_runs_with_no_decisions_get_no_accuracy_and_no_shuffled_pool(evaluate):
    done = evaluate(QRELS, RUN, options=["--per-query"])
    assert "nDCG@10" in done.out
    assert not any(word in done.out + done.err for word in ("Acc", "F1", "false", "random"))
    evaluate(QRELS, RUN, options=["--metric=AP", "--metric=f1"]).refused("true/false column")


def test_an_unjudged_pair_answered_true_is_a_false_positive(evaluate):
    [scores] = evaluate(QRELS, "7\t99\t0\t3\ttrue\n7\t11\t0\t2\ttrue\n").json()
    assert (scores["precision"], scores["recall"], scores["full_map"]) == (0.5, 0.5, 0.25)


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        *[("MAP@10", "AP@10"), ("P", "P@10"), ("nDCG(rel=2)", "drop"), ("P@0", "unknown metric")],
        *[("map_cut_20", "AP@20"), ("ndcg_cut.5", "nDCG@5"), ("P_30", "P@30")],
        ("recip_rank", "write it as RR"),
    ],
)
def test_a_bad_metric_is_refused(evaluate, name, phrase):
    evaluate(QRELS, RUN, options=["--metric", name]).refused(phrase)


def test_semevals_map_is_not_taken_for_trec_evals(cli, three_runs):
    qrels, run = three_runs[:2]
    for line in (
        ["evaluate", qrels, run, "--metric"],
        ["search", qrels, "--run", run, "--objective"],
    ):
        assert "for trec_eval's, write AP" in cli(*line, "MAP").err
        assert "for trec_eval's, write RR" in cli(*line, "mrr").err
        assert not cli(*line, "AP").err


def test_qrels_label_threads_that_they_judge_in_part(tmp_path):
    pairs = pd.DataFrame({"qid": [7, 7, 8], "query": "a", "docno": [13, 99, 11], "question": "b"})
    pairs.to_csv(tmp_path / "threads.csv", index=False)
    (tmp_path / "qrels").write_text("7 0 13 3\n7 0 11 1\n")
    with pytest.warns(InputWarning, match="left unjudged: 8"):
        read = cqarank.read(tmp_path / "threads.csv", gold=tmp_path / "qrels")
    assert read["label"].fillna(-1).tolist() == [2, 0, -1]


@pytest.fixture
def three_runs(tmp_path):
    """The one relevant document is second, first and third."""
    (tmp_path / "qrels").write_text("".join(f"{query} 0 a 1\n" for query in range(12)))
    arguments = [tmp_path / "qrels"]
    for name, order in {"plain": "bac", "ours_#1 & 50%": "abc", "[worse]": "cba"}.items():
        lines = [f"{q} Q0 {d} 0 {-n} t\n" for q in range(12) for n, d in enumerate(order)]
        (tmp_path / order).write_text("".join(lines))
        arguments.append(f"{name}={tmp_path / order}")
    return [*arguments, "--metric=AP", "--metric=P@2"]


def test_runs_are_tested_against_the_baseline_or_each_other(cli, three_runs, tmp_path):
    report = tmp_path / "table.md"
    found = cli("evaluate", *three_runs, "--baseline=plain", "--json", "--report", report).json()
    tests = [(t["other"], t["metric"], t["difference"]) for t in found[1]["comparisons"]]
    assert tests == [("plain", "AP", 0.5), ("plain", "P@2", 0)]
    assert [line for line in report.read_text("utf-8").splitlines() if "|" in line][2:] == [
        "| plain | 50.00 | **50.00** |",
        "| ours\\_#1 & 50% | **100.00** ↑ | **50.00** |",
        "| \\[worse] | 33.33 ↓ | 0.00 ↓ |",
    ]
    assert "(b) ours_#1 & 50%  100.00 a,c  50.00 c\n" in cli("evaluate", *three_runs).out
    cli("evaluate", *three_runs, "--baseline=plane").refused("did you mean 'plain'")
    cli("evaluate", *three_runs, f"plain={tmp_path / 'abc'}").refused("two runs have one name")


def test_a_clear_lead_is_significant_among_a_whole_tracks_runs():
    queries = [str(query) for query in range(40)]
    good, bad = ({query: {"a": score, "b": 0} for query in queries} for score in (1, -1))
    runs = {"good": good} | {f"bad {number}": bad for number in range(35)}
    table = cqarank.evaluate({query: {"a": 1} for query in queries}, runs, metrics="RR")
    assert [test["corrected_p"] < 0.05 for test in table["comparisons"]["good"]] == [True] * 35


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on the PATH")
def test_the_table_for_a_paper_compiles(cli, three_runs, tmp_path):
    cli("evaluate", *three_runs, "--baseline=plain", "--report", tmp_path / "arrows.tex")
    cli("evaluate", *three_runs, "--per-query", "--report", tmp_path / "letters.tex")
    cli("rerank", ARABIC, "--ranker=bm25", "-o", run := tmp_path / "run.pred")
    cli("evaluate", ARABIC, f"our-team-contrastive1={run}", "--report", tmp_path / "usual.tex")
    table = (tmp_path / "arrows.tex").read_text("utf-8")
    assert table.count(r"\begin{tabular") == 1
    assert r"plain & \phantom{0}50.00 &" in table
    assert r"\textbf{100.00}\textsuperscript{$\uparrow$}" in table
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,longtable}"
        r"\begin{document}\input{arrows}\input{letters}\input{usual}\end{document}"
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout
    assert (tmp_path / "paper.pdf").exists()


def test_a_run_of_ranks_alone_scores_as_in_ir_measures(tmp_path):
    qrels = {"1": {"7": 1, "8": 2}, "2": {"9": 1}}
    lines = ["1\t9\t1", "2\t9\t2", "1\t8\t10", "1\t7\t2", "2\t7\t1"]
    (tmp_path / "run.tsv").write_text("\n".join(lines))
    run = [ir_measures.ScoredDoc(q, d, 1 / int(rank)) for q, d, rank in map(str.split, lines)]
    ours = cqarank.evaluate(qrels, tmp_path / "run.tsv", metrics=[*METRICS, "RR@3"], per_query=True)
    assert_as_ir_measures(ours, qrels, run)


@pytest.mark.parametrize("thirds", ["0.2 0.9 1.5", "1 0 1", "3 2 1", "40 70 55", "-1 0 1"])
def test_scores_and_labels_do_not_pass_for_ranks(thirds, tmp_path):
    (tmp_path / "run").write_text("".join(f"1 d{n} {x}\n" for n, x in enumerate(thirds.split())))
    with pytest.raises(InputError, match="add the header qid docno score"):
        cqarank.evaluate({"1": {"d0": 1}}, tmp_path / "run")
    (tmp_path / "run").write_text("qid docno score\n" + (tmp_path / "run").read_text())
    assert cqarank.evaluate({"1": {"d0": 1}}, tmp_path / "run")["R@100"].item() == 1


def test_each_query_has_the_metrics_that_are_shown():
    frame = cqarank.evaluate({"1": {"a": 1}}, {"run": {"1": {"a": 0.5}}}, per_query=True)
    assert list(frame) == ["run", "query_id", "AP", "nDCG@10", "P@10", "R@100", "RR"]


def test_bzip2_is_read_and_other_compression_is_named(tmp_path):
    qrels, run, file = {"7": {"b": 1}}, b"7 Q0 a 1 2 x\n7 Q0 b 2 1 x\n", tmp_path / "own.run.bz2"
    file.write_bytes(bz2.compress(run))
    assert cqarank.evaluate(qrels, file, baseline="own")["RR"].item() == 0.5
    damaged = bz2.compress(run)[:20] + bytes(40)
    for content, message in [(damaged, "cut short or damaged"), (lzma.compress(run), "unpack it")]:
        file.write_bytes(content)
        with pytest.raises(InputError, match=message):
            cqarank.evaluate(qrels, file)
