"""Marks on questions' types: saving one, and finding the questions of a rule to mark."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import ClassVar
from zlib import crc32

from cqarank.errors import InputError
from cqarank.rules.findings import find
from cqarank.rules.folders import naming_files_in, review_text, rules_root
from cqarank.rules.model import RuleSet
from cqarank.rules.reviews import MARKS_FILE, parse_marks, with_mark, with_type_renamed
from cqarank.rules.yaml_nodes import RuleError
from cqarank.threads import Threads
from cqarank.workbench.places import page_start, places_of, sample
from cqarank.workbench.rule_preview import matched_texts
from cqarank.workbench.workspace import Edit, Workspace, normalise_newlines
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.rules.marks import failing_marks, marked_precisions

_PAGE = 10


@dataclass(frozen=True)
class MarkChange:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    question: str
    type: str
    right: bool | None
    """Whether the question has that type. None removes the mark."""

    def save(self, workspace: Workspace) -> None:
        root, old = rules_root(workspace.writable(workspace.rules)), marks_text(workspace)
        if self.right is not None and self.type not in workspace.rule_set().type_names:
            raise InputError(f"there is no saved type {self.type!r}; save it under Rules first")
        with naming_files_in(root):
            new = with_mark(old, self.question, self.type, self.right)
        workspace.save([Edit(root / MARKS_FILE, old, new)])


def marks_text(workspace: Workspace, renamed: Mapping[str, str | None] | None = None) -> str:
    """The text of marks.yaml. `renamed` maps types to their new names, or to None if deleted."""
    text = normalise_newlines(review_text(workspace.rules, MARKS_FILE, workspace.encoding))
    for old, new in (renamed or {}).items():
        text = with_type_renamed(text, old, new)
    return text


def marks_report(
    rule_set: RuleSet, workspace: Workspace, renamed: Mapping[str, str | None] | None = None
) -> JsonObject:
    """The marks that these rules fail, and each rule's counts of right and wrong marks."""
    try:
        marks = parse_marks(marks_text(workspace, renamed))
    except RuleError as error:
        # The rules can still be previewed and saved.
        return {"count": 0, "failures": [], "tallies": {}, "problem": str(error.problems[0])}
    return {
        "count": len(marks),
        "failures": list(map(asdict, failing_marks(rule_set, marks))),
        "tallies": {rule: asdict(own) for rule, own in marked_precisions(rule_set, marks).items()},
    }


def questions_of_rule(threads: Threads, rule_set: RuleSet, rule_id: str, skip: int) -> JsonObject:
    """A page of the questions that a rule matches, shuffled so that any page is a fair sample."""
    rules = (rule for rule in rule_set.rules if rule.id == rule_id and rule.side == "question")
    if (rule := next(rules, None)) is None:
        raise InputError(f"there is no rule for questions with the id {rule_id!r}")
    texts = sorted(matched_texts(threads, rule_set)[rule_id], key=_shuffled)
    skip = page_start(skip, len(texts), _PAGE)
    shown, places = texts[skip : skip + _PAGE], places_of(threads, "question")
    spans = (
        next((each.start, each.end) for each in found.rules if each.rule == rule_id)
        for found in find(shown, rule_set)
    )
    samples = [sample(text, span, places) for text, span in zip(shown, spans, strict=True)]
    return {"type": rule.type, "count": len(texts), "skip": skip, "page": _PAGE, "samples": samples}


def _shuffled(text: str) -> tuple[int, str]:
    return crc32(text.encode(errors="replace")), text
