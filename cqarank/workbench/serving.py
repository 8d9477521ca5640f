"""What the HTTP API answers. Each method takes a request's JSON and gives the reply's."""

import json
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING

from cqarank import limits
from cqarank.errors import InputError
from cqarank.formats.entries import assemble
from cqarank.formats.json_lines import parse_thread, ranking_objects
from cqarank.formats.tabular.records import Record as Body
from cqarank.rules.findings import find
from cqarank.storage.reading import PathLike
from cqarank.threads import Threads
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.archive import Archive, load_archive
from cqarank.workflows.asking import TOP, ask
from cqarank.workflows.explaining import Explanation, JsonObject, explain
from cqarank.workflows.ranking import ready_for, rerank

if TYPE_CHECKING:
    from cqarank.qtypes.model import TypeModel

REQUEST = "the request"

_WARMING = ("ما علاج الصداع", "ما سبب الصداع النصفي", "What treats a headache", "headache causes")


class NotServedError(InputError):
    """The server was started without what this request needs."""


@dataclass(frozen=True)
class Service:
    """Keeps nothing of a request. Without a model, each is fitted on itself."""

    workspace: Workspace
    archive: Archive | None = None
    type_model: "TypeModel | None" = None
    reranks: bool = False
    """Whether the system scores the archive's posts, in place of the index's own model."""

    @staticmethod
    def open(
        workspace: Workspace, index: PathLike | None, qtype: PathLike | None, reranks: bool = False
    ) -> "Service":
        archive = load_archive(index) if index else None
        if not qtype:
            return Service(workspace, archive, None, reranks)
        from cqarank.workflows.question_types import load_type_model

        return Service(workspace, archive, load_type_model(qtype), reranks)

    def warm(self) -> None:
        """Load all that the first request would, and fail now if every request would."""
        candidates = [{"id": n, "question": t, "answer": t} for n, t in enumerate(_WARMING)]
        for question in _WARMING[::2]:
            self.explain({"id": 1, "query": question, "candidates": candidates})
            if self.archive is not None:
                # Cut short and misspelt, so that the forum's words are read too.
                self.ask({"question": question[:-5] + question[-4:-1], "partial": True})
                self.ask({"question": question[:-3] + question[-2:]})
            if self.type_model is not None:
                self.qtype({"question": question})

    def health(self) -> JsonObject:
        return {
            "status": "ok",
            "system": self.workspace.system.kind,
            "trained": self.workspace.system.trained_,
            "archive": None if self.archive is None else len(self.archive),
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
        return asdict(find([_question(body)], self.workspace.rule_set())[0])

    def qtype(self, body: object) -> JsonObject:
        if self.type_model is None:
            raise NotServedError("there is no question-type model; serve with --qtype DIR")
        return self.type_model.type_of(_question(body))._asdict()

    def ask(self, body: object) -> JsonObject:
        if self.archive is None:
            raise NotServedError("there is no archive; run `index`, and serve with --index DIR")
        request = _record(body)
        written = request.text("top") or str(TOP)
        if not written.isdecimal() or len(written) > 9:
            raise InputError('"top" must be a whole number, such as 10', REQUEST)
        where, exclude = (request.values.get(key) or [] for key in ("where", "exclude"))
        if not isinstance(where, str | list | dict):
            raise InputError('"where" must be an object, or a list such as ["votes>=3"]', REQUEST)
        request.text_of(json.dumps(where, ensure_ascii=False), "where")  # Is it all valid text?
        like, listed = (
            request.text("like") or None,
            exclude if isinstance(exclude, list) else [exclude],
        )
        if not isinstance(partial := request.values.get("partial") or False, bool):
            raise InputError('"partial" must be true or false', REQUEST)
        question = None if like and not request.text("question") else _question(body)
        # A space after the last word says that it is finished.
        if partial and question and str(request.values["question"])[-1].isspace():
            question += " "
        return ask(
            self.archive,
            question,
            self.workspace.system if self.reranks else None,
            like=like,
            top=int(written),
            where=where,
            exclude=[request.text_of(each, "exclude") for each in listed],
            partial=partial,
        )


def _thread(body: object) -> Threads:
    """One thread needs no id to tell it from others."""
    named = {"id": "1"} | body if isinstance(body, dict) else body
    return assemble([parse_thread(named, REQUEST)], REQUEST, labelled=False).threads


def _record(body: object) -> Body:
    return Body(body, "request", "", None)


def _question(body: object) -> str:
    question = _record(body).text("question", required=True)
    if not 0 < len(question) <= limits.TEXT_CHARACTERS:
        raise InputError(f'"question" must have 1 to {limits.TEXT_CHARACTERS:,} characters')
    return question
