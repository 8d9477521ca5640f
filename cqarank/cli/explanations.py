"""What `rerank --explain` and `rerank --report` give."""

from pathlib import Path

from cqarank.cli.options import MemberOptions
from cqarank.cli.output import emit_run
from cqarank.formats.long_json import json_line_chunks
from cqarank.formats.run_writers import RunFormat
from cqarank.rankers.base import Ranker
from cqarank.reports.explanation import explanation_tables
from cqarank.reports.pages import write_report
from cqarank.reports.ranking_page import ranking_page
from cqarank.reports.tables import print_tables
from cqarank.storage.atomic import write_chunks
from cqarank.storage.encodings import Encodings
from cqarank.threads import Dataset, Threads
from cqarank.workflows.explaining import Explanation, explain
from cqarank.workflows.ranking import ready_for


def explanation_of(
    system: Ranker, threads: Threads, options: MemberOptions, encoding: Encodings
) -> Explanation:
    fitted = ready_for(system, threads)
    return explain(fitted, threads, options.rules, options.lexicon or (), encoding)


def emit_explained(
    why: Explanation,
    dataset: Dataset,
    output: Path | None,
    form: RunFormat | None,
    report: Path | None,
    *,
    reasons: bool,
) -> None:
    """Write the report and the run, and with `reasons` the explanations too.

    In JSON Lines the explanations go with the run. Otherwise they are printed as tables.
    """
    if report:
        write_report(report, ranking_page(why.records(), why.run, dataset))
    if not reasons:
        emit_run(why.threads, why.run, output, form)
    elif form == "jsonl":
        write_chunks(json_line_chunks(why.records()), output or "-")
    else:
        if form:
            emit_run(why.threads, why.run, output, form)
        print_tables(explanation_tables(why))
