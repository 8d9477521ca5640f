"""The workbench's page, and the requests that it makes."""

from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from cqarank.web.replies import reply
from cqarank.workbench.browsing import Order
from cqarank.workbench.rule_editing import RuleDraft
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.workbench import Workbench

_PAGE = Path(__file__).parent / "static" / "workbench"


def add_workbench(app: FastAPI, workbench: Workbench) -> None:
    app.add_route("/", lambda _: FileResponse(_PAGE / "index.html"))
    app.mount("/static/workbench", StaticFiles(directory=_PAGE))

    @app.get("/workbench/overview")
    async def overview() -> Response:
        return await reply(workbench.overview)

    @app.get("/workbench/threads")
    async def threads(
        words: str = "",
        kind: str = "",
        order: Order = "file",
        skip: Annotated[int, Query(ge=0)] = 0,
    ) -> Response:
        return await reply(lambda: workbench.ranked_file().listing(words, kind, order, skip))

    @app.get("/workbench/threads/{number}")
    async def thread(number: int) -> Response:
        return await reply(lambda: workbench.thread(number))

    @app.get("/workbench/rules")
    async def rule_files() -> Response:
        return await reply(workbench.rule_files)

    @app.post("/workbench/rules/preview")
    async def preview_rules(draft: RuleDraft) -> Response:
        return await reply(lambda: workbench.preview_rules(draft))

    @app.post("/workbench/rules/save")
    async def save_rules(draft: RuleDraft) -> Response:
        return await reply(lambda: workbench.save_rules(draft))

    @app.get("/workbench/terms")
    async def terms(words: str = "") -> Response:
        return await reply(lambda: workbench.terms(words))

    @app.post("/workbench/terms/preview")
    async def preview_term(draft: TermDraft) -> Response:
        return await reply(lambda: workbench.preview_term(draft))

    @app.post("/workbench/terms/save")
    async def save_term(draft: TermDraft) -> Response:
        return await reply(lambda: workbench.save_term(draft))
