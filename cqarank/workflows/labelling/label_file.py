"""A labels file that is being written. Each change is saved at once, and atomically."""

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
    """Processes may share one file, since each reads the others' labels before it writes."""

    def __init__(self, path: PathLike, encoding: Encodings = None) -> None:
        check_labels_path(path)
        check_writable(path)
        self.path, self._encoding = Path(path), encoding
        self._verdicts: Verdicts = {}
        self._version: tuple[int, ...] = ()
        # Read it now, so that any other kind of file is refused before it could be replaced.
        self.current()

    def current(self) -> Verdicts:
        """All the verdicts, oldest first."""
        if (version := self._version_on_disk()) != self._version:
            self._verdicts, self._version = self._read() if version else {}, version
        return self._verdicts

    def add(self, judgments: Iterable[Judgment]) -> None:
        """Save the judgments. Each replaces any earlier one by the same judge on the same pair."""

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
        # Commands normally refuse to write a file that they have read, but this one is meant to be.
        with guarding_inputs(enabled=False), open_source(self.path, self._encoding) as source:
            rows = list(read_rows(source, COLUMNS)) if source.head() else []
            judgments = judgments_of_fields(Fields.of_rows(rows, source.name)) if rows else []
        return {judgment.key: judgment for judgment in judgments}

    def _version_on_disk(self) -> tuple[int, ...]:
        """Numbers that change whenever the file does. There are none if it does not exist."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size
