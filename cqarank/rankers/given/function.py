from __future__ import annotations

import inspect
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from cqarank.arrays import Floats
from cqarank.errors import InputError
from cqarank.formats.alignment import locate_all
from cqarank.rankers.base import Ranker
from cqarank.rankers.scores import as_scores
from cqarank.threads import Pairs, Threads

if TYPE_CHECKING:
    import pandas as pd


@dataclass(eq=False, kw_only=True)
class Function(Ranker):
    """The user's function, from a DataFrame of pairs without their labels to their scores.

    It declares no `kind`, so no spec, recipe or model can name it.
    """

    absolute = False

    function: Callable[..., Any]
    keywords: dict[str, Any] = field(default_factory=dict)
    parses_keywords: bool = False
    """Whether the keywords were typed in a command, so that "2" and "true" need parsing."""

    def takes(self, keyword: str) -> bool:
        try:
            inspect.signature(self.function).bind_partial(None, **{keyword: None})
        except (TypeError, ValueError):
            return False
        return True

    def _score(self, threads: Threads) -> Floats:
        import pandas as pd

        from cqarank.formats import frames

        pairs, frame = threads.pairs, frames.frame_of_threads(threads)
        keywords = {n: _parsed(v) if self.parses_keywords else v for n, v in self.keywords.items()}
        given = self.function(frame, **keywords)
        if isinstance(given, pd.DataFrame) and given.shape[1] > 1:
            run = frames.scores_of_frame(given, f"what {self} gave")
            return run.scores[locate_all(pairs, run.pairs, run.name, "return every pair")]
        scores = as_scores(given, pairs, self)
        indexed = given if isinstance(given, pd.Series | pd.DataFrame) else frame
        return self._aligned(scores, indexed.index, frame, pairs)

    def _aligned(
        self, scores: Floats, index: pd.Index[Any], frame: pd.DataFrame, pairs: Pairs
    ) -> Floats:
        """Put the scores in the pairs' order. The function may have sorted them, or the frame."""
        if set(index) != set(range(len(pairs))):
            raise InputError(
                f"the index of {self}'s scores is not that of its pairs; keep theirs, or return "
                "an array in their order"
            )
        moved = "candidate_id" in frame and (
            frame["candidate_id"].sort_index().astype(str).tolist() != pairs.candidate_ids
        )
        if moved:
            raise InputError(f"{self} changed its pairs' rows or ids in place; change a copy")
        return scores[index.argsort()]


def _parsed(text: Any) -> Any:
    try:
        return json.loads(text.lower() if text in ("True", "False") else text)
    except (ValueError, TypeError):
        return text
