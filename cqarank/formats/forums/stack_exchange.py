"""A Stack Exchange dump: Posts.xml, with the PostLinks.xml and Users.xml beside it."""

import re
import sys
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from cqarank.errors import InputError, warn
from cqarank.formats.forums.post_builder import PostRow, ReplyInfo
from cqarank.formats.forums.post_fields import FieldReader, parse_tags
from cqarank.formats.forums.post_rows import check_length
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.quotations import Conversation
from cqarank.formats.forums.statuses import ANSWER, QUESTION
from cqarank.formats.markup.html_reading import read_html
from cqarank.storage.reading import PathLike, Source, open_source, unpacked_name

_DUPLICATE = "3"
_CHUNK_BYTES, _LONGEST_REFERENCE = 1 << 16, 16
_FORBIDDEN = re.compile(
    rb"&#(?:x0*(?:[0-8bcef]|1[\da-f]|d[89a-f][\da-f]{2}|fff[ef])|0*(?:[0-8]|1[124-9]|2\d|3[01]));",
    re.IGNORECASE,
)
_REMEMBERED_TITLES = 200_000
# Until 2013, closing a question wrote its original's title into its body.
_CLOSING_NOTICE = re.compile(
    r"\s*<blockquote>\s*<p><strong>Possible Duplicates?:.*?</blockquote>", re.DOTALL | re.IGNORECASE
)


class _AnswerRow(NamedTuple):
    answer: Answer
    quotes: tuple[str, ...]
    is_deleted: bool


def posts_file(folder: Path) -> Path:
    if not (found := _find(folder, "posts")):
        raise InputError("this folder holds no Posts.xml; unpack the dump, or name a file", folder)
    return found


def dump_rows(source: Source, path: PathLike) -> Iterator[PostRow]:
    """Yield a row for each question, and then one with all its answers.

    An answer whose question is not in the dump gets a row of its own, since an index may have that
    question.
    """
    fields, originals, users = FieldReader(source.name), _originals(path), _users(path)
    accepted: set[str | None] = set()
    asked: dict[str, Post] = {}
    answers: dict[str, list[_AnswerRow]] = defaultdict(list)
    for line, row in _rows(source):
        kind, post_id = row.get("PostTypeId"), row.get("Id", "")
        if kind not in (QUESTION, ANSWER):
            continue
        body = check_length(row.get("Body", ""), source.name, line)
        read = read_html(body[notice.end() :] if (notice := _CLOSING_NOTICE.match(body)) else body)
        votes = fields.votes(row.get("Score", ""), line)
        licence = sys.intern(row.get("ContentLicense", ""))
        author = users.get(row.get("OwnerUserId"), "") or row.get("OwnerDisplayName", "")
        is_deleted = bool(row.get("DeletionDate"))
        if kind == ANSWER:
            answer = Answer(read.text, post_id, votes, False, author, licence, read.links)
            answers[row.get("ParentId", "")].append(_AnswerRow(answer, read.quotes, is_deleted))
            continue
        accepted.add(row.get("AcceptedAnswerId"))
        created = fields.created(row.get("CreationDate", ""), line)
        tags = parse_tags(row.get("Tags", ""))
        post = Post(post_id, row.get("Title", ""), read.text, (), votes, created, tags)
        links = tuple(originals.get(post_id, ()))
        asked[post_id] = post = post._replace(duplicate_of=links, author=author, licence=licence)
        yield PostRow(line, post, hidden=is_deleted)
    # A merged question's answers may stand before it.
    for parent, found in answers.items():
        if parent not in asked:
            yield from (_alone(parent, *each) for each in found)
            continue
        said = Conversation(asked[parent].question)
        given = (
            answer._replace(text=said.add(answer.text, quotes), accepted=answer.id in accepted)
            for answer, quotes, is_deleted in found
            if not is_deleted
        )
        if kept := tuple(each for each in given if each.text):
            yield PostRow(None, Post(parent, answers=kept))
    fields.report()


def _alone(parent: str, answer: Answer, quotes: tuple[str, ...], is_deleted: bool) -> PostRow:
    post = Post(
        answer.id, "", answer.text, (), answer.votes, author=answer.author, licence=answer.licence
    )
    given = frozenset(["votes", "author", "licence"])
    return PostRow(
        None, post, None, given, is_deleted, ReplyInfo(parent, links=answer.links, quotes=quotes)
    )


def dump_pairs(source: Source) -> Iterator[tuple[str, str]]:
    """Yield each body and answer with its question's title, as background text.

    To bound memory, only the latest titles are remembered.
    """
    titles: OrderedDict[str | None, str] = OrderedDict()
    for _, row in _rows(source):
        if (kind := row.get("PostTypeId")) == QUESTION:
            titles[row.get("Id")] = row.get("Title", "")
            if len(titles) > _REMEMBERED_TITLES:
                titles.popitem(last=False)
        if kind in (QUESTION, ANSWER) and not row.get("DeletionDate"):
            question = row.get("Id" if kind == QUESTION else "ParentId")
            yield titles.get(question, ""), read_html(row.get("Body", "")).text


def _originals(path: PathLike) -> dict[str, dict[str, None]]:
    """For each question that was closed as a duplicate, the ids of its originals."""
    originals: dict[str, dict[str, None]] = defaultdict(dict)
    if str(path) == "-" or not (links := _find(Path(path).parent, "postlinks")):
        warn(f"{path}: there is no PostLinks.xml beside it, so duplicates are not known")
        return originals
    with open_source(links, streamed=True) as source:
        for _, row in _rows(source):
            if row.get("LinkTypeId") == _DUPLICATE:
                originals[row.get("PostId", "")][row.get("RelatedPostId", "")] = None
    return originals


def _users(path: PathLike) -> dict[str | None, str]:
    """Users' names by id, if there is a Users.xml. The licence requires crediting the authors."""
    if str(path) == "-" or not (users := _find(Path(path).parent, "users")):
        return {}
    with open_source(users, streamed=True) as source:
        return {row.get("Id"): row.get("DisplayName", "") for _, row in _rows(source)}


def _find(folder: Path, stem: str) -> Path | None:
    found = (file for file in folder.iterdir() if unpacked_name(file).lower() == f"{stem}.xml")
    return min(found, default=None)


def _rows(source: Source) -> Iterator[tuple[int, etree._Element]]:
    parser = etree.XMLPullParser(tag="row", resolve_entities=False, no_network=True)
    try:
        for chunk in _legal_chunks(source):
            parser.feed(chunk)
            for _, row in parser.read_events():
                yield row.sourceline or 0, row
                if (root := row.getparent()) is not None:
                    del root[: root.index(row)]
        parser.close()
    except etree.XMLSyntaxError as error:
        message = f"the dump is broken ({error.msg}); unpack it again"
        raise source.error(message, error.lineno) from error


def _legal_chunks(source: Source) -> Iterator[bytes]:
    """Yield the file's bytes, with a space for each reference to a character that XML forbids.

    Official dumps contain such references.
    """
    rest = b""
    while read := source.stream.read(_CHUNK_BYTES):
        chunk = rest + read
        # A reference may be cut at the chunk's end.
        end = cut if (cut := chunk.rfind(b"&", -_LONGEST_REFERENCE)) >= 0 else len(chunk)
        yield _FORBIDDEN.sub(b" ", chunk[:end])
        rest = chunk[end:]
    yield rest
