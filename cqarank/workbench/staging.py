"""Drafts as scratch copies of the user's folders, so that the commands' own readers check them."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.formats.tabular.tables import csv_text
from cqarank.rules.folders import read_rule_files
from cqarank.rules.loading import load_rules
from cqarank.rules.model import RuleSet
from cqarank.storage.encodings import encoding_of
from cqarank.terminology.files import COMPLETE_MARK, lists_in
from cqarank.terminology.lexicon import Lexicon
from cqarank.workbench.workspace import Edit, Workspace


class Staged(NamedTuple):
    rule_set: RuleSet
    options: dict[str, object]
    """What makes a ranker read the copies."""


@contextmanager
def staged_rules(workspace: Workspace, drafts: Mapping[str, str]) -> Iterator[Staged]:
    """A `RuleError` holds all that is wrong with the rules as they would be."""
    files, lexicon = {**workspace.rule_files(), **drafts}, workspace.lexicon()
    load_rules(files, lexicon)  # Only what this accepts has a name and text fit for a file.
    with TemporaryDirectory() as scratch:
        for name, text in files.items():
            _write(Path(scratch, name), text)
        yield Staged(load_rules(read_rule_files(scratch), lexicon), {"rules": Path(scratch)})


@contextmanager
def staged_terms(workspace: Workspace, edit: Edit, home: Path | None) -> Iterator[Staged]:
    """`home` is the folder that holds the file. Without one, the file is read after all others."""
    with TemporaryDirectory() as scratch:
        copy, paths = Path(scratch, "lexicon"), tuple(workspace.lexicons)
        if home:
            for file in [*lists_in(home), *home.rglob(COMPLETE_MARK)]:
                _copy(file, copy / file.relative_to(home), workspace)
            paths = tuple(copy if path == home else path for path in paths)
        elif workspace.system.trained_:
            paths = _written_out(workspace.lexicon(), Path(scratch, "model")), copy
        else:
            paths = *paths, copy
        draft = copy / edit.file.relative_to(home or "")
        _write(draft, edit.new)
        if not edit.new:
            draft.unlink()
        try:
            lexicon = workspace.lexicon_of(paths)
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(home or "."))) from None
        yield Staged(load_rules(workspace.rule_files(), lexicon), {"lexicon": paths})


def _written_out(lexicon: Lexicon, folder: Path) -> Path:
    above = [lexicon.ids[number] if number >= 0 else "" for number in lexicon.broader]
    rows = zip(lexicon.ids, lexicon.categories, above, lexicon.names, strict=True)
    named = [row for row in rows if row[-1]]
    _write(folder / "terms.csv", csv_text([("id", "category", "broader", "name"), *named]))
    _write(folder / COMPLETE_MARK, "")
    return folder


def _copy(file: Path, copy: Path, workspace: Workspace) -> None:
    if encoding_of(file, workspace.encoding) and file.suffix.lower() != ".xlsx":
        _write(copy, workspace.read(file))
    else:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _write(file: Path, text: str) -> None:
    """With the mark that overrules any --encoding."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode("utf-8-sig"))
