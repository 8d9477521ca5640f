import shutil
import socket
import threading

import numpy as np
import pytest

import cqarank
from cqarank.combination.migration import upgraded
from cqarank.neural import running
from cqarank.rankers.bases import neural
from cqarank.rankers.registry import parse_spec
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, ENGLISH, ROOT, make_threads

library = pytest.importorskip("sentence_transformers")

QUERY = "ما علاج الصداع النصفي؟"
PAIRS = [("كيف أتخلص من الشقيقة؟", "تفيد المسكنات."), ("ما سبب ألم الركبة؟", "الخشونة غالبا.")]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Folders of small random networks, by the kind of ranker that takes them."""
    import torch
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"abcdefghijklmnopqrstuvwxyz"]
    words += [f"##{letter}" for letter in words[5:]]
    tokeniser = transformers.BertTokenizer({word: number for number, word in enumerate(words)})
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    config = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=1, num_labels=1, initializer_range=0.2, **sizes
    )
    torch.manual_seed(0)
    networks = {
        "dense": transformers.BertModel(config),
        "cross-encoder": transformers.BertForSequenceClassification(config),
    }
    folders = {kind: tmp_path_factory.mktemp(kind) for kind in networks}
    for kind, network in networks.items():
        network.save_pretrained(folders[kind])
        tokeniser.save_pretrained(folders[kind])
    return folders


@pytest.fixture(params=["dense", "cross-encoder"])
def kind(request):
    return request.param


def test_dense_equals_sentence_transformers():
    ranker = parse_spec("dense:precision=float32").fit(threads := make_threads((QUERY, PAIRS)))
    texts = [QUERY, *(question for question, _ in PAIRS)]
    vectors = library.SentenceTransformer(ranker.model_).encode(texts, normalize_embeddings=True)
    assert ranker.score(threads).scores == pytest.approx(vectors[1:] @ vectors[0], abs=1e-4)


ENGLISH_TEXTS = ["what treats a fever", "a fever needs rest", "my knee hurts " * 60, "hot", ""]
PROMPTS = {"query": "ask this: ", "document": "told: "}


def ours(model, options=""):
    threads = make_threads((ENGLISH_TEXTS[0], ENGLISH_TEXTS))
    spec = f"dense:model={model},precision=float32,tokens=8192,{options}"
    return rerank(parse_spec(spec), threads).scores


def theirs(model, query=None, document=None):
    model, unit = library.SentenceTransformer(str(model)), {"normalize_embeddings": True}
    documents = model.encode_document([t.strip() for t in ENGLISH_TEXTS], prompt=document, **unit)
    expected = documents @ model.encode_query(ENGLISH_TEXTS[0], prompt=query, **unit)
    return pytest.approx(expected, abs=1e-5)


@pytest.fixture(params=["plain", "prompt left out", "truncated", "static", "router"])
def prompted(request, tiny, tmp_path):
    """A model with prompts, of each build that reads them differently."""
    import torch
    from sentence_transformers.sentence_transformer import modules

    torch.manual_seed(0)
    body = modules.Transformer(str(tiny["dense"]))
    parts = [body, modules.Pooling(32, include_prompt=request.param != "prompt left out")]
    if request.param == "static":
        parts = [modules.StaticEmbedding(body.tokenizer, embedding_dim=16)]
    if request.param == "router":
        parts.append(modules.Router.for_query_document(*([modules.Dense(32, 8)] for _ in "qd")))
    size = 8 if request.param == "truncated" else None
    model = library.SentenceTransformer(modules=parts, prompts=PROMPTS, truncate_dim=size)
    model.save(str(tmp_path / "network"), create_model_card=False)
    return tmp_path / "network"


def test_dense_equals_encode_query_and_encode_document(prompted):
    assert ours(prompted) == theirs(prompted)
    assert ours(prompted) != theirs(prompted, "", "")
    assert ours(prompted, "query_prefix=q:,document_prefix=") == theirs(prompted, "q: ", "")


def test_e5_with_its_prefixes():
    e5, prefixes = "intfloat/e5-small-v2", "query_prefix=query:,document_prefix=passage:"
    assert ours(e5, prefixes) == theirs(e5, "query: ", "passage: ")


def test_a_model_with_prompts_is_fine_tuned_or_says_why_not(prompted, cli, tmp_path, request):
    done = cli("train", ENGLISH, f"--ranker=dense:model={prompted},epochs=1", "-o", tmp_path / "m")
    if request.node.callspec.id in ("static", "router"):
        done.refused("drop epochs")
        assert cli("rerank", ENGLISH, f"--ranker=dense:model={prompted},precision=bfloat16").out
    else:
        assert cli("rerank", ENGLISH, "--model", tmp_path / "m").code == 0
    weights = prompted / "model.safetensors"
    cli("rerank", ENGLISH, f"--ranker=dense:model={prompted}", "-o", weights).refused("an input")


def test_a_model_saved_before_prompts_still_reads_none():
    unprompted = {"@kind": "dense", "query_prefix": "", "document_prefix": ""}
    assert upgraded({"@kind": "dense"}) == unprompted
    assert upgraded({"@kind": "dense", "prompted_": True}) == {"@kind": "dense"}


def test_a_torch_that_cannot_say_what_the_processor_has_gets_float32(monkeypatch):
    monkeypatch.delattr("torch.cpu._is_avx512_bf16_supported")
    monkeypatch.setattr(running, "best_device", lambda: "cpu")
    assert not running.uses_bfloat16()


def test_the_cross_encoder_equals_sentence_transformers():
    threads = make_threads((QUERY, PAIRS))
    ranker = parse_spec("cross-encoder:precision=float32").fit(threads)
    expected = library.CrossEncoder(ranker.model_).predict(
        [(QUERY, " ".join(pair)) for pair in PAIRS], activation_fn=lambda logits: logits
    )
    assert ranker.score(threads).scores == pytest.approx(expected, abs=1e-3)


def test_the_default_model_suits_the_language(example):
    assert "multilingual" in parse_spec("dense").fit(example.threads).model_
    assert "multilingual" not in parse_spec("dense:side=translation").fit(example.threads).model_


def test_greetings_and_a_long_story_leave_room_for_the_topic(kind, tiny):
    story = " and so on" * 9_000
    questions = [f"fever{story}", f"Hello doctor, fever{story} again", f"knee{story}"]
    ranker = parse_spec(f"{kind}:model={tiny[kind]},precision=float32")
    plain, chatty, other = rerank(ranker, make_threads((f"hot{story}", questions))).scores
    assert plain == pytest.approx(chatty, abs=1e-6) != other


def test_bfloat16_stays_close_to_float32(kind, tiny):
    exact, halved = (
        cqarank.rerank(ENGLISH, f"{kind}:model={tiny[kind]},precision={precision}")["score"]
        for precision in ("float32", "bfloat16")
    )
    assert not exact.equals(halved)
    assert exact.corr(halved) > 0.98


def test_cached_work_needs_no_network(kind, tiny, monkeypatch):
    spec = f"{kind}:model={tiny[kind]}"
    first = cqarank.rerank(ENGLISH, spec)
    monkeypatch.setattr(neural, "_load_network", None)
    assert cqarank.rerank(ENGLISH, spec).equals(first)


def test_no_cache_writes_nothing(cli, tiny, empty_cache):
    assert cli("rerank", ENGLISH, f"--ranker=dense:model={tiny['dense']}", "--no-cache").code == 0
    assert not list(empty_cache.iterdir())


def test_fine_tuning_learns_and_is_saved(kind, tiny, tmp_path):
    plain = f"{kind}:model={tiny[kind]}"
    model = cqarank.train(ENGLISH, f"{plain},epochs=20,rate=0.003")
    cqarank.save_model(model, tmp_path / "model")
    reloaded = cqarank.build_system(model=tmp_path / "model", cache=False)
    runs = [cqarank.rerank(ENGLISH, system) for system in (plain, model, reloaded)]
    before, after, again = cqarank.evaluate(ENGLISH, runs)["map"]
    assert again == after > before + 0.1


@pytest.mark.parametrize("lost", ["model.safetensors", "tokenizer.json", "config.json"])
def test_a_model_that_cannot_load_is_an_error(cli, kind, tiny, tmp_path, lost):
    for file in tiny[kind].iterdir():
        if file.name not in (lost, "vocab.txt"):
            (tmp_path / file.name).write_bytes(file.read_bytes())
    cli("rerank", ARABIC, f"--ranker={kind}:model={tmp_path}").refused("cannot load the model")


def test_a_model_with_no_scoring_head_is_an_error(cli, tiny):
    cli("rerank", ARABIC, f"--ranker=cross-encoder:model={tiny['dense']}").refused("random")


def test_a_downloaded_model_opens_no_connection(monkeypatch):
    ranker, threads = parse_spec("dense:cache=false"), make_threads(("fever", ["hot", "knee"]))
    first = rerank(ranker, threads).scores
    neural._load_network.cache_clear()
    attempts, left_by_other_tests = [], {*threading.enumerate()} - {threading.current_thread()}
    monkeypatch.setattr(
        socket.socket, "connect", lambda *_: attempts.append(threading.current_thread())
    )
    assert np.array_equal(rerank(ranker, threads).scores, first)
    assert left_by_other_tests.issuperset(attempts)


def nudge_weights(folder):
    """As a little more fine-tuning would."""
    import torch
    from safetensors.torch import load_file, save_file

    torch.manual_seed(0)
    weights = load_file(folder / "model.safetensors")
    nudged = {name: each + 0.002 * torch.randn_like(each) for name, each in weights.items()}
    save_file(nudged, folder / "model.safetensors", {"format": "pt"})


def test_a_saved_model_refuses_a_changed_network_and_not_a_copy(cli, kind, tiny, tmp_path):
    network, model = shutil.copytree(tiny[kind], tmp_path / "network"), tmp_path / "model"
    assert cli("train", ENGLISH, f"--ranker={kind}:model={network}", "-o", model).code == 0
    expected = cli("rerank", ENGLISH, "--model", model).out
    nudge_weights(network)
    cli("rerank", ENGLISH, "--model", model).refused(network, "has changed", "`train`")
    released = cqarank.load_model(model)
    del released.probe_outputs_  # As in a manifest of an earlier release.
    assert len(cqarank.rerank(ENGLISH, released)) == len(expected.splitlines())
    shutil.copy(tiny[kind] / "model.safetensors", network)
    (network / "README.md").write_text("Notes")
    assert cli("rerank", ENGLISH, "--model", model).out == expected


@pytest.mark.parametrize("prompted", ["plain"], indirect=True)
def test_an_index_refuses_a_network_whose_prompt_has_changed(cli, prompted, tmp_path):
    archive, index = ROOT / "examples" / "archive.csv", tmp_path / "index"
    assert cli("index", archive, "--embeddings", prompted, "-o", index).code == 0
    assert cli("ask", index, "iron").code == 0
    settings = prompted / "config_sentence_transformers.json"
    settings.write_text(settings.read_text().replace("told", "answer"))
    cli("ask", index, "iron").refused("has changed", "`index`")
    assert cli("index", archive, "--embeddings", prompted, "-o", index).code == 0
    assert cli("ask", index, "iron").code == 0


def test_a_cross_encoder_reads_its_saved_prompt(tiny, tmp_path):
    prompts = {"prompts": {"rank": "is this useful "}, "default_prompt_name": "rank"}
    library.CrossEncoder(str(tiny["cross-encoder"]), **prompts).save(str(tmp_path))
    query, posts = ENGLISH_TEXTS[0], ENGLISH_TEXTS[:2]
    expected = library.CrossEncoder(str(tmp_path)).predict(
        [(query, post) for post in posts], activation_fn=lambda logits: logits
    )
    plain, prompted = (
        rerank(
            parse_spec(f"cross-encoder:model={m},precision=float32"), make_threads((query, posts))
        )
        for m in (tiny["cross-encoder"], tmp_path)
    )
    assert prompted.scores == pytest.approx(expected, abs=1e-5) != plain.scores
