"""The reasons for a ranking, to read on a terminal."""

from collections.abc import Iterator

from cqarank.reports.ranking import QUERY_WIDTH, QUESTION_WIDTH, shorten
from cqarank.reports.tables import Table, printable
from cqarank.workflows.explaining import Explanation, JsonObject


def explanation_tables(explanation: Explanation) -> Iterator[Table]:
    """For each thread, what was found in each pair, and then what each member made of it."""
    for record in explanation.records():
        yield _findings(record)
        if record["candidates"]:
            yield _members(record["candidates"])


def _findings(record: JsonObject) -> Table:
    rows = [
        [
            str(each["rank"]),
            f"{each['score']:.3f}",
            "yes" if each["relevant"] else "no",
            each["id"],
            _concepts([term for term in each["terms"] if term["shared"]]),
            _rule_ids(each),
            shorten(each["question"], QUESTION_WIDTH),
        ]
        for each in record["candidates"]
    ]
    conflicts = [
        f' In {each["id"]}, "{offered}" differs from the query\'s "{asked}".'
        for each in record["candidates"]
        for asked, offered in each["differs"]
    ]
    return Table(
        f"Query {record['id']}: {shorten(record['query'], QUERY_WIDTH)}",
        ["rank", "score", "relevant", "id", "shared terms", "rules", "question"],
        rows,
        f"The query's terms: {_concepts(record['terms'])}. Its rules: {_rule_ids(record)}."
        + printable("".join(conflicts)),
    )


def _members(candidates: list[JsonObject]) -> Table:
    def cell(part: JsonObject) -> str:
        own = "" if part["score"] is None else f" ({part['score']:.2f})"
        return f"{part['contribution']:+.2f}{own}"

    rows = [[str(c["rank"]), c["id"], *map(cell, c["members"].values())] for c in candidates]
    header = ["rank", "id", *candidates[0]["members"]]
    return Table("Contributions, with each member's own score in brackets", header, rows)


def _concepts(terms: list[JsonObject]) -> str:
    return _listed([("no " if term["negated"] else "") + term["concept"] for term in terms])


def _rule_ids(record: JsonObject) -> str:
    return _listed([rule["id"] for rule in record["rules"]])


def _listed(names: list[str]) -> str:
    return printable(", ".join(dict.fromkeys(names))) or "-"
