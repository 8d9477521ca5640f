"""Renaming or deleting a category of terms, in the lists and in the rules that name it."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar

from cqarank.errors import InputError, some
from cqarank.rules.folders import rules_root
from cqarank.rules.model import NUMBER, RuleSet
from cqarank.rules.yaml_forms import FormField, read_form
from cqarank.rules.yaml_rewriting import rewrite
from cqarank.terminology.lexicon import CATEGORIES, CUES, Lexicon
from cqarank.workbench.sheets import Sheet, term_folder
from cqarank.workbench.staging import staged_terms
from cqarank.workbench.term_rows import FIRST_TITLES, check_removable, own_rows
from cqarank.workbench.workspace import Edit, ReadOnlyError, Workspace, normalise_newlines

_NAME = re.compile(r"[^\W_]\w{0,39}")
_PHRASE_OR_TERMS = re.compile(r'"[^"]*"|<([^<>]*)>')


def category_sizes(lexicon: Lexicon) -> dict[str, int]:
    """The number of concepts in each category."""
    sizes = Counter(lexicon.categories)
    return {name: sizes[name] for name in lexicon.term_categories}


def category_name(written: str, lexicon: Lexicon) -> str:
    """A typed category name in the form that the term lists use. An unfit one is refused."""
    name = "_".join(written.lower().replace("-", " ").split())
    if name in lexicon.term_categories:
        return name
    if not _NAME.fullmatch(name):
        raise InputError("a category needs a name of letters, digits and _, as in spare_part")
    if name in (NUMBER, *CUES):
        raise InputError(f"{name!r} has a meaning of its own; choose another name")
    if name.endswith("s") and name[:-1] in (*CATEGORIES, *CUES):
        raise InputError(f"unknown category {written!r}; did you mean {name[:-1]!r}?")
    return name


def check_unused(category: str, rule_set: RuleSet) -> None:
    """Refuse to take the last concept from a category that a slot or a pattern names."""
    named = [(kind.name, held) for kind in rule_set.types.values() for held in kind.slots.values()]
    named += [(rule.type, step.categories) for rule in rule_set.rules for step in rule.steps]
    if users := sorted({name for name, categories in named if category in categories}):
        cause = f"the category {category} would be gone, but these types use it: {some(users)}"
        raise InputError(f"{cause}; change or delete them under Rules first")


@dataclass(frozen=True)
class CategoryChange:
    __pydantic_config__: ClassVar = {"extra": "forbid"}

    category: str
    name: str | None
    """The new name. If it is another category's, the two merge. None deletes the concepts."""

    def save(self, workspace: Workspace) -> list[Path]:
        """Return the files that changed."""
        workspace.writable(term_folder(workspace))
        rule_set = workspace.rule_set()
        if self.category not in rule_set.lexicon.term_categories:
            raise InputError(f"no concept has the category {self.category!r}; reload the page")
        if self.name is None:
            check_unused(self.category, rule_set)
        name = None if self.name is None else category_name(self.name, rule_set.lexicon)
        edits = self._list_edits(name, workspace)
        texts = _renamed_in_rules(rule_set, self.category, name) if name else {}
        with staged_terms(workspace, edits, texts):
            for file, text in texts.items():
                root = rules_root(workspace.writable(workspace.rules))
                edits.append(Edit(root / file, normalise_newlines(rule_set.files[file]), text))
            workspace.save(edits)
        return [edit.file for edit in edits]

    def _list_edits(self, name: str | None, workspace: Workspace) -> list[Edit]:
        lexicon = workspace.lexicon()
        pairs = zip(lexicon.ids, lexicon.categories, strict=True)
        members = {concept for concept, category in pairs if category == self.category}
        rows = [row for row in own_rows(workspace) if row.category == self.category]
        if others := sorted(members - {row.id for row in rows}):
            cause = f"your lists do not give this category to {some(others, 3)}"
            raise ReadOnlyError(f"{cause}; to edit shipped lists, copy them with `rules init`")
        if name is None:
            check_removable(members, lexicon)
        sheets: dict[Path, Sheet] = {}
        for row in rows:
            if row.file not in sheets:
                sheets[row.file] = Sheet(workspace, row.file, FIRST_TITLES, row.line)
            if name is None:
                sheets[row.file].remove(row.line)
            else:
                sheets[row.file].put(row.line, [row.id, name, row.broader])
        return [sheet.edit() for sheet in sheets.values()]


def _renamed_in_rules(rule_set: RuleSet, old: str, new: str) -> dict[str, str]:
    """The new text of each rule file that names the category."""
    texts = {}
    for file, written in rule_set.files.items():
        if form := read_form(text := normalise_newlines(written)):
            renamed = _renamed_in_file(form.field, old, new, file)
            if renamed != form.field:
                texts[file] = rewrite(text, renamed, file).text
    return texts


def _renamed_in_file(form: FormField, old: str, new: str, file: str) -> FormField:
    sections = {section.key: section for section in form.children or ()}
    slots = sections["slots"].children if "slots" in sections else None
    slot_names = {slot.key for slot in slots or ()}

    def in_pattern(part: re.Match[str]) -> str:
        names = [name.strip() for name in (part[1] or "").split("|")]
        # In a pattern, a slot hides the category of the same name.
        if old not in names or old in slot_names:
            return part[0]
        if new in slot_names:
            raise InputError(f"a slot is already named {new!r}; choose another name", file)
        return f"<{'|'.join(dict.fromkeys(new if name == old else name for name in names))}>"

    def renamed(field: FormField, section: str | None) -> FormField:
        if field.children is not None:
            return replace(field, children=tuple(renamed(each, section) for each in field.children))
        if section == "slots" and field.text == old:
            return replace(field, text=new)
        if section in ("questions", "answers") and field.key == "pattern":
            return replace(field, text=_PHRASE_OR_TERMS.sub(in_pattern, field.text))
        return field

    return replace(form, children=tuple(renamed(each, key) for key, each in sections.items()))
