"""A user's own function or class, named on the command line as FILE.py:NAME or MODULE:NAME."""

import importlib
import re
import sys
import traceback
from pathlib import Path
from types import ModuleType

from cqarank.errors import InputError, suggest
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.function import Function
from cqarank.rankers.options import split_spec
from cqarank.rankers.registry import ENTRY_POINT_GROUP, installed_class
from cqarank.rankers.setting import with_options
from cqarank.storage.inputs import note_input
from cqarank.systems.own_rankers import own_ranker

_CODE = re.compile(r"\s*([^=]+\.py|\w[\w.]*):([^\W\d]\w*)\s*(?:[:,](.*))?", re.DOTALL)


class CommandLineSpec(str):
    """A spec that the user typed on the command line.

    Only such a spec may name code. A recipe or a model may come from anyone, and must not run any.
    """


def names_code(spec: str) -> bool:
    found = _CODE.fullmatch(spec)
    return found is not None and not installed_class(found[1].lower())


def ranker_of_code(spec: str) -> Ranker:
    """The ranker for a spec that `names_code`. Options may follow, as in mine.py:Mine,power=2."""
    found = _CODE.fullmatch(spec)
    if not (found and isinstance(spec, CommandLineSpec)):
        raise InputError(
            f"{spec!r} names code, which only the command line may do; give it with --ranker or, "
            "in Python, pass the function itself"
        )
    module = _imported(found[1])
    if not callable(named := getattr(module, found[2], None)):
        own = [n for n, each in vars(module).items() if callable(each) and not n.startswith("_")]
        remedy = suggest(found[2], own) if own else "define it there"
        raise InputError(f"there is no function or class {found[2]!r}; {remedy}", found[1])
    try:
        ranker = own_ranker(named() if isinstance(named, type) else named)
    except TypeError as error:
        message = f"cannot make a {found[2]} ({error}); give its arguments defaults"
        raise InputError(message, found[1]) from error
    if isinstance(ranker, Function):
        ranker.parses_keywords = True
    return with_options(ranker, split_spec(f":{found[3] or ''}")[1]).called(spec.strip())


def refuse_code(ranker: Ranker, stored: str) -> None:
    """Refuse to store a ranker that has the user's own code, which a file could never bring back.

    `stored` says what was to be written: "recipe" or "model".
    """
    for part in ranker.parts():
        if isinstance(part, Function) or names_code(part.alias_):
            raise InputError(
                f"{part} is your own code, which no {stored} may name; declare it as a class in "
                f"an entry point of {ENTRY_POINT_GROUP!r}, or give its scores with --run"
            )


def _imported(place: str) -> ModuleType:
    """Import a file or a module.

    Its folder is added to the import path, so that it can import its neighbours, and so that worker
    processes can import it.
    """
    file = Path(place).expanduser().absolute() if place.endswith(".py") else None
    if file and not file.is_file():
        raise InputError("there is no such file; check the path", place)
    folder, name = (file.parent, file.stem) if file else (Path.cwd(), place)
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        module = importlib.import_module(name)
    except Exception as error:  # It is the user's own code, which may raise anything.
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"]
        source, line = (frames[-1].filename, frames[-1].lineno) if frames else (place, None)
        message = f"cannot be imported ({type(error).__name__}: {error}); mend that, or its name"
        raise InputError(message, source, line) from error
    if file and not (module.__file__ and file.samefile(module.__file__)):
        raise InputError(f"another module is called {name} already; rename the file", place)
    note_input(*filter(None, [module.__file__]))
    return module
