"""What the HTTP API answers. Each method takes a request's JSON and gives the reply's."""

import zlib
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from cqarank.archive.living import Archive
from cqarank.errors import InputError
from cqarank.formats.entries import assemble
from cqarank.formats.json_lines import parse_thread, ranking_objects
from cqarank.rules.findings import find
from cqarank.storage.reading import PathLike
from cqarank.threads import Threads
from cqarank.workbench.request_fields import (
    REQUEST,
    Request,
    asking_arguments,
    check_visitors_arguments,
)
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.explaining import Explanation, JsonObject, explain
from cqarank.workflows.forum import duplicates
from cqarank.workflows.forum.asking import ask
from cqarank.workflows.forum.feedback import feedback
from cqarank.workflows.forum.indexing import load_archive
from cqarank.workflows.forum.updating import update
from cqarank.workflows.ranking import ready_for, rerank

if TYPE_CHECKING:
    from cqarank.qtypes.model import TypeModel

_WARMING = ("ما علاج الصداع", "ما سبب الصداع النصفي", "What treats a headache", "headache causes")


class NotServedError(InputError):
    """The server was started without what this request needs."""


@dataclass(frozen=True)
class Service:
    """Keeps only updates and feedback. Without a model, each request is fitted on itself."""

    workspace: Workspace
    archive: Archive | None = None
    type_model: "TypeModel | None" = None
    reranks: bool = False
    """Whether the system scores the archive's posts, in place of the index's own model."""
    visible: tuple[str, ...] = ()
    """The conditions that a post must meet to be seen by a visitor, who has no token."""

    @staticmethod
    def open(
        workspace: Workspace,
        index: PathLike | None,
        qtype: PathLike | None,
        reranks: bool = False,
        visible: tuple[str, ...] = (),
    ) -> "Service":
        archive = load_archive(index) if index else None
        if not qtype:
            return Service(workspace, archive, None, reranks, visible)
        from cqarank.workflows.question_types import load_type_model

        return Service(workspace, archive, load_type_model(qtype), reranks, visible)

    def warm(self) -> None:
        """Load all that the first request would, and fail now if every request would."""
        candidates = [{"id": n, "question": t, "answer": t} for n, t in enumerate(_WARMING)]
        for question in _WARMING[::2]:
            self.explain({"id": 1, "query": question, "candidates": candidates})
            if self.archive is not None:
                # Cut short and misspelt, so that the forum's words are read too.
                self.ask({"question": question[:-5] + question[-4:-1], "partial": True})
                self.ask({"question": question[:-3] + question[-2:]})
            if self.visible:
                self.ask_as_visitor({"question": question})
            if self.type_model is not None:
                self.qtype({"question": question})

    def health(self) -> JsonObject:
        return {
            "status": "ok",
            "system": self.workspace.system.kind,
            "trained": self.workspace.system.trained_,
            "archive": None if self.archive is None else len(self.archive),
            "revision": None if self.archive is None else _revision(self.archive),
            "qtype": self.type_model is not None,
        }

    def rerank(self, body: object) -> JsonObject:
        return next(ranking_objects(rerank(self.workspace.system, _thread(body))))

    def explain(self, body: object) -> JsonObject:
        return self.explanation(_thread(body)).record(0)

    def explanation(self, threads: Threads) -> Explanation:
        space = self.workspace
        system = ready_for(space.system, threads)
        return explain(system, threads, space.rules, space.lexicons, space.encoding)

    def types(self, body: object) -> JsonObject:
        return asdict(find([Request(body).question()], self.workspace.rule_set())[0])

    def qtype(self, body: object) -> JsonObject:
        if self.type_model is None:
            raise NotServedError("there is no question-type model; serve with --qtype DIR")
        return self.type_model.type_of(Request(body).question())._asdict()

    def ask(self, body: object) -> JsonObject:
        system = self.workspace.system if self.reranks else None
        return ask(self._served_archive(), system=system, **asking_arguments(Request(body)))

    def ask_as_visitor(self, body: object) -> JsonObject:
        """The index's own model scores, since a chosen system may be slow or paid by the call."""
        arguments = asking_arguments(Request(body))
        check_visitors_arguments(arguments)
        reply = ask(self._served_archive(), within=self.visible, **arguments)
        # A correction may take its word from a post that the visitor may not see.
        del reply["read_as"]
        return reply

    def update(self, body: object) -> JsonObject:
        archive, request = self._served_archive(), Request(body)
        if not request.values:
            raise InputError('give "posts" or "delete", or both', REQUEST)
        return update(archive, request.rows("posts"), delete=request.ids("delete"))

    def duplicates(self, body: object) -> JsonObject:
        archive, request = self._served_archive(), Request(body)
        top, least = request.count("top", duplicates.TOP), request.number("least")
        least = duplicates.LEAST if least is None else least
        if not (top and 0 <= least <= 1):
            raise InputError('"top" must be 1 or more, and "least" from 0 to 1', REQUEST)
        pairs = duplicates.duplicates(archive, top, least)
        return {"duplicates": pairs, "groups": duplicates.as_groups(pairs)}

    def feedback(self, body: object) -> JsonObject:
        archive, request = self._served_archive(), Request(body)
        if "feedback" not in request.values:
            raise InputError('give the rows as a list, under "feedback"', REQUEST)
        return feedback(archive, request.rows("feedback"), erase=request.flag("erase"))

    def _served_archive(self) -> Archive:
        if self.archive is None:
            raise NotServedError("there is no archive; run `index`, and serve with --index DIR")
        return self.archive


def _revision(archive: Archive) -> str:
    """It differs once any post has changed."""
    with archive.current().reading() as snapshot:
        return f"{zlib.crc32(repr(list(snapshot.blocks)).encode()):08x}"


def _thread(body: object) -> Threads:
    """One thread needs no id to tell it from others."""
    named = {"id": "1"} | body if isinstance(body, dict) else body
    return assemble([parse_thread(named, REQUEST)], REQUEST, labelled=False).threads
