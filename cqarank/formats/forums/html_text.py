"""A post's HTML as the text that a reader sees."""

import re
from html import unescape
from typing import Any

from lxml import etree

_BLOCKS = "p|div|br|hr|li|ul|ol|pre|blockquote|h[1-6]|table|tr|td|th|dt|dd"
_INLINE = "a|b|i|u|s|em|strong|span|font|code|kbd|sub|sup|script|style"
_CLOSING = re.compile(rf"</({_BLOCKS}|{_INLINE})>")
_LONE_TAG = re.compile(r"<(?:br|hr) ?/>|<img [^<>]{0,500}src=|^<p>|(?<! )<br>|<br>(?! )")
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|nbsp|#\d{2,4});")
_BLOCK_TAGS = frozenset([*_BLOCKS.split("|"), *(f"h{level}" for level in range(1, 7))])


def without_markup(text: str) -> str:
    """For a text that may be HTML, or plain and about "<5 mg", "vector<int>" or "a <br> tag"."""
    if "<" in text:
        lower = text.lower()
        if _LONE_TAG.search(lower) or any(f"<{tag}" in lower for tag in {*_CLOSING.findall(lower)}):
            return html_text(text)
    return unescape(text).strip() if "&" in text and _ENTITY.search(text) else text


def html_text(html: str) -> str:
    """A line a paragraph. Code is kept, and scripts, styles and addresses are not."""
    target: Any = _Text()
    parser = etree.HTMLParser(target=target, encoding="utf-8")
    # The parser refuses a document with no element.
    text: str = etree.fromstring(f"<body>{html}".encode(), parser)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


class _Text:
    """Takes the parser's events, since a tree drops whatever is nested too deeply."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._hidden = False

    def start(self, tag: str, _attributes: object) -> None:
        self.end(tag)
        self._hidden = tag in ("script", "style")

    def end(self, tag: str) -> None:
        self._hidden = False
        if tag in _BLOCK_TAGS:
            self._parts.append("\n")

    def data(self, text: str) -> None:
        if not self._hidden:
            self._parts.append(text)

    def close(self) -> str:
        return "".join(self._parts)
