"""Rules proposed for the file's untyped questions, and the user's decision on each."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from cqarank.memo import per_input
from cqarank.rules.folders import naming_files_in, review_text, rules_root
from cqarank.rules.model import RuleSet
from cqarank.rules.proposals import Proposal, with_proposal
from cqarank.rules.reviews import REJECTED_FILE, parse_marks, parse_rejections, with_rejection
from cqarank.rules.yaml_forms import read_form
from cqarank.rules.yaml_rewriting import rewrite
from cqarank.threads import Threads
from cqarank.workbench.marking import marks_text
from cqarank.workbench.places import places_of, sample
from cqarank.workbench.rule_editing import RuleDraft, changed_texts, written_files
from cqarank.workbench.workspace import Edit, Workspace, normalise_newlines
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.rules.proposals import propose_rules

_PROPOSALS_SHOWN, _GAINS_SHOWN = 20, 50


def proposals_for(threads: Threads, workspace: Workspace) -> JsonObject:
    """The proposals that would type the most questions, each with samples of those questions."""
    rule_set = workspace.rule_set()
    with naming_files_in(workspace.rules):
        proposals = _mined(threads, rule_set, _rejections_text(workspace), marks_text(workspace))
    places = {text.strip(): place for text, place in places_of(threads, "question").items()}
    return {
        "types": rule_set.type_names,
        "proposals": [
            {
                "proposal": asdict(replace(proposal, gained=[])),
                "count": len(proposal.gained),
                "samples": [sample(t, (0, 0), places) for t in proposal.gained[:_GAINS_SHOWN]],
            }
            for proposal in proposals
        ],
    }


@per_input
def _mined(threads: Threads, rule_set: RuleSet, rejections: str, marks: str) -> list[Proposal]:
    decided = parse_rejections(rejections), parse_marks(marks)
    return propose_rules(threads.all_questions(), rule_set, *decided, limit=_PROPOSALS_SHOWN)


def drafted(proposal: Proposal, drafts: Sequence[RuleDraft], workspace: Workspace) -> JsonObject:
    """Add a proposal to the unsaved drafts. Return its type's `file` and that file's new `text`."""
    merged = workspace.rule_files() | changed_texts(drafts, written_files(drafts, workspace))
    files = {name: normalise_newlines(text) for name, text in merged.items() if text is not None}
    ((file, text),) = with_proposal(files, proposal, workspace.lexicon()).items()
    return {"file": file, "text": text}


def accept(proposal: Proposal, workspace: Workspace) -> str:
    """Save a proposal as a rule, and return the name of its file."""
    root, files = rules_root(workspace.writable(workspace.rules)), workspace.rule_files()
    ((file, text),) = with_proposal(files, proposal, workspace.lexicon()).items()
    workspace.save([Edit(root / file, normalise_newlines(files.get(file, "")), text)])
    return file


def reject(proposal: Proposal, workspace: Workspace, *, undo: bool = False) -> None:
    """Record that this rule must not be proposed again. `undo` removes that record."""
    root, old = rules_root(workspace.writable(workspace.rules)), _rejections_text(workspace)
    with naming_files_in(root):
        new = _without_rejection(old, proposal) if undo else with_rejection(old, proposal)
    workspace.save([Edit(root / REJECTED_FILE, old, new)])


def _rejections_text(workspace: Workspace) -> str:
    return normalise_newlines(review_text(workspace.rules, REJECTED_FILE, workspace.encoding))


def _without_rejection(text: str, proposal: Proposal) -> str:
    (unwanted,), rejections = parse_rejections(with_rejection("", proposal)), parse_rejections(text)
    if unwanted not in rejections or not (form := read_form(text)):
        return text
    section = form.children[0].field
    records = zip(section.children or (), rejections, strict=True)
    kept = tuple(record for record, rejection in records if rejection != unwanted)
    edited = replace(form.field, children=(replace(section, children=kept),))
    return rewrite(text, edited, REJECTED_FILE).text if kept else ""
