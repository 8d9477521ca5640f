"""Converting Markdown to HTML."""

import re
from functools import cache
from html import unescape
from typing import Any

# Plain text has stars, dashes and ">" too, so only these show that a text is Markdown.
_SIGNS = re.compile(
    r"^ {0,3}(?:```|~~~|#{2,6} )|(?<![\w`])`[^`\n]{1,500}+`|\]\((?:https?:|/|upload:)"
    r"|(?<![\w*])\*\*[^\s*][^*\n]{0,500}+\*\*|(?<![\w~])~~[^\s~][^~]{0,2000}+~~",
    re.MULTILINE,
)
_STRESS = ("em", "strong", "s")


def is_markdown(text: str) -> bool:
    return any(mark in text for mark in ("`", "](", "**", "~~", "##")) and bool(_SIGNS.search(text))


def markdown_as_html(text: str, *, escaped: bool = False) -> str:
    """Convert Markdown to HTML. If the text is `escaped`, it has "&lt;" for "<" even in code."""
    parser = _parser()
    tokens = parser.parse(text)
    for block in tokens:
        _keep_marks_within_words(block.children or [])
        for token in (block, *(block.children or ())) if escaped else ():
            if token.tag == "code":
                token.content = unescape(token.content)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _keep_marks_within_words(tokens: list[Any]) -> None:
    """In "2*3 tablets, or 2*5" the stars are no emphasis, and must not join the numbers."""
    kept, before = [], ""
    for token in tokens:
        if token.tag in _STRESS:
            if token.nesting > 0:
                kept.append(bool(re.fullmatch(r"[\dA-Za-z]", before[-1:])))
            if kept[-1] if token.nesting > 0 else kept.pop():
                token.type, token.content = "text", token.markup
        before = token.content if token.type == "text" else ""


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # These rules are switched off, because their marks may be part of a dose, as in "> 5 mg" and
    # "2. 5 ml".
    left_as_text = ["blockquote", "list", "code", "lheading", "html_block"]
    return MarkdownIt("commonmark").enable(["strikethrough", "table"]).disable(left_as_text)
