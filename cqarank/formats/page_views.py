"""A table of how often pages were viewed, such as an export of Wikipedia's or a forum's own."""

from collections.abc import Iterator
from urllib.parse import unquote

from cqarank.formats.tabular.columns import Columns
from cqarank.formats.tabular.tables import read_table, unescape_formula
from cqarank.formats.tabular.values import count_in
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, open_source

_COLUMNS = Columns(
    {
        "page": ["title", "article", "concept", "term", "entity", "name", "id", "url", "الصفحة"],
        "views": ["page views", "count", "popularity", "المشاهدات"],
    },
    required=["page", "views"],
)


def read_page_views(path: PathLike, encoding: Encodings = None) -> Iterator[tuple[str, int]]:
    """Yield each page's title and views. The last part of an address serves as its title."""
    with open_source(path, encoding, streamed=True) as source:
        for line, cells in read_table(source, _COLUMNS):
            title = unescape_formula(cells["page"])
            if not title:
                raise source.error("the row names no page; add its title, or delete it", line)
            if (views := count_in(cells["views"])) is None or views < 0:
                message = f"{cells['views'][:40]!r} is not a count of views; write it like 1200"
                raise source.error(message, line)
            if title.startswith(("http://", "https://", "/")):
                title = unquote(title.rstrip("/").rpartition("/")[2])
            yield title, views
