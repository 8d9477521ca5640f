from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cqarank.arrays import Bools, Floats
from cqarank.errors import InputError
from cqarank.formats.alignment import locate_all
from cqarank.formats.run_files import read_run
from cqarank.rankers.base import Ranker
from cqarank.rankers.options import option
from cqarank.storage.encodings import Encodings
from cqarank.threads import Run, Threads


@dataclass(eq=False, kw_only=True)
class RunFile(Ranker):
    """Another system's scores and decisions, from the file given with --run NAME=FILE."""

    kind = "run"

    name: str = option("", "What a recipe calls this system")

    def __post_init__(self) -> None:
        super().__post_init__()
        self.run: Run | None = None

    @staticmethod
    def split(argument: str) -> tuple[str, str]:
        """The name and the file in NAME=FILE, or in FILE, whose stem is then the name."""
        name, equals, file = argument.partition("=")
        if not equals or Path(argument).exists():
            return stem_of(argument), argument
        return name, file

    @staticmethod
    def read(argument: str, encoding: Encodings = None) -> "RunFile":
        name, file = RunFile.split(argument)
        return RunFile.of(name, read_run(file, encoding))

    @staticmethod
    def of(name: str, run: Run) -> "RunFile":
        member = RunFile(name=name)
        member.run = run
        return member

    @property
    def label(self) -> str:
        return self.name

    @property
    def given_run(self) -> Run | None:
        return self.run

    def take_runs(self, runs: Mapping[str, Run]) -> list[str]:
        self.run = runs.get(self.name, self.run)
        return [self.name]

    def score(self, threads: Threads) -> Run:
        """Not kept, since another run may be taken at any time."""
        return self._run(threads)

    def _score(self, threads: Threads) -> Floats:
        return self._aligned(threads).scores

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return self._aligned(threads).decisions

    def _aligned(self, threads: Threads) -> Run:
        if self.run is None:
            raise InputError(f"no file for the member {self}; give --run {self.name}=FILE")
        rows = locate_all(threads.pairs, self.run.pairs, self.run.name, "give a run of this input")
        return Run(threads.pairs, self.run.scores[rows], self.run.decisions[rows])


def stem_of(file: str) -> str:
    return Path(file.removesuffix(".gz")).stem
