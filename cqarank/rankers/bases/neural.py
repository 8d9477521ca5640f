"""What `dense` and `cross-encoder` share: loading, caching and fine-tuning."""

import os
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as state
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError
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

# A network is known by what it gives for these. Changing them would void every saved model.
PROBES = (
    ("What treats a Fever of 39.5?", "Paracetamol 500 mg, rest and fluids."),
    ("ما سبب ألم الرُّكبة؟", "الخشونة غالبا، وقد يكون التهابا. " + "The knee wears with age. " * 45),
)
_PROBE_TOKENS = 320
# Probes run in float32, where two machines differ by about a millionth.
_PROBE_TOLERANCE = 1e-3


@dataclass(eq=False, kw_only=True)
class NeuralRanker(Ranker):
    network: ClassVar[type[Network]]
    arabic_model: ClassVar[str]
    english_model: ClassVar[str]
    probes: ClassVar[tuple[NetworkInput, ...]]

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
    signature_: Floats | None = state(default=None, init=False, repr=False)
    """What the network gave for `probes` in `fit`. Releases before 0.2 did not save it."""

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
        self.signature_ = self._signature(self._version()) if self._runs_network else None

    @property
    def _runs_network(self) -> bool:
        return True

    def _version(self) -> str:
        return revision_of(self.model_) or _downloaded(self.network, self.model_)

    def _loaded(self, version: str) -> "_Loaded":
        return _ready(type(self), self.model_, version, self.precision, self.tuning_)

    def _signature(self, version: str) -> Floats:
        """It is cached too, so that cached work still needs no network to be loaded."""
        key = content_key(runtime_key(), self.model_, version, self.kind, str(self.probes))
        store = Cache("neural", self.cache)
        if (known := store.get([key]).get(key)) is None:
            store.put({key: (known := self._loaded(version).signature.tobytes())})
        return np.frombuffer(known, np.float32)

    def _check_unchanged(self, version: str) -> None:
        """Behaviour is compared, so a model that was only copied or saved again still serves."""
        if (before := self.signature_) is None:
            return
        now = self._signature(version)
        allowed = _PROBE_TOLERANCE * max(float(np.linalg.norm(before)), 1)
        if now.shape != before.shape or not np.linalg.norm(now - before) <= allowed:
            raise InputError(
                f"the neural model {self.model_!r} has changed since this model or index was "
                "built, so its scores would be wrong; put the earlier one back, or run `train` "
                "or `index` again"
            )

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
        self._check_unchanged(version := self._version())
        tuned = self.tuning_.key if self.tuning_ else ""
        options = f"{self.kind} {self.tokens} {self.precision}"
        settings = content_key(runtime_key(), self.model_, version, tuned, options)
        keys = {passage: content_key(settings, *passage) for passage in passages}
        store = Cache("neural", self.cache)
        known = store.get(keys.values())
        wanted = sorted((p for p, key in keys.items() if key not in known), key=_size)
        for start in track(range(0, len(wanted), _PASSAGES_AT_ONCE), f"Running {self.kind}"):
            some = wanted[start : start + _PASSAGES_AT_ONCE]
            rows = self._loaded(version).network.run(some, self.tokens)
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


class _Loaded(NamedTuple):
    network: Network
    signature: Floats


@lru_cache(maxsize=4)
def _ready(
    ranker: type[NeuralRanker], name: str, _: str, precision: Precision, tuning: TunedWeights | None
) -> _Loaded:
    network = ranker.network(name)
    signature = network.run(ranker.probes, _PROBE_TOKENS).astype(np.float32)
    if tuning:
        tuning.apply(network.module, name)
    if uses_bfloat16(precision):
        network.use_bfloat16()
    return _Loaded(network, signature)
