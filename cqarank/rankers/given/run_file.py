from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cqarank.arrays import Floats
from cqarank.errors import InputError
from cqarank.formats.alignment import in_order_of, locate_all
from cqarank.formats.run_files import read_runs
from cqarank.rankers.base import Ranker, top_quartile
from cqarank.rankers.options import option
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import unpacked_name
from cqarank.threads import Run, Threads


@dataclass(eq=False, kw_only=True)
class RunFile(Ranker):
    """Another system's scores and decisions, from the file given with --run NAME=FILE."""

    kind = "run"

    name: str = option("", "What a recipe calls this system")

    kept_: Run | None = field(default=None, init=False, repr=False)
    """Scores that came from no file, and so are saved with a model. A --run replaces them."""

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
        return RunFile.read_all([argument], encoding)[0]

    @staticmethod
    def read_all(arguments: Sequence[str], encoding: Encodings = None) -> list["RunFile"]:
        named = list(map(RunFile.split, arguments))
        runs = read_runs([file for _, file in named], encoding)
        return [RunFile.of(name, run) for (name, _), run in zip(named, runs, strict=True)]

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
        return self.run or self.kept_

    def take_runs(self, runs: Mapping[str, Run]) -> list[str]:
        self.run = runs.get(self.name, self.run)
        return [self.name]

    def score(self, threads: Threads) -> Run:
        """Look up each pair's score. It is not cached, since `take_runs` may replace the run."""
        if (given := self.given_run) is None:
            raise InputError(f"no file for the member {self}; give --run {self.name}=FILE")
        run = replace(in_order_of(threads.pairs, given), name=str(self))
        if not run.retrieved.all():
            locate_all(threads.pairs, given.pairs, given.name, "give a run of this input")
        if run.decided:
            return run
        return replace(run, decisions=top_quartile(run.pairs, run.scores), decided=True)

    def _score(self, threads: Threads) -> Floats:
        return self.score(threads).scores


def stem_of(file: str) -> str:
    return Path(unpacked_name(file)).stem
