"""The rule files and term lists in use, and the only way in which the workbench changes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rules.folders import open_rules, read_rule_files
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import is_shipped
from cqarank.storage.transactions import encoded_like, finish_saves, save_together
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.linguistic.languages import given_language
from cqarank.workflows.explaining import rule_set_of

_REMEDY = "make a copy with `cqarank rules init DIR`, and serve with --rules DIR --lexicon DIR"


class ReadOnlyError(InputError):
    """The file is not the workbench's to write."""


class ChangedError(InputError):
    """Someone else has changed the file since it was read."""


class Edit(NamedTuple):
    file: Path
    old: str
    """The text that was edited. If the file no longer has it, the save is refused."""
    new: str
    """An empty text deletes the file."""
    for_excel: bool = False


@dataclass(frozen=True)
class Workspace:
    """The rules and terms in use. They are a model's own, or else read from disk at each call."""

    system: Ranker
    rules: Path | None = None
    lexicons: Sequence[Path] = ()
    encoding: Encodings = None

    def rule_set(self) -> RuleSet:
        if self.system.trained_:
            return rule_set_of(self.system)
        return open_rules(self.rules, self.lexicon(), self.encoding)

    def rule_files(self) -> dict[str, str]:
        """The text of each rule file. Unlike `rule_set`, this works while a file has a mistake."""
        if self.system.trained_:
            return self.rule_set().files
        return read_rule_files(self.rules, self.encoding)

    def lexicon(self) -> Lexicon:
        if self.system.trained_:
            return self.rule_set().lexicon
        return self.lexicon_of(self.lexicons)

    def lexicon_of(self, paths: Sequence[Path]) -> Lexicon:
        return load_lexicon(paths, self.encoding, given_language(self.system.language))

    @property
    def term_folders(self) -> list[Path]:
        return [path for path in self.lexicons if path.is_dir()]

    def term_folder_of(self, file: Path) -> Path | None:
        """The folder of term lists that holds the file, unless a model's own terms are served."""
        folders = [] if self.system.trained_ else self.term_folders
        return next((folder for folder in folders if file.is_relative_to(folder)), None)

    def why_read_only(self, folder: Path | None) -> str | None:
        if self.system.trained_:
            return f"a model keeps the rules and terms that it was trained with; {_REMEDY}"
        if folder is None:
            return f"the server was given no folder to save in; {_REMEDY}"
        if is_shipped(folder):
            return f"the files that come with cqarank are never changed; {_REMEDY}"
        return None

    def writable(self, folder: Path | None) -> Path:
        if (reason := self.why_read_only(folder)) or folder is None:
            raise ReadOnlyError(str(reason))
        return folder

    def read(self, file: Path) -> str:
        """The file's text with plain newlines. An absent file gives an empty text."""
        if not file.is_file():
            return ""
        return normalise_newlines(read_text(file, self.encoding))

    def save(self, edits: Sequence[Edit]) -> None:
        """Save all the edits or none. A file that already has its new text counts as saved."""
        folders = [folder.resolve() for folder in (self.rules, *self.term_folders) if folder]
        for folder in folders:
            finish_saves(folder)
        contents: dict[Path, bytes | None] = {}
        for edit in edits:
            file = edit.file
            if is_shipped(file) or not any(map(file.resolve().is_relative_to, folders)):
                message = "this leads outside the served folders; put the file itself there"
                raise ReadOnlyError(message, file)
            present = self.read(file)
            if present not in (edit.old, edit.new):
                raise ChangedError("this changed on disk since it was opened; open it again", file)
            if not edit.new and file.is_file():
                contents[file] = None
            elif present != edit.new:
                contents[file] = encoded_like(file, edit.new, self.encoding, edit.for_excel)
        save_together(contents)


def normalise_newlines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
