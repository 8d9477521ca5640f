from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import InputOptions, Json, print_json, with_option_groups
from cqarank.formats.tabular.tables import csv_text
from cqarank.reports.models import feature_rows, model_parts, model_tables
from cqarank.reports.tables import print_tables
from cqarank.storage.atomic import write_text
from cqarank.systems.building import load_model


@with_option_groups
def command(
    folder: Annotated[
        Path, Argument(metavar="MODEL", help="The folder of a model that `train` saved.")
    ],
    inputs: InputOptions,
    features: Annotated[
        Path | None,
        Option(
            metavar="INPUT",
            help="Print the features of each pair in this thread file as CSV, in place of the "
            "weights.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """The weights of each part that learns from labels are listed, largest first."""
    model = load_model(folder)
    if features:
        header, *rows = feature_rows(model, inputs.reader().load(features))
        if as_json:
            print_json([dict(zip(header, row, strict=True)) for row in rows])
        else:
            write_text("-", csv_text([header, *rows]))
    elif as_json:
        print_json(model_parts(model))
    else:
        print_tables(model_tables(model))
