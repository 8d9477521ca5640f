from pathlib import Path
from typing import Annotated

from typer import Option

from cqarank.cli.options import (
    Format,
    Input,
    InputOptions,
    Jobs,
    Model,
    RunOutput,
    Scheduler,
    SystemOptions,
    with_option_groups,
)
from cqarank.cli.output import check_output, choose_format, emit_run
from cqarank.errors import warn
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat, write_chunks, write_runs
from cqarank.rankers.base import Ranker
from cqarank.reports.tables import print_tables
from cqarank.threads import Dataset
from cqarank.workflows.executors import open_mapper
from cqarank.workflows.ranking import rerank
from cqarank.workflows.streaming import rerank_file

Explain = Annotated[
    bool, Option("--explain", help="Show each member's part, and the terms and rules that matched.")
]


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    output: RunOutput = None,
    form: Format = None,
    model: Model = None,
    explain: Explain = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Without --model, the system fits itself on the input's text. It never reads labels."""
    check_output(output, source, system.recipe, *inputs.files())
    form = choose_format(output, form, readable=explain)
    ranker, reading = system.build(model), inputs.reading()
    if form and not explain:
        with open_mapper(jobs, scheduler) as mapper:
            write_runs(rerank_file(ranker, source, reading, mapper), output or "-", form)
        return
    if jobs != 1 or scheduler:
        warn("rankings to read are made in this process; --jobs and --scheduler serve a plain -o")
    dataset = reading.load(source)
    if explain:
        _explain(ranker, dataset, system, output, form)
    else:
        emit_run(dataset.threads, rerank(ranker, dataset.threads), output, form)


def _explain(
    ranker: Ranker,
    dataset: Dataset,
    system: SystemOptions,
    output: Path | None,
    form: RunFormat | None,
) -> None:
    """JSON Lines hold the explanation. Other runs cannot, so it is printed beside them."""
    from cqarank.reports.explanation import explanation_tables
    from cqarank.workflows.explaining import explain
    from cqarank.workflows.ranking import ready_for

    threads = dataset.threads
    explanation = explain(ready_for(ranker, threads), threads, system.rules, system.lexicon or ())
    if form == "jsonl":
        write_chunks(map(json_line, explanation.records()), output or "-")
        return
    if form:
        write_runs([explanation.run], output or "-", form)
    print_tables(explanation_tables(explanation))
