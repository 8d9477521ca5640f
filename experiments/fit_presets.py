"""Fit the weights that `comment`, `fast` and `best` ship with, on all the labelled sets together.

python -m experiments.fit_presets [PRESET...]
"""

import json
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from cqarank.combination.engine_order import earned_weight
from cqarank.combination.fitting import Examples, learn_weights
from cqarank.combination.learned import Learned
from cqarank.combination.objectives import fit_weights, logistic_loss, ranking_loss
from cqarank.combination.shipped import Shipped, shipped_kind
from cqarank.combination.weights import SignalWeights, Weights
from cqarank.rankers.base import Ranker
from cqarank.rankers.features.comment import SHIPPED_WEIGHTS, traits
from cqarank.rankers.registry import parse_spec
from cqarank.storage.atomic import write_text
from cqarank.storage.plain import to_plain
from cqarank.threads import Labels, Threads
from cqarank.workflows.recipes import PRESETS, read_recipe
from experiments.labelled_sets import COMMENTS, MEDICAL, QUESTIONS, RELATED_COMMENTS, labelled

TOPICAL, LENGTHS = "topical:focus=10", ["length", "length:field=answer"]
DENSE, DENSE_ANSWER = (
    f"dense:model=sentence-transformers/all-MiniLM-L12-v2,field={field}"
    for field in ("both", "answer")
)
FOR_QUESTIONS = [TOPICAL, "tfidf", "coverage", "feedback", "terms", "subject", "qa2vec"]
FOR_MEDICINE = [*FOR_QUESTIONS, *LENGTHS]
FOR_COMMENTS = [TOPICAL, "coverage", "qa2vec", "comment"]
FOR_RELATED = [*FOR_COMMENTS, "topical:field=answer,lead=0"]

# For each kind of input: its members, its sets, and the kind whose weights it starts from.
PLANS = {
    "fast": {
        "questions": (FOR_QUESTIONS, QUESTIONS, None),
        "medical questions": (FOR_MEDICINE, QUESTIONS, None),
        "comments": (FOR_COMMENTS, COMMENTS, None),
        "related comments": (FOR_RELATED, RELATED_COMMENTS, None),
    }
}
PLANS["best"] = PLANS["fast"] | {
    "English questions": ([*FOR_QUESTIONS, DENSE], QUESTIONS[1:], "questions"),
    "English medical questions": ([*FOR_MEDICINE, DENSE], QUESTIONS[1:], "medical questions"),
    "English comments": ([*FOR_COMMENTS, DENSE], COMMENTS, "comments"),
    "English related comments": (
        [*FOR_RELATED, DENSE, DENSE_ANSWER],
        RELATED_COMMENTS,
        "related comments",
    ),
}
# Medical sets count less for the weights of other forums.
IMPORTANCE = {"questions": dict.fromkeys(MEDICAL, 0.5)}
# Firm, since weights that lean on one set do worse on the others.
PENALTY, PENALTY_FROM_A_START, TRUST = 60.0, 7.0, 0.2


@cache
def comment_weights(without: frozenset[str]) -> dict[str, float]:
    """To order each thread's comments, and to give a probability."""
    sets = [labelled(name) for name in COMMENTS if name not in without]
    threads = Threads(tuple(thread for each in sets for thread in each.threads))
    grades = np.concatenate([each.labels.grades for each in sets])
    labels, found = Labels(grades, np.ones(len(grades))), traits(threads)
    losses = (
        ranking_loss("pairwise", threads.pairs, labels, graded=False),
        logistic_loss(labels.relevant * 1.0, labels.weights / 10),
    )

    def both(scores):
        return tuple(map(sum, zip(*(loss(scores) for loss in losses), strict=True)))

    weights = fit_weights(np.column_stack(list(found.values())), both, 3.0)
    return dict(zip(found, weights.tolist(), strict=True))


@cache
def fitted_member(spec: str, name: str) -> Ranker:
    """Frozen, so that every system that has it shares its run."""
    member = parse_spec(spec).fit(labelled(name).threads)
    member.trained_ = True
    return member


def members_on(specs: list[str], name: str, without: frozenset[str]) -> list[Ranker]:
    members = [fitted_member(spec, name) for spec in specs]
    if "comment" in specs:
        comment = members[specs.index("comment")] = fitted_member("comment", name).clone()
        comment.weights_, comment.trained_ = comment_weights(without), True
    return members


def examples_of(specs: list[str], name: str, without: frozenset[str]) -> Examples:
    threads, labels = labelled(name).threads, labelled(name).labels
    combiner = Learned(members=members_on(specs, name, without), facts=False).fit(threads)
    examples = combiner.examples(threads, labels)
    # An order counts only in the sets where it would be trusted.
    z_scores = examples.signals.z_scores
    z_scores[:, -1] *= earned_weight(threads, z_scores[:, :-1].sum(axis=1)) > 0
    # Lengths tell much where a doctor answers, and a general forum can teach nothing of that.
    if name not in MEDICAL:
        z_scores[:, np.flatnonzero(np.isin(specs, LENGTHS))] = 0
    return examples


@cache
def weights_for(preset: str, kind: str, without: frozenset[str]) -> Weights:
    specs, names, base = PLANS[preset][kind]
    start = weights_for(preset, base, without) if base else Weights([SignalWeights()])
    added = [SignalWeights()] * (len(specs) + 1 - len(start.signals))
    start = start.adding(*added)
    importance = IMPORTANCE.get(base or kind, {})
    sets = [
        replace(examples_of(specs, name, without), importance=importance.get(name, 1.0))
        for name in names
        if name not in without
    ]
    return learn_weights(sets, start, PENALTY_FROM_A_START if base else PENALTY, TRUST)


def shipped_for(preset: str, kind: str, without: frozenset[str] = frozenset()) -> Shipped:
    specs, weights = PLANS[preset][kind][0], weights_for(preset, kind, without)
    # Any engine may rank questions, so its order may earn any weight. That of comments is known.
    most = 10.0 if kind.endswith("questions") else max(weights.signals[-1].standing, 0)
    weights = weights.with_order(most)
    listed = list(map(str, read_recipe(PRESETS / f"{preset}.toml").members))
    return Shipped([listed.index(spec) for spec in specs], weights)


def fitted_without(preset: str, name: str, without: frozenset[str]) -> Learned:
    """The preset, fitted on a set's text, with weights that the labels of `without` never moved."""
    kind = shipped_kind(PLANS[preset], labelled(name).threads)
    specs, shipped = PLANS[preset][kind][0], shipped_for(preset, kind, without)
    system = Learned(members=members_on(specs, name, without))
    system.shipped_ = dict.fromkeys(
        PLANS["fast"], Shipped(list(range(len(specs))), shipped.weights)
    )
    return system.fit(labelled(name).threads)


def write_rounded(path: Path, value: object) -> None:
    rounded = json.loads(json.dumps(value), parse_float=lambda number: round(float(number), 3))
    lines = (f" {json.dumps(key)}: {json.dumps(item)}" for key, item in rounded.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    write_rounded(SHIPPED_WEIGHTS, comment_weights(frozenset()))
    for preset in sys.argv[1:] or PLANS:
        shipped = {kind: shipped_for(preset, kind) for kind in PLANS[preset]}
        write_rounded(PRESETS / f"{preset}.json", to_plain(shipped, {}))


if __name__ == "__main__":
    main()
