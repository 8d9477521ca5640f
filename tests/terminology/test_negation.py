import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cqarank.storage.serialising import from_plain, to_plain
from cqarank.terminology.files import COMPLETE_MARK, load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import find_terms

# The negated terms are in brackets.
SCOPES = """\
You shouldn’t take [aspirin]
You mustn't give your child [aspirin] or [ibuprofen].
I dont have any [fever] or [cough], but a headache
no [fever], [cough] or [headache]
No [fever], [chest pain], nasty [cough], or [night sweats]
no [fever], zorbing or [cough]
Do not take [aspirin] and [ibuprofen]
Do not take [aspirin] 100 mg or [ibuprofen]
Do not take [NSAIDs], e.g. [ibuprofen]
no history of [diabetes]/[hypertension]
There is no evidence of [cancer]
No further [bleeding]
without any obvious signs of [infection]
I do not have a [fever], a [cough], or a [headache]
She is not on [aspirin]
neither [fever] nor [cough]
no [itching] on the knee or [fever]
no [pain] or [swelling] was noted
[Fever]: no
[Fever]: no, cough: yes
[Fever]? No. Cough? Yes.
[Fever] - none\\nCough - yes
[Aspirin] is contraindicated in asthma
[Aspirin], [ibuprofen] and [naproxen] should not be taken
Take paracetamol, [aspirin] is not recommended
[Cancer] has been ruled out
They ruled out [cancer]
The pregnancy test was negative
Do not take:\\n- [aspirin]\\n- [ibuprofen]\\nTake paracetamol
- no [fever]\\n- cough
No. Take paracetamol.
No, paracetamol helps
No - take paracetamol
no [fever]; cough
no [fever] but cough
no [fever], mild cough
no [fever] and the cough is worse
Don't take [aspirin], take paracetamol
Don't take [aspirin], paracetamol is safer
Don't take [aspirin] for a headache
I don't know why I have a headache
It does not relieve pain
There is no cure for diabetes
not only fever
Why not take aspirin?
How can I avoid diabetes?
عندي صداع ولا توجد [حرارة]
بدون [حرارة] ولا [سعال]
لا يوجد [سعال]، [صداع] أو [دوخة]
لا أعاني من [السكري]/[الربو]
لايوجد [سعال] [وصداع]
لا يوجد [سعال] والصداع مستمر
لا يوجد [ألم] شديد أو [حكة]
لا أعاني من [السكري] [والضغط]
لا يوجد مزيد من [النزيف]
لا يوجد دليل على [السرطان]
لا يجب أن تتناولي [الأسبرين] أو [البروفين] بل البنادول
معنديش [كحة] بس عندي صداع
ما عندي [كحة] وعندي صداع
[السعال]: لا يوجد
[الأسبرين] ممنوع
لا. تناول الباراسيتامول
لا، البنادول يكفي
لا بد من تناول الأنسولين
لا أتناول إلا البنادول
أنا غير [حامل]
هل من حل غير الجراحة
لا أعرف سبب الصداع
لا يوجد علاج للسكري
هل هو معد أم لا الصداع مستمر"""


def marked(text, lexicon):
    for term in reversed(find_terms([text], lexicon)[0]):
        if term.negated:
            text = f"{text[: term.start]}[{term.text}]{text[term.end :]}"
    return text


@pytest.mark.parametrize("line", SCOPES.split("\n"))
def test_negation_has_a_scope(line):
    expected = line.replace("\\n", "\n")
    assert marked(re.sub(r"[][]", "", expected), load_lexicon()) == expected


WORDS = ["no", "not", "fever", "knee", "or", "and", "is", "absent", "zorb", ",", ":", "/", "\n"]
SENTENCES = st.lists(st.sampled_from([*WORDS, "لا", "صداع", "وسعال"]), max_size=8).map(" ".join)


@given(SENTENCES, SENTENCES)
def test_no_scope_crosses_a_full_stop(first, second):
    one, other, both = (marked(t, load_lexicon()) for t in (first, second, f"{first} . {second}"))
    assert both == f"{one} . {other}"


def test_a_copy_of_the_first_releases_lists_gets_todays_negation(tmp_path):
    (tmp_path / COMPLETE_MARK).touch()
    rows = ["id,category,english", "cue_no,negation,no|sans", "cue_or,negation_chain,or"]
    (tmp_path / "cues.csv").write_text("\n".join([*rows, "ague,symptom,fever"]))
    expected = "No. Fever. No high [fever], [fever]. Sans [fever]"
    assert marked(re.sub(r"[][]", "", expected), load_lexicon([tmp_path])) == expected


def test_a_lexicon_stored_by_the_first_release_gets_todays_negation_and_keeps_its_own_cues():
    stored = {
        "ids": ["cue_no", "aspirin", "paracetamol"],
        "categories": ["negation", "drug", "drug"],
        "broader": {"@array": "broader"},
        "names": ["no|sans", "aspirin", "paracetamol"],
    }
    lexicon = from_plain(Lexicon, stored, {"broader": np.full(3, -1)})
    assert lexicon.ids[:3] == stored["ids"]
    assert lexicon.opposites == load_lexicon().opposites
    expected = "No. Take aspirin. You shouldn't take [aspirin]. Sans [paracetamol]"
    assert marked(re.sub(r"[][]", "", expected), lexicon) == expected
    arrays = {}
    assert from_plain(Lexicon, to_plain(lexicon, arrays), arrays) == lexicon


def test_a_list_that_replaces_the_words_that_end_a_scope_keeps_the_rest_of_negation(tmp_path):
    (tmp_path / "mine.csv").write_text("id,category,english\nnegation_over,ignore,albeit\n")
    expected = "No [fever], [cough] or [headache]. Nausea"
    assert marked(re.sub(r"[][]", "", expected), load_lexicon([tmp_path])) == expected
