from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from cqarank.cli.options import InputOptions, Model, SystemOptions, with_option_groups
from cqarank.errors import InputError, import_extra
from cqarank.executors import count_jobs
from cqarank.threads import Dataset
from cqarank.workbench.serving import Service
from cqarank.workbench.workspace import Workspace

if TYPE_CHECKING:
    from cqarank.web.responder import Responder

_BOX_RATE = 120


@with_option_groups
def command(
    system: SystemOptions,
    inputs: InputOptions,
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int,
        Option(
            metavar="N", min=0, max=65535, help="The port to listen on. Give 0 for any free port."
        ),
    ] = 8000,
    allow_host: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="A host name under which a proxy serves this server. Repeatable."
        ),
    ] = None,
    model: Model = None,
    threads: Annotated[
        Path | None,
        Option(
            metavar="INPUT",
            help="A thread file to browse in the workbench, and to preview edits on.",
        ),
    ] = None,
    index: Annotated[
        Path | None, Option(metavar="DIR", help="The index that POST /ask searches.")
    ] = None,
    box_origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="A site whose pages may use the search box. Repeatable."),
    ] = None,
    box_where: Annotated[
        list[str] | None,
        Option(
            metavar="FIELD=VALUE",
            help="Let the search box see only the posts that meet this condition. Repeatable.",
        ),
    ] = None,
    box_rate: Annotated[
        int,
        Option(metavar="N", min=1, help="The most requests that one visitor may make in a minute."),
    ] = _BOX_RATE,
    qtype: Annotated[
        Path | None, Option(metavar="DIR", help="The question-type model that POST /qtype uses.")
    ] = None,
    api_only: Annotated[
        bool, Option("--api-only", help="Serve only the HTTP API, without the workbench.")
    ] = False,
    workers: Annotated[
        int,
        Option(
            metavar="N",
            min=0,
            max=256,
            help="How many requests are handled at a time. Give 0 for one on each core.",
        ),
    ] = 1,
) -> None:
    """Without --model, each request is fitted on itself. Only updates and feedback are stored.

    The workbench saves edits in the folders given with --rules and --lexicon, and nowhere else.
    Where CQARANK_TOKEN is set, every request but GET /health must carry that token.
    The search box needs none, and reaches POST /ask alone.
    """
    for library in ("pydantic", "starlette", "uvicorn", "prometheus_client"):
        import_extra(library, "web")
    from cqarank.web.server import serve
    from cqarank.web.visitors import Visitors

    if box_origin and not index:
        raise InputError("the search box asks an archive; add --index DIR")
    if (box_where or box_rate != _BOX_RATE) and not box_origin:
        raise InputError("--box-where and --box-rate are for the search box; add --box-origin URL")
    visitors = Visitors(box_origin, box_rate) if box_origin else None
    if api_only and threads:
        raise InputError("--threads is for the workbench, which --api-only turns off; drop one")
    if (inputs.task or inputs.files()) and not threads:
        raise InputError("--gold, --translation and --task describe --threads; add it")
    ranker = replace(system, no_cache=True).build(inputs.encoding, model, explained=True)
    workspace = Workspace(ranker, system.rules, system.lexicon or (), inputs.encoding)
    dataset = inputs.reader().load(threads) if threads else None
    chosen = any((model, system.preset, system.recipe, system.ranker, system.then))
    service = partial(Service.open, workspace, index, qtype, chosen, tuple(box_where or ()))
    api = partial(_open_responder, service)
    # Only the first worker serves the workbench, so only it needs the file.
    openers = [partial(api, dataset), *[api] * (count_jobs(workers) - 1)]
    serve(openers, host, port, allow_host or (), visitors, workbench=not api_only)


def _open_responder(
    open_service: Callable[[], Service], dataset: Dataset | None = None
) -> "Responder":
    """This runs in each worker process."""
    from cqarank.web.responder import Responder

    return Responder(open_service(), dataset)
