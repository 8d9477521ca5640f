"""Turning a post's markup into the text that a reader sees.

BBCode and Markdown become HTML first.
"""

import re

from cqarank.formats.markup.bbcode_html import bbcode_as_html, is_bbcode, typed_in_xml
from cqarank.formats.markup.html_reading import VisibleText, read_html, without_entities
from cqarank.formats.markup.markdown_html import is_markdown, markdown_as_html
from cqarank.formats.markup.tags import Tag, tags_in

_MARKS = "<>&[`*~#"
_PARAGRAPHS = re.compile(r"\s*<(?:p|div)[ >]", re.IGNORECASE)
_QUOTED_LINE = re.compile(r"^>.*", re.MULTILINE)


def without_markup(text: str) -> str:
    """Remove any markup.

    Plain text stays as it is, even if it mentions "<5 mg", "vector<int>" or "a <br> tag".
    """
    return visible_text(text).text


def visible_text(text: str) -> VisibleText:
    """The text without its markup, together with its links and its quoted lines."""
    # A search for each character is over twice as quick as one regular expression for all.
    if not any(map(text.__contains__, _MARKS)):
        return VisibleText(text)
    if (typed := typed_in_xml(text)) is not None:
        text = typed
    # A text that opens with a paragraph is already rendered, so readers saw any BBCode or Markdown
    # in it as plain text.
    is_html = _PARAGRAPHS.match(text)
    if converted := not is_html and is_bbcode(text):
        text = bbcode_as_html(text)
    if not is_html and is_markdown(text):
        converted, text = True, markdown_as_html(text, escaped=typed is not None)
    tags = tags_in(text) if "<" in text else []
    if converted or any(_shows_html(tag, text) for tag in tags):
        read = read_html(text, tags)
    else:
        plain = without_entities(text)
        read = VisibleText(text if plain == text else plain.strip())
    return read._replace(quotes=(*read.quotes, *_QUOTED_LINE.findall(read.text)))


def _shows_html(tag: Tag, text: str) -> bool:
    """Whether this tag proves that the text is HTML. A plain text may just mention a tag."""
    if tag.name in ("br", "hr") and not tag.written:
        return text[max(tag.start - 1, 0) : tag.end + 1].lower() != f" <{tag.name}> "
    starts_text = tag.name == "p" and tag.start == 0
    return tag.partner is not None or starts_text or (tag.name == "img" and bool(tag.written))
