"""The answer, type and popularity rankers on Arabic dev: alone, in a pool, and added to `fast`."""

import time

import numpy as np

from cqarank.combination.ensemble import cross_validated
from cqarank.combination.learned import Learned
from cqarank.evaluation.metrics import QueryResults, judge
from cqarank.evaluation.significance import paired_p_value
from cqarank.formats.run_files import gold_of
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.base import Ranker
from cqarank.rankers.registry import parse_spec
from cqarank.reports.tables import Table, p_value, percent
from cqarank.search.plan import Plan
from cqarank.threads import Dataset, Threads
from cqarank.workflows.ranking import rerank
from cqarank.workflows.searching import search
from cqarank.workflows.systems import load_preset
from experiments.measuring import arabic_dev, publish

NEW = ["expansion", "passage", "entailment", "qtype", "popularity", "popularity:shared=true"]
REPEATS = 5
PAGE = "results.md"


def repeated(dev: Dataset, members: list[Ranker], **options: object) -> QueryResults:
    """The mean of several 5-fold cross-validations of the combiner over these fitted members."""
    # The members join after fitting, so that they keep the scores that they have computed.
    system = Learned(members=[], order="ignore", **options).fit(dev.threads)
    system.members = members
    runs = (cross_validated(system, dev.threads, dev.labels, 5, seed) for seed in range(REPEATS))
    return QueryResults.average([judge(gold_of(dev), run.scores, run.decisions) for run in runs])


def cpu_seconds(spec: str, threads: Threads) -> float:
    """What fitting and scoring cost once `fast` has analysed the text."""
    fresh = threads.take(range(len(threads)))
    rerank(load_preset("fast"), fresh)
    start = time.process_time()
    rerank(parse_spec(spec), fresh)
    return time.process_time() - start


def ranker_table(dev: Dataset, fast: list[Ranker]) -> Table:
    # Plain BM25 is the control for `expansion` and `passage`.
    specs = ["bm25", *NEW]
    pool = [parse_spec(spec) for spec in (*specs, *map(str, fast))]
    members = search(dev, pool, Plan(scorings=["ave"])).members
    base, rows = repeated(dev, fast), []
    for spec, member in zip(specs, members, strict=False):
        joined = repeated(dev, [*fast, parse_spec(spec).fit(dev.threads)])
        gain = f"{100 * (joined.ap - base.ap).mean():+.2f}"
        costs = (f"{cpu_seconds(spec, t):.3f}" for t in (dev.threads, dev.threads.take([0])))
        tested = p_value(paired_p_value(joined.ap, base.ap))
        rows.append([spec, percent(member.map), percent(member.shapley), gain, tested, *costs])
    shapley = np.mean([member.shapley for member in members[len(specs) :]])
    rows.append(["fast", percent(base.ap.mean()), f"{percent(shapley)} a member", "", "", "", ""])
    header = ["ranker", "MAP", "Shapley", "added to fast", "p", "CPU s, dev", "CPU s, one thread"]
    return Table("Arabic dev", header, rows)


def threshold_table(dev: Dataset, fast: list[Ranker]) -> Table:
    rows = []
    for goal in ("accuracy", "f1"):
        for name, per_type in (("one", False), ("one for each type", True)):
            metrics = repeated(dev, fast, decide=goal, per_type=per_type).metrics()
            rows.append([goal, name, percent(metrics["accuracy"]), percent(metrics["f1"])])
    return Table("Thresholds", ["decide", "thresholds", "accuracy", "F1"], rows)


def main() -> None:
    dev = read_dataset(arabic_dev())
    fast = [member.fit(dev.threads) for member in load_preset("fast").members]
    publish(PAGE, "answer rankers", ranker_table(dev, fast))
    publish(PAGE, "type thresholds", threshold_table(dev, fast))


if __name__ == "__main__":
    main()
