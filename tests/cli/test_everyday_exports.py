"""What a newcomer's own files meet: each is read as it was meant, or gets a usable remedy."""

import json
import re
import shlex
from pathlib import Path

import pytest

FAQ = """id,Subject,Best Reply,Date Posted,Views,Forum
1,How do I reset my password?,Click Forgot password.,25/03/2024,"1,200",Account
2,Forgot my password,Use the reset link.,04/05/2023,30,Account
3,Is my password safe?,Yes.,13/06/2023,2k,Account
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("faq.csv").write_text(FAQ)


def test_counts_and_dates_are_compared_as_they_were_meant(cli):
    assert re.search("'Views' holds numbers.*'2k'", cli("index", "faq.csv", "-o", "faq").err)
    for condition in ("created>=2024", "views=1200", "views>1,000", "views>=1000"):
        asked = cli("ask", "faq", "password", "--where", condition, "--json")
        assert [post["id"] for post in json.loads(asked.out)["candidates"]] == ["1"]
    assert "whose views is not a number" in asked.err
    assert "2k" not in asked.err
    assert "check their values" in cli("ask", "faq", "password", "--where", "created>2030").err
    assert "no post has the field votes" in cli("ask", "faq", "password", "--where", "votes>1").err


def test_the_remedy_for_an_unread_column_can_be_pasted(cli):
    warning = cli("index", "faq.csv", "-o", "faq", "--column", "created=-").err
    assert "best_reply is kept only for --where" in warning
    lacking = cli("ask", "faq", "password", "--where", "created>=2024").err
    assert "no post has the field created" in lacking
    option = shlex.split(re.search(r"add (--column .*?),", warning)[1])
    assert "with 3 answers" in cli("index", "faq.csv", "-o", "again", *option).out


def test_a_comma_in_a_name_is_reported(cli):
    Path("terms.csv").write_text('id,english\nd,"1,25-dihydroxy D"\ns,"Ozempic, skinny jab"\n')
    checked = cli("rules", "check", "--lexicon", "terms.csv")
    assert "terms.csv, line 3: 'Ozempic, skinny jab' is read as one name" in checked.err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
def test_a_byte_order_mark_names_the_encoding(cli, encoding):
    Path("faq.csv").write_text(FAQ, encoding)
    error = cli("index", "faq.csv", "-o", "faq").err
    assert f"add --encoding faq.csv={encoding}," in error
    assert "cp1256" not in error


def test_fuse_takes_runs_as_evaluate_does(cli):
    Path("a.run").write_text("1 Q0 x 1 2 a\n1 Q0 y 2 1 a\n")
    Path("b.run").write_text("1 Q0 y 1 2 b\n1 Q0 z 2 1 b\n")
    fused = cli("fuse", "a.run", "b.run")
    assert (fused.code, fused) == (0, cli("fuse", "--run", "a.run", "--run", "b.run"))
    assert "give each with --run" in cli("fuse", "a.run", "--run", "b.run").err


def test_check_says_that_arabic_includes_english(cli):
    cli("index", "faq.csv", "-o", "faq", "--language", "ar")
    assert "read as Arabic together with any English" in cli("check", "faq").out
