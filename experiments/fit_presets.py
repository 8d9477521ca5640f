"""Fit the weights that the `fast` and `best` presets ship with, on Arabic dev.

python -m experiments.fit_presets [PRESET...]
"""

import json
import sys

from cqarank.formats.thread_files import read_dataset
from cqarank.storage.atomic import write_text
from cqarank.storage.plain import to_plain
from cqarank.workflows.ranking import train
from cqarank.workflows.recipes import read_recipe
from cqarank.workflows.systems import PRESETS
from experiments.measuring import arabic_dev


def main() -> None:
    dev = read_dataset(arabic_dev())
    for name in sys.argv[1:] or ["fast", "best"]:
        system = read_recipe(PRESETS / f"{name}.toml")
        # Whether the order counts is judged anew for each input.
        system.order = "ignore"
        model = train(system, dev)
        text = json.dumps({"lessons_": to_plain(model.lessons_, {})})
        rounded = json.loads(text, parse_float=lambda number: round(float(number), 4))
        write_text(PRESETS / f"{name}.json", json.dumps(rounded, indent=1) + "\n")
        print(name, {member: round(weight, 3) for member, weight in model.weights().items()})


if __name__ == "__main__":
    main()
