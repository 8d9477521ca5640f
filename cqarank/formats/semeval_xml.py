"""SemEval Task 3 XML: Arabic subtask D, and English subtasks A, B and C."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Literal

from lxml import etree

from cqarank import limits
from cqarank.errors import InputError
from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.markup.html_reading import read_html
from cqarank.formats.markup.tags import KNOWN
from cqarank.formats.tabular.values import parse_position
from cqarank.storage.reading import Source

Task = Literal["A", "B", "C", "D"]

_ALREADY_SEEN = "SubtaskA_Skip_Because_Same_As_RelQuestion_ID"


def read_xml(source: Source, task: Task | None) -> Iterator[Entry]:
    return (replace(entry, semeval=True) for entry in _entries(source, task))


def _entries(source: Source, task: Task | None) -> Iterator[Entry]:
    for element in _top_elements(source):
        node = _Node(element, source)
        if element.tag == "Question" and task in (None, "D"):
            yield _subtask_d(node)
        elif element.tag == "Thread" and task in (None, "A"):
            yield from _subtask_a(node)
        elif element.tag == "OrgQuestion" and task in ("A", "B", "C"):
            yield from _original_question(node, task)
        elif element.tag == "OrgQuestion":
            raise node.error("this file serves three subtasks; choose one with --task A, B or C")
        else:
            raise node.error(f"<{element.tag!s}> is no thread of subtask {task}; drop --task")


def _subtask_d(node: _Node) -> Entry:
    pairs = [
        EntryPair(
            pair.attribute("QAID"),
            pair.only("QAquestion", "QAanswer").text("QAquestion"),
            pair.text("QAanswer", required=False),
            position,
            pair.label("QArel"),
            pair.label("QAconf"),
            line=pair.line,
        )
        for position, pair in enumerate(node.only("Qtext", "QApair").children("QApair"), 1)
    ]
    # The official line order, for this subtask alone, is by numeric id.
    if all(pair.id.isdecimal() and len(pair.id) < 100 for pair in pairs):
        pairs.sort(key=lambda pair: int(pair.id))
    return Entry(node.attribute("QID"), node.text("Qtext"), pairs, node.line)


def _subtask_a(thread: _Node) -> Iterator[Entry]:
    if thread.element.get(_ALREADY_SEEN) is None:
        question = thread.child("RelQuestion")
        pairs = [
            EntryPair(
                each.attribute("RELC_ID"),
                text,
                "",
                place,
                each.label("RELC_RELEVANCE2RELQ"),
                facts=facts,
                line=each.line,
            )
            for place, (each, text, facts) in enumerate(_comments(thread), 1)
        ]
        yield Entry(question.attribute("RELQ_ID"), question.post("RelQ"), pairs, thread.line)


def _original_question(node: _Node, task: Task) -> Iterator[Entry]:
    for thread in node.only("OrgQSubject", "OrgQBody", "OrgQClean", "Thread").children("Thread"):
        if task == "A":
            yield from _subtask_a(thread)
        else:
            pairs = _related_pairs(thread, task)
            yield Entry(node.attribute("ORGQ_ID"), node.post("OrgQ"), pairs, node.line)


def _related_pairs(thread: _Node, task: Task) -> list[EntryPair]:
    """Make a related thread's pairs.

    Subtask B has one pair, whose answer is all the comments. Subtask C has a pair for each comment.
    """
    question, comments = thread.child("RelQuestion"), _comments(thread)
    asked = question.post("RelQ")
    order = question.attribute("RELQ_RANKING_ORDER")
    rank = parse_position(order, thread.source.name, question.line)
    if task == "B":
        answer = "\n".join(text for _, text, _ in comments)
        label = question.label("RELQ_RELEVANCE2ORGQ")
        name = question.attribute("RELQ_ID")
        return [EntryPair(name, asked, answer, rank, label, line=question.line)]
    return [
        EntryPair(
            each.attribute("RELC_ID"),
            asked,
            text,
            100 * rank + place,
            each.label("RELC_RELEVANCE2ORGQ"),
            facts=facts,
            line=each.line,
        )
        for place, (each, text, facts) in enumerate(comments, 1)
    ]


def _comments(thread: _Node) -> list[tuple[_Node, str, dict[str, float]]]:
    """Each comment, its text, and its facts."""
    comments = thread.only("RelQuestion", "RelComment").children("RelComment")
    asker = thread.child("RelQuestion").element.get("RELQ_USERID")
    found, authors = [], set()
    for place, comment in enumerate(comments, 1):
        author = comment.element.get("RELC_USERID")
        facts = {"place": float(place)}
        if author:
            facts |= {"by_asker": float(author == asker), "wrote_earlier": float(author in authors)}
        found.append((comment, comment.first_text("RelCText", "RelCClean", "RelCBody"), facts))
        authors.add(author)
    return found


@dataclass(slots=True)
class _Node:
    """An element with its source file, so that errors can name the file and line."""

    element: etree._Element
    source: Source

    @property
    def line(self) -> int | None:
        return self.element.sourceline

    def error(self, message: str) -> InputError:
        return self.source.error(message, self.line)

    def attribute(self, name: str) -> str:
        value = self.element.get(name)
        if value is None:
            raise self.error(f"<{self.element.tag!s}> has no {name} attribute; add it")
        return value.strip()

    def label(self, name: str) -> str:
        return self.element.get(name, "")

    def only(self, *tags: str) -> _Node:
        """Refuse other children, whose text would be lost."""
        for child in self.element:
            if child.tag not in tags:
                message = f"unexpected <{child.tag!s}>; use <{'> or <'.join(tags)}> here"
                raise self.source.error(message, child.sourceline)
        return self

    def children(self, tag: str) -> list[_Node]:
        return [_Node(child, self.source) for child in self.element if child.tag == tag]

    def child(self, tag: str) -> _Node:
        if not (found := self.children(tag)):
            raise self._lacks(tag)
        return found[0]

    def text(self, tag: str, *, required: bool = True) -> str:
        """The words under `tag`, those inside markup included."""
        parts = [_words(child) for child in self.element if child.tag == tag]
        if required and not parts:
            raise self._lacks(tag)
        return " ".join(parts).strip()

    def first_text(self, *tags: str) -> str:
        """Return the first of these tags' texts that is not empty.

        The `-with-multiline` files give each text twice: cleaned, and as it was posted.
        """
        present = [tag for tag in tags if self.children(tag)] or [tags[0]]
        return next(filter(None, map(self.text, present)), "")

    def post(self, prefix: str) -> str:
        return f"{self.text(f'{prefix}Subject')}\n{self.text(f'{prefix}Body')}".strip()

    def _lacks(self, tag: str) -> InputError:
        return self.error(f"<{self.element.tag!s}> has no <{tag}>; add it")


def _words(element: etree._Element) -> str:
    if not len(element):
        return element.text or ""
    # The text holds markup. An element that HTML lacks becomes a div, which only separates words.
    element = deepcopy(element)
    for each in element.iter("*"):
        each.tag = each.tag if str(each.tag).lower() in KNOWN else "div"
    return read_html(etree.tostring(element, encoding="unicode", with_tail=False)).text


def _top_elements(source: Source) -> Iterator[etree._Element]:
    """The root's children, one at a time, so that memory does not grow with the file."""
    tags = ("Question", "OrgQuestion", "Thread")
    head = source.head()
    parser = etree.XMLPullParser(
        tag=tags,
        resolve_entities="internal",
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )

    def refuse(other: etree._Element | None) -> InputError:
        if other is not None and recognised:
            message = f"unexpected <{other.tag!s}>; a thread is a <{'>, <'.join(tags)}>"
            return source.error(message, other.sourceline)
        return source.error(
            "this XML is of an unknown format: only SemEval Task 3's is read; convert it to CSV "
            "or JSON Lines",
            None if other is None else other.sourceline,
        )

    def refuse_others(elements: Iterator[etree._Element]) -> None:
        for other in elements:
            if other.tag not in tags:
                raise refuse(other)

    pending, ended, recognised = 0, False, False
    try:
        while chunk := source.stream.read(1 << 16):
            parser.feed(chunk)
            pending += len(chunk)
            if pending > limits.RECORD_BYTES:
                if not re.search(f"<({'|'.join(tags)})\\b", head):
                    raise refuse(None)
                raise source.error(f"a thread is over {limits.RECORD_BYTES >> 20} MB; split it")
            for _, element in parser.read_events():
                parent = element.getparent()
                if parent is not None and parent.tag in tags:
                    continue
                recognised = recognised or _is_semeval(element)
                if not recognised:
                    raise refuse(element)
                refuse_others(element.itersiblings(preceding=True))
                yield element
                pending = 0
                element.clear()
                if parent is not None:
                    del parent[: parent.index(element)]
        ended = True
        refuse_others(iter(parser.close()))
    except etree.XMLSyntaxError as error:
        remedy = _remedy(str(error.msg).lower(), ended)
        raise source.error(f"broken XML ({error.msg}); {remedy}", error.lineno) from error


def _is_semeval(element: etree._Element) -> bool:
    """Other formats have a <Question> or a <Thread> too, with other parts."""
    parts = {"QApair", "Qtext", "RelQuestion", "RelComment", "OrgQSubject", "OrgQBody"}
    return any(child.tag in parts for child in element)


def _remedy(cause: str, ended: bool) -> str:
    if "limit" in cause or "depth" in cause or "amplification" in cause:
        return "real threads are never so large or so deeply nested; check where it came from"
    if "entity" in cause:
        return "write & as &amp; (external entities are never read)"
    if ended:
        return "mend it there, or copy the file again if it is cut short"
    if "encoding" in cause or "utf-8" in cause:
        return 'save it as UTF-8, or declare its encoding, as in <?xml ... encoding="cp1256"?>'
    return "mend it there"
