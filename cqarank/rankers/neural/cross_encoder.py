from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as state
from typing import Any

from cqarank.arrays import Floats
from cqarank.neural.networks import NetworkInput, PairScorer
from cqarank.neural.prompts import default_prompt
from cqarank.rankers.bases.neural import ABOUT_TOKENS, PROBES, NeuralRanker
from cqarank.rankers.options import option
from cqarank.storage.cache import Cache
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class CrossEncoder(NeuralRanker):
    """A transformer that reads the query and the candidate together (the `neural` extra)."""

    kind = "cross-encoder"
    scores_log_odds = True
    network = PairScorer
    arabic_model = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    english_model = "cross-encoder/ms-marco-MiniLM-L6-v2"
    probes = PROBES

    tokens: int = option(320, ABOUT_TOKENS, 16, 8192)

    prompt_: str = state(default="", init=False, repr=False)
    """The model's own prompt, which goes before each query. Models saved before 0.2 have none."""

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.prompt_ = default_prompt(self.model_, Cache("neural", self.cache))

    def _texts(self, threads: Threads) -> tuple[list[str], list[str]]:
        queries, candidates = super()._texts(threads)
        return [self.prompt_ + query for query in queries], candidates

    def _score(self, threads: Threads) -> Floats:
        queries, candidates = self._texts(threads)
        pairs = zip(threads.pairs.thread_of, candidates, strict=True)
        return self._outputs([(queries[thread], candidate) for thread, candidate in pairs])[:, 0]

    def _training_logits(
        self, forward: Callable[[Sequence[NetworkInput]], Any], query: str, candidates: list[str]
    ) -> Any:
        return forward([(query, candidate) for candidate in candidates])[:, 0]
