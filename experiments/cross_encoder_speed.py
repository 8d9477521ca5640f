"""Our cross-encoder beside a default `CrossEncoder.predict`, on the same pairs of Arabic dev.

python -m experiments.cross_encoder_speed [THREADS]
"""

import sys
import time

import numpy as np
import torch
from sentence_transformers import CrossEncoder

from cqarank.evaluation.metrics import average_precisions
from cqarank.evaluation.significance import paired_p_value
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.registry import parse_spec
from cqarank.reports.tables import Table, p_value, percent
from experiments.measuring import arabic_dev, publish

TOKENS = (112, 320)


def main(count: int = 250) -> None:
    torch.set_num_threads(1)
    dev = read_dataset(arabic_dev()).take(np.arange(count))
    threads = dev.threads
    ours = [parse_spec(f"cross-encoder:cache=false,tokens={n}").fit(threads) for n in TOKENS]
    theirs = CrossEncoder(ours[0].model_)
    ours[0].score(threads.take([0]))  # Neither is timed while it loads.
    pairs = [(t.query, f"{c.question} {c.answer}") for t in threads for c in t.candidates]
    scorers = {
        f"cross-encoder:tokens={each.tokens}": lambda each=each: each.score(threads).scores
        for each in ours
    }
    scorers["CrossEncoder.predict"] = lambda: theirs.predict(pairs)
    times, precisions = [], []
    for score in scorers.values():
        start = time.process_time()
        precisions.append(average_precisions(threads.pairs, dev.labels.relevant, score()))
        times.append(time.process_time() - start)
    rows = [
        [
            name,
            f"{len(pairs):,}",
            f"{len(pairs) / seconds:.1f}",
            f"{times[-1] / seconds:.2f}",
            percent(own.mean()),
            p_value(paired_p_value(own, precisions[-1])),
        ]
        for name, seconds, own in zip(scorers, times, precisions, strict=True)
    ]
    header = [
        "scorer",
        "pairs",
        "pairs a CPU second",
        "times as fast",
        "MAP",
        "p of the difference",
    ]
    publish("speed.md", "cross-encoder", Table("Cross-encoder", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
