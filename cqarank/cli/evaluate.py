from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cqarank.cli.options import Encoding, Json, Seed, Subtask, print_json, run_files
from cqarank.cli.reporting import Report, check_report
from cqarank.errors import InputError
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.metric_names import parse_metric
from cqarank.formats.run_files import read_gold, read_runs
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.evaluation import evaluation_tables
from cqarank.reports.evaluation_page import evaluation_page
from cqarank.reports.pages import write_report
from cqarank.reports.tables import print_tables
from cqarank.storage.encodings import bind_to_inputs
from cqarank.workflows.evaluating import evaluate


def command(
    gold: Annotated[
        Path,
        Argument(
            metavar="GOLD",
            help="The labels: a .relevancy file, a file from `judge`, qrels or labelled threads.",
        ),
    ],
    runs: Annotated[
        list[str],
        Argument(
            metavar="[NAME=]RUN...",
            help="The runs to score. NAME= gives a run a name in the tables.",
        ),
    ],
    metrics: Annotated[
        list[str] | None,
        Option(
            "--metric",
            metavar="M",
            help="A metric to show, such as map, AP(rel=2) or nDCG@10. Repeatable.",
        ),
    ] = None,
    baseline: Annotated[
        str | None, Option(metavar="NAME", help="The run to test all others against.")
    ] = None,
    missing: Annotated[
        Missing,
        Option(
            help="What to do where a run lacks pairs: stop, skip their queries, or score them 0."
        ),
    ] = "error",
    model_labels: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="A model's labels of many queries. The few labels in GOLD then correct their "
            "bias.",
        ),
    ] = None,
    per_query: Annotated[bool, Option("--per-query", help="Show each query's figures.")] = False,
    as_json: Json = False,
    report: Report = None,
    task: Subtask = None,
    encoding: Encoding = None,
    seed: Seed = 0,
) -> None:
    """If there are several runs, their differences are tested for significance."""
    chosen, files = [parse_metric(name).name for name in metrics or ()], run_files(runs)
    check_report(report, gold, model_labels, *files)
    names = [_name_of(argument) for argument in runs]
    if len(set(names)) < len(set(runs)):
        raise InputError("two runs have one name; give each its own, as in NAME=FILE")
    labels = read_gold(gold, task, bind_to_inputs(encoding, gold))
    predicted = read_gold(model_labels, task, encoding) if model_labels else None
    read = zip(read_runs(files, encoding), names, strict=True)
    named = (replace(run, name=name) for run, name in read)
    evaluation = evaluate(
        labels, named, missing, seed, metrics=chosen, baseline=baseline, model_labels=predicted
    )
    if report:
        suffix = report.suffix.lower()
        for_paper = suffix == ".tex" or (suffix == ".md" and bool(chosen or baseline))
        paths = [name for name, argument in zip(names, runs, strict=True) if name == argument]
        page = evaluation_page(evaluation, per_query=per_query, for_paper=for_paper, paths=paths)
        write_report(report, page)
    if as_json:
        print_json([evaluation.record(run, per_query=per_query) for run in evaluation.runs])
    else:
        print_tables(evaluation_tables(evaluation, per_query=per_query))


def _name_of(argument: str) -> str:
    """The name of a run, which is its path unless it was given as NAME=FILE."""
    name, file = RunFile.split(argument)
    return file if file == argument else name
