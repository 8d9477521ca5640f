"""A table of how often pages were viewed, such as an export of Wikipedia's or a forum's own."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from cqarank.formats.columns import Columns
from cqarank.formats.tables import from_inert_text, read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, open_source

_COLUMNS = Columns(
    {
        "page": ["title", "article", "concept", "term", "entity", "name", "id", "url", "الصفحة"],
        "views": ["page views", "count", "popularity", "المشاهدات"],
    },
    required=["page", "views"],
)
# Views are whole, so a mark before three digits can only separate thousands.
_GROUPED = re.compile(r"([^\D0]\d{0,2}([,.'’٬\s])\d{3}(?:\2\d{3}){0,4})(?:[.,]00?)?")
_PLAIN = re.compile(r"\d{1,18}(?:[.,]\d+)?(?:[eE]\+?\d\d?)?")


def read_page_views(path: PathLike, encoding: Encodings = None) -> Iterator[tuple[str, int]]:
    """Each row's title and views. An address stands for its last part."""
    with open_source(path, encoding, streamed=True) as source:
        for line, cells in read_table(source, _COLUMNS):
            title = from_inert_text(cells["page"])
            if not title:
                raise source.error("the row names no page; add its title, or delete it", line)
            if (views := _count(cells["views"])) is None:
                message = f"{cells['views'][:40]!r} is no count of views; write it like 1200"
                raise source.error(message, line)
            if title.startswith(("http://", "https://", "/")):
                title = unquote(title.rstrip("/").rpartition("/")[2])
            yield title, views


def _count(text: str) -> int | None:
    if grouped := _GROUPED.fullmatch(text):
        return int(grouped[1].replace(grouped[2], ""))
    if _PLAIN.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return int(number)
    return None
