"""Measuring what each member adds to a system, by leaving it out or by adding it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from cqarank.combination.sharing import Shared
from cqarank.errors import InputError
from cqarank.evaluation.basis import Basis
from cqarank.evaluation.comparing import Comparison, ScoredRun, compare
from cqarank.evaluation.coverage import Missing
from cqarank.evaluation.folds import assign_folds
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import uses_row_order
from cqarank.systems.pools import check_distinct
from cqarank.threads import Dataset, Gold
from cqarank.workflows.variant_scoring import as_ensemble, fused_members, variant_scorer

if TYPE_CHECKING:
    import pandas as pd

WHOLE = "the whole system"

Change = Literal["without", "with"]


@dataclass(frozen=True)
class Variant:
    """The system without one member or with one more, and its figures."""

    change: Change
    member: str
    scored: ScoredRun
    tests: list[Comparison]
    """Its test against the whole system on each metric, with the main metric first."""

    @property
    def significant(self) -> bool:
        """Whether it differs significantly from the whole system on any metric."""
        return any(test.verdict != "unclear" for test in self.tests)

    def figures(self) -> dict[str, Any]:
        """Its metrics and its tests, as one row of a table.

        The main metric's test is under `gain`, `p` and `corrected_p`. Any other's has the metric's
        name in front, as in `f1_gain`.
        """
        figures: dict[str, Any] = self.scored.results.metrics()
        for test in self.tests:
            prefix = "" if test is self.tests[0] else f"{test.metric}_"
            tested = {"gain": test.difference, "p": test.p, "corrected_p": test.corrected_p}
            figures |= {prefix + name: value for name, value in tested.items()}
        return figures | {"significant": self.significant}


@dataclass(frozen=True, eq=False, repr=False)
class Ablation:
    """The result of `ablate`. `cqarank.Ablation` explains its fields."""

    basis: Basis
    system: str
    members: list[str]
    unused: list[str]
    metrics: list[str]
    folds: int | None
    whole: ScoredRun
    variants: list[Variant]

    def record(self) -> dict[str, Any]:
        """All the results as a plain dict, which is what `cqarank ablate --json` prints."""
        variants = [
            {"name": each.scored.name, "change": each.change, "member": each.member}
            | each.figures()
            | {"intervals": each.scored.intervals, "comparisons": list(map(vars, each.tests))}
            for each in self.variants
        ]
        whole = self.whole.results.metrics() | {"intervals": self.whole.intervals}
        plain = {name: value for name, value in vars(self).items() if name != "basis"}
        return self.basis.record() | plain | {"whole": whole, "variants": variants}

    def frame(self) -> pd.DataFrame:
        """A DataFrame with a row for the whole system, and then a row for each variant."""
        import pandas as pd

        rows = [self.whole.results.metrics(), *(each.figures() for each in self.variants)]
        names = [WHOLE, *(each.scored.name for each in self.variants)]
        return pd.DataFrame(rows, pd.Index(names, name="system")).assign(**self.basis.model_mark)


def ablate(
    system: Ranker,
    labelled: Dataset | Gold,
    additions: Sequence[Ranker] = (),
    metrics: Sequence[str] = (),
    folds: int = 5,
    seed: int = 0,
    missing: Missing = "error",
) -> Ablation:
    """Score each variant as `crossval` would, so that the other members' weights are refitted.

    `labelled` may be labels with no text, if the system is a fusion of run files. `missing` then
    says what to do where a run lacks a query.
    """
    check_distinct(additions)
    check_distinct([member for member in fused_members(system) if member.given_run])
    rows = any(map(uses_row_order, [system, *additions]))
    all_members = fused_members(system, additions)
    scorer = variant_scorer(labelled, all_members, folds, seed, missing, uses_row_order=rows)
    names, whole = scorer.metrics(metrics), scorer.sharing(as_ensemble(system))
    added = [member if member.given_run else Shared(inner=member) for member in additions]
    if learns := any(each.supervised for each in (whole, *added)):
        # Refuse too few queries before the fitting, which may be long.
        assign_folds(scorer.pairs, scorer.labels, folds)
    if len(whole.members) == 1 and not added:
        raise InputError(f"{system} has no members to remove; give a system of several, or --add")
    fitted = scorer.fitted(whole)
    places = [place for place, member in enumerate(fitted.members) if member in fitted.used]
    used = [whole.members[place] for place in places]
    members = [member.label for member in used]
    for name in (member.label for member in added if member.label in members):
        raise InputError(f"the system has {name} already; drop that --add, or give another name")

    def scored(name: str, variant: Ranker) -> ScoredRun:
        return scorer.scored(name, scorer.run(scorer.fitted(variant)), names)

    changes: list[tuple[Change, str, Ranker]] = [
        ("without", member.label, whole.removing(whole.members.index(member)))
        for member in (used if len(used) > 1 else ())
    ]
    changes += [("with", member.label, whole.adding(member)) for member in added]
    baseline = scored(WHOLE, whole)
    results = [
        scored(f"{change} {name}", each) for change, name, each in track(changes, "Variants")
    ]
    tests = iter(compare(results, baseline, names, seed))
    variants = [
        Variant(change, name, result, [next(tests) for _ in names])
        for (change, name, _), result in zip(changes, results, strict=True)
    ]
    unused = [member.label for member in whole.members if member not in used]
    folded = folds if learns else None
    return Ablation(scorer.basis, system.label, members, unused, names, folded, baseline, variants)
