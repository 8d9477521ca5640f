"""What converting an earlier release's model costs, and what training on `ask`'s output does.

python -m experiments.upgrades CHECKOUT...

Each CHECKOUT is a folder with the source of an earlier release.
"""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

import cqarank
from cqarank.reports.tables import Table, percent
from experiments.measuring import CQARANK, arabic_dev, data, publish
from experiments.panel.archives import judged_archive

ENGLISH = "cqa-ql/SemEval2016-Task3-CQA-QL-{}.xml.gz"
JUDGED_QUESTIONS = 120


def converted_row(checkout: Path, name: str, training, test, task, scratch: Path) -> list[str]:
    def earlier(*arguments: object) -> None:
        line = [*CQARANK, *map(str, arguments), *(["--task", task] if task else [])]
        variables = os.environ | {"PYTHONPATH": str(checkout)}
        subprocess.run(line, check=True, cwd=checkout, env=variables, capture_output=True)

    model, run = Path(tempfile.mkdtemp(dir=scratch)), scratch / "run.pred"
    earlier("train", training, "-o", model)
    earlier("rerank", test, "--model", model, "-o", run)
    runs = {"then": run, "now": cqarank.rerank(test, cqarank.load_model(model), task=task)}
    found = cqarank.evaluate(test, runs, task=task)
    form = json.loads((model / "manifest.json").read_bytes())["format"]
    return [name, str(form), *(percent(x) for m in ("map", "accuracy") for x in found[m])]


def trained_on_replies(scratch: Path) -> list[list[str]]:
    """Someone judges the first 30 posts for some questions, and then asks the others."""
    judged = judged_archive("Arabic dev")
    posts = [{"id": p.id, "question": p.question, "answer": p.answer} for p in judged.posts]
    archive, names = cqarank.index(posts, scratch / "index"), list(judged.questions)
    with (scratch / "judged.jsonl").open("w") as file:
        for name in names[:JUDGED_QUESTIONS]:
            reply = cqarank.ask(archive, judged.questions[name], top=30)
            for post in reply["candidates"]:
                del post["relevant"]
                post["label"] = judged.qrels[name].get(post["id"], 0)
            print(json.dumps({"id": name} | reply), file=file)

    def ndcg(system) -> str:
        discounts, values = 1 / np.log2(np.arange(2, 12)), []
        for name in names[JUDGED_QUESTIONS:]:
            found = cqarank.ask(archive, judged.questions[name], system)["candidates"]
            right = [post["id"] in judged.qrels[name] for post in found]
            values.append(discounts @ right / discounts[: len(judged.qrels[name])].sum())
        return percent(np.mean(values))

    return [[ndcg(None), ndcg(cqarank.train(scratch / "judged.jsonl"))]]


def main(checkouts: list[str]) -> None:
    warnings.simplefilter("ignore")
    english = [data(ENGLISH.format(part)) for part in ("train-part2", "dev")]
    sets = {
        "Arabic dev, on itself": (arabic_dev(), arabic_dev(), None),
        "B dev, from B train 2": (*english, "B"),
        "A dev, from A train 2": (*english, "A"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        table = Table(
            "nDCG@10", ["the index alone", "with the model"], trained_on_replies(Path(scratch))
        )
        publish("results.md", "trained-on-replies", table)
        rows = [
            converted_row(Path(checkout), name, *files, Path(scratch))
            for checkout in checkouts
            for name, files in sets.items()
        ]
    header = ["set", "format", "MAP then", "now", "accuracy then", "now"]
    publish("results.md", "converted", Table("Converted models", header, rows))


if __name__ == "__main__":
    main(sys.argv[1:])
