"""The served system with other rules or terms, fitted again only where it reads them."""

import copy
from collections.abc import Iterable, Mapping

from cqarank.rankers.base import Ranker
from cqarank.rankers.options import options_of
from cqarank.threads import Threads
from cqarank.workbench.workspace import Workspace


def served_options(workspace: Workspace) -> dict[str, object]:
    return {"rules": workspace.rules, "lexicon": tuple(workspace.lexicons)}


def readers(system: Ranker, workspace: Workspace, names: Iterable[str]) -> list[tuple[Ranker, str]]:
    """The parts that read the workspace's "rules" or "lexicon", each with that option's name."""
    return [
        (part, name)
        for name in names
        for part in system.parts()
        if name in options_of(type(part)) and getattr(part, name) == served_options(workspace)[name]
    ]


def refitted(
    fitted: Ranker, threads: Threads, workspace: Workspace, options: Mapping[str, object]
) -> Ranker:
    """As if it had been fitted on these threads with those options. A model stays as it is."""

    def twin_of(ranker: Ranker) -> Ranker:
        if not readers(ranker, workspace, options):
            kept = copy.copy(ranker)  # Which shares its scores, where a clone would not.
            kept.trained_ = True
            return kept
        return ranker.with_members(twin_of)

    if fitted.trained_ or not readers(fitted, workspace, options):
        return fitted
    system = twin_of(fitted)
    for part, name in readers(system, workspace, options):
        setattr(part, name, options[name])
    return system.fit(threads)
