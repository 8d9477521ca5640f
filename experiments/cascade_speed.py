"""`fast` and then the cross-encoder, beside the cross-encoder alone, on a sample of Arabic dev.

python -m experiments.cascade_speed [THREADS]
"""

import sys
import time

import numpy as np
import torch

from cqarank.evaluation.metrics import average_precisions
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, percent
from cqarank.systems.building import build_system
from cqarank.workflows.ranking import rerank
from experiments.measuring import arabic_dev, publish


def main(count: int = 10) -> None:
    torch.set_num_threads(1)
    dev = read_dataset(arabic_dev())
    *chosen, spare = np.random.default_rng(0).permutation(len(dev.threads))[: count + 1]
    systems = {
        "cross-encoder": build_system(rankers="cross-encoder", cache=False),
        "fast, then cross-encoder": build_system(then="cross-encoder", depth=10, cache=False),
        "fast": build_system(),
    }
    # None is timed while it loads its libraries, lists and model.
    rerank(build_system(then="cross-encoder", depth=1, cache=False), dev.threads.take([spare]))
    times, rows = [], []
    for name, system in systems.items():
        sample, start = dev.take(np.array(chosen)), time.process_time()
        run = rerank(system, sample.threads)
        times.append(time.process_time() - start)
        figure = percent(average_precisions(run.pairs, sample.labels.relevant, run.scores).mean())
        share = f"{times[-1] / times[0]:.1%}"
        rows.append([name, f"{len(run.pairs):,}", f"{times[-1]:.1f}", share, figure])
    header = ["system", "pairs", "CPU seconds", "share", f"MAP on {count} threads"]
    publish("speed.md", "cascade", Table("Cascade", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
