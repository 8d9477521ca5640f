"""Fit the weights that the `fast` and `best` presets ship with, on Arabic dev.

python -m experiments.fit_presets [PRESET...]
"""

import json
import sys
from dataclasses import replace

import numpy as np

from cqarank.combination.learned import Lessons
from cqarank.formats.thread_files import read_dataset
from cqarank.storage.atomic import write_text
from cqarank.storage.plain import to_plain
from cqarank.workflows.ranking import train
from cqarank.workflows.recipes import read_recipe
from cqarank.workflows.systems import PRESETS
from experiments.measuring import arabic_dev

# Between the embeddings' cosine and the other members' sum, within a thread.
ASSUMED_CORRELATION = 0.6


def with_an_even_vote(lessons: Lessons) -> Lessons:
    """The last member reads only English, so no label here can weigh it.

    It gets as much say as all the others together, and their sum keeps its spread.
    """
    weights = np.array([*lessons.weights[:-1], lessons.spread])
    return replace(lessons, weights=(weights / np.sqrt(2 + 2 * ASSUMED_CORRELATION)).tolist())


def main() -> None:
    dev = read_dataset(arabic_dev())
    for name in sys.argv[1:] or ["fast", "best"]:
        system = read_recipe(PRESETS / f"{name}.toml")
        # Whether the order counts is judged anew for each input.
        system.order = "ignore"
        model = train(system, dev)
        shipped = {"any": model.lessons_}
        if getattr(model.members[-1], "english_only", False):
            shipped["english"] = with_an_even_vote(model.lessons_)
        text = json.dumps({"shipped_": to_plain(shipped, {})})
        rounded = json.loads(text, parse_float=lambda number: round(float(number), 4))
        write_text(PRESETS / f"{name}.json", json.dumps(rounded, indent=1) + "\n")
        print(
            name, {member: round(weight, 3) for member, weight in model.learned_weights().items()}
        )


if __name__ == "__main__":
    main()
