"""Converting BBCode to HTML."""

import re
from functools import cache
from html import escape, unescape
from typing import Any

from cqarank.formats.markup.tags import pairs_of

_ELEMENTS = {
    **{name: name for name in ("b", "i", "u", "s", "sub", "sup", "table", "tr", "td", "th", "li")},
    **dict.fromkeys(["strike", "del"], "s"),
    **dict.fromkeys(["url", "email"], "a"),
    **dict.fromkeys(["code", "php", "html", "pre", "noparse", "icode"], "code"),
    **dict.fromkeys(["color", "size", "font", "highlight", "user", "mention", "spoiler"], "span"),
    **dict.fromkeys(["list", "ul", "ol", "center", "left", "right", "justify", "indent"], "div"),
    **dict.fromkeys(["align", "rtl", "ltr", "details", "heading", "h1", "h2", "h3"], "div"),
    # These become an element whose text is dropped. A quotation belongs to another post, and the
    # rest hold only addresses.
    **dict.fromkeys(["quote", "img", "attachment", "attach", "media", "youtube"], "template"),
}
_LONE = {"*": "<li>", "hr": "<hr>", "br": "<br>"}
# phpBB adds a code of its own to each tag, as in [b:1a2b3c4d] and [/list:u:1a2b3c4d].
_CLOSING = re.compile(
    rf"\[/(?:{'|'.join(_ELEMENTS)})(?::[a-z])?(?::(\w{{5,10}}))?\]", re.IGNORECASE
)
# The library would take the apostrophe of a name for the start of a string.
_QUOTE = re.compile(r"""\[quote[= ](?:"[^"\n]{0,200}"|[^\[\]\n]){0,300}+\]""", re.IGNORECASE)
_STORED_AS_XML = re.compile(r"<([rt])>.*</\1>", re.DOTALL)


def is_bbcode(text: str) -> bool:
    return "[/" in text and bool(_CLOSING.search(text))


def typed_in_xml(text: str) -> str | None:
    """What the writer typed, if the post is in the XML that phpBB and Flarum store. Otherwise None.

    The text stays escaped, because those forums show a typed tag as text.
    """
    return re.sub(r"<[^<>]*>", "", text) if _STORED_AS_XML.fullmatch(text) else None


def bbcode_as_html(text: str) -> str:
    """Convert BBCode to HTML. A tag that is never closed stays text, as in items[i]."""
    if code := next(filter(None, _CLOSING.findall(text)), None):
        text = re.sub(rf"(?::[a-z])?:{code}\]", "]", text)
    parser = _parser()
    tokens = parser.tokenize(_QUOTE.sub("[quote]", text))
    ends = dict(pairs_of((name, kind == parser.TOKEN_TAG_END) for kind, name, _, _ in tokens))
    closing, parts, code_until = set(ends.values()), [], 0
    for place, (kind, name, options, written) in enumerate(tokens):
        if place < code_until:
            parts.append(escape(unescape(written)))
        elif name in _LONE:
            parts.append(_LONE[name] * (kind == parser.TOKEN_TAG_START))
        elif place in closing:
            parts.append(f"</{_ELEMENTS[name]}>")
        elif place in ends:
            address = unescape(options.get("url") or tokens[place + 1][3]) if name == "url" else ""
            parts.append(f'<a href="{escape(address)}">' if address else f"<{_ELEMENTS[name]}>")
            code_until = ends[place] if _ELEMENTS[name] == "code" else 0
        else:
            parts.append(written)
    return "".join(parts)


@cache
def _parser() -> Any:
    import bbcode

    parser = bbcode.Parser(install_defaults=False)
    for name in (*_ELEMENTS, *_LONE):
        parser.add_simple_formatter(name, "")
    return parser
