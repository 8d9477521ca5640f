"""Sentence embeddings, equal to sentence-transformers' `encode_query` and `encode_document`."""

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
    """A sentence-transformers model, whose output is a text's vector.

    An input is a text and its role, which is "query" or "document". A third string, if there is
    one, replaces the model's own prompt for that role.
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
        # This is None for a static model, and for one that routes each role to its own modules.
        self.transformer = getattr(self.module[0], "auto_model", None)
        self.tokeniser = self.module.tokenizer if self.transformer else None
        self._module_types = {type(part).__name__ for part in self.module.modules()}
        self._max_tokens, self._lock = self.module.max_seq_length, threading.Lock()

    def forward(self, batch: dict[str, Any]) -> Any:
        return self.module(batch)["sentence_embedding"]

    def use_bfloat16(self) -> None:
        def to_float32(_module: Any, inputs: Any) -> None:
            for name, value in list(inputs[0].items()):
                if name.endswith(("_embedding", "_embeddings")) and hasattr(value, "float"):
                    inputs[0][name] = value.float()

        if self.transformer:
            super().use_bfloat16()
            # sentence-transformers may bypass the transformer's hooks, so later layers get one too.
            for part in list(self.module)[1:]:
                if list(part.parameters()):
                    part.register_forward_pre_hook(to_float32)

    def check_tunable(self) -> None:
        if self.transformer is None or "Router" in self._module_types:
            raise InputError("only a model with one transformer can be fine-tuned; drop epochs")

    def encode(self, inputs: Sequence[NetworkInput], tokens: int) -> running.Encoded:
        characters = tokens * CHARACTERS_PER_TOKEN
        texts = [self._prompt(*role) + text[:characters] for text, *role in inputs]
        return dict(
            self.tokeniser(texts, truncation=True, max_length=min(tokens, self._max_tokens))
        )

    def run(self, inputs: Sequence[NetworkInput], tokens: int) -> Floats:
        """Most models run in our own batches, where no text alters another's vector.

        The others need sentence-transformers to prepare their inputs, and so go through it.
        """
        if self._takes_plain_text:
            return super().run(inputs, tokens)
        order = sorted(range(len(inputs)), key=lambda row: inputs[row][1:])
        vectors = []
        # The limit of tokens is set on the module, which threads share.
        with self._lock:
            if "StaticEmbedding" not in self._module_types:
                self.module.max_seq_length = min(tokens, self._max_tokens)
            for role, rows in groupby(order, lambda row: inputs[row][1:]):
                encode = getattr(self.module, f"encode_{role[0]}")
                texts, prompt = [inputs[row][0] for row in rows], self._prompt(*role)
                vectors.append(encode(texts, prompt=prompt, show_progress_bar=False))
        results: Floats = np.concatenate(vectors)[np.argsort(order)].astype(np.float32)
        return results

    @property
    def _takes_plain_text(self) -> bool:
        """Whether it is enough to put the prompt before the text, and to tokenise the two."""
        return (
            self.transformer is not None
            and "Router" not in self._module_types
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
    """Loading a pickle can run code, and sentence-transformers falls back on one for some parts."""
    for pattern in ("pytorch_model.bin", "*/pytorch_model.bin") if folder.is_dir() else ():
        for file in folder.glob(pattern):
            if not any(file.parent.glob("model*.safetensors")):
                raise OSError(f"{file} is a pickle, which is never loaded")
