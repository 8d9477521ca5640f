from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import Encoding, Json, Model, SystemOptions, print_json, with_option_groups
from cqarank.reports.archive import reply_text
from cqarank.workflows.archive import CANDIDATES, TOP, ask, load_archive


@with_option_groups
def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="An index saved by `index`.")],
    question: Annotated[str, Argument(metavar="QUESTION", help="In quotation marks.")],
    system: SystemOptions,
    model: Model = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many pairs to show.")] = TOP,
    candidates: Annotated[
        int | None,
        Option(metavar="N", help=f"How many to rerank: {CANDIDATES}, or --top if that is more."),
    ] = None,
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """BM25 retrieves the candidates, and the system reranks them."""
    ranker = system.build(encoding, model)
    reply = ask(load_archive(folder), question, ranker, candidates=candidates, top=top)
    if as_json:
        print_json(reply)
    else:
        print(reply_text(reply))
