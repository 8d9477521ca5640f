"""Rerank community question answering, Arabic medical forums first."""

import importlib
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cqarank.api import (
        ablate,
        crossval,
        evaluate,
        fuse,
        rank,
        read,
        rerank,
        search,
        train,
        tune,
        write_run,
    )
    from cqarank.errors import InputError
    from cqarank.rankers.base import Ranker
    from cqarank.systems.building import build_system, load_model, save_model
    from cqarank.workflows.forum.checking import check
    from cqarank.workflows.forum.feedback import feedback
    from cqarank.workflows.forum.indexing import ask, index, load_archive, update

__all__ = [
    "InputError",
    "Ranker",
    "ablate",
    "ask",
    "build_system",
    "check",
    "crossval",
    "evaluate",
    "feedback",
    "fuse",
    "index",
    "load_archive",
    "load_model",
    "rank",
    "read",
    "rerank",
    "save_model",
    "search",
    "train",
    "tune",
    "update",
    "write_run",
]

_HOMES = {
    "InputError": "errors",
    "Ranker": "rankers.base",
    "build_system": "systems.building",
    "check": "workflows.forum.checking",
    "feedback": "workflows.forum.feedback",
    "load_model": "systems.building",
    "save_model": "systems.building",
    **dict.fromkeys(("ask", "index", "load_archive", "update"), "workflows.forum.indexing"),
}


def __getattr__(name: str) -> Any:
    """Import on first use: the commands start here too, and most of them never need pandas."""
    if name not in __all__:
        raise AttributeError(f"module 'cqarank' has no attribute {name!r}")
    return getattr(importlib.import_module(f"cqarank.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Importing the folder search/ must not hide the function of that name."""
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
