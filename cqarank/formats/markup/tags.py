"""Telling HTML's tags from text that only looks like one, such as "<normal" or "Vec<Ledger>".

An HTML parser takes every "<" before a letter for the start of a tag, and drops all up to the next
">". Forums' text is full of such signs, so here a tag has to be well formed and known to HTML.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

_BLOCKS = """p div br hr li ul ol pre blockquote h1 h2 h3 h4 h5 h6 table thead tbody tfoot tr td th
dl dt dd caption aside section article header footer nav main figure figcaption details summary
address center form fieldset html head body"""
_INLINE = """a b i u s em strong span font code kbd sub sup script style del ins strike mark small
big tt q cite abbr acronym dfn var samp time bdi bdo ruby rt rp label button select option textarea
iframe video audio picture object svg path use noscript template title colgroup nobr img wbr input
meta link source col area embed track"""
BLOCKS = frozenset(_BLOCKS.split())
KNOWN = BLOCKS.union(_INLINE.split())
_END_IS_OPTIONAL = frozenset(["p", "li", "tr", "td", "th", "dt", "dd", "br", "hr", "wbr"])
# These attributes may stand without a value. Any other bare word shows that the text is prose, as
# in "if a <b and c >d".
_FLAGS = (
    "allowfullscreen|async|autoplay|checked|controls|defer|disabled|download|hidden|itemscope|loop"
    r"|muted|nowrap|open|readonly|reversed|selected|alt|class|title|style|data-[\w-]++"
)
_ATTRIBUTE = re.compile(r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++)))?""")
_TAG = re.compile(
    rf"""<(/?)([a-z][\w:-]*+)((?:\s*+(?:[\w:.-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
    rf"|(?:{_FLAGS})\b))*+)\s*+/?>|<!--(?:(?!<!--|-->).)*+-->|<!doctype [^<>]*+>",
    re.IGNORECASE | re.DOTALL,
)


class Tag(NamedTuple):
    start: int
    end: int
    name: str
    """The element's name in lower case. It is empty for a comment."""
    closes: bool
    written: str
    """Its attributes, as they stand in the text."""
    partner: int | None = None
    """The position of the matching opening or closing tag, if there is one."""

    def attributes(self) -> dict[str, str]:
        found = _ATTRIBUTE.findall(self.written)
        return {name.lower(): unescape("".join(values)) for name, *values in found}


def tags_in(text: str) -> list[Tag]:
    """The real HTML tags of a text, in order."""
    found = [
        Tag(each.start(), each.end(), (each[2] or "").lower(), bool(each[1]), each[3] or "")
        for each in _TAG.finditer(text)
    ]
    for first, second in pairs_of((tag.name, tag.closes) for tag in found):
        found[first] = found[first]._replace(partner=found[second].start)
        found[second] = found[second]._replace(partner=found[first].start)
    return [tag for tag in found if _is_real(tag, text)]


def pairs_of(tags: Iterable[tuple[str, bool]]) -> list[tuple[int, int]]:
    """Match opening tags with closing ones, and return their indexes.

    Each tag is given as its name and whether it closes.
    """
    still_open: dict[str, list[int]] = defaultdict(list)
    pairs = []
    for place, (name, closes) in enumerate(tags):
        if not closes:
            still_open[name].append(place)
        elif still_open[name]:
            pairs.append((still_open[name].pop(), place))
    return pairs


def _is_real(tag: Tag, text: str) -> bool:
    if tag.name not in KNOWN:
        # Word writes <o:p>, and the name of a site's own element has a hyphen.
        return not tag.name or (tag.partner is not None and not tag.name.isalnum())
    if tag.partner is not None or tag.closes or tag.written or tag.name in _END_IS_OPTIONAL:
        return True
    # One that is never closed may be a type or a placeholder, as in List<Table> or "see <link>".
    follows_word = text[tag.start - 1 : tag.start].isalnum()
    return tag.name in BLOCKS and not follows_word and text[tag.start : tag.end].islower()
