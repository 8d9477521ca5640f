from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Option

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
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.thresholds import Goal
from cqarank.formats.run_files import read_gold
from cqarank.formats.run_writers import write_run
from cqarank.rankers.given.run_file import RunFile
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.fusing import build_fusion, fuse


@dataclass
class Settings:
    scoring: Annotated[Scoring | None, Option(help="How scores combine [default: ave]")] = None
    threshold: Annotated[Threshold | None, Option(help="What votes rest on [default: none]")] = None
    level: Annotated[float | None, Option(help="The threshold's level [default: 0.6]")] = None
    result: Annotated[Result | None, Option(help="How votes combine [default: voting]")] = None
    scaling: Annotated[Scaling | None, Option(help="Within a query [default: minmax]")] = None
    weights: Annotated[
        list[float] | None, Option("--weight", help="A run's weight; repeat for each.")
    ] = None
    weighting: Annotated[Weighting | None, Option(help="Learned weights need --gold.")] = None
    goal: Annotated[Goal | None, Option(help="Of a tuned threshold [default: accuracy]")] = None


@with_option_groups
def command(
    settings: Settings,
    runs: Runs = None,
    output: RunOutput = None,
    form: Format = None,
    recipe: Annotated[Path | None, Option(metavar="FILE", help="As written by `search`.")] = None,
    gold: Annotated[
        Path | None, Option(metavar="FILE", help="Labels to learn from, out of fold.")
    ] = None,
    missing: Annotated[
        Missing, Option(help="For what a run lacks: stop, skip the query, or fuse without it.")
    ] = "error",
    depth: Annotated[int | None, Option(metavar="N", help="Keep only each query's best N.")] = None,
    folds: Folds = 5,
    task: Subtask = None,
    encoding: Encoding = None,
    seed: Seed = 0,
) -> None:
    """TREC runs may hold different documents: the output has their union."""
    check_output(output, recipe, gold, *run_files(runs))
    named = bind_to_inputs(encoding, *run_files(runs))
    files = RunFile.read_all(runs or (), named)
    fusion = build_fusion(files, recipe, encoding, **vars(settings))
    labels = read_gold(gold, task, encoding) if gold else None
    fused = fuse(fusion, labels, folds, seed, missing=missing, depth=depth)
    write_run(fused, output or "-", form)
