"""Parsing metrics' names, which are SemEval's official ones or are spelt as in ir_measures."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from cqarank.errors import InputError, warn

CUTOFF = 10
"""The rank at which SemEval's official metrics stop."""
NO_CUTOFF = 2**31

DECISION_METRICS = ("accuracy", "precision", "recall", "f1")
OFFICIAL = ("map", "avg_rec", "mrr", *DECISION_METRICS)
_SPELLED_OUT = {"full_map": "AP", "trec_map10": "AP@10", "ndcg": "nDCG", "ndcg10": "nDCG@10"}
STANDARD = tuple(_SPELLED_OUT)
"""These are always reported beside the official ones."""
FOR_TREC = ("AP", "nDCG@10", "P@10", "R@100", "RR")

_FAMILIES = {
    "ap": "AP",
    "ndcg": "nDCG",
    "p": "P",
    "precision": "P",
    "r": "R",
    "recall": "R",
    "rr": "RR",
}
_NAME = re.compile(r"([a-z]+)(?:\(rel=([1-9]\d{0,8})\))?(?:@([1-9]\d{0,8}))?")


@dataclass(frozen=True)
class Metric:
    name: str
    family: str
    """AP, nDCG, P, R or RR, or else the name of an official metric that is none of those."""
    cutoff: int = NO_CUTOFF
    level: int = 1
    """The lowest grade that is relevant."""
    official: bool = False

    @property
    def decides(self) -> bool:
        """Whether it judges the true/false decisions, and not the ranking."""
        return self.family in DECISION_METRICS


@cache
def parse_metric(name: str) -> Metric:
    plain = name.lower().replace(" ", "")
    if plain in OFFICIAL:
        return Metric(plain, "RR" if plain == "mrr" else plain, CUTOFF, official=True)
    found = _NAME.fullmatch(_SPELLED_OUT.get(plain, plain).lower())
    if not found or found[1] not in _FAMILIES:
        raise InputError(f"unknown metric {name!r}; {_remedy(plain)}")
    family, level, cutoff = _FAMILIES[found[1]], found[2], found[3]
    if family in ("P", "R") and not cutoff:
        raise InputError(f"the metric {name} needs a cut-off; write it like {name}@10")
    if family == "nDCG" and level:
        raise InputError("nDCG uses the grades, and has no relevance level; drop (rel=...)")
    return Metric(name, family, int(cutoff or NO_CUTOFF), int(level or 1))


def warn_of_semeval_names(names: Collection[str]) -> None:
    """Warn that `map` and `mrr` are SemEval's, since TREC users know others by those names."""
    for name, standard in (("map", "AP"), ("mrr", "RR")):
        if name in names:
            warn(f"{name} is SemEval's own, of the top {CUTOFF}; for trec_eval's, write {standard}")


def _remedy(plain: str) -> str:
    if plain == "recip_rank":
        return "write it as RR"
    if cut := re.fullmatch(r"(?:m(ap)|(ndcg|p|recall))(?:_cut)?[._](\d+)", plain):
        return f"write it as {_FAMILIES[cut[1] or cut[2]]}@{cut[3]}"
    if plain.startswith(("map", "mrr")):
        standard = plain[1:3].upper() + (plain[3:] if _NAME.fullmatch(plain) else "")
        return f"{plain[:3]} is SemEval's own, so for trec_eval's write it like {standard}"
    return f"use one like {', '.join(FOR_TREC)} or AP(rel=2), or one of {', '.join(OFFICIAL)}"
