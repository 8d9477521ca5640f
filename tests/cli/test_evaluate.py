import re

import pytest

from tests.support import ARABIC

GOLD = "1\ta\t1\t1\ttrue\n1\tb\t2\t0.5\tfalse\n2\tc\t1\t1\tfalse\n2\td\t2\t0.5\ttrue\n"
RUN = "1\ta\t0\t0.9\ttrue\n1\tb\t0\t0.1\tfalse\n2\tc\t0\t0.7\ttrue\n2\td\t0\t0.2\tfalse\n"


@pytest.fixture
def evaluate(cli, tmp_path):
    def call(run, *options, gold=GOLD):
        (tmp_path / "gold").write_text(gold, "utf-8", newline="")
        (tmp_path / "run").write_text(run, "utf-8", newline="")
        return cli("evaluate", tmp_path / "gold", tmp_path / "run", *options)

    return call


@pytest.mark.parametrize(
    "run",
    [
        RUN,
        "\ufeff" + RUN.replace("\n", "\r\n\r\n"),
        RUN.upper()
        .replace("\tA", "\ta")
        .replace("\tB", "\tb")
        .replace("\tC", "\tc")
        .replace("\tD", "\td"),
        RUN.replace("\t", "  "),
        RUN.replace("\t", ";"),
        RUN.replace("\t", ";").replace(".", ","),
        RUN.replace("0.9", "9,00E+00"),
        RUN.replace("0.9", "9.00E+00"),
        "".join(reversed(RUN.splitlines(keepends=True))),
        "My run\n\nQuery ID,Candidate ID,Rank,Score,Relevant\n" + RUN.replace("\t", ","),
    ],
)
def test_a_run_as_people_save_it(evaluate, run):
    [scores] = evaluate(run, "--json").json()
    assert (scores["map"], scores["accuracy"], scores["f1"]) == (0.75, 0.5, 0.5)


def test_trec_qrels_and_runs(evaluate):
    qrels = "1 0 a 2\n1 0 b 0\n2 0 c 0\n2 0 d 1\n"
    done = evaluate(
        "1 Q0 a 1 9 x\n1 Q0 b 2 1 x\n2 Q0 c 1 7 x\n2 Q0 d 2 2 x\n", "--json", gold=qrels
    )
    assert done.json()[0]["map"] == 0.75
    assert "accuracy" not in done.json()[0]
    assert not done.err


def test_a_first_line_that_holds_a_columns_title_is_no_header(evaluate):
    gold = GOLD.replace("true", "Relevant").replace("false", "Irrelevant")
    for name in ("thread", "#1"):
        ours, labels = (re.sub("(?m)^1", name, text) for text in (RUN, gold))
        assert evaluate(ours, "--json", gold=labels).json()[0]["map"] == 0.75


def test_ids_that_a_spreadsheet_wrote_as_decimals_match(evaluate):
    gold, run = (text.replace("\ta\t", "\t5\t") for text in (GOLD, RUN))
    run = re.sub(r"(?m)^(\d)", r"\1.0", run).replace("\t5\t", "\t5.0\t")
    assert evaluate(run, "--json", gold=gold).json()[0]["map"] == 0.75


def test_official_ties_keep_semevals_line_order_and_standard_ones_do_not(evaluate):
    tied = "1 b 0 1 true\n1 a 0 1 true\n2 d 0 1 true\n2 c 0 1 true\n"
    [scores] = evaluate(tied, "--json", "--per-query").json()
    assert [query["ap"] for query in scores["per_query"]] == [1, 0.5]
    assert [query["full_ap"] for query in scores["per_query"]] == [0.5, 1]


@pytest.mark.parametrize(
    ("run", "phrases"),
    [
        (RUN.replace("0.7", "NaN"), ["run, line 3", "not a finite number"]),
        (RUN.replace("0.7", "inf"), ["run, line 3", "not a finite number"]),
        (RUN.replace("0.7", "1,250"), ["run, line 3", "'1,250'", "like 0.25"]),
        (RUN.replace("false", "maybe"), ["run, line 2", "true or false"]),
        (RUN + "2\td\t0\t0.2\tfalse\n", ["run, line 5", "2/d appears twice"]),
        (RUN + "3\te\t0\t0.2\tfalse\n", ["3/e", "same data set"]),
        (RUN + "3\te\n", ["run, line 5", "2 fields"]),
        (RUN.partition("2\td")[0], ["2/d", "--missing"]),
        ("", ["empty"]),
    ],
)
def test_a_bad_run_is_refused(evaluate, run, phrases):
    evaluate(run).refused(*phrases)


def test_missing_pairs_can_be_skipped_or_scored_zero(evaluate):
    partial = RUN.partition("2\td")[0]
    skipped = evaluate(partial, "--missing=skip", "--json")
    assert skipped.json()[0]["map"] == 1
    assert "left out: 2" in skipped.err
    assert evaluate(partial, "--missing=zero", "--json").json()[0]["map"] == 0.5


def test_swapped_arguments_are_noticed(cli, tmp_path):
    cli("rerank", ARABIC, "--ranker=bm25", "-o", tmp_path / "run.pred")
    cli("evaluate", tmp_path / "run.pred", ARABIC).refused("named like a run", "GOLD first")


def test_several_runs_are_compared_beside_the_baselines(cli, tmp_path):
    runs = [tmp_path / f"{name}.pred" for name in ("bm25", "order", "tfidf")]
    for run in runs:
        cli("rerank", ARABIC, "--ranker", run.stem, "-o", run)
    text = cli("evaluate", ARABIC, *runs).out
    assert all(phrase in text for phrase in ("all false", "random", "intervals", "Holm p"))
    tests = [
        test
        for run in cli("evaluate", ARABIC, *runs, "--json").json()
        for test in run["comparisons"]
    ]
    assert len(tests) == 3
    assert all(test["p"] <= test["corrected_p"] <= 1 for test in tests)
