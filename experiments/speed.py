"""Time and peak memory of every command and ranker, through each interface, for docs/speed.md.

python -m experiments.speed [peer] [rankers] [commands] [streaming]
"""

import json
import statistics
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import cqarank
from cqarank.api import as_ranker
from cqarank.formats.json_lines import thread_objects
from cqarank.formats.thread_files import read_dataset
from cqarank.rankers.bases.neural import NeuralRanker
from cqarank.rankers.registry import atomic_kinds
from cqarank.reports.tables import Table
from cqarank.workflows.systems import preset_names
from experiments.enlarging import write_copies
from experiments.measuring import (
    CQARANK,
    Cost,
    arabic_dev,
    process_cost,
    publish,
    seconds,
    side_by_side,
)
from experiments.server_speed import encoded, post, serving

SCRATCH = tempfile.TemporaryDirectory()
THREADS_TIMED = 9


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


def shown(cost: Cost | None) -> str:
    return "" if cost is None else f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"


def growth(small: Cost | None, large: Cost | None) -> str:
    return f"{large.seconds / small.seconds:.1f}" if small and large else ""


def peer() -> None:
    plain, rerank = "lxml + PyStemmer + bm25s script", [*CQARANK, "rerank", arabic_dev()]
    costs = side_by_side(
        {
            plain: [sys.executable, "-m", "experiments.plain_bm25s", arabic_dev()],
            "rerank --ranker bm25": [*rerank, "--ranker=bm25"],
            "rerank (fast)": rerank,
            "--help": [*CQARANK, "--help"],
        },
        repeats=7,
    )
    rows = [
        [name, f"{time:.2f}", f"{memory:.0f}", f"{time / costs[plain].seconds:.2f}"]
        for name, (time, memory) in costs.items()
    ]
    header = ["process", "seconds", "peak MB", "share of the script's time"]
    publish("speed.md", "peer", Table("Arabic dev", header, rows))


def rankers() -> None:
    names = [name for name in (*preset_names(), *atomic_kinds()) if name not in ("run", "service")]
    rows = [ranker_row(name) for name in names if name != "paper-contrastive"]
    header = ["system", *sizes(), "growth", "Python, ms a thread", "HTTP, ms a thread"]
    publish("speed.md", "rankers", Table("Rankers", header, rows))


def ranker_row(name: str) -> list[str]:
    system = as_ranker(name)
    choice = [f"--{'preset' if name in preset_names() else 'ranker'}={name}"]
    if system.needs_labels:
        choice = [f"--model={model(*choice)}"]
        system = cqarank.load_model(choice[0].partition("=")[2])
    else:
        system = cqarank.build_system(
            **{"preset": name} if name in preset_names() else {"rankers": [name]}, cache=False
        )
    # On a CPU, the neural rankers take minutes for dev, and simply go on at their rate a thread.
    neural = any(isinstance(part, NeuralRanker) for part in system.parts())
    one, *larger = sizes().values()
    costs = [process_cost(*CQARANK, "rerank", one, *choice)]
    costs += [None if neural else process_cost(*CQARANK, "rerank", p, *choice) for p in larger]
    some = dev().take(list(range(THREADS_TIMED)))
    pairs = cqarank.read(write_copies(some, 1, scratch("some.jsonl")))
    python = [seconds(partial(cqarank.rerank, f, system)) for _, f in pairs.groupby("query_id")]
    with serving("--api-only", *choice) as server, server.connect() as connection:
        bodies = encoded(list(thread_objects(some)))
        http = [seconds(partial(post, connection, "/rerank", body)) for body in bodies]
    medians = (f"{1000 * statistics.median(times):,.0f}" for times in (python, http))
    row = [name, *map(shown, costs), growth(*costs[1:]), *medians]
    print(*row, sep=" | ", file=sys.stderr)
    return row


def commands() -> None:
    def command_lines(source: Path) -> dict[str, list[object]]:
        run, other, index = (source.with_suffix(s) for s in (".pred", ".bm25.pred", ".index"))
        process_cost(*CQARANK, "rerank", source, "--ranker=bm25", "-o", other)
        question = json.loads(source.read_text("utf-8").partition("\n")[0])["query"]
        return {
            "rerank --model": ["rerank", source, "--model", model(), "-o", run],
            "rerank --explain": ["rerank", source, "--explain", "--format=jsonl"],
            "evaluate": ["evaluate", source, run, other],
            "fuse": ["fuse", "--run", run, "--run", other, "-o", scratch("fused.pred")],
            "train": ["train", source, "-o", source.with_suffix(".model")],
            "crossval": ["crossval", source],
            "search": ["search", source],
            "rules stats": ["rules", "stats", source],
            "answers": ["answers", source, "--json"],
            "index": ["index", source, "-o", index],
            "ask": ["ask", index, question],
        }

    table: dict[str, list[Cost | None]] = {}
    for size, source in sizes().items():
        for name, arguments in command_lines(source).items():
            unfoldable = size == "one thread" and name in ("crossval", "search")
            cost = None if unfoldable else process_cost(*CQARANK, *arguments)
            table.setdefault(name, []).append(cost)
    rows = [[name, *map(shown, costs), growth(*costs[1:])] for name, costs in table.items()]
    publish("speed.md", "commands", Table("Commands", ["command", *sizes(), "growth"], rows))


def streaming() -> None:
    source = write_copies(dev(), 100, scratch("hundred.jsonl"))
    rerank = [*CQARANK, "rerank", source, "--model", model(), "-o", scratch("hundred.pred")]
    rows = [[str(jobs), shown(process_cost(*rerank, "--jobs", jobs))] for jobs in (1, 2)]
    header = ["jobs", f"{100 * len(dev().threads.pairs):,} pairs, {source.stat().st_size >> 20} MB"]
    publish("speed.md", "streaming", Table("100 x dev", header, rows))


if __name__ == "__main__":
    for part in (peer, rankers, commands, streaming):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
