import gzip
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.errors import InputError
from cqarank.rankers.registry import parse_spec
from cqarank.systems.building import load_model
from cqarank.terminology.wordnet import WordNet
from cqarank.text.pair_measures import ngrams, overlaps
from cqarank.text.tokens import Tokens
from cqarank.threads import Labels
from cqarank.workflows.ranking import train
from tests.support import ARABIC, ENGLISH, make_threads

needs_wn = pytest.mark.skipif(not find_spec("wn"), reason="wn is not installed")

SYNSETS = {"headache": "a", "cephalalgia": "a", "صُدَاع": "b", "knee": "c", "head ache": "c"}
ENTRIES = "".join(
    f'<LexicalEntry id="e{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
    f'<Sense id="s{n}" synset="{synset}"/></LexicalEntry>'
    for n, (word, synset) in enumerate(SYNSETS.items())
)
WORDNET = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="t" label="Test" language="en" email="" license="" version="1">
{ENTRIES}
<Synset id="a" ili="i1"/><Synset id="b" ili="i1"/><Synset id="c" ili=""/>
</Lexicon></LexicalResource>"""


def features_of(threads, spec="lexical"):
    features = parse_spec(spec).fit(threads).features(threads)
    return {name: values.tolist() for name, values in features.items()}


def test_features_have_the_values_that_counting_gives():
    found = features_of(
        make_threads(("red swollen knee", ["swollen knee", "knee red tooth gum", ""]))
    )
    assert found["shallow: query's words in the question"] == pytest.approx([2 / 3, 2 / 3, 0])
    assert found["shallow: question's words in the query"] == [1, 0.5, 0]
    assert found["shallow: query's bigrams in the question"] == [0.5, 0, 0]
    assert found["shallow: word common subsequence"] == pytest.approx([2 / 3, 1 / 4, 0])
    assert found["shallow: word edit similarity"] == pytest.approx([2 / 3, 1 / 4, 0])
    assert {name.partition(":")[0] for name in found} == {"shallow", "vectorial", "domain"}


@given(st.lists(st.text("abc", max_size=8), min_size=2, max_size=6), st.integers(2, 4))
def test_ngram_overlaps_equal_those_of_sets(texts, length):
    tokens, rows = Tokens.of_lists(texts), np.arange(len(texts))
    grams = ngrams(tokens.take(rows[:1]), tokens.take(rows[1:]), length)
    query, *others = ({t[i : i + length] for i in range(len(t) - length + 1)} for t in texts)
    expected = [len(query & other) / max(len(query), 1) for other in others]
    assert overlaps(*grams, 0 * rows[1:])[0].tolist() == pytest.approx(expected)


def test_confidence_weighs_a_label(example):
    doubted = np.arange(len(example.labels.grades)) % 3 == 0

    def weights(confidence, grades):
        labels = Labels(grades, np.where(doubted, confidence, 1.0))
        return train(parse_spec("lexical"), replace(example, labels=labels)).weights()

    grades = example.labels.grades
    flipped = np.where(doubted, grades == 0, grades)
    assert weights(0, flipped) == pytest.approx(weights(0, grades))
    assert weights(0.5, flipped) != pytest.approx(weights(0.5, grades))


def test_the_translation_side_is_the_english_file(cli):
    beside = ["--ranker", "lexical:side=translation", "--translation", ENGLISH]
    translated = cli("crossval", ARABIC, *beside).out
    assert translated == cli("crossval", ENGLISH, "--ranker", "lexical").out != ""
    cli("rerank", ARABIC, "--ranker", "lexical").refused("must learn from labels")


def test_a_model_keeps_the_users_terms_and_shows_their_weights(cli, tmp_path):
    terms, model = tmp_path / "terms.csv", tmp_path / "model"
    terms.write_text("id,category,english\nzorb,gadget,zorbscope|zorbmeter\n")
    cli("train", ARABIC, "-o", model, "--ranker", "lexical", "--ranker", "bm25", "--lexicon", terms)
    terms.unlink()
    name = "domain: query's gadget terms in the candidate"
    _, lexical, _ = load_model(model).parts()
    threads = make_threads(("my zorbscope", ["a knee", "a zorbmeter"]))
    assert lexical.features(threads)[name].tolist() == [0, 1]
    parts = cli("inspect", model, "--json").json()
    assert [part["weights"] for part in parts] == [{}, lexical.weights(), {}]
    assert name in cli("inspect", model).out
    cli("inspect", tmp_path).refused("no model here")


@needs_wn
def test_a_wordnet_joins_synonyms_and_stays_in_the_model(cli, tmp_path):
    path, model = tmp_path / "wordnet.xml.gz", tmp_path / "model"
    path.write_bytes(gzip.compress(WORDNET.encode()))
    words = Tokens.of_lists([["headache"], ["صداع"], ["knee"], ["unheard"]])
    assert WordNet.read([path]).synsets(words).lists() == [["i1"], ["i1"], ["c"], []]
    cli("train", ENGLISH, "-o", model, "--ranker", f"lexical:wordnet={path}")
    path.unlink()
    features = load_model(model).features(make_threads(("headaches", ["cephalalgia", "knee", ""])))
    assert features["shallow: query's synsets in the question"].tolist() == [1, 0, 0]


@needs_wn
@pytest.mark.parametrize(
    "content", ["", "knee", WORDNET[:-60], WORDNET.replace("writtenForm", "x")]
)
def test_a_broken_wordnet_is_refused(content, tmp_path):
    (tmp_path / "wordnet.xml").write_text(content, "utf-8")
    with pytest.raises(InputError, match="WordNet"):
        WordNet.read([tmp_path / "wordnet.xml"])
