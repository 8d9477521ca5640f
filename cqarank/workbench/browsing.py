"""A ranked file to look through: its threads, filtered and sorted, beside their gold labels."""

from typing import Literal

import numpy as np

from cqarank.arrays import Floats
from cqarank.evaluation.metrics import labelled_precisions, mean_average_precision
from cqarank.rankers.base import Ranker
from cqarank.rules.evidence import fired_in, types_of
from cqarank.threads import GRADE_NAMES, Dataset, Threads
from cqarank.workbench.places import page_start
from cqarank.workbench.serving import NotServedError
from cqarank.workbench.word_search import WordSearch
from cqarank.workbench.workspace import Workspace
from cqarank.workflows.explaining import Explanation, JsonObject

ThreadOrder = Literal["file", "worst", "best", "loss"]
"""Both "worst" and "best" go by AP, and "loss" by how far the AP falls below the engine's."""

PAGE = 100
UNTYPED = "(no type)"


class RankedFile:
    def __init__(self, dataset: Dataset, system: Ranker, workspace: Workspace) -> None:
        """`system` is ready to score: it is a model, or has been fitted on this dataset."""
        self.dataset, self.system, self.workspace = dataset, system, workspace
        threads = dataset.threads
        self.rule_set = rule_set = workspace.rule_set()
        self.explanation = self.explain(threads)
        self.precisions = self.precisions_of(self.explanation.run.scores)
        has_positions = threads.pairs.total(threads.has_positions) > 0
        self.engine_precisions = np.where(
            has_positions, self.precisions_of(-1.0 * threads.positions), np.nan
        )
        self.relevant = threads.pairs.total(dataset.labels.relevant).astype(int)
        typed = types_of(fired_in(threads, rule_set, "query"), rule_set)
        self.types = [np.array(rule_set.type_names)[own].tolist() or [UNTYPED] for own in typed.T]
        offered = types_of(fired_in(threads, rule_set, "question"), rule_set)
        self.threads_by_candidate_type = {
            name: threads.pairs.total(own) > 0
            for name, own in zip(rule_set.type_names, offered, strict=True)
            if own.any()
        }
        """For each question type, which threads have a candidate of that type."""
        self.search = WordSearch(f"{thread.id} {thread.query}" for thread in threads)
        self.numbers = {thread.id: number for number, thread in enumerate(threads)}

    def explain(self, threads: Threads) -> Explanation:
        system = self.system
        return Explanation(threads, system.score(threads), system.explain(threads), self.rule_set)

    def precisions_of(self, scores: Floats) -> Floats:
        return labelled_precisions(self.dataset.threads.pairs, self.dataset.labels, scores)

    def number_of(self, thread_id: str) -> int:
        if thread_id not in self.numbers:
            raise NotServedError(f"the file has no thread {thread_id!r}; choose one under Threads")
        return self.numbers[thread_id]

    def listing(
        self,
        words: str = "",
        query_type: str = "",
        order: ThreadOrder = "file",
        skip: int = 0,
        *,
        candidate_type: str = "",
        around: str = "",
    ) -> JsonObject:
        """A page of the threads whose query or id holds all the words.

        The query must have the type `query_type`, and some candidate the type `candidate_type`.
        The page is the one that holds the thread with the id `around`. If that thread is not
        listed, it is the page that holds the position `skip`.
        """
        # With no relevant candidate AP is 0 whatever the ranking, so such threads come last.
        comparable = np.where(self.relevant > 0, self.precisions, np.nan)
        keys = {
            "file": self.relevant * 0,
            "worst": comparable,
            "best": -comparable,
            "loss": comparable - self.engine_precisions,
        }
        matching = self.search.matching(words)
        if candidate_type:
            matching &= self.threads_by_candidate_type.get(candidate_type, False)
        kept = [
            number
            for number in np.argsort(keys[order], kind="stable").tolist()
            if matching[number] and (not query_type or query_type in self.types[number])
        ]
        wanted = self.numbers.get(around, -1)
        skip = page_start(kept.index(wanted) if wanted in kept else skip, len(kept), PAGE)
        return {
            "count": len(kept),
            "skip": skip,
            "unknown": bool(around) and wanted < 0,
            "page": PAGE,
            "map": mean_average_precision(self.precisions[kept]),
            "engine_map": mean_average_precision(self.engine_precisions[kept]),
            "types": sorted({name for own in self.types for name in own}),
            "candidate_types": list(self.threads_by_candidate_type),
            "threads": [self._summary(number) for number in kept[skip : skip + PAGE]],
        }

    def thread(self, thread_id: str) -> JsonObject:
        """A thread's explanation, with each candidate's gold label, position and facts."""
        number, threads = self.number_of(thread_id), self.dataset.threads
        record = self.explanation.record(number)
        grades = self.dataset.labels.grades[threads.pairs.offsets[number] :]
        given = {
            each.id: {"row": row, "position": each.position, "facts": dict(each.facts)}
            | {"label": GRADE_NAMES.get(grades[row])}
            for row, each in enumerate(threads.items[number].candidates)
        }
        for candidate in record["candidates"]:
            candidate.update(given[candidate["id"]])
        return self._summary(number) | record

    def _summary(self, number: int) -> JsonObject:
        thread = self.dataset.threads.items[number]
        return {
            "id": thread.id,
            "query": thread.query[:300],
            "types": self.types[number],
            "size": len(thread.candidates),
            "relevant": int(self.relevant[number]),
            "ap": mean_average_precision(self.precisions[[number]]),
            "engine_ap": mean_average_precision(self.engine_precisions[[number]]),
        }
