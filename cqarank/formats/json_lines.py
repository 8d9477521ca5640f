"""JSON Lines with a thread a line. The HTTP API takes and gives the same objects."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from cqarank.errors import InputError
from cqarank.formats.entries import Entry, EntryPair
from cqarank.formats.tables import cell_text
from cqarank.formats.values import parse_grade, parse_position, parse_weight
from cqarank.storage.reading import Source
from cqarank.threads import DIRECT, UNLABELLED, Dataset, Run


def parse_json(text: str | bytes, source: str, line: int | None = None) -> Any:
    """`line` is where a one-line value stands in its file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        remedy = "write one whole object a line" if line else "mend it there"
        message = f"broken JSON at column {error.colno} ({error.msg}); {remedy}"
        raise InputError(message, source, line or error.lineno) from error
    except RecursionError:
        raise InputError("the JSON is nested too deeply; flatten it", source, line) from None
    except ValueError as error:
        raise InputError(f"unreadable JSON ({error}); mend it", source, line) from error


def holds_objects(source: Source) -> bool:
    """A list of them counts, so that its reader can say how to write it as lines."""
    return source.head().removeprefix("[").lstrip().startswith("{")


def read_objects(source: Source) -> Iterator[tuple[int, Any]]:
    for line, text in enumerate(source.lines(), 1):
        if text.strip():
            yield line, parse_json(text, source.name, line)


class Record:
    """A JSON object whose keys match in any letter case, and whose errors name their place."""

    def __init__(self, value: Any, what: str, source: str, line: int | None) -> None:
        self.what, self.source, self.line = what, source, line
        if not isinstance(value, Mapping):
            raise self.error(f"a {what} must be a JSON object; put it in braces")
        self.values = {key.strip().lower(): item for key, item in value.items()}

    def error(self, message: str) -> InputError:
        return InputError(message, self.source, self.line)

    def text(self, key: str, *, required: bool = False) -> str:
        value = self._get(key, required)
        if isinstance(value, list | dict):
            raise self.error(f'"{key}" of a {self.what} must be a string or a number')
        try:
            return cell_text(value).encode().decode().strip()
        except UnicodeError:
            raise self.error(f'"{key}" holds half of a surrogate pair; remove it') from None

    def records(self, key: str, what: str) -> list["Record"]:
        values = self._get(key, required=True)
        if not isinstance(values, list):
            raise self.error(f'"{key}" must be a list; put it in square brackets')
        return [Record(value, what, self.source, self.line) for value in values]

    def _get(self, key: str, required: bool) -> Any:
        if required and key not in self.values:
            raise self.error(f'a {self.what} has no "{key}"; add it')
        return self.values.get(key)


def read_json_lines(source: Source) -> Iterator[Entry]:
    """A file that is one array of threads will do too."""
    if source.head().startswith("["):
        threads = parse_json("".join(source.lines()), source.name)
        return (parse_thread(v, f"{source.name}, thread {n}") for n, v in enumerate(threads, 1))
    return (parse_thread(value, source.name, line) for line, value in read_objects(source))


def parse_thread(value: Any, source: str, line: int | None = None) -> Entry:
    thread = Record(value, "thread", source, line)
    pairs = [
        EntryPair(
            candidate.text("id", required=True),
            candidate.text("question", required=True),
            candidate.text("answer"),
            parse_position(rank, source, line) if (rank := candidate.text("position")) else None,
            parse_grade(candidate.text("label") or candidate.text("relevant"), source, line),
            parse_weight(candidate.text("weight"), source, line),
        )
        for candidate in thread.records("candidates", "candidate")
    ]
    return Entry(thread.text("id", required=True), thread.text("query", required=True), pairs, line)


def thread_objects(dataset: Dataset) -> Iterator[dict[str, Any]]:
    """The threads as `parse_thread` reads them."""
    grades, weights = dataset.labels.grades.tolist(), dataset.labels.weights.tolist()
    for thread, rows in zip(dataset.threads, dataset.threads.pairs.slices(), strict=True):
        candidates = [
            {k: v for k, v in each._asdict().items() if v not in (None, {})}
            for each in thread.candidates
        ]
        for candidate, grade, weight in zip(candidates, grades[rows], weights[rows], strict=True):
            if grade != UNLABELLED:
                candidate["label"] = "direct" if grade == DIRECT else bool(grade)
            if weight != 1:
                candidate["weight"] = weight
        yield {"id": thread.id, "query": thread.query, "candidates": candidates}


def ranking_objects(run: Run) -> Iterator[dict[str, Any]]:
    """Each query's candidates, best first."""
    order = run.pairs.best_first(run.scores).tolist()
    ids, scores, decisions = run.pairs.candidate_ids, run.scores.tolist(), run.decisions.tolist()
    for query_id, rows in zip(run.pairs.query_ids, run.pairs.slices(), strict=True):
        ranked = [{"id": ids[r], "score": scores[r], "relevant": decisions[r]} for r in order[rows]]
        yield {"id": query_id, "candidates": ranked}


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"
