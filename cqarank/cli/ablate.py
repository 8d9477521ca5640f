from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Folds,
    Input,
    InputOptions,
    Json,
    SystemOptions,
    print_json,
    with_option_groups,
)
from cqarank.reports.tables import print_tables
from cqarank.reports.variants import ablation_tables
from cqarank.workflows.ablating import ablate
from cqarank.workflows.systems import named_members


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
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
    ranker = system.build(inputs.encoding, beside=additions)
    dataset = inputs.reading().load(source)
    ablation = ablate(ranker, dataset, additions, metrics or (), folds, system.seed or 0)
    if as_json:
        print_json(ablation.record())
    else:
        print_tables(ablation_tables(ablation))
