import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from cqarank.arrays import Bools, Floats, sigmoid
from cqarank.memo import per_input
from cqarank.rankers.base import Ranker, fitted
from cqarank.storage.shipped import LEXICONS
from cqarank.threads import Threads

SHIPPED_WEIGHTS = Path(__file__).with_name("comment.json")

_READ_CHARACTERS = 3_000
_LONG_WORDS = 25
_SENTENCE = re.compile(r"[^.!?؟]+[?؟]?")


@dataclass(eq=False, kw_only=True)
class Comment(Ranker):
    """The chance that a comment is a real answer, and not thanks, a joke or another question.

    Logistic regression, with shipped weights, on the traits of its text and on who wrote it when.
    It does not read the query.
    """

    kind = "comment"

    weights_: dict[str, float] = fitted()

    def features(self, threads: Threads) -> dict[str, Floats]:
        return traits(self._text(threads))

    def learned_weights(self) -> dict[str, float]:
        return self.weights_

    def _fit(self, threads: Threads) -> None:
        self.weights_ = json.loads(SHIPPED_WEIGHTS.read_bytes())

    def _score(self, threads: Threads) -> Floats:
        found = traits(threads)
        return sigmoid(np.sum([w * found[name] for name, w in self.weights_.items()], axis=0))


def holds_comments(threads: Threads) -> bool:
    """Whether the candidates are comments in a discussion, which the fact `by_asker` shows."""
    return "by_asker" in threads.fact_names


@per_input
def traits(threads: Threads) -> dict[str, Floats]:
    texts = [(each.answer or each.question)[:_READ_CHARACTERS] for each in threads.candidates]
    found: dict[str, Floats] = {
        name: np.log1p([len(pattern.findall(text)) for text in texts])
        for name, pattern in _patterns().items()
    }
    length = np.log1p([len(text.split()) for text in texts])
    by_asker, earlier, place = (
        np.nan_to_num(threads.fact(name)) for name in ("by_asker", "wrote_earlier", "place")
    )
    answered, thanked = _askers_replies(threads, found["thanks"] > 0)
    return found | {
        "share that asks": np.array(list(map(_asking_share, texts))),
        "length": length,
        "length beyond a few lines": np.maximum(length - np.log(_LONG_WORDS), 0),
        "by the asker": by_asker,
        "by someone who wrote earlier": earlier,
        "the asker replies next": answered,
        "the asker thanks it": thanked,
        "place": np.log(np.maximum(place, 1)),
        "intercept": np.ones(len(texts)),
    }


def _askers_replies(threads: Threads, thanks: Bools) -> tuple[Floats, Floats]:
    """Whether the asker wrote the next comment, and whether they gave thanks in the next two."""
    by_asker = threads.fact("by_asker") == 1
    # A query may have the comments of several questions, each with its own places.
    discussions = [each.question if each.answer else "" for each in threads.candidates]
    keys = list(
        zip(
            threads.pairs.thread_of.tolist(),
            discussions,
            threads.fact("place").tolist(),
            strict=True,
        )
    )

    def follows(written: Bools, *steps: int) -> Floats:
        places = set(compress(keys, written))
        near = [any((*key[:2], key[2] + step) in places for step in steps) for key in keys]
        return np.asarray(near & ~by_asker, dtype=float)

    return follows(by_asker, 1), follows(by_asker & thanks, 1, 2)


def _asking_share(text: str) -> float:
    asking = sum(len(sentence) for sentence in _SENTENCE.findall(text) if sentence[-1] in "?؟")
    return asking / max(len(text), 1)


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    written = tomllib.loads((LEXICONS / "comment_traits.toml").read_text("utf-8"))
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in written.items()}
