"""The rule files and term lists in use, and the only way in which the workbench changes them."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rules.folders import open_rules, read_rule_files
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import Encodings, encoding_of
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import LEXICONS, PACKAGE, RULES
from cqarank.storage.transactions import finish_saves, save_together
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
    """What `Workspace.read` must still give."""
    new: str
    """Nothing, to delete the file."""
    for_excel: bool = False


@dataclass(frozen=True)
class Workspace:
    """A model's own rules and terms, or else those on disk, as they are at each call."""

    system: Ranker
    rules: Path | None = None
    lexicons: Sequence[Path] = ()
    encoding: Encodings = None

    def rule_set(self) -> RuleSet:
        if self.system.trained_:
            return rule_set_of(self.system)
        return open_rules(self.rules, self.lexicon(), self.encoding)

    def rule_files(self) -> dict[str, str]:
        """Unlike `rule_set`, it serves while they hold a mistake."""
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

    def why_read_only(self, folder: Path | None) -> str | None:
        if self.system.trained_:
            return f"a model keeps the rules and terms that it was trained with; {_REMEDY}"
        if folder is None:
            return f"the server was given no folder to save in; {_REMEDY}"
        if _is_shipped(folder):
            return f"the files that come with cqarank are never changed; {_REMEDY}"
        return None

    def writable(self, folder: Path | None) -> Path:
        if (reason := self.why_read_only(folder)) or folder is None:
            raise ReadOnlyError(str(reason))
        return folder

    def read(self, file: Path) -> str:
        """In `plain_lines`. An absent file holds nothing."""
        if not file.is_file():
            return ""
        return plain_lines(read_text(file, self.encoding))

    def save(self, edits: Sequence[Edit]) -> None:
        """All of them or none. A file that already holds its new text counts as saved."""
        folders = [folder.resolve() for folder in (self.rules, *self.term_folders) if folder]
        for folder in folders:
            finish_saves(folder)
        contents: dict[Path, bytes | None] = {}
        for edit in edits:
            file = edit.file
            if _is_shipped(file) or not any(map(file.resolve().is_relative_to, folders)):
                message = "this leads outside the served folders; put the file itself there"
                raise ReadOnlyError(message, file)
            present = self.read(file)
            if present not in (edit.old, edit.new):
                raise ChangedError("this changed on disk since it was opened; open it again", file)
            if not edit.new and file.is_file():
                contents[file] = None
            elif present != edit.new:
                contents[file] = self._encoded(edit)
        save_together(contents)

    def _encoded(self, edit: Edit) -> bytes:
        """As UTF-8, with the file's own line ends and byte-order mark."""
        present = edit.file.read_bytes() if edit.file.is_file() else b""
        # Without the mark, Excel and we would go on reading the file in the encoding named for it.
        named = bool(encoding_of(edit.file, self.encoding))
        marked = edit.for_excel or named or present.startswith(BOM_UTF8)
        text = edit.new.replace("\n", "\r\n") if b"\r\n" in present else edit.new
        return BOM_UTF8 * marked + text.encode()


def plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _is_shipped(path: Path) -> bool:
    return any(path.resolve().is_relative_to(own) for own in (PACKAGE, RULES, LEXICONS))
