"""A ranked file to look through: its threads, filtered and sorted, beside their gold labels."""

from typing import Literal

import numpy as np

from cqarank.evaluation.metrics import labelled_precisions, mean_of
from cqarank.rules.evidence import question_types
from cqarank.text.normalise import normalise
from cqarank.threads import GRADE_NAMES, Dataset
from cqarank.workflows.explaining import Explanation, JsonObject

Order = Literal["file", "worst", "best", "loss"]
"""By AP; "loss" puts first what falls furthest below the search engine's order."""

PAGE = 100
UNTYPED = "(no type)"


class RankedFile:
    def __init__(self, dataset: Dataset, explanation: Explanation) -> None:
        self.dataset, self.explanation = dataset, explanation
        threads, labels, rule_set = dataset.threads, dataset.labels, explanation.rule_set
        self.precisions = labelled_precisions(threads.pairs, labels, explanation.run.scores)
        self.engine = labelled_precisions(threads.pairs, labels, -threads.positions.astype(float))
        self.relevant = threads.pairs.total(labels.relevant).astype(int)
        typed = question_types(threads.queries, rule_set)
        self.types = [np.array(rule_set.type_names)[own].tolist() or [UNTYPED] for own in typed.T]
        self.searched = [normalise(f"{thread.id} {thread.query}") for thread in threads]

    def listing(
        self, words: str = "", kind: str = "", order: Order = "file", skip: int = 0
    ) -> JsonObject:
        """A page of the threads whose query or id holds all the words, and has that type."""
        # With no relevant candidate AP is 0 whatever the ranking, so such threads come last.
        fair = np.where(self.relevant > 0, self.precisions, np.nan)
        keys = {"file": self.relevant * 0, "worst": fair, "best": -fair, "loss": fair - self.engine}
        wanted = normalise(words).split()
        kept = [
            number
            for number in np.argsort(keys[order], kind="stable").tolist()
            if all(word in self.searched[number] for word in wanted)
            and (not kind or kind in self.types[number])
        ]
        return {
            "count": len(kept),
            "page": PAGE,
            "map": mean_of(self.precisions[kept]),
            "engine_map": mean_of(self.engine[kept]),
            "types": sorted({name for own in self.types for name in own}),
            "threads": [self._summary(number) for number in kept[skip : skip + PAGE]],
        }

    def thread(self, number: int) -> JsonObject:
        """Its explanation, with each candidate's gold label and the search engine's position."""
        record = self.explanation.record(number)
        first = self.dataset.threads.pairs.offsets[number]
        grades = self.dataset.labels.grades[first:]
        given = {
            each.id: {"position": each.position, "label": GRADE_NAMES.get(grade)}
            for each, grade in zip(
                self.dataset.threads.items[number].candidates, grades, strict=False
            )
        }
        for candidate in record["candidates"]:
            candidate.update(given[candidate["id"]])
        return self._summary(number) | record

    def _summary(self, number: int) -> JsonObject:
        thread = self.dataset.threads.items[number]
        return {
            "number": number,
            "id": thread.id,
            "query": thread.query[:300],
            "types": self.types[number],
            "size": len(thread.candidates),
            "relevant": int(self.relevant[number]),
            "ap": mean_of(self.precisions[[number]]),
            "engine_ap": mean_of(self.engine[[number]]),
        }
