"""What is proposed, and what is not."""

from cqarank.rules.folders import open_rules
from cqarank.rules.loading import load_rules
from cqarank.terminology.files import load_lexicon
from cqarank.text.linguistic.languages import given_language
from cqarank.workflows.rules.proposals import propose_rules

ILLS = ["الصداع", "الأرق", "السعال", "الإمساك"]


def proposed(questions, files=None, lexicon=None):
    return propose_rules(questions, load_rules(files or {}, lexicon or load_lexicon()))


def test_a_topic_or_a_question_word_alone_is_not_proposed_and_order_does_not_matter():
    frames = ["هل {} وراثي", "هل يمكن الصيام مع {}", "ما علاج {}", "ما سبب {}", "ما أعراض {}"]
    questions = [frame.format(ill) for frame in frames for ill in ILLS]
    proposals = proposed(questions)
    assert {"contagion", "treatment", "cause", "symptoms"} <= {each.type for each in proposals}
    assert all(len(each.gained) == len(ILLS) for each in proposals)
    assert not {cue for each in proposals for cue in each.words["cue"]} & set(ILLS)
    assert proposed(questions[::-1] * 2) == proposals


def test_a_question_word_may_be_joined_to_its_cue_or_follow_it():
    questions = [frame.format(ill) for frame in ("ماسبب {}", "عندي {} اعمل ايه") for ill in ILLS]
    cues = {each.type: each.words["cue"] for each in proposed([*questions, "بلا سبب"])}
    assert cues == {"cause": ["ماسبب"], "treatment": ["اعمل ايه"]}


def test_a_shipped_type_is_proposed_under_the_name_that_the_user_gave_it():
    shipped = open_rules(None, load_lexicon()).files
    files = {"ar/_words.yaml": shipped["ar/_words.yaml"], "ar/why.yaml": shipped["ar/cause.yaml"]}
    files["ar/why.yaml"] = files["ar/why.yaml"].replace("لماذا | ", "", 1)
    assert [each.type for each in proposed([f"لماذا يأتي {ill}" for ill in ILLS], files)] == ["why"]


def test_another_language_is_mined_from_the_start_of_its_sentences(tmp_path):
    (tmp_path / "terms.csv").write_text("id,category,name\ncarte,produit,carte\n", "utf-8")
    questions = [f"Bonjour. Résilier {what} ?" for what in ("ma carte", "le prêt", "mon compte")]
    others = [f"Mon {what} est bloqué depuis hier soir" for what in ("compte", "prêt", "accès")]
    french = load_lexicon([tmp_path], language=given_language("fr"))
    proposals = proposed(questions + others, lexicon=french)
    groups = [(each.language, each.type, sorted(each.gained)) for each in proposals]
    assert ("fr", "", sorted(questions)) in groups


def test_too_few_questions_give_no_proposal():
    assert proposed([]) == proposed(["", "؟"]) == proposed(["ما علاج الصداع"] * 5) == []
