"""A letter mentions causes, treatments and side effects in passing. Only what it asks is a type."""

from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon

# Model-written: the story, the question that follows it, and that question's type.
LETTERS = [
    (
        "My father is on warfarin. The reason they chose it was the cost. He has had few side "
        "effects so far.",
        "How many mg can he take in a day?",
        "dosage",
    ),
    (
        "I use insulin to control my diabetes and it is the best treatment I have had.",
        "How should I store it on a camping trip?",
        "storage",
    ),
    (
        "I have celiac disease and gluten can cause me serious harm. Please help me.",
        "Do these tablets contain wheat?",
        "ingredients",
    ),
    (
        "We were told there is no known cure. I have read all the information on your site. The "
        "disease affects her knees and will get worse.",
        "Can you recommend a specialist?",
        "provider",
    ),
    (
        "I know Lyme is transmitted by ticks and is dangerous if you do not treat it.",
        "Which test should I ask for?",
        "testing",
    ),
    (
        "My doctor explained the causes and treatment, and told me what to eat. I take iron, which "
        "causes cramps. Any advice would be welcome.",
        "Is this normal?",
        "normality",
    ),
    (
        "قال الطبيب إن السبب وراثي وأخذت أفضل علاج وما في أعراض جانبية.",
        "كم جرعة الميتفورمين؟",
        "dosage",
    ),
    (
        "قرأت معلومات عن النقرس وشرح لي الطبيب الأسباب والعلاج وقال ما في خطورة.",
        "ما هي الأطعمة الممنوعة؟",
        "diet",
    ),
]


def test_a_story_has_no_type_and_adds_none_to_its_question():
    expected = {story: [] for story, _, _ in LETTERS}
    expected |= {f"{story} {question}": [kind] for story, question, kind in LETTERS}
    found = find(list(expected), open_rules(None, load_lexicon()))
    assert {text: each.types for text, each in zip(expected, found, strict=True)} == expected
