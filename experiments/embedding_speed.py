"""`best`'s embeddings beside a default `SentenceTransformer.encode`, on the same English texts.

python -m experiments.embedding_speed [TEXTS]
"""

import sys
import time
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from cqarank.formats.thread_files import read_dataset
from cqarank.neural.running import uses_bfloat16
from cqarank.rankers.neural.dense import Dense
from cqarank.reports.tables import Table
from cqarank.systems.building import build_system
from cqarank.text.linguistic.filler import without_formulas
from experiments.measuring import data, publish


def main(count: int = 300) -> None:
    torch.set_num_threads(1)
    threads = read_dataset(data("cqa-ql/SemEval2016-Task3-CQA-QL-dev.xml.gz"), "B").threads
    every = sorted({*without_formulas([*threads.all_questions(), *threads.texts("both")])})
    texts = [every[n] for n in np.random.default_rng(0).permutation(len(every))[:count]]
    best = build_system(preset="best", cache=False)
    ours = next(part for part in best.parts() if isinstance(part, Dense)).fit(threads)
    theirs = SentenceTransformer(ours.model_)
    embedders = {"encode, float32": partial(theirs.encode, normalize_embeddings=True)}
    # The last row is the default on this processor.
    for precision in ["float32", "bfloat16"] if uses_bfloat16() else ["float32"]:
        dense = replace(ours, precision=precision).fit(threads)
        embedders[f"dense, {precision}"] = partial(dense.embed, role="document")
    times, cosines, rows = [], [], []
    for name, embed in embedders.items():
        embed(texts[:2])  # None is timed on its first call, which loads the model.
        start = time.process_time()
        vectors = embed(texts)
        times.append(time.process_time() - start)
        cosines.append(vectors @ vectors.T)
        moved = np.abs(cosines[-1] - cosines[0]).max()
        speeds = f"{count / times[-1]:.1f}", f"{times[0] / times[-1]:.2f}"
        rows.append([name, f"{count:,}", *speeds, f"{moved:.4f}"])
    header = [
        "embedder",
        "texts",
        "texts a CPU second",
        "times as fast",
        "largest change of a score",
    ]
    publish("speed.md", "embeddings", Table("Embeddings", header, rows))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
