"""Drafts as scratch copies of the user's folders, so that the commands' own readers check them."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.formats.tabular.tables import csv_text
from cqarank.rules.folders import read_rule_files
from cqarank.rules.loading import load_rules
from cqarank.rules.model import LANGUAGES, RuleSet
from cqarank.storage.encodings import encoding_of
from cqarank.terminology.files import COMPLETE_MARK, term_list_files
from cqarank.terminology.lexicon import Lexicon
from cqarank.workbench.workspace import Edit, Workspace


class Staged(NamedTuple):
    rule_set: RuleSet
    options: dict[str, object]
    """The options that make a ranker read the copies."""


@contextmanager
def staged_rules(workspace: Workspace, drafts: Mapping[str, str | None]) -> Iterator[Staged]:
    """The rules with these texts, where None deletes a file. Mistakes raise one `RuleError`."""
    merged, lexicon = {**workspace.rule_files(), **drafts}, workspace.lexicon()
    files = {name: text for name, text in merged.items() if text is not None}
    # Loading comes first, since it refuses names and texts that are not safe to write.
    load_rules(files, lexicon)
    with TemporaryDirectory() as scratch:
        Path(scratch, lexicon.language or LANGUAGES[0]).mkdir()
        for name, text in files.items():
            _write(Path(scratch, name), text)
        yield Staged(load_rules(read_rule_files(scratch), lexicon), {"rules": Path(scratch)})


@contextmanager
def staged_terms(
    workspace: Workspace, edits: Sequence[Edit], rule_texts: Mapping[str, str] | None = None
) -> Iterator[Staged]:
    """The rules and terms as they would be after these edits to the term lists.

    `rule_texts` are rule files that change too. A list that is in no served folder is read last.
    """
    with TemporaryDirectory() as scratch:
        homes = [workspace.term_folder_of(edit.file) for edit in edits]
        copies = {home: Path(scratch, f"lexicon-{n}-copy") for n, home in enumerate(homes)}
        for folder in filter(None, copies):
            for file in [*term_list_files(folder), *folder.rglob(COMPLETE_MARK)]:
                _copy(file, copies[folder] / file.relative_to(folder), workspace)
        for edit, home in zip(edits, homes, strict=True):
            draft = copies[home] / edit.file.relative_to(home or "")
            _write(draft, edit.new)
            if not edit.new:
                draft.unlink()
        paths = [copies.get(path, path) for path in workspace.lexicons]
        if workspace.system.trained_:
            paths = [_written_out(workspace.lexicon(), Path(scratch, "model"))]
        paths += [copies[None]] if None in copies else []
        try:
            lexicon = workspace.lexicon_of(paths)
        except InputError as error:
            message = str(error)
            for home, copy in copies.items():
                message = message.replace(str(copy), str(home or "."))
            raise InputError(message) from None
        files = {**workspace.rule_files(), **(rule_texts or {})}
        yield Staged(load_rules(files, lexicon), {"lexicon": tuple(paths)})


def _written_out(lexicon: Lexicon, folder: Path) -> Path:
    """A model's lexicon has no files, so a preview needs it written as term lists."""
    above = [lexicon.ids[number] if number >= 0 else "" for number in lexicon.broader]
    rows = zip(lexicon.ids, lexicon.categories, above, lexicon.names, strict=True)
    named = [row for row in rows if row[-1]]
    _write(folder / "terms.csv", csv_text([("id", "category", "broader", "name"), *named]))
    opposites = lexicon.opposites
    if values := list(zip(opposites.roles, opposites.values, opposites.names, strict=True)):
        _write(folder / "opposites.csv", csv_text([("role", "value", "name"), *values]))
    _write(folder / COMPLETE_MARK, "")
    return folder


def _copy(file: Path, copy: Path, workspace: Workspace) -> None:
    if encoding_of(file, workspace.encoding) and file.suffix.lower() != ".xlsx":
        _write(copy, workspace.read(file))
    else:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


def _write(file: Path, text: str) -> None:
    """The byte-order mark makes readers take it as UTF-8, whatever --encoding says."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode("utf-8-sig"))
