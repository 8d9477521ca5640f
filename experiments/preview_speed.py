"""How soon the workbench shows the effect of an edit on all of Arabic dev.

python -m experiments.preview_speed
"""

import tempfile
from dataclasses import asdict
from pathlib import Path

from cqarank.reports.tables import Table
from cqarank.rules.folders import read_rule_files
from cqarank.rules.yaml_forms import read_form
from cqarank.workflows.rules.folders import init_rules
from experiments.measuring import arabic_dev, publish
from experiments.server_speed import latency, serving

WORDS = ["شديد", "دائما", "احيانا", "جدا", "الان", "غالبا", "قليلا"]


def drafts(file: str) -> list[list[dict]]:
    """As the page sends them: a form in which the first word list has another phrase."""
    text, edits = read_rule_files()[file], []
    for word in WORDS:
        form = asdict(read_form(text).field)
        lists = next(field for field in form["children"] if field["key"] == "words")
        lists["children"][0]["children"][0]["text"] += f" | {word}"
        edits.append([{"file": file, "text": text, "form": form}])
    return edits


def main() -> None:
    terms = [{"concept": "new", "category": "symptom", "names": word} for word in WORDS]
    requests = {
        "an edit to one type": ("/workbench/rules/preview", drafts("ar/treatment.yaml")),
        "an edit to a shared word list": ("/workbench/rules/preview", drafts("ar/_words.yaml")),
        "a new term": ("/workbench/terms/preview", terms),
    }
    with tempfile.TemporaryDirectory() as scratch:
        init_rules(folder := Path(scratch, "mine"))
        with serving("--threads", arabic_dev(), "--rules", folder, "--lexicon", folder) as server:
            rows = [latency(server, name, *request) for name, request in requests.items()]
    header = ["preview of", "sent", "median ms", "95th percentile ms"]
    publish("speed.md", "workbench-previews", Table("Previews", header, rows))


if __name__ == "__main__":
    main()
