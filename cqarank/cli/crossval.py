from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Folds,
    Format,
    Input,
    InputOptions,
    Json,
    RunOutput,
    SystemOptions,
    print_json,
    with_option_groups,
)
from cqarank.cli.output import check_output, choose_format, emit_run
from cqarank.cli.reporting import Report, check_report
from cqarank.errors import InputError
from cqarank.formats.run_writers import write_runs
from cqarank.reports.pages import write_report
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import seeds_page, seeds_tables
from cqarank.workflows.ranking import crossval
from cqarank.workflows.seeds import crossval_seeds


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    output: RunOutput = None,
    form: Format = None,
    folds: Folds = 5,
    seeds: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Repeat with N seeds, and print the mean and the spread of each figure.",
        ),
    ] = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """The result is a run. Every weight is learned again inside the folds, even a preset's.

    With --seeds, --json or --report, the command prints the figures instead. The file of -o then
    gets the mean of the seeds' scores.
    """
    read = [source, *system.files(), *inputs.files()]
    check_output(output, *read)
    check_report(report, output, *read)
    measured = seeds is not None or as_json or report
    if measured and (str(output) == "-" or (form and not output)):
        raise InputError("the figures go to standard output; name a file for the run with -o")
    form = choose_format(output, form)
    ranker = system.build(inputs.encoding)
    dataset, seed = inputs.reader().load(source), system.seed or 0
    if not measured:
        emit_run(dataset.threads, crossval(ranker, dataset, folds, seed), output, form)
        return
    repeats = crossval_seeds(ranker, dataset, folds, seed, 1 if seeds is None else seeds)
    if output:
        write_runs([repeats.run], output, form)
    if report:
        write_report(report, seeds_page(repeats))
    if as_json:
        print_json(repeats.record())
    else:
        print_tables(seeds_tables(repeats))
