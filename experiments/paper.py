"""The results of the UPC-USMBA paper, each beside ours.

python -m experiments.paper

The paper has one table, of the official results. Its text reports two more experiments, on the
atomic classifiers and on their powerset, and each of those gets a table here too.

With the official 2017 test and its labels under CQARANK_DATA, systems are trained on the official
training set (or on dev, if that is absent) and scored on the test. Otherwise they are
cross-validated on the 2016 dev set. The first line of the output says which.
"""

from dataclasses import dataclass
from importlib.util import find_spec
from statistics import fmean

from cqarank.evaluation.spread import Spread
from cqarank.formats.run_files import gold_of
from cqarank.rankers.base import Ranker
from cqarank.reports.tables import Table, percent, percent_range
from cqarank.search.plan import Plan
from cqarank.systems.building import as_ranker
from cqarank.systems.pools import build_pool
from cqarank.threads import Dataset
from cqarank.workflows.evaluating import judge_run
from cqarank.workflows.ranking import crossval, train
from cqarank.workflows.searching import search
from cqarank.workflows.seeds import reseeded
from experiments.labelled_sets import find, labelled
from experiments.measuring import publish
from experiments.results import ARABIC_TEST, ARABIC_TRAIN, TEST_GOLD, contrastive, load

SEEDS = 5

# MAP and accuracy, from the paper's Table 1.
PUBLISHED = {
    "GW_QA-primary": ("61.16", "60.77"),
    "UPC-USMBA-primary": ("57.73", "66.24"),
    "QU_BIGIR-primary": ("56.695", "49.64"),
}
PUBLISHED_RANGE, PUBLISHED_LUCENE = "55 to 58.32", "58.32"
PRIMARY = ("LSI", "LDA")
ATOMIC = {
    "Basic_ar": "lexical",
    "Basic_en": "lexical:side=translation",
    "Lucene, question": "lucene:field=question",
    "Lucene, answer": "lucene:field=answer",
    "Lucene, both": "lucene:field=both",
    "LSI": "lsi:analyser=lemma",
    "LDA": "lda:analyser=lemma",
    "word2vec": "word2vec",
    "doc2vec": "doc2vec",
    "Rules, Arabic": "rules",
    "Rules, English": "rules:side=translation",
}


@dataclass(frozen=True)
class Data:
    training: Dataset
    test: Dataset | None
    """None where the training set is cross-validated."""

    @staticmethod
    def at_hand() -> "Data":
        if not (find(ARABIC_TEST) and find(TEST_GOLD)):
            return Data(labelled("Arabic dev"), None)
        training = load(ARABIC_TRAIN) if find(ARABIC_TRAIN) else labelled("Arabic dev")
        return Data(training, load(ARABIC_TEST, find(TEST_GOLD)))

    @property
    def sets(self) -> list[Dataset]:
        return [self.training, *filter(None, [self.test])]

    @property
    def ours(self) -> str:
        return "ours, 2017 test" if self.test else "ours, 2016 dev"

    def figures(self, system: Ranker, seed: int = 0) -> dict[str, float]:
        system, scored = reseeded(system, seed), self.sets[-1]
        if self.test:
            run = train(system, self.training).score(scored.threads)
        else:
            run = crossval(system, scored, seed=seed)
        return judge_run(scored.gold or gold_of(scored), run).metrics()

    def show(self, name: str, table: Table) -> None:
        """The manual has the figures on dev, which anyone can remake."""
        if self.test:
            print(table.text(), flush=True)
        else:
            publish("papers.md", name, table)


def official_results(data: Data) -> None:
    by_seed = [data.figures(as_ranker("paper"), seed) for seed in range(SEEDS)]
    spread = Spread.of([each["map"] for each in by_seed])
    seeds = f"{percent(spread.mean)} ({percent_range((spread.lowest, spread.highest))})"
    ours = {"UPC-USMBA-primary": [seeds, percent(fmean(each["accuracy"] for each in by_seed))]}
    rows = [[team, *figures, *ours.get(team, ["", ""])] for team, figures in PUBLISHED.items()]
    for name, system in (contrastive(*data.sets), ("the file's order", as_ranker("order"))):
        figures = data.figures(system)
        rows.append([name, "", "", percent(figures["map"]), percent(figures["accuracy"])])
    header = ["run", "MAP, paper", "accuracy, paper", f"MAP, {data.ours}", f"accuracy, {data.ours}"]
    note = f"Our primary run is the mean of {SEEDS} seeds, with their range."
    data.show("official results", Table("Table 1: the official results (%)", header, rows, note))


def atomic_pool(data: Data) -> list[Ranker]:
    lacking = {} if find_spec("pyserini") else {"lucene": "the lucene extra"}
    if not all(each.threads.translation for each in data.sets):
        lacking["translation"] = "NAME-en.jsonl, from `translate`, beside each file"
    specs = dict(ATOMIC)
    for word, need in lacking.items():
        left_out = [name for name in ATOMIC if word in ATOMIC[name]]
        specs = {name: spec for name, spec in specs.items() if name not in left_out}
        print(f"Left out, for want of {need}: {'; '.join(left_out)}.\n")
    return build_pool(specs, [])


def classifiers_and_combinations(data: Data) -> None:
    found = search(data.training, atomic_pool(data), Plan())
    # On dev, the search has already scored each member out of fold.
    alone = map(data.figures, found.pool) if data.test else (m.metrics for m in found.members)
    rows = [
        [name, PUBLISHED_LUCENE if "Lucene" in name else PUBLISHED_RANGE, percent(figures["map"])]
        for name, figures in zip((member.name for member in found.members), alone, strict=True)
    ]
    note = "The paper gives only the range, and its best figure for Lucene."
    header = ["classifier", "MAP, paper", f"MAP, {data.ours}"]
    data.show("atomic classifiers", Table("The atomic classifiers (%)", header, rows, note))

    table = found.frame()
    primary = table.loc[table["members"] == " + ".join(PRIMARY), "map"].max()
    rows = [["the paper's", " + ".join(PRIMARY), percent(primary), ""]]
    for way in ("best", "recommended", "single"):
        outcome = found.outcomes[way]
        unseen = data.figures(found.system(way)) if data.test else outcome.held_out
        members = " + ".join(found.describe(outcome.choice)["members"])
        rows.append(
            [f"our {way}", members, percent(outcome.in_sample["map"]), percent(unseen["map"])]
        )
    header = ["choice", "members", "MAP in sample", "MAP, 2017 test" if data.test else "held out"]
    data.show(
        "combinations", Table(f"The best of {found.searched:,} combinations (%)", header, rows)
    )


def main() -> None:
    data = Data.at_hand()
    if data.test:
        print(f"Trained on {data.training.source}, and scored on {data.test.source}.\n")
    else:
        print(
            "The official 2017 test and its labels are not both under CQARANK_DATA, so ours are "
            f"cross-validated on {data.training.source}. They do not compare with the paper's.\n"
        )
    official_results(data)
    classifiers_and_combinations(data)


if __name__ == "__main__":
    main()
