"""Questions in the forum's own words that ask something which no post does."""

import pytest

import cqarank
from tests.archive.forums import word

ENGLISH = {
    "What are the side effects or risks of {}?": "{} may cause nausea and other side effects.",
    "What is the dose of {} for a child?": "A child's dose of {} depends on weight.",
    "How should I store {}?": "Store {} in a dry place.",
}
ARABIC = {
    "ما هي الأعراض الجانبية لدواء {}؟": "من الأعراض الجانبية لدواء {} الغثيان.",
    "ما هي جرعة {} للأطفال؟": "جرعة {} للأطفال حسب الوزن.",
}
FRENCH = {
    "Quels sont les effets secondaires de {} ?": "Les effets secondaires de {} sont rares.",
    "Quelle est la dose de {} pour un enfant ?": "La dose de {} dépend du poids.",
}
DRUGS = ["methadone", "dicyclomine", "metformin", "warfarin", "atenolol", "omeprazole", "codeine"]
ARABIC_DRUGS = ["ميتفورمين", "وارفارين", "أسبرين", "أوميبرازول", "باراسيتامول", "أتينولول"]
OTHERS = {
    "en": [{"id": "knee", "question": "Why does my knee hurt?", "answer": "Rest it."}],
    "ar": [
        {"id": "migraine", "question": "ما علاج الشقيقة؟", "answer": "الراحة والنوم."},
        {"id": "palsy", "question": "ما علاج الشلل النصفي؟", "answer": "العلاج الطبيعي."},
    ],
    "fr": [],
}


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    def forum(language, forms, drugs):
        posts = [
            {"id": f"{drug} {n}", "question": question.format(drug), "answer": answer.format(drug)}
            for drug in drugs
            for n, (question, answer) in enumerate(forms.items())
        ]
        folder = tmp_path_factory.mktemp(language)
        return cqarank.index(posts + OTHERS[language], folder, language=language)

    forums = ("en", ENGLISH, DRUGS), ("ar", ARABIC, ARABIC_DRUGS), ("fr", FRENCH, DRUGS)
    return {each[0]: forum(*each) for each in forums}


def relevant(reply):
    return [each["id"] for each in reply["candidates"] if each["relevant"]]


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "What are the side effects of sildenafil?"),
        ("en", "What are the side effects of isotretinoin?"),
        ("en", "What is the dose of colchicine for a child?"),
        ("en", "What is the recommended dose of aspirin for toddlers?"),
        ("en", "What are the side effects of zorvatrexin?"),
        ("en", "What are the side effects of zorvatrexin bemesylate?"),
        ("ar", "ما هي الأعراض الجانبية لدواء الفياجرا؟"),
        ("ar", "ما هي جرعة زورفاتركسين للأطفال؟"),
        ("fr", "Quels sont les effets secondaires de sildénafil ?"),
    ],
)
def test_a_subject_that_no_post_has_is_not_answered(archives, language, question):
    reply = cqarank.ask(archives[language], question)
    assert reply["candidates"]
    assert (reply["answered"], relevant(reply)) == (False, [])


@pytest.mark.parametrize("system", [None, "fast"])
@pytest.mark.parametrize(
    ("language", "question", "first"),
    [
        ("en", "What are the side effects of warfarin?", "warfarin 0"),
        ("en", "What are the side effects of Glucophage?", "metformin 0"),
        ("ar", "ما هي جرعة وارفارين للأطفال؟", "وارفارين 1"),
        ("ar", "ما علاج الصداع النصفي؟", "migraine"),
        ("fr", "Quelle est la dose de warfarin pour un enfant ?", "warfarin 1"),
    ],
)
def test_only_posts_with_the_subject_or_a_synonym_are_relevant(
    archives, language, question, first, system
):
    reply = cqarank.ask(archives[language], question, system, top=30)
    assert reply["answered"]
    assert reply["candidates"][0]["id"] == first
    assert system or first in relevant(reply)
    assert {each.split()[0] for each in relevant(reply)} <= {first.split()[0]}


def test_a_subject_of_excluded_posts_is_not_answered(archives):
    hidden = [f"warfarin {n}" for n in range(len(ENGLISH))]
    question = "What are the side effects of warfarin?"
    assert not cqarank.ask(archives["en"], question, exclude=hidden)["answered"]


def test_a_long_question_is_answered_despite_an_unknown_word(archives):
    question = (
        "I take warfarin and atenolol since a stay in Zorvatrex and have nausea. "
        "What are the side effects or risks of warfarin, and does the dose depend on weight?"
    )
    assert cqarank.ask(archives["en"], question)["answered"]


def test_a_closed_duplicate_gives_its_subject_to_the_original(tmp_path):
    posts = [
        {"id": 1, "title": "Side effects of blood thinners"},
        {"id": 2, "title": "Side effects of zorvatrexin", "duplicate_of": 1},
        {"id": 3, "title": "Side effects of methadone"},
    ]
    reply = cqarank.ask(cqarank.index(posts, tmp_path), "Side effects of zorvatrexin")
    assert relevant(reply) == ["1"]


@pytest.mark.parametrize("drug", ["colchicine", "aspirin"])
def test_a_drug_that_a_post_only_lists_is_not_its_subject(tmp_path, drug):
    listed = ", ".join([*map(word, range(60)), drug])
    post = {
        "question": "What is the dose of simvastatin for a child?",
        "answer": f"A child's dose of simvastatin is low. Tell your doctor if you take {listed}.",
    }
    archive = cqarank.index([post], tmp_path)
    assert cqarank.ask(archive, "What is the dose of simvastatin for a child?")["answered"]
    assert not cqarank.ask(archive, f"What is the dose of {drug} for a child?")["answered"]


OPPOSITES = [
    ("What to do about low blood sugar?", "What to do about high blood sugar?", ["low", "high"]),
    ("Folic acid before pregnancy", "Folic acid after pregnancy", ["before", "after"]),
    ("ما علاج انخفاض ضغط الدم؟", "ما علاج ارتفاع ضغط الدم؟", ["انخفاض", "ارتفاع"]),
]


@pytest.mark.parametrize(("asked", "offered", "words"), OPPOSITES)
def test_a_look_alike_is_no_answer_or_duplicate_and_says_why(cli, tmp_path, asked, offered, words):
    archive = cqarank.index([{"question": offered, "answer": "Ask your doctor."}], tmp_path / "a")
    reply = cqarank.ask(archive, asked)
    [post] = reply["candidates"]
    assert (reply["answered"], post["relevant"]) == (False, False)
    assert [word in quoted for word, quoted in zip(words, *post["differs"], strict=True)] == [
        True
    ] * 2
    assert "Differs: it has" in cli("ask", archive.folder, asked).out
    assert not cqarank.rank(asked, [offered])["relevant"].any()
    both = cqarank.index([{"question": asked}, {"question": offered}], tmp_path / "b")
    assert cli("duplicates", both.folder, "--least=0", "--json").json() == []
