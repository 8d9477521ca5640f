"""The real camel-tools, on a tiny model-written database in its format."""

import json
import os
from importlib.util import find_spec

import pytest

from cqarank.errors import InputError
from cqarank.rankers.registry import parse_spec
from cqarank.text.analysers import analyse
from cqarank.text.linguistic.camel import DATABASE_VARIABLE
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, make_threads, run_process

pytestmark = pytest.mark.skipif(not find_spec("camel_tools"), reason="camel-tools is not installed")

DATABASE = """###DEFINES###
DEFINE diac diac:*open*
DEFINE lex lex:*open*
DEFINE pos pos:noun pos:verb
DEFINE pos_lex_logprob pos_lex_logprob:*open*
###DEFAULTS###
DEFAULT pos:noun diac:* lex:*
###ORDER###
ORDER diac lex pos
###TOKENIZATIONS###
###STEMBACKOFF###
###PREFIXES###
\tP\tdiac:
ال\tP\tdiac:ال
وال\tP\tdiac:وَال
###SUFFIXES###
\tS\tdiac:
ي\tS\tdiac:ِي
###STEMS###
دواء\tN\tdiac:دَواء lex:دَواء_1 pos:noun pos_lex_logprob:-4
ادويه\tN\tdiac:أَدْوِيَة lex:دَواء_1 pos:noun pos_lex_logprob:-4
اسنان\tN\tdiac:إِسْنان lex:إِسْنان_1 pos:noun pos_lex_logprob:-9
اسنان\tN\tdiac:أَسْنان lex:سِنّ_1 pos:noun pos_lex_logprob:-3
###TABLE AB###
P N
###TABLE BC###
N S
###TABLE AC###
P S
"""


@pytest.fixture
def database(tmp_path, monkeypatch):
    path = tmp_path / "morphology.db"
    path.write_text(DATABASE, "utf-8")
    monkeypatch.setenv(DATABASE_VARIABLE, str(path))
    return path


@pytest.mark.usefixtures("database")
def test_words_become_their_likeliest_lemmas():
    texts = ["السلام عليكم، والأَدْوِيَة في أسناني؟ Tablets ٥٠٠ زنجبيل", "", "؟!"]
    assert analyse(texts, "camel").lists() == [["دواء", "سن", "tablet", "500", "زنجبيل"], [], []]


@pytest.mark.usefixtures("database")
@pytest.mark.parametrize("kind", ["bm25", "lsi"])
def test_a_ranker_matches_a_broken_plural_with_it(kind):
    threads = make_threads(("الأدوية", ["أسناني", "الدواء"]))
    assert rerank(parse_spec(f"{kind}:analyser=camel"), threads).decisions.tolist() == [False, True]


@pytest.mark.parametrize("content", ["", "words", DATABASE[:-30]])
def test_a_broken_database_is_refused(content, database):
    database.write_text(content, "utf-8")
    with pytest.raises(InputError, match="morphology database"):
        analyse(["دواء"], "camel")


def test_the_installed_database_is_used_and_none_is_fetched(tmp_path):
    def run():
        variables = os.environ | {"CAMELTOOLS_DATA": str(tmp_path), DATABASE_VARIABLE: ""}
        return run_process("rerank", ARABIC, "--ranker", "bm25:analyser=camel", env=variables)

    done = run()
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "camel_data -i" in done.stderr
    (tmp_path / "data" / "tiny").mkdir(parents=True)
    (tmp_path / "data" / "tiny" / "morphology.db").write_text(DATABASE, "utf-8")
    components = {"MorphologyDB": {"default": "tiny", "datasets": {"tiny": {"path": "tiny"}}}}
    catalogue = {"version": "1", "packages": {}, "components": components}
    (tmp_path / "catalogue.json").write_text(json.dumps(catalogue))
    assert run().returncode == 0
