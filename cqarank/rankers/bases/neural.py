"""What `dense` and `cross-encoder` share: loading, caching and fine-tuning."""

import os
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from cqarank.arrays import Floats
from cqarank.memo import per_input
from cqarank.neural.fine_tuning import TunedWeights, fine_tune
from cqarank.neural.networks import Network, NetworkInput
from cqarank.neural.running import Precision, padded, uses_bfloat16
from cqarank.neural.versions import revision_of, runtime_key
from cqarank.progress import track
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.bases.text import ABOUT_FIELD
from cqarank.rankers.options import option
from cqarank.storage.cache import Cache, content_key
from cqarank.text.analysers import distinct_texts, is_english
from cqarank.text.linguistic.filler import without_formulas
from cqarank.threads import Field, Labels, Threads

AUTO = "auto"
ABOUT_TOKENS = "The most tokens that the model reads"

# Each such stretch of work is cached as it ends, so an interrupt loses little.
_PASSAGES_AT_ONCE = 512


@dataclass(eq=False, kw_only=True)
class NeuralRanker(Ranker):
    network: ClassVar[type[Network]]
    arabic_model: ClassVar[str]
    english_model: ClassVar[str]

    model: str = option(AUTO, "A Hugging Face name or a folder; auto suits the text's language")
    field: Field = option("both", ABOUT_FIELD)
    tokens: int = option(128, ABOUT_TOKENS, 16, 8192)
    precision: Precision = option("auto", "auto is bfloat16 where the hardware gains")
    epochs: int = option(0, "Passes of fine-tuning on labelled threads", 0, 100)
    rate: float = option(2e-5, "The learning rate of fine-tuning", 0, 1)
    seed: int = option(0, "Seeds fine-tuning", 0)
    cache: bool = option(True, "Whether to keep results on disk")

    model_: str = fitted()
    tuning_: TunedWeights | None = fitted()

    @property
    def supervised(self) -> bool:
        return self.epochs > 0

    def input_files(self) -> list[Path]:
        folder = Path(getattr(self, "model_", self.model)).expanduser()
        return [folder] if folder.is_dir() else []

    def dependencies(self) -> list[str]:
        """The revision of each model that it may choose."""
        names = [self.arabic_model, self.english_model] if self.model == AUTO else [self.model]
        return [str(revision_of(os.path.expanduser(name))) for name in names]  # noqa: PTH111

    def uncached(self) -> Self:
        twin = self.clone()
        twin.cache = False
        return twin

    def _fit(self, threads: Threads) -> None:
        name = self.model
        if name == AUTO:
            # The English model knows no Arabic, while the other reads both.
            name = self.english_model if is_english(threads) else self.arabic_model
        folder = Path(name).expanduser()
        self.model_, self.tuning_ = str(folder.resolve()) if folder.is_dir() else name, None

    def _learn(self, threads: Threads, labels: Labels) -> None:
        network = self.network(self.model_)
        network.check_tunable()

        def forward(passages: Sequence[NetworkInput]) -> Any:
            encoded = network.encode(passages, self.tokens)
            return network.forward(padded(encoded, range(len(passages)), network.pad_id))

        def logits(thread: int, rows: list[int]) -> Any:
            return self._training_logits(forward, queries[thread], [parts[r] for r in rows])

        queries, parts = self._texts(threads)
        self.tuning_ = fine_tune(
            network.module, logits, threads.pairs, labels, self.epochs, self.rate, self.seed
        )

    @abstractmethod
    def _training_logits(
        self, forward: Callable[[Sequence[NetworkInput]], Any], query: str, candidates: list[str]
    ) -> Any:
        """The candidates' scores, as a tensor that has gradients."""

    def _texts(self, threads: Threads) -> tuple[list[str], list[str]]:
        """Without their greetings: the queries, and what `field` keeps of each candidate."""
        rows = distinct_texts(threads)
        plain = _without_formulas(threads)
        parts = {"question": [rows.questions], "answer": [rows.answers]}
        chosen = zip(*parts.get(self.field, [rows.questions, rows.answers]), strict=True)
        candidates = [" ".join(plain[row] for row in each).strip() for each in chosen]
        return [plain[row] for row in rows.queries], candidates

    def _outputs(self, passages: list[NetworkInput]) -> Floats:
        """The network's row for each passage. Each distinct one is computed once."""
        version = revision_of(self.model_) or _downloaded(self.network, self.model_)
        tuned = self.tuning_.key if self.tuning_ else ""
        options = f"{self.kind} {self.tokens} {self.precision}"
        settings = content_key(runtime_key(), self.model_, version, tuned, options)
        keys = {passage: content_key(settings, *passage) for passage in passages}
        store = Cache("neural", self.cache)
        known = store.get(keys.values())
        wanted = sorted((p for p, key in keys.items() if key not in known), key=_size)
        for start in track(range(0, len(wanted), _PASSAGES_AT_ONCE), f"Running {self.kind}"):
            network = _ready(self.network, self.model_, version, self.precision, self.tuning_)
            some = wanted[start : start + _PASSAGES_AT_ONCE]
            rows = network.run(some, self.tokens)
            fresh = {keys[p]: row.tobytes() for p, row in zip(some, rows, strict=True)}
            store.put(fresh)
            known |= fresh
        return np.array([np.frombuffer(known[keys[passage]], np.float32) for passage in passages])


@per_input
def _without_formulas(threads: Threads) -> list[str]:
    return without_formulas(distinct_texts(threads).texts)


def _size(passage: NetworkInput) -> int:
    return sum(min(len(text), 400) for text in passage)


@lru_cache
def _downloaded(load: Callable[[str], Network], name: str) -> str:
    """A model's revision is known only once it is here."""
    load(name)
    return revision_of(name) or ""


@lru_cache(maxsize=4)
def _ready(
    load: Callable[[str], Network],
    name: str,
    _: str,
    precision: Precision,
    tuning: TunedWeights | None,
) -> Network:
    network = load(name)
    if tuning:
        tuning.apply(network.module, name)
    if uses_bfloat16(precision):
        network.use_bfloat16()
    return network
