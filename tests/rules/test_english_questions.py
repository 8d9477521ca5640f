"""All the types that the shipped rules give a question, so that a neighbouring one shows."""

from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon

# Model-written.
SUBJECT_LINES = {
    "Psoriasis treatment": ["treatment"],
    "Sertraline and pregnancy": ["pregnancy_safety"],
    "Drinking alcohol while taking metronidazole": ["interaction"],
    "Information on asthma": ["definition"],
    "Cirrhosis life expectancy": ["prognosis"],
    "Gout diet": ["diet"],
}
NEIGHBOURS = {
    "How do I stop prednisone?": ["dosage"],
    "How do I stop smoking?": ["treatment"],
    "How can I reduce my weight?": ["diet"],
    "Why do I suffer from headaches?": ["cause"],
    "My nails are yellow. What does this mean?": ["diagnosis"],
    "I have a varicocele, is it causing infertility?": ["effect"],
    "Is there a natural cure for acne?": ["treatment"],
    "Is there a generic for this inhaler?": ["comparison"],
    "Is it possible that I have asthma?": ["diagnosis"],
}
UNPUNCTUATED = {
    "I work nights and drink a lot is coffee harmful": ["side_effects"],
    "My brother has it and we share a room is hepatitis contagious": ["contagion"],
    "I sleep badly does the heat affect sleep": ["effect"],
}
UNTYPED = [
    "Is there a problem with your website?",
    "What is the price of insulin?",
    "I take warfarin and it does affect my gums.",
    "The doctor said the lump is serious and he will call.",
    "I use an ophthalmic solution. The pharmacist gave me a solution.",
    "My back hurts. Please help.",
]


def test_a_question_has_its_own_type_and_no_other():
    expected = SUBJECT_LINES | NEIGHBOURS | UNPUNCTUATED | {text: [] for text in UNTYPED}
    found = find(list(expected), open_rules(None, load_lexicon()))
    assert {text: each.types for text, each in zip(expected, found, strict=True)} == expected
