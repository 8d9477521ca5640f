from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Folds,
    Input,
    InputOptions,
    Json,
    MemberOptions,
    print_json,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.errors import InputError
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import TOP, tuning_tables
from cqarank.workflows.pools import build_pool
from cqarank.workflows.tuning import parse_grid, tune, write_recipe


@with_option_groups
def command(
    source: Input,
    tries: Annotated[
        list[str], Option("--try", metavar="OPTION=V1,V2", help="An option's values; repeat.")
    ],
    members: MemberOptions,
    inputs: InputOptions,
    objective: Annotated[str, Option(metavar="M", help="As map, f1 or nDCG@10.")] = "map",
    folds: Folds = 5,
    top: Annotated[int, Option(min=1, metavar="N", help="How many settings to show.")] = TOP,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="RECIPE", help="Write the best recipe.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Every combination of the values is tried. A preset's go to each part with that option."""
    if len(members.ranker or ()) != 1 or members.run:
        raise InputError("tune takes one --ranker, a spec or a preset's name, and no --run")
    check_output(output, source, *inputs.files(), *members.files())
    grid = parse_grid(tries)
    [ranker] = build_pool(members.ranker or (), [], inputs.encoding, **members.shared())
    dataset, seed = inputs.reading().load(source), members.seed or 0
    cache, named = not members.no_cache, inputs.encoding
    tuning = tune(ranker, dataset, grid, objective, folds, seed, cache=cache, encoding=named)
    if output:
        write_recipe(tuning, output)
    if as_json:
        print_json(tuning.record())
    else:
        print_tables(tuning_tables(tuning, top))
