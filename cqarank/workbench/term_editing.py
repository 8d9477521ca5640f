"""Adding a concept to the term lists, or changing one that they have."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from cqarank.errors import InputError, some, suggest
from cqarank.terminology.affixes import ARTICLE
from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.terminology.sheets import NAME_BREAK
from cqarank.text.normalise import is_arabic, normal_words
from cqarank.text.tokens import tokenise
from cqarank.workbench.categories import category_name, check_unused
from cqarank.workbench.sheets import term_folder
from cqarank.workbench.staging import Staged, staged_terms
from cqarank.workbench.term_rows import Concept, check_removable, row_edit
from cqarank.workbench.workspace import Workspace

NAMES_CHARACTERS = 20_000

_ID = re.compile(r"[^\W_][\w-]{0,79}")
# A comma between digits belongs to a name, as in 1,25-dihydroxyvitamin D.
_BREAK = re.compile(rf"{NAME_BREAK.pattern}|(?<!\d),|,(?!\d)|[\t\r]")


class Name(NamedTuple):
    text: str
    owner: str | None
    """The concept that already has this name, if any."""


@dataclass(frozen=True)
class TermDraft:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    concept: str
    """The id of a new or known concept, in any letter case. If empty, it is made from a name."""
    names: str
    """The names to add, in either language, separated by lines or commas."""
    category: str = ""
    broader: str = ""
    removed: list[str] = field(default_factory=list)
    reclassify: bool = False
    """Whether a known concept takes `category` and `broader` too, as a new one does."""

    def id_in(self, lexicon: Lexicon) -> str:
        names = sorted(self._written_names(), key=is_arabic)
        made = "_".join(normal_words(names[0]) if names else []).replace(".", "_")
        return _known_id(self.concept.strip() or made[:80], lexicon)

    def listed(self, lexicon: Lexicon) -> list[Name]:
        """The names to add, each with any concept that has it already."""
        names = self._written_names()
        words, known = tokenise(names), "|".join(lexicon.names).split("|")
        found = lexicon.finder.find(words)
        rows = words.rows[found.starts]
        # A known name plus a clitic is free to add, since the tagger prefers an exact match.
        taken = (found.lengths == words.sizes[rows]) & (found.affixes & ~ARTICLE == 0)
        owners = {
            rows[place]: lexicon.ids[lexicon.concept_of_name[found.names[place]]]
            for place in np.flatnonzero(taken)
            if known[found.names[place]] not in self.removed
        }
        return [Name(name, owners.get(row)) for row, name in enumerate(names)]

    def edited(self, lexicon: Lexicon) -> Concept:
        """The concept as it would be after this edit. One with no names is to be deleted."""
        concept = self.id_in(lexicon)
        added = self._added(concept, lexicon)
        if concept in lexicon.ids:
            old = Concept.at(lexicon, lexicon.ids.index(concept))
            if old.category in CUES:
                raise InputError(f"{concept} steers the tagger; edit it in its file")
            names = [name for name in old.names if name not in self.removed] + added
            new = old._replace(names=names)
            if self.reclassify:
                new = Concept(concept, *self._category_and_broader(concept, lexicon), names)
            if new == old:
                raise InputError("nothing would change; add a new name, or remove one")
            if not names:
                check_removable({concept}, lexicon)
            return new
        if not added:
            raise InputError("the term has no name; write one")
        if not _ID.fullmatch(concept) or concept == "ID":
            raise InputError("the concept needs an id of letters, digits and _, as in knee_pain")
        return Concept(concept, *self._category_and_broader(concept, lexicon), added)

    @contextmanager
    def staged(self, workspace: Workspace) -> Iterator[Staged]:
        lexicon = workspace.lexicon()
        concept = self.edited(lexicon)
        if concept.id in lexicon.ids:
            old = Concept.at(lexicon, lexicon.ids.index(concept.id)).category
            if lexicon.categories.count(old) == 1 and (
                old != concept.category or not concept.names
            ):
                check_unused(old, workspace.rule_set())
        with staged_terms(workspace, [row_edit(concept, workspace)]) as staged:
            read = staged.rule_set.lexicon
            names = read.names[read.ids.index(concept.id)] if concept.id in read.ids else ""
            if names and not concept.names:
                raise InputError(f"{concept.id} comes from another list too; leave it one name")
            if set(filter(None, names.split("|"))) != set(concept.names):
                raise InputError(
                    f"{concept.id} would be read with other names; edit it in its file"
                )
            yield staged

    def save(self, workspace: Workspace) -> Path:
        workspace.writable(term_folder(workspace))
        edit = row_edit(self.edited(workspace.lexicon()), workspace)
        with self.staged(workspace):
            workspace.save([edit])
        return edit.file

    def _category_and_broader(self, concept: str, lexicon: Lexicon) -> tuple[str, str]:
        broader = above = _known_id(self.broader.strip(), lexicon)
        if broader and broader not in lexicon.ids:
            raise InputError(f"no concept has the id {broader!r}; {suggest(broader, lexicon.ids)}")
        while above and above != concept:
            above = Concept.at(lexicon, lexicon.ids.index(above)).broader
        if above:
            raise InputError(f"{concept} would be broader than itself; choose another concept")
        return category_name(self.category, lexicon), broader

    def _written_names(self) -> list[str]:
        return split_names(self.names)

    def _added(self, concept: str, lexicon: Lexicon) -> list[str]:
        listed = self.listed(lexicon)
        for name, _ in listed:
            if not normal_words(name) or "???" in name or re.search("[\ud800-\udfff]", name):
                raise InputError(f"{name!r} cannot be found in a text; write it in letters")
        taken = [each for each in listed if each.owner not in (None, concept)]
        if causes := [f"{name!r} is already read as the concept {owner}" for name, owner in taken]:
            raise InputError(f"{some(causes)}; leave {'them' if taken[1:] else 'it'} out")
        return [name for name, owner in listed if owner is None]


def split_names(text: str) -> list[str]:
    """The distinct names in a box where they are typed or pasted."""
    if len(text) > NAMES_CHARACTERS:
        raise InputError(f"the names are over {NAMES_CHARACTERS:,} characters; add fewer")
    written = (" ".join(name.split()) for name in _BREAK.split(text))
    return list(dict.fromkeys(filter(None, written)))


def _known_id(written: str, lexicon: Lexicon) -> str:
    alike = (each for each in lexicon.ids if each.casefold() == written.casefold())
    return written if written in lexicon.ids else next(alike, written)
