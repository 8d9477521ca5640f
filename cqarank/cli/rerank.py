from dataclasses import replace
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
from cqarank.cli.reporting import Report, check_report
from cqarank.cli.start import defer_numpy_tools
from cqarank.errors import warn
from cqarank.executors import open_mapper
from cqarank.formats.run_writers import format_of, write_runs
from cqarank.workflows.ranking import rerank
from cqarank.workflows.reranking_files import rerank_file

Explain = Annotated[
    bool,
    Option(
        "--explain",
        help="Show how much each ranker adds to a score, and the terms and rules that matched.",
    ),
]
Queries = Annotated[
    Path | None,
    Option(metavar="FILE", help="A file with the queries' texts, if INPUT is a TREC run."),
]
Documents = Annotated[
    Path | None,
    Option(metavar="FILE", help="A file with the documents' texts, if INPUT is a TREC run."),
]


@with_option_groups
def command(
    source: Input,
    system: SystemOptions,
    inputs: InputOptions,
    output: RunOutput = None,
    asked: Format = None,
    model: Model = None,
    queries: Queries = None,
    documents: Documents = None,
    explain: Explain = False,
    report: Report = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Without --model, the system first fits itself on the input's text. It never learns from the
    input's labels.
    """
    defer_numpy_tools()
    read = [source, model, queries, documents, *system.files(), *inputs.files()]
    check_output(output, *read)
    check_report(report, output, *read)
    form, explained = choose_format(output, asked, readable=explain), explain or bool(report)
    if form and documents and not asked:
        form = format_of(output or "-", decided=False)  # A TREC run comes back as one.
    ranker = system.build(inputs.encoding, model, explained=explained)
    reader = replace(inputs.reader(), queries=queries, documents=documents)
    if form and not explained:
        with open_mapper(jobs, scheduler) as mapper:
            write_runs(rerank_file(ranker, source, reader, mapper), output or "-", form)
        return
    if jobs != 1 or scheduler:
        warn("rankings to read are made in this process; --jobs and --scheduler serve a plain -o")
    dataset = reader.load(source, labelled=bool(report))
    if explained:
        # This is imported here, because the rule engine is slow to load.
        from cqarank.cli.explanations import emit_explained, explanation_of

        why = explanation_of(ranker, dataset.threads, system, inputs.encoding)
        emit_explained(why, dataset, output, form, report, reasons=explain)
    else:
        emit_run(dataset.threads, rerank(ranker, dataset.threads), output, form)
