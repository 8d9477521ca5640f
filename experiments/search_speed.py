"""The search beside NumPy and ranx, and as a whole process. Name a part to run only that."""

import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np

from cqarank.combination.scaling import local_scores
from cqarank.formats.run_writers import write_runs
from cqarank.reports.tables import Table
from cqarank.search.plan import Plan
from cqarank.workflows.searching import search
from experiments.measuring import CQARANK, arabic_dev, data, process_cost, publish, seconds
from experiments.search_pools import official_runs, random_pool

MEMBERS = 16
RANKINGS = 2 * (2**MEMBERS - 1)


def some_subsets(count):
    drawn = np.random.default_rng(0).random((count, MEMBERS)) < 0.5
    return [np.flatnonzero(held) for held in drawn if held.sum() > 1]


def numpy_maps(table, relevant, subset):
    """`table` is members x queries x pairs, already scaled."""
    members = table[subset]
    for scores in (members.mean(axis=0), members.max(axis=0)):
        top = np.argsort(-scores, axis=1, kind="stable")[:, :10]
        hits = np.take_along_axis(relevant, top, axis=1)
        precisions = hits * hits.cumsum(axis=1) / np.arange(1, hits.shape[1] + 1)
        yield (precisions.sum(axis=1) / hits.sum(axis=1).clip(1)).mean()


def numpy_seconds(gold, pool, best):
    shape = (len(gold.pairs.sizes), -1)
    table = np.array([local_scores(gold.pairs, m.run.scores).reshape(shape) for m in pool])
    maps = partial(numpy_maps, table, gold.labels.relevant.reshape(shape))
    winner = [number for number, member in enumerate(pool) if member.name in best["members"]]
    assert np.isclose(max(maps(winner)), best["map"]), "NumPy does other work than the search"
    subsets = some_subsets(300)
    return seconds(lambda: [max(maps(subset)) for subset in subsets], 5) / (2 * len(subsets))


def ranx_seconds(gold, pool):
    import ranx

    def by_query(values):
        nested = {query: {} for query in gold.pairs.query_ids}
        for (query, candidate), value in zip(gold.pairs.keys, values.tolist(), strict=True):
            nested[query][candidate] = value
        return nested

    def work(subsets):
        for subset in subsets:
            for method in ("anz", "max"):
                fused = ranx.fuse([runs[member] for member in subset], "min-max", method)
                ranx.evaluate(qrels, fused, "map@10")

    qrels = ranx.Qrels(by_query(gold.labels.relevant.astype(int)))
    runs = [ranx.Run(by_query(member.run.scores)) for member in pool]
    subsets = some_subsets(8)
    with warnings.catch_warnings(action="ignore"):
        work(subsets[:1])
    return seconds(partial(work, subsets)) / (2 * len(subsets))


def rankings():
    rows = []
    for size in (9, 30, 100):
        gold, pool = random_pool(MEMBERS, size)
        work = partial(search, gold, pool, Plan(cache=False))
        best = work().top[0]
        ours = seconds(work, 3) / RANKINGS
        peers = (numpy_seconds(gold, pool, best), ranx_seconds(gold, pool))
        times = (f"{1e6 * each:,.1f}" for each in (ours, *peers))
        rows.append([f"250 x {size}", *(f"{peer / ours:,.0f}" for peer in peers), *times])
    header = ["pairs", "times NumPy", "times ranx", "search, µs", "NumPy, µs", "ranx, µs"]
    publish("speed.md", "ranking speed", Table("The time for each ranking", header, rows))


def written_pool(folder, members):
    """The arguments that search a random pool."""
    gold, pool = random_pool(members, 30)
    labels = zip(gold.pairs.keys, gold.labels.grades, strict=True)
    (folder / "gold.qrels").write_text("".join(f"{q} 0 {c} {grade}\n" for (q, c), grade in labels))
    for member in pool:
        write_runs([member.run], folder / f"{member.name}.pred")
    return [folder / "gold.qrels", *(f"--run={folder / member.name}.pred" for member in pool)]


def processes():
    official = [data("official-2016/gold.relevancy"), *(f"--run={f}" for f in official_runs())]
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The caches start empty, and so each case finds only what those above it left.
        caches = {"NUMBA_CACHE_DIR": f"{name}/kernels", "CQARANK_CACHE": f"{name}/scores"}
        cases = {
            "11 official runs, first use (compiles)": official,
            "11 official runs": official,
            "20 random runs of 250 x 30 pairs": written_pool(folder, 20),
            "": [arabic_dev()],
            "The default pool on Arabic dev, with cached scores": [arabic_dev()],
        }
        for case, arguments in cases.items():
            cost = process_cost(*CQARANK, "search", *arguments, environment=caches)
            if case:
                rows.append([case, f"{cost.seconds:.2f}", f"{cost.megabytes:,.0f}"])
    table = Table("The whole process", ["search", "seconds", "peak MB"], rows)
    publish("speed.md", "process speed", table)


if __name__ == "__main__":
    for part in (rankings, processes):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
