"""A transformer fine-tuned to classify texts, kept as plain data."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.errors import InputError, import_extra
from cqarank.neural import running
from cqarank.progress import track

_MOST_TOKENS = 128
_BATCH = 32
_ENCODER_RATE, _HEAD_RATE = 1e-4, 3e-3
_WARM_UP = 0.06


@dataclass(frozen=True, eq=False)
class TunedNetwork:
    """A fine-tuned transformer. It holds every weight, so predicting needs no download."""

    configuration: str
    tokeniser: str
    pad_id: int
    weights: dict[str, Floats]
    head: Floats
    bias: Floats

    @staticmethod
    def fine_tune(
        name: str,
        texts: Sequence[str],
        targets: Bools,
        mixing: Floats,
        several: bool,
        epochs: int,
        seed: int,
    ) -> TunedNetwork:
        torch, device = running.import_torch(), running.best_device()
        torch.manual_seed(seed)
        loaded, encoder = running.load_transformer(name, "encoder")
        if not loaded.is_fast or encoder.config.is_encoder_decoder:
            raise InputError(f"{name!r} is not an encoder with a tokenizer.json; choose another")
        tokeniser, pad_id = loaded.backend_tokenizer.to_str(), loaded.pad_token_id or 0
        encoded = _encode(_load_tokeniser(tokeniser), texts)
        head = torch.nn.Linear(encoder.config.hidden_size, len(mixing)).to(device)
        mix, wanted = (
            torch.tensor(x, dtype=torch.float32, device=device) for x in (mixing, targets)
        )
        # The word embeddings are frozen. Words that training never sees then stay comparable with
        # the rest, and each step is cheaper.
        encoder.get_input_embeddings().requires_grad_(False)
        rates = {encoder: _ENCODER_RATE, head: _HEAD_RATE}
        optimiser = torch.optim.AdamW(
            [{"params": part.parameters(), "lr": rate} for part, rate in rates.items()], fused=True
        )
        batches = _batches(np.array(list(map(len, encoded["input_ids"]))), epochs, seed)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, partial(_learning_rate_factor, steps=len(batches))
        )
        loss = torch.nn.BCEWithLogitsLoss() if several else torch.nn.CrossEntropyLoss()
        encoder.train()
        for rows in track(batches, "Fine-tuning"):
            with torch.autocast(device, torch.bfloat16, enabled=running.uses_bfloat16()):
                vectors = _embed(encoder, running.padded(encoded, rows.tolist(), pad_id))
            loss(head(vectors.float()) @ mix, wanted[rows]).backward()
            torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        weights = {key: value.cpu().numpy() for key, value in encoder.state_dict().items()}
        mixed = [(part @ mix).detach().cpu().numpy() for part in (head.weight.T, head.bias)]
        return TunedNetwork(encoder.config.to_json_string(), tokeniser, pad_id, weights, *mixed)

    @cached_property
    def _encoder(self) -> Any:
        torch, transformers = running.import_torch(), import_extra("transformers", "neural")
        configuration = transformers.AutoConfig.for_model(**json.loads(self.configuration))
        encoder = transformers.AutoModel.from_config(configuration, trust_remote_code=False).float()
        encoder.load_state_dict({key: torch.tensor(value) for key, value in self.weights.items()})
        return encoder.to(running.best_device()).eval()

    @cached_property
    def _tokeniser(self) -> Any:
        return _load_tokeniser(self.tokeniser)

    def logits(self, texts: Sequence[str]) -> Floats:
        embed, encoded = partial(_embed, self._encoder), _encode(self._tokeniser, texts)
        return running.run_in_batches(embed, encoded, self.pad_id, "Typing") @ self.head + self.bias


def _load_tokeniser(description: str) -> Any:
    tokeniser = import_extra("tokenizers", "neural").Tokenizer.from_str(description)
    tokeniser.no_padding()
    tokeniser.enable_truncation(_MOST_TOKENS)
    return tokeniser


def _encode(tokeniser: Any, texts: Sequence[str]) -> running.Encoded:
    ids = [each.ids for each in tokeniser.encode_batch(list(texts))]
    return {"input_ids": ids, "attention_mask": [[1] * len(each) for each in ids]}


def _embed(encoder: Any, batch: dict[str, Any]) -> Any:
    """The mean of each text's token vectors."""
    mask = batch["attention_mask"].unsqueeze(-1)
    return (encoder(**batch).last_hidden_state * mask).sum(1) / mask.sum(1).clamp(min=1)


def _batches(lengths: Ints, epochs: int, seed: int) -> list[Ints]:
    """Shuffled batches.

    The texts of each have similar lengths, so that little padding is needed.
    """
    random = np.random.default_rng(seed)
    batches = []
    for _ in range(epochs):
        order = np.argsort(lengths + random.uniform(0, 4, len(lengths)))
        parts = np.array_split(order, -(-len(order) // _BATCH))
        batches += [parts[place] for place in random.permutation(len(parts))]
    return batches


def _learning_rate_factor(step: int, steps: int) -> float:
    """A linear warm-up, and then a linear decay to 0."""
    return min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
