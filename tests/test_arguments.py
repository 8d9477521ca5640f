"""What a program passes wrongly gets one clear error, and changes nothing."""

import numpy as np
import pandas as pd
import pytest

import cqarank
from tests.archive.forums import ids
from tests.support import ARABIC

POSTS = [{"id": 49, "question": "the wobbles"}, {"id": "id", "question": "cough"}]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return cqarank.index(POSTS, tmp_path_factory.mktemp("index"))


@pytest.mark.parametrize(
    ("function", "wrong", "message"),
    [
        ("ask", {"question": ["cough"]}, "question cannot take list; give one text"),
        ("ask", {"archive": POSTS}, "archive cannot take list; give an index's folder"),
        ("ask", {"top": "3"}, "top cannot take str; give a whole number"),
        ("ask", {"where": 3}, "where cannot take int"),
        ("ask", {"exclude": [None]}, "exclude cannot take NoneType"),
        ("update", {"delete": b"1"}, "delete cannot take bytes"),
        ("update", {"delete": {"id": 7}}, "delete cannot take dict"),
        ("update", {"delete": pd.DataFrame({"id": [7]})}, "delete cannot take DataFrame"),
        ("update", {"refit": "no"}, "refit cannot take str"),
        ("update", {"changes": 7}, "changes cannot take int"),
        ("index", {"source": None}, "source cannot take NoneType"),
        ("index", {"source": pd.DataFrame([["a", "b"]], columns=["title"] * 2)}, "one title"),
        ("index", {"folder": None}, "folder cannot take NoneType"),
        ("index", {"columns": {"answer": 2}}, "columns cannot take int"),
        ("index", {"encoding": [1256]}, "encoding cannot take int"),
        ("index", {"preset": "bets"}, "preset cannot be 'bets'; did you mean 'best'"),
        ("duplicates", {"least": 2}, "least is 2"),
        ("crossval", {"folds": True}, "folds cannot take bool; give a whole number"),
        ("crossval", {"data": [1]}, "data cannot take list; give a path or a DataFrame"),
        ("crossval", {"task": "E"}, "task cannot be 'E'"),
    ],
)
def test_an_argument_of_the_wrong_type(archive, function, wrong, message):
    usual = {
        "ask": {"archive": archive, "question": "cough"},
        "update": {"archive": archive},
        "duplicates": {"archive": archive},
        "crossval": {"data": ARABIC},
        "index": {"source": POSTS, "folder": archive.folder},
    }
    with pytest.raises(cqarank.InputError, match=message):
        getattr(cqarank, function)(**usual[function] | wrong)
    assert len(archive) == 2


def test_one_file_or_a_column_of_ids_needs_no_list(tmp_path):
    (terms := tmp_path / "terms.csv").write_text("id,category,en\nown,disease,wobbles|jitters\n")
    archive = cqarank.index(POSTS, tmp_path / "index", lexicon=terms)
    assert ids(cqarank.ask(archive, "jitters", top=np.int64(1), partial=np.False_))[0] == "49"
    assert cqarank.update(archive, delete=pd.Series([49.0]))["deleted"] == 1
    assert repr(archive) == "<an archive of 1 post>"
