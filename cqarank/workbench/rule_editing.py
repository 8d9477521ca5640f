"""Rule files while they are being edited. Drafts are checked, and saved, together."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import ClassVar

from cqarank.errors import InputError
from cqarank.rules.folders import rules_root
from cqarank.rules.model import LANGUAGES, NUMBER
from cqarank.rules.reviews import MARKS_FILE
from cqarank.rules.yaml_forms import FormField
from cqarank.rules.yaml_rewriting import Rewritten, rewrite
from cqarank.workbench.marking import marks_text
from cqarank.workbench.staging import staged_rules
from cqarank.workbench.workspace import Edit, Workspace, normalise_newlines

_NEW_NAME = re.compile(r"\w[\w-]{0,60}\.yaml")
_FIRST_SLOT = ("disease", "symptom")


@dataclass(frozen=True)
class RuleDraft:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    file: str
    """Such as "ar/cause.yaml"."""
    text: str
    original: str = ""
    """The text on disk when the file was opened. A new file has none."""
    form: FormField | None = None
    """The fields of `text` as the form shows them, with edits that `text` does not have yet."""
    former: str = ""
    """The file's name on disk, if it is being renamed."""
    deleted: bool = False

    def written(self) -> Rewritten:
        if self.form is None:
            return Rewritten(normalise_newlines(self.text), {})
        return rewrite(self.text, self.form, self.file)


def written_files(drafts: Sequence[RuleDraft], workspace: Workspace) -> dict[str, Rewritten]:
    """The text of each draft that is not deleted. The name of a new file is checked."""
    names = set(workspace.rule_files())
    for draft in drafts:
        if draft.former and draft.former not in names:
            _check_new_name(draft.former, names, workspace)
        if draft.file not in names:
            _check_new_name(draft.file, names, workspace)
            names.add(draft.file)
    return {draft.file: draft.written() for draft in drafts if not draft.deleted}


def changed_texts(
    drafts: Sequence[RuleDraft], written: Mapping[str, Rewritten]
) -> dict[str, str | None]:
    """The new text of each file, or None for a file that is deleted or renamed."""
    gone = dict.fromkeys(draft.former or draft.file for draft in drafts)
    return gone | {file: each.text for file, each in written.items()}


def renamed_types(drafts: Sequence[RuleDraft], workspace: Workspace) -> dict[str, str | None]:
    """The types that would have no file left, each with its new name or None if deleted."""
    moves = {d.former or d.file: None if d.deleted else d.file for d in drafts}
    after = [moves.get(file, file) for file in [*workspace.rule_files(), *moves]]
    kept = {PurePosixPath(file).stem for file in after if file}
    # A type that is renamed in one language and deleted in another keeps its marks.
    ordered = sorted(moves.items(), key=lambda move: move[1] is not None)
    stems = {PurePosixPath(old).stem: new and PurePosixPath(new).stem for old, new in ordered}
    return {old: new for old, new in stems.items() if old not in kept}


def save_rules(drafts: Sequence[RuleDraft], workspace: Workspace) -> dict[str, str | None]:
    """Save the drafts. Return each file's new text, or None for a file that is gone."""
    root = rules_root(workspace.writable(workspace.rules))
    texts = changed_texts(drafts, written_files(drafts, workspace))
    originals = {draft.former or draft.file: draft.original for draft in drafts}
    edits = [Edit(root / file, originals.get(file, ""), text or "") for file, text in texts.items()]
    with staged_rules(workspace, texts):
        if renamed := renamed_types(drafts, workspace):
            marks = marks_text(workspace), marks_text(workspace, renamed)
            edits.append(Edit(root / MARKS_FILE, *marks))
        workspace.save(edits)
    return texts


def new_file_text(file: str, workspace: Workspace) -> str:
    """The text that a new rule file starts with."""
    _check_new_name(file, workspace.rule_files(), workspace)
    if "/_" in file:
        return "words:\n"
    known = workspace.lexicon().term_categories
    categories = [name for name in _FIRST_SLOT if name in known] or known[:1] or [NUMBER]
    return f"about:\n\nslots:\n  subject: [{', '.join(categories)}]\n"


def _check_new_name(file: str, taken: Iterable[str], workspace: Workspace) -> None:
    foreign, (language, _, name) = workspace.lexicon().language, file.partition("/")
    languages = [foreign] if foreign else LANGUAGES
    if language not in languages or not _NEW_NAME.fullmatch(name):
        forms = " or ".join(f"{each}/TYPE.yaml" for each in languages)
        raise InputError(f"a rule file is named {forms}, in letters, _ and -")
    # Windows and macOS would take two names that differ in case for one file.
    if same := [name for name in taken if name.casefold() == file.casefold()]:
        raise InputError(f"there is already a file {same[0]}; choose another name")
