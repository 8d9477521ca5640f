"""Made-up archives."""

import random

from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "archive.csv"
DUMP = ROOT / "examples" / "dump"


def ids(reply):
    return [candidate["id"] for candidate in reply["candidates"]]


def word(number):
    """A word of its own for each number, which no stemmer alters."""
    return "zq" + "".join("bcdfghjkmp"[int(digit)] for digit in f"{number:05}") + "x"


def made_up(count, seed=0, vocabulary=300):
    draw = random.Random(seed)

    def text(size):
        return " ".join(word(draw.randrange(vocabulary)) for _ in range(size))

    return [{"id": n, "question": text(6), "answer": text(9)} for n in range(count)]
