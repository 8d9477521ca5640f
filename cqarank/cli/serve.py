from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.options import InputOptions, Model, SystemOptions, with_option_groups
from cqarank.errors import InputError, import_extra
from cqarank.workbench.serving import Service
from cqarank.workbench.workbench import Workbench
from cqarank.workbench.workspace import Workspace


@with_option_groups
def command(
    system: SystemOptions,
    inputs: InputOptions,
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes any.")] = 8000,
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="A name that a proxy serves it at; repeat.")
    ] = None,
    model: Model = None,
    threads: Annotated[
        Path | None, Option(metavar="INPUT", help="A file to browse, and to preview edits on.")
    ] = None,
    index: Annotated[Path | None, Option(metavar="DIR", help="An archive for POST /ask.")] = None,
    qtype: Annotated[Path | None, Option(metavar="DIR", help="A model for POST /qtype.")] = None,
    api_only: Annotated[bool, Option("--api-only", help="Serve no workbench.")] = False,
) -> None:
    """Without --model, each request is fitted on itself. Nothing of a request is stored.

    The workbench saves edits in the folders given with --rules and --lexicon, and nowhere else.
    """
    for library in ("fastapi", "uvicorn"):
        import_extra(library, "web")
    from cqarank.web.app import create_app
    from cqarank.web.server import serve

    if api_only and threads:
        raise InputError("--threads is for the workbench, which --api-only turns off; drop one")
    if (inputs.task or inputs.files()) and not threads:
        raise InputError("--gold, --translation and --task describe --threads; add it")
    ranker = replace(system, no_cache=True).build(inputs.encoding, model, explained=True)
    workspace = Workspace(ranker, system.rules, system.lexicon or (), inputs.encoding)
    service = Service.open(workspace, index, qtype)
    dataset = inputs.reading().load(threads) if threads else None
    workbench = None if api_only else Workbench(service, dataset)
    app = create_app(
        service, workbench, [f"[{host}]" if ":" in host else host, *(allow_host or ())]
    )
    (workbench or service).warm()
    serve(app, host, port, workbench=not api_only)
