"""The default system on input that is not shaped like a benchmark."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cqarank
from cqarank.errors import InputWarning
from cqarank.systems.building import build_system
from cqarank.systems.recipes import combine
from cqarank.threads import Threads
from cqarank.workflows.ranking import rerank, train
from experiments.judgement import repeating, swapped
from experiments.labelled_sets import judged, labelled
from tests.support import ARABIC, make_threads, messages

PAIRS = cqarank.read(ARABIC).drop(columns="position")
KEYS = ["query_id", "candidate_id"]


def scores(run):
    return run.set_index(KEYS)["score"].sort_index()


def relevant_first(frame):
    return frame.sort_values(["query_id", "label"], ascending=[True, False], kind="stable")


def some_positions(pairs):
    """As when a file with positions is joined to one without."""
    stated = with_positions(pairs)
    unstated = stated["query_id"].isin(stated["query_id"].unique()[::3])
    return stated.assign(position=stated["position"].mask(unstated))


def with_positions(frame):
    return frame.assign(position=frame.groupby("query_id").cumcount() + 1)


@pytest.fixture(params=["Arabic dev", "2017 text", "B train 2"])
def real(request, data, recwarn):
    dataset = labelled(request.param)
    return dataset.take(np.arange(min(len(dataset.threads), 120)))


def test_real_pairs_are_true_for_their_own_sake_alone(real):
    fast, unrelated = build_system(), swapped(real.threads)
    model = train(fast, real)
    alone = [rerank(fast, unrelated.take([n])).decisions for n in range(60)]
    for decisions in (rerank(fast, unrelated).decisions, model.score(unrelated).decisions):
        assert decisions.mean() <= 0.03
    assert np.concatenate(alone).mean() <= 0.03
    for others in (0, 99):
        run = model.score(repeating(real.threads, others))
        assert run.decisions[run.pairs.offsets[:-1]].mean() >= 0.99


def test_a_recipe_of_learned_vectors_alone_rests_on_their_evidence(data):
    model = train(combine(["qa2vec", "feedback"], "learned"), labelled("B dev"))
    threads = labelled("B train 2").threads
    assert model.score(swapped(threads)).decisions.mean() <= 0.05
    assert model.score(repeating(threads, 0)).decisions.mean() >= 0.9


@pytest.mark.parametrize("prior", [None, 0.999])
@pytest.mark.parametrize(
    ("query", "unrelated"),
    [
        ("ما علاج الصداع النصفي؟", ["سبب تساقط الشعر", "كسر في القدم اليمنى", "حبوب منع الحمل"]),
        ("What treats a migraine?", ["Why does hair fall out?", "A broken foot", "Visa for Qatar"]),
    ],
)
def test_no_thread_needs_a_winner_and_a_repeat_always_wins(query, unrelated, prior):
    def decisions(*candidates):
        return rerank(build_system(prior=prior), make_threads((query, candidates))).decisions

    assert not decisions(*unrelated).any()
    assert not decisions(unrelated[0]).any()
    assert decisions(query).all()
    assert decisions(query, *unrelated).tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    ("story", "topic", "other"),
    [
        ("عمري ٢٥ سنة وعندي {} منذ ١٤ يوم", "صداع", "إمساك"),
        ("عندي {} منذ ثلاثة أسابيع", "صداع", "إمساك"),
        ("I am 25 years old and have had {} for 14 days", "a headache", "constipation"),
        ("{} that started two months ago", "acne", "gout"),
        ("What is the dose of {} for a child?", "paracetamol", "ibuprofen"),
        ("Is {} contagious?", "psoriasis", "measles"),
        ("ما هي أضرار {}؟", "الميتفورمين", "الأسبرين"),
        ("هل {} آمن للحامل؟", "البروفين", "البنادول"),
    ],
)
def test_the_same_words_about_another_complaint_or_drug_are_not_relevant(story, topic, other):
    assert not cqarank.rank(story.format(topic), [story.format(other)])["relevant"].any()
    both = cqarank.rank(story.format(topic), [story.format(other), topic]).sort_index()
    assert both["relevant"].tolist() == [False, True]


def test_a_far_better_candidate_does_not_lift_a_poor_one():
    query, poor = "severe headache in the morning", "severe constipation"
    alone, beside = (cqarank.rank(query, each)["score"][0] for each in ([poor], [poor, query]))
    assert beside < alone + 0.02


@settings(max_examples=10)
@given(st.permutations(range(len(PAIRS))))
def test_without_positions_the_order_of_rows_changes_nothing(rows):
    shuffled = PAIRS.iloc[rows]
    for work in (cqarank.rerank, lambda frame: cqarank.crossval(frame, folds=3)):
        before, after = work(PAIRS), work(shuffled)
        pd.testing.assert_series_equal(scores(before), scores(after), atol=1e-6)
        assert cqarank.evaluate(shuffled, after)["map"].item() == pytest.approx(
            cqarank.evaluate(PAIRS, before)["map"].item()
        )


@pytest.mark.parametrize("system", [{}, {"rankers": ["order"]}])
def test_rows_count_as_positions_only_when_asked(system):
    rows, use = relevant_first(PAIRS), build_system(**system, order="use")
    asked = scores(cqarank.rerank(rows, use))
    pd.testing.assert_series_equal(asked, scores(cqarank.rerank(with_positions(rows), use)))
    assert not np.allclose(asked, scores(cqarank.rerank(rows, build_system(**system))))


@pytest.mark.parametrize(
    ("leaking", "options", "told"),
    [
        (with_positions(relevant_first(PAIRS)), {}, "its positions put the labels in order"),
        (with_positions(relevant_first(PAIRS)[::-1]), {}, "its positions put the labels in order"),
        (some_positions(relevant_first(PAIRS)), {}, "its positions put the labels in order"),
        (relevant_first(PAIRS), {"order": "use"}, "its positions put the labels in order"),
        (PAIRS.assign(x=PAIRS["label"] * 7), {}, "'x' puts the labels in order"),
    ],
)
def test_what_sorts_the_labels_is_not_learned_from(leaking, options, told):
    with pytest.warns(InputWarning, match=told) as warnings:
        run = cqarank.crossval(leaking, build_system(**options), folds=3)
    assert len(messages(warnings)) == 1
    clean = cqarank.crossval(PAIRS, folds=3)
    pd.testing.assert_series_equal(scores(run), scores(clean), atol=1e-6)


def test_a_search_does_not_pick_positions_that_sort_the_labels():
    with pytest.warns(InputWarning, match="put the labels in order"):
        found = cqarank.search(with_positions(relevant_first(PAIRS)), ["order", "bm25"], folds=3)
    assert found.members[0].name == "order"
    assert "order" not in str(found.system("best"))


@pytest.mark.parametrize("engine", ["bm25", "tfidf", "bm25:field=question,analyser=word"])
def test_an_engine_that_only_matches_words_earns_no_trust(dev, engine):
    threads = dev.threads.take(range(80))
    run = rerank(build_system(rankers=engine), threads)
    ranks = iter(run.pairs.ranks(run.scores).tolist())
    ordered = Threads(
        tuple(
            t._replace(candidates=tuple(c._replace(position=next(ranks)) for c in t.candidates))
            for t in threads
        )
    )
    assert build_system().fit(ordered).learned_weights()["engine order"] == 0


def test_real_engines_keep_their_trust(real):
    weight = build_system().fit(real.threads).learned_weights()["engine order"]
    assert weight == 0 if "CQA-MD-dev" in real.source else weight > 0.2


@pytest.mark.parametrize("count", [1, 5, 25])
def test_a_few_labels_do_no_harm(dev, count):
    test, random, figures = dev.take(np.arange(125, 250)), np.random.default_rng(count), []
    for _ in range(3):
        few = dev.take(random.permutation(125)[:count])
        bare = replace(few, labels=few.labels.hiding(few.labels.known))
        runs = (train(build_system(), each).score(test.threads) for each in (bare, few))
        figures.append([[judged(test, run).metrics()[m] for m in ("map", "f1")] for run in runs])
    (bare_map, bare_f1), (learned_map, learned_f1) = np.mean(figures, axis=0)
    assert learned_map > bare_map - 0.005
    assert learned_f1 > 0.8 * bare_f1


@pytest.mark.parametrize("marked", [0, 1])
def test_labels_of_one_kind_only_leave_a_preset_as_it_was_and_that_is_said(marked):
    one_sided = PAIRS.assign(
        label=pd.Series(marked, PAIRS.index).where((PAIRS["label"] > 0) == marked)
    )
    with pytest.warns(InputWarning, match="did not improve the ranking or the probabilities"):
        model = cqarank.train(one_sided)
    bare = cqarank.train(one_sided.drop(columns="label"))
    pd.testing.assert_frame_equal(cqarank.rerank(PAIRS, model), cqarank.rerank(PAIRS, bare))


def test_partly_judged_threads_do_not_move_the_probabilities(dev, recwarn):
    """All the relevant pairs are marked and few of the others, as a busy person would."""
    some = dev.take(np.arange(100))
    unjudged = ~some.labels.relevant & (np.arange(len(some.threads.pairs)) % 10 > 0)
    model = train(build_system(), replace(some, labels=some.labels.hiding(unjudged)))
    shares = [
        each.decisions.mean()
        for each in (model.score(some.threads), rerank(build_system(), some.threads))
    ]
    assert shares[0] == pytest.approx(shares[1], abs=0.02)


@settings(max_examples=20)
@given(st.lists(st.sampled_from(PAIRS["question"].tolist()), min_size=1, max_size=12))
def test_probabilities_keep_the_rankers_order_and_equal_pairs_are_equal(texts):
    threads = make_threads((PAIRS["query"][0], texts))
    system = build_system().fit(threads)
    sums, chances = system.weights_.scores(system.signals(threads)), system.score(threads).scores
    assert (np.diff(chances[np.argsort(sums)]) >= -1e-12).all()
    assert pd.Series(chances).groupby(texts).agg(np.ptp).max() < 1e-9


def test_a_passage_is_read_alike_as_a_question_or_as_an_answer():
    as_answers = PAIRS.assign(question="")
    as_questions = PAIRS.assign(question=PAIRS["answer"], answer="")
    pd.testing.assert_series_equal(
        *(scores(cqarank.rerank(each)) for each in (as_answers, as_questions))
    )


def test_long_passages_are_ranked_by_their_evidence_wherever_the_topic_stands():
    filler = " ".join(["Brewers in many countries have their own old customs."] * 6)
    texts = [f"Hops are green. {filler}", f"{filler} Hops make a beer bitter.", filler]
    ranked = cqarank.rank("What makes beer bitter?", texts)
    assert ranked.index[0] == 1
    assert "feedback" not in build_system().fit(make_threads(("Bitter?", texts))).learned_weights()
