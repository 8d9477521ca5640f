"""The rankers after the slot-filling, question-type and popularity papers."""

import math
import pickle
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.errors import InputError, InputWarning
from cqarank.rankers.registry import parse_spec
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.rules.hypotheses import hypotheses
from cqarank.terminology.files import load_lexicon
from cqarank.text.passages import passages, sentences
from cqarank.workflows.ranking import rerank, train
from tests.support import ARABIC, ROOT, make_threads

EXAMPLES = ROOT / "examples"
WORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource><Lexicon id="t" label="Test" language="en" email="" license="" version="1">
<LexicalEntry id="a"><Lemma writtenForm="sofa" partOfSpeech="n"/><Sense id="b" synset="s"/>
</LexicalEntry>
<LexicalEntry id="c"><Lemma writtenForm="couch" partOfSpeech="n"/><Sense id="d" synset="s"/>
</LexicalEntry><Synset id="s" ili=""/></Lexicon></LexicalResource>"""
CURE = """\
slots:
  problem: [disease]
  means: [drug]
hypotheses:
  - "{problem} is treated with"
  - "{means} cures {problem}"
questions:
  - id: cure
    pattern: '"treat"'
    match: [treat it]
    no_match: [leave it]
"""


def scores(spec, *threads):
    return rerank(parse_spec(spec), make_threads(*threads)).scores.tolist()


def answers(*texts):
    return [("", text) for text in texts]


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en" / "cure.yaml").write_text(CURE)
    return tmp_path


@pytest.mark.parametrize("kind", ["qtype", "entailment", "popularity", "expansion", "passage"])
def test_a_model_survives_pickle(kind, example):
    model = train(parse_spec(kind), example)
    expected = model.score(example.threads).scores.tolist()
    twin = pickle.loads(pickle.dumps(model))
    assert twin.score(example.threads.take(range(6))).scores.tolist() == expected


def test_qtype_prefers_the_same_type_to_the_same_words():
    query = "What causes migraine?"
    other, same = scores("qtype", (query, ["How to treat migraine?", "What causes acne?"]))
    assert (other, same) == pytest.approx((0, 1))


def test_qtype_reaches_a_question_that_the_rules_miss():
    missed = "my acne cream treatment needed"
    assert not find([missed], open_rules(None, load_lexicon()))[0].types
    asked = ["What is the treatment for eczema?", "Is eczema contagious?"]
    treatment, contagion = scores("qtype", (missed, asked))
    assert treatment > 0.5 > contagion


def test_qtype_needs_no_classifier_for_a_single_type(rules):
    assert scores(f"qtype:rules={rules}", ("treat acne", ["treat flu", "flu"])) == [1, 0]


@pytest.mark.parametrize("questions", ["questions.csv", "questions.label"])
def test_a_trained_type_model_travels_inside_the_rankers(cli, tmp_path, questions):
    types, model = tmp_path / "types", tmp_path / "model"
    assert cli("qtype", "train", EXAMPLES / questions, "-o", types).code == 0
    direct = cli("rerank", ARABIC, "--ranker", f"qtype:model={types}").out
    assert direct != cli("rerank", ARABIC, "--ranker", "qtype").out
    assert cli("train", ARABIC, "--ranker", f"qtype:model={types}", "-o", model).code == 0
    shutil.rmtree(types)
    assert cli("rerank", ARABIC, "--model", model).out == direct != ""
    cli("rerank", ARABIC, "--ranker", f"qtype:model={model}").refused("not a question-type model")


def test_hypotheses_come_from_templates_or_else_the_focus(rules):
    questions = [
        "Does aspirin treat migraine?",
        "treat acne, no diabetes",
        "I have asthma",
        "why so",
    ]
    assert hypotheses(questions, open_rules(rules, load_lexicon())) == [
        ["migraine is treated with", "aspirin cures migraine"],
        ["acne is treated with"],
        ["asthma"],
        ["why so"],
    ]


def test_entailment_takes_each_measure_at_its_best_sentence(rules):
    texts = ["Sleep. Acne is treated with soap.", "Acne itches. Burns are treated.", "Sleep.", ""]
    threads = make_threads(("treat acne", answers(*texts)))
    ranker = parse_spec(f"entailment:rules={rules}").fit(threads)
    measures = ranker.measures(threads)
    assert measures["word overlap"].tolist() == [1, 0.5, 0, 0]
    assert measures["edit similarity"] == pytest.approx([2 / 3, 1 / 2, 0, 0])
    common, rare = math.log(5 / 2.5), math.log(5 / 1.5)
    assert measures["cosine"][0] == pytest.approx(math.sqrt(1 / (1 + rare**2 / common**2 / 2)))
    assert ranker.score(threads).decisions.tolist() == [True, False, False, False]


def test_word_overlap_counts_the_lexicons_synonyms(rules):
    threads = make_threads(("paracetamol", answers("Take Panadol", "خذ البنادول", "Take aspirin")))
    measures = parse_spec(f"entailment:rules={rules}").fit(threads).measures(threads)
    assert measures["word overlap"].tolist() == [1, 1, 0]
    assert not measures["cosine"].any()


def test_labels_set_each_threshold_where_its_f1_is_best(example):
    from sklearn.metrics import f1_score

    model, relevant = train(parse_spec("entailment"), example), example.labels.relevant
    for name, values in model.measures(example.threads).items():
        best = max(f1_score(relevant, values >= cut) for cut in set(values))
        threshold = model.learned_weights()[f"threshold of {name}"]
        assert f1_score(relevant, values >= threshold) == pytest.approx(best)


def test_expansion_adds_aliases_and_the_other_language():
    thread = ("Is paracetamol good?", ["paracetamol", "Panadol", "البنادول", "aspirin"])
    own, alias, arabic, other = scores("expansion", thread)
    assert alias == arabic == pytest.approx(0.3 * own)
    assert (own > 0, other) == (True, 0)
    assert scores("expansion:weight=0", thread) == scores("bm25", thread)
    assert scores("expansion", ("without paracetamol", ["Panadol", "aspirin"])) == [0, 0]


@pytest.mark.parametrize("kind", ["expansion", "entailment"])
def test_wordnet_adds_synonyms(kind, tmp_path):
    pytest.importorskip("wn")
    (tmp_path / "words.xml").write_text(WORDNET, "utf-8")
    thread = ("sofa", answers("couch", "table"))
    assert len(set(scores(kind, thread))) == 1
    synonym, other = scores(f"{kind}:wordnet={tmp_path / 'words.xml'}", thread)
    assert synonym > other


def test_a_long_answer_is_judged_by_its_best_passage():
    point, chatter = "Ginger eases nausea.", "The weather was mild that year. " * 20
    threads = make_threads(("ginger", answers(chatter + point, point, chatter)))
    ranker = parse_spec("passage:words=6").fit(threads)
    long, short, other = ranker.score(threads).scores
    assert long == short > other
    assert ranker.best_passages(threads)[:2] == [point, point]


def test_sentences_end_at_stops_but_not_at_decimal_points():
    assert sentences("Take 2.5 mg. لماذا؟ Rest\nwell", 9) == [
        "Take 2.5 mg.",
        "لماذا؟",
        "Rest",
        "well",
    ]


@given(st.text("ab1 .؟\n"), st.integers(1, 5))
def test_passages_keep_every_word_within_the_limit(text, longest):
    parts = passages(text, longest)
    assert [*filter(str.isalnum, "".join(parts))] == [*filter(str.isalnum, text)]
    assert max(len(part.split()) for part in parts) <= longest


def test_popularity_is_a_damped_mean_of_log_counts():
    thread = ("asthma", ["acne", "acne and acne", "asthma with acne", "nothing"])
    rare = math.log(2) / math.log(4)
    assert scores("popularity", thread) == pytest.approx([1, 1, (rare + 0.85) / 2, 0])
    assert scores("popularity:shared=true", thread) == pytest.approx([0, 0, rare / 2, 0])


def test_a_corpus_adds_to_the_counts(tmp_path):
    (tmp_path / "corpus.txt").write_text("asthma\nالربو\n", "utf-8")
    found = scores(f"popularity:corpus={tmp_path / 'corpus.txt'}", ("", ["acne", "asthma"]))
    assert found == pytest.approx([0.5, 1])


def by_views(tmp_path, table):
    (tmp_path / "views.csv").write_text(table, "utf-8")
    return scores(f"popularity:views={tmp_path / 'views.csv'}", ("", ["acne", "asthma", "flu"]))


@pytest.mark.parametrize(
    "table",
    [
        "page,views\nacne,9.9E+01\nasthma,9999\n",
        '\ufeffMy export\r\n\r\nTitle;Page views\r\nACNE;99.0\r\n\r\nالربو;"9.999"\r\n',
        'url,count\nhttps://example.org/wiki/Acne,99\nasthma,"9,000"\n/%D8%B1%D8%A8%D9%88,٩٩٩\n',
    ],
)
def test_page_views_are_read_as_people_save_them(tmp_path, table):
    assert by_views(tmp_path, table) == pytest.approx([0.5, 1, 0])


def test_pages_that_name_no_concept_are_counted(tmp_path):
    with pytest.warns(InputWarning, match="named by 1 of 2 pages, such as 'Acne Studios'"):
        assert by_views(tmp_path, "page,views\nAcne Studios,9\nasthma,5\n") == [0, 1, 0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("page,views\nacne,-3\n", "line 2: '-3' is not a count"),
        ("page,views\nacne,0.125\n", "line 2: '0.125' is not a count"),
        ("page,views\n,3\n", "line 2: the row names no page"),
        ("page,hits\nacne,3\n", "no column named views"),
        ("page,views\nParis,3\n", "no page with views is titled as a concept"),
    ],
)
def test_a_bad_table_of_views_is_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=message):
        by_views(tmp_path, table)
