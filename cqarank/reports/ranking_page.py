"""The report of a reranking: each ranking beside its gold labels, and the reasons for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from cqarank.errors import plural
from cqarank.evaluation.metric_names import CUTOFF
from cqarank.evaluation.metrics import compute_metrics
from cqarank.formats.run_files import gold_of
from cqarank.reports.basis import count_queries
from cqarank.reports.evaluation import TITLES
from cqarank.reports.highlighting import Highlight, Segment, segments
from cqarank.reports.pages import Headline, Page
from cqarank.reports.tables import Table, percent
from cqarank.threads import GRADE_NAMES, Dataset, Run
from cqarank.workflows.explaining import JsonObject

_WORST_QUERIES = 10
# A report within these limits is plain HTML, with no script.
_MOST_OPEN_QUERIES, _MOST_PLAIN_PAIRS = 10, 500
_CAUTION = " If the system was trained on these queries, the figures flatter it."


@dataclass(frozen=True)
class _Ranking:
    record: JsonObject
    gold: list[str]
    """The gold label of each candidate in rank order, or "" if it has none."""
    ap: float | None

    def contributions(self) -> list[list[float]]:
        """Each member's contribution to each score, as candidates x members."""
        members = (candidate["members"].values() for candidate in self.record["candidates"])
        return [[member["contribution"] for member in row] for row in members]

    def shades(self) -> list[list[int]]:
        """From -4 to 4: how far each contribution lifts its pair above the query's others."""
        parts = np.array(self.contributions())
        lifts = parts - parts.mean(axis=0)
        return list((4 * lifts / max(np.abs(lifts).max(), 1e-9)).round().astype(int).tolist())


def ranking_page(records: Iterable[JsonObject], run: Run, dataset: Dataset) -> Page:
    """The report of a reranking.

    Call it as `ranking_page(explanation.records(), explanation.run, dataset)`.

    `explanation` is `explain(fitted_system, dataset.threads)`. Any or all labels may be missing.
    """
    pairs = dataset.threads.pairs
    scored, precisions = _judged(run, dataset)
    names = (GRADE_NAMES.get(grade, "") for grade in dataset.labels.grades.tolist())
    gold = dict(zip(pairs.keys, names, strict=True))
    rankings = [
        _Ranking(
            record,
            [gold[record["id"], each["id"]] for each in record["candidates"]],
            precisions.get(record["id"]),
        )
        for record in records
    ]
    judged = [ranking for ranking in rankings if ranking.ap is not None]
    # No order helps a query that has nothing relevant.
    improvable = [ranking for ranking in judged if set(ranking.gold) != {"irrelevant"}]
    worst = sorted(improvable, key=lambda ranking: ranking.ap or 0)[:_WORST_QUERIES]
    accepted = f", {np.count_nonzero(run.decisions):,} answered true" if run.decided else ""
    packed, labelled = len(pairs) > _MOST_PLAIN_PAIRS, dataset.labels.known.any()
    gold_file = dataset.gold.source if dataset.gold else "the labels in that file"
    summary = f"{dataset.source}, ranked by {run.name}."
    members = next((list(c["members"]) for r in rankings for c in r.record["candidates"]), [])
    return Page(
        "Reranking",
        f"{summary} Gold: {gold_file}.{_CAUTION}" if labelled else summary,
        [_table(rankings, members, "model label" if dataset.label_model else "gold", run.decided)],
        [
            Headline("Queries", f"{len(rankings):,}", plural(len(pairs), "candidate") + accepted),
            *scored,
        ],
        template="ranking.html",
        script="ranking.js" if packed or len(rankings) > _MOST_OPEN_QUERIES else "",
        names=[dataset.source, gold_file, *members],
        context={
            "rankings": rankings,
            "worst": worst if len(rankings) > _WORST_QUERIES else [],
            "members": members,
            "labelled": labelled,
            "judged": bool(judged),
            "decided": run.decided,
            "packed": packed,
            "cutoff": CUTOFF,
            "marked": _marked,
        },
    )


def _judged(run: Run, dataset: Dataset) -> tuple[list[Headline], dict[str, float]]:
    """The metrics, and each query's AP, over the queries whose pairs all have labels."""
    pairs = dataset.threads.pairs
    whole = np.flatnonzero((pairs.total(dataset.labels.known) == pairs.sizes) & (pairs.sizes > 0))
    if not len(whole):
        return [], {}
    part = run.take(whole)
    gold = gold_of(dataset.take(whole))
    results = compute_metrics(gold, part.scores, part.decisions if run.decided else None)
    labels = "a model's labels" if dataset.label_model else "labels"
    details = {
        "map": f"of the top {CUTOFF}, on {count_queries(len(whole))} with {labels}",
        "accuracy": f"all false scores {percent(1 - gold.labels.relevant.mean())}",
        "f1": "of the true/false decisions",
    }
    figures = results.metrics()
    headlines = [
        Headline(TITLES[m], percent(figures[m]), details[m]) for m in details if m in figures
    ]
    return headlines, dict(zip(part.pairs.query_ids, results.ap.tolist(), strict=True))


def _marked(record: JsonObject, field: str) -> Iterator[Segment]:
    """The query, question or answer of a record, with its terms and rules."""
    highlights = [
        Highlight(
            term["start"],
            term["end"],
            "negated" if term["negated"] else "shared" if term["shared"] else "term",
            f"{term['category']}: {term['concept']}",
        )
        for term in record["terms"]
        if term["field"] == field
    ]
    highlights += [
        Highlight(rule["start"], rule["end"], "rule", f"{rule['type']}: rule {rule['id']}")
        for rule in record["rules"]
        if rule["field"] == field
    ]
    return segments(record[field], highlights)


def _table(rankings: list[_Ranking], members: list[str], label: str, decided: bool) -> Table:
    rows = [
        [
            ranking.record["id"],
            str(candidate["rank"]),
            candidate["id"],
            f"{candidate['score']:z.4f}",
            ("yes" if candidate["relevant"] else "no") if decided else "",
            gold,
            *(f"{part:z.4f}" for part in parts),
            ranking.record["query"],
            candidate["question"],
            candidate["answer"],
        ]
        for ranking in rankings
        for candidate, gold, parts in zip(
            ranking.record["candidates"], ranking.gold, ranking.contributions(), strict=True
        )
    ]
    header = ["query id", "rank", "candidate id", "score", "relevant", label, *members]
    return Table("Rankings and contributions", [*header, "query", "question", "answer"], rows)
