"""Rule files on disk."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from cqarank.errors import InputError
from cqarank.rules.loading import SUFFIXES, load_rules
from cqarank.rules.model import RuleSet
from cqarank.rules.reviews import (
    MARKS_FILE,
    REJECTED_FILE,
    Mark,
    Rejection,
    parse_marks,
    parse_rejections,
)
from cqarank.rules.yaml_nodes import RuleError
from cqarank.storage.encodings import Encodings
from cqarank.storage.inputs import guarding_inputs
from cqarank.storage.reading import PathLike, read_text
from cqarank.storage.shipped import RULES, is_shipped
from cqarank.storage.transactions import encoded_like, finish_saves, save_together
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.linguistic.languages import NAMES

_NOT_RULES = (".md", ".bak", "~", ".orig", "Thumbs.db", "desktop.ini")


def rules_root(folder: PathLike | None = None) -> Path:
    """The folder that holds ar/ and en/. It is `folder`, or its rules/, or else the shipped one."""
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
        meant &= parts not in ((MARKS_FILE,), (REJECTED_FILE,))
        if meant and not hidden and file.is_file():
            files["/".join(parts)] = read_text(file, encoding)
    return files


def open_rules(folder: PathLike | None, lexicon: Lexicon, encoding: Encodings = None) -> RuleSet:
    """Load the rules of a folder, or the shipped rules if it is None. Errors give full paths."""
    with naming_files_in(folder):
        rule_set = load_rules(read_rule_files(folder, encoding), lexicon)
    if folder and lexicon.language and not (rules_root(folder) / lexicon.language).is_dir():
        name, code = NAMES[lexicon.language].title(), lexicon.language
        raise InputError(f"no rule here is for {name}; put them in {code}/", folder)
    return rule_set


def read_marks(folder: PathLike | None, encoding: Encodings = None) -> list[Mark]:
    """The marks in the folder's marks.yaml, if it has one."""
    with naming_files_in(folder):
        return parse_marks(review_text(folder, MARKS_FILE, encoding))


def read_rejections(folder: PathLike | None, encoding: Encodings = None) -> list[Rejection]:
    """The rejected proposals in the folder's rejected.yaml, if it has one."""
    with naming_files_in(folder):
        return parse_rejections(review_text(folder, REJECTED_FILE, encoding))


def review_text(folder: PathLike | None, name: str, encoding: Encodings = None) -> str:
    """The text of `MARKS_FILE` or `REJECTED_FILE`. An absent file holds nothing."""
    file = rules_root(folder) / name
    return read_text(file, encoding) if file.is_file() else ""


def save_rule_texts(folder: PathLike, texts: Mapping[str, str], encoding: Encodings = None) -> None:
    """Write all these files of the folder, or none. An empty text deletes its file."""
    root = rules_root(folder)
    if is_shipped(root):
        remedy = "make a copy with `cqarank rules init DIR`"
        raise InputError(f"the rules that come with cqarank are never changed; {remedy}", folder)
    contents = {
        root / name: encoded_like(root / name, text, encoding) if text else None
        for name, text in texts.items()
    }
    with guarding_inputs(enabled=False):  # These files were read in order to be changed.
        save_together(contents)


@contextmanager
def naming_files_in(folder: PathLike | None) -> Iterator[None]:
    """Give full paths to the files in any `RuleError` that the block raises."""
    try:
        yield
    except RuleError as error:
        root = rules_root(folder)
        raise RuleError([p._replace(file=str(root / p.file)) for p in error.problems]) from None
