"""A rule set built from nothing but proposals, and how it does on held-out forum questions."""

from pathlib import Path
from tempfile import TemporaryDirectory

from cqarank.reports.tables import Table, percent
from cqarank.rules.evidence import question_types
from cqarank.rules.loading import load_rules
from cqarank.rules.proposals import with_proposal
from cqarank.terminology.files import load_lexicon
from cqarank.workflows.rules.folders import init_rules
from cqarank.workflows.rules.proposals import propose_rules
from experiments.measuring import publish
from experiments.question_sets import forum_questions
from experiments.rule_quality import judged, types_right

VERDICTS = Path(__file__).with_name("rule_proposal_verdicts.tsv")
"""Model-labelled: whether each type is right, for a `sample` of 150 questions, with the seed 4."""
ROUNDS, ACCEPTED_IN_A_ROUND = 2, 50


def accepting_proposals(questions):
    """The rule set after each round. Nobody reviews: the first that have a type are accepted."""
    with TemporaryDirectory() as folder:
        init_rules(folder, blank=True)
        lexicon = load_lexicon([folder])
    files = {}
    for _ in range(ROUNDS):
        proposals = propose_rules(questions, load_rules(files, lexicon), limit=None)
        for proposal in [each for each in proposals if each.type][:ACCEPTED_IN_A_ROUND]:
            files |= with_proposal(files, proposal, lexicon)
        yield load_rules(files, lexicon)


if __name__ == "__main__":
    read, held_out = forum_questions()
    rows = []
    for rule_set in accepting_proposals(read):
        typed = (question_types(texts, rule_set).any(axis=0).mean() for texts in (held_out, read))
        rows.append([str(len(rule_set.rules)), *map(percent, typed), "", ""])
    rows[-1][-2:] = judged(types_right(held_out, rule_set, VERDICTS))
    header = ["accepted", "held out, with a type (%)", "of those read", "types judged", "right (%)"]
    publish("results.md", "proposed rules", Table("From a blank rule set", header, rows))
