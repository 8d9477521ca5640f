import json

import pandas as pd
import pytest

import cqarank
from cqarank import limits
from cqarank.errors import InputWarning
from cqarank.formats.entries import assemble
from cqarank.formats.frames import dataset_of_frame
from cqarank.formats.thread_files import read_dataset
from cqarank.workflows.translating import write_threads

PAIRS = {"query_id": 1, "query": "q", "candidate_id": list("abc"), "question": "x"}
pytestmark = pytest.mark.filterwarnings("error::cqarank.errors.InputWarning")


def facts(dataset):
    return [each.facts for each in dataset.threads.candidates]


def test_facts_come_from_any_format_and_survive_being_written(tmp_path):
    columns = {
        "Upvotes": ["1.250", None, "\u22121"],
        "is_accepted": ["Yes", "لا", "FALSE"],
        "by_asker": [True, False, None],
        "Doctor years": ["2,5", "NA", "10"],
        "fact_score": [0.5, 1, 2],
        "author": ["Huda", "1990", "Omar"],
    }
    expected = [
        {"votes": 1250, "accepted": 1, "by_asker": 1, "doctor_years": 2.5, "score": 0.5},
        {"accepted": 0, "by_asker": 0, "score": 1},
        {"votes": -1, "accepted": 0, "doctor_years": 10, "score": 2},
    ]
    frame = pd.DataFrame(PAIRS | columns)
    frame.to_csv(tmp_path / "a.csv")
    frame.to_excel(tmp_path / "a.xlsx")
    frame.to_json(tmp_path / "rows.json", orient="records")
    candidates = json.loads(frame.iloc[:, 2:].to_json(orient="records"))
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": 1, "query": "q", "candidates": candidates}))
    write_threads(dataset_of_frame(frame), tmp_path / "written.jsonl")
    for path in tmp_path.iterdir():
        assert facts(read_dataset(path)) == expected, path.name
        assert facts(dataset_of_frame(cqarank.read(path))) == expected, path.name


@pytest.mark.parametrize(
    "title",
    [
        *("label", "grade", "relevance", "score", "Human Score", "goldLabel", "is_relevant", "y"),
        *("target", "is_duplicate", "judgement", "annotator_2", "rating", "rel", "qrel", "class"),
        *("weight", "confidence", "id", "user_id", "UserId", "Unnamed: 0", "index", "level_0"),
        *("row", "No.", "#", "0", "fold", "rank", "prediction", "درجة الصلة", "التقييم", "م"),
    ],
)
@pytest.mark.filterwarnings("ignore::cqarank.errors.InputWarning")
def test_what_may_be_a_label_or_follow_one_is_no_fact(title):
    beside = {"label": 1, "position": 1} if title not in ("label", "rank") else {}
    assert facts(dataset_of_frame(pd.DataFrame(PAIRS | beside | {title: [2, 1, 0]}))) == [{}] * 3


def test_a_value_that_is_no_number_is_not_lost_in_silence():
    with pytest.warns(InputWarning, match="2 values of views are not read"):
        found = facts(
            dataset_of_frame(pd.DataFrame(PAIRS | {"views": ["1,250", "12k", "1,250,000"]}))
        )
    assert found == [{}, {}, {"views": 1_250_000}]
    with pytest.raises(cqarank.InputError, match="line 2: the fact views is 'inf'"):
        dataset_of_frame(pd.DataFrame(PAIRS | {"fact_views": [5, "inf", 7]}))


@pytest.mark.parametrize("written", ["1,500.25", "1.500,25", "1\xa0500,25", "1'500.25", "١٬٥٠٠٫٢٥"])
def test_thousands_beside_a_decimal_mark_have_one_meaning(written):
    frame = pd.DataFrame(PAIRS | {"views": [written, "1.500.250", "0,5"]})
    assert [each["views"] for each in facts(dataset_of_frame(frame))] == [1500.25, 1_500_250, 0.5]


def test_too_many_facts_are_refused():
    columns = {f"dimension_{n}": 0.5 for n in range(limits.FACTS + 1)}
    with pytest.raises(cqarank.InputError, match="over 2,000"):
        dataset_of_frame(pd.DataFrame(PAIRS | columns))


def test_a_requests_facts_reach_the_ranker():
    class Popular(cqarank.Ranker):
        kind = "popular"

        def _score(self, threads):
            return threads.fact("votes") + threads.fact("accepted") + threads.fact("views")

    candidate = {"id": 1, "question": "x", "votes": 20, "accepted": True, "facts": {"views": 300}}
    body = {"id": 1, "query": "q", "candidates": [candidate]}
    pytest.importorskip("pydantic")
    from cqarank.web.request_models import Thread

    threads = assemble([Thread.model_validate(body).entry()], "the request").threads
    assert Popular().fit(threads).score(threads).scores.tolist() == [321]
