"""Other rerank services' requests, from their real clients."""

import pytest

from tests.support import ARABIC

QUERY = "What is the treatment for migraine?"
DOCUMENTS = [
    "What causes hair loss?",
    "Migraine runs in families.",
    "The treatment for migraine is ibuprofen and rest.",
    "",
    "What causes hair loss?",
]
TOKEN = "made-up-token"


@pytest.fixture(scope="module")
def api(serve_for_module):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CQARANK_TOKEN", TOKEN)
        patch.setenv("no_proxy", "127.0.0.1")
        server = serve_for_module("--api-only", "--order=use")
        server.headers["Authorization"] = f"Bearer {TOKEN}"
        yield server


def ranked(server, documents, query=QUERY, **more):
    reply = server.post("/v2/rerank", json={"query": query, "documents": documents, **more})
    return [(each["index"], each["relevance_score"]) for each in reply.json()["results"]]


def test_every_form_gives_one_ranking(api):
    expected = ranked(api, DOCUMENTS)
    indices, scores = zip(*expected, strict=True)
    assert set(indices[:2]) == {1, 2}
    assert sorted(indices) == [0, 1, 2, 3, 4]
    assert list(scores) == sorted(scores, reverse=True)
    assert 0 <= min(scores) < max(scores) <= 1
    assert ranked(api, [{"text": text, "url": "x"} for text in DOCUMENTS]) == expected
    assert ranked(api, [{"text": text, "question": "Why?"} for text in DOCUMENTS]) == expected
    assert ranked(api, [{"question": text} for text in DOCUMENTS]) == expected
    assert ranked(api, [{"Body": text} for text in DOCUMENTS], rank_fields=["Body"]) == expected
    assert ranked(api, DOCUMENTS, top_n=2, model="any") == expected[:2]
    assert ranked(api, DOCUMENTS, top_n=99) == ranked(api, DOCUMENTS, top_n=None) == expected
    assert ranked(api, DOCUMENTS, top_k=2) == expected[:2]
    assert ranked(api, []) == []
    jina = {"query": QUERY, "documents": DOCUMENTS, "top_n": 1, "return_documents": True}
    text = DOCUMENTS[indices[0]]
    best = {"index": indices[0], "relevance_score": scores[0], "document": {"text": text}}
    for path in ("/v1/rerank", "/rerank"):
        assert api.post(path, json=jina).json() == {"results": [best]}
    tei = {"query": QUERY, "texts": DOCUMENTS, "truncate": True}
    assert api.post("/rerank", json=tei).json() == [{"index": n, "score": s} for n, s in expected]
    assert len(api.post("/rerank", json=tei | {"top_n": 2}).json()) == 2
    assert api.post("/rerank", json=tei | {"return_text": True}).json()[0]["text"] == text


@pytest.mark.parametrize("ranker", ["bm25", "length"])
def test_any_ranker_s_scores_lie_between_0_and_1(ranker, serve):
    server = serve("--api-only", f"--ranker={ranker}")
    server.headers["Authorization"] = f"Bearer {TOKEN}"
    indices, scores = zip(*ranked(server, DOCUMENTS, DOCUMENTS[2]), strict=True)
    own_indices, own = zip(*ranked(server, DOCUMENTS, DOCUMENTS[2], raw_scores=True), strict=True)
    assert min(own) < 0 or max(own) > 1
    assert 0 <= min(scores) < max(scores) <= 1
    assert (indices, len(set(scores))) == (own_indices, len(set(own)))


def test_info_says_that_this_is_a_reranker(api):
    assert list(api.get("/info").json()["model_type"]) == ["reranker"]


def test_the_order_of_documents_counts_for_nothing(api, serve, cli, example, tmp_path):
    assert cli("train", ARABIC, "--order=use", "-o", tmp_path).code == 0
    for server in (api, serve("--api-only", "--model", tmp_path)):
        server.headers["Authorization"] = f"Bearer {TOKEN}"
        for thread in example.threads:
            posts = [{"question": c.question, "answer": c.answer} for c in thread.candidates]
            forward, backward = (ranked(server, posts[::step], thread.query) for step in (1, -1))
            mirrored = {len(posts) - 1 - index: score for index, score in backward}
            assert mirrored == pytest.approx(dict(forward), abs=1e-6)


@pytest.mark.parametrize("client", ["Client", "ClientV2"])
def test_the_cohere_client(api, client):
    cohere = pytest.importorskip("cohere")

    def rerank(key):
        service = getattr(cohere, client)(api_key=key, base_url=str(api.base_url))
        return service.rerank(model="rerank-v3.5", query=QUERY, documents=DOCUMENTS, top_n=3)

    results = [(each.index, each.relevance_score) for each in rerank(TOKEN).results]
    assert results == ranked(api, DOCUMENTS)[:3]
    with pytest.raises(cohere.UnauthorizedError):
        rerank("another")


def test_langchain_s_reranker(api):
    langchain = pytest.importorskip("langchain_cohere")
    from langchain_core.documents import Document

    address = {"cohere_api_key": TOKEN, "base_url": str(api.base_url)}
    reranker = langchain.CohereRerank(model="rerank-v3.5", top_n=2, **address)
    kept = reranker.compress_documents(list(map(Document, DOCUMENTS)), QUERY)
    assert [(each.page_content, each.metadata["relevance_score"]) for each in kept] == [
        (DOCUMENTS[index], score) for index, score in ranked(api, DOCUMENTS)[:2]
    ]


@pytest.mark.parametrize("options", ["/v2/rerank", "/rerank,api=tei"])
def test_our_own_service_ranker(api, serve, options, monkeypatch):
    monkeypatch.setenv("CQARANK_SERVICE_KEY", TOKEN)
    relay = serve("--api-only", f"--ranker=service:url={api.base_url}{options}")
    relay.headers["Authorization"] = f"Bearer {TOKEN}"
    assert dict(ranked(relay, DOCUMENTS[:3])) == pytest.approx(dict(ranked(api, DOCUMENTS[:3])))
