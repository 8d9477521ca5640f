"""Making labels: choosing the pairs, letting a ranker label them, and merging people's files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.errors import InputError, plural, some, warn
from cqarank.evaluation.agreement import Agreement, agreements, judge_title
from cqarank.evaluation.pooling import choose_pairs
from cqarank.formats.alignment import in_order_of
from cqarank.formats.judgments import Judgment, pair_key
from cqarank.formats.run_files import read_judgments
from cqarank.formats.semeval_xml import Task
from cqarank.rankers.base import Ranker
from cqarank.rankers.given.run_file import stem_of
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.threads import GRADE_NAMES, RELATED, UNLABELLED, Run, Threads
from cqarank.workflows.labelling.label_file import LabelFile
from cqarank.workflows.ranking import ready_for


@dataclass(frozen=True, eq=False)
class Assignment:
    """The pairs to judge."""

    threads: Threads
    rows: Ints
    """The positions of those pairs among the threads' pairs, in the order to show them."""
    targeted: bool
    """Whether the pairs were chosen to tell runs apart, and not at random."""

    def judgment(self, row: int, grade: int, judge: str, *, by_model: bool = False) -> Judgment:
        return Judgment(*self.threads.pairs.keys[row], grade, judge, by_model, self.targeted)


@dataclass(frozen=True)
class Summary:
    """What a labels file holds."""

    file: str
    counts: dict[str, Counter[int]]
    """For each judge, the pairs of each grade."""
    agreements: list[Agreement]
    disputed: int
    """The pairs that as many people call relevant as irrelevant. They count as irrelevant."""

    @staticmethod
    def of(labels: LabelFile) -> "Summary":
        judgments = labels.current().values()
        counts: dict[str, Counter[int]] = {}
        margins: Counter[object] = Counter()
        for each in judgments:
            counts.setdefault(judge_title(each), Counter())[each.grade] += 1
            if each.grade != UNLABELLED and not each.by_model:
                margins[each.pair] += 1 if each.grade >= RELATED else -1
        disputed = sum(not margin for margin in margins.values())
        return Summary(str(labels.path), counts, agreements(judgments), disputed)

    def record(self) -> dict[str, Any]:
        """As plain values, for JSON."""
        names = GRADE_NAMES | {UNLABELLED: "unclear"}
        judges = [
            {"judge": judge, "pairs": grades.total()} | {n: grades[g] for g, n in names.items()}
            for judge, grades in self.counts.items()
        ]
        agreement = list(map(vars, self.agreements))
        return {
            "file": self.file,
            "judges": judges,
            "agreement": agreement,
            "disputed": self.disputed,
        }


def assign(
    threads: Threads, runs: Sequence[Run] = (), budget: int | None = None, seed: int = 0
) -> Assignment:
    """Choose the pairs that best tell the runs apart. With no runs, choose whole random threads.

    A run may lack some pairs, which count as not retrieved. A run that lacks them all is an error.
    """
    pairs = threads.pairs
    if not len(pairs):
        raise InputError("there are no candidates to judge; check the file")
    aligned = [in_order_of(pairs, run) for run in runs]
    for run in aligned:
        if not run.retrieved.any():
            raise InputError("it has none of these threads' pairs; give a run of them", run.name)
        if lacking := int((~run.retrieved).sum()):
            warn(f"{run.name} lacks {plural(lacking, 'pair')}; `evaluate` will need --missing zero")
    return Assignment(threads, choose_pairs(pairs, aligned, budget, seed), bool(runs))


def label_with(ranker: Ranker, name: str, assignment: Assignment, labels: LabelFile) -> None:
    """Save the ranker's verdicts as those of the model `name`.

    A ranker that grades gives 0, 1 or 2, and any other gives its true/false decision.
    """
    threads, pairs = assignment.threads, assignment.threads.pairs
    chosen = np.isin(np.arange(len(pairs)), assignment.rows)
    if any(part.sends_text for part in ranker.parts()):
        # Send only the chosen pairs, so that the budget limits what leaves the machine.
        read = chosen
        fitted = ready_for(ranker, scored := _only(threads, read))
    else:
        # A pair's decision may depend on its whole thread, and word statistics on all the threads.
        read = (pairs.total(chosen) > 0)[pairs.thread_of]
        fitted, scored = ready_for(ranker, threads), threads if read.all() else _only(threads, read)
    grades = np.full(len(pairs), UNLABELLED)
    grade = getattr(fitted, "grades", None)
    grades[read] = grade(scored) if grade else fitted.score(scored).decisions
    rows = np.flatnonzero(chosen & (grades != UNLABELLED)).tolist()
    labels.add(assignment.judgment(row, int(grades[row]), name, by_model=True) for row in rows)


def merge(
    files: Sequence[PathLike],
    labels: LabelFile,
    threads: Threads | None = None,
    task: Task | None = None,
    encoding: Encodings = None,
) -> None:
    """Add every verdict in these files to `labels`. A person with no name gets their file's.

    Labels of pairs that `threads` lack are kept, with a warning.
    """
    stems = [stem_of(str(file)) for file in files]
    merged: dict[object, Judgment] = {}
    for file, stem in zip(files, stems, strict=True):
        name = stem if stems.count(stem) == 1 else str(file)
        judgments = [
            each._replace(judge=each.judge or name) for each in read_judgments(file, task, encoding)
        ]
        for each in judgments:
            if merged.setdefault(each.key, each).grade != each.grade:
                raise InputError(
                    f"{each.judge} has another label for {'/'.join(each.pair)} in an earlier file; "
                    "merge only the newer file, or give each person their own name under judge",
                    file,
                )
        if threads:
            warn_of_other_pairs(judgments, threads, file)
    labels.add(merged.values())


def warn_of_other_pairs(judgments: Sequence[Judgment], threads: Threads, file: PathLike) -> None:
    """Warn of labels for pairs that the threads lack, since the file may be the wrong one."""
    own = {pair_key(*key) for key in threads.pairs.keys}
    if foreign := dict.fromkeys("/".join(each.pair) for each in judgments if each.pair not in own):
        count = plural(len(foreign), "pair")
        warn(f"{file} has labels of {count} that the threads lack: {some(foreign, 3)}")


def _only(threads: Threads, kept: Bools) -> Threads:
    """The threads with only the `kept` pairs. A thread that is left with none is dropped."""
    items = (
        thread._replace(candidates=tuple(compress(thread.candidates, kept[part].tolist())))
        for thread, part in zip(threads, threads.pairs.slices(), strict=True)
    )
    translation = threads.translation and _only(threads.translation, kept)
    return replace(threads, items=tuple(t for t in items if t.candidates), translation=translation)
