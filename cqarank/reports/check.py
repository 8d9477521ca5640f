"""What `check` prints and writes."""

from collections.abc import Mapping
from typing import Any

from cqarank.errors import plural
from cqarank.reports.pages import Headline, Page
from cqarank.reports.tables import Table, printable

_SOURCES = {
    "links": "closed duplicates",
    "feedback": "confirmed questions",
    "parts": "parts of posts",
}
_NOTES = {
    "links": (
        "Each closed duplicate is asked, and should find its original. The figure is too low, "
        "since an equally good post that nobody linked counts as wrong."
    ),
    "feedback": (
        "Confirmed questions are asked with their own verdicts withheld. This proxy is too high, "
        "since users can confirm only the posts that they were shown."
    ),
    "parts": (
        "Each post is asked by its title or opening, which is cut out of it. This proxy compares "
        "settings on one archive, and does not predict what users will see."
    ),
}


def check_text(result: Mapping[str, Any]) -> str:
    measures, _, words = _tables(result)
    faults = [f"- {printable(fault['message'])}" for fault in result["faults"]]
    listed = ", ".join(f"{word} ({count})" for word, count in words.rows)
    parts = [
        _summary(result),
        measures.rows and measures.text().rstrip(),
        "\n".join(["What is wrong", *faults]) if faults else "Nothing is visibly wrong.",
        listed and f"{words.title}\n{printable(listed)}\n{words.note}",
    ]
    return "\n\n".join(str(part) for part in parts if part)


def check_page(result: Mapping[str, Any], name: str) -> Page:
    headlines = [
        Headline(f"MRR by {_SOURCES[key]}", _percent(each["mrr"]), "a proxy" * each["proxy"])
        for key, each in result["measures"].items()
    ]
    tables = [table for table in _tables(result) if table.rows]
    return Page(f"Check of {name}", _summary(result), tables, headlines, names=[name])


def _summary(result: Mapping[str, Any]) -> str:
    language = result["language"] + " together with any English" * (result["language"] == "Arabic")
    held = f"The index holds {plural(result['posts'], 'post')}, read as {language}."
    if not (source := result["figure_from"]):
        return f"{held} They are too few or too short to measure."
    proxy = ", which is only a proxy" * result["measures"][source]["proxy"]
    return f"{held} Its figure is {_percent(result['figure'])}: MRR by {_SOURCES[source]}{proxy}."


def _tables(result: Mapping[str, Any]) -> list[Table]:
    measures = [
        [
            _SOURCES[key],
            "proxy" if each["proxy"] else "labels",
            *(f"{each[count]:,}" for count in ("questions", "among")),
            *(_percent(each[share]) for share in ("first", "first_five", "mrr")),
            f"{100 * each['margin']:.1f}",
        ]
        for key, each in result["measures"].items()
    ]
    return [
        Table(
            "How often the right post is found",
            ["asked by", "kind", "questions", "among posts", "% first", "% in five", "MRR", "±"],
            measures,
            "\n".join(_NOTES[key] for key in result["measures"]),
        ),
        Table(
            "What is wrong",
            ["kind", "fault"],
            [[fault["kind"], fault["message"]] for fault in result["faults"]],
        ),
        Table(
            "Frequent words that no term list has",
            ["word", "posts"],
            [[word, f"{count:,}"] for word, count in result["unlisted_words"].items()],
            "Where one has other names, list them in a file for `index --lexicon`.",
        ),
    ]


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"
