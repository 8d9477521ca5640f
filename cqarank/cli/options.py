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
from cqarank.systems.own_code import TypedSpec


def _checked_encodings(values: list[str] | None) -> list[str] | None:
    for file, _, _ in (option.rpartition("=") for option in bind_to_inputs(values)):
        if file != "-" and not (file and Path(file).expanduser().exists()):
            raise InputError("--encoding names this, which does not exist; check the path", file)
    return values


Input = Annotated[
    Path, Argument(metavar="INPUT", help="Threads: XML, JSON Lines, CSV, TSV or xlsx; - for stdin.")
]
RunOutput = Annotated[
    Path | None, Option("--output", "-o", help="The run to write; its suffix sets the format.")
]
Format = Annotated[RunFormat | None, Option("--format", help="The format, whatever the suffix.")]
Model = Annotated[Path | None, Option(metavar="DIR", help="A model saved by `train`.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Folds = Annotated[int, Option(min=2, help="Folds of cross-validation.")]
_SEED = Option(min=0, max=2**31 - 1, help="Seeds all that is random.")
Seed = Annotated[int, _SEED]
Encoding = Annotated[
    list[str] | None,
    Option(
        metavar="[FILE=]NAME",
        callback=_checked_encodings,
        help="Of the main input, or of any file or folder, that is not UTF-8; repeat.",
    ),
]
Subtask = Annotated[
    Task | None, Option("--task", case_sensitive=False, help="The subtask of an English XML file.")
]
Runs = Annotated[
    list[str] | None, Option("--run", metavar="[NAME=]FILE", help="Another system's run; repeat.")
]
Jobs = Annotated[int | None, Option(min=0, metavar="N", help="Cores to use; 0 is all of them.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Send the work, text included, to a Dask cluster.")
]
RulesFolder = Annotated[
    Path | None, Option("--rules", metavar="DIR", help="Rule files, in place of the shipped ones.")
]
LanguageCode = Annotated[
    str | None, Option("--language", metavar="CODE", help="The text's language, as fr.")
]
Lexicons = Annotated[
    list[Path] | None, Option("--lexicon", metavar="PATH", help="A term list or folder; repeat.")
]


@dataclass
class InputOptions:
    task: Subtask = None
    encoding: Encoding = None
    gold: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Labels for an unlabelled input.")
    ] = None
    translation: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A translated copy with the same ids.")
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
        Option(metavar="SPEC", help="A ranker, as bm25:k1=1, a preset, or FILE.py:NAME; repeat."),
    ] = None
    run: Runs = None
    corpus: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Background text to learn from; repeat.")
    ] = None
    rules: RulesFolder = None
    lexicon: Lexicons = None
    language: LanguageCode = None
    stop_words: Annotated[
        list[Path] | None, Option(metavar="FILE", help="More words to leave out; repeat.")
    ] = None
    service: Annotated[
        list[str] | None,
        Option(metavar="URL", help="Let `service` or `llm` send the text here; repeat."),
    ] = None
    seed: Annotated[int | None, _SEED] = None
    no_cache: Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")] = (
        False
    )

    def __post_init__(self) -> None:
        self.ranker = typed_specs(self.ranker)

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
    preset: Annotated[
        str | None,
        Option(metavar="NAME", help="fast (the default), best, paper, paper-contrastive."),
    ] = None
    recipe: Annotated[Path | None, Option(metavar="FILE", help="As written by `search`.")] = None
    order: Annotated[
        Literal["auto", "use", "ignore"] | None,
        Option(help="Whether to trust the search engine's order."),
    ] = None
    prior: Annotated[
        float | None, Option(metavar="SHARE", help="The expected share of relevant pairs.")
    ] = None
    decide: Annotated[
        Literal["accuracy", "f1"] | None, Option(help="What the true/false decisions aim at.")
    ] = None
    then: Annotated[
        list[str] | None, Option(metavar="SPEC", help="A second system, which rescores the top.")
    ] = None
    depth: Annotated[
        int | None, Option(min=1, metavar="K", help="How many --then rescores; 10 by default.")
    ] = None

    def files(self) -> list[Path | None]:
        return [*super().files(), self.recipe]

    def build(self, encoding: Encodings, model: Path | None = None, **more: Any) -> Ranker:
        # Commands that only read runs should not wait for the combiners.
        from cqarank.systems.building import build_system

        if self.then and self.then[1:]:
            raise InputError("give --then once; a recipe can put one cascade inside another")
        return build_system(
            preset=self.preset,
            recipe=self.recipe,
            rankers=self.ranker or (),
            model=model,
            then=typed_specs(self.then),
            depth=self.depth,
            runs=self.run or (),
            encoding=encoding,
            order=self.order,
            prior=self.prior,
            decide=self.decide,
            **self.shared(),
            **more,
        )


def typed_specs(specs: Iterable[str] | None) -> list[str]:
    """Mark specs as the command line's own, which lets them name the user's code."""
    return list(map(TypedSpec, specs or ()))


def run_files(arguments: list[str] | None) -> list[Path]:
    return [Path(RunFile.split(argument)[1]) for argument in arguments or ()]


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter, and hand the command the dataclass."""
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
