from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import (
    Folds,
    InputOptions,
    Json,
    SystemOptions,
    command_line_specs,
    print_json,
    with_option_groups,
)
from cqarank.cli.reporting import Report, check_report
from cqarank.cli.variants import Labelled, MissingFromRuns
from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.pages import write_report
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import ablation_page, ablation_tables
from cqarank.systems.building import named_members
from cqarank.systems.recipes import as_members, preset_names
from cqarank.workflows.ablating import ablate
from cqarank.workflows.searching import read_search_input
from cqarank.workflows.variant_scoring import fused_members


@with_option_groups
def command(
    source: Labelled,
    system: SystemOptions,
    inputs: InputOptions,
    named: Annotated[
        str | None,
        Argument(
            metavar="[SYSTEM]",
            help="The system to examine. This is short for --preset, --recipe or --ranker.",
        ),
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(
            metavar="SPEC",
            help="A ranker to try adding. For a --run, write run:name=NAME. Repeatable.",
        ),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option(
            "--metric",
            metavar="M",
            help="A metric to compare, such as nDCG@10. The default is map. Repeatable.",
        ),
    ] = None,
    missing: MissingFromRuns = "error",
    folds: Folds = 5,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """The system is scored without each of its members, and with each --add. Each variant is
    scored as by `crossval`, and is tested against the whole system.

    A --run becomes a member, unless a recipe or an --add names it. If there are only runs, they
    are fused.
    """
    additions = named_members(command_line_specs(add))
    system = _with_runs(_choosing(named, system) if named else system, additions)
    check_report(report, source, *inputs.files(), *system.files())
    ranker = system.build(inputs.encoding, beside=additions)
    labelled = read_search_input(source, fused_members(ranker, additions), inputs.reader())
    ablation = ablate(ranker, labelled, additions, metrics or (), folds, system.seed or 0, missing)
    if report:
        write_report(report, ablation_page(ablation))
    if as_json:
        print_json(ablation.record())
    else:
        print_tables(ablation_tables(ablation))


def _choosing(named: str, system: SystemOptions) -> SystemOptions:
    """The options with SYSTEM as their preset, their recipe or their first ranker."""
    if system.preset or system.recipe:
        raise InputError(f"{named} chooses the system already; drop --preset and --recipe")
    if named.lower() in preset_names():
        return replace(system, preset=named)
    if named.lower().endswith(".toml"):
        return replace(system, recipe=Path(named))
    return replace(system, ranker=[named, *(system.ranker or ())])


def _with_runs(system: SystemOptions, additions: list[Ranker]) -> SystemOptions:
    """The options with a further member for each --run that nothing names yet."""
    if system.recipe or not system.run:
        return system
    rankers = [*as_members(system.ranker or ()), *additions]
    taken = {name for ranker in rankers for part in ranker.parts() for name in part.take_runs({})}
    names = (RunFile.split(argument)[0] for argument in system.run)
    specs = [str(RunFile(name=name)) for name in names if name not in taken]
    return replace(system, ranker=[*(system.ranker or ()), *specs])
