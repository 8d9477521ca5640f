"""Converting saved models of formats 1 and 2 to today's form.

They keep their members and the weights that they learned, and then run on today's code.
"""

from math import log, sqrt
from typing import Any

from cqarank.combination.calibration import probit_factor
from cqarank.rankers.registry import ranker_class

_RENAMED = {"subject": "conflict", "fusion-1": "fusion", "learned-1": "learned"}

# Format 2 moved a pair's log odds about this far from its evidence towards its z-scores.
_PULL = 0.75
_NO_EVIDENCE = [0.0, 0.0]


def upgraded(plain: Any) -> Any:
    """The content of a manifest, with every ranker inside it converted."""
    if isinstance(plain, list):
        # Lists of words and numbers are long and hold no ranker, so they are skipped.
        return list(map(upgraded, plain)) if plain and isinstance(plain[0], dict) else plain
    if not isinstance(plain, dict):
        return plain
    plain = {name: upgraded(value) for name, value in plain.items() if name != "number_weight"}
    if kind := plain.get("@kind"):
        plain["@kind"] = kind = _RENAMED.get(kind, kind)
    if kind == "order":
        # In format 1, `order` had no such option, and always used the order of the rows.
        plain.setdefault("order", "use")
    if kind == "dense" and not plain.pop("prompted_", False):
        # In format 1, `dense` was trained without its model's prompts.
        plain |= {"query_prefix": "", "document_prefix": ""}
    if kind == "learned":
        return _of_format_1(plain) if {"lessons_", "stored_"} & set(plain) else _of_format_2(plain)
    return plain


def _of_format_1(plain: dict[str, Any]) -> dict[str, Any]:
    """Convert a `learned` ranker of format 1.

    Its log odds were a slope x the weighted z-scores, plus a level set by the thread's mean scores.
    """
    old, lessons = plain.pop("stored_", None), plain.pop("lessons_", None)
    plain.pop("shipped_", None)
    if lessons:
        old = lessons["calibration"] | {
            "standings": plain.pop("weights_"),
            "order": plain.pop("order_weight_"),
            "typical": plain.pop("typical_"),
            "scales": lessons["scales"],
            "spread": lessons["spread"],
            "log_odds_spread": lessons["calibration"]["spread"],
        }
    if not old:
        return plain
    shortness = probit_factor(old["log_odds_spread"]) / 2
    intercept, signals = old["intercept"] + shortness * log(old["thread_size"] / 30), []
    columns = (old[name] for name in ("standings", "level_weights", "typical", "scales"))
    for member, weight, level, typical, scale in zip(plain["members"], *columns, strict=True):
        evidence = _NO_EVIDENCE
        if ranker_class(member["@kind"]).absolute and min(level, typical, scale) > 0:
            # The square root's weight is set to give the old slope at the member's typical score.
            evidence = [2 * sqrt(typical) * level / scale, 0.0]
            intercept -= evidence[0] * sqrt(typical)
        signals.append({"z_score_weight": weight, "evidence": evidence})
    calibrator = {"slope": 1, "lead": old["slope"], "shortness": shortness, "intercept": intercept}
    weights = {
        "signals": [*signals, {"z_score_weight": old["order"], "evidence": _NO_EVIDENCE}],
        "evidence_share": 0,
        "spread": old["spread"],
        "calibrator": calibrator | {"share": old["share"], "spread": old["log_odds_spread"]},
    }
    places = list(range(len(signals)))
    return plain | {
        "weights_": weights,
        "start_": None,
        "used_": places,
        "reliabilities_": [1.0] * len(places),
    }


def _of_format_2(plain: dict[str, Any]) -> dict[str, Any]:
    """Convert a `learned` ranker of format 2.

    Its log odds were the evidence, pulled towards a slope x the weighted z-scores.
    """
    for shipped in plain.get("shipped_", {}).values():
        shipped["weights"] = _weights_of_format_2(shipped["weights"])
    for name in ("start_", "weights_"):
        if plain.get(name):
            plain[name] = _weights_of_format_2(plain[name])
    if "says_" in plain:
        plain["reliabilities_"] = plain.pop("says_")
    if "weights_" in plain:
        used = zip(plain["used_"], plain["reliabilities_"], strict=True)
        for signal, (place, reliability) in zip(plain["weights_"]["signals"], used, strict=False):
            if plain["members"][place]["@kind"] == "qa2vec" and reliability:
                # Its evidence is now multiplied by its reliability.
                signal["evidence"] = [each / reliability for each in signal["evidence"]]
    return plain


def _weights_of_format_2(old: dict[str, Any]) -> dict[str, Any]:
    has_evidence = any(any(signal["evidence"]) for signal in old["signals"])
    calibrator = {
        "slope": 1,
        "lead": old["slope"] * (1 - _PULL if has_evidence else _PULL),
        "intercept": old["intercept"],
        "share": old["share"],
        "spread": old["log_odds_spread"],
    }
    return {
        "signals": list(map(_signal_of_format_2, old["signals"])),
        "evidence_share": (1 - _PULL) / (_PULL * old["slope"]),
        "spread": old["spread"] / _PULL,
        "calibrator": calibrator,
    }


def _signal_of_format_2(old: dict[str, Any]) -> dict[str, Any]:
    """Format 2 called the z-score's weight "standing"."""
    return {"z_score_weight" if name == "standing" else name: value for name, value in old.items()}
