"""What a result rests on: who gave the labels, and what the labels or the runs lacked."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cqarank.errors import InputError
from cqarank.evaluation.coverage import Missing, incomplete_queries, without_queries
from cqarank.formats.alignment import locate, locate_queries, unjudged_queries, warn_of_unjudged
from cqarank.threads import Gold, Pairs, Run


@dataclass(frozen=True)
class Basis:
    gold: str
    """The name of the gold file."""
    queries: int
    """The number of judged queries."""
    model: str = ""
    """The model that gave the labels. It is empty where people did."""
    unused_model: str = ""
    """A model whose labels are in the gold file beside people's, but were not used."""
    partly_judged: int = 0
    """The number of queries in which some ranked pairs have no label, and so are left out."""
    targeted: bool = False
    """Whether pairs were judged because of some runs' rankings."""
    dropped: Sequence[str] = ()
    """The queries that `--missing skip` left out for every run."""
    zeroed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each run, the incomplete queries that `--missing zero` kept."""

    @staticmethod
    def of(gold: Gold, partly_judged: int = 0, **gaps: Any) -> "Basis":
        unused = gold.predicted.model if gold.predicted else ""
        targeted = not gold.targeted.isdisjoint(gold.pairs.query_ids)
        queries = len(gold.pairs.sizes)
        return Basis(gold.source, queries, gold.model, unused, partly_judged, targeted, **gaps)

    @property
    def model_mark(self) -> dict[str, str]:
        return model_mark(self.model)

    def record(self) -> dict[str, Any]:
        """The basis as plain values, for JSON."""
        return {
            "gold": self.gold,
            **self.model_mark,
            "queries": self.queries,
            "partly_judged": self.partly_judged,
            "dropped": list(self.dropped),
            "zeroed": dict(self.zeroed),
        }


def model_mark(model: str) -> dict[str, str]:
    """The key or column that marks a record as model-labelled. It is empty for people's labels."""
    return {"model_labelled_by": model} if model else {}


def partly_judged(gold: Gold, ranked: Pairs) -> list[str]:
    """The judged queries in which some of these pairs have no label, and so do not count."""
    if not gold.partial:
        return []
    unjudged = ranked.total(locate(ranked, gold.pairs) < 0) > 0
    return ranked.queries_named(unjudged & (locate_queries(ranked, gold.pairs) >= 0))


def common_basis(
    gold: Gold, runs: Mapping[str, Run], missing: Missing = "error", ranked: Iterable[Pairs] = ()
) -> tuple[Gold, Basis]:
    """The part of the gold on which all these runs are compared, and its basis.

    `ranked` gives the pairs of any other systems, which count towards the partly judged queries.
    """
    incomplete = {name: incomplete_queries(gold, run, missing) for name, run in runs.items()}
    skipped = np.zeros(len(gold.pairs.sizes), dtype=bool)
    for lacking in incomplete.values() if missing == "skip" else ():
        skipped |= lacking
    if skipped.all():
        raise InputError("no query is complete in every run; try --missing zero")
    held = [run.pairs for run in runs.values()]
    warn_of_unjudged(gold, (query for pairs in held for query in unjudged_queries(gold, pairs)))
    judged, named = without_queries(gold, skipped), gold.pairs.queries_named
    partly = {query for pairs in (*held, *ranked) for query in partly_judged(judged, pairs)}
    zeroed = {n: named(each) for n, each in incomplete.items() if each.any() and missing == "zero"}
    return judged, Basis.of(judged, len(partly), dropped=named(skipped), zeroed=zeroed)
