"""The texts here are model-written."""

import json

import pytest
import Stemmer

import cqarank
from cqarank.api import as_ranker
from cqarank.errors import InputError, InputWarning
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.bases.neural import NeuralRanker
from cqarank.text import fingerprint
from cqarank.text.analysers import analyse, language_of
from cqarank.text.linguistic import stemming
from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.languages import NAMES, STEMMED, language_code
from cqarank.text.linguistic.word_lists import list_files
from cqarank.threads import Language
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.ranking import rerank
from tests.support import ARABIC, ENGLISH, make_threads, messages

FRENCH = [
    (
        "Est-ce que nous pouvons soigner des migraines avec une tisane ?",
        "Est-ce que nous pouvons manger du pain avec une soupe ?",
        "La migraine se soigne comment ?",
    ),
    (
        "Pourquoi est-ce que mes genoux sont douloureux dans les escaliers ?",
        "Pourquoi est-ce que mes cheveux sont gras dans les pointes ?",
        "Une jambe douloureuse en escalier",
    ),
    (
        "Quels sont les vaccins pour une femme qui est enceinte ?",
        "Quels sont les horaires pour une piscine qui est ouverte ?",
        "Vaccin des femmes enceintes",
    ),
]


@pytest.fixture
def french(tmp_path):
    def thread(number, query, *questions):
        candidates = [{"id": n, "question": text, "label": n} for n, text in enumerate(questions)]
        return json.dumps({"id": number, "query": query, "candidates": candidates})

    path = tmp_path / "french.jsonl"
    path.write_text("\n".join(thread(n, *texts) for n, texts in enumerate(FRENCH * 2)))
    return path


def winners(run):
    return run[run["rank"] == 1]["candidate_id"].astype(int).tolist()


def test_every_language_of_both_libraries_is_known():
    assert NAMES.keys() == STEMMED.keys() | list_files().keys()
    assert set(Stemmer.algorithms()) - {"porter", "dutch_porter"} >= set(STEMMED.values())


@pytest.mark.parametrize("written", ["fr", "FR", " fr-CA", "fr_FR", "French"])
def test_a_language_is_named_as_people_write_it(written):
    assert language_code(written) == "fr"


@pytest.mark.parametrize(("code", "remedy"), [("xx", "use one of: ar, bg"), ("frenh", "'french'")])
def test_an_unknown_language_is_refused(cli, code, remedy):
    outcome = cli("rerank", ENGLISH, "--language", code)
    assert outcome.code == 2
    assert remedy in outcome.err


@pytest.mark.parametrize(
    ("code", "inflected", "plain"),
    [
        ("fr", "les douleurs de l'estomac", "douleur estomac"),
        ("de", "die Schmerzen in den Füßen", "Schmerz Fuß"),
        ("ru", "и головные боли", "головная боль"),
        ("hi", "दवाओं की बीमारियों", "दवा बीमारी"),
        ("zh", "我的头痛", "头 痛"),
        ("uk", "і кашель", "кашель"),
        ("eu", "gizonari", "gizonak"),
    ],
)
def test_function_words_go_and_inflections_meet(code, inflected, plain):
    first, second = analyse([inflected, plain], language=Language(code)).lists()
    assert first == second
    assert len(first) == len(plain.split())


def test_words_are_as_rare_as_their_own_language_has_them():
    language = Language("fr")
    [words] = analyse(["toujours migraine"], language=language).lists()
    always, migraine = general_frequencies(words, "light", language)
    assert always > 50 * migraine > 0


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", FRENCH[0][0]),
        ("es", "¿Qué puedo tomar para el dolor de cabeza que tengo por las noches?"),
        ("pt", "O que eu posso tomar para uma dor de cabeça que não passa?"),
        ("de", "Was kann ich gegen die Kopfschmerzen tun, die nicht von selbst weggehen?"),
        ("fa", "برای سردردی که از صبح دارم چه کاری باید انجام دهم و این خطرناک است؟"),
        ("zh", "我的头很痛，这是什么原因？"),
        ("en", "What can I take for the pain?"),
        ("en", "visa de facto partner LA transit"),
        ("en", "a b c d e o y 1 2"),
        ("en", ""),
        ("ar", "عايز علاج كويس للصداع النصفي بسرعة"),
        ("ar", "ما جرعة Panadol للأطفال؟"),
    ],
)
@pytest.mark.filterwarnings("ignore:the text is read as")
def test_the_words_show_the_language(code, text):
    assert language_of(make_threads((text, [text]))).code == code


def test_each_thread_of_the_examples_keeps_its_language():
    for path, code in ((ARABIC, "ar"), (ENGLISH, "en")):
        threads = read_dataset(path).threads
        assert {language_of(threads.take([n])).code for n in range(len(threads))} == {code}


@pytest.mark.parametrize("system", ["fast", "bm25", "topical", "qa2vec", "passage", "chargram"])
def test_french_is_not_read_as_english(french, system):
    with pytest.warns(InputWarning, match="read as French"):
        assert winners(cqarank.rerank(french, system)) == [1] * 6


def test_a_given_language_overrides_the_words(french):
    system = cqarank.build_system(rankers=["bm25", "tfidf"], language="en")
    assert winners(cqarank.rerank(french, system)) == [0] * 6


def test_a_model_keeps_its_language_and_stop_words(cli, french, tmp_path):
    stop, model = tmp_path / "stop.txt", tmp_path / "model"
    stop.write_text("# mine\nTisane\nmerci docteur | thanks\n", "utf-8-sig")
    options = ["--ranker=bm25", "--ranker=tfidf", "--language=fr", "--stop-words", stop]
    assert cli("train", french, "-o", model, *options).code == 0
    stop.unlink()
    threads = make_threads(("migraines tisane docteur", ["migraine", "tisane", "merci docteur"]))
    member = cqarank.load_model(model).members[0]
    assert (member.score(threads).scores > 0).tolist() == [True, False, False]
    assert cli("rerank", french, "--model", model, "--language=fr").code == 0
    assert "reads French" in cli("rerank", french, "--model", model, "--language=de").err


def test_a_model_of_an_index_keeps_the_language_and_stop_words_of_that(tmp_path):
    (tmp_path / "stop.txt").write_text("tisane")
    posts = [{"question": "migraines", "answer": "tisane"}, {"question": "toux"}]
    cqarank.index(posts, tmp_path / "index", language="fr", stop_words=[tmp_path / "stop.txt"])
    assert cqarank.train(tmp_path / "index").text_language_ == Language("fr", ("tisane",))


@pytest.mark.parametrize("options", [[], ["--explain"]])
def test_a_model_says_when_the_text_is_of_another_language(cli, french, tmp_path, options):
    model = tmp_path / "model"
    cli("train", ENGLISH, "-o", model, "--ranker=bm25")
    assert cli("rerank", french, "--model", model, *options).err.count("seems to be French") == 1
    assert not cli("rerank", ARABIC, "--model", model, *options).err


def test_stop_words_serve_arabic_too(tmp_path):
    (tmp_path / "stop.txt").write_text("مُشكلة", "utf-8")
    system = cqarank.build_system(rankers="bm25", stop_words=[tmp_path / "stop.txt"])
    threads = make_threads(("مشكلة الصداع", ["ومشكله", "صداع"]))
    assert (rerank(system, threads).scores > 0).tolist() == [False, True]


def test_crossval_and_search_take_the_language(cli, french, tmp_path):
    outcome = cli("crossval", french, "--language=fr", "--folds=2")
    assert (outcome.code, "read as" in outcome.err) == (0, False)
    members, recipe = ["--ranker=bm25", "--ranker=length"], tmp_path / "best.toml"
    assert cli("search", french, *members, "--language=fr", "--folds=2", "-o", recipe).code == 0
    assert "language=fr" in recipe.read_text()


def test_answers_reads_passages_in_the_given_language(cli, french):
    outcome = cli("answers", french, "--language=fr")
    assert (outcome.code, outcome.err) == (0, "")
    assert cli("answers", french).err.count("read as French") == 1


def test_neural_rankers_choose_the_multilingual_model():
    pytest.importorskip("sentence_transformers")
    threads = make_threads(("pain", ["pain"]))
    for spec, model in (("dense", "english_model"), ("dense:language=fr", "arabic_model")):
        ranker = as_ranker(spec).fit(threads)
        assert isinstance(ranker, NeuralRanker)
        assert ranker.model_ == getattr(ranker, model)


def test_an_analyser_that_lacks_the_language_says_so():
    with pytest.raises(InputError, match="knows no Yiddish"):
        analyse(["קאפ"], "lemma", Language("yi"))


def test_a_model_notices_that_stems_have_changed(tmp_path, monkeypatch, recwarn):
    cqarank.save_model(cqarank.train(ENGLISH, "bm25"), tmp_path / "model")
    cqarank.load_model(tmp_path / "model")
    assert not messages(recwarn)
    monkeypatch.setattr(fingerprint, "_digest", fingerprint._digest.__wrapped__)
    monkeypatch.setattr(stemming, "snowball", lambda _: Stemmer.Stemmer("porter"))
    with pytest.warns(InputWarning, match="ranks differently; build it anew.*PyStemmer"):
        cqarank.load_model(tmp_path / "model")


CAUSE = """
slots:
  problem: [symptom]
questions:
  - id: fr.cause.why
    pattern: '"pourquoi" ..6 <problem>'
    match: [pourquoi ai-je mal de tête]
    no_match: [pourquoi ai-je du pain]
"""


@pytest.fixture
def own(tmp_path):
    """A user's terms and rules for French."""
    (tmp_path / "rules" / "fr").mkdir(parents=True)
    (tmp_path / "rules" / "fr" / "cause.yaml").write_text(CAUSE, "utf-8")
    (tmp_path / "terms.csv").write_text(
        "id,category,broader,english,French\npain,symptom,,pain,\n"
        "headache,symptom,pain,headache,mal de tête|céphalée\n",
        "utf-8",
    )
    return {"rules": tmp_path / "rules", "lexicon": [tmp_path / "terms.csv"]}


ASKED = ("Pourquoi cette céphalée après le pain ?", ["Du pain", "Pourquoi ce mal de tête ?"])


@pytest.mark.parametrize("spec", ["terms", "rules", "qtype", "entailment", "popularity"])
def test_shipped_terms_and_rules_do_not_read_another_language(spec):
    system = cqarank.build_system(rankers=spec, language="fr")
    threads = make_threads(("what causes pain", [("what causes pain", "oui"), ("eau", "oui")]))
    assert len(set(rerank(system, threads).scores.tolist())) == 1


@pytest.mark.parametrize("spec", ["terms", "rules"])
def test_users_bring_terms_and_rules_for_their_language(own, spec):
    system = cqarank.build_system(rankers=spec, language="fr", explained=True, **own)
    assert (rerank(system, make_threads(ASKED)).scores > 0).tolist() == [False, True]


def test_rules_for_another_language_are_checked_and_explained(cli, own, french):
    files = ["--rules", own["rules"], "--lexicon", *own["lexicon"]]
    assert cli("rules", "check", *files, "--language=fr").code == 0
    assert "--language" in "".join(cli("rules", "check", *files)[1:])
    assert "in German" in cli("rerank", french, *files[2:], "--language=de").err
    for options in (files, []):
        outcome = cli("rerank", french, "--explain", "--format=jsonl", *options)
        assert outcome.code == 0
        assert '"concept": "pain"' not in outcome.out


def test_a_servers_terms_and_rules_are_those_of_its_language(own):
    system = cqarank.build_system(language="fr")
    assert not Workspace(system).rule_set().rules
    rule_set = Workspace(system, own["rules"], own["lexicon"]).rule_set()
    assert [rule.id for rule in rule_set.rules] == ["fr.cause.why"]
