"""The interface of a network that ranks, and the cross-encoder, which reads a pair at once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from cqarank.arrays import Floats
from cqarank.neural import running

NetworkInput = tuple[str, ...]
"""One input of a network. Each kind of network says what its strings are."""

# Tokens are far shorter than this on average. So a long text can be cut to this many characters
# for each token before it is tokenised, which saves time.
CHARACTERS_PER_TOKEN = 24


class Network(ABC):
    """A pretrained model with its tokeniser."""

    tokeniser: Any
    module: Any
    """The whole PyTorch module."""
    transformer: Any
    """The part of the module that reads the tokens, and takes nearly all the time."""

    @abstractmethod
    def __init__(self, name: str) -> None:
        """Load a model by its Hugging Face name, or from a folder."""

    @abstractmethod
    def encode(self, inputs: Sequence[NetworkInput], tokens: int) -> running.Encoded:
        """Tokenise the inputs, and cut each to at most `tokens`."""

    @abstractmethod
    def forward(self, batch: dict[str, Any]) -> Any:
        """A tensor with a row of numbers for each input in the batch."""

    def run(self, inputs: Sequence[NetworkInput], tokens: int) -> Floats:
        """A row of numbers for each input."""
        encoded = self.encode(inputs, tokens)
        return running.run_in_batches(self.forward, encoded, self.pad_id)

    def check_tunable(self) -> None:  # noqa: B027
        """Raise an `InputError` if this model cannot be fine-tuned."""

    @property
    def pad_id(self) -> int:
        return int(self.tokeniser.pad_token_id or 0)

    def use_bfloat16(self) -> None:
        """Run the transformer in bfloat16. Later layers stay float32, or many scores would tie."""

        def to_float32(_module: Any, _inputs: Any, output: Any) -> Any:
            for name, value in list(output.items()):
                if hasattr(value, "float"):
                    output[name] = value.float()
            return output

        self.transformer.to(running.import_torch().bfloat16).register_forward_hook(to_float32)


class PairScorer(Network):
    """A cross-encoder. An input is a query and a candidate, and its output is their log-odds."""

    def __init__(self, name: str) -> None:
        self.tokeniser, self.module = running.load_transformer(name, "classifier")
        self.transformer = self.module.base_model

    def encode(self, inputs: Sequence[NetworkInput], tokens: int) -> running.Encoded:
        """The longer of the two texts loses its end, since a post opens with its topic."""
        positions = getattr(self.transformer.config, "max_position_embeddings", tokens + 2)
        tokens = min(tokens, self.tokeniser.model_max_length, positions - 2)
        characters = tokens * CHARACTERS_PER_TOKEN
        columns = ([text[:characters] for text in column] for column in zip(*inputs, strict=True))
        return dict(self.tokeniser(*columns, truncation=True, max_length=tokens))

    def forward(self, batch: dict[str, Any]) -> Any:
        logits = self.module(**batch).logits
        # With several classes, the last is the relevant one.
        return (
            logits if logits.shape[1] == 1 else logits[:, -1:] - logits[:, :-1].logsumexp(1, True)
        )
