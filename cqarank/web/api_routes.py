"""The public API. The docstring of each route is its description in /docs."""

from typing import Any

from pydantic import validate_call

from cqarank import limits
from cqarank.archive.filters import parse_conditions
from cqarank.archive.reply import Reply
from cqarank.errors import InputError
from cqarank.formats.entries import assemble
from cqarank.formats.json_lines import ranking_objects
from cqarank.rules.findings import Matches, find
from cqarank.threads import Threads
from cqarank.web import reply_types
from cqarank.web.documents import rank_documents, rank_texts
from cqarank.web.request_models import (
    REQUEST,
    AnyRerank,
    Ask,
    Documents,
    Duplicates,
    Feedback,
    Question,
    Texts,
    Thread,
    Update,
)
from cqarank.web.routes import Route, Routes
from cqarank.workbench.serving import NotServedError, Service
from cqarank.workflows.forum.asking import ask
from cqarank.workflows.forum.duplicates import as_groups, duplicates
from cqarank.workflows.forum.feedback import feedback
from cqarank.workflows.forum.results import FeedbackCounts, UpdateCounts
from cqarank.workflows.forum.updating import update
from cqarank.workflows.ranking import rerank

API = Routes()

_QUESTION = {"question": "ما علاج الصداع النصفي؟"}
_THREAD = {
    "query": "What is the treatment for migraine?",
    "candidates": [
        {"id": "7", "question": "What causes hair loss?"},
        {"id": "8", "question": "How is migraine treated?", "answer": "With Ibuprofen 400 mg."},
    ],
}
_DOCUMENTS = {
    "query": _THREAD["query"],
    "documents": ["What causes hair loss?", "Migraine is treated with Ibuprofen."],
    "top_n": 1,
    "return_documents": True,
}
_ANY_RANKING = reply_types.Ranking | list[reply_types.RankedText] | reply_types.RankedDocuments
# A condition on any other field would let a visitor read that field, a guess at a time.
_VISITORS_FIELDS = ("tags", "author", "created", "votes")
_VISITORS_LIMITS = {"top": 20, "offset": 100}


class Api:
    def __init__(self, service: Service) -> None:
        self.service = service

    @API.add("POST", "/rerank", reply=_ANY_RANKING, example=_THREAD)
    def rerank(self, body: AnyRerank) -> object:
        """Rank a query's candidates

        The scores are those that `cqarank rerank` gives to a file with this one thread. With
        `texts` in place of `candidates`, this is the request of Text Embeddings Inference, and the
        reply is a list of `index` and `score`. With `documents`, it is the same as `/v1/rerank`.
        """
        system = self.service.workspace.system
        if isinstance(body, Thread):
            return next(ranking_objects(rerank(system, _threads(body))))
        return rank_texts(system, body) if isinstance(body, Texts) else rank_documents(system, body)

    @API.add("POST", "/v2/rerank", reply=reply_types.RankedDocuments, example=_DOCUMENTS)
    @API.add("POST", "/v1/rerank", reply=reply_types.RankedDocuments, example=_DOCUMENTS)
    def rerank_documents(self, body: Documents) -> object:
        """Rank documents, as Cohere and Jina do

        The order of the documents has no effect. Other fields, such as `model`, are ignored.
        """
        return rank_documents(self.service.workspace.system, body)

    @API.add("POST", "/explain", reply=reply_types.Explanation, example=_THREAD)
    def explain(self, body: Thread) -> object:
        """Rank a query's candidates, and say why

        The reply is one record of `cqarank rerank --explain`.
        """
        return self.service.explanation(_threads(body)).record(0)

    @API.add("POST", "/types", reply=Matches, example=_QUESTION)
    def types(self, body: Question) -> object:
        """Find a question's types and terms with the rules"""
        return find([body.question], self.service.workspace.rule_set())[0]

    @API.add("POST", "/qtype", reply=reply_types.Prediction, example=_QUESTION)
    def qtype(self, body: Question) -> object:
        """Predict a question's type with a trained model

        The server needs `--qtype DIR`.
        """
        if self.service.type_model is None:
            raise NotServedError("there is no question-type model; serve with --qtype DIR")
        return self.service.type_model.type_of(body.question)._asdict()

    @API.add("POST", "/ask", reply=Reply, example=_QUESTION | {"top": 3})
    def ask(self, body: Ask) -> object:
        """Find the archive's best posts for a question

        The server needs `--index DIR`. Send either `question` or `like`. A visitor of the search
        box gets the same reply without `read_as`.
        """
        system = self.service.workspace.system if self.service.reranks_posts else None
        return ask(self.service.served_archive(), system=system, **_ask_arguments(body))

    def ask_as_visitor(self, body: Ask) -> object:
        """The index's own model scores, since a chosen system may be slow or paid by the call."""
        for name, most in _VISITORS_LIMITS.items():
            if getattr(body, name) > most:
                raise InputError(f'without the token, "{name}" is at most {most}; lower it')
        if any(each.field not in _VISITORS_FIELDS for each in parse_conditions(body.where)):
            raise InputError(f'without the token, "where" takes only {", ".join(_VISITORS_FIELDS)}')
        reply = ask(
            self.service.served_archive(),
            within=self.service.visitor_filter,
            **_ask_arguments(body),
        )
        # A correction may take its word from a post that the visitor may not see.
        return {name: value for name, value in reply.items() if name != "read_as"}

    @API.add("POST", "/update", reply=UpdateCounts, example={"posts": []}, needs_token=True)
    def update(self, body: Update) -> object:
        """Add, change and delete posts

        Either the whole request is applied or none of it is, as with `cqarank update`. The server
        needs `--index DIR` and a token.
        """
        if not body.model_fields_set:
            raise InputError('give "posts" or "delete", or both', REQUEST)
        return update(self.service.served_archive(), body.posts, delete=body.delete)

    @API.add(
        "POST",
        "/duplicates",
        reply=reply_types.DuplicatePairs,
        example={"top": 10},
        needs_token=True,
    )
    def duplicates(self, body: Duplicates) -> object:
        """List posts that probably ask the same thing

        The server needs `--index DIR` and a token.
        """
        pairs = duplicates(self.service.served_archive(), body.top, body.least)
        return {"duplicates": pairs, "groups": as_groups(pairs)}

    @API.add("POST", "/feedback", reply=FeedbackCounts, example={"feedback": []}, needs_token=True)
    def feedback(self, body: Feedback) -> object:
        """Record whether posts helped, or erase such records

        The questions are stored in the index. The server needs `--index DIR` and a token.
        """
        rows = [row.model_dump(exclude_unset=True, warnings=False) for row in body.feedback]
        return feedback(self.service.served_archive(), rows, erase=body.erase)

    @API.add("GET", "/health", reply=reply_types.Health)
    def health(self) -> object:
        """Say what the server has loaded

        It answers even while every worker is busy, and needs no token.
        """
        return self.service.health()

    @API.add("GET", "/info", reply=reply_types.Info)
    def info(self) -> object:
        """Say that this is a reranker, as Text Embeddings Inference does

        Some clients, such as Dify, accept no server without this.
        """
        labels = {"id2label": {"0": "LABEL_0"}, "label2id": {"LABEL_0": 0}}
        return {
            "model_id": "cqarank",
            "model_type": {"reranker": labels},
            "max_client_batch_size": limits.CANDIDATES_PER_THREAD,
            "max_input_length": limits.TEXT_CHARACTERS,
        }

    def warm_up(self) -> None:
        """Load all that the first request would, and fail now if every request would."""
        texts = (
            "ما علاج الصداع",
            "ما سبب الصداع النصفي",
            "What treats a headache",
            "headache causes",
        )
        candidates = [{"id": n, "question": text, "answer": text} for n, text in enumerate(texts)]
        for question in texts[::2]:
            self.explain(Thread.model_validate({"query": question, "candidates": candidates}))
            if self.service.archive is not None:
                # The questions are cut short and misspelt, which loads the forum's words too.
                self.ask(Ask(question=question[:-5] + question[-4:-1], partial=True))
                self.ask(Ask(question=question[:-3] + question[-2:]))
            if self.service.visitor_filter:
                self.ask_as_visitor(Ask(question=question))
            if self.service.type_model is not None:
                self.qtype(Question(question=question))


VISITORS_ROUTE = Route(validate_call(Api.ask_as_visitor))


def _threads(body: Thread) -> Threads:
    return assemble([body.entry()], REQUEST, labelled=False).threads


def _ask_arguments(body: Ask) -> dict[str, Any]:
    question = body.question.strip()
    if bool(question) == bool(body.like):
        raise InputError('give either "question", or the id of a post as "like"', REQUEST)
    # A space after the last word says that the word is finished.
    if body.partial and body.question[-1:].isspace() and question:
        question += " "
    return vars(body) | {"question": question or None, "like": body.like or None}
