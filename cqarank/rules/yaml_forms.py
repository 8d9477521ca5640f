"""A YAML file as a tree of fields, for the workbench's forms.

Each field knows its place in the text.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import yaml

from cqarank.rules.yaml_nodes import Node


@dataclass(frozen=True)
class FormField:
    """A text, a list or a mapping. The children of a mapping have keys."""

    id: int
    """Its number in the file as opened. A field that was added since has a negative one."""
    key: str | None = None
    text: str = ""
    children: tuple[FormField, ...] | None = None
    inline: bool = False
    """Whether a new list is to be written as [a, b]."""

    @property
    def blank(self) -> bool:
        return not self.text.strip() and all(child.blank for child in self.children or ())

    @property
    def is_mapping(self) -> bool:
        return any(child.key is not None for child in self.children or ())

    @property
    def content(self) -> object:
        """A value for comparing fields, which ignores their ids and layout."""
        inside = [(child.key, child.content) for child in self.children or ()]
        return inside or self.text.strip()

    def walk(self) -> Iterator[FormField]:
        yield self
        for child in self.children or ():
            yield from child.walk()


@dataclass(frozen=True)
class LocatedField:
    """A field, together with its place in the file's text."""

    field: FormField
    key: yaml.Node | None
    value: yaml.Node
    start: int
    """The index of the character at which its key or its dash starts."""
    children: list[LocatedField]

    @property
    def in_brackets(self) -> bool:
        return bool(getattr(self.value, "flow_style", False))

    def walk(self) -> Iterator[LocatedField]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_form(text: str) -> LocatedField | None:
    """Parse a file into a tree of fields. The result is None unless it is a YAML mapping."""
    root = Node.parse("", text, [])
    if root is None or not isinstance(root.content, yaml.MappingNode):
        return None
    tokens, numbers = list(yaml.scan(text, yaml.CBaseLoader)), count()
    dashes = [start_of(token) for token in tokens if isinstance(token, yaml.BlockEntryToken)]
    keys = [start_of(token) for token in tokens if isinstance(token, yaml.KeyToken)]

    def written(key: yaml.Node | None, value: yaml.Node, in_block: bool) -> LocatedField:
        start = start_of(key or value)
        if key:
            # In braces, a key that has no value has no token either.
            token = keys[bisect_right(keys, start) - 1] if keys else start
            start = token if in_block or text[token:start].strip() == "?" else start
        elif in_block:
            start = dashes[bisect_left(dashes, start) - 1]
        name = (
            None if key is None else key.value.strip() if isinstance(key, yaml.ScalarNode) else ""
        )
        field = FormField(next(numbers), name)
        if not isinstance(value, yaml.CollectionNode):
            return LocatedField(replace(field, text=value.value.strip()), key, value, start, [])
        pairs = (each if isinstance(each, tuple) else (None, each) for each in value.value)
        children = [written(name, child, not value.flow_style) for name, child in pairs]
        field = replace(field, children=tuple(child.field for child in children))
        return LocatedField(field, key, value, start, children)

    return written(None, root.content, False)


def start_of(part: Any) -> int:
    """The index of the first character of a YAML token or node."""
    return int(part.start_mark.index)


def without_blank_fields(field: FormField, old: LocatedField | None) -> FormField:
    """Drop the fields that the user emptied, or added and left empty."""
    if field.children is None:
        return field
    known = {child.field.id: child for child in old.children} if old else {}
    children = tuple(
        without_blank_fields(child, known.get(child.id))
        for child in field.children
        if not child.blank or (child.id in known and known[child.id].field.blank)
    )
    # A form shows a single text as a list of one, so such a list is written back as a text.
    alone = len(children) == 1 and children[0].key is None and children[0].children is None
    if alone and old and old.field.text:
        return replace(field, text=children[0].text, children=None)
    return replace(field, children=children)
