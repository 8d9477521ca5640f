"""The options that several commands share."""

import dataclasses
import functools
import inspect
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from cqarank.errors import InputError
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.semeval_xml import Task
from cqarank.formats.thread_reader import ThreadReader
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import RunFile
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.serialising import type_hints
from cqarank.systems.own_code import CommandLineSpec


def _checked_encodings(values: list[str] | None) -> list[str] | None:
    for file, _, _ in (option.rpartition("=") for option in bind_to_inputs(values)):
        if file != "-" and not (file and Path(file).expanduser().exists()):
            raise InputError("--encoding names this, which does not exist; check the path", file)
    return values


Input = Annotated[
    Path,
    Argument(
        metavar="INPUT",
        help="A thread file, in XML, JSON Lines, CSV, TSV or xlsx. Give - for standard input.",
    ),
]
RunOutput = Annotated[
    Path | None,
    Option("--output", "-o", help="The file to write the run to. Its suffix sets the format."),
]
Format = Annotated[
    RunFormat | None, Option("--format", help="The format to write, whatever the file's suffix is.")
]
Model = Annotated[
    Path | None, Option(metavar="DIR", help="The folder of a model that `train` saved.")
]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Folds = Annotated[int, Option(min=2, help="The number of folds for cross-validation.")]
_SEED = Option(min=0, max=2**31 - 1, help="The seed of everything that is random.")
Seed = Annotated[int, _SEED]
Encoding = Annotated[
    list[str] | None,
    Option(
        metavar="[FILE=]NAME",
        callback=_checked_encodings,
        help="The encoding of input that is not UTF-8. NAME alone applies to the main input, "
        "and FILE=NAME to any file or folder. Repeatable.",
    ),
]
Subtask = Annotated[
    Task | None,
    Option(
        "--task", case_sensitive=False, help="The SemEval subtask to read from an English XML file."
    ),
]
Runs = Annotated[
    list[str] | None,
    Option("--run", metavar="[NAME=]FILE", help="A run that another system made. Repeatable."),
]
Jobs = Annotated[
    int | None,
    Option(min=0, metavar="N", help="The number of cores to use. Give 0 for all of them."),
]
Scheduler = Annotated[
    str | None,
    Option(
        metavar="ADDRESS",
        help="Send the work to the Dask cluster at this address. The text is sent too.",
    ),
]
RulesFolder = Annotated[
    Path | None,
    Option(
        "--rules", metavar="DIR", help="A folder of rule files to use in place of the shipped ones."
    ),
]
LanguageCode = Annotated[
    str | None,
    Option("--language", metavar="CODE", help="The code of the text's language, such as fr."),
]
Lexicons = Annotated[
    list[Path] | None,
    Option(
        "--lexicon", metavar="PATH", help="Your own term list, or a folder of them. Repeatable."
    ),
]


@dataclass
class InputOptions:
    """The options that say how thread files are read."""

    task: Subtask = None
    encoding: Encoding = None
    gold: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A file with the input's labels. Give one for each input."),
    ] = None
    translation: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="A translated copy of the input, with the same ids. Give one for each input.",
        ),
    ] = None

    def reader(self) -> ThreadReader:
        return ThreadReader(self.task, self.encoding, self.gold or (), self.translation or ())

    def files(self) -> list[Path]:
        return [*(self.gold or ()), *(self.translation or ())]


@dataclass
class MemberOptions:
    """Rankers, and the options that go to each of them that has them."""

    ranker: Annotated[
        list[str] | None,
        Option(
            metavar="SPEC",
            help="A ranker to use: a spec such as bm25:k1=1, a preset's name, or your own code as "
            "FILE.py:NAME. Repeatable.",
        ),
    ] = None
    run: Runs = None
    corpus: Annotated[
        list[Path] | None,
        Option(metavar="PATH", help="Background text for the rankers to learn from. Repeatable."),
    ] = None
    rules: RulesFolder = None
    lexicon: Lexicons = None
    language: LanguageCode = None
    stop_words: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="A file of more words to leave out. Repeatable."),
    ] = None
    service: Annotated[
        list[str] | None,
        Option(
            metavar="URL",
            help="Allow the `service` and `llm` rankers to send the text to this address. "
            "Repeatable.",
        ),
    ] = None
    seed: Annotated[int | None, _SEED] = None
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = (
        False
    )

    def __post_init__(self) -> None:
        self.ranker = command_line_specs(self.ranker)

    def shared(self) -> dict[str, Any]:
        files = {"corpus": self.corpus, "rules": self.rules, "lexicon": self.lexicon}
        cache = False if self.no_cache else None
        files |= {"stop_words": self.stop_words}
        return files | {
            "language": self.language,
            "service": self.service or (),
            "seed": self.seed,
            "cache": cache,
        }

    def files(self) -> list[Path | None]:
        return [
            *run_files(self.run),
            *(self.corpus or ()),
            *(self.lexicon or ()),
            *(self.stop_words or ()),
            self.rules,
        ]


@dataclass
class SystemOptions(MemberOptions):
    """The options that choose a system."""

    preset: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="A shipped system: fast, best, paper or paper-contrastive. The default is fast.",
        ),
    ] = None
    recipe: Annotated[
        Path | None, Option(metavar="FILE", help="A recipe file, such as `search` writes.")
    ] = None
    order: Annotated[
        Literal["auto", "use", "ignore"] | None,
        Option(help="Whether to trust the search engine's order."),
    ] = None
    prior: Annotated[
        float | None,
        Option(metavar="SHARE", help="The share of the pairs that you expect to be relevant."),
    ] = None
    decide: Annotated[
        Literal["accuracy", "f1"] | None,
        Option(help="The metric that the true/false decisions should raise."),
    ] = None
    then: Annotated[
        list[str] | None,
        Option(
            metavar="SPEC", help="A second system, which scores each query's best candidates again."
        ),
    ] = None
    depth: Annotated[
        int | None,
        Option(
            min=1,
            metavar="K",
            help="How many of each query's candidates --then scores. The default is 10.",
        ),
    ] = None

    def files(self) -> list[Path | None]:
        return [*super().files(), self.recipe]

    def build(self, encoding: Encodings, model: Path | None = None, **more: Any) -> Ranker:
        # This is imported here, so that commands that only read runs never load the combiners.
        from cqarank.systems.building import build_system

        if self.then and self.then[1:]:
            raise InputError("give --then once; a recipe can put one cascade inside another")
        return build_system(
            preset=self.preset,
            recipe=self.recipe,
            rankers=self.ranker or (),
            model=model,
            then=command_line_specs(self.then),
            depth=self.depth,
            runs=self.run or (),
            encoding=encoding,
            order=self.order,
            prior=self.prior,
            decide=self.decide,
            **self.shared(),
            **more,
        )


def command_line_specs(specs: Iterable[str] | None) -> list[str]:
    """Mark specs as coming from the command line, which allows them to name the user's code."""
    return list(map(CommandLineSpec, specs or ()))


def run_files(arguments: list[str] | None) -> list[Path]:
    return [Path(RunFile.split(argument)[1]) for argument in arguments or ()]


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a group of options as one dataclass.

    Typer is shown each field of the dataclass as an option, and the command gets the dataclass.
    """
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        n: p.annotation for n, p in parameters.items() if dataclasses.is_dataclass(p.annotation)
    }
    flat = [parameter for name, parameter in parameters.items() if name not in groups]
    for group in groups.values():
        flat += inspect.signature(group).parameters.values()

    @functools.wraps(command)
    def gather(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in type_hints(group)})
        command(**values)

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
    gather.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    gather.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gather


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, indent=2))
