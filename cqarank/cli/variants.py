"""The options that `tune` and `ablate` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.evaluation.coverage import Missing

Labelled = Annotated[
    Path, Argument(metavar="INPUT", help="Labelled threads or, for runs alone, any gold file.")
]
MissingFromRuns = Annotated[
    Missing, Option(help="For runs alone, and what one lacks: stop, skip the query, or score it 0.")
]
