"""Fitting the served system with other rules or terms. Only parts that read them are refitted."""

import copy
from collections.abc import Iterable, Mapping

from cqarank.rankers.base import Ranker
from cqarank.rankers.options import options_of
from cqarank.threads import Threads
from cqarank.workbench.workspace import Workspace


def served_options(workspace: Workspace) -> dict[str, object]:
    return {"rules": workspace.rules, "lexicon": tuple(workspace.lexicons)}


def _parts_reading(
    system: Ranker, workspace: Workspace, names: Iterable[str]
) -> list[tuple[Ranker, str]]:
    """Each (part, option) whose option, "rules" or "lexicon", names the workspace's own files."""
    return [
        (part, name)
        for name in names
        for part in system.parts()
        if name in options_of(type(part)) and getattr(part, name) == served_options(workspace)[name]
    ]


def refitted(
    fitted: Ranker, threads: Threads, workspace: Workspace, options: Mapping[str, object]
) -> Ranker:
    """The system as if it had been fitted with these options. A saved model is not changed."""

    def copy_of(ranker: Ranker) -> Ranker:
        if not _parts_reading(ranker, workspace, options):
            # A shallow copy keeps the cached scores, and `trained_` makes `fit` skip it.
            kept = copy.copy(ranker)
            kept.trained_ = True
            return kept
        return ranker.with_members(copy_of)

    if fitted.trained_ or not _parts_reading(fitted, workspace, options):
        return fitted
    system = copy_of(fitted)
    for part, name in _parts_reading(system, workspace, options):
        setattr(part, name, options[name])
    return system.fit(threads)
