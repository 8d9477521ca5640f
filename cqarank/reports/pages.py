"""A report, and writing it as a page or as tables. The file's suffix says which."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cqarank.errors import InputError
from cqarank.formats.tabular.tables import csv_text
from cqarank.reports.highlighting import bidi_isolator
from cqarank.reports.latex import latex_table
from cqarank.reports.plots import Plot
from cqarank.reports.rendering import rendered
from cqarank.reports.tables import Table, as_markdown, printable
from cqarank.storage.atomic import atomic_file, check_writable
from cqarank.storage.reading import PathLike


class Headline(NamedTuple):
    label: str
    value: str
    detail: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    summary: str
    tables: Sequence[Table]
    headlines: Sequence[Headline] = ()
    plots: Sequence[Plot] = ()
    template: str = "page.html"
    context: Mapping[str, object] = field(default_factory=dict)
    """Whatever else its template shows."""
    script: str = ""
    """The name of the page's script, if any, in the templates' folder."""
    verdict: str = ""
    leading_tables: int = 0
    """The number of tables that stand above the plots."""
    names: Sequence[str] = ()
    """The names of users' runs, files and queries in its text, which may be right-to-left."""

    @property
    def opening(self) -> str:
        return " ".join([*self.verdict.splitlines(), self.summary])


def check_report_path(path: PathLike) -> None:
    if Path(path).suffix.lower() not in _WRITERS:
        raise InputError("a report's name ends in .html, .md, .tex or .csv; rename it", path)
    if Path(path).is_dir():
        raise InputError("this is a folder; name a file for the report", path)
    check_writable(path)


def write_report(path: PathLike, page: Page) -> None:
    check_report_path(path)
    with atomic_file(path) as stream:
        for part in _WRITERS[Path(path).suffix.lower()](page):
            # The name of a file, and so of a run, may hold bytes that are no text.
            stream.write(part.encode(errors="replace"))


def _html(page: Page) -> Iterable[str]:
    return rendered(page.template, page=page, isolate=bidi_isolator(page.names), **page.context)


def _markdown(page: Page) -> Iterator[str]:
    isolate = bidi_isolator(map(as_markdown, page.names))
    yield isolate(f"# {as_markdown(page.title)}\n\n{as_markdown(page.opening)}\n")
    for table in page.tables:
        yield isolate(f"\n## {as_markdown(table.title)}\n\n{table.markdown()}")
        yield from (isolate(f"\n{as_markdown(line)}\n") for line in table.note.splitlines())


def _latex(page: Page) -> Iterator[str]:
    yield f"% {printable(f'{page.title}. {page.opening}')}\n"
    yield "% Needs the booktabs and longtable packages.\n"
    yield from (f"\n{latex_table(table)}" for table in page.tables)


def _csv(page: Page) -> Iterator[str]:
    # Without this mark, Excel garbles Arabic.
    yield "\ufeff"
    if len(page.tables) == 1 and not page.tables[0].note:
        yield page.tables[0].csv()
        return
    for table in page.tables:
        notes = [[line] for line in table.note.splitlines()]
        yield csv_text([[table.title]]) + table.csv() + csv_text([*notes, []])
    yield csv_text([[page.opening]])


_WRITERS: dict[str, Callable[[Page], Iterable[str]]] = {
    ".html": _html,
    ".htm": _html,
    ".md": _markdown,
    ".tex": _latex,
    ".csv": _csv,
}
