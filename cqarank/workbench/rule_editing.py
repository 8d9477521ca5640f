"""Rule files while they are being edited. Drafts are checked, and saved, together."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from cqarank.errors import InputError
from cqarank.rules.folders import rules_root
from cqarank.rules.forms import FormField
from cqarank.rules.model import LANGUAGES
from cqarank.rules.rewriting import Rewritten, rewrite
from cqarank.workbench.staging import staged_rules
from cqarank.workbench.workspace import Edit, Workspace, plain_lines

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
    """The form of `text`, with the edits that are not yet in it."""

    def written(self) -> Rewritten:
        if self.form is None:
            return Rewritten(plain_lines(self.text), {})
        return rewrite(self.text, self.form, self.file)


def written_files(drafts: Sequence[RuleDraft], workspace: Workspace) -> dict[str, Rewritten]:
    names = set(workspace.rule_files())
    for draft in drafts:
        if draft.file not in names:
            _check_new_name(draft.file, names, workspace)
            names.add(draft.file)
    return {draft.file: draft.written() for draft in drafts}


def save_rules(drafts: Sequence[RuleDraft], workspace: Workspace) -> dict[str, str]:
    """Give the text that each file now has."""
    root = rules_root(workspace.writable(workspace.rules))
    texts = {file: each.text for file, each in written_files(drafts, workspace).items()}
    with staged_rules(workspace, texts):
        workspace.save([Edit(root / d.file, d.original, texts[d.file]) for d in drafts])
    return texts


def first_text(file: str, workspace: Workspace) -> str:
    """What a new file starts from."""
    _check_new_name(file, workspace.rule_files(), workspace)
    if "/_" in file:
        return "words:\n"
    known = workspace.lexicon().term_categories
    categories = [name for name in _FIRST_SLOT if name in known] or known[:1]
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
