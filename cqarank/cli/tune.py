from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Folds,
    InputOptions,
    Json,
    MemberOptions,
    print_json,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.cli.reporting import Report, check_report
from cqarank.cli.variants import Labelled, MissingFromRuns
from cqarank.combination.fusion import Fusion
from cqarank.errors import InputError
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.pages import write_report
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import TOP, tuning_page, tuning_tables
from cqarank.systems.own_code import refuse_code
from cqarank.systems.pools import build_pool
from cqarank.workflows.searching import read_search_input
from cqarank.workflows.tuning import parse_grid, tune, write_recipe


@with_option_groups
def command(
    source: Labelled,
    tries: Annotated[
        list[str],
        Option(
            "--try",
            metavar="OPTION=V1,V2",
            help="An option and the values to try for it, as in k1=0.6,1.2. Repeatable.",
        ),
    ],
    members: MemberOptions,
    inputs: InputOptions,
    objective: Annotated[
        str | None,
        Option(
            metavar="M",
            help="The metric to raise, such as f1 or nDCG@10. The default is map, or AP for TREC "
            "runs and qrels.",
        ),
    ] = None,
    missing: MissingFromRuns = "error",
    folds: Folds = 5,
    top: Annotated[int, Option(min=1, metavar="N", help="How many settings to show.")] = TOP,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="RECIPE", help="Write the best result to this recipe file."
        ),
    ] = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """Every combination of the values is tried. In a preset, a value goes to each part that has
    that option.

    Several rankers or runs are fused. You can then try the fusion's own options, such as scoring.
    """
    if not (members.ranker or members.run):
        raise InputError("there is nothing to tune; give one --ranker, or several, or --run files")
    read = [source, *inputs.files(), *members.files()]
    check_output(output, *read)
    check_report(report, output, *read)
    grid, named = parse_grid(tries), inputs.encoding
    files = RunFile.read_all(members.run or (), named)
    pool = build_pool(members.ranker or (), files, named, **members.shared())
    ranker = Fusion(members=pool) if len(pool) > 1 else pool[0]
    if output:
        refuse_code(ranker, "recipe")
    labelled, seed = read_search_input(source, pool, inputs.reader()), members.seed or 0
    cache = not members.no_cache
    tuning = tune(
        ranker, labelled, grid, objective, folds, seed, cache=cache, encoding=named, missing=missing
    )
    if output:
        write_recipe(tuning, output)
    if report:
        write_report(report, tuning_page(tuning, top))
    if as_json:
        print_json(tuning.record())
    else:
        print_tables(tuning_tables(tuning, top))
