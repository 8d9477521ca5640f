"""Reading threads together with the labels and the translation that other files hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cqarank.errors import InputError, plural
from cqarank.formats.alignment import with_gold, with_translation
from cqarank.formats.run_files import read_gold
from cqarank.formats.semeval_xml import Task
from cqarank.formats.thread_files import read_dataset
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import PathLike
from cqarank.threads import Dataset, Gold, Labels, Threads


@dataclass(frozen=True)
class ThreadReader:
    """The options that say how thread files are read, and the reading itself.

    `gold` and `translation` are either empty, or have one file for each input, in the same order.
    An input may also be a TREC run, whose texts are then in `queries` and `documents`.
    """

    task: Task | None = None
    encoding: Encodings = None
    gold: Sequence[PathLike] = ()
    translation: Sequence[PathLike] = ()
    queries: PathLike | None = None
    documents: PathLike | None = None

    def load(self, *paths: PathLike, labelled: bool = True) -> Dataset:
        """Read the files as one dataset. With `labelled=False`, their own labels are ignored."""
        encoding = bind_to_inputs(self.encoding, *paths)
        return self.complete(*(self._read(path, encoding, labelled) for path in paths))

    def load_gold(self, path: PathLike) -> Gold:
        """Read only the labels, from a thread file, a gold file or qrels."""
        return read_gold(path, self.task, bind_to_inputs(self.encoding, path))

    def _read(self, path: PathLike, encoding: Encodings, labelled: bool) -> Dataset:
        if self.queries and self.documents:
            from cqarank.formats.trec_collections import read_run_threads

            return read_run_threads(path, self.queries, self.documents, encoding)
        if self.queries or self.documents:
            raise InputError("a run has only ids; give both --queries and --documents")
        return read_dataset(path, self.task, encoding, labelled=labelled)

    def complete(self, *datasets: Dataset) -> Dataset:
        """Add the labels and translations, and join the datasets into one."""
        for option, files in (("--gold", self.gold), ("--translation", self.translation)):
            if files and len(files) != len(datasets):
                inputs = plural(len(datasets), "input")
                raise InputError(f"{len(files)} {option} for {inputs}; give one each")
        parts, encoding = list(datasets), bind_to_inputs(self.encoding)
        for number, path in enumerate(self.gold):
            parts[number] = with_gold(parts[number], read_gold(path, self.task, encoding))
        for number, path in enumerate(self.translation):
            translated = read_dataset(path, self.task, encoding, labelled=False)
            parts[number] = with_translation(parts[number], translated)
        return parts[0] if len(parts) == 1 else _joined(parts)


def _joined(parts: list[Dataset]) -> Dataset:
    translations = [part.threads.translation for part in parts]
    translated = tuple(thread for each in translations if each is not None for thread in each)
    threads = tuple(thread for part in parts for thread in part.threads)
    labels = Labels(
        np.concatenate([part.labels.grades for part in parts]),
        np.concatenate([part.labels.weights for part in parts]),
    )
    source = " and ".join(part.source for part in parts)
    return Dataset(Threads(threads, Threads(translated) if translated else None), labels, source)
