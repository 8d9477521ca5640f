"""Turning HTML into the text that a reader sees, without changing what any number means."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from cqarank.formats.markup.tags import BLOCKS, Tag, tags_in

_UNSEEN = frozenset(["script", "style", "template", "svg", "title", "s", "del", "strike"])
_UNSEEN_STYLE = re.compile(r"line-through|display\s*:\s*none", re.IGNORECASE)
# How Discourse, XenForo, Invision, Vanilla and vBulletin mark the quotation of a post.
_QUOTED_POST = re.compile(
    r"(?:^|\s)(?:quote|\S*--quote|ipsQuote|(?:User)?Quote|bbcode_quote)(?!\S)"
)
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")
_WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
# Unicode's noncharacters stand for <td>, <sup> and <sub> until the text around them is known.
_CELL = "\ufdd3"
_SCRIPTS = {("sup", False): "\ufdd0", ("sub", False): "\ufdd1"}
_SCRIPTS |= dict.fromkeys([("sup", True), ("sub", True)], "\ufdd2")
_FRACTION = re.compile("\ufdd0(\\d+)\ufdd2 ?[/\u2044] ?\ufdd1(\\d+)\ufdd2")
_SCRIPT = re.compile("([\ufdd0\ufdd1])([^\ufdd0-\ufdd2\n]*)\ufdd2")
_MARKS = re.compile("[\ufdd0-\ufdd2]")
_ORDINAL = re.compile(r"st|nd|rd|th|er|re|[eè]me|e|[oaºª]")


class VisibleText(NamedTuple):
    text: str
    links: tuple[tuple[str, str], ...] = ()
    """The text and the address of each link to the web."""
    quotes: tuple[str, ...] = ()
    """The lines of the text that are quoted, from an earlier post or from anywhere else."""


def read_html(html: str, tags: list[Tag] | None = None) -> VisibleText:
    """Extract the text, with one line for each paragraph.

    Code is kept, while scripts, struck-out text and quoted posts are dropped.
    """
    parts: list[str] = []
    links: dict[tuple[str, str], None] = {}
    quotes: list[str] = []
    link: tuple[int, str] | None = None
    depth = quote_start = 0
    for text, tag in _visible_parts(html, tags_in(html) if tags is None else tags):
        parts.append(without_entities(text))
        if tag is None:
            break
        if tag.name == "a":
            if link and tag.closes:
                links[_tidy("".join(parts[link[0] :])).replace("\n", " "), link[1]] = None
            address = tag.attributes().get("href", "").strip()
            link = (len(parts), address) if _WEB_ADDRESS.fullmatch(address) else None
        elif tag.name == "blockquote" and tag.partner is not None:
            quote_start = quote_start if depth else len(parts)
            if not (depth := depth + (-1 if tag.closes else 1)):
                quotes += _tidy("".join(parts[quote_start:])).splitlines()
        parts.append(_separator(tag))
    return VisibleText(_tidy("".join(parts)), tuple(links), tuple(quotes))


def without_entities(text: str) -> str:
    """Decode entities. Only those with a semicolon count, so "a=1&copy=2" stays as it is."""
    return _ENTITY.sub(lambda found: unescape(found[0]), text) if "&" in text else text


def _visible_parts(html: str, tags: list[Tag]) -> Iterator[tuple[str, Tag | None]]:
    """Yield each visible tag with the text before it. The final text comes with None."""
    end = unseen_until = 0
    for tag in tags:
        if tag.start >= unseen_until:
            yield ("" if tag.start == unseen_until > 0 else html[end : tag.start]), tag
            end = tag.end
            if tag.partner is not None and not tag.closes and _is_unseen(tag):
                unseen_until = tag.partner
    yield html[end:], None


def _is_unseen(tag: Tag) -> bool:
    if tag.name in _UNSEEN or not tag.written:
        return tag.name in _UNSEEN
    attributes = tag.attributes()
    return bool(
        "hidden" in attributes
        or _UNSEEN_STYLE.search(attributes.get("style", ""))
        or (tag.name in BLOCKS and _QUOTED_POST.search(attributes.get("class", "")))
    )


def _separator(tag: Tag) -> str:
    if tag.name in ("td", "th"):
        return "" if tag.closes else _CELL
    if tag.name in BLOCKS:
        return "\n"
    return " " if tag.name == "img" else _SCRIPTS.get((tag.name, tag.closes), "")


def _tidy(text: str) -> str:
    if _MARKS.search(text):
        text = _MARKS.sub(" ", _SCRIPT.sub(_script, _FRACTION.sub(r" \1/\2", text)))
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(filter(None, map(_row, lines) if _CELL in text else lines))


def _row(line: str) -> str:
    """Separate the cells of a table's row with bars, so that their numbers do not run together."""
    return " | ".join(filter(None, map(str.strip, line.split(_CELL))))


def _script(found: re.Match[str]) -> str:
    """Write a superscript or subscript as text.

    10<sup>9</sup> becomes 10^9, while 1<sup>st</sup> becomes 1st and B<sub>12</sub> becomes B12.
    """
    content, text = found[2].strip(), found.string
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    is_number = any(map(str.isdigit, content))
    if found[1] == _SCRIPTS["sub", False]:
        mark = "_" * (before.isdigit() and is_number)
    elif before.isalnum() or before == ")":
        is_sign = not any(map(str.isalnum, content)) or content in ("TM", "R")
        mark = "" if is_sign or (before.isdigit() and _ORDINAL.fullmatch(content)) else "^"
    else:
        # After a space, it is a footnote's number or small print.
        mark = "^" * content.lstrip("-\u2212").isdigit()
    if not mark:
        return found[2] + " " * (is_number and after.isdigit())
    is_simple = re.fullmatch(r"[-+\u2212]?[\w.]+[-+\u2212]?|\[.*\]", content)
    gap = after.isalnum() or found[2][-1:].isspace()
    return mark + (content if is_simple else f"({content})") + " " * gap
