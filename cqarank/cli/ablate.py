from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import (
    Folds,
    Input,
    InputOptions,
    Json,
    SystemOptions,
    print_json,
    with_option_groups,
)
from cqarank.errors import InputError
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import ablation_tables
from cqarank.workflows.ablating import ablate
from cqarank.workflows.recipes import preset_names
from cqarank.workflows.systems import named_members


@with_option_groups
def command(
    source: Input,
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
    folds: Folds = 5,
    as_json: Json = False,
) -> None:
    """Each variant is scored as by `crossval`, and tested against the whole system."""
    additions = named_members(add or ())
    system = _choosing(named, system) if named else system
    ranker = system.build(inputs.encoding, beside=additions)
    dataset = inputs.reading().load(source)
    ablation = ablate(ranker, dataset, additions, metrics or (), folds, system.seed or 0)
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
