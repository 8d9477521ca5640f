"""The rankers that compare words, beside the libraries that do the same."""

import bm25s
import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from cqarank.rankers.registry import parse_spec
from cqarank.text.analysers import analysed
from cqarank.workflows.ranking import rerank
from tests.support import make_threads


def scores(spec, threads):
    return rerank(parse_spec(spec), threads).scores


@pytest.mark.parametrize("field", ["question", "answer", "both"])
def test_bm25_equals_bm25s_on_the_same_tokens(dev, field):
    threads = dev.threads.take(range(40))
    text, peer = analysed(threads, "light"), bm25s.BM25(dtype="float64")
    peer.index(text.candidates(field).lists(), show_progress=False)
    theirs = [
        peer.get_scores(query)[rows]
        for query, rows in zip(text.queries.lists(), threads.pairs.slices(), strict=True)
    ]
    assert scores(f"bm25:field={field}", threads) == pytest.approx(np.concatenate(theirs))


@pytest.mark.parametrize(
    ("spec", "analyser", "options"),
    [
        ("tfidf", "light", {"analyzer": str.split}),
        ("chargram", "word", {"analyzer": "char_wb", "ngram_range": (3, 4)}),
    ],
)
def test_cosines_equal_scikit_learns_given_the_same_idf(spec, analyser, options):
    threads = make_threads(
        ("severe migraine migraine nausea", ["migraines hurt", "nausea nausea cure", "knee"]),
        ("knee pain", ["painful knees", "migraine pain"]),
    )
    text = analysed(threads, analyser)
    queries, questions = (
        [" ".join(words) for words in part.lists()]
        for part in (text.queries, text.candidates("question"))
    )
    peer = TfidfVectorizer(sublinear_tf=True, **options).fit(queries + questions)
    counts = (peer.transform(questions) > 0).sum(axis=0).A1
    peer.idf_ = np.log((len(questions) + 1) / (counts + 0.5))
    asked = peer.transform(queries)[threads.pairs.thread_of]
    theirs = asked.multiply(peer.transform(questions)).sum(axis=1).A1
    assert scores(spec, threads) == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("spec", "query", "better", "worse"),
    [
        ("topical", "migraine", "migrane cure", "knee cure"),
        (
            "topical:soft=false",
            "migraine",
            "migraine after knee injury",
            "knee injury after migraine",
        ),
        ("topical:focus=10", "migraine knee", "migraine", "knee"),
        ("coverage", "migraine nausea", "knee injury, migraine, nausea", "migraine"),
        ("length", "migraine", "knee", "knee injury pain"),
        ("order", "migraine", "knee", "migraine"),
    ],
)
def test_what_each_signal_prefers(spec, query, better, worse):
    first, second = scores(spec, make_threads((query, [better, worse])))
    assert first > second


def test_feedback_finds_a_synonym_through_the_threads_best():
    candidates = ["hypertension pressure", "hypertension pressure diet", "hypertension", "eczema"]
    *_, synonym, other = scores("feedback", make_threads(("pressure", candidates)))
    assert synonym > other == 0


def scores_of(spec, query, *texts):
    threads = make_threads((query, texts))
    return parse_spec(spec).fit(threads).score(threads).scores


def test_letters_find_a_word_inside_another_and_deep_in_a_passage():
    filler = " ".join(["Hops give beer its bitter taste."] * 20)
    inside, deep, absent = scores_of(
        "letters", "thyroid", "hypothyroidism", f"{filler} thyroid", filler
    )
    assert min(inside, deep) > absent == 0


def test_synonyms_count_only_the_words_that_another_name_stands_for():
    other, same, unrelated = scores_of(
        "synonyms", "Glucophage dose", "metformin", "Glucophage", "aspirin"
    )
    assert other == pytest.approx(*scores_of("coverage", "Glucophage dose", "Glucophage"), abs=0.1)
    assert same == unrelated == 0


def test_verbatim_letters_tell_question_words_apart():
    texts = "When to take zinc", "Why to take zinc"
    assert np.ptp(scores_of("chargram", "Why take zinc", *texts)) == 0
    assert scores_of("chargram:verbatim=true", "Why take zinc", *texts).argmax() == 1


def test_letters_scores_an_ngram_that_several_words_of_every_candidate_have():
    threads = make_threads(*[("migraine", ["migraine migration migrant"] * 5)] * 3)
    scores = parse_spec("letters").fit(threads).score(threads).scores
    assert (scores > 0).all()
