"""Writing an edited form back into its YAML. Only the characters of what changed are replaced."""

import re
import sys
from dataclasses import dataclass
from textwrap import indent
from typing import NamedTuple

import yaml

from cqarank.errors import InputError
from cqarank.rules.yaml_forms import (
    FormField,
    LocatedField,
    read_form,
    start_of,
    without_blank_fields,
)

_COMMENT = re.compile(r"(?<=\s)#.*")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#.*)?")


class Rewritten(NamedTuple):
    text: str
    lines: dict[int, int]
    """By a field's id, the line on which it now stands."""


def rewrite(text: str, form: FormField, file: str) -> Rewritten:
    """Write `form`, an edited form of `text`, back into that text.

    The result is parsed again, to check that it says what the form says.
    """
    if old := read_form(text):
        form, source = without_blank_fields(form, old), _Source(text)
        start, end = source.span(old)
        result = text[:start] + source.value(old, form, False) + text[end:]
        if (new := read_form(result)) and new.field.content == form.content:
            places = zip(form.walk(), new.walk(), strict=True)
            return Rewritten(result, {field.id: _line(place) for field, place in places})
    raise InputError("the form cannot write this change; undo it, and make it under Text", file)


@dataclass(frozen=True)
class _Source:
    """The original text. Its methods give the new text of a part, reusing all that is unchanged."""

    text: str

    def span(self, old: LocatedField) -> tuple[int, int]:
        """The span of a field's value. For a block, it includes the comment on the last line."""
        if old.children and not old.in_brackets:
            return old.children[0].start, self.line_end(old.children[-1])
        start, end = start_of(old.value), old.value.end_mark.index
        return start, start + len(self.text[start:end].rstrip(" \t\n"))

    def line_end(self, old: LocatedField) -> int:
        rest = _REST_OF_LINE.match(self.text, self.span(old)[1])
        return rest.end() if rest else len(self.text)

    def value(self, old: LocatedField, new: FormField, inline: bool) -> str:
        if old.field.content == new.content:
            return self.text[slice(*self.span(old))]
        if new.children is not None:
            return self.brackets(old, new) if old.in_brackets else self.block(old, new)
        style = getattr(old.value, "style", None)
        return " ".join([_scalar(new.text, inline, style), *self.comments_within(old)])

    def comments_within(self, old: LocatedField) -> list[str]:
        """The comments inside a value: on the first line of a | or > text, or in empty brackets."""
        written = self.text[slice(*self.span(old))]
        if getattr(old.value, "style", None) in ("|", ">"):
            return _COMMENT.findall(written.partition("\n")[0])
        return _COMMENT.findall(written) if old.in_brackets else []

    def child(self, old: LocatedField, new: FormField, inline: bool) -> str:
        """The new text of one child, from its key or its dash on."""
        text, (first, last) = self.text, self.span(old)
        end = last if inline else self.line_end(old)
        after_key = old.key.end_mark.index if old.key else old.start
        if old.field.content != new.content and _shape(old.field) != _shape(new):
            if inline:
                return _inline(new)
            comments = _COMMENT.findall(text[after_key:first] + text[last:end])
            comments += self.comments_within(old)
            head, *rest = as_block(new).split("\n")
            return f"\n{self.margin(old)}".join(["  ".join([head, *comments]), *rest])
        key = text[old.start : after_key]
        if old.key and new.key != old.field.key:
            key = text[old.start : start_of(old.key)] + _scalar(new.key or "", inline)
        return key + text[after_key:first] + self.value(old, new, inline) + text[last:end]

    def block(self, old: LocatedField, new: FormField) -> str:
        """The new text of a block. Comment lines stay, even if the children around them go."""
        ends = [self.line_end(child) for child in old.children]
        margin, pieces = self.margin(old.children[0]), []
        gaps = [self.text[end : c.start] for end, c in zip(ends, old.children[1:], strict=False)]
        waiting = {
            child.field.id: (gap, child)
            for gap, child in zip([f"\n{margin}", *gaps], old.children, strict=True)
        }
        staying = {field.id for field in new.children or ()}
        for field in [*(new.children or ()), None]:
            while waiting and (gone := next(iter(waiting))) not in staying:
                pieces.append(waiting.pop(gone)[0].rstrip())
            if field and field.id in waiting:
                gap, child = waiting.pop(field.id)
                pieces += [gap, self.child(child, field, False)]
            elif field:
                apart = old.field.id == 0 or _is_record(field)
                pieces += ["\n" * (1 + apart), indent(as_block(field), margin)]
        return "".join(pieces).lstrip()

    def brackets(self, old: LocatedField, new: FormField) -> str:
        """The new text of a list or a mapping that is written in brackets."""
        fields, known = new.children or (), {child.field.id: child for child in old.children}
        texts = [self.child(known[f.id], f, True) if f.id in known else _inline(f) for f in fields]
        start, end = self.span(old)
        cuts = [start, *(cut for c in old.children for cut in (c.start, self.span(c)[1])), end]
        gaps = [self.text[first:last] for first, last in zip(cuts[::2], cuts[1::2], strict=True)]
        if [field.id for field in fields] == list(known):
            return "".join(gap + text for gap, text in zip(gaps, [*texts, ""], strict=True))
        opening, closing = "{}" if new.is_mapping else "[]"
        if not any("\n" in gap for gap in gaps):
            return opening + ", ".join(texts) + closing
        # On several lines, each child gets its own, and keeps the comments that follow it.
        notes = dict(zip([None, *known], map(_COMMENT.findall, gaps), strict=True))
        lines = [[opening, *notes.pop(None)]]
        lines += [[f"{text},", *notes.pop(f.id, [])] for f, text in zip(fields, texts, strict=True)]
        lines += [*filter(None, notes.values()), [closing]]
        return f"\n{self.margin(old.children[0])}".join(map("  ".join, lines))

    def margin(self, old: LocatedField) -> str:
        return " " * (old.start - self.text.rfind("\n", 0, old.start) - 1)


def _line(place: LocatedField) -> int:
    return int((place.key or place.value).start_mark.line) + 1


def _shape(field: FormField) -> tuple[bool, bool, bool]:
    return bool(field.text), bool(field.children), field.is_mapping


def _is_record(field: FormField) -> bool:
    return field.key is None and field.is_mapping


def _scalar(text: str, inline: bool, style: str | None = None) -> str:
    """A text as a YAML scalar. It is quoted only if it was before, or if YAML needs that."""
    quotes = '"' if not text.isprintable() else style if style in ("'", '"') else None
    listed = yaml.safe_dump(
        [text.strip()],
        default_style=quotes,
        default_flow_style=inline,
        allow_unicode=True,
        width=sys.maxsize,
    )
    return listed[1:-2] if inline else listed[2:-1]


def _inline(field: FormField) -> str:
    return ("" if field.key is None else f"{_scalar(field.key, True)}: ") + _inline_value(field)


def _inline_value(field: FormField) -> str:
    if field.children is None:
        return _scalar(field.text, True)
    inside = ", ".join(map(_inline, field.children))
    return f"{{{inside}}}" if field.is_mapping else f"[{inside}]"


def as_block(field: FormField) -> str:
    lead = "-" if field.key is None else f"{_scalar(field.key, False)}:"
    if field.children is None:
        return f"{lead} {_scalar(field.text, False)}"
    if field.inline or not field.children:
        return f"{lead} {_inline_value(field)}"
    lines = ("\n\n" if _is_record(field.children[0]) else "\n").join(map(as_block, field.children))
    return f"- {indent(lines, '  ')[2:]}" if field.key is None else f"{lead}\n{indent(lines, '  ')}"
