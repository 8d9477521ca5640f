"""What each member adds to a system: the system without it, or with it, against the whole."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from cqarank.combination.ensemble import Ensemble, cross_validated
from cqarank.combination.fusion import Fusion
from cqarank.combination.leaks import without_leaks
from cqarank.combination.sharing import Shared, sharing
from cqarank.errors import InputError
from cqarank.evaluation.comparing import Comparison, Scored, compare
from cqarank.evaluation.folds import assign_folds
from cqarank.evaluation.metric_names import parse_metric
from cqarank.evaluation.significance import SIGNIFICANCE
from cqarank.formats.run_files import gold_of
from cqarank.progress import track
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.order import counts_rows
from cqarank.threads import Dataset
from cqarank.workflows.evaluating import judge_run
from cqarank.workflows.pools import check_distinct

if TYPE_CHECKING:
    import pandas as pd

WHOLE = "the whole system"

Change = Literal["without", "with"]


@dataclass(frozen=True)
class Variant:
    change: Change
    member: str
    scored: Scored
    tests: list[Comparison]
    """Against the whole system, on each metric. The first leads."""

    @property
    def significant(self) -> bool:
        return self.tests[0].corrected_p < SIGNIFICANCE

    def figures(self) -> dict[str, Any]:
        test = self.tests[0]
        tested = {"gain": test.difference, "p": test.p, "corrected_p": test.corrected_p}
        return self.scored.results.metrics() | tested | {"significant": self.significant}


@dataclass(frozen=True, eq=False, repr=False)
class Ablation:
    gold: str
    """The name of its file."""
    members: list[str]
    unused: list[str]
    """A preset's members that do not serve this kind of input."""
    metrics: list[str]
    folds: int | None
    """None where nothing learns from labels."""
    whole: Scored
    variants: list[Variant]

    def record(self) -> dict[str, Any]:
        """As plain values, for JSON."""
        variants = [
            {"name": each.scored.name, "change": each.change, "member": each.member}
            | each.figures()
            | {"intervals": each.scored.intervals, "comparisons": list(map(vars, each.tests))}
            for each in self.variants
        ]
        whole = self.whole.results.metrics() | {"intervals": self.whole.intervals}
        return vars(self) | {"whole": whole, "variants": variants}

    def frame(self) -> pd.DataFrame:
        """A row for the whole system, and one a variant."""
        import pandas as pd

        rows = [self.whole.results.metrics(), *(each.figures() for each in self.variants)]
        names = [WHOLE, *(each.scored.name for each in self.variants)]
        return pd.DataFrame(rows, pd.Index(names, name="system"))


def ablate(
    system: Ranker,
    dataset: Dataset,
    additions: Sequence[Ranker] = (),
    metrics: Sequence[str] = (),
    folds: int = 5,
    seed: int = 0,
) -> Ablation:
    """Each variant is scored as by `crossval`, so the others' weights make up for a change."""
    names = list(dict.fromkeys(parse_metric(name).name for name in metrics or ["map"]))
    whole = sharing(system if isinstance(system, Ensemble) else Fusion(members=[system]))
    added = [Shared(inner=member) for member in additions]
    check_distinct(added)
    dataset = without_leaks(dataset, rows=any(map(counts_rows, [whole, *added])))
    threads, labels, gold = dataset.threads, dataset.labels, dataset.gold or gold_of(dataset)
    if learns := any(each.supervised for each in (whole, *added)):
        assign_folds(threads.pairs, labels, folds)  # Too few queries are refused before fitting.
    if len(whole.members) == 1 and not added:
        raise InputError(f"{system} has no members to remove; give a system of several, or --add")
    used = whole.clone().fit(threads).used
    members = [member.label for member in used]
    for name in (member.label for member in added if member.label in members):
        raise InputError(f"the system has {name} already; drop that --add, or give another name")

    def scored(name: str, variant: Ranker) -> Scored:
        run = cross_validated(variant.clone().fit(threads), threads, labels, folds, seed)
        return Scored.of(name, gold.pairs, judge_run(gold, run, names), seed)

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
    return Ablation(
        gold.source, members, unused, names, folds if learns else None, baseline, variants
    )
