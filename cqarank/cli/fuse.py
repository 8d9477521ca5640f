from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import (
    Encoding,
    Folds,
    Format,
    RunOutput,
    Runs,
    Seed,
    Subtask,
    run_files,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.combination.fusion import Result, Scoring, Threshold, Weighting
from cqarank.combination.scaling import Scaling
from cqarank.errors import InputError
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.thresholds import Goal
from cqarank.formats.run_files import read_gold
from cqarank.formats.run_writers import write_run
from cqarank.rankers.given.run_file import RunFile
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.fusing import build_fusion, fuse


@dataclass
class Settings:
    scoring: Annotated[
        Scoring | None, Option(help="How the runs' scores are merged. The default is ave.")
    ] = None
    threshold: Annotated[
        Threshold | None,
        Option(
            help="How a run votes true or false. The default, none, takes the run's own decisions."
        ),
    ] = None
    level: Annotated[
        float | None, Option(help="The scaled score at which a run votes true. The default is 0.6.")
    ] = None
    result: Annotated[
        Result | None,
        Option(
            help="How many votes make a pair true: any (max), most (voting) or all (coincidence). "
            "The default is voting."
        ),
    ] = None
    scaling: Annotated[
        Scaling | None, Option(help="How scores are scaled within a query. The default is minmax.")
    ] = None
    weights: Annotated[
        list[float] | None,
        Option("--weight", help="A run's weight. Give one for each run, in the same order."),
    ] = None
    weighting: Annotated[
        Weighting | None, Option(help="Whether the weights are fixed, or learned from --gold.")
    ] = None
    goal: Annotated[
        Goal | None,
        Option(help="The metric that a tuned threshold should raise. The default is accuracy."),
    ] = None


@with_option_groups
def command(
    settings: Settings,
    listed: Annotated[
        list[str] | None,
        Argument(metavar="[[NAME=]RUN]...", help="The runs to fuse. Or give each with --run."),
    ] = None,
    runs: Runs = None,
    output: RunOutput = None,
    form: Format = None,
    recipe: Annotated[
        Path | None, Option(metavar="FILE", help="A recipe file, such as `search` writes.")
    ] = None,
    gold: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="Labels to learn from. Each query is scored without its own labels.",
        ),
    ] = None,
    missing: Annotated[
        Missing,
        Option(
            help="What to do where a run lacks a query: stop, skip the query, or fuse it without "
            "that run."
        ),
    ] = "error",
    depth: Annotated[
        int | None, Option(metavar="N", help="Keep only the best N candidates of each query.")
    ] = None,
    folds: Folds = 5,
    task: Subtask = None,
    encoding: Encoding = None,
    seed: Seed = 0,
) -> None:
    """TREC runs need not hold the same documents. The output has every document of any run."""
    if listed and runs:
        raise InputError("the order of the runs is unclear; give each with --run, or none")
    runs = listed or runs
    check_output(output, recipe, gold, *run_files(runs))
    named = bind_to_inputs(encoding, *run_files(runs))
    files = RunFile.read_all(runs or (), named)
    fusion = build_fusion(files, recipe, encoding, **vars(settings))
    labels = read_gold(gold, task, encoding) if gold else None
    fused = fuse(fusion, labels, folds, seed, missing=missing, depth=depth)
    write_run(fused, output or "-", form)
