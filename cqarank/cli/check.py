from dataclasses import replace

from cqarank.cli.archive_options import IndexFolder
from cqarank.cli.options import Encoding, Json, Model, SystemOptions, print_json, with_option_groups
from cqarank.cli.reporting import Report, check_report
from cqarank.reports.check import check_page, check_text
from cqarank.reports.pages import write_report
from cqarank.workflows.forum.checking import check


@with_option_groups
def command(
    folder: IndexFolder,
    system: SystemOptions,
    report: Report = None,
    model: Model = None,
    as_json: Json = False,
    encoding: Encoding = None,
) -> None:
    """It needs no labels. Choose a system to see how it would rerank the posts, as in `ask`."""
    check_report(report)
    chosen = model or replace(system, seed=None, no_cache=False) != SystemOptions()
    result = check(folder, system.build(encoding, model) if chosen else None)
    if report:
        write_report(report, check_page(result, folder.name))
    if as_json:
        print_json(result)
    else:
        print(check_text(result))
