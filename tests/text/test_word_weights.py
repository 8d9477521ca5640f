import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from cqarank.api import as_ranker
from cqarank.text.analysers import DEFAULT_ANALYSER, analyse
from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.word_lists import list_files, word_list
from cqarank.text.word_weights import WordWeights
from cqarank.workflows.ranking import rerank
from tests.support import make_threads


@pytest.mark.parametrize("system", ["fast", "topical", "coverage", "topical:analyser=stem"])
@pytest.mark.parametrize(
    ("query", "same_number", "same_topic"),
    [
        ("عمري 25 وعندي صداع", "عمري 25 وعندي إمساك", "عمري 31 وعندي صداع"),
        ("سعال منذ 45 يوما", "إسهال منذ 45 يوما", "سعال منذ 12 يوما"),
        ("I am 47 and have a cough", "I am 47 and have a rash", "I am 19 and have a cough"),
        ("وزني 87 وعندي دوخة", "وزني 87 وعندي حكة", "وزني 60 وعندي دوخة"),
        ("low B12 at 150", "low iron at 150", "low B12 at 90"),
        ("my HbA1c is 11", "my haemoglobin is 11", "my HbA1c is 14"),
    ],
)
def test_a_topic_outweighs_a_number(system, query, same_number, same_topic):
    scores = rerank(as_ranker(system), make_threads((query, [same_number, same_topic]))).scores
    assert scores[1] > scores[0]


@pytest.mark.parametrize(
    ("asker", "topic", "other"),
    [
        ("25yo, 180 lbs, 6ft, with", "acne", "gout"),
        ("عمري 25 سنة وزني 80 كيلو وطولي 170 سم وعندي", "صداع", "إمساك"),
    ],
)
def test_a_topic_outweighs_the_askers_measurements(asker, topic, other):
    threads = make_threads((f"{asker} {topic}", [f"{asker} {other}", topic]))
    scores = rerank(as_ranker("fast"), threads).scores
    assert scores[1] > scores[0]


def test_the_lists_are_wordfreqs():
    assert list_files().keys() == wordfreq.available_languages("small").keys()
    for code in ("ar", "en"):
        assert dict(zip(*word_list(code), strict=True)) == wordfreq.get_frequency_dict(
            code, "small"
        )


@pytest.mark.parametrize("forms", ["dry dries dried drying", "hope hopes hoped hoping hopefully"])
def test_an_english_stem_is_as_common_as_its_words_together(forms):
    [frequency] = general_frequencies(analyse([forms]).vocabulary, DEFAULT_ANALYSER)
    listed = wordfreq.get_frequency_dict("en", "small")
    assert frequency == pytest.approx(sum(map(listed.get, forms.split())), rel=0.1)


STEMS = analyse(["صداع يوم مدرسة بواسير 25 b12 cough time dry café x"]).vocabulary


@given(st.lists(st.sampled_from(STEMS), unique=True))
def test_a_words_weight_does_not_depend_on_the_other_words(words):
    weights = WordWeights.learn(make_threads(("صداع", ["صداع يوم"])), DEFAULT_ANALYSER)
    assert weights.of(words).tolist() == [weights.of([word])[0] for word in words]
