from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cqarank
from cqarank.archive import building, duplicates
from cqarank.archive.links import Links
from cqarank.archive.model import FACTS
from cqarank.arguments.training import load_training
from cqarank.errors import InputWarning
from cqarank.formats.forums.archives import read_archive
from cqarank.formats.forums.queries import read_queries
from cqarank.formats.thread_reader import ThreadReader
from cqarank.threads import Candidate, Thread, Threads
from tests.archive.forums import EXAMPLE, ids, made_up, word
from tests.support import DEV, make_threads

POSTS = made_up(700)
QUESTION = POSTS[3]["question"]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return cqarank.index(POSTS, tmp_path_factory.mktemp("large"))


@pytest.fixture
def index(tmp_path):
    return lambda *posts, **options: cqarank.index(posts, tmp_path, **options)


class Positioned(cqarank.Ranker):
    kind = "positioned"

    def _score(self, threads):
        return threads.has_positions * 1.0


def scores(reply):
    return {candidate["id"]: candidate["score"] for candidate in reply["candidates"]}


@pytest.mark.parametrize("preset", [None, "fast"])
def test_a_score_does_not_depend_on_how_many_are_asked_for(large, preset):
    system = preset and cqarank.build_system(preset=preset)
    most = cqarank.ask(large, QUESTION, system, top=400)
    assert len(most["candidates"]) == 400
    for counts in ({"top": 1}, {"top": 7, "candidates": 3}, {"top": 31}, {"top": 280}):
        reply = cqarank.ask(large, QUESTION, system, **counts)
        assert reply["answered"] == most["answered"]
        assert len(reply["candidates"]) == min(counts.values())
        assert all(each in most["candidates"] for each in reply["candidates"])


def test_a_system_gives_the_scores_of_rerank_and_sees_no_positions(large):
    found = cqarank.ask(large, QUESTION, top=30)["candidates"]
    pairs = [(each["question"], each["answer"]) for each in found]
    system = cqarank.build_system(rankers="bm25")
    threads = make_threads((QUESTION, pairs))
    expected = dict(
        zip(
            ids({"candidates": found}),
            system.clone().fit(threads).score(threads).scores,
            strict=True,
        )
    )
    assert scores(cqarank.ask(large, QUESTION, system, top=30)) == pytest.approx(expected)
    by_position = cqarank.ask(large, QUESTION, Positioned())
    assert set(scores(by_position).values()) == {0}


def test_a_score_is_what_the_combiner_gives_the_text_and_none_better_is_missed(large):
    model, facts = large.current().model, dict.fromkeys(FACTS, 0.0)
    candidates = (Candidate(str(p["id"]), p["question"], p["answer"], facts=facts) for p in POSTS)
    threads = Threads((Thread("", QUESTION, tuple(candidates)),), language=model.language)
    expected = dict(
        zip(threads.pairs.candidate_ids, model.ranker.score(threads).scores, strict=True)
    )
    found = scores(cqarank.ask(large, QUESTION))
    assert found == pytest.approx({name: expected[name] for name in found}, rel=0.03)
    assert set(sorted(expected, key=expected.get)[-5:]) <= set(found)


def test_a_posts_tags_count_among_its_words(index):
    posts = [{"id": 1, "title": "Is it safe at night?"}, {"id": 2, "title": "Is it safe at night?"}]
    archive = index(posts[0], posts[1] | {"tags": ["melatonin"]})
    assert ids(cqarank.ask(archive, "melatonin at night")) == ["2", "1"]


def test_a_filter_makes_no_answer_of_a_poor_post(index):
    archive = index(
        {"id": 1, "title": "How is a migraine treated?", "tags": "head"},
        {"id": 2, "title": "How is a sprained ankle strapped?", "tags": "legs"},
    )
    whole, filtered = (
        cqarank.ask(archive, "treating migraine", where=w) for w in ((), "tags=legs")
    )
    assert (whole["answered"], filtered["answered"]) == (True, False)
    assert filtered["candidates"] == whole["candidates"][1:]


def test_threads_may_share_an_archive(large):
    questions = [post["question"] for post in POSTS[:16]]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda question: cqarank.ask(large, question), questions * 2))
    assert replies == [cqarank.ask(large, question) for question in questions] * 2
    assert [ids(reply)[0] for reply in replies[:16]] == list(map(str, range(16)))


def test_c_and_its_relatives_stay_apart(index):
    names = ["C", "C#", "C++", "F#"]
    archive = index(*({"id": name, "title": f"Reading a file in {name}?"} for name in names))
    for name in names:
        first, second = cqarank.ask(archive, f"read file in {name.lower()}.", top=2)["candidates"]
        assert (first["id"], first["score"] > second["score"]) == (name, True)


def test_a_synonym_beats_a_shared_word_in_a_small_archive(index):
    questions = ["ما سبب الصداع؟", "كيف تعالج الشقيقة؟", "ما الشلل النصفي؟"]
    reply = cqarank.ask(index(*({"question": each} for each in questions)), "الصداع النصفي")
    assert (ids(reply)[0], reply["answered"]) == ("2", True)


def test_the_best_answer_is_accepted_or_most_voted_or_nearest(index):
    def best(*answers):
        archive = index({"question": "Treating a cold", "answers": list(answers)})
        return cqarank.ask(archive, "honey for a cold")["candidates"][0]["answer"]

    assert best("Rest", "Honey helps") == "Honey helps"
    assert best("Honey helps", {"text": "Rest", "votes": 1}) == "Rest"
    assert best({"text": "Rest", "votes": 9}, {"text": "Tea", "accepted": True}) == "Tea"


def test_a_duplicate_leads_to_its_original_which_comes_once(index):
    archive = index(
        {"id": 1, "title": "Visa for a layover"},
        {"id": 2, "title": "Changing planes at Heathrow", "duplicate_of": 1},
        {"id": 3, "title": "Connecting through Gatwick", "duplicate_of": 2},
        {"id": 4, "title": "Parking at Gatwick airport"},
    )
    assert ids(cqarank.ask(archive, "connecting through Gatwick")) == ["1", "4"]
    assert ids(cqarank.ask(archive, "connecting through Gatwick", exclude=1)) == ["4"]
    assert ids(cqarank.ask(archive, like=3))[0] == "4"
    cqarank.update(archive, delete=1)
    assert ids(cqarank.ask(archive, "connecting through Gatwick")) == ["2", "4"]


def test_leaving_out_a_duplicate_in_a_circle_keeps_its_original(index):
    archive = index(*({"id": n, "title": "Visa", "duplicate_of": (n + 1) % 3} for n in range(3)))
    [original] = ids(cqarank.ask(archive, "visa"))
    for duplicate in {"0", "1", "2"} - {original}:
        assert ids(cqarank.ask(archive, like=duplicate)) == [original]


def brevity(pairs):
    return -pairs["question"].str.len()


@pytest.mark.parametrize("system", ["fast", "bm25:k1=2", brevity, ["bm25", brevity]])
def test_a_system_is_given_as_it_is_to_rerank(large, system):
    built = cqarank.build_system(rankers=system)
    assert cqarank.ask(large, QUESTION, system) == cqarank.ask(large, QUESTION, built)


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), max_size=12))
def test_whatever_the_links_each_post_leads_to_one_that_is_shown(pairs):
    links = Links(pairs)
    assert not set(links.originals) & set(links.duplicates)
    for duplicate, original in zip(links.duplicates, links.originals, strict=True):
        assert duplicate in links.with_descendants([original])
    originals = {original for _, original in pairs}
    assert {duplicate for duplicate, _ in pairs} - originals <= set(links.duplicates)


def test_popularity_parts_equals_and_does_not_outweigh_the_text(index):
    archive = index(
        {"id": "plain", "title": "Altitude sickness in Peru", "votes": -4},
        {"id": "voted", "title": "Altitude sickness in Peru", "votes": 30},
        {"id": "linked", "title": "Altitude sickness in Peru"},
        {"id": "closed", "title": "Dizzy in Cusco", "duplicate_of": "linked"},
        {"id": "famous", "title": "Cheap buses in Peru", "votes": 5_000},
    )
    assert ids(cqarank.ask(archive, "altitude sickness Peru")) == [
        "voted",
        "linked",
        "plain",
        "famous",
    ]


def test_links_teach_weights_and_none_foretells_itself(index, monkeypatch):
    posts = [post | {"votes": 50 * (post["id"] < 8)} for post in made_up(200, vocabulary=200)]
    closed = [
        {"id": 200 + n, "question": post["question"], "duplicate_of": n % 8}
        for n, post in enumerate(made_up(80, seed=1, vocabulary=200))
    ]
    lessons, fit_weights = [], building.fit_weights
    monkeypatch.setattr(
        building, "fit_weights", lambda *both: lessons.append(both[1]) or fit_weights(*both)
    )
    model = index(*posts, *closed).current().model
    [examples], votes = lessons, len(model.ranker.members)
    assert model.links == len(examples.pairs.sizes) > 50
    assert model.ranker.weights_.evidences[votes].sum() > 3
    # Its own words would cover the question whole, and its own link make the count ten.
    squares = examples.signals.terms[examples.labels.relevant, :, -1]
    assert squares[:, list(map(str, model.ranker.members)).index("coverage")].max() < 0.999
    assert np.sqrt(squares[:, votes + 1]) == pytest.approx(np.log(1 + 9) / np.log(101))
    assert index(*posts, *closed[:20]).current().model.links == 0


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("tags=ASTHMA", "ab"),
        (["tags=asthma", "tag=kids"], "a"),
        ("tags=kids|أطفال", "ac"),
        ("tags=اطفال", "c"),
        ("tags!=asthma", "cd"),
        ("tags==kids", "a"),
        ("tags=kids, أطفال", "ac"),
        ({"tags": "kids|أطفال"}, "ac"),
        ({"tags": ["kids", "أطفال"], "accepted": True}, "a"),
        ("votes>=0", "ab"),
        ("votes>0", "a"),
        ("answers=0", "bcd"),
        ("created=2024", "ab"),
        ("created=2024-01-31", "a"),
        ("created>2024-01", "b"),
        ("created<=2023", "c"),
        ({"id": "d"}, "d"),
        ("url=https://forum.example/?q=b", "b"),
    ],
)
def test_conditions(index, where, expected):
    fields = {
        "a": {
            "tags": "asthma|kids",
            "votes": 3,
            "answer": "x",
            "accepted": 1,
            "created": "2024-01-31T18:00",
        },
        "b": {
            "tags": "Asthma",
            "votes": 0,
            "created": "2024-02-01",
            "url": "https://forum.example/?q=b",
        },
        "c": {"tags": "أطفال", "created": "2023-12-31T23:59:59"},
        "d": {},
    }
    archive = index(
        *({"id": key, "question": "night cough"} | each for key, each in fields.items())
    )
    assert sorted(ids(cqarank.ask(archive, "cough", where=where))) == list(expected)


def test_conditions_that_no_post_meets_are_named_as_the_cause(large):
    with pytest.warns(InputWarning, match="no post meets the conditions"):
        assert ids(cqarank.ask(large, QUESTION, where="tags=absent")) == []


def test_a_condition_applies_before_retrieval(large):
    far = cqarank.ask(large, QUESTION, top=700)["candidates"][-1]
    assert scores(cqarank.ask(large, QUESTION, where={"id": far["id"]})) == {
        far["id"]: far["score"]
    }


def test_duplicates_are_found_among_neighbours_as_among_all(index, monkeypatch):
    copies = [
        post | {"id": f"c{post['id']}", "answer": word(n)} for n, post in enumerate(POSTS[:20])
    ]
    archive = index(*POSTS[:150], *copies)
    exact = cqarank.duplicates(archive, least=0.9)
    monkeypatch.setattr(duplicates, "_ALL_COMPARED", 10)
    monkeypatch.setattr(duplicates, "_POSTS_A_PIVOT", 15)
    monkeypatch.setattr(duplicates, "_AT_ONCE", 32)
    assert {pair["id"] for pair in exact} == {post["id"] for post in copies}
    assert sorted(map(str, cqarank.duplicates(archive, least=0.9))) == sorted(map(str, exact))


def test_training_trusts_an_archive_as_it_would_threads(large):
    dataset = load_training(ThreadReader(), large.folder)
    member = cqarank.build_system(rankers="qa2vec").fit(dataset.threads)
    assert (member.pairs_, len(dataset.threads)) == (700, 70)
    assert member.vectors_.weights.trust > 0.6


def test_best_adds_neural_embeddings(tmp_path, empty_cache):
    pytest.importorskip("sentence_transformers")
    question = "My scalp is going bald since the baby came"
    archive = cqarank.index(EXAMPLE, tmp_path, preset="best")
    new = {"id": "new", "question": "ألم الركبة عند صعود الدرج", "answer": "خفف وزنك."}
    cqarank.update(archive, [new], delete=101)
    assert "112" in ids(cqarank.ask(archive, question))[:2]
    assert "new" in ids(cqarank.ask(tmp_path, "climbing stairs"))[:2]
    assert not list(empty_cache.glob("neural*"))


@pytest.mark.filterwarnings("ignore:.*repeat an earlier")
def test_real_archives_rank_well_and_tell_other_topics(data, tmp_path, cli):
    travel = data / "stackexchange"
    cli("index", travel / "travel-archive.csv.gz", "-o", tmp_path / "travel")
    asked = "--file", travel / "travel-queries.jsonl", "-o", tmp_path / "run.trec"
    cli("ask", tmp_path / "travel", *asked)
    judged = cqarank.evaluate(travel / "travel.qrels", tmp_path / "run.trec", metrics=["nDCG@10"])
    assert judged["nDCG@10"].item() > 0.5
    archive, real = cqarank.index(data / DEV, tmp_path / "dev"), read_queries(data / DEV).values()
    assert np.mean([cqarank.ask(archive, question)["on_topic"] for question in real]) > 0.8
    assert not cqarank.ask(archive, "من فاز بكأس العالم لكرة السلة في اليابان؟")["on_topic"]


@pytest.mark.filterwarnings("ignore:.*(absent|repeat an earlier)")
def test_a_small_archive_tells_other_topics_too(data, tmp_path):
    archive = cqarank.index(data / "stackexchange/beer", tmp_path)
    others = list(read_queries(data / "stackexchange/travel-queries.jsonl").values())[:300]
    assert np.mean([cqarank.ask(archive, each, top=1)["on_topic"] for each in others]) < 0.07
    assert cqarank.ask(archive, "How long can I store beer in the fridge?")["answered"]


def test_a_few_titles_cover_their_own_forums_questions(data, tmp_path):
    travel = data / "stackexchange"
    real = dict(list(read_queries(travel / "travel-queries.jsonl").items())[:100])
    judged = map(str.split, (travel / "travel.qrels").read_text().splitlines())
    originals = {post for query, _, post, _ in judged if query in real}
    posts = read_archive(travel / "travel-archive.csv.gz")
    archive = cqarank.index([{"title": p.title} for p in posts if p.id in originals], tmp_path)
    others = read_queries(data / "liveqa-med/liveqa-med.jsonl.gz")
    on_topic, off_topic = (
        np.mean([cqarank.ask(archive, each, top=1)["on_topic"] for each in questions.values()])
        for questions in (real, others)
    )
    assert on_topic >= 0.8
    assert off_topic <= 0.03


@pytest.mark.parametrize("question", ["ما علاج السرطان؟", "What causes asthma?", "dark chocolate"])
def test_one_shared_word_is_no_answer_in_a_small_archive(tmp_path, question):
    assert not cqarank.ask(cqarank.index(EXAMPLE, tmp_path), question)["answered"]


def test_a_word_of_an_answer_is_enough_where_it_is_the_whole_question(tmp_path):
    reply = cqarank.ask(cqarank.index(EXAMPLE, tmp_path), "Omeprazole")
    assert (ids(reply)[0], reply["on_topic"]) == ("111", True)


def test_of_equal_questions_the_one_with_an_answer_comes_first(index):
    asked, answer = {"title": "Reset my password"}, " ".join(map(word, range(200)))
    archive = index(asked | {"id": 1}, asked | {"id": 2, "answer": answer}, asked | {"id": 3})
    assert ids(cqarank.ask(archive, "reset password")) == ["2", "1", "3"]
    before = scores(cqarank.ask(archive, "reset password"))["1"]
    cqarank.update(archive, delete=2)
    assert scores(cqarank.ask(archive, "reset password"))["1"] > before


def test_a_question_in_html_is_asked_as_its_text(large):
    marked = f'<p class="post">{QUESTION}&nbsp;<img src="https://forum.example/a.png"></p>'
    assert cqarank.ask(large, marked) == cqarank.ask(large, QUESTION) | {"question": marked}


def test_a_forum_that_never_names_the_drug_has_nothing_on_it(index):
    posts = [
        {"question": "What are the side effects of my tablets?", "answer": "Nausea, at times."},
        {"question": "Are there side effects of my insulin injection?", "answer": "A few."},
    ]
    archive = index(*posts)
    reply = cqarank.ask(archive, "What are the side effects of my warfarin tablets?")
    assert (reply["answered"], reply["on_topic"], len(reply["candidates"])) == (False, False, 2)
    assert cqarank.ask(archive, "Are there side effects of my insulin injection?")["answered"]


def test_a_general_question_does_not_join_two_that_conflict(index):
    kinds = ["", "type 1 ", "type 2 "]
    archive = index(*({"id": n, "title": f"How is {kinds[n]}diabetes treated?"} for n in range(3)))
    [pair] = cqarank.duplicates(archive)
    assert pair["duplicate_of"] == "0"
