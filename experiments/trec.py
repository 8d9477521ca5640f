"""Evaluating and searching the twelve Robust 2003 runs. Name a part to run only that."""

import sys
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
from experiments.measuring import CQARANK, data, process_cost, publish, side_by_side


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


def speed():
    qrels, files = robust()
    peer = [sys.executable, "experiments/plain_ir_measures.py"]
    costs = side_by_side(
        {
            "an ir_measures script": [*peer, qrels, *files],
            "evaluate": [*CQARANK, "evaluate", qrels, *files],
        }
    )
    searching = [*CQARANK, "search", qrels, *(f"--run={file}" for file in files)]
    process_cost(*searching[:-10])  # Compiles the kernel.
    costs["search: AP of 4,095 subsets, two scorings each"] = process_cost(*searching)
    rows = [[name, f"{cost.seconds:.2f}", f"{cost.megabytes:,.0f}"] for name, cost in costs.items()]
    table = Table("The whole process", ["command", "seconds", "peak MB"], rows)
    publish("speed.md", "robust speed", table)


if __name__ == "__main__":
    for part in (agreement, quality, speed):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
