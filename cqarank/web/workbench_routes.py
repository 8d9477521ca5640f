"""The workbench's page, and the requests that it makes."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from fastapi import Body, FastAPI, Query, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cqarank.archive.living import Archive
from cqarank.rules.folders import read_marks
from cqarank.rules.proposals import Proposal
from cqarank.web.replies import reply
from cqarank.workbench import proposing
from cqarank.workbench.browsing import ThreadOrder
from cqarank.workbench.categories import CategoryChange, category_sizes
from cqarank.workbench.concepts import find_concepts
from cqarank.workbench.duplicate_queue import Decision, waiting_groups
from cqarank.workbench.marking import Verdict
from cqarank.workbench.opposite_editing import RoleDraft, find_roles
from cqarank.workbench.rule_editing import RuleDraft, first_text, save_rules
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.trials import Trial
from cqarank.workbench.untyped import nearest_rules
from cqarank.workbench.workbench import Workbench, forms_of

_PAGE = Path(__file__).parent / "static" / "workbench"

_Words = Annotated[str, Query(max_length=1_000)]
_Skip = Annotated[int, Query(ge=0)]


def add_workbench(app: FastAPI, workbench: Workbench) -> None:
    app.add_route("/", lambda _: FileResponse(_PAGE / "index.html"))
    app.mount("/static/workbench", StaticFiles(directory=_PAGE))
    _add_threads(app, workbench)
    _add_rules(app, workbench)
    _add_reviews(app, workbench)
    _add_terms(app, workbench)
    if (archive := workbench.service.archive) is not None:
        _add_duplicates(app, archive)


def _add_threads(app: FastAPI, workbench: Workbench) -> None:
    @app.get("/workbench/overview")
    async def overview() -> Response:
        return await reply(workbench.overview)

    @app.get("/workbench/threads")
    async def threads(
        words: _Words = "",
        kind: str = "",
        order: ThreadOrder = "file",
        skip: _Skip = 0,
        candidate_kind: str = "",
        around: str = "",
    ) -> Response:
        return await reply(
            lambda: workbench.ranked_file().listing(
                words, kind, order, skip, candidate_kind=candidate_kind, around=around
            )
        )

    @app.get("/workbench/thread")
    async def thread(id: str) -> Response:
        return await reply(lambda: workbench.ranked_file().thread(id))

    @app.post("/workbench/try")
    async def try_out(trial: Trial) -> Response:
        return await reply(lambda: workbench.ranked_trial(trial))

    @app.get("/workbench/untyped")
    async def untyped(words: _Words = "", phrasing: str | None = None, skip: _Skip = 0) -> Response:
        return await reply(lambda: workbench.untyped(words, phrasing, skip))

    @app.post("/workbench/suggestions")
    async def suggestions(phrases: list[str], for_concept: bool = False) -> Response:
        return await reply(lambda: workbench.suggestions(phrases, for_concept=for_concept))


def _add_rules(app: FastAPI, workbench: Workbench) -> None:
    @app.get("/workbench/rules")
    async def rule_files() -> Response:
        return await reply(workbench.rule_files)

    @app.get("/workbench/rules/new")
    async def new_file(file: str) -> Response:
        return await reply(lambda: first_text(file, workbench.workspace))

    @app.post("/workbench/rules/forms")
    async def forms(texts: dict[str, str]) -> Response:
        return await reply(lambda: forms_of(texts))

    @app.post("/workbench/rules/text")
    async def text(draft: RuleDraft) -> Response:
        return await reply(lambda: draft.written()._asdict())

    @app.post("/workbench/rules/nearest")
    async def nearest(question: Annotated[str, Body(embed=True)]) -> Response:
        return await reply(lambda: nearest_rules(question, workbench.workspace.rule_set()))

    @app.post("/workbench/rules/preview")
    async def preview(drafts: list[RuleDraft]) -> Response:
        return await reply(lambda: workbench.preview_rules(drafts))

    @app.post("/workbench/rules/save")
    async def save(drafts: list[RuleDraft]) -> Response:
        return await reply(lambda: save_rules(drafts, workbench.workspace))


def _add_reviews(app: FastAPI, workbench: Workbench) -> None:
    space = workbench.workspace

    @app.get("/workbench/marks")
    async def marks() -> Response:
        return await reply(lambda: list(map(asdict, read_marks(space.rules, space.encoding))))

    @app.post("/workbench/marks/save")
    async def mark(verdict: Verdict) -> Response:
        return await reply(lambda: verdict.save(space))

    @app.post("/workbench/rules/questions")
    async def questions(drafts: list[RuleDraft], rule: str, skip: _Skip = 0) -> Response:
        return await reply(lambda: workbench.questions_of_rule(drafts, rule, skip))

    @app.get("/workbench/proposals")
    async def proposals() -> Response:
        return await reply(workbench.proposals)

    @app.post("/workbench/proposals/draft")
    async def draft(proposal: Proposal, drafts: list[RuleDraft]) -> Response:
        return await reply(lambda: proposing.drafted(proposal, drafts, space))

    @app.post("/workbench/proposals/accept")
    async def accept(proposal: Proposal) -> Response:
        return await reply(lambda: proposing.accept(proposal, space))

    @app.post("/workbench/proposals/reject")
    async def reject(proposal: Proposal, undo: bool = False) -> Response:
        return await reply(lambda: proposing.reject(proposal, space, undo=undo))


def _add_terms(app: FastAPI, workbench: Workbench) -> None:
    @app.get("/workbench/categories")
    async def categories() -> Response:
        return await reply(lambda: category_sizes(workbench.workspace.lexicon()))

    @app.post("/workbench/categories/save")
    async def change_category(change: CategoryChange) -> Response:
        return await reply(lambda: [file.name for file in change.save(workbench.workspace)])

    @app.get("/workbench/terms")
    async def terms(words: _Words = "") -> Response:
        return await reply(lambda: find_concepts(workbench.workspace.lexicon(), words))

    @app.post("/workbench/terms/preview")
    async def preview(draft: TermDraft) -> Response:
        return await reply(lambda: workbench.preview_term(draft))

    @app.post("/workbench/terms/save")
    async def save(draft: TermDraft) -> Response:
        return await reply(lambda: {"file": draft.save(workbench.workspace).name})

    @app.get("/workbench/opposites")
    async def roles(words: _Words = "") -> Response:
        return await reply(lambda: find_roles(workbench.workspace.lexicon(), words))

    @app.post("/workbench/opposites/preview")
    async def preview_role(draft: RoleDraft) -> Response:
        return await reply(lambda: workbench.preview_role(draft))

    @app.post("/workbench/opposites/save")
    async def save_role(draft: RoleDraft) -> Response:
        return await reply(lambda: [file.name for file in draft.save(workbench.workspace)])


def _add_duplicates(app: FastAPI, archive: Archive) -> None:
    @app.get("/workbench/duplicates")
    async def queue() -> Response:
        return await reply(lambda: waiting_groups(archive))

    @app.post("/workbench/duplicates")
    async def decide(decision: Decision) -> Response:
        return await reply(lambda: decision.save(archive))
