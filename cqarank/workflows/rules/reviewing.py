"""Saving a user's decisions on proposals and on types into a rule folder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cqarank.errors import InputError, suggest
from cqarank.rules.folders import naming_files_in, review_text, save_rule_texts
from cqarank.rules.model import RuleSet
from cqarank.rules.proposals import Proposal, with_proposal
from cqarank.rules.reviews import MARKS_FILE, REJECTED_FILE, with_mark, with_rejection
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike


def chosen_proposal(choice: str, proposals: Sequence[Proposal]) -> Proposal:
    """The one of `proposals` that `choice` names, as ID or, for another type, as ID=TYPE."""
    name, retyped, kind = choice.partition("=")
    for proposal in proposals:
        if proposal.id == name.strip().lower():
            return replace(proposal, type=kind) if retyped else proposal
    remedy = "proposals change with the rules, so list them again"
    raise InputError(f"no proposal has the id {name!r}; {remedy}")


def save_decisions(
    folder: PathLike,
    rule_set: RuleSet,
    accepted: Sequence[Proposal] = (),
    rejected: Sequence[Proposal] = (),
    encoding: Encodings = None,
) -> list[str]:
    """Add the `accepted` proposals to the rules in `folder`, and remember the `rejected` ones.

    `rule_set` is the one loaded from that folder, with `encoding`. The result names the files
    that changed. Raises `InputError`, and changes nothing, if a proposal is decided twice or has
    no type, or if the folder cannot be written.
    """
    ids = [proposal.id for proposal in (*accepted, *rejected)]
    if twice := [each for each in ids if ids.count(each) > 1]:
        raise InputError(f"proposal {twice[0]} is named twice; accept or reject it once")
    changed: dict[str, str] = {}
    with naming_files_in(folder):
        for proposal in accepted:
            changed |= with_proposal({**rule_set.files, **changed}, proposal, rule_set.lexicon)
        for proposal in rejected:
            text = changed.get(REJECTED_FILE) or review_text(folder, REJECTED_FILE, encoding)
            changed[REJECTED_FILE] = with_rejection(text, proposal)
    save_rule_texts(folder, changed, encoding)
    return sorted(changed)


def save_marks(
    folder: PathLike,
    rule_set: RuleSet,
    question: str,
    verdicts: Mapping[str, bool | None],
    encoding: Encodings = None,
) -> None:
    """Mark types as right (True) or wrong (False) for `question`, or remove their marks (None).

    `rule_set` is the one loaded from `folder`, with `encoding`. Raises `InputError` for a type
    that it lacks, or if the folder cannot be written.
    """
    text = review_text(folder, MARKS_FILE, encoding)
    for kind, right in verdicts.items():
        if right is not None and kind not in rule_set.type_names:
            raise InputError(f"unknown type {kind!r}; {suggest(kind, rule_set.type_names)}")
        with naming_files_in(folder):
            text = with_mark(text, question, kind, right)
    save_rule_texts(folder, {MARKS_FILE: text}, encoding)
