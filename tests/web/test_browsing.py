"""The file given with --threads: its list, trials of its threads, and what it suggests."""

import numpy as np
import pytest

from cqarank.formats.thread_files import read_dataset
from cqarank.rules.evidence import question_types
from cqarank.systems.building import build_system
from cqarank.threads import Dataset, Labels, Threads
from cqarank.workbench.pasted import read_pasted
from cqarank.workbench.serving import NotServedError, Service
from cqarank.workbench.suggestions import Suggester
from cqarank.workbench.trials import KeptPair, Trial
from cqarank.workbench.untyped import nearest_rules, untyped_questions
from cqarank.workbench.word_search import WordSearch
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import Workspace
from tests.support import ARABIC, make_threads


def workbench(dataset, *rankers):
    return Workbench(Service(Workspace(build_system(rankers=rankers))), dataset)


@pytest.fixture(scope="module")
def forum(dev):
    return workbench(dev.take(range(60)))


def test_the_list_filters_sorts_and_agrees_with_evaluate(cli, tmp_path):
    ranked = workbench(read_dataset(ARABIC), "rules").ranked_file()
    cli("rerank", ARABIC, "--ranker=rules", "-o", tmp_path / "x.pred")
    [metrics] = cli("evaluate", ARABIC, tmp_path / "x.pred", "--json").json()
    assert ranked.listing()["map"] == pytest.approx(metrics["map"])
    precisions = [thread["ap"] for thread in ranked.listing(order="worst")["threads"]]
    assert precisions == sorted(precisions) != precisions[::-1]
    assert [thread["id"] for thread in ranked.listing("اعاني غثيان")["threads"]] == ["1"]
    assert [thread["id"] for thread in ranked.listing(query_type="contagion")["threads"]] == ["5"]
    with pytest.raises(NotServedError, match="no thread '%'"):
        ranked.thread("%")


def test_rows_without_positions_are_not_called_the_engines(example):
    bare = tuple(
        thread._replace(
            candidates=tuple(each._replace(position=None) for each in thread.candidates)
        )
        for thread in example.threads
    )
    listing = workbench(Dataset(Threads(bare), example.labels), "bm25").ranked_file().listing()
    assert listing["engine_map"] is None is not listing["map"]


@pytest.mark.parametrize(
    ("words", "rows"),
    [
        ("ألم", [0]),
        ("سوال", [2]),
        ("سؤال", [2]),
        ("الدورة؟", [2]),
        ("؟", [0, 1, 2]),
        ("q7_r الذي", [1]),
    ],
)
def test_the_filter_takes_whole_words_however_they_are_written(words, rows):
    search = WordSearch(["أشعر بالألم", "Q7_R المعدة سالم المهم الذي", "سؤالٌ عن الدورة"])
    assert search.matching(words).nonzero()[0].tolist() == rows


def test_a_trial_starts_with_just_the_files_ranking(forum):
    def ranking(record):
        return [each["id"] for each in record["candidates"]]

    for thread in forum.dataset.threads.items[:15]:
        kept = [KeptPair(*each[:3]) for each in thread.candidates]
        expected = forum.ranked_file().thread(thread.id)
        # A space makes it an edited thread, which is put together anew.
        tried = forum.ranked_trial(Trial(f"{thread.query} ", "", thread.id, kept))
        assert ranking(tried) == ranking(expected)


def test_a_trial_carries_positions_and_facts(example):
    thread = example.threads.items[0]
    first, second = (each._replace(facts={"votes": 3}) for each in thread.candidates[:2])
    origin = Threads((thread._replace(candidates=(first, second)),))
    trial = Trial("q", "more", thread.id, [KeptPair(second.id, "new", "")])
    kept, added = trial.threads(origin).candidates
    assert kept == second._replace(question="new", answer="")
    assert (added.question, added.position) == ("more", second.position + 1)


def test_a_spreadsheets_cell_with_line_breaks_is_one_candidate():
    typed = '"a\nb ""c"""\t"d\r\ne"\r\n\r\n"f" g | h\ni\tj\n"k\nl"\n5" m'
    assert [each[1:3] for each in Trial("q", typed).threads().candidates] == [
        *(('a\nb "c"', "d\r\ne"), ('"f" g', "h"), ("i", "j"), ("k\nl", ""), ('5" m', ""))
    ]


@pytest.mark.parametrize(
    ("typed", "pairs", "notes"),
    [
        ("a\tb", [("a", "b")], []),
        ("\nالسؤال\tالجواب\na\tb", [("a", "b")], ["Line 2 was read as a header"]),
        ("id\tAnswer\tQuestion\n7\tb\ta\tx", [("a", "b")], ["header", "not: id, no. 4."]),
        ("Title\tBody\na\tb", [("a\nb", "")], ["header"]),
        ("a\tb\tc\nd\te\t", [("a", "b c"), ("d", "e")], ["joined to the answer (line 1)"]),
        ('"a\nb', [('"a', ""), ("b", "")], ["kept as text (line 1)"]),
        ('"a\nb"\nc', [("a\nb", ""), ("c", "")], ["one candidate of lines 1 to 2"]),
    ],
)
def test_a_trial_says_what_it_did_with_a_paste(typed, pairs, notes):
    pasted = read_pasted(typed)
    assert pasted.pairs == pairs
    assert all(part in note for part, note in zip(notes, pasted.notes, strict=True))


def test_the_list_finds_a_candidates_type_and_the_page_of_a_thread():
    rows = [(f"thread {number}", ["hello"]) for number in range(230)]
    threads = make_threads(*rows, ("hello", ["Is measles contagious?"]))
    size = len(threads.pairs)
    ranked = workbench(Dataset(threads, Labels(np.zeros(size, int), np.ones(size))), "bm25")
    listing, last = ranked.ranked_file().listing, threads.items[-1].id
    assert "contagion" in {*listing()["candidate_types"]} - {*listing()["types"]}
    assert [thread["id"] for thread in listing(candidate_type="contagion")["threads"]] == [last]
    assert listing(around=last)["skip"] == listing(skip=9999)["skip"] == 200
    assert listing("thread", skip=100, around=last)["skip"] == 100


def test_every_untyped_question_is_on_some_page_and_can_be_searched(forum):
    found, rule_set = forum.untyped(), forum.workspace.rule_set()
    questions = np.array(sorted(set(forum.dataset.threads.all_questions())))
    untyped = questions[~question_types(questions.tolist(), rule_set).any(axis=0)]
    pages = [forum.untyped(skip=skip) for skip in range(0, found["count"], found["page"])]
    assert sorted(each["text"] for page in pages for each in page["samples"]) == untyped.tolist()
    assert len(untyped) == sum(group["count"] for group in found["groups"])
    assert forum.untyped("ألم")["count"] == WordSearch(untyped).matching("ألم").sum() > 0
    phrasing = found["groups"][0]["phrasing"]
    samples = forum.untyped(phrasing=phrasing)["samples"]
    shown = [each["text"][each["start"] : each["end"]] for each in samples]
    assert WordSearch(shown).matching(phrasing).all()
    assert len(shown) > 1
    nearest = nearest_rules("ما هو يا ترى في رأيكم أيها الأطباء الكرام جميعا سبب", rule_set)
    assert nearest["language"] == "ar"
    assert any(rule["file"] == "ar/cause.yaml" for rule in nearest["rules"])


def test_a_phrasing_is_one_with_or_without_and_and_in_dialect(forum):
    asked = ["هل زرتم حلب", "وهل زرتم مكة", "فهل زرتم فاس", "وين حلب", "ووين مكة", "وين فاس"]
    found = untyped_questions(make_threads((asked[0], asked[1:])), forum.workspace.rule_set())
    pages = [found.listing(phrasing=group["phrasing"]) for group in found.listing()["groups"]]
    shown = {
        page["phrasing"]: [each["text"][each["start"] : each["end"]] for each in page["samples"]]
        for page in pages
    }
    assert shown == {"هل زرتم": ["هل زرتم"] * 3, "وين": ["وين"] * 3}


def test_suggested_words_are_the_forums_own_and_new(forum):
    found = forum.suggestions(["علاج", "العلاج"])
    forms, similar = ([each["word"] for each in found[kind]] for kind in ("forms", "similar"))
    assert {"للعلاج", "علاجه"} <= {*forms}
    assert {"علاج", "العلاج", "والعلاج"}.isdisjoint(forms + similar)
    assert len(similar) == 15
    for for_concept in (False, True):
        forms = forum.suggestions(["صداع"], for_concept=for_concept)["forms"]
        assert ("الصداع" in [each["word"] for each in forms]) != for_concept
    tiny = Suggester(make_threads(("لمادا", ["لماذا"])), build_system(rankers="bm25"))
    assert "لمادا" in [each["word"] for each in tiny.suggest(["لماذا"])["forms"]]
    assert forum.suggestions([]) == {"forms": [], "similar": []}
