import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.rankers.registry import parse_spec
from cqarank.terminology.files import SHIPPED_WARNINGS, load_lexicon
from cqarank.terminology.sheets import read_shipped_rows, read_term_rows
from cqarank.terminology.tagger import find_terms
from cqarank.terminology.warnings.reading import read_warnings
from cqarank.text.tokens import tokenise
from cqarank.workflows.answering import thread_answers
from tests.support import make_threads

QUERY = "What is the treatment for migraine?"

# What the answer advises is in brackets. No other treatment may be offered.
ALLERGIES = """\
You are allergic to penicillin.
You seem to be allergic to aspirin, ibuprofen and naproxen.
With your aspirin allergy, take [paracetamol].
He had a severe allergic reaction to amoxicillin.
You are intolerant of metformin.
Since you can't tolerate ibuprofen, use [paracetamol].
If you are allergic to penicillin, take [azithromycin].
If you are allergic to penicillin take [azithromycin]
If allergic to penicillin, [azithromycin] is the usual choice.
Aspirin helps many, but you are allergic to it.
If you are not allergic, take [amoxicillin].
If you have no allergy take [amoxicillin]
Take [aspirin] if you are not allergic to it.
Take [aspirin] unless you are allergic to it.
For your allergy take [cetirizine].
The allergy is treated with [antihistamines].
Allergy tablets such as [cetirizine] help.
You react badly to codeine.
Patients with a known allergy to sulfa drugs or penicillin can have [azithromycin].
He is penicillin-allergic, so give [azithromycin].
Allergies: penicillin, aspirin.
Take [loratadine] if you are allergic to pollen.
You are allergic to dust and should take [loratadine].
البنسلين يعمل لك حساسية
لديك حساسية من البنسلين
عندك حساسية شديدة تجاه الأسبرين والبروفين
أنت تتحسس من الأسبرين
عندك حساسية للأسبرين
إذا كان لديك حساسية من البنسلين فتناول [الأزيثروميسين]
لو عندك حساسية من الأسبرين خد [بنادول]
إذا لم يكن لديك حساسية تناول [الأموكسيسيلين]
علاج الحساسية [بمضادات الهيستامين]
عندك حساسية خذ [كلاريتين]
تناول [كلاريتين] للحساسية"""
REFUSALS = """\
Aspirin? Absolutely not.
Aspirin? No. Take [paracetamol].
Can you take ibuprofen? No, never.
Should you use aspirin or ibuprofen? I wouldn't.
Ibuprofen? Not with your ulcer.
Antibiotics for a cold? Bad idea.
Aspirin: no. [Paracetamol]: yes.
Aspirin - never.
You asked about aspirin. Don't take it.
Many people take aspirin, but I would not recommend it.
Some say take aspirin, but that is wrong.
As for ibuprofen, avoid it during pregnancy.
[Paracetamol]? Yes, of course.
Gout is treated with rest and [naproxen]. Aspirin cannot be used for treatment.
[Paracetamol]? No problem.
[Paracetamol]? Why not.
Take [paracetamol]. Don't worry.
Take [paracetamol]. Do not drive.
Take [ibuprofen]. Do not take it on an empty stomach.
[Paracetamol] is best. Do not take it for more than three days.
Take [ibuprofen], and if you get a rash, stop it.
Take [omeprazole] for a month, then stop it.
Absolutely not, take [paracetamol].
Steroids? Are you crazy?
Is aspirin safe? Not at all.
Is aspirin dangerous? Yes.
Can he take aspirin? The answer is no.
Have you tried [ibuprofen]? It helps.
هل الأسبرين آمن؟ كلا
الأسبرين؟ لا طبعا
الأسبرين؟ أبدا
هل تأخذ البروفين؟ لا، خذ [البنادول]
أما الأسبرين فلا
أما الأسبرين فلا أنصحك به
بالنسبة للبروفين فهو ممنوع في الحمل
سألت عن الأسبرين. تجنبه تماما
البروفين؟ بلاش
البروفين لا تاخذه
[البنادول]؟ نعم لا بأس به
تناول [البنادول] ولا تقلق
تناول [البروزاك] لمدة شهر ثم توقف عن تناوله"""
PROHIBITIONS = """\
Avoid painkillers such as: aspirin, ibuprofen
Aspirin is something to avoid.
Don't put off the [surgery].
الأسبرين ابتعد عنه
Stay away from aspirin and take [paracetamol].
Steer clear of ibuprofen.
Throw away the antibiotics.
You need to come off the tramadol.
I strongly advise against surgery.
Instead of aspirin take [paracetamol].
Replace the ibuprofen with [paracetamol].
[Paracetamol] is safer than aspirin or ibuprofen.
Avoid drugs that thin the blood, such as aspirin.
Avoid NSAIDs, which include ibuprofen.
Avoid alcohol, spicy food and aspirin.
Avoid spicy food and take [omeprazole].
Do not let a child with a fever take aspirin.
Don't treat it with antibiotics.
I would not, however, take aspirin.
There is no need for antibiotics.
Avoid the following:\\n- aspirin\\n- ibuprofen\\n[Paracetamol] is fine.
Aspirin is a common choice. You must not take aspirin.
Avoid NSAIDs. Ibuprofen is one of them.
Don't stop [insulin].
Never skip your [insulin].
Don't hesitate to take [paracetamol].
Don't be afraid to use [ibuprofen].
Don't hesitate to stop the aspirin.
There is no reason to avoid [paracetamol].
To stop the pain take [ibuprofen].
Take [omeprazole] to avoid an ulcer.
[Ibuprofen] stops the pain.
Try to avoid aspirin.
Avoid pain medicines like aspirin.
No aspirin, no ibuprofen, just [paracetamol].
Not aspirin but [paracetamol].
Stop smoking and use [minoxidil].
If you don't stop the aspirin you will bleed.
That is why you shouldn't take aspirin.
Avoid aspirin; ibuprofen; naproxen. [Paracetamol] is fine.
تجنب الأسبرين; البروفين
يمنع الأسبرين للأطفال
دير بالك تاخد أسبرين
يجب عدم إيقاف [الأنسولين]
لا يوجد ما يمنع من تناول [البنادول]
ابتعد عن الأسبرين وخذ [البنادول]
أوقفي البروفين فورا
استبدل الأسبرين [بالبنادول]
خذ [البنادول] بدل البروفين
[البنادول] أفضل من الأسبرين
ما أنصحك بالبروفين
ماتشربش أسبرين
اوعى تاخد بروفين
سيبك من المضاد الحيوي
لا داعي للمضاد الحيوي
كل شيء مسموح ما عدا الأسبرين
لا توقف [الأنسولين]
لا تتوقفي عن تناول [الأنسولين]
ما توقف [الأنسولين]
متوقفش [الأنسولين]
لا تتردد في تناول [البنادول]
لا ضرر من تناول [البنادول]
غالبا ما يستخدم [البنادول]"""
VERDICTS = """\
Aspirin will only make it worse.
Ibuprofen makes the ulcer worse.
Antibiotics are useless against viruses.
Antibiotics do nothing for a cold.
Antibiotics won't cure a virus.
Antibiotics have no role here.
Aspirin is not a good choice.
I don't think aspirin and ibuprofen are safe.
Viruses do not respond to antibiotics.
I tried ibuprofen and it did not help.
Aspirin could kill you.
Aspirin is the last thing you need.
Ibuprofen is bad for your kidneys, [paracetamol] is safe.
If you take aspirin you may bleed.
Tell your doctor if you are taking warfarin.
If paracetamol doesn't work, try [ibuprofen].
[Paracetamol] is not harmful.
[Paracetamol] does not cause ulcers.
There is no harm in taking [paracetamol].
The infection is dangerous and needs [antibiotics].
If the pain gets worse, take [ibuprofen].
Use [paracetamol] only; ibuprofen is out.
Aspirin is a big no for children.
It would be foolish to take aspirin now.
[Paracetamol] has no side effects.
Aspirin is not what you need.
الكورتيزون له أضرار كثيرة
[البنادول] ليس له أضرار
العلاج: الأسبرين لا أعتقد أنه مفيد
الأسبرين يضر المعدة
البروفين خطر على الكلى [والبنادول] آمن
المضاد الحيوي لا يفيد في الزكام
المضاد الحيوي ملوش لازمة
البروفين مش كويس ليك
البروفين ما يناسبك
لا فائدة من المضاد الحيوي
الكورتيزون يزيد الحالة سوءا
الأسبرين ممنوع خذ [بنادول]
خذ [بنادول] ممنوع الأسبرين
[البنادول] لا يضر الجنين
[البنادول] مش مضر
الالتهاب خطير ويحتاج [مضاد حيوي]"""
CAUSES = """\
Your ulcer was caused by aspirin.
The cough is a side effect of lisinopril.
This is probably due to the use of ibuprofen.
Aspirin is the cause of your bleeding.
The most likely cause is ibuprofen.
Ibuprofen can cause ulcers.
It is an aspirin-induced ulcer.
The rash started after amoxicillin.
Overuse of painkillers brings it on.
Causes include: - stress - smoking - aspirin. Treatment: [omeprazole]
It is caused by aspirin, so take [omeprazole].
It is due to an infection and needs [antibiotics].
It is due to an infection, [antibiotics] will help.
Take [ibuprofen], though it may cause heartburn.
Take [cetirizine], which can cause drowsiness.
If the cause is bacterial, [antibiotics] are given.
My mother nearly died from taking tramadol.
Aspirin has been linked to Reye's syndrome.
الطفح ظهر بعد تناول الأموكسيسيلين
It's the lisinopril that is making you cough.
The rash from the amoxicillin will fade.
طلع عندي طفح من الأموكسيسيلين
It is caused by treatment with steroids.
Some pills, such as diuretics, zorbex and steroids, can cause it.
It has many triggers, including aspirin.
Drugs that may upset the gut include: - zorbex if used daily - aspirin - naproxen
Drugs that may help include: - [ibuprofen] - [naproxen]
[Steroids] can cure it. If steroids do not work, come back.
الهشاشة بسبب العلاج بالكورتيزون
النزيف بسبب تناول الأسبرين
السبب هو البروفين
الأسبرين هو السبب
تناول الأسبرين يسبب القرحة
قد يسبب البروفين قرحة
هذا من الأعراض الجانبية للكورتيزون
الإفراط في استخدام الملينات يضعف الأمعاء
البروفين بيعمل قرحة
الأسباب: 1- التدخين. 2- تناول الأسبرين. العلاج: [أوميبرازول]
الألم بسبب التهاب ويحتاج [مضاد حيوي]
يمكنك تناول [البروفين] وقد يسبب حموضة
يمكن تناول [دوفاستون] التي لا تمنع التبويض"""
UNSUPPORTED = """\
My neighbour, a retired teacher who reads all day long, keeps aspirin on the shelf in her kitchen.
The laboratory report lists codeine, morphine and a few other substances that showed in the urine.
You may get frostbite if you: - live in the north - take beta blockers - smoke
Drugs that can cause it include - zorbex, which treats gout - quinine, which treats malaria
Signs include: - odd sleep - talk of drug use, at school or at home - hidden packs of tramadol
Many things can be done about it at home. A hot bath, a dark room and [ibuprofen] all help.
Most people get over it in a week, and for the others the treatments include: - rest - [naproxen]
It seldom goes away by itself, but treatments can help. They include rest, [massage] and [surgery].
It is a common complaint among young people, and passes with time. [Ibuprofen] 400 mg twice a day.
No. [Paracetamol].
Avoid alcohol and taking aspirin.
Avoid alcohol, and the use of aspirin.
Taking aspirin is out.
Most cases of Reye syndrome are associated with the use of aspirin.
It passes in most people after a week or so, with rest and the use of [ibuprofen] in the morning.
وجدنا في تقرير المختبر الذي أرسلته آثار الكودايين ومواد أخرى كثيرة ظهرت كلها في عينة البول الأخيرة
قد تسوء القرحة في حالة استخدام البروفين
هذه شكوى شائعة بين الشباب وتزول مع الوقت والراحة التامة في البيت. العلاجات: 1- الراحة 2- [البروفين]
[بنادول]"""


def values(answer, query=QUERY, **options):
    threads = make_threads((query, [(query, answer)]))
    return thread_answers(parse_spec("order"), threads, **options)[0].values


@pytest.mark.parametrize(
    "line",
    "\n".join([ALLERGIES, REFUSALS, PROHIBITIONS, VERDICTS, CAUSES, UNSUPPORTED]).split("\n"),
)
def test_only_what_an_answer_advises_is_offered(line):
    answer = re.sub(r"[][]", "", line.replace("\\n", "\n"))
    (terms,) = find_terms([answer], load_lexicon())
    assert any(term.category in ("drug", "procedure") for term in terms)
    assert {value.text for value in values(answer)} == set(re.findall(r"\[(.*?)]", line))


def test_a_drug_that_is_blamed_is_still_a_cause():
    (found,) = values("It is caused by aspirin.", "What causes an ulcer?")
    assert (found.slot, found.concept) == ("cause", "aspirin")


@pytest.mark.parametrize(
    ("question", "answer", "offered"),
    [
        ("What causes an ulcer?", "Stress, or using a drug like aspirin.", False),
        ("What are the side effects of zorbex?", "A rash, with the drug aspirin.", False),
        ("ما سبب القرحة؟", "التدخين وتناول الأسبرين", False),
        ("What causes a headache?", "Stress. Take aspirin.", True),
        ("ما سبب الصداع؟", "التوتر. يمكنك تناول الأسبرين", True),
        ("ما سبب الصداع وما علاجه؟", "الراحة وتناول الأسبرين", True),
        ("عندي صداع", "الراحة وتناول الأسبرين", True),
        ("I have a headache", "The drug aspirin.", False),
    ],
)
def test_the_answers_own_question_sets_the_evidence_needed(question, answer, offered):
    found = values(answer, question, all_slots=True)
    assert any(value.slot == "treatment" for value in found) == offered


def test_a_users_own_wording_is_evidence(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/treatment.yaml").write_text(
        """\
about: Cures
slots: {means: [drug]}
questions:
  - {id: asks, pattern: '"cure"', match: [A cure], no_match: [A cold]}
answers:
  - id: sworn
    pattern: '"swear by" ( <drug> )'
    extracts: treatment
    match: [I swear by aspirin]
    no_match: [I swear]
"""
    )
    assert [each.text for each in values("I swear by aspirin.", "Gout", rules=tmp_path)] == [
        "aspirin"
    ]
    assert not values("I swear by aspirin, but you are allergic to it.", "Gout", rules=tmp_path)


def test_users_lists_add_warnings(tmp_path):
    (tmp_path / "cues.csv").write_text("id,category,english\nmine,negation_avoid,eschew\n")
    assert values("Eschew aspirin.")
    assert not values("Eschew aspirin.", lexicon=[tmp_path / "cues.csv"])


def test_the_shipped_cues_pass_the_checks_that_users_lists_do():
    assert read_shipped_rows(SHIPPED_WARNINGS) == read_term_rows(SHIPPED_WARNINGS, None)


WORDS = ["no", "not", "avoid", "aspirin", "take", "it", "dangerous", "causes", "allergy", "if"]
WORDS += ["except", "instead of", "zorb", "or", "2", ",", ":", "?", ".", "\n", "لا", "والأسبرين"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)


@given(st.lists(TEXTS, min_size=1, max_size=3))
def test_no_warning_reaches_another_answer(texts):
    def against(some):
        return read_warnings(tokenise(some), load_lexicon()).against.tolist()

    assert against(texts) == [each for text in texts for each in against([text])]
