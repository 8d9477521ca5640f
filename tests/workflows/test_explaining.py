import json

import numpy as np
import pytest
from scipy.special import expit

from cqarank.formats.json_lines import ranking_objects
from cqarank.reports.explanation import explanation_tables
from cqarank.reports.pages import write_report
from cqarank.reports.ranking_page import ranking_page
from cqarank.systems.building import build_system, load_model, save_model
from cqarank.threads import UNLABELLED, Candidate, Dataset, Labels, Thread, Threads
from cqarank.workflows.explaining import explain
from cqarank.workflows.ranking import ready_for, rerank, train
from tests.support import make_threads

SYSTEMS = {"fast": {}, "fusion": {"rankers": ["bm25", "rules"]}, "single": {"rankers": ["bm25"]}}


def explained(threads, lexicon=(), **choice):
    return explain(ready_for(build_system(**choice), threads), threads, lexicon=lexicon)


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_ranking_is_reranks_and_the_contributions_add_up_to_it(name, example):
    records = list(explained(example.threads, **SYSTEMS[name]).records())
    plain = ranking_objects(rerank(build_system(**SYSTEMS[name]), example.threads))
    assert json.loads(json.dumps(records, allow_nan=False)) == records
    for record, expected in zip(records, plain, strict=True):
        pairs = zip(record["candidates"], expected["candidates"], strict=True)
        for rank, (candidate, ranked) in enumerate(pairs, 1):
            assert ranked.items() | {("rank", rank)} <= {
                (key, candidate[key]) for key in ("id", "score", "relevant", "rank")
            }
            total = sum(part["contribution"] for part in candidate["members"].values())
            assert (expit(total) if name == "fast" else total) == pytest.approx(ranked["score"])


def test_a_members_score_is_what_it_gives_alone(example):
    together = explained(example.threads, **SYSTEMS["fusion"]).record(2)["candidates"]
    alone = explained(example.threads, **SYSTEMS["single"]).record(2)["candidates"]
    scores = {each["id"]: each["members"]["bm25"]["score"] for each in together}
    assert scores == {each["id"]: each["score"] for each in alone}


def test_terms_and_rules_have_their_places():
    pair = ("😀 ما علاج الشقيقة؟ لا يوجد غثيان", "العلاج هو Ibuprofen")
    threads = make_threads(("ما علاج الصداع النصفي", [pair]))
    record = explained(threads, rankers=["bm25"]).record(0)
    [candidate] = record["candidates"]
    terms = {term["text"]: term for term in candidate["terms"]}
    assert all(candidate[t["field"]][t["start"] : t["end"]] == text for text, t in terms.items())
    assert [text for text, term in terms.items() if term["shared"]] == ["الشقيقة"]
    assert [text for text, term in terms.items() if term["negated"]] == ["غثيان"]
    assert [(term["field"], term["shared"]) for term in record["terms"]] == [("query", True)]
    assert {rule["type"] for rule in record["rules"]} == {"treatment"}
    assert {(rule["kind"], rule["field"]) for rule in candidate["rules"]} == {
        ("question", "question"),
        ("answer", "answer"),
    }


def test_a_conflict_is_named_in_the_record_the_table_and_the_page(tmp_path):
    threads = make_threads(
        ("Is acne common?", ["Is acne rare?"]),
        ("Low blood sugar at night", ["Hypoglycaemia at night", "High blood sugar at night"]),
    )
    explanation = explained(threads, rankers=["bm25"])
    differs = {each["id"]: each["differs"] for each in explanation.record(1)["candidates"]}
    assert differs == {"1": [], "2": [["Low", "High"]]}
    notes = [table.note for table in explanation_tables(explanation)]
    assert notes[2].endswith(""" In 2, "High" differs from the query's "Low".""")
    dataset = Dataset(threads, Labels(np.full(3, UNLABELLED), np.ones(3)))
    write_report(
        tmp_path / "why.html", ranking_page(explanation.records(), explanation.run, dataset)
    )
    page = (tmp_path / "why.html").read_text("utf-8")
    assert page.count("differs: ") == 1
    assert "differs: <bdi>High</bdi>, where the query has <bdi>Low</bdi>" in page


def test_a_model_explains_with_its_own_terms(example, tmp_path):
    terms = tmp_path / "own.csv"
    terms.write_text("id,category,english\nzorbex,drug,zorbex\n")
    system = build_system(rankers=["rules"], lexicon=[terms])
    save_model(train(system, example), tmp_path / "model")
    threads = make_threads(("is zorbex safe", ["zorbex"]))
    given = explained(threads, lexicon=[terms], rankers=["bm25"])
    terms.unlink()
    for explanation in (given, explain(load_model(tmp_path / "model"), threads)):
        assert [term["concept"] for term in explanation.record(0)["terms"]] == ["zorbex"]


def test_many_threads_and_empty_ones_keep_their_order():
    threads = make_threads(*[(f"fever {n}", ["fever"] * (n % 3)) for n in range(230)])
    explanation = explained(threads, rankers=["bm25", "tfidf"])
    records = list(explanation.records())
    assert [len(record["candidates"]) for record in records] == [n % 3 for n in range(230)]
    assert records[227] == explanation.record(227)


def test_the_tables_name_members_terms_and_rules(example):
    tables = explanation_tables(explained(example.threads, **SYSTEMS["fusion"]))
    findings, members = next(tables).text(), next(tables)
    assert "migraine" in findings
    assert "ar.treatment" in findings
    assert members.header == ["rank", "id", "bm25", "rules"]


def test_terms_joined_without_spaces_are_explained_in_linear_space(cli, tmp_path):
    question = "صداع،" * 12_000 + "&amp;"
    thread = {"id": "1", "query": "صداع", "candidates": [{"id": "a", "question": question}]}
    (tmp_path / "in.jsonl").write_text(json.dumps(thread))
    written = tmp_path / "out.jsonl"
    assert (
        cli("rerank", tmp_path / "in.jsonl", "--ranker=terms", "--explain", "-o", written).code == 0
    )
    line = written.read_text("utf-8")
    record = json.loads(line)
    assert [term["text"] for term in record["candidates"][0]["terms"]] == ["صداع"] * 12_000
    assert line == json.dumps(record, ensure_ascii=False) + "\n"


def test_tied_pairs_are_listed_as_they_are_judged():
    candidates = tuple(Candidate(name, "same words", "") for name in "bca")
    threads = Threads((Thread("q", "same words", candidates),))
    record = explain(ready_for(build_system(rankers=["bm25"]), threads), threads).record(0)
    assert [each["id"] for each in record["candidates"]] == ["c", "b", "a"]
