"""What a worker process holds, and how it turns a call into a reply."""

import sys
import traceback
import warnings
from string import punctuation
from urllib.parse import quote

from pydantic import ValidationError
from pydantic_core import to_json

from cqarank.errors import InputError, InputWarning, warn
from cqarank.remote.errors import ServiceError
from cqarank.threads import Dataset
from cqarank.web.api_routes import API, VISITORS_ROUTE, Api
from cqarank.web.request_errors import in_words, parse_body
from cqarank.web.workbench_routes import WORKBENCH, WorkbenchApi
from cqarank.web.workers import Call, HttpReply
from cqarank.workbench.serving import NotServedError, Service
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import ChangedError, ReadOnlyError

_WARNING_HEADER, _WARNING_CHARACTERS = "Cqarank-Warning", 300
_STATUS = {
    ReadOnlyError: 403,
    NotServedError: 404,
    ChangedError: 409,
    ServiceError: 502,
    InputError: 400,
}


class Responder:
    def __init__(self, service: Service, dataset: Dataset | None = None) -> None:
        """`dataset` is the file that the workbench shows."""
        workbench = Workbench(service, dataset)
        self._api, self._workbench = Api(service), WorkbenchApi(workbench)
        if dataset is not None:
            workbench.warm_up()
        try:
            self._api.warm_up()
        except InputError as error:
            if dataset is None:
                raise
            # A system that reads a translation, or a run file, can still be browsed.
            warn(f"only this file can be ranked, and no new thread: {error}")

    def __call__(self, call: Call) -> HttpReply:
        """Warnings and errors may quote the request, so they go to its sender, never to a log."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                body = to_json(self._answer(call))
            except ValidationError as error:
                return HttpReply.refusal(400, in_words(error))
            except InputError as error:
                status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
                return HttpReply.refusal(status, str(error))
            except Exception as error:
                frames = "".join(traceback.format_tb(error.__traceback__))
                print(f"{frames}error: {type(error).__name__} in a request", file=sys.stderr)
                return HttpReply.refusal(500, "the server failed; its log has the place")
        notes = "; ".join(str(each.message) for each in caught if each.category is InputWarning)
        if not notes:
            return HttpReply(200, [body])
        encoded = quote(notes[:_WARNING_CHARACTERS].strip(), punctuation.replace("%", " "))
        return HttpReply(200, [body], {_WARNING_HEADER: encoded})

    def _answer(self, call: Call) -> object:
        key = call.method, call.path
        if key not in API and key not in WORKBENCH:
            raise NotServedError("the workbench has no such route; reload its page")
        body = {"body": parse_body(call.body)} if call.method == "POST" else {}
        if key in WORKBENCH:
            return WORKBENCH[key].answer(self._workbench, **(call.query or {}) | body)
        return (VISITORS_ROUTE if call.visitor else API[key]).answer(self._api, **body)
