"""Reranking a TREC run, with its queries and documents in other files."""

import gzip
import json

import pytest

import cqarank

QUERIES = {"1": "what treats a fever", "02": "knee pain", "unused": "rash"}
DOCUMENTS = {
    "d1": ("Knees", 'A "worn knee gives pain'),
    "d2": ("", "Rest treats a fever, and <5 days is usual"),
    "d3": ("Fever", "It is common"),
    "unused": ("Rash", "Cream"),
}
RUN = "1 Q0 d3 2 1.5 x\n1 Q0 d1 1 2.5 x\n1 Q0 d2 3 0.5 x\n02 Q0 d2 1 9 x\n02 Q0 d1 2 8 x\n"


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


FORMS = {
    "beir": (
        lines(json.dumps({"_id": n, "text": t, "metadata": {}}) for n, t in QUERIES.items()),
        lines(json.dumps({"_id": n, "title": a, "text": b}) for n, (a, b) in DOCUMENTS.items()),
    ),
    "ms marco and pyserini": (
        lines(f"{n}\t{t}" for n, t in QUERIES.items()),
        lines(json.dumps({"id": n, "contents": f"{a}\n{b}"}) for n, (a, b) in DOCUMENTS.items()),
    ),
    "bare lines": (
        "\ufeff" + lines(f"{n}\t{t}\r\n" for n, t in QUERIES.items()),
        lines(f"{n}\t{a}\t{b}" for n, (a, b) in DOCUMENTS.items()),
    ),
    "tables": (
        lines(["My topics", "QID;Query", *(f"{n};{t}" for n, t in QUERIES.items())]),
        lines(
            ["docno\ttext\ttitle", *(f"{n}\t{quoted(b)}\t{a}" for n, (a, b) in DOCUMENTS.items())]
        ),
    ),
    "trec": (
        lines(
            f"<top>\n<num> Number: {n}\n<title> {t}\n<desc> More</top>" for n, t in QUERIES.items()
        ),
        lines(
            f"<DOC>\n<DOCNO> {n} </DOCNO>\n<HL>{a}</HL><TEXT>\n{b}\n</TEXT></DOC>"
            for n, (a, b) in DOCUMENTS.items()
        ),
    ),
}


@pytest.fixture
def files(tmp_path):
    def write(queries, documents):
        (tmp_path / "run").write_text(RUN)
        (tmp_path / "queries").write_text(queries, "utf-8")
        (tmp_path / "documents").write_bytes(gzip.compress(documents.encode()))
        return [tmp_path / "run", *(f"--{n}={tmp_path / n}" for n in ("queries", "documents"))]

    return write


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pairs(form, files, tmp_path):
    run, *_ = files(*FORMS[form])
    pairs = cqarank.read(run, queries=tmp_path / "queries", documents=tmp_path / "documents")
    ids = [("1", "d1", 1), ("1", "d3", 2), ("1", "d2", 3), ("02", "d2", 1), ("02", "d1", 2)]
    assert list(pairs[["query_id", "candidate_id", "position"]].itertuples(False, None)) == ids
    assert pairs["query"].tolist() == [QUERIES[query] for query, _, _ in ids]
    words = [" ".join(DOCUMENTS[name]).split() for _, name, _ in ids]
    assert pairs["question"].str.split().tolist() == words


def test_a_trec_run_comes_back_reranked(files, cli, tmp_path):
    arguments = files(*FORMS["beir"])
    qrels, output, model = tmp_path / "test.tsv", tmp_path / "out.txt", tmp_path / "model"
    qrels.write_text("query-id\tcorpus-id\tscore\n1\td2\t1\n02\td1\t1\n")
    texts = {name: tmp_path / name for name in ("queries", "documents")}
    cqarank.save_model(cqarank.train(arguments[0], "bm25", **texts), model)
    for system in (["--ranker=bm25"], ["--model", model], ["--ranker=order", "--then=bm25"]):
        assert cli("rerank", *arguments, *system, "-o", output).code == 0
        assert output.read_text().startswith("1 Q0 d2 1 ")
        assert cqarank.evaluate(qrels, [arguments[0], output], metrics=["P@1"])["P@1"].tolist() == [
            0,
            1,
        ]


def test_what_is_missing_or_ambiguous_is_named(files, cli):
    queries, documents = FORMS["bare lines"]
    cli("rerank", *files(queries, documents)[:2]).refused("both --queries and --documents")
    cli("rerank", *files(queries, "d1\ttext\n")).refused("documents: it lacks 2 ids", "d3, d2")
    cli("rerank", *files("1\tfever\n", documents)).refused("queries: it lacks 1 id", "02")
    cli("rerank", *files(queries, documents + "d1\tother\n")).refused("line 5", "another text")
    cli("rerank", *files(queries, documents + "stray\n")).refused("line 5", "no tab")
    cli("rerank", *files(queries, '{"_id": "d1", "words": "a"}')).refused("line 1", "has no")
    titles = files(queries, documents=f"id\ttitle\twords\n{documents}")
    assert "only titles are read" in cli("rerank", *titles, "--ranker=bm25").err
