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
from cqarank.cli.reporting import Report, check_report
from cqarank.errors import warn
from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import write_chunks, write_runs
from cqarank.reports.tables import print_tables
from cqarank.workflows.executors import open_mapper
from cqarank.workflows.ranking import ready_for, rerank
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
    report: Report = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Without --model, the system fits itself on the input's text. No label moves a score."""
    check_output(output, source, system.recipe, *inputs.files())
    check_report(report, output, source, *inputs.files())
    form = choose_format(output, form, readable=explain)
    ranker, reading = system.build(model), inputs.reading()
    if form and not (explain or report):
        with open_mapper(jobs, scheduler) as mapper:
            write_runs(rerank_file(ranker, source, reading, mapper), output or "-", form)
        return
    if jobs != 1 or scheduler:
        warn("rankings to read are made in this process; --jobs and --scheduler serve a plain -o")
    dataset = reading.load(source)
    threads = dataset.threads
    if not (explain or report):
        emit_run(threads, rerank(ranker, threads), output, form)
        return

    from cqarank.reports.explanation import explanation_tables
    from cqarank.reports.pages import write_report
    from cqarank.reports.ranking_page import ranking_page
    from cqarank.workflows import explaining

    why = explaining.explain(
        ready_for(ranker, threads), threads, system.rules, system.lexicon or ()
    )
    if report:
        write_report(report, ranking_page(why.records(), why.run, dataset))
    if explain and form == "jsonl":
        write_chunks(map(json_line, why.records()), output or "-")
        return
    if form or not explain:
        emit_run(threads, why.run, output, form)
    if explain:
        print_tables(explanation_tables(why))
