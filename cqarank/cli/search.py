from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from cqarank.cli.options import (
    Folds,
    InputOptions,
    Jobs,
    Json,
    MemberOptions,
    Scheduler,
    print_json,
    with_option_groups,
)
from cqarank.cli.output import check_output
from cqarank.cli.reporting import Report, check_report
from cqarank.combination.scaling import Scaling
from cqarank.errors import InputError
from cqarank.evaluation.coverage import Missing
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.pages import write_report
from cqarank.reports.search import search_tables
from cqarank.reports.search_page import search_page
from cqarank.reports.tables import print_tables
from cqarank.search.findings import check_enumerates
from cqarank.search.grid import PAPER_SCORINGS
from cqarank.search.plan import Plan, Strategy
from cqarank.systems.own_code import refuse_code
from cqarank.systems.pools import build_pool
from cqarank.workflows.searching import read_search_input, search, write_all, write_recipe


@dataclass
class PlanOptions:
    objective: Annotated[
        str | None,
        Option(
            metavar="M",
            help="The metric to raise, such as f1 or nDCG@10. The default is map, or AP for TREC "
            "runs and qrels.",
        ),
    ] = None
    missing: Annotated[
        Missing,
        Option(help="What to do where a run lacks a query: stop, skip the query, or score it 0."),
    ] = "error"
    scorings: Annotated[
        list[str] | None,
        Option(
            "--scoring",
            metavar="S",
            help="A way of merging scores to try: ave, max, mnz, rrf or borda. The default is "
            "both ave and max. Repeatable.",
        ),
    ] = None
    scaling: Annotated[Scaling, Option(help="How scores are scaled within a query.")] = "minmax"
    max_size: Annotated[
        int | None, Option(metavar="N", help="The most members that a combination may have.")
    ] = None
    include: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A member that every combination must have. Repeatable."),
    ] = None
    top: Annotated[int, Option(metavar="N", help="How many of the best combinations to show.")] = (
        Plan.top
    )
    strategy: Annotated[
        Strategy | None,
        Option(
            help="How to search. The default is exhaustive, unless that would take over 30 minutes."
        ),
    ] = None
    beam_width: Annotated[
        int, Option(metavar="N", help="How many combinations a beam search keeps at each step.")
    ] = Plan.beam_width
    learn_weights: Annotated[
        bool, Option("--learn-weights", help="Learn the recommended combination's weights.")
    ] = False
    tune_threshold: Annotated[
        bool,
        Option(
            "--tune-threshold",
            help="Let the recommended combination decide true or false by a tuned threshold on "
            "its score.",
        ),
    ] = False
    folds: Folds = Plan.folds
    seeds: Annotated[
        int, Option(metavar="N", help="Repeat with N seeds, and average the held-out figures.")
    ] = Plan.seeds
    jobs: Jobs = None
    scheduler: Scheduler = None

    def plan(self, members: MemberOptions) -> Plan:
        lists = {"scorings": self.scorings or PAPER_SCORINGS, "include": self.include or ()}
        settings: dict[str, Any] = vars(self) | lists
        return Plan(**settings, seed=members.seed or 0, cache=not members.no_cache)


@with_option_groups
def command(
    source: Annotated[
        Path,
        Argument(
            metavar="GOLD",
            help="Labelled threads. If there are only --run files, any gold file will do.",
        ),
    ],
    members: MemberOptions,
    options: PlanOptions,
    inputs: InputOptions,
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="RECIPE", help="Write the best result to this recipe file."
        ),
    ] = None,
    recommended: Annotated[
        Path | None,
        Option(
            metavar="RECIPE",
            help="Write the recommended combination to this recipe file. It is chosen to hold up "
            "on new threads.",
        ),
    ] = None,
    everything: Annotated[
        Path | None,
        Option("--all", metavar="CSV", help="Write the figures of every combination to this file."),
    ] = None,
    as_json: Json = False,
    report: Report = None,
) -> None:
    """With no --ranker and no --run, the members are a default pool of quick rankers."""
    plan = options.plan(members)
    if everything:
        check_enumerates(plan)
    read = [source, *inputs.files(), *members.files()]
    written = [path for path in (output, recommended, everything) if path]
    for number, path in enumerate(written):
        check_output(path, *read)
        if path.resolve() in map(Path.resolve, written[:number]):
            raise InputError("two outputs would go to this file; name another for one", path)
    check_report(report, *read, *written)
    files = RunFile.read_all(members.run or (), inputs.encoding)
    pool = build_pool(members.ranker or (), files, inputs.encoding, **members.shared())
    for member in pool if output or recommended else ():
        refuse_code(member, "recipe")
    findings = search(read_search_input(source, pool, inputs.reader()), pool, plan)
    for way, recipe in (("best", output), ("recommended", recommended)):
        if recipe:
            write_recipe(findings, recipe, way)
    if everything:
        write_all(findings, everything)
    if report:
        write_report(report, search_page(findings))
    if as_json:
        print_json(findings.record())
    else:
        print_tables(search_tables(findings))
