"""A rule's examples show that it fires. These show that no other type's rule does."""

import pytest

from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules
from cqarank.terminology.files import load_lexicon

# Egyptian, Gulf, Levantine, Iraqi and Maghrebi, in that order.
ASKED = {
    "treatment": [
        "الهرش ده اعمل فيه ايه",
        "ولدي يسعل بالليل وش أعطيه",
        "شو لازم ساوي لوجع الضهر",
        "اكو علاج للصدفية",
        "واش كاين شي حل للشخير",
    ],
    "cause": [
        "الدوخة دي بتيجي من اي",
        "ليش يطيح شعري",
        "من شو بيجي وجع الراس",
        "شنو سبب الخفقان",
        "علاش كنحس بالدوخة",
    ],
    "duration": [
        "الجرح هيخف امتى",
        "كم يطول الكسر",
        "قديش بدو الكسر ليلحم",
        "شوكت يطيب الجرح",
        "شحال خاصني نبقى بالجبص",
    ],
}
# Each holds a word that asks something elsewhere.
TOLD = [
    "عندي مغص ومش باخد اي علاج",
    "مفيش سكر ولا اي أمراض",
    "بتعب من اي مجهود وعايزة أنام",
    "قالولي ده طبيعي بس الوجع زاد",
    "رجلي متورمة صار لها كم يوم",
    "لم أستخدم أي كريم للحكة",
    "أعاني من الأرق منذ سنة ساعدوني",
    "عندي كحة ممكن حد يفيدني",
]


def types_of(texts):
    return [found.types for found in find(texts, open_rules(None, load_lexicon()))]


@pytest.mark.parametrize("kind", ASKED)
def test_each_dialect_gets_the_type_and_no_other(kind):
    assert types_of(ASKED[kind]) == [[kind]] * 5


def test_a_complaint_or_a_general_plea_has_no_type():
    assert dict(zip(TOLD, types_of(TOLD), strict=True)) == {text: [] for text in TOLD}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("هل الزعتر يعالج السعال الجاف عند الكبار", "benefit"),
        ("هل يعالج الحول", "treatment"),
        ("هل البنج يؤثر على الجنين", "pregnancy_safety"),
        ("هل هذه التحاليل طبيعية", "test_results"),
        ("ماذا تعني هذه الأرقام", "test_results"),
        ("ما معنى ظهور بقع على اللسان", "diagnosis"),
        ("هل أستطيع التوقف عن تناول الأسبرين", "dosage"),
        ("متى تكون أيام الإباضة", "conception"),
        ("هل تؤخر السمنة حدوث الحمل", "effect"),
        ("هل يمكن أن أشفى من الربو", "prognosis"),
        ("أريد أن أعرف مدة علاج السل", "duration"),
        ("هل يوجد دواء فعال للصلع", "treatment"),
    ],
)
def test_a_question_does_not_also_get_a_neighbouring_type(text, kind):
    assert types_of([text]) == [[kind]]
