from pathlib import Path
from typing import Annotated

from typer import Argument

from cqarank.cli.options import Json, print_json
from cqarank.reports.models import model_parts, model_tables
from cqarank.reports.tables import print_tables
from cqarank.workflows.systems import load_model


def command(
    folder: Annotated[Path, Argument(metavar="MODEL", help="A model saved by `train`.")],
    json: Json = False,
) -> None:
    """The weights of each part that learns from labels are listed, largest first."""
    model = load_model(folder)
    if json:
        print_json(model_parts(model))
    else:
        print_tables(model_tables(model))
