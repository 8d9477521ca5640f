"""Reading YAML with line numbers. Mistakes are collected, so that all are reported at once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

import yaml

from cqarank.errors import InputError, suggest

MAX_CHARACTERS = 1_000_000
_MAX_DEPTH = 20
# What to add for a missing key. The wording also suits the workbench's forms, which show no keys.
_ADDITIONS = {
    "pattern": "the parts to find",
    "match": "an example that the rule must match",
    "no_match": "an example that the rule must not match",
}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Problem(NamedTuple):
    file: str
    line: int
    message: str
    suggestion: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.message}; {self.suggestion}"


class RuleError(InputError):
    """All the mistakes in some rule files."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = sorted(set(problems))
        super().__init__("\n".join(map(str, self.problems)))


class DefinitionError(Exception):
    """A mistake in a rule, with a message and a suggestion. The catcher adds the file and line."""


@dataclass(frozen=True)
class Node:
    """A part of a file. Every value is text: `no` and `1.0` stay as they were written."""

    content: yaml.Node | None
    file: str
    line: int
    problems: list[Problem]

    @staticmethod
    def parse(file: str, text: str, problems: list[Problem]) -> "Node | None":
        if len(text) > MAX_CHARACTERS:
            message = f"this file has over {MAX_CHARACTERS:,} characters"
            problems.append(Problem(file, 1, message, "split it"))
            return None
        text = _SURROGATE.sub("\0", text)  # Which YAML refuses with its place.
        try:
            return Node(_compose(text), file, 1, problems)
        except yaml.YAMLError as error:
            if mark := getattr(error, "problem_mark", None):
                line = mark.line + 1
            else:  # A control character, whose position is in bytes.
                line = text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
            cause = getattr(error, "problem", None) or getattr(error, "reason", error)
            remedy = _remedy("".join(text.split("\n")[line - 1 : line]))
            problems.append(Problem(file, line, f"cannot read this YAML ({cause})", remedy))
            return None

    @property
    def blank(self) -> bool:
        value = self.content.value if self.content else ""
        return not (value.strip() if isinstance(value, str) else value)

    def report(self, message: str, suggestion: str) -> None:
        self.problems.append(Problem(self.file, self.line, message, suggestion))

    def text(self) -> str:
        if isinstance(self.content, yaml.ScalarNode):
            return str(self.content.value).strip()
        if self.content is not None:
            self.report("expected plain text", "put quotes around it if it holds ': ' or '{'")
        return ""

    def items(self) -> list["Node"]:
        """A list's items. One text alone counts as a list of one."""
        if isinstance(self.content, yaml.SequenceNode):
            return [self._child(item, item) for item in self.content.value]
        if isinstance(self.content, yaml.MappingNode):
            self.report("expected a list", "begin each item with '- '")
            return []
        return [self] if self.text() else []

    def entries(self) -> dict[str, "Node"]:
        if not isinstance(self.content, yaml.MappingNode):
            if self.items():
                self.report("expected `key: value` lines", "put a colon and a space after a key")
            return {}
        found: dict[str, Node] = {}
        for key, value in self.content.value:
            name, node = self._child(key, key).text(), self._child(value, key)
            if name in found:
                node.report(f"{name!r} is also at line {found[name].line}", "join the two")
            found.setdefault(name, node)
        return found

    def fields(self, required: Sequence[str], optional: Sequence[str]) -> dict[str, "Node"]:
        """A node for each of these keys, which is empty where the key is absent."""
        known, found = [*required, *optional], self.entries()
        remedies = {name: suggest(name, known) for name in found if name not in known}
        for name, remedy in remedies.items():
            found[name].report(f"unknown key {name!r}", remedy)
        for name in required:
            misspelt = any(repr(name) in remedy for remedy in remedies.values())
            if not misspelt and (name not in found or found[name].blank):
                remedy = _ADDITIONS.get(name, f"`{name}: ...`")
                found.get(name, self).report(f"`{name}` is missing or empty", f"add {remedy}")
        absent = Node(None, self.file, self.line, self.problems)
        return {name: found.get(name, absent) for name in known}

    def _child(self, content: yaml.Node, place: yaml.Node) -> "Node":
        return Node(content, self.file, place.start_mark.line + 1, self.problems)


def _remedy(line: str) -> str:
    if "\t" in line:
        return "indent with spaces, not tabs"
    if 'pattern: "' in line:
        return "put single quotes around a pattern that begins with a phrase in double quotes"
    return "line it up with its neighbours, and put quotes around text that holds ': '"


@lru_cache(maxsize=256)
def _compose(text: str) -> yaml.Node | None:
    # Deep nesting would overflow the C parser's stack, and aliases can multiply a file's size.
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _MAX_DEPTH or isinstance(event, yaml.AliasEvent):
            problem = "rule files have no *aliases or deep nesting"
            raise yaml.MarkedYAMLError(
                problem=problem, problem_mark=cast(yaml.Mark, event.start_mark)
            )
    root: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    return root
