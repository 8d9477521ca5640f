"""What the networks that rank share, and the kind that reads a query with its candidate."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from cqarank.arrays import Floats
from cqarank.neural import running

NetworkInput = tuple[str, ...]
"""One input of a network: a text, or a query and its candidate."""

# No tokeniser makes one token of this many characters, so the rest need not be read.
CHARACTERS_PER_TOKEN = 24


class Network(ABC):
    tokeniser: Any
    module: Any
    """The whole PyTorch module."""
    body: Any
    """Its transformer, in which nearly all the time goes."""

    @abstractmethod
    def __init__(self, name: str) -> None:
        """Load a Hugging Face name or a folder."""

    def encode(self, passages: Sequence[NetworkInput], tokens: int) -> running.Encoded:
        """A post opens with its topic, so it is cut at its end: the longer of two first."""
        positions = getattr(self.body.config, "max_position_embeddings", tokens + 2)
        tokens = min(tokens, self.tokeniser.model_max_length, positions - 2)
        reach = tokens * CHARACTERS_PER_TOKEN
        columns = ([text[:reach] for text in column] for column in zip(*passages, strict=True))
        return dict(self.tokeniser(*columns, truncation=True, max_length=tokens))

    @abstractmethod
    def forward(self, batch: dict[str, Any]) -> Any:
        """A row of numbers an input."""

    def run(self, passages: Sequence[NetworkInput], tokens: int) -> Floats:
        encoded = self.encode(passages, tokens)
        return running.run_in_batches(self.forward, encoded, self.pad_id)

    def check_tunable(self) -> None:  # noqa: B027
        pass

    @property
    def pad_id(self) -> int:
        return int(self.tokeniser.pad_token_id or 0)

    def use_bfloat16(self) -> None:
        """Run the body in bfloat16. What follows it stays float32, or scores would often tie."""

        def widen(_module: Any, _inputs: Any, output: Any) -> Any:
            for name, value in list(output.items()):
                if hasattr(value, "float"):
                    output[name] = value.float()
            return output

        self.body.to(running.import_torch().bfloat16).register_forward_hook(widen)


class PairScorer(Network):
    """A cross-encoder."""

    def __init__(self, name: str) -> None:
        self.tokeniser, self.module = running.load_transformer(name, "classifier")
        self.body = self.module.base_model

    def forward(self, batch: dict[str, Any]) -> Any:
        logits = self.module(**batch).logits
        # With several classes, the last is the relevant one.
        return (
            logits if logits.shape[1] == 1 else logits[:, -1:] - logits[:, :-1].logsumexp(1, True)
        )
