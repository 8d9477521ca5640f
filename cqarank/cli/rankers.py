from typing import Annotated

from typer import Argument

from cqarank.reports.rankers import describing_table, overview_tables
from cqarank.reports.tables import print_tables


def command(
    kinds: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...", help="Describe only these rankers or presets, with their options."
        ),
    ] = None,
) -> None:
    """Write a ranker's options after a colon, as in bm25:field=question,k1=1.2."""
    print_tables(map(describing_table, kinds) if kinds else overview_tables())
