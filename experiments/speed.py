"""Time and peak memory of the commands and rankers, for docs/speed.md.

python -m experiments.speed [peer] [rankers] [commands] [streaming]
"""

import statistics
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import cqarank
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.bases.neural import NeuralRanker
from cqarank.rankers.registry import atomic_kinds
from cqarank.reports.tables import Table
from experiments.enlarging import write_copies
from experiments.labelled_sets import labelled
from experiments.measuring import (
    CQARANK,
    Cost,
    arabic_dev,
    process_cost,
    publish,
    seconds,
    side_by_side,
    typical_cost,
)
from experiments.ranker_speed import GENSIM

SCRATCH = tempfile.TemporaryDirectory()
THREADS_TIMED = 9
# Timed beside their peers, or costing no more than reading the file.
ELSEWHERE = ("bm25", "lucene", *GENSIM, "dense", "cross-encoder", "order", "comment", "length")
# These need another file or a server.
UNTIMED = ("run", "service", "llm", "fact")


def scratch(name: str) -> Path:
    return Path(SCRATCH.name, name)


@cache
def dev():
    return read_dataset(arabic_dev())


@cache
def sizes() -> dict[str, Path]:
    """All are JSON Lines, so that they differ only in size."""
    return {
        "one thread": write_copies(dev().take([0]), 1, scratch("one.jsonl")),
        "dev": write_copies(dev(), 1, scratch("dev.jsonl")),
        "10 x dev": write_copies(dev(), 10, scratch("ten.jsonl")),
    }


@cache
def model(*choice: str) -> Path:
    folder = scratch(f"model{''.join(choice)}")
    process_cost(*CQARANK, "train", arabic_dev(), "-o", folder, *choice)
    return folder


def shown(cost: Cost | None, digits: int = 1) -> str:
    return "" if cost is None else f"{cost.seconds:.{digits}f} s, {cost.megabytes:,.0f} MB"


def growth(small: Cost | None, large: Cost | None) -> str:
    return f"{large.seconds / small.seconds:.1f}" if small and large else ""


def peer() -> None:
    """Dev is the gzipped XML, which the script reads."""
    one, dev_lines, ten = sizes().values()
    ours = {"bm25": ["--ranker=bm25"], "fast": []}
    script = {
        "lxml + PyStemmer + bm25s script": [
            sys.executable,
            "-m",
            "experiments.plain_bm25s",
            arabic_dev(),
        ]
    }

    def reranking(source: Path) -> dict[str, list[object]]:
        return {name: [*CQARANK, "rerank", source, *choice] for name, choice in ours.items()}

    whole, alone = (
        side_by_side(script | reranking(arabic_dev()), 7),
        side_by_side(reranking(one), 15),
    )
    small, large = (side_by_side(reranking(source), 3) for source in (dev_lines, ten))
    plain = whole[next(iter(script))].seconds
    rows = [
        [
            name,
            f"{alone[name].seconds:.2f} s" if name in alone else "",
            shown(cost, digits=2),
            f"{cost.seconds / plain:.2f}",
            growth(small.get(name), large.get(name)),
        ]
        for name, cost in whole.items()
    ]
    header = ["process", "one thread", "dev", "share of the script's time", "growth"]
    publish("speed.md", "peer", Table("Arabic dev", header, rows))


def rankers() -> None:
    names = [name for name in atomic_kinds() if name not in ELSEWHERE + UNTIMED]
    rows = [ranker_row(name) for name in ("best", *names)]
    header = ["system", "one thread", "dev", "growth", "Python, ms a thread"]
    publish("speed.md", "rankers", Table("Rankers", header, rows))


def ranker_row(name: str) -> list[str]:
    system, choice = cqarank.build_system(rankers=name, cache=False), [f"--ranker={name}"]
    if system.needs_labels:
        folder = model(*choice)
        system, choice = cqarank.load_model(folder), [f"--model={folder}"]
    # On a CPU, the neural rankers take minutes for dev, and simply go on at their rate a thread.
    neural = any(isinstance(part, NeuralRanker) for part in system.parts())
    some = (labelled("B dev") if name == "best" else dev()).take(list(range(THREADS_TIMED)))
    one = write_copies(some.take([0]), 1, scratch("first.jsonl"))
    costs = [typical_cost(*CQARANK, "rerank", one, *choice)]
    larger = list(sizes().values())[1:]
    costs += [None if neural else typical_cost(*CQARANK, "rerank", p, *choice) for p in larger]
    pairs = cqarank.read(write_copies(some, 1, scratch("some.jsonl")))
    python = [seconds(partial(cqarank.rerank, f, system)) for _, f in pairs.groupby("query_id")]
    each = f"{1000 * statistics.median(python):,.0f}"
    return [name, f"{costs[0].seconds:.1f} s", shown(costs[1]), growth(*costs[1:]), each]


def commands() -> None:
    def command_lines(source: Path) -> dict[str, list[object]]:
        run, other = (source.with_suffix(suffix) for suffix in (".pred", ".bm25.pred"))
        process_cost(*CQARANK, "rerank", source, "--ranker=bm25", "-o", other)
        return {
            "rerank": ["rerank", source],
            "rerank --model": ["rerank", source, "--model", model(), "-o", run],
            "rerank --explain": ["rerank", source, "--explain", "--format=jsonl"],
            "evaluate": ["evaluate", source, run, other],
            "fuse": ["fuse", "--run", run, "--run", other, "-o", scratch("fused.pred")],
            "train": ["train", source, "-o", source.with_suffix(".model")],
            "crossval": ["crossval", source],
            "search": ["search", source],
            "rules stats": ["rules", "stats", source],
            "answers": ["answers", source, "--json"],
        }

    table: dict[str, list[Cost | None]] = {}
    for size, source in sizes().items():
        for name, arguments in command_lines(source).items():
            unfoldable = size == "one thread" and name in ("crossval", "search")
            cost = None if unfoldable else typical_cost(*CQARANK, *arguments)
            table.setdefault(name, []).append(cost)
    rows = [[name, *map(shown, costs[:2]), growth(*costs[1:])] for name, costs in table.items()]
    header = ["command", "one thread", "dev", "growth"]
    publish("speed.md", "commands", Table("Commands", header, rows))


def streaming() -> None:
    source = write_copies(dev(), 30, scratch("thirty.jsonl"))
    rerank = [*CQARANK, "rerank", source, "--model", model(), "-o", scratch("thirty.pred")]
    rows = [[str(jobs), shown(process_cost(*rerank, "--jobs", jobs))] for jobs in (1, 2)]
    header = ["jobs", f"{30 * len(dev().threads.pairs):,} pairs, {source.stat().st_size >> 20} MB"]
    publish("speed.md", "streaming", Table("30 x dev", header, rows))


if __name__ == "__main__":
    for part in (peer, rankers, commands, streaming):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
