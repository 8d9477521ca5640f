"""The labels file that `judge` writes. It has a row for each judgment by a person or a model.

It lists only the pairs that were judged. Any other pair is unknown, and not irrelevant.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import numpy as np

from cqarank.errors import InputError, warn
from cqarank.formats.detection import suffix_of
from cqarank.formats.fields import Fields
from cqarank.formats.json_lines import json_line
from cqarank.formats.tabular.columns import OTHER, Columns, simplify
from cqarank.formats.tabular.tables import csv_text, unescape_formula
from cqarank.formats.tabular.values import canonical_id, empty_id_message, parse_grade
from cqarank.storage.reading import PathLike
from cqarank.threads import UNLABELLED, Gold, Labels, Pairs

ORIGIN = "label_origin"
"""A file with this column is a labels file."""
ROLES = (ORIGIN, "judge", "chosen")

_HEADER = ("query_id", "candidate_id", "label", *ROLES)
HUMAN, MODEL = "human-labelled", "model-labelled"
_AT_RANDOM, _BY_RUNS = "at random", "by runs"

COLUMNS = Columns(
    dict.fromkeys(_HEADER, ()),
    required=["query_id", "candidate_id", "label", ORIGIN],
    others=True,
    remedy="; `judge` adds only to its own files, so choose another -o, and --merge this one",
)
"""The columns for reading a file that will be written again. All its columns are kept."""

PairKey = tuple[str, str]
VerdictKey = tuple[PairKey, str, bool]


class Judgment(NamedTuple):
    query_id: str
    candidate_id: str
    grade: int
    """The grade is UNLABELLED if the judge saw the pair and could not tell."""
    judge: str = ""
    """A person's name, which may be empty, or a ranker's spec."""
    by_model: bool = False
    targeted: bool = False
    """Whether the pair was chosen because of some runs' rankings."""
    others: Mapping[str, str] = {}
    """The cells of columns that someone added to the file, by title."""

    @property
    def pair(self) -> PairKey:
        return pair_key(self.query_id, self.candidate_id)

    @property
    def key(self) -> VerdictKey:
        """What identifies a judgment, since a judge has only one for each pair."""
        return self.pair, self.judge, self.by_model


def pair_key(query_id: str, candidate_id: str) -> PairKey:
    """A key for a pair that stays the same if a spreadsheet turns the id 7 into 7.0."""
    return canonical_id(query_id), canonical_id(candidate_id)


def judgments_of_fields(fields: Fields) -> list[Judgment]:
    """The rows of a labels file. A judge who labels one pair in two ways is an error."""
    columns, source = fields.columns, fields.source
    if "candidate_id" not in columns:
        raise InputError("no column named candidate_id; add one", source)
    blank = [""] * len(fields.lines)
    rows = zip(
        columns["query_id"],
        columns["candidate_id"],
        fields.whole_numbers("label", parse_grade).tolist(),
        map(unescape_formula, columns.get("judge", blank)),
        fields.whole_numbers(ORIGIN, _parse_origin).astype(bool).tolist(),
        (simplify(cell) == simplify(_BY_RUNS) for cell in columns.get("chosen", blank)),
        strict=True,
    )
    added = {title[1:]: cells for title, cells in columns.items() if title.startswith(OTHER)}
    judgments: dict[object, Judgment] = {}
    for row, values in enumerate(rows):
        others = {title: unescape_formula(added[title][row]) for title in sorted(added)}
        judgment = Judgment(*values)._replace(others=others)
        if not all(judgment.pair):
            raise fields.error(empty_id_message(judgment.pair[0]), row)
        if judgments.setdefault(judgment.key, judgment).grade != judgment.grade:
            raise fields.error(
                f"{'/'.join(judgment.pair)} has two labels from one judge; keep one line, or put "
                "each person's name in the column judge",
                row,
            )
    return list(judgments.values())


def judgments_of_gold(gold: Gold) -> list[Judgment]:
    """Turn any other gold file into judgments. Grades above 2, as qrels have, become 2."""
    grades = gold.labels.grades.clip(max=2).tolist()
    return [Judgment(*key, grade) for key, grade in zip(gold.pairs.keys, grades, strict=True)]


def gold_of_judgments(judgments: Sequence[Judgment], source: str) -> Gold:
    """Make gold from people's labels, and keep any model's labels beside them.

    If only a model gave labels, those are the gold, and they are marked as model-labelled.
    """
    people = [each for each in judgments if not each.by_model]
    # A pair that people could not judge has no true label, so a model's label is dropped.
    unclear = {each.pair for each in people} - median_grades(people).keys()
    models = [each for each in judgments if each.by_model and each.pair not in unclear]
    human, predicted = _gold(people, source), _gold(models, source)
    if predicted:
        names = dict.fromkeys(each.judge or "a model" for each in models)
        predicted = as_model_labelled(predicted, " and ".join(names))
    if human:
        return replace(human, predicted=predicted)
    if not predicted:
        raise InputError("no pair has a label yet; give some with `judge`", source)
    warn(f"{source} is model-labelled, by {predicted.model}: no person gave these labels")
    return predicted


def as_model_labelled(gold: Gold, model: str) -> Gold:
    """Mark gold as model-labelled.

    The mark is part of its name, so every table, page and message shows it.
    """
    return replace(gold, model=model, source=f"{gold.source} (model-labelled by {model})")


def median_grades(judgments: Iterable[Judgment]) -> dict[PairKey, int]:
    """Each pair's median grade. Between two middle grades, it is the lower."""
    grades = defaultdict(list)
    for judgment in judgments:
        if judgment.grade != UNLABELLED:
            grades[judgment.pair].append(judgment.grade)
    return {pair: median_low(each) for pair, each in grades.items()}


def check_labels_path(path: PathLike) -> None:
    """Refuse a path that cannot be saved repeatedly, or whose format cannot hold a labels file."""
    if str(path) == "-" or (Path(path).exists() and not Path(path).is_file()):
        raise InputError(
            "labels are saved as you go, and so need an ordinary file, such as labels.csv", path
        )
    if (suffix := suffix_of(path)) in (".xlsx", ".xls", ".xml", ".html", ".parquet"):
        raise InputError(f"labels are not written as {suffix}; name it .csv or .jsonl", path)


def labels_text(judgments: Sequence[Judgment], path: PathLike) -> str:
    """The text of a labels file. It is JSON Lines or TSV if `path` is named so, and else CSV."""
    added = list(dict.fromkeys(title for each in judgments for title in each.others))
    header = [*_HEADER, *added]
    rows = (
        [
            each.query_id,
            each.candidate_id,
            "?" if each.grade == UNLABELLED else each.grade,
            MODEL if each.by_model else HUMAN,
            each.judge,
            _BY_RUNS if each.targeted else _AT_RANDOM,
            *(each.others.get(title, "") for title in added),
        ]
        for each in judgments
    )
    if suffix_of(path) in (".jsonl", ".json"):
        return "".join(json_line(dict(zip(header, row, strict=True))) for row in rows)
    return csv_text([header, *rows], "\t" if suffix_of(path) == ".tsv" else ",")


def _gold(judgments: Sequence[Judgment], source: str) -> Gold | None:
    by_query: dict[str, dict[str, int]] = defaultdict(dict)
    for (query, candidate), grade in median_grades(judgments).items():
        by_query[query][candidate] = grade
    if not by_query:
        return None
    candidates = [candidate for each in by_query.values() for candidate in each]
    grades = np.array([grade for each in by_query.values() for grade in each.values()])
    pairs = Pairs(list(by_query), candidates, np.array(list(map(len, by_query.values()))))
    targeted = by_query.keys() - {each.pair[0] for each in judgments if not each.targeted}
    labels = Labels(grades, np.ones(len(grades)))
    return Gold(pairs, labels, source=source, partial=True, targeted=frozenset(targeted))


def _parse_origin(text: str, source: str, line: int) -> int:
    for by_model, origin in enumerate(("human", "model")):
        if simplify(text).startswith(origin):
            return by_model
    raise InputError(f"{ORIGIN} is {text[:40]!r}; write {HUMAN} or {MODEL}", source, line)
