import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from cqarank.errors import InputError
from cqarank.qtypes.calibration import Calibration
from cqarank.qtypes.classifier import Classifier, Training
from cqarank.qtypes.features import Questions, ViewFeatures
from cqarank.qtypes.heads import shipped_word_classes
from cqarank.qtypes.learners import LEARNERS
from cqarank.storage.folders import load_folder, save_folder
from cqarank.workflows.question_types import read_labelled
from tests.support import ROOT

QUESTIONS = read_labelled(ROOT / "examples" / "questions.csv")
TEXTS, LABELS = [each.text for each in QUESTIONS], [each.labels for each in QUESTIONS]


@pytest.fixture(scope="module")
def classifier():
    return Classifier.train(TEXTS, LABELS)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("labels", [LABELS, [each[0] for each in LABELS]], ids=["several", "one"])
def test_every_learner_types_new_questions_and_survives_saving(learner, labels, tmp_path):
    trained = Classifier.train(TEXTS, labels, Training(learner))
    texts = ["ما علاج الربو؟", "ما سبب الرعاف؟", "كيف أتجنب الجفاف؟"]
    chances = trained.probabilities(texts)
    assert [trained.classes[n] for n in chances.argmax(1)] == ["treatment", "cause", "prevention"]
    assert trained.several or np.allclose(chances.sum(axis=1), 1)
    save_folder(trained, tmp_path, "model")
    assert (load_folder(Classifier, tmp_path, "model").probabilities(texts) == chances).all()


@given(
    st.lists(st.text() | st.sampled_from([*TEXTS, "What is the name of", "whose 's"]), max_size=4)
)
def test_a_text_gets_the_same_probabilities_in_any_company(classifier, texts):
    together = classifier.probabilities(texts)
    assert together.shape == (len(texts), 3)
    assert ((together >= 0) & (together <= 1)).all()
    for text, row in zip(texts, together, strict=True):
        assert np.allclose(classifier.probabilities([text])[0], row)


def test_diacritics_and_alef_forms_change_nothing(classifier):
    plain, marked = classifier.probabilities(["ما اسباب الارق", "مَا أَسْبـاب الأرق"])
    assert (plain == marked).all()


def test_prediction_imports_no_scikit_learn(classifier, tmp_path):
    save_folder(classifier, tmp_path, "model")
    code = f"""
import sys
from cqarank.qtypes.classifier import Classifier
from cqarank.storage.folders import load_folder
load_folder(Classifier, {str(tmp_path)!r}, "model").probabilities(["why"])
sys.exit("sklearn" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_string_kernel_is_that_of_scikit_learns_character_ngrams():
    texts = ["sore throat", "a sore knee", "knee pain", "الم الركبه"]
    questions = Questions(texts, shipped_word_classes())
    ours = ViewFeatures.fit("substrings", 1, questions, 10_000).matrix(questions)
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), binary=True)
    theirs = vectoriser.fit_transform([f" {text} " for text in texts])
    assert np.allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-6)


def test_the_polynomial_kernel_is_quadratic_in_the_shared_words():
    questions = Questions(["red dry eye lid", "lid dry red", "red skin"], shipped_word_classes())
    present = (ViewFeatures.fit("products", 1, questions, 100).matrix(questions) > 0).astype(int)
    assert (present @ present.T).toarray()[0].tolist() == [n * (n + 3) // 2 for n in (4, 3, 1)]


def test_the_head_noun_carries_over_to_its_class():
    texts = ["Which city is old?", "Which bird is old?", "Which town is big?", "Which fish is big?"]
    trained = Classifier.train(texts, ["place", "animal"] * 2)
    new = ["What kind of reptile lives in a village?", "What is the reptile's favourite village?"]
    assert [trained.classes[n] for n in trained.probabilities(new).argmax(1)] == ["animal", "place"]


def test_calibration_recovers_the_slope_that_drew_the_labels():
    random = np.random.default_rng(0)
    scores, truth = random.normal(size=(4000, 3)), Calibration(several=True, slope=2, intercept=-1)
    targets = random.random(scores.shape) < truth.probabilities(scores)
    found = Calibration.fit(scores, targets, several=True)
    assert (found.slope, found.intercept) == pytest.approx((2, -1), abs=0.1)


@pytest.mark.parametrize("learner", LEARNERS)
def test_two_questions_are_enough(learner):
    trained = Classifier.train(["why so", "how many"], ["reason", "count"], Training(learner))
    assert trained.probabilities(["how many"])[0, 0] > 0.5


@pytest.mark.parametrize(
    ("texts", "labels", "phrase"),
    [
        (["a", "b"], ["x", "x"], "two classes"),
        ([], [], "two classes"),
        (["a"], ["x", "y"], "as many"),
        (["a"] * 5001, [str(n) for n in range(5001)], "limit of 5,000"),
    ],
)
def test_what_cannot_be_learned_is_refused(texts, labels, phrase):
    with pytest.raises(InputError, match=phrase):
        Classifier.train(texts, labels)


@pytest.mark.parametrize("second", ["time", ["time", "urgent"]], ids=["one", "several"])
def test_a_fine_tuned_encoder_learns_and_outlives_its_folder(second, tmp_path):
    transformers = pytest.importorskip("transformers")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "why", "when", "pain"]
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    config = transformers.BertConfig(vocab_size=len(words), num_hidden_layers=1, **sizes)
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(encoder := tmp_path / "encoder")
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(encoder)

    texts = ["why pain", "when pain"]
    trained = Classifier.train(texts, ["cause", second], Training(neural=str(encoder), epochs=80))
    save_folder(trained, tmp_path / "model", "model")
    encoder.rename(tmp_path / "gone")
    loaded = load_folder(Classifier, tmp_path / "model", "model")
    assert loaded.network.logits(texts)[:, :2].argmax(axis=1).tolist() == [0, 1]
    assert np.allclose(loaded.probabilities(texts), trained.probabilities(texts))
    assert not np.allclose(
        loaded.probabilities(texts), replace(loaded, network=None).probabilities(texts)
    )
