import json

import pytest

from cqarank.rankers.given.order import Order
from cqarank.rankers.registry import parse_spec
from cqarank.workflows.answering import thread_answers
from tests.support import ARABIC, make_threads

QUERY = "What is the treatment for migraine?"


class AllRelevant(Order):
    def _decide(self, threads, scores):
        return scores > 0


def values(query, *answers, question="", **options):
    threads = make_threads((query, [(question, answer) for answer in answers]))
    return thread_answers(AllRelevant(), threads, **options)[0].values


def test_values_are_merged_by_concept_and_ranked_across_answers():
    first, second = values(
        QUERY, "Take aspirin.", "Take Panadol, take Panadol.", "Use paracetamol."
    )
    assert (first.slot, first.concept, first.score) == ("treatment", "aspirin", 0.5)
    assert (second.text, second.score) == ("Panadol", pytest.approx(0.5 / 2 + 0.5 / 3))
    assert [source.candidate for source in second.sources] == ["2", "3"]


def test_many_answers_outweigh_the_first():
    found = values(QUERY, "Take aspirin.", *["Take Panadol."] * 3, top=1)
    assert [value.concept for value in found] == ["paracetamol"]


def test_only_relevant_candidates_are_read():
    candidates = [
        ("A sore knee", "Take aspirin."),
        (QUERY, "Take Panadol."),
        ("Gout", "Use naproxen."),
    ]
    (found,) = thread_answers(parse_spec("bm25"), make_threads((QUERY, candidates)))
    assert [value.text for value in found.values] == ["Panadol"]
    assert (found.best_candidate, found.best_passage) == ("2", "Take Panadol.")


def test_without_a_relevant_candidate_nothing_is_offered_or_quoted(cli, tmp_path):
    candidates = [{"id": "1", "question": "Why is my knee swollen?", "answer": "Take aspirin."}]
    (tmp_path / "in.jsonl").write_text(
        json.dumps({"id": "1", "query": QUERY, "candidates": candidates})
    )
    (record,) = cli("answers", tmp_path / "in.jsonl", "--json").json()
    assert (record["values"], record["best_candidate"], record["best_passage"]) == ([], None, "")
    shown = cli("answers", tmp_path / "in.jsonl").out
    assert "no candidate is relevant" in shown
    assert "aspirin" not in shown


def test_the_terminal_quotes_a_passage_to_its_end(cli, tmp_path):
    answer = "Notwithstanding " * 25 + "take .25 mg."
    candidates = [{"id": "1", "question": QUERY, "answer": answer}]
    (tmp_path / "in.jsonl").write_text(
        json.dumps({"id": "1", "query": QUERY, "candidates": candidates})
    )
    assert answer in cli("answers", tmp_path / "in.jsonl").out


def test_only_what_the_query_asks_for_is_shown_by_default():
    answer = "Take aspirin 100 mg."
    assert [value.text for value in values(QUERY, answer)] == ["aspirin"]
    assert [value.text for value in values(QUERY, answer, all_slots=True)] == ["aspirin", "100 mg"]
    assert {value.text for value in values("migraine", answer)} == {"aspirin", "100 mg"}


def test_the_topic_is_no_value():
    found = values("What causes dizziness?", "Causes of dizziness: anaemia.")
    assert [value.text for value in found] == ["anaemia"]


def test_a_negation_is_never_lost():
    assert not values(QUERY, "Do not take aspirin.", "لا يجب تناول الأسبرين", question=QUERY)
    found = values("Is acne contagious?", "It is not contagious.", "المرض لا ينتقل")
    assert [value.text for value in found] == ["not contagious", "لا ينتقل"]
    (found,) = values("Is acne contagious?", "It isn't contagious.")
    assert found.text == "isn't contagious"


@pytest.mark.parametrize(
    "answer",
    [
        "You can't take aspirin, ibuprofen or naproxen.",
        "Never ever be tempted to take aspirin.",
        "I would really not suggest that anyone take aspirin.",
        "Do not take zorbex, aspirin or ibuprofen.",
        "Do not take warfarin with aspirin.",
        "Avoid aspirin and ibuprofen.",
        "Stop taking aspirin 100 mg.",
        "Aspirin should be avoided.",
        "Aspirin is very dangerous.",
        "لا تتناول البروفين أو الفولتارين أو الأسبرين.",
        "يجب تجنب الأسبرين والبروفين",
        "لا تحاول أبدا تناول الأسبرين",
        "الأسبرين غير آمن",
        "Do not, under any circumstances, take aspirin.",
        "Don't (I repeat) take aspirin.",
        "Never, ever take ibuprofen.",
        "Under no circumstances should you take aspirin.",
        "Do not take:\n1. aspirin\n2) ibuprofen",
        "Avoid NSAIDs (such as zorbex) and aspirin.",
        "Aspirin, however, is contraindicated.",
        "Aspirin (300 mg) is contraindicated.",
        "Taking aspirin for a headache is not recommended.",
        "Aspirin should never be given to children.",
        "Contraindicated: aspirin.",
        "It is unsafe for you to take ibuprofen.",
        "Take anything other than ibuprofen.",
        "Nobody should take aspirin.",
        "لا تأخذ، تحت أي ظرف، الأسبرين",
        "لا تتناول (الأسبرين)",
        "ممنوع منعاً باتاً تناول الأسبرين",
        "تناول الأسبرين أثناء الحمل ممنوع",
        "لا يجوز للحامل تناول الأسبرين",
        "يجب ألا تأخذ الأسبرين",
        "ابتعد نهائيا عن الأسبرين",
        "إياك والأسبرين",
        "You must not, even once, use aspirin.",
    ],
)
def test_what_an_answer_forbids_is_not_offered(answer):
    found = values(QUERY, answer, question=QUERY, all_slots=True)
    assert [value.text for value in found if value.type in ("treatment", "dosage")] == []


@pytest.mark.parametrize(
    "answer",
    [
        "No. Take paracetamol.",
        "No, take paracetamol.",
        "Don't worry and take paracetamol.",
        "Don't forget to take paracetamol.",
        "Do not stop taking paracetamol.",
        "Avoid aspirin, use paracetamol.",
        "Take paracetamol instead of aspirin.",
        "If it is not better take paracetamol.",
        "لا. تناول الباراسيتامول.",
        "لا مانع من تناول البنادول",
        "لا تتناول الأسبرين وتناول البنادول",
        "No, in my opinion, take paracetamol.",
        "If you can't, take paracetamol.",
        "Take nothing except paracetamol.",
        "It is not dangerous to take paracetamol.",
        "Take paracetamol (aspirin is dangerous).",
        "Take paracetamol, driving is dangerous.",
        "Use paracetamol for a dangerous fever.",
        "Switch from aspirin to paracetamol.",
        "لا تتناول إلا البنادول",
        "تناول البنادول للصداع الخطير",
        "الأسبرين ممنوع للحامل، تناولي البنادول",
    ],
)
def test_what_it_advises_beside_a_negation_is(answer):
    assert [value.concept for value in values(QUERY, answer, question=QUERY)] == ["paracetamol"]


def test_a_verdict_keeps_a_negation_that_follows_it():
    (found,) = values("Can I take aspirin?", "You can't take it.")
    assert found.text == "You can't"


def test_with_few_matches_the_questions_type_stands_in_for_the_classifier():
    assert not values(QUERY, "Perhaps aspirin.")
    (found,) = values(QUERY, "Perhaps aspirin.", question=QUERY)
    assert (found.text, found.sources[0].method) == ("aspirin", "question")


def test_the_classifier_finds_what_the_rules_nearly_match():
    near = "Take this every single day after one meal: ibuprofen."
    taught = ["Take aspirin every single day after one meal.", "My aunt sells aspirin."] * 40
    found = {value.concept: value for value in values(QUERY, near, *taught)}
    assert set(found) == {"aspirin", "ibuprofen"}
    (guessed,), matched = found["ibuprofen"].sources, found["aspirin"].sources
    assert guessed.method == "classifier"
    assert [source.method for source in matched] == ["rule"] * 40
    assert guessed.confidence <= 0.5 < min(source.confidence for source in matched)


def test_the_command_points_into_the_answers(cli, example):
    records = cli("answers", ARABIC, "--json").json()
    answers = {candidate.id: candidate.answer for candidate in example.threads.candidates}
    assert "ibuprofen" in [value["concept"] for value in records[0]["values"]]
    for record in records:
        assert record["best_passage"] in answers[record["best_candidate"]]
        for source in (source for value in record["values"] for source in value["sources"]):
            assert answers[source["candidate"]][source["start"] : source["end"]] == source["text"]
    assert "Ibuprofen" in cli("answers", ARABIC).out


def test_the_users_terms_count_and_odd_threads_pass(cli, tmp_path):
    (tmp_path / "terms.csv").write_text("id,category,english\nzorbex,drug,Zorbex\n")
    lists = [
        [{"id": "1", "question": QUERY, "answer": "Take Zorbex \x9b2J"}],
        [],
        [{"id": "1", "question": "x"}],
    ]
    lines = [
        json.dumps({"id": str(n), "query": QUERY, "candidates": c}) for n, c in enumerate(lists)
    ]
    (tmp_path / "threads.jsonl").write_text("\n".join(lines))
    arguments = "answers", tmp_path / "threads.jsonl", "--lexicon", tmp_path / "terms.csv"
    shown = cli(*arguments, "--ranker", "bm25")
    assert (shown.code, shown.out.count("no candidate is relevant")) == (0, 2)
    assert "\x9b" not in shown.out
    assert "no effect" not in shown.err
    assert [len(record["values"]) for record in cli(*arguments, "--json").json()] == [1, 0, 0]


def test_threads_without_any_candidate_have_no_values():
    (alone,) = thread_answers(parse_spec("bm25"), make_threads((QUERY, [])))
    assert (alone.types, alone.values, alone.best_candidate) == (["treatment"], [], None)


def test_a_named_language_reaches_the_best_passage(cli, tmp_path):
    answer = "Il faut se reposer dans une chambre sombre, et boire de l'eau pendant la journée."
    query = "Quel est le meilleur traitement pour une migraine qui ne passe pas avec le repos ?"
    candidates = [{"id": str(n), "question": query, "answer": answer} for n in range(3)]
    lines = [json.dumps({"id": str(n), "query": query, "candidates": candidates}) for n in range(9)]
    (tmp_path / "fr.jsonl").write_text("\n".join(lines))
    shown = cli("answers", tmp_path / "fr.jsonl", "--ranker", "bm25", "--language", "fr")
    assert shown.code == 0
    assert "--language" not in shown.err
