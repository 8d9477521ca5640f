"""What a user has decided: marks on questions' types, and rejected proposals.

Both files lie in the rule folder but are no rule files, so a trained model never copies the
questions that they hold. Functions that change one return its new text, and write nothing.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from cqarank.errors import InputError
from cqarank.rules.proposals import Proposal
from cqarank.rules.yaml_appending import new_field, with_items
from cqarank.rules.yaml_forms import read_form
from cqarank.rules.yaml_nodes import MAX_CHARACTERS, Node, Problem, RuleError
from cqarank.rules.yaml_rewriting import rewrite

MARKS_FILE = "marks.yaml"
REJECTED_FILE = "rejected.yaml"

_VERDICTS = {"right": True, "wrong": False}


@dataclass(frozen=True)
class Mark:
    """Whether a type is right for a question."""

    question: str
    type: str
    right: bool
    line: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Rejection:
    """A proposal that is not to be made again."""

    pattern: str
    words: dict[str, list[str]]


def parse_marks(text: str) -> list[Mark]:
    """The marks in the text of a marks.yaml. A `RuleError` holds all that is wrong with it."""
    problems: list[Problem] = []
    marks: dict[tuple[str, str], Mark] = {}
    for node in _records(MARKS_FILE, text, "marks", problems):
        fields = node.fields(["question", "type", "verdict"], [])
        question, kind, verdict = (each.text() for each in fields.values())
        if verdict and verdict.lower() not in _VERDICTS:
            fields["verdict"].report(f"unknown verdict {verdict!r}", "write right or wrong")
        mark = Mark(question, kind, _VERDICTS.get(verdict.lower(), False), node.line)
        if (first := marks.setdefault(_key(question, kind), mark)).right != mark.right:
            node.report(f"line {first.line} has the opposite verdict", "remove one")
    if problems:
        raise RuleError(problems)
    return list(marks.values())


def with_mark(text: str, question: str, type_name: str, right: bool | None) -> str:
    """The text of a marks.yaml after one change.

    The mark says whether `type_name` is `right` for `question`, and replaces an earlier one.
    With `right=None`, the earlier one is only removed. Raises `InputError` for an empty question
    or type and for a full file, and `RuleError` if the text has a mistake.
    """
    if not (question.strip() and type_name.strip()):
        raise InputError("a mark needs a question and a type")
    key = _key(question, type_name.strip())
    text = _with_marks_edited(text, lambda own, kind: None if _key(own, kind) == key else kind)
    if right is not None:
        record = {"question": question, "type": type_name, "verdict": "right" if right else "wrong"}
        if len(text) + 2 * len(question) > MAX_CHARACTERS:
            message = f"the marks would pass {MAX_CHARACTERS:,} characters; remove some first"
            raise InputError(message, MARKS_FILE)
        text = with_items(text, {"marks": [new_field(record)]}, MARKS_FILE)
    return text


def with_type_renamed(text: str, old: str, new: str | None) -> str:
    """The text of a marks.yaml in which the type `old` is called `new`.

    With `new=None`, that type's marks go. Raises `RuleError` if the text has a mistake.
    """
    return _with_marks_edited(text, lambda _, kind: new if kind == old else kind)


def parse_rejections(text: str) -> list[Rejection]:
    """The rejections in the text of a rejected.yaml. A `RuleError` holds all its mistakes."""
    problems: list[Problem] = []
    rejections = []
    for node in _records(REJECTED_FILE, text, "rejected", problems):
        fields = node.fields(["pattern"], ["words"])
        lists = fields["words"].entries().items()
        words = {name: [item.text() for item in own.items()] for name, own in lists}
        rejections.append(Rejection(fields["pattern"].text(), words))
    if problems:
        raise RuleError(problems)
    return rejections


def with_rejection(text: str, proposal: Proposal) -> str:
    """The text of a rejected.yaml with `proposal` added. Raises `RuleError` if it has a mistake."""
    words = {name: [" | ".join(phrases)] for name, phrases in proposal.words.items()}
    if Rejection(proposal.pattern, words) in parse_rejections(text):
        return text
    record = new_field({"pattern": proposal.pattern, "words": words})
    return with_items(text, {"rejected": [record]}, REJECTED_FILE)


def _key(question: str, type_name: str) -> tuple[str, str]:
    return " ".join(question.split()), type_name


def _records(file: str, text: str, key: str, problems: list[Problem]) -> Sequence[Node]:
    root = Node.parse(file, text.lstrip("\ufeff"), problems)
    return root.fields([], [key])[key].items() if root else []


def _with_marks_edited(text: str, edit: Callable[[str, str], str | None]) -> str:
    """Edit each mark.

    `edit` gets its question and type, and returns a new type or None to remove it.
    """
    parse_marks(text)
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    if not ((form := read_form(text)) and form.children and form.children[0].children):
        return text
    section, kept = form.children[0].field, []
    for record in section.children or ():
        fields = {child.key: child for child in record.children or ()}
        if (kind := edit(fields["question"].text, fields["type"].text)) is not None:
            fields["type"] = replace(fields["type"], text=kind)
            kept.append(replace(record, children=tuple(fields.values())))
    if not kept:
        return ""
    edited = replace(form.field, children=(replace(section, children=tuple(kept)),))
    return rewrite(text, edited, MARKS_FILE).text
