"""A sentence-transformers model, giving what its `encode_query` and `encode_document` give."""

import threading
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError, import_extra
from cqarank.neural import running
from cqarank.neural.networks import CHARACTERS_PER_TOKEN, Network, NetworkInput

_PROMPT_NAMES = {"query": ["query"], "document": ["document", "passage", "corpus"]}


class Embedder(Network):
    """An input is a text, its role ("query" or "document") and, perhaps, a prompt for it.

    A text alone gets no prompt, as in the models of release 0.1.0.
    """

    def __init__(self, name: str) -> None:
        def load(local: bool) -> Any:
            module = import_extra("sentence_transformers", "neural").SentenceTransformer(
                name,
                device=running.best_device(),
                local_files_only=local,
                trust_remote_code=False,
                model_kwargs={"use_safetensors": True},
            )
            if hasattr(module[0], "auto_model"):
                running.check_tokeniser(module.tokenizer, module[0].auto_model)
            return module

        with running.loading(name):
            _refuse_pickles(Path(name))
            self.module = running.offline_first(load).float().eval()
        # A static model has no transformer, and one with a router has one for each role.
        self.body = getattr(self.module[0], "auto_model", None)
        self.tokeniser = self.module.tokenizer if self.body else None
        self._kinds = {type(part).__name__ for part in self.module.modules()}
        self._longest, self._lock = self.module.max_seq_length, threading.Lock()

    def forward(self, batch: dict[str, Any]) -> Any:
        return self.module(batch)["sentence_embedding"]

    def use_bfloat16(self) -> None:
        def widen(_module: Any, inputs: Any) -> None:
            for name, value in list(inputs[0].items()):
                if name.endswith(("_embedding", "_embeddings")) and hasattr(value, "float"):
                    inputs[0][name] = value.float()

        if self.body:
            super().use_bfloat16()
            # sentence-transformers may call the body past its hooks.
            for part in list(self.module)[1:]:
                if list(part.parameters()):
                    part.register_forward_pre_hook(widen)

    def check_tunable(self) -> None:
        if self.body is None or "Router" in self._kinds:
            raise InputError("only a model with one transformer can be fine-tuned; drop epochs")

    def encode(self, passages: Sequence[NetworkInput], tokens: int) -> running.Encoded:
        if len(passages[0]) == 1:
            return super().encode(passages, tokens)
        reach = tokens * CHARACTERS_PER_TOKEN
        texts = [self._prompt(*manner) + text[:reach] for text, *manner in passages]
        return dict(self.tokeniser(texts, truncation=True, max_length=min(tokens, self._longest)))

    def run(self, passages: Sequence[NetworkInput], tokens: int) -> Floats:
        """In our own batches, where no text alters another's vector, if the model allows."""
        if len(passages[0]) == 1 or self._reads_a_prompt_as_text:
            return super().run(passages, tokens)
        order = sorted(range(len(passages)), key=lambda row: passages[row][1:])
        vectors = []
        with self._lock:
            if "StaticEmbedding" not in self._kinds:
                self.module.max_seq_length = min(tokens, self._longest)
            for manner, rows in groupby(order, lambda row: passages[row][1:]):
                encode = getattr(self.module, f"encode_{manner[0]}")
                texts, prompt = [passages[row][0] for row in rows], self._prompt(*manner)
                vectors.append(encode(texts, prompt=prompt, show_progress_bar=False))
        results: Floats = np.concatenate(vectors)[np.argsort(order)].astype(np.float32)
        return results

    @property
    def _reads_a_prompt_as_text(self) -> bool:
        return (
            self.body is not None
            and "Router" not in self._kinds
            and self.tokeniser.padding_side == "right"
            and not getattr(self.tokeniser, "chat_template", None)
            and self.module.truncate_dim is None
            and all(getattr(part, "include_prompt", True) for part in self.module)
        )

    def _prompt(self, role: str, given: str | None = None) -> str:
        prompts = self.module.prompts
        name = next(
            (n for n in _PROMPT_NAMES[role] if n in prompts), self.module.default_prompt_name
        )
        return (prompts.get(name) or "") if given is None else given


def _refuse_pickles(folder: Path) -> None:
    """sentence-transformers would unpickle the weights of a small module that has no others."""
    for pattern in ("pytorch_model.bin", "*/pytorch_model.bin") if folder.is_dir() else ():
        for file in folder.glob(pattern):
            if not any(file.parent.glob("model*.safetensors")):
                raise OSError(f"{file} is a pickle, which is never loaded")
