"""Whole-process times of tagging, matching and the rule tools."""

from cqarank.reports.tables import Table
from experiments.measuring import CQARANK, arabic_dev, data, publish, side_by_side

if __name__ == "__main__":
    rerank = [*CQARANK, "rerank", arabic_dev(), "--ranker"]
    large_list = ["--lexicon", data("terms/hp-ar-synonyms.robot.tsv")]
    rules = [*CQARANK, "rules"]
    commands = {
        "The rules ranker on dev, with 19,400 more terms": [*rerank, "rules", *large_list],
        "rules test": [*rules, "test"],
        "rules explain": [*rules, "explain", "ما علاج الصداع النصفي"],
    }
    rows = [
        [name, f"{cost.seconds:.2f}", f"{cost.megabytes:,.0f}"]
        for name, cost in side_by_side(commands, 3).items()
    ]
    publish("speed.md", "rule speed", Table("Whole process", ["", "seconds", "peak MB"], rows))
