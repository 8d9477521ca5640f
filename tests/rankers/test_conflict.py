"""The questions here are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cqarank.rankers.medical.conflict import DIFFERS, Conflict, differences
from cqarank.spelling.in_threads import with_corrected_queries
from cqarank.terminology.conflicts.reading import reader_for
from cqarank.terminology.files import load_lexicon
from tests.support import make_threads

# A question with {asked/offered} in it stands for the two look-alikes.
LOOK_ALIKES = """
Why is my sodium {low/high}?
What helps {hypoglycaemia/hyperglycemia}?
What causes {hypozincemia/hyperzincemia}?
May I swim {before/after} a vaccination?
How much cetirizine can a {child/grownup} take?
Cough syrup for a {5 month old/9 year old}
Which multivitamin suits {men/women}?
Is retinol safe if I am {pregnant/not pregnant}?
What diet suits {type 1/type 2} diabetes?
Can I donate if I am {O+/O-}?
Can I donate if I am {A+/B+}?
Why is my {ankle/wrist} stiff?
Is {psoriasis/vitiligo} inherited?
Does {sertraline/fluoxetine} cause sweating?
Does {velmorazine/dutrexolam} cause sweating?
Does {sertraline/dutrexolam} cause sweating?
Can I mix tramadol and {ibuprofen/diazepam}?
What happens when you {start/stop} statins?
Best breakfast to {gain/lose} weight
Do I need a permit to drive in {Portugal/Iceland}?
I began {allopurinol/colchicine} on Monday for my toe, and today I woke with a rash on both arms. \
Should I go on with it until my appointment, or call the clinic now?
ما سبب {ارتفاع/انخفاض} الصوديوم
الضغط عندي {واطي/عالي} اعمل ايه
هل السباحة ممنوعة {قبل/بعد} التطعيم
جرعة الزنك {للأطفال/للكبار}
شراب كحة لطفل عمره {5 شهور/9 سنوات}
هل الحجامة تنفع وانا {حامل/مش حامل}
ما سبب تيبس {الكاحل/الرسغ}
هل {فيلمورازين/دوتريكسولام} يسبب التعرق
فصيلتي {+O/-O} فمن يعطيني
""".strip()

NO_CONFLICTS = [
    ("What helps hypoglycaemia?", "What helps low blood sugar?"),
    ("What helps hypoglycaemia?", "ما علاج هبوط السكر"),
    ("How do I lower my cholesterol?", "How do I treat high cholesterol?"),
    ("Side effects of Glucophage", "Side effects of metformin"),
    ("Which painkiller for a headache?", "Ibuprofen for a headache?"),
    ("Dose of velmorazine", "Dose of velmorazin"),
    ("Dose of amoxicillin", "Dose of amoxacilin"),
    ("جرعة فيلمورازين", "جرعة الفلمورازين"),
    ("جرعة velmorazine", "جرعة فيلمورازين"),
    ("Cough syrup for a child", "Cough syrup for a baby"),
    ("Cough syrup for a 3 year old", "Cough syrup for a 4 year old"),
    ("Is O+ rare?", "Is O positive rare?"),
    ("Why does my stomach hurt?", "Why does my abdomen hurt?"),
    ("How do I cure dandruff?", "How do I cure a flaky scalp?"),
    ("Is it safe in high school?", "Is it safe at a low dose?"),
    ("I am a 25-year-old man. What clears acne?", "I am a 60-year-old woman. What clears acne?"),
    ("My sugar is high after meals and low at night", "Why is my sugar low?"),
    ("Before or after food?", "After food?"),
    ("A cough, and no fever", "A cough, and no rash"),
    ("", "high"),
    ("?", ""),
]


def compared(query, question):
    threads = make_threads((query, [question]))
    ranker = Conflict().fit(threads)
    return ranker.score(threads).scores[0], differences(threads, ranker.lexicon_)[0]


@pytest.mark.parametrize("line", LOOK_ALIKES.splitlines())
def test_look_alikes_conflict_in_their_own_words(line):
    start, rest = line.split("{")
    values, end = rest.split("}")
    asked, offered = values.split("/")
    for one, other in ((asked, offered), (offered, asked)):
        assert compared(start + one + end, start + other + end) == (-1, [(one, other)])


@pytest.mark.parametrize(("query", "question"), NO_CONFLICTS)
def test_paraphrases_and_stories_with_both_values_do_not_conflict(query, question):
    assert compared(query, question) == compared(question, query) == (0, [])


@pytest.mark.parametrize(
    ("query", "question", "differs"),
    [
        ("Signs of hypoglycaemia", "ما أعراض ارتفاع السكر", ("hypoglycaemia", "ارتفاع")),
        ("Diet for hyperkalaemia", "What to eat if potassium is low", ("hyperkalaemia", "low")),
        ("A cure for a headache", "A cure for pain in the elbow", ("headache", "elbow")),
        (
            "High pressure and low sugar",
            "High pressure and high sugar",
            ("low sugar", "high sugar"),
        ),
        ("Is hepatitis A serious?", "Is hepatitis B serious?", ("hepatitis A", "B")),
        ("A rash with fever", "A rash without fever", ("with fever", "without fever")),
    ],
)
def test_a_conflict_is_found_through_a_terms_other_names(query, question, differs):
    assert compared(query, question)[1] == [differs]


def test_a_conflict_fades_as_more_of_the_stories_differ():
    story = "garden winter brother holiday office bicycle kitchen music river teacher window market"
    details = [*story.split(), "letter", "village", "engine", "forest"]
    scores = [
        compared(
            " ".join(["Why is my sodium low?", *details[:count:2]]),
            " ".join(["Why is my sodium high?", *details[1:count:2]]),
        )[0]
        for count in range(len(details) + 1)
    ]
    assert scores == sorted(scores)
    assert (scores[0], scores[-1]) == (-1, 0)
    assert any(-1 < score < 0 for score in scores)


def test_a_story_conflicts_with_a_short_question_about_the_opposite():
    story = (
        "My uncle drives a lorry between two harbours. On Friday he felt shaky at a garage, "
        "and the nurse there said that his blood sugar was low. How is it treated?"
    )
    assert compared(story, "How is high blood sugar treated?")[1] == [("low", "high")]
    assert compared(story, "How is low blood sugar treated?") == (0, [])


WORDS = """high low sugar knee elbow aspirin warfarin velmorazine dutrexolam child adult no and 3
years old O+ O- hyper with without ارتفاع نقص السكر قبل بعد حامل غير عمره سنة . - ?"""
TEXTS = st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join)


@settings(max_examples=25)
@given(TEXTS, st.lists(TEXTS, min_size=1, max_size=4))
def test_a_score_rests_on_the_pair_alone_and_differs_agrees_with_it(query, questions):
    threads = make_threads(("aspirin", ["warfarin"]), (query, [*questions, query]))
    ranker = Conflict(language="ar").fit(threads)
    _, *scores, with_itself = ranker.score(threads).scores.tolist()
    assert with_itself == 0
    listed = differences(threads, ranker.lexicon_)[1:-1]
    reader_for.cache_clear()
    for question, score, differs in zip(questions, scores, listed, strict=True):
        alone = make_threads((query, [question]))
        assert -1 <= score == ranker.score(alone).scores[0] <= 0
        assert bool(differs) == (score <= DIFFERS)
        assert all(asked in query and offered in question for asked, offered in differs)


@pytest.mark.parametrize("word", ["before", "high", "7", "aspirin"])
def test_a_word_repeated_without_end_is_no_subject(word):
    threads = make_threads((f"{word} " * 50_000, ["after low 8 warfarin " * 10_000]))
    assert differences(threads, load_lexicon()) == [[]]


def test_another_language_has_its_rare_words_and_the_users_opposites(tmp_path):
    (tmp_path / "mots.csv").write_text("role,value,fr\nniveau,haut,haute\nniveau,bas,basse\n")
    threads = make_threads(
        ("Que faire si ma tension est basse ?", ["Que faire si ma tension est haute ?"]),
        ("Quelle dose de velmorazine ?", ["Quelle dose de dutrexolam ?", "Quelle dose prendre ?"]),
    )
    for lists, expected in (((), [0, -1, 0]), ((tmp_path,), [-1, -1, 0])):
        ranker = Conflict(language="fr", lexicon=lists).fit(threads)
        assert ranker.score(threads).scores.tolist() == expected


SHORT_AGES = "2 yr old,2-yr-old,2 yrs,2yr,2yo,2 y/o,2 y.o.,18mo,18 m/o,18 mths old,9mths,6 wks old"


@pytest.mark.parametrize("age", [*SHORT_AGES.split(","), "2 month old"])
def test_an_age_is_read_as_people_type_it(age):
    query = f"how much tylenol can i give my {age}??"
    assert compared(query, "Paracetamol dose for adults")[0] == -1
    threads = make_threads((query, ["Paracetamol dose by months, and the maths of it"]))
    assert with_corrected_queries(threads, load_lexicon()).queries == [query]


@pytest.mark.parametrize("age", ["عنده سنتين", "عمره ست تشهر", "عمرو تمن سنين"])
def test_an_age_is_read_in_dialect(age):
    assert compared(f"جرعة بنادول لواحد {age}", "جرعة بنادول للكبار")[0] == -1


def test_a_duration_is_not_read_as_an_age():
    assert compared("Is a 6 mo course of iron safe?", "Is iron safe for adults?") == (0, [])
