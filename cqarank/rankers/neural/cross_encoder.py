from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from cqarank.arrays import Floats
from cqarank.neural.networks import NetworkInput, PairScorer
from cqarank.rankers.bases.neural import ABOUT_TOKENS, NeuralRanker
from cqarank.rankers.options import option
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class CrossEncoder(NeuralRanker):
    """A transformer that reads the query and the candidate together (the `neural` extra)."""

    kind = "cross-encoder"
    scores_log_odds = True
    network = PairScorer
    arabic_model = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    english_model = "cross-encoder/ms-marco-MiniLM-L6-v2"

    tokens: int = option(320, ABOUT_TOKENS, 16, 8192)

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._texts(threads)
        pairs = zip(threads.pairs.thread_of, candidates, strict=True)
        return self._outputs([(queries[thread], candidate) for thread, candidate in pairs])[:, 0]

    def _training_logits(
        self, forward: Callable[[Sequence[NetworkInput]], Any], query: str, candidates: list[str]
    ) -> Any:
        return forward([(query, candidate) for candidate in candidates])[:, 0]
