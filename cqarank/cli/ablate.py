from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import (
    Folds,
    InputOptions,
    Json,
    SystemOptions,
    print_json,
    typed_specs,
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
from cqarank.workflows.testbeds import leaves_of


@with_option_groups
def command(
    source: Labelled,
    system: SystemOptions,
    inputs: InputOptions,
    named: Annotated[
        str | None,
        Argument(metavar="[SYSTEM]", help="Short for --preset, --recipe or --ranker."),
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(metavar="SPEC", help="A ranker to try adding, or run:name=NAME; repeat."),
    ] = None,
    metrics: Annotated[
        list[str] | None,
        Option("--metric", metavar="M", help="As map (the default) or nDCG@10; repeat."),
    ] = None,
    missing: MissingFromRuns = "error",
    folds: Folds = 5,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """Each variant is scored as by `crossval`, and tested against the whole system.

    A --run that no recipe and no --add names is a member. Runs alone are fused.
    """
    additions = named_members(typed_specs(add))
    system = _with_runs(_choosing(named, system) if named else system, additions)
    check_report(report, source, *inputs.files(), *system.files())
    ranker = system.build(inputs.encoding, beside=additions)
    labelled = read_search_input(source, leaves_of(ranker, additions), inputs.reader())
    ablation = ablate(ranker, labelled, additions, metrics or (), folds, system.seed or 0, missing)
    if report:
        write_report(report, ablation_page(ablation))
    if as_json:
        print_json(ablation.record())
    else:
        print_tables(ablation_tables(ablation))


def _choosing(named: str, system: SystemOptions) -> SystemOptions:
    if system.preset or system.recipe:
        raise InputError(f"{named} chooses the system already; drop --preset and --recipe")
    if named.lower() in preset_names():
        return replace(system, preset=named)
    if named.lower().endswith(".toml"):
        return replace(system, recipe=Path(named))
    return replace(system, ranker=[named, *(system.ranker or ())])


def _with_runs(system: SystemOptions, additions: list[Ranker]) -> SystemOptions:
    """With a member for each run that nothing names yet."""
    if system.recipe or not system.run:
        return system
    rankers = [*as_members(system.ranker or ()), *additions]
    taken = {name for ranker in rankers for part in ranker.parts() for name in part.take_runs({})}
    names = (RunFile.split(argument)[0] for argument in system.run)
    specs = [str(RunFile(name=name)) for name in names if name not in taken]
    return replace(system, ranker=[*(system.ranker or ()), *specs])
