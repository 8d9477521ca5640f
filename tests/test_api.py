import pickle

import lxml.html
import pandas as pd
import pytest

import cqarank
from tests.support import ARABIC, ENGLISH


def test_every_public_name_exists():
    assert all(callable(getattr(cqarank, name)) for name in cqarank.__all__)


def test_a_frame_a_file_and_the_command_give_one_run(cli, tmp_path):
    run = cqarank.rerank(cqarank.read(ARABIC))
    pd.testing.assert_frame_equal(run, cqarank.rerank(ARABIC))
    cqarank.write_run(run, tmp_path / "run.pred")
    assert (tmp_path / "run.pred").read_text() == cli("rerank", ARABIC).out


def test_the_least_frame_will_do():
    pairs = pd.DataFrame(
        {"query_id": 7, "query": "fever", "candidate_id": [1, 2], "question": [None, "a fever"]}
    )
    assert cqarank.rerank(pairs).merge(pairs)["rank"].tolist() == [2, 1]
    assert cqarank.rerank(pairs, ["bm25", "tfidf"])["score"].tolist() == [0, 1]


def test_an_unknown_way_with_missing_pairs_is_refused():
    with pytest.raises(cqarank.InputError, match="did you mean 'skip'"):
        cqarank.evaluate(ARABIC, cqarank.rerank(ARABIC, "bm25"), missing="skips")


def test_the_case_of_a_choice_does_not_matter(tmp_path):
    assert len(cqarank.index([{"question": "gout"}], tmp_path, preset="FAST")) == 1


def test_a_missing_column_is_named():
    with pytest.raises(cqarank.InputError, match="no column named question"):
        cqarank.rerank(cqarank.read(ARABIC).drop(columns="question"))


def test_training_leaves_the_given_system_as_it_was():
    system = cqarank.build_system(preset="fast")
    before = cqarank.rerank(ARABIC, system)
    trained = cqarank.rerank(ARABIC, cqarank.train(ENGLISH, system))
    pd.testing.assert_frame_equal(cqarank.rerank(ARABIC, system), before)
    assert not trained["score"].equals(before["score"])


def test_named_runs_are_the_rows_of_an_evaluation():
    runs = {name: cqarank.rerank(ARABIC, name) for name in ("fast", "order")}
    table = cqarank.evaluate(cqarank.read(ARABIC), runs)
    assert table.loc["fast", "map"] > table.loc["order", "map"]


def test_another_package_adds_a_ranker(cli, tmp_path, monkeypatch):
    (tmp_path / "shouting.py").write_text(
        "import cqarank\n"
        "class Shouting(cqarank.Ranker):\n"
        "    kind = 'shouting'\n"
        "    def _score(self, threads):\n"
        "        return [len(text) for text in threads.texts('question')]\n"
    )
    (info := tmp_path / "shouting-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: shouting\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cqarank.rankers]\nshouting = shouting:Shouting\n")
    monkeypatch.syspath_prepend(tmp_path)
    cli("train", ARABIC, "--ranker=shouting", "-o", tmp_path / "model")
    run = cqarank.rerank(ARABIC, cqarank.load_model(tmp_path / "model"))
    assert run["score"].tolist() == cqarank.read(ARABIC)["question"].str.len().tolist()


def test_one_call_ranks_a_list_of_strings():
    texts = ["Why does my knee hurt?", "", "What helps a migraine?", "Why does my knee hurt?"]
    ranked = cqarank.rank("How is migraine treated?", texts, "bm25")
    assert ranked.index.tolist() == [2, 0, 1, 3]
    assert ranked["rank"].tolist() == [1, 2, 3, 4]
    assert cqarank.rank("How is migraine treated?", iter(texts))["text"].iloc[0] == texts[2]
    assert cqarank.rank("fever", []).empty
    for wrong in ("fever", [None]):
        with pytest.raises(cqarank.InputError, match="strings"):
            cqarank.rank("fever", wrong)


def test_results_show_as_tables_in_which_names_stay_text():
    name, threads = "<img src=x> & co", cqarank.read(ARABIC)
    evaluation = cqarank.evaluate(threads, {name: cqarank.rerank(threads, "bm25")})
    for result in (
        evaluation,
        pickle.loads(pickle.dumps(evaluation)),
        cqarank.search(threads, {name: "bm25", "b": "tfidf"}, folds=2),
        cqarank.tune(threads, {name: "bm25"}, {"k1": [1, 2]}, folds=2),
        cqarank.ablate(threads, "bm25", {name: "tfidf"}),
    ):
        page = lxml.html.fromstring(result._repr_html_())
        assert name in page.text_content()
        assert "MAP" in page.text_content()
        assert page.findall(".//table")
        assert not page.findall(".//img")
    assert type(evaluation[["map"]]) is pd.DataFrame
    evaluation["mine"] = 1
    assert "mine" in evaluation._repr_html_()
