from dataclasses import asdict
from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Input,
    InputOptions,
    Json,
    Model,
    SystemOptions,
    print_json,
    with_option_groups,
)
from cqarank.reports.answers import answer_table
from cqarank.reports.tables import print_tables
from cqarank.workflows.answering import thread_answers


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    model: Model = None,
    top: Annotated[
        int,
        Option(
            min=1,
            metavar="N",
            help="How many values to show of each kind, such as treatments or causes.",
        ),
    ] = 5,
    all_slots: Annotated[
        bool,
        Option("--all-slots", help="Also show the kinds of value that the query does not ask for."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Only the answers that the system calls relevant are read. The best of them count most."""
    results = thread_answers(
        system.build(inputs.encoding, model, explained=True),
        inputs.reader().load(source, labelled=False).threads,
        rules=system.rules,
        lexicon=system.lexicon or (),
        encoding=inputs.encoding,
        top=top,
        all_slots=all_slots,
    )
    if as_json:
        print_json(list(map(asdict, results)))
    else:
        print_tables(map(answer_table, results))
