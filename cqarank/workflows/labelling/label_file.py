"""A labels file that is being written. Every change is on disk, whole, before it counts."""

from collections.abc import Callable, Iterable
from pathlib import Path

from cqarank.formats.fields import Fields
from cqarank.formats.judgments import (
    COLUMNS,
    Judgment,
    VerdictKey,
    check_labels_path,
    judgments_of_fields,
    labels_text,
)
from cqarank.formats.tabular.rows import read_rows
from cqarank.storage.atomic import check_writable, write_chunks
from cqarank.storage.encodings import Encodings
from cqarank.storage.inputs import guarding_inputs
from cqarank.storage.locks import locked
from cqarank.storage.reading import PathLike, open_source

Verdicts = dict[VerdictKey, Judgment]


class LabelFile:
    """Several processes may share one: each reads what the others wrote before it writes."""

    def __init__(self, path: PathLike, encoding: Encodings = None) -> None:
        check_labels_path(path)
        check_writable(path)
        self.path, self._encoding = Path(path), encoding
        self._verdicts: Verdicts = {}
        self._version: tuple[int, ...] = ()
        self.current()  # A file that is no labels file is refused now, and never replaced.

    def current(self) -> Verdicts:
        """All the verdicts, oldest first."""
        if (version := self._version_on_disk()) != self._version:
            self._verdicts, self._version = self._read() if version else {}, version
        return self._verdicts

    def add(self, judgments: Iterable[Judgment]) -> None:
        """Each takes the place of its judge's earlier verdict on that pair."""

        def with_them(verdicts: Verdicts) -> None:
            for judgment in judgments:
                if earlier := verdicts.pop(judgment.key, None):
                    judgment = judgment._replace(others={**earlier.others, **judgment.others})
                verdicts[judgment.key] = judgment

        self._change(with_them)

    def remove(self, key: VerdictKey) -> None:
        self._change(lambda verdicts: verdicts.pop(key, None))

    def _change(self, change: Callable[[Verdicts], object]) -> None:
        with locked(self.path.resolve().parent):
            verdicts = dict(self.current())
            change(verdicts)
            write_chunks([labels_text(list(verdicts.values()), self.path)], self.path)
            self._verdicts, self._version, self._encoding = verdicts, self._version_on_disk(), None

    def _read(self) -> Verdicts:
        # It is meant to be both read and replaced, which the guard of inputs would refuse.
        with guarding_inputs(enabled=False), open_source(self.path, self._encoding) as source:
            rows = list(read_rows(source, COLUMNS)) if source.head() else []
            judgments = judgments_of_fields(Fields.of_rows(rows, source.name)) if rows else []
        return {judgment.key: judgment for judgment in judgments}

    def _version_on_disk(self) -> tuple[int, ...]:
        """Empty where there is no file."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size
