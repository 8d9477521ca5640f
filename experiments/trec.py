"""Evaluating and searching the twelve Robust 2003 runs. Name a part to run only that."""

import subprocess
import sys
import tempfile
from itertools import combinations, product

from cqarank.evaluation.metric_names import FOR_TREC
from cqarank.formats.run_files import read_gold
from cqarank.rankers.given.run_file import RunFile
from cqarank.reports.search import CHOICE_TITLES
from cqarank.reports.tables import Table, p_value, percent, percent_range
from cqarank.search.plan import Plan
from cqarank.workflows.evaluating import judge_run
from cqarank.workflows.fusing import build_fusion, fuse
from cqarank.workflows.searching import search
from experiments.measuring import CQARANK, ROOT, data, process_cost, publish, side_by_side

RELEASE = "ae97ded"


def robust():
    folder = data("trec/robust03")
    return str(folder / "qrels.gz"), sorted(map(str, folder.glob("*.run.gz")))


def agreement():
    """Every subset of five runs, on every topic, beside `fuse` and then `evaluate`."""
    qrels, files = robust()
    gold, pool = read_gold(qrels), RunFile.read_all(files[1::2][:4] + files[-2:-1])
    subsets = [each for size in range(len(pool)) for each in combinations(pool, size + 1)]
    fused = {
        (" + ".join(member.name for member in subset), scoring): judge_run(
            gold, fuse(build_fusion(subset, scoring=scoring)), FOR_TREC
        ).metrics()
        for subset, scoring in product(subsets, ["ave", "max"])
    }
    for objective in FOR_TREC:
        found = search(gold, pool, Plan(objective=objective)).frame()
        values = found.set_index(["members", "scoring"])[objective]
        gap = max(abs(values[key] - metrics[objective]) for key, metrics in fused.items())
        print(f"{objective}: {len(fused)} combinations differ by at most {gap:.1e}")
        assert gap < 1e-9


def quality():
    qrels, files = robust()
    gold, pool, rows = read_gold(qrels), RunFile.read_all(files), []
    for objective in ("AP", "AP@1000", "nDCG@10"):
        for way, outcome in search(gold, pool, Plan(objective=objective)).outcomes.items():
            figures = map(percent, (outcome.in_sample[objective], outcome.held_out[objective]))
            p = "" if way == "single" else p_value(outcome.p)
            rows.append(
                [
                    objective,
                    CHOICE_TITLES[way],
                    *figures,
                    percent_range(outcome.intervals[objective]),
                    p,
                ]
            )
    header = ["objective", "choice", "in sample", "held out", "95% interval", "p"]
    publish("results.md", "robust search", Table("Twelve Robust runs (%)", header, rows))


def released_source(folder):
    """Unpack the last release into the folder, and return the command that runs it."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    # -P keeps the working directory, and so today's source, off the path.
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-P", "-m", "cqarank"]


def speed():
    qrels, files = robust()
    peer = [sys.executable, "experiments/plain_ir_measures.py"]
    commands = {"an ir_measures script": peer, "evaluate": [*CQARANK, "evaluate"]}
    evaluating = side_by_side({name: [*each, qrels, *files] for name, each in commands.items()}, 3)
    arguments = ["search", qrels, *(f"--run={file}" for file in files)]
    with tempfile.TemporaryDirectory() as folder:
        versions = {f"search, at commit {RELEASE}": released_source(folder), "search": CQARANK}
        for command in versions.values():
            process_cost(*command, *arguments[:4])  # Two runs are enough to compile the kernel.
        searching = side_by_side({name: [*each, *arguments] for name, each in versions.items()}, 3)
    rows = []
    for costs in (evaluating, searching):
        first = next(iter(costs.values()))
        for name, (seconds, megabytes) in costs.items():
            ratio = first.seconds / seconds
            rows.append([name, f"{seconds:.2f}", f"{megabytes:,.0f}", f"{ratio:.2f}"])
    table = Table("The whole process", ["command", "seconds", "peak MB", "times as fast"], rows)
    publish("speed.md", "robust speed", table)


if __name__ == "__main__":
    for part in (agreement, quality, speed):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
