"""The `cqarank` command: finds the subcommand, and turns errors into one line and an exit code."""

import atexit
import gc
import importlib
import io
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import cqarank
from cqarank.errors import InputError, InputWarning, without_passwords
from cqarank.storage.inputs import guarding_inputs

# Each command is the `command` of the module with its name. That is a function, or a Typer app
# if it has subcommands.
COMMANDS = {
    "rerank": "Rank each query's candidates.",
    "evaluate": "Score runs with the official metrics, beside the baselines.",
    "judge": "Label pairs in a browser or with a ranker, or merge files of labels.",
    "train": "Fit a system and save it as a model.",
    "inspect": "Show a model's parts and their weights.",
    "crossval": "Score each thread with a model that never saw its labels.",
    "search": "Find the best combination of rankers and runs.",
    "tune": "Find a ranker's best options, and measure them on held-out threads.",
    "ablate": "Measure what each member of a system adds to it.",
    "fuse": "Combine run files into one.",
    "rules": "Copy, check, test and measure rule files.",
    "qtype": "Train and use question-type classifiers.",
    "answers": "Show the treatments, causes and other values that the answers name.",
    "translate": "Translate threads into English through a service that you name.",
    "index": "Index a forum's archive of posts.",
    "update": "Add, replace and delete an index's posts.",
    "ask": "Find the posts of an index that best answer a question.",
    "duplicates": "List an index's likely duplicates, in groups.",
    "feedback": "Teach an index which posts helped, or erase what it was told.",
    "check": "Tell how good an index is, and what is wrong with it.",
    "serve": "Start the HTTP API and the workbench.",
    "rankers": "List the rankers, their options, and the presets.",
}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    # Write UTF-8 always, since a pipe on Windows or an ASCII locale could not carry Arabic.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # A command builds many small objects and few cycles, so most collections would find nothing.
    gc.set_threshold(100_000)
    # Skip the last collection at exit too, which takes a tenth of a second once SciPy is loaded.
    atexit.register(gc.freeze)
    # Turn SIGTERM into an exception, so that any half-written output is removed on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with warnings.catch_warnings(), guarding_inputs():
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = _show_warning
        try:
            _build(arguments[0] if arguments else "")(arguments, prog_name="cqarank")
        except InputError as error:
            _fail(str(error))
        except OSError as error:
            _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        except MemoryError:
            _fail("out of memory; split the input, or stream it with `rerank --model`")


class _Group(TyperGroup):
    """Hides passwords in Typer's own errors, which may quote a database's address."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            # Those errors cannot be caught by class, which differs between releases of Typer.
            if isinstance(message := vars(error).get("message"), str):
                vars(error)["message"] = without_passwords(message)
            raise


def new_group() -> typer.Typer:
    return typer.Typer(
        cls=_Group,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )


def _build(chosen: str) -> typer.Typer:
    """Only the chosen command is imported, so that none waits for another's libraries."""
    app = new_group()
    app.callback()(_top)
    for name, summary in COMMANDS.items():
        command = importlib.import_module(f"cqarank.cli.{name}").command if name == chosen else _top
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            details = command.__doc__ if name == chosen else None
            app.command(name, help=f"{summary}\n\n{details or ''}", short_help=summary)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"cqarank {cqarank.__version__}")
        raise typer.Exit


def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Rerank community question answering, Arabic medical forums first."""


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    _tell("warning", str(message))


def _fail(message: str) -> None:
    _tell("error", message)
    sys.exit(2)


def _tell(kind: str, message: str) -> None:
    # A message may quote a file, whose control characters must not reach the terminal.
    written = without_passwords(message).splitlines()
    lines = ("".join(filter(str.isprintable, line)) for line in written)
    print(f"{kind}: " + "\n".join(lines), file=sys.stderr)
