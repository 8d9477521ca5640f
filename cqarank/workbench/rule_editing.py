"""A rule file while it is being edited."""

import re
from dataclasses import dataclass

from cqarank.errors import InputError
from cqarank.rules.documents import Problem, RuleError
from cqarank.rules.folders import rules_root
from cqarank.rules.loading import load_rules
from cqarank.rules.model import LANGUAGES, RuleSet
from cqarank.workbench.workspace import Workspace, plain_lines

_NEW_NAME = re.compile(rf"({'|'.join(LANGUAGES)})/\w[\w-]{{0,60}}\.yaml")


@dataclass(frozen=True)
class RuleDraft:
    file: str
    """Such as "ar/cause.yaml"."""
    text: str
    original: str = ""
    """The text when the file was opened. A new file has none."""

    def rule_set(self, workspace: Workspace) -> RuleSet:
        """The rules as they would be. A `RuleError` holds all that is wrong with them."""
        files = workspace.rule_files()
        if self.file not in files and not _NEW_NAME.fullmatch(self.file):
            raise InputError("a rule file is named ar/TYPE.yaml or en/TYPE.yaml; rename it")
        if self.text.encode(errors="replace").decode() != self.text:
            problem = Problem(self.file, 1, "this holds half of a surrogate pair", "remove it")
            raise RuleError([problem])
        return load_rules({**files, self.file: self.text}, workspace.lexicon())

    def save(self, workspace: Workspace) -> None:
        """The text is written as it stands, and so keeps its comments."""
        root = rules_root(workspace.writable(workspace.rules))
        self.rule_set(workspace)
        workspace.replace(root / self.file, self.original, plain_lines(self.text), root)
