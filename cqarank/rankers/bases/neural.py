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

# Outputs are cached after each run of this many inputs, so an interrupt loses little work.
_INPUTS_AT_ONCE = 512

# A saved model keeps its network's outputs for these pairs, and so notices if the network changes.
# Editing them would make every saved model fail that check.
PROBES = (
    ("What treats a Fever of 39.5?", "Paracetamol 500 mg, rest and fluids."),
    ("ما سبب ألم الرُّكبة؟", "الخشونة غالبا، وقد يكون التهابا. " + "The knee wears with age. " * 45),
)
_PROBE_TOKENS = 320
# Probes run in float32, where two machines differ by about a millionth.
_PROBE_TOLERANCE = 1e-3


@dataclass(eq=False, kw_only=True)
class NeuralRanker(Ranker):
    """A ranker that runs a pretrained network, whose outputs it caches on disk."""

    network: ClassVar[type[Network]]
    arabic_model: ClassVar[str]
    english_model: ClassVar[str]
    probes: ClassVar[tuple[NetworkInput, ...]]
    """The PROBES, as this kind of network takes them."""

    model: str = option(AUTO, "A Hugging Face name or a folder; auto suits the text's language")
    field: Field = option("both", ABOUT_FIELD)
    tokens: int = option(128, ABOUT_TOKENS, 16, 8192)
    precision: Precision = option("auto", "auto is bfloat16 where the hardware gains")
    epochs: int = option(0, "Passes of fine-tuning on labelled threads", 0, 100)
    rate: float = option(2e-5, "The learning rate of fine-tuning", 0, 1)
    seed: int = option(0, "Seeds fine-tuning", 0)
    cache: bool = option(True, "Whether to keep results on disk")

    model_: str = fitted()
    """The name or the full path of the model that `fit` chose."""
    tuning_: TunedWeights | None = fitted()
    probe_outputs_: Floats | None = state(default=None, init=False, repr=False)
    """The network's outputs for `probes` during `fit`. Models saved before 0.2 have none."""

    @property
    def supervised(self) -> bool:
        return self.epochs > 0

    def input_files(self) -> list[Path]:
        folder = Path(getattr(self, "model_", self.model)).expanduser()
        return [folder] if folder.is_dir() else []

    def dependencies(self) -> list[str]:
        """The revision of each model that `fit` may choose."""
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
        self.probe_outputs_ = self._probe_outputs(self._version()) if self._runs_network else None

    @property
    def _runs_network(self) -> bool:
        return True

    def _version(self) -> str:
        return revision_of(self.model_) or _revision_after_download(self.network, self.model_)

    def _loaded(self, version: str) -> "_Loaded":
        return _load_network(type(self), self.model_, version, self.precision, self.tuning_)

    def _probe_outputs(self, version: str) -> Floats:
        """The outputs for `probes`. They are cached too, so cached work never loads the network."""
        key = content_key(runtime_key(), self.model_, version, self.kind, str(self.probes))
        store = Cache("neural", self.cache)
        if (known := store.get([key]).get(key)) is None:
            store.put({key: (known := self._loaded(version).probe_outputs.tobytes())})
        return np.frombuffer(known, np.float32)

    def _check_unchanged(self, version: str) -> None:
        """Compare outputs, not files, so a network that was only copied or saved again passes."""
        if (before := self.probe_outputs_) is None:
            return
        now = self._probe_outputs(version)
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

        def forward(inputs: Sequence[NetworkInput]) -> Any:
            encoded = network.encode(inputs, self.tokens)
            return network.forward(padded(encoded, range(len(inputs)), network.pad_id))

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
        """The queries, and the chosen `field` of each candidate, both without greetings."""
        rows = distinct_texts(threads)
        plain = _without_formulas(threads)
        parts = {"question": [rows.questions], "answer": [rows.answers]}
        chosen = zip(*parts.get(self.field, [rows.questions, rows.answers]), strict=True)
        candidates = [" ".join(plain[row] for row in each).strip() for each in chosen]
        return [plain[row] for row in rows.queries], candidates

    def _outputs(self, inputs: list[NetworkInput]) -> Floats:
        """The network's row for each input. Each distinct input is computed only once."""
        self._check_unchanged(version := self._version())
        tuned = self.tuning_.key if self.tuning_ else ""
        options = f"{self.kind} {self.tokens} {self.precision}"
        settings = content_key(runtime_key(), self.model_, version, tuned, options)
        keys = {each: content_key(settings, *each) for each in inputs}
        store = Cache("neural", self.cache)
        known = store.get(keys.values())
        wanted = sorted((each for each, key in keys.items() if key not in known), key=_rough_length)
        for start in track(range(0, len(wanted), _INPUTS_AT_ONCE), f"Running {self.kind}"):
            some = wanted[start : start + _INPUTS_AT_ONCE]
            rows = self._loaded(version).network.run(some, self.tokens)
            fresh = {keys[each]: row.tobytes() for each, row in zip(some, rows, strict=True)}
            store.put(fresh)
            known |= fresh
        return np.array([np.frombuffer(known[keys[each]], np.float32) for each in inputs])


@per_input
def _without_formulas(threads: Threads) -> list[str]:
    return without_formulas(distinct_texts(threads).texts)


def _rough_length(texts: NetworkInput) -> int:
    """Sorting by this brings inputs of about one length together, which fills their batches."""
    return sum(min(len(text), 400) for text in texts)


@lru_cache
def _revision_after_download(load: Callable[[str], Network], name: str) -> str:
    """Download a model, since its revision is unknown until then."""
    load(name)
    return revision_of(name) or ""


class _Loaded(NamedTuple):
    network: Network
    probe_outputs: Floats


@lru_cache(maxsize=4)
def _load_network(
    ranker: type[NeuralRanker],
    name: str,
    version: str,
    precision: Precision,
    tuning: TunedWeights | None,
) -> _Loaded:
    """Load a network once. `version` only makes the cache miss when the model's files change."""
    network = ranker.network(name)
    probe_outputs = network.run(ranker.probes, _PROBE_TOKENS).astype(np.float32)
    if tuning:
        tuning.apply(network.module, name)
    if uses_bfloat16(precision):
        network.use_bfloat16()
    return _Loaded(network, probe_outputs)
