"""Inside real PyTerrier pipelines, which need neither Java nor a download."""

import pytest

import cqarank
from cqarank.errors import InputWarning
from tests.support import ARABIC

pt = pytest.importorskip("pyterrier")
ir_measures = pytest.importorskip("ir_measures")

PAIRS = cqarank.read(ARABIC).rename(
    columns={"query_id": "qid", "candidate_id": "docno", "question": "text"}
)
QRELS = PAIRS[["qid", "docno", "label"]].astype({"label": int})
TOPICS = PAIRS[["qid", "query"]].drop_duplicates()
RESULTS = pt.model.add_ranks(
    PAIRS[["qid", "query", "docno", "text", "answer"]].assign(
        # Its retrievers give a docid too: the document's place in the index.
        score=-PAIRS["position"].astype(float),
        source="forum",
        docid=range(len(PAIRS)),
    )
)
RETRIEVER = pt.Transformer.from_df(RESULTS)


def stage(system):
    return pt.apply.generic(lambda results: cqarank.rerank(results, system))


def test_a_stage_keeps_pyterriers_data_model():
    ranked = (RETRIEVER >> stage("fast"))(TOPICS)
    assert set(ranked.columns) == {*RESULTS.columns, "decision"}
    assert ranked["rank"].tolist() == pt.model.add_ranks(ranked.copy())["rank"].tolist()
    assert ranked.groupby("qid")["rank"].is_monotonic_increasing.all()
    assert len(ranked.merge(RESULTS, on=["qid", "docno", "text", "answer"])) == len(RESULTS)
    best = ((RETRIEVER >> stage("fast")) % 1)(TOPICS)
    assert best["score"].tolist() == ranked.groupby("qid", sort=False)["score"].max().tolist()
    assert set(stage("fast")(RESULTS.head(0)).columns) == set(ranked.columns)


def test_an_experiment_agrees_with_evaluate():
    # The warning shows that the qrels were read as labels.
    with pytest.warns(InputWarning, match="these labels did not improve"):
        model = cqarank.train(RESULTS, gold=QRELS)
    pipelines = {"engine": RETRIEVER, "model": RETRIEVER >> stage(model) >> stage("bm25")}
    measures = [ir_measures.AP, ir_measures.nDCG @ 3]
    theirs = pt.Experiment(list(pipelines.values()), TOPICS, QRELS, measures, names=list(pipelines))
    runs = {name: pipeline(TOPICS) for name, pipeline in pipelines.items()}
    ours = cqarank.evaluate(QRELS, runs, metrics=measures)
    for name in map(str, measures):
        assert ours[name].tolist() == pytest.approx(theirs[name].tolist())


def test_a_fusion_and_a_written_run_go_by_docno(tmp_path):
    fused = cqarank.fuse([RESULTS, stage("bm25")(RESULTS)])
    assert sorted(fused["docno"]) == sorted(RESULTS["docno"])
    cqarank.write_run(RESULTS, tmp_path / "engine.run")
    assert set(pt.io.read_results(str(tmp_path / "engine.run"))["docno"]) == set(RESULTS["docno"])


def test_decisions_and_labels_are_never_taken_for_each_other():
    ranked = stage("bm25")(RESULTS)
    with pytest.raises(cqarank.InputError, match="no labels"):
        cqarank.crossval(ranked)
    labelled = stage("bm25")(RESULTS.assign(relevant=PAIRS["label"] > 0))
    assert labelled["relevant"].sum() == (PAIRS["label"] > 0).sum()
    accuracies = cqarank.evaluate(QRELS, [ranked, labelled], metrics="accuracy")["accuracy"]
    assert accuracies.iloc[0] == accuracies.iloc[1] < 1


def test_a_pyterrier_scorer_is_a_ranker():
    scorer = pt.apply.doc_score(lambda row: len(row["text"]))

    def longest(pairs):
        return scorer(
            pairs.rename(columns={"query_id": "qid", "candidate_id": "docno"}).assign(
                text=pairs["question"]
            )
        )

    ranked = cqarank.rerank(RESULTS, longest)
    assert ranked["score"].tolist() == ranked["text"].str.len().tolist()
    found = cqarank.ablate(RESULTS, "bm25", longest, metrics=ir_measures.AP, gold=QRELS)
    assert list(found.frame().index) == ["the whole system", "with longest"]


def test_ir_measures_takes_what_rerank_gives():
    pairs = RESULTS.drop(columns="docid").rename(columns={"qid": "query_id", "docno": "doc_id"})
    qrels = QRELS.set_axis(["query_id", "doc_id", "relevance"], axis=1)
    run = cqarank.rerank(pairs, "bm25")
    ours = cqarank.evaluate(qrels, run, metrics="AP")["AP"].iloc[0]
    assert ir_measures.AP.calc_aggregate(qrels, run) == pytest.approx(ours)
