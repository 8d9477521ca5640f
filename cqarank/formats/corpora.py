"""Background text, streamed as paragraphs or as pairs. A file's content tells its format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from cqarank.errors import InputError, some, warn
from cqarank.formats.detection import (
    JSON_SUFFIXES,
    OBJECTS,
    TABLE_SUFFIXES,
    TABLES,
    Format,
    format_of,
    suffix_of,
)
from cqarank.formats.entries import Entry
from cqarank.formats.forums.stack_exchange import dump_pairs
from cqarank.formats.forums.visible_text import without_markup
from cqarank.formats.json_lines import parse_thread
from cqarank.formats.markup.html_reading import read_html
from cqarank.formats.semeval_xml import read_xml
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, TitleMatcher
from cqarank.formats.tabular.records import Record, read_objects
from cqarank.formats.tabular.tables import read_table
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import Source, open_source

PARAGRAPH_WORDS = 500

Pair = tuple[str, str]

_TEXT_SUFFIXES = ("", ".txt", ".text", ".md", ".xml", ".html", ".htm")
_READ_IN_FOLDERS = (*_TEXT_SUFFIXES, *JSON_SUFFIXES, *TABLE_SUFFIXES, ".parquet", ".arrow")
_BODIES = ("question", "body", "text", "contents", "content")
_COLUMNS = Columns(
    {role: TITLES.get(role, ()) for role in ("query", "title", *_BODIES)}
    | {"answer": [*TITLES["answer"], "answers"], "question": [*TITLES["question"], "questions"]},
    required=["question"],
)
# Extractors of Wikipedia put such a line before and after each article.
_WRAPPER = re.compile(r"\s*</?doc\b[^<>]*>\s*")
_ADDRESS = re.compile(r"https?://\S+")
# This removes what gensim would keep: tables, and images and categories in any language but
# English.
_NOT_PROSE = re.compile(
    r"\[\[[^\s:|\[\]]+:\S(?:[^\[\]]|\[\[[^\[\]]*\]\])*\]\]"
    r"|^\{\|.*?^\|\}|<gallery.*?</gallery>|^=[^\n]*|''+",
    re.DOTALL | re.MULTILINE,
)


def read_paragraphs(paths: Iterable[Path], encoding: Encodings = None) -> Iterator[str]:
    """Yield the paragraphs of these files and folders, without markup. Long ones are split."""
    for question, answer in _pairs(paths, encoding):
        yield from _in_parts(f"{question} {answer}")


def read_pairs(paths: Iterable[Path], encoding: Encodings = None) -> Iterator[Pair]:
    """Yield each question with its answer, and each title with its text.

    A plain paragraph comes with an empty answer.
    """
    for question, answer in _pairs(paths, encoding):
        yield from [(question, answer)] if answer else ((part, "") for part in _in_parts(question))


def _in_parts(text: str) -> Iterator[str]:
    words = text.split()
    starts = range(0, len(words), PARAGRAPH_WORDS)
    return (" ".join(words[start : start + PARAGRAPH_WORDS]) for start in starts)


def _pairs(paths: Iterable[Path], encoding: Encodings) -> Iterator[Pair]:
    for path in paths:
        empty = True
        for file in _files(path):
            for pair in _texts(file, encoding):
                question, answer = (_ADDRESS.sub(" ", text).strip() for text in pair)
                if question or answer:
                    empty = False
                    yield question, answer
        if empty:
            raise InputError("this corpus holds no text; check the path", path)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    ]
    if others := [file.name for file in files if suffix_of(file) not in _READ_IN_FOLDERS]:
        warn(f"{path}: left out, since they are not named as text or threads: {some(others)}")
    return [file for file in files if suffix_of(file) in _READ_IN_FOLDERS]


def _texts(file: Path, encoding: Encodings) -> Iterator[Pair]:
    with open_source(file, encoding, streamed=True) as source:
        yield from _texts_by_format(source)


def _texts_by_format(source: Source) -> Iterator[Pair]:
    found = format_of(source)
    if found is Format.WIKIPEDIA:
        return _unanswered(_wikipedia(source))
    if found is Format.STACK_EXCHANGE:
        return dump_pairs(source)
    if found is Format.SEMEVAL:
        return _thread_texts(read_xml(source, "B" if "<OrgQuestion" in source.head() else None))
    if found is Format.WEB_PAGE:
        return _unanswered(_web_page(source))
    if found in OBJECTS:
        return _json_texts(source)
    if found in TABLES:
        return (pair for _, cells in read_table(source, _COLUMNS) for pair in _row_texts(cells))
    lines = (line for line in source.lines() if not _WRAPPER.fullmatch(line))
    return _unanswered(map(without_markup, lines))


def _unanswered(texts: Iterable[str]) -> Iterator[Pair]:
    return ((text, "") for text in texts)


def _thread_texts(entries: Iterable[Entry]) -> Iterator[Pair]:
    for entry in entries:
        yield without_markup(entry.query), ""
        for pair in entry.pairs:
            yield without_markup(pair.question), without_markup(pair.answer)


def _json_texts(source: Source) -> Iterator[Pair]:
    matcher = TitleMatcher(replace(_COLUMNS, required=()), source.name, "document")
    for line, value in read_objects(source):
        record = Record(value, "document", source.name, line)
        if "candidates" in record.values:
            yield from _thread_texts([parse_thread(value, source.name, line)])
            continue
        listed = record.values.pop("answers") if type(record.values.get("answers")) is list else []
        if not (cells := record.cells(matcher)):
            raise record.error('a document has no "text"; put its words under that key')
        whole = (each if isinstance(each, dict) else {"answer": each} for each in listed)
        answers = (Record(each, "listed answer", source.name, line) for each in whole)
        yield from _row_texts(cells, [" ".join(each.cells(matcher).values()) for each in answers])


def _row_texts(cells: Cells, listed: Iterable[str] = ()) -> Iterator[Pair]:
    """The pairs of one row. If it has no answer, its title is paired with its text's first line."""
    cells = {role: without_markup(text) for role, text in cells.items()}
    yield cells.get("query", ""), ""
    title, body = cells.get("title", ""), " ".join(filter(None, map(cells.get, _BODIES)))
    if answers := list(filter(None, [cells.get("answer"), *map(without_markup, listed)])):
        yield from ((f"{title} {body}", answer) for answer in answers)
    else:
        first, *others = body.splitlines() or [""]
        yield (title, first) if title else (first, "")
        yield from _unanswered(others)


def _web_page(source: Source) -> Iterator[str]:
    """The text of the <p> elements. Taking only those leaves out menus and scripts."""
    page = etree.fromstring("".join(source.lines()).encode(), etree.HTMLParser(encoding="utf-8"))
    paragraphs = [] if page is None else list(page.iter("p"))
    if not paragraphs:
        warn(f"{source.name}: left out, since it has no <p> elements")
    written = (etree.tostring(each, encoding="unicode", with_tail=False) for each in paragraphs)
    return (read_html(each).text for each in written)


def _wikipedia(source: Source) -> Iterator[str]:
    """Yield the articles' lines, without redirects, talk pages, templates, images or tables."""
    from gensim.corpora.wikicorpus import filter_wiki

    pages = etree.iterparse(source.stream, tag="{*}page", resolve_entities=False, no_network=True)
    try:
        for _, page in pages:
            if page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None:
                markup = page.findtext("{*}revision/{*}text", "")
                yield from filter_wiki(_NOT_PROSE.sub("", markup)).splitlines()
            page.clear()
            if (root := page.getparent()) is not None:
                del root[: root.index(page)]
    except etree.XMLSyntaxError as error:
        message = f"the dump is broken ({error.msg}); copy it again"
        raise source.error(message, error.lineno) from error
