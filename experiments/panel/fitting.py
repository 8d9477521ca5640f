"""Fit the weights that `comment`, the presets and indexes ship with, on all the sets together.

python -m experiments.panel.fitting [fast] [best]

The evidence for questions is fitted once, on threads and archives alike. Threads then add weights
for their z-scores, and each kind of input gets its calibrator.
"""

import json
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from cqarank.archive.agreement import RELIABLE
from cqarank.archive.model import FACTS, SHIPPED, ShippedRanker, shipped_rankers
from cqarank.combination.engine_order import estimated_weight
from cqarank.combination.fitting import (
    Examples,
    learn_calibrator,
    learn_evidence,
    learn_z_score_weights,
)
from cqarank.combination.learned import Learned
from cqarank.combination.objectives import fit_weights, logistic_loss, ranking_loss
from cqarank.combination.shipped import Shipped, shipped_kind
from cqarank.combination.weights import SignalWeights, Weights
from cqarank.rankers.base import Ranker
from cqarank.rankers.features.comment import SHIPPED_WEIGHTS, traits
from cqarank.storage.atomic import write_text
from cqarank.storage.serialising import to_plain
from cqarank.systems.recipes import PRESETS, read_recipe
from cqarank.threads import Labels, Threads
from experiments.labelled_sets import COMMENTS, FILES, MEDICAL, QUESTIONS, RELATED_COMMENTS
from experiments.panel.archives import ARCHIVES, IN_ENGLISH, PASSAGES
from experiments.panel.examples import (
    LOOK_ALIKES,
    asked_archive,
    fitted_member,
    thread_set,
)
from experiments.panel.peers import ENGLISH_MODEL

EVIDENCE = [
    "letters",
    "coverage",
    "chargram:verbatim=true",
    "synonyms",
    "terms",
    "conflict",
    "qa2vec",
]
CONFLICT = EVIDENCE.index("conflict")
TOPICAL, LENGTHS = "topical:focus=10", ["length", "length:field=answer"]
DENSE = f"dense:model={ENGLISH_MODEL}"
DENSE_ANSWER = f"{DENSE},field=answer"
FOR_COMMENTS = [TOPICAL, "coverage", "qa2vec", "comment"]
FOR_RELATED = [*FOR_COMMENTS, "topical:field=answer,lead=0"]
# The z-scores of these add nothing to their evidence.
ONLY_EVIDENCE = EVIDENCE[:4]

QUESTION_SETS = (*QUESTIONS, *LOOK_ALIKES)
ENGLISH_SETS = (*QUESTIONS[1:], LOOK_ALIKES[1])
# For each kind of threads: its members, and its sets.
PLANS = {
    "fast": {
        "questions": ([*EVIDENCE, TOPICAL, "feedback"], QUESTION_SETS),
        "medical questions": ([*EVIDENCE, TOPICAL, "feedback", *LENGTHS], QUESTION_SETS),
        "passages": (EVIDENCE, ()),
        "comments": (FOR_COMMENTS, COMMENTS),
        "related comments": (FOR_RELATED, RELATED_COMMENTS),
    }
}
PLANS["best"] = PLANS["fast"] | {
    "English questions": ([*EVIDENCE, DENSE, TOPICAL, "feedback"], ENGLISH_SETS),
    "English medical questions": ([*EVIDENCE, DENSE, TOPICAL, "feedback", *LENGTHS], ENGLISH_SETS),
    "English passages": ([*EVIDENCE, DENSE], ()),
    "English comments": ([*FOR_COMMENTS, DENSE], COMMENTS[:2]),
    "English related comments": ([*FOR_RELATED, DENSE, DENSE_ANSWER], RELATED_COMMENTS),
}

# Among a million posts, shorter vectors would be near a question by chance. Retrieval must also
# bridge more words than reranking, and gains from longer training.
IN_ARCHIVES = [*EVIDENCE[:-1], "qa2vec:size=512,epochs=4"]
ALL_ARCHIVES = (*ARCHIVES, *PASSAGES, *LOOK_ALIKES)
ENGLISH_ARCHIVES = (*IN_ENGLISH, LOOK_ALIKES[1])
# For each kind of index: its members, and its sets. A post's vector in the cache would outlive it.
ARCHIVE_PLANS = {
    "fast": (IN_ARCHIVES, ALL_ARCHIVES),
    "best, in English": ([*IN_ARCHIVES, f"{DENSE},cache=false"], ENGLISH_ARCHIVES),
    "best": (
        [*IN_ARCHIVES, "dense:cache=false"],
        tuple(name for name in ALL_ARCHIVES if name not in ENGLISH_ARCHIVES),
    ),
}
# Only Travel has votes and links, so these are set and not fitted. They are about a quarter of what
# its links teach. An answer dilutes its question's words, by less than its lack costs here.
UNFITTED = {"votes": (0.3, 0.9), "duplicates": (0.3, 0.3), "unanswered": (2.0, 0.0)}

SET_WEIGHT = 100
"""For the evidence, every source counts as this many threads, whatever its size."""
MADE_UP = 0.2
"""What the model-written look-alikes count beside real questions."""
SHORT_QUERIES = 5.0
"""What they count for the calibrator of threads, whose real sets have long queries only."""
# The first is a share of all the threads, and the others are numbers of threads.
EVIDENCE_PENALTY, Z_SCORE_PENALTY, CALIBRATOR_PENALTY = 0.02, 160.0, 0.2


def source_of(name: str) -> str:
    """Sets from one source share their texts, and so are left out together."""
    return FILES[name][0] if name in FILES else name.partition(",")[0]


def weighted(sets: dict[str, Examples], without: str, made_up: float = 1.0) -> list[Examples]:
    """Each source counts alike, but the model-written look-alikes count `made_up` of one."""
    sources, kept = list(map(source_of, sets)), []
    for (name, each), source in zip(sets.items(), sources, strict=True):
        share = (made_up if name in LOOK_ALIKES else 1) / sources.count(source)
        kept += [replace(each, importance=SET_WEIGHT * share / each.threads)] * (source != without)
    return kept


def penalty(share: float, sets: list[Examples]) -> float:
    return share * sum(each.threads for each in sets)


@cache
def comment_weights(without: str) -> dict[str, float]:
    """To order each thread's comments, and to give a probability."""
    sets = [thread_set(name) for name in COMMENTS if source_of(name) != without]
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


def members_on(specs: list[str], name: str, without: str) -> list[Ranker]:
    members = [fitted_member(spec, name) for spec in specs]
    if "comment" in specs:
        comment = members[specs.index("comment")] = fitted_member("comment", name).clone()
        comment.weights_, comment.trained_ = comment_weights(without), True
    return members


@cache
def thread_examples(specs: tuple[str, ...], name: str, without: str = "") -> Examples:
    threads, labels = thread_set(name).threads, thread_set(name).labels
    combiner = Learned(members=members_on(list(specs), name, without), facts=False).fit(threads)
    examples = combiner.examples(threads, labels)
    z_scores = examples.signals.z_scores
    # An order counts only in the sets where it would be trusted.
    z_scores[:, -1] *= estimated_weight(threads, z_scores[:, :-1].sum(axis=1)) > 0
    # Lengths tell much where a doctor answers, and a general forum can teach nothing of that.
    unused = [*ONLY_EVIDENCE * ("comment" not in specs), *LENGTHS * (name not in MEDICAL)]
    z_scores[:, np.flatnonzero(np.isin(specs, unused))] = 0
    return examples


@cache
def question_evidence(kind: str, without: str) -> Weights:
    """For the members of that kind of index, which the same kind of threads has first."""
    specs, archives = ARCHIVE_PLANS[kind]
    count, preset = len(specs), kind.partition(",")[0]
    forms = [{name: asked_archive(name, preset).examples for name in archives}]
    if thread_kind := {"fast": "questions", "best, in English": "English questions"}.get(kind):
        members, names = PLANS[preset][thread_kind]
        forms.append({name: thread_examples(tuple(members), name) for name in names})

    def learned(start: Weights, made_up: float, terms_of) -> Weights:
        sets = [each for form in forms for each in weighted(form, without, made_up)]
        signals = (each.signals._replace(terms=terms_of(each.signals.terms)) for each in sets)
        sets = [replace(a, signals=b, decoys=None) for a, b in zip(sets, signals, strict=True)]
        return learn_evidence(sets, start, penalty(EVIDENCE_PENALTY, sets))

    def learned_afresh(count: int, terms_of) -> Weights:
        # The first pass only gives each thread its scale.
        rough = learned(Weights([SignalWeights()] * count), MADE_UP, terms_of)
        return learned(rough, MADE_UP, terms_of)

    if preset == "fast":
        weights = learned_afresh(count, lambda terms: terms[:, :count])
        evidences = weights.evidences
        # Real sets have too few conflicts to weigh them, so for that the look-alikes count most.
        by_look_alikes = learned(weights, 1 / MADE_UP, lambda terms: terms[:, :count])
        evidences[CONFLICT] = by_look_alikes.evidences[CONFLICT]
    else:
        # Only the embedding's weight is new, so that `best` is `fast` where that is unreliable.
        evidences = question_evidence("fast", without).evidences[:count].copy()

        def beside_fast(terms: np.ndarray) -> np.ndarray:
            of_fast = (terms[:, : count - 1] * evidences[:-1]).sum(axis=(1, 2))
            return np.stack([np.column_stack([of_fast, 0 * of_fast]), terms[:, count - 1]], axis=1)

        (scale, _), of_dense = learned_afresh(2, beside_fast).evidences
        before, evidences[-1] = likeness_weight(evidences), of_dense / scale
        evidences[CONFLICT] *= likeness_weight(evidences) / before
    shares = evidences.sum(axis=1) / likeness_weight(evidences)
    # Only these two can be unreliable.
    shares *= [spec.startswith(("qa2vec", "dense")) for spec in specs]
    signals = map(SignalWeights, [0.0] * count, map(tuple, evidences.tolist()), shares.tolist())
    return Weights([*signals, SignalWeights()])


def likeness_weight(evidences: np.ndarray) -> float:
    return evidences.sum() - evidences[CONFLICT].sum()


@cache
def archive_weights(kind: str, without: str = "") -> Weights:
    facts = [SignalWeights(0, UNFITTED[name]) for name in FACTS]
    weights = question_evidence(kind, without).adding(*facts)
    # Travel learns its own calibrator from its links. Without shared words, `fast` can only guess.
    left_out = ["Travel", *["XQuAD, English to Arabic"] * (kind == "fast")]
    names = [name for name in ARCHIVE_PLANS[kind][1] if name not in left_out]
    sets = {name: asked_archive(name, kind.partition(",")[0]).examples for name in names}
    if kind != "fast":
        dense = len(IN_ARCHIVES)
        sets = {
            n: each for n, each in sets.items() if each.signals.reliabilities[dense] >= RELIABLE
        }
    return learn_calibrator(weighted(sets, without), weights, CALIBRATOR_PENALTY, archives=True)


def with_conflict_as_in(fast: Weights, best: Weights) -> Weights:
    """An embedding favours look-alikes, so a conflict must move the rank no less than in `fast`."""

    def pull(weights: Weights) -> float:
        growth = 1 / (1 - weights.signals[EVIDENCE.index("qa2vec")].share)
        return weights.evidence_share * growth * weights.evidences[CONFLICT].sum() / weights.spread

    signals, factor = list(best.signals), max(pull(fast) / pull(best), 1)
    signals[CONFLICT] = replace(
        signals[CONFLICT], evidence=tuple(factor * best.evidences[CONFLICT])
    )
    return replace(best, signals=signals)


def passage_weights(kind: str, without: str) -> Weights:
    """Passages are ranked by their evidence alone, as in an archive, with the odds of questions."""
    weights = thread_weights(kind.replace("passages", "questions"), without)
    signals = [
        replace(each, z_score_weight=0.0) for each in weights.signals[: len(PLANS["best"][kind][0])]
    ]
    share = weights.spread / evidence_spread(kind, weights, without)
    return replace(weights, signals=[*signals, weights.signals[-1]], evidence_share=share)


def evidence_spread(kind: str, weights: Weights, without: str) -> float:
    """Its usual standard deviation within a thread of questions."""
    specs, names = PLANS["best"][kind.replace("passages", "questions")]
    sets = [
        thread_examples(tuple(specs), n)
        for n in names
        if n in QUESTIONS and source_of(n) != without
    ]
    totals = [(each.pairs, weights.evidence_parts(each.signals).sum(axis=1)) for each in sets]
    return float(np.mean([np.std(own - pairs.mean(own)) for pairs, own in totals]))


@cache
def thread_weights(kind: str, without: str = "") -> Weights:
    if kind.endswith("passages"):
        return passage_weights(kind, without)
    specs, names = PLANS["best"][kind]
    of_comments, names = "comment" in specs, [n for n in names if source_of(n) != without]
    sets = [
        replace(
            thread_examples(tuple(specs), name, without * of_comments),
            importance=MADE_UP if name in LOOK_ALIKES else 1.0,
        )
        for name in names
    ]
    weights = Weights([SignalWeights()] * (len(specs) + 1), 0)
    if of_comments:
        for each in sets:
            # `qa2vec` is silent in a small input, where the query must still matter.
            each.signals.terms[:, specs.index("qa2vec")] = 0
        weights = learn_evidence(sets, weights, penalty(EVIDENCE_PENALTY, sets))
    else:
        evidence = question_evidence("best, in English" if DENSE in specs else "fast", without)
        weights = replace(
            evidence.adding(*weights.signals[len(evidence.signals) :]), evidence_share=0
        )
    if (base := kind.removeprefix("English ")) != kind and not of_comments:
        # Fewer sets are in English, so these start from what all the sets taught.
        known = dict(
            zip(PLANS["fast"][base][0], thread_weights(base, without).z_score_weights, strict=False)
        )
        starts = zip(weights.signals, [*specs, "order"], strict=True)
        weights = replace(
            weights, signals=[replace(s, z_score_weight=known.get(n, 0.0)) for s, n in starts]
        )
    non_negative = ~np.isin([*specs, "order"], LENGTHS)
    # An embedding is one strong member, which an equal penalty would hold back most.
    weights = learn_z_score_weights(
        sets, weights, Z_SCORE_PENALTY / (1 + (DENSE in specs)), non_negative
    )
    if base != kind and not of_comments:
        weights = with_conflict_as_in(thread_weights(base, without), weights)
    # The medical sets' judges were strict, so they count less for the odds in other forums.
    odds = dict.fromkeys(MEDICAL, 1.0 if "medical" in kind else 0.3)
    odds |= dict.fromkeys(LOOK_ALIKES, SHORT_QUERIES)
    sets = [replace(each, importance=odds.get(n, 1.0)) for n, each in zip(names, sets, strict=True)]
    weights = learn_calibrator(sets, weights, CALIBRATOR_PENALTY)
    # Any engine may rank questions, so its order may earn any weight. That of comments is known.
    return weights if of_comments else weights.with_order(10.0)


def fitted_without(preset: str, name: str) -> Learned:
    """The preset, fitted on a set's text, with weights that no label of its source has moved."""
    kind, source = shipped_kind(PLANS[preset], thread_set(name).threads), source_of(name)
    specs = PLANS[preset][kind][0]
    system = Learned(members=members_on(specs, name, source))
    shipped = Shipped(list(range(len(specs))), thread_weights(kind, source))
    system.shipped_ = dict.fromkeys(PLANS["fast"], shipped)
    return system.fit(thread_set(name).threads)


def write_rounded(path: Path, value: object) -> None:
    plain = json.dumps(to_plain(value, {}))
    rounded = json.loads(plain, parse_float=lambda number: round(float(number), 3))
    lines = (f" {json.dumps(key)}: {json.dumps(item)}" for key, item in rounded.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def main(presets: list[str]) -> None:
    write_rounded(SHIPPED_WEIGHTS, comment_weights(""))
    rankers = dict(shipped_rankers())
    for preset in presets:
        listed = list(map(str, read_recipe(PRESETS / f"{preset}.toml").members))
        shipped = {
            kind: Shipped(list(map(listed.index, specs)), thread_weights(kind))
            for kind, (specs, _) in PLANS[preset].items()
        }
        write_rounded(PRESETS / f"{preset}.json", shipped)
        for kind, (specs, _) in ARCHIVE_PLANS.items():
            if kind.startswith(preset):
                rankers[kind] = ShippedRanker(specs, archive_weights(kind))
    write_rounded(SHIPPED, rankers)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PLANS))
