"""A decision threshold for each question type, since some types find more relevant pairs."""

from typing import Any

import numpy as np

from cqarank.arrays import Floats, ratio
from cqarank.combination.objectives import fit_weights, logistic_loss, shifted_loss
from cqarank.threads import Labels, Threads

UNTYPED = "no type"


def learn_shifts(
    typer: Any, threads: Threads, log_odds: Floats, labels: Labels
) -> dict[str, float]:
    """How far to move each type's threshold, in log odds. A rare type's stays near 0.

    Where the probabilities of a type's pairs run too high, its threshold rises by as much.
    """
    names, shares = _type_shares(typer, threads)
    loss = logistic_loss(labels.relevant * 1.0, labels.weights * labels.known)
    # A thread's pairs share their type, so the penalty is one thread's worth of pairs.
    penalty = threads.pairs.sizes[threads.pairs.thread_of][labels.known].mean()
    errors = fit_weights(shares, shifted_loss(loss, log_odds), penalty)
    return dict(zip(names, (0 - errors).tolist(), strict=True))


def shifts_by_pair(typer: Any, threads: Threads, shifts: dict[str, float]) -> Floats:
    """The mean shift of the types of each pair's query."""
    names, shares = _type_shares(typer, threads)
    return np.asarray(shares @ [shifts.get(name, 0.0) for name in names])


def _type_shares(typer: Any, threads: Threads) -> tuple[list[str], Floats]:
    """Return the type names, and a pairs x types matrix whose rows sum to 1.

    `typer` is a fitted `rules` ranker.
    """
    # A combiner with one threshold should not wait for the rule engine to load.
    from cqarank.rules.evidence import fired_in, types_of

    rule_set = typer.own_rules
    asked = types_of(fired_in(threads, rule_set, "query"), rule_set)
    table = np.vstack([asked, ~asked.any(axis=0)]) * 1.0
    shares = ratio(table, table.sum(axis=0)).T[threads.pairs.thread_of]
    return [*rule_set.type_names, UNTYPED], shares
