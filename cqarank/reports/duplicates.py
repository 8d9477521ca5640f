"""What `duplicates` prints and writes. Each question has a line of its own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from cqarank.formats.json_lines import json_line
from cqarank.formats.run_writers import RunFormat
from cqarank.formats.tabular.tables import csv_text
from cqarank.reports.tables import printable

_FIELDS = ("id", "duplicate_of", "score", "question", "original_question", "group", "confirmed")


def groups_text(groups: Iterable[dict[str, Any]]) -> str:
    texts = map(_group_text, groups)
    return "\n\n".join(texts) or "No two posts are alike enough; lower --least to see the nearest."


def pairs_file(pairs: Iterable[Mapping[str, Any]], form: RunFormat) -> Iterator[str]:
    if form == "jsonl":
        yield from map(json_line, pairs)
    else:
        rows = ([pair[field] for field in _FIELDS] for pair in pairs)
        yield csv_text([_FIELDS, *rows], "\t" if form == "tsv" else ",")


def _group_text(group: dict[str, Any]) -> str:
    lines = [f"Group {group['group']}, of {len(group['posts'])} posts"]
    for post in group["posts"]:
        repeated = [
            f"{pair['duplicate_of']} (score {pair['score']:.3f}{', confirmed' * pair['confirmed']})"
            for pair in group["pairs"]
            if pair["id"] == post["id"]
        ]
        ties = f" repeats {', '.join(repeated)}" if repeated else ""
        lines += [f"id {post['id']}{ties}", f"   {post['question']}"]
    return "\n   ".join(map(printable, lines))
