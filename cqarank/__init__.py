"""Rerank community question answering, Arabic medical forums first.

To rank the candidates of threads, start with `rerank`, `train` and `evaluate`. To search a whole
forum, start with `index` and `ask`. `help()` on each function explains it, with an example.
"""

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
    from cqarank.archive.open_index import Archive
    from cqarank.archive.reply import FoundPost, Link, OtherAnswer, Reply, Snippet
    from cqarank.errors import InputError, InputWarning
    from cqarank.rankers.base import Ranker
    from cqarank.reports.notebook import Ablation, Findings, Tuning
    from cqarank.systems.building import build_system, load_model, save_model
    from cqarank.workflows.forum.asking import ask
    from cqarank.workflows.forum.checking import check
    from cqarank.workflows.forum.duplicates import duplicates
    from cqarank.workflows.forum.feedback import feedback
    from cqarank.workflows.forum.indexing import index, load_archive
    from cqarank.workflows.forum.results import (
        CheckResult,
        DuplicatePair,
        Fault,
        FeedbackCounts,
        Measure,
        UpdateCounts,
    )
    from cqarank.workflows.forum.updating import update

__version__ = "0.2.0"

__all__ = [
    "Ablation",
    "Archive",
    "CheckResult",
    "DuplicatePair",
    "Fault",
    "FeedbackCounts",
    "Findings",
    "FoundPost",
    "InputError",
    "InputWarning",
    "Link",
    "Measure",
    "OtherAnswer",
    "Ranker",
    "Reply",
    "Snippet",
    "Tuning",
    "UpdateCounts",
    "ablate",
    "ask",
    "build_system",
    "check",
    "crossval",
    "duplicates",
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

# The module of each name that is not in api.py.
_MODULES = {
    "archive.open_index": ["Archive"],
    "archive.reply": ["FoundPost", "Link", "OtherAnswer", "Reply", "Snippet"],
    "errors": ["InputError", "InputWarning"],
    "rankers.base": ["Ranker"],
    "reports.notebook": ["Ablation", "Findings", "Tuning"],
    "systems.building": ["build_system", "load_model", "save_model"],
    "workflows.forum.asking": ["ask"],
    "workflows.forum.checking": ["check"],
    "workflows.forum.duplicates": ["duplicates"],
    "workflows.forum.feedback": ["feedback"],
    "workflows.forum.indexing": ["index", "load_archive"],
    "workflows.forum.results": [
        "CheckResult",
        "DuplicatePair",
        "Fault",
        "FeedbackCounts",
        "Measure",
        "UpdateCounts",
    ],
    "workflows.forum.updating": ["update"],
}


def __getattr__(name: str) -> Any:
    """Import a name when it is first used, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'cqarank' has no attribute {name!r}")
    module = next((module for module, names in _MODULES.items() if name in names), "api")
    return getattr(importlib.import_module(f"cqarank.{module}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


class _Package(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """Keep `cqarank.search` a function, even after the folder of that name is imported."""
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
