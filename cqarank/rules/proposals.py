"""A proposed question rule, and the rule file that accepting it gives."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePosixPath

from cqarank.errors import InputError
from cqarank.rules.loading import load_rules
from cqarank.rules.matching import ROW, Matcher
from cqarank.rules.model import NUMBER, Phrases, Rule, RuleSet
from cqarank.rules.patterns import Scope, parse_pattern, phrases_of
from cqarank.rules.yaml_appending import new_field, with_items
from cqarank.rules.yaml_nodes import DefinitionError, Node
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import RULES
from cqarank.terminology.lexicon import Lexicon

_TYPE_NAME = re.compile(r"[^\W_][\w-]{0,60}")
_PATTERN_PIECE = re.compile(r'"[^"]*"|<[^<>]*>|[\w-]+')
_LINE_CHARACTERS = 70


@dataclass(frozen=True)
class Proposal:
    """A proposed question rule. To edit one, use `dataclasses.replace`."""

    id: str
    """A checksum of the pattern and its words."""
    language: str
    type: str
    """This is empty if the questions fit no known type. The user then names a new one."""
    confidence: float
    """The classifier's probability of the type."""
    pattern: str
    words: dict[str, list[str]]
    """The phrases of each list that the pattern names."""
    match: list[str]
    no_match: list[str]
    gained: list[str]
    """The questions that have no type now, and would get this one."""


def with_proposal(files: Mapping[str, str], proposal: Proposal, lexicon: Lexicon) -> dict[str, str]:
    """Accept a proposal, and write nothing.

    `files` maps the folder's file names to their texts, and `lexicon` holds its terms. The result
    maps the name of the type's file, which may be new, to its new text. Raises `InputError` if
    the type has no fit name, and `RuleError` if the rules would not load.
    """
    language, kind = proposal.language, proposal.type.strip()
    if not _TYPE_NAME.fullmatch(kind):
        raise InputError(f"name the type of proposal {proposal.id}, in letters, digits, _ and -")
    ids = {rule.id for rule in load_rules(files, lexicon).rules}
    paths = [path for path in map(PurePosixPath, files) if path.parent.name == language]
    # Windows and macOS would take two names that differ in case for one file.
    same = (path for path in paths if path.stem.casefold() == kind.casefold())
    path = next(same, PurePosixPath(language, f"{kind}.yaml"))
    name = str(path)
    text = files.get(name) or _first_text(name, lexicon)
    lists = _lists_in(text)
    for shared in (each for each in paths if each.name.startswith("_")):
        lists |= _lists_in(files[str(shared)])
    names, added = _named_lists(proposal.words, lists)
    rule = {
        "id": _unused(f"{language}.{path.stem}.proposed", ids),
        "pattern": _PATTERN_PIECE.sub(lambda part: names.get(part[0], part[0]), proposal.pattern),
        "match": list(proposal.match),
        "no_match": list(proposal.no_match),
    }
    words = [new_field(_lines(phrases), own) for own, phrases in added.items()]
    changed = {name: with_items(text, {"words": words, "questions": [new_field(rule)]}, name)}
    load_rules({**files, **changed}, lexicon)
    return changed


def matched_texts(
    proposals: Sequence[Proposal], texts: list[str], lexicon: Lexicon
) -> list[set[str]]:
    """For each proposal, the texts that its pattern matches."""
    rules = []
    for each in proposals:
        lists = {name: _content(entries) for name, entries in each.words.items()}
        steps = parse_pattern(each.pattern, Scope(lists, {}), frozenset())
        rules.append(Rule("", "", each.language, "question", steps, frozenset(), "", (), "", 0))
    matcher = Matcher.of_texts(RuleSet({}, rules, lexicon, {}), texts)
    rows = {number: table[:, ROW].tolist() for number, table in matcher.all_matches("question")}
    return [{texts[row] for row in rows.get(number, ())} for number in range(len(rules))]


def _first_text(name: str, lexicon: Lexicon) -> str:
    """The first text of a new type's file.

    If a shipped type has that name, its description and those of its slots that fit the lexicon are
    copied.
    """
    about, slots = "", {}
    if (RULES / name).is_file() and (root := Node.parse(name, read_text(RULES / name), [])):
        shipped = root.entries()
        about = shipped["about"].text()
        for slot, node in shipped["slots"].entries().items():
            if held := [c.text() for c in node.items() if c.text() in lexicon.term_categories]:
                slots[slot] = held
    slots = slots or {"subject": list(lexicon.term_categories) or [NUMBER]}
    fields = [replace(new_field(held, slot), inline=True) for slot, held in slots.items()]
    return with_items(f"about: {about}\n" if about else "", {"slots": fields}, name)


def _lists_in(text: str) -> dict[str, list[str]]:
    root = Node.parse("", text.lstrip("\ufeff"), [])
    section = root.entries().get("words") if root else None
    lists = section.entries() if section else {}
    return {name: [item.text() for item in node.items()] for name, node in lists.items()}


def _named_lists(
    wanted: Mapping[str, list[str]], existing: Mapping[str, list[str]]
) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Each list's name in the file, and the lists to add. An equal list is not written twice."""
    by_content = {_content(entries): name for name, entries in existing.items()}
    names: dict[str, str] = {}
    added: dict[str, list[str]] = {}
    for name, entries in wanted.items():
        if not (known := by_content.get(_content(entries))):
            known = _unused(name, {*existing, *added})
            added[known] = entries
        names[name] = known
    return names, added


def _content(entries: list[str]) -> Phrases:
    """The phrases of a word list. A list with a mistake gives none, and the loader reports it."""
    try:
        return frozenset().union(*map(phrases_of, entries))
    except DefinitionError:
        return frozenset()


def _unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name}_{number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def _lines(phrases: list[str]) -> list[str]:
    lines: list[str] = []
    for phrase in phrases:
        if lines and len(lines[-1]) + len(phrase) < _LINE_CHARACTERS:
            lines[-1] += f" | {phrase}"
        else:
            lines.append(phrase)
    return lines
