"""Rule files on disk."""

from functools import cache
from pathlib import Path

from cqarank.errors import InputError
from cqarank.rules.documents import RuleError
from cqarank.rules.loading import SUFFIXES, load_rules
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, read_text
from cqarank.storage.shipped import RULES
from cqarank.storage.transactions import finish_saves
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.linguistic.languages import NAMES

_NOT_RULES = (".md", ".bak", "~", ".orig", "Thumbs.db", "desktop.ini")


def rules_root(folder: PathLike | None = None) -> Path:
    """The folder of the languages' folders: the one given, its rules/, or the shipped one."""
    path = RULES if folder is None else Path(folder)
    for root in (path, path / "rules"):
        if any((root / language).is_dir() for language in NAMES):
            return root
    raise InputError("no ar/ or en/ folder of rules here; make one with `cqarank rules init`", path)


def read_rule_files(folder: PathLike | None = None, encoding: Encodings = None) -> dict[str, str]:
    """The text of each file, by its name within the folder."""
    if folder is None:
        return dict(_shipped())
    root = rules_root(folder)
    finish_saves(root)
    return _files_in(root, encoding)


@cache
def _shipped() -> dict[str, str]:
    return _files_in(RULES, None)


def _files_in(root: Path, encoding: Encodings) -> dict[str, str]:
    files = {}
    for file in sorted(root.rglob("*")):
        parts = file.relative_to(root).parts
        # A misplaced or misnamed rule file is passed on, so that the loader reports it.
        meant = parts[0] in NAMES or file.suffix.lower() in SUFFIXES
        hidden = any(part.startswith(".") for part in parts) or file.name.endswith(_NOT_RULES)
        if meant and not hidden and file.is_file():
            files["/".join(parts)] = read_text(file, encoding)
    return files


def open_rules(folder: PathLike | None, lexicon: Lexicon, encoding: Encodings = None) -> RuleSet:
    """As `load_rules`, for a folder. Problems name their files in full."""
    try:
        rule_set = load_rules(read_rule_files(folder, encoding), lexicon)
    except RuleError as error:
        root = rules_root(folder)
        raise RuleError([p._replace(file=str(root / p.file)) for p in error.problems]) from None
    if folder and not rule_set.rules:
        name, code = NAMES[lexicon.language].title(), lexicon.language
        raise InputError(f"no rule here is for {name}; put them in {code}/", folder)
    return rule_set
