"""What the experiments share: the data, timing a whole process, and writing into the docs.

Run each from the repository's root, as in `python -m experiments.speed`.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from cqarank.reports.tables import Table
from cqarank.storage.atomic import write_text

ROOT = Path(__file__).parent.parent
CQARANK = [sys.executable, "-m", "cqarank"]

_LONG_SECONDS = 6


def data(name: str = "") -> Path:
    if "CQARANK_DATA" not in os.environ:
        sys.exit("Set CQARANK_DATA to the folder of data sets; see docs/data.md.")
    return Path(os.environ["CQARANK_DATA"]) / name


def arabic_dev() -> Path:
    return data("cqa-md/SemEval2016-Task3-CQA-MD-dev.xml.gz")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


# A child's peak memory starts at its parent's size, so a small process stands between them.
_WATCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
sys.exit(code)
"""


def process_cost(*command: object, environment: dict[str, str] | None = None) -> Cost:
    """The wall time and peak memory of a command, with an empty cache unless one is named."""
    with tempfile.TemporaryDirectory() as cache:
        variables = os.environ | {"CQARANK_CACHE": cache} | (environment or {})
        watched = [sys.executable, "-S", "-c", _WATCHER, *map(str, command)]
        done = subprocess.run(watched, env=variables, capture_output=True, text=True, cwd=ROOT)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def typical_cost(*command: object) -> Cost:
    """The median of three runs, or the only one where that is long."""
    costs = [process_cost(*command)]
    costs += [process_cost(*command) for _ in range(2 if costs[0].seconds < _LONG_SECONDS else 0)]
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def side_by_side(commands: dict[str, list[object]], repeats: int = 5) -> dict[str, Cost]:
    """Median costs. The commands take turns, so that a busy moment slows them all alike."""
    rounds = [[process_cost(*command) for command in commands.values()] for _ in range(repeats)]
    return {
        name: Cost(*map(statistics.median, zip(*costs, strict=True)))
        for name, costs in zip(commands, zip(*rounds, strict=True), strict=True)
    }


def seconds(work, repeats: int = 1) -> float:
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def publish(page: str, name: str, table: Table) -> None:
    """Print the table, and put it between `<!-- name -->` and `<!-- end -->` in a page of docs/."""
    print(table.text(), flush=True)
    path = ROOT / "docs" / page
    place = re.compile(rf"(<!-- {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    text, found = place.subn(lambda m: m[1] + table.markdown() + m[2], path.read_text("utf-8"))
    if not found:
        sys.exit(f"{path} has no <!-- {name} --> ... <!-- end --> to fill.")
    write_text(path, text)
