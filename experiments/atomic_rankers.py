"""Each ranker's metrics on Arabic dev, at its defaults."""

from cqarank.api import as_ranker
from cqarank.formats.run_files import read_gold
from cqarank.formats.thread_files import read_dataset
from cqarank.reports.tables import Table, percent
from cqarank.workflows.evaluating import evaluate
from cqarank.workflows.ranking import crossval
from experiments.measuring import arabic_dev, publish

SYSTEMS = [
    "order",
    "bm25",
    "tfidf",
    "chargram",
    "lucene:field=question",
    "lucene:field=answer",
    "lucene",
    "lsi",
    "lda",
    "word2vec",
    "doc2vec",
    "lexical",
    "paper",
]
METRICS = {"MAP": "map", "MRR": "mrr", "accuracy": "accuracy", "F1": "f1"}


def main() -> None:
    dataset, gold = read_dataset(arabic_dev()), read_gold(arabic_dev())
    rows = []
    for name in SYSTEMS:
        evaluation = evaluate(gold, [crossval(as_ranker(name), dataset)], "error", 0)
        record = evaluation.record(evaluation.runs[0])
        rows.append([name, *(percent(record[metric]) for metric in METRICS.values())])
    publish("rankers.md", "atomic rankers", Table("Arabic dev", ["system", *METRICS], rows))


if __name__ == "__main__":
    main()
