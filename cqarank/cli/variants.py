"""The options that `tune` and `ablate` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.evaluation.coverage import Missing

Labelled = Annotated[
    Path,
    Argument(
        metavar="INPUT",
        help="Labelled threads. If there are only --run files, any gold file will do.",
    ),
]
MissingFromRuns = Annotated[
    Missing,
    Option(
        help="What to do where a run lacks a query: stop, skip the query, or score it 0. This "
        "needs every member to be a run."
    ),
]
