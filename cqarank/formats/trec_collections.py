"""Making threads from a run, which has only ids, and the files that hold the texts."""

import html
import re
from collections.abc import Collection, Iterator

from cqarank.errors import InputError, plural, some, warn
from cqarank.formats.entries import Entry, EntryPair, assemble
from cqarank.formats.run_files import read_run
from cqarank.formats.tabular.columns import TITLES, Cells, Columns, question_of
from cqarank.formats.tabular.records import holds_objects
from cqarank.formats.tabular.rows import read_rows
from cqarank.formats.tabular.tables import is_workbook
from cqarank.formats.tabular.values import canonical_id
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike, Source, open_source
from cqarank.threads import Dataset

QUERY_COLUMNS = Columns(
    {
        "id": ["query_id", "qid", "topic_id", "number", "num", "topic"],
        "question": ["query", *TITLES["query"], "text", "title"],
    },
    required=["id", "question"],
)
DOCUMENT_COLUMNS = Columns(
    {
        "id": [*TITLES["candidate_id"], "candidate_id"],
        **{role: TITLES[role] for role in ("question", "title", "answer")},
        "body": [*TITLES["body"], "passage", "document", "abstract", "description"],
    },
    required=["id", "question"],
)

_RECORD_END = re.compile(r"</(?:doc|top|topic)>", re.IGNORECASE)
_TAGGED_ID = re.compile(
    r"""<(?:docno|num)>\s*(?:number:\s*)?([^\s<]+)|<topic\s[^>]*?number=["']([^"']+)""", re.I
)
_TAGGED_QUERY = re.compile(r"<(?:title|query)>\s*(?:topic:)?([^<]*)", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")

_Rows = Iterator[tuple[int, Cells]]


def read_run_threads(
    run_file: PathLike, queries: PathLike, documents: PathLike, encoding: Encodings = None
) -> Dataset:
    """A thread for each query of the run, with its documents in the run's order and no labels."""
    run = read_run(run_file, encoding)
    pairs, ranks = run.pairs, run.pairs.ranks(run.scores)
    asked = _read_texts(queries, QUERY_COLUMNS, pairs.query_ids, encoding)
    found = _read_texts(documents, DOCUMENT_COLUMNS, pairs.candidate_ids, encoding)
    entries = []
    for query, rows in zip(pairs.query_ids, pairs.slices(), strict=True):
        ranked = sorted(zip(ranks[rows].tolist(), pairs.candidate_ids[rows], strict=True))
        candidates = [EntryPair(name, *found[name], rank) for rank, name in ranked]
        entries.append(Entry(query, asked[query][0], candidates))
    return assemble(entries, run.name)


def _read_texts(
    path: PathLike, columns: Columns, ids: Collection[str], encoding: Encodings
) -> dict[str, tuple[str, str]]:
    """Find the question and the answer of each of these ids.

    The file is streamed, since it may be larger than memory.
    """
    wanted = set(map(canonical_id, ids))
    texts: dict[str, tuple[str, str]] = {}
    with open_source(path, encoding, streamed=True) as source:
        for line, cells in _rows(source, columns):
            if (key := canonical_id(cells["id"])) in wanted:
                if not texts and {"question", "body"}.isdisjoint(cells):
                    warn(
                        f"{source.name}: only titles are read; name the column of the texts 'text'"
                    )
                text = question_of(cells), cells.get("answer", "")
                if texts.setdefault(key, text) != text:
                    raise source.error(f"the id {key} had another text before; keep one", line)
    if missing := [name for name in dict.fromkeys(ids) if canonical_id(name) not in texts]:
        raise InputError(
            f"it lacks {plural(len(missing), 'id')} of the run ({some(missing)}); give the file "
            "that the run was made from",
            source.name,
        )
    return {name: texts[canonical_id(name)] for name in ids}


def _rows(source: Source, columns: Columns) -> _Rows:
    head = source.head()
    if re.search(r"(?im)^\s*<(doc|top|topics?)[\s>]", head) and head.startswith("<"):
        return _tagged_rows(source, columns)
    top = head.splitlines()[:30]
    titled = any(not columns.missing(re.split("[\t,;|]", line[:1_000])) for line in top)
    if titled or holds_objects(source) or is_workbook(source) or "\t" not in head:
        return read_rows(source, columns)
    return _bare_rows(source)


def _bare_rows(source: Source) -> _Rows:
    """Read lines of an id, a tab and a text, as in MS MARCO. Quotation marks are just text."""
    for line, text in enumerate(source.lines(), 1):
        name, tab, rest = text.partition("\t")
        if text.strip() and not tab:
            raise source.error("this line has no tab; write an id, a tab and the text", line)
        yield line, {"id": name.strip(), "question": rest.strip().replace("\t", "\n")}


def _tagged_rows(source: Source, columns: Columns) -> _Rows:
    """Read TREC's topics or documents. They are not XML, since many tags are never closed."""
    pending: list[str] = []
    for line, text in enumerate(source.lines(), 1):
        *ends, rest = _RECORD_END.split(text)
        for end in ends:
            record, pending = "".join([*pending, end]), []
            if not (named := _TAGGED_ID.search(record)):
                raise source.error(
                    "the record that ends here has no <DOCNO> or <num>; add it", line
                )
            body = _TAG.sub(" ", record[named.end() :])
            if columns is QUERY_COLUMNS:
                if not (title := _TAGGED_QUERY.search(record)):
                    raise source.error("the topic that ends here has no <title>; add it", line)
                body = title[1]
            yield line, {"id": named[1] or named[2], "question": html.unescape(body).strip()}
        pending.append(rest)
