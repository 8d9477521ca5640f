"""What a chat model scores as `llm`, on the first threads of subtask B's dev set.

python -m experiments.llm_quality [THREADS] [SPEC]

Without a spec, it starts the small model that the tests use, and needs `llama-server`.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from cqarank.evaluation.metrics import average_precisions
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, percent
from cqarank.systems.building import build_system
from cqarank.threads import UNLABELLED
from cqarank.workflows.ranking import ready_for
from experiments.measuring import data, publish
from tests.local_llm import MODEL, serving

_SHUFFLES = 1_000


def main(count: int, spec: str) -> None:
    dev = read_dataset(data("cqa-ql/SemEval2016-Task3-CQA-QL-dev.xml.gz"), "B")
    dev = dev.take(np.arange(count))
    threads, pairs = dev.threads, dev.threads.pairs

    def figure(*runs):
        precisions = [average_precisions(pairs, dev.labels.relevant, scores) for scores in runs]
        return percent(np.mean(precisions))

    llm, fast = (ready_for(build_system(rankers=each), threads) for each in (spec, "fast"))
    ungraded = np.count_nonzero(llm.grades(threads) == UNLABELLED)
    shuffles = np.random.default_rng(0).random((_SHUFFLES, len(pairs)))
    rows = [
        [f"llm, {llm.model}", figure(llm.score(threads).scores), f"{ungraded} of {len(pairs)}"],
        ["a random order", figure(*shuffles), ""],
        ["fast", figure(fast.score(threads).scores), ""],
    ]
    header = ["ranker", f"MAP on {count} threads", "pairs with no grade"]
    publish("llm.md", "llm", Table("A chat model as a ranker", header, rows))


if __name__ == "__main__":
    with ExitStack() as stack:
        if not (chosen := "".join(sys.argv[2:])):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            url = stack.enter_context(serving(folder, context=2048))
            chosen = f"llm:url={url},model={MODEL},field=question,workers=1"
        main(int(sys.argv[1]) if sys.argv[1:] else 10, chosen)
