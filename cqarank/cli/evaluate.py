from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import Encoding, Json, Seed, Subtask, print_json
from cqarank.cli.reporting import Report, check_report
from cqarank.formats.run_files import read_gold, read_run
from cqarank.reports.evaluation import evaluation_tables
from cqarank.reports.evaluation_page import evaluation_page
from cqarank.reports.pages import write_report
from cqarank.reports.tables import print_tables
from cqarank.storage.encodings import with_main
from cqarank.workflows.evaluating import Missing, evaluate


def command(
    gold: Annotated[
        Path, Argument(metavar="GOLD", help="A .relevancy file, TREC qrels, or labelled threads.")
    ],
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Runs to score.")],
    missing: Annotated[
        Missing, Option(help="For pairs that a run lacks: stop, skip their queries, or score 0.")
    ] = "error",
    per_query: Annotated[bool, Option("--per-query", help="Show each query's figures.")] = False,
    as_json: Json = False,
    report: Report = None,
    task: Subtask = None,
    encoding: Encoding = None,
    seed: Seed = 0,
) -> None:
    """Several runs are also tested against each other."""
    check_report(report, gold, *runs)
    labels = read_gold(gold, task, with_main(encoding, gold))
    evaluation = evaluate(labels, [read_run(run, encoding) for run in runs], missing, seed)
    if report:
        write_report(report, evaluation_page(evaluation, per_query=per_query))
    if as_json:
        print_json([evaluation.record(run, per_query=per_query) for run in evaluation.runs])
    else:
        print_tables(evaluation_tables(evaluation, per_query=per_query))
