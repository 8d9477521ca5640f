"""Fine-tuning a network so that each thread's relevant candidates outscore its others."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError
from cqarank.neural.running import best_device, import_torch, uses_bfloat16
from cqarank.progress import track
from cqarank.storage.cache import content_key
from cqarank.threads import Labels, Pairs

# Each step of training samples at most this many of one thread's candidates.
_RELEVANT_PER_STEP, _IRRELEVANT_PER_STEP = 4, 8
# The learning rate rises over this share of the steps, and then falls to 0.
_WARM_UP_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class TunedWeights:
    """The weights that changed. Word embeddings, which are most of a model, stay as they were."""

    weights: dict[str, Floats]

    @cached_property
    def key(self) -> str:
        return content_key(*(array.tobytes() for array in self.weights.values()))

    def apply(self, module: Any, name: str) -> None:
        """Copy the weights into the module. `name` is the model's, for the error message."""
        parameters = dict(module.named_parameters())
        for key, array in self.weights.items():
            if key not in parameters or parameters[key].shape != array.shape:
                raise InputError(f"{name!r} is no longer the model that was fine-tuned; retrain")
            parameters[key].data.copy_(import_torch().tensor(array))


def fine_tune(
    module: Any,
    logits: Callable[[int, list[int]], Any],
    pairs: Pairs,
    labels: Labels,
    epochs: int,
    rate: float,
    seed: int,
) -> TunedWeights:
    """Train the module in place, and return the weights that changed.

    Each step samples some pairs of one thread, and `logits(thread, rows)` scores them. The loss is
    the cross-entropy between the softmax of those scores and the pairs' shares of the grades.
    """
    torch = import_torch()
    steps = _samples(pairs, labels, epochs, np.random.default_rng(seed))
    module.requires_grad_(False)
    trained = {name: p for name, p in module.named_parameters() if "embeddings" not in name}
    optimiser = torch.optim.AdamW([p.requires_grad_() for p in trained.values()], lr=rate)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min((n + 1) / (_WARM_UP_SHARE * len(steps)), 1 - n / len(steps))
    )
    module.train()
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        for thread, rows in track(steps, "Fine-tuning"):
            with torch.autocast(best_device(), torch.bfloat16, enabled=uses_bfloat16()):
                scores = logits(thread, rows).float()
            gains = labels.grades[rows] * labels.weights[rows]
            targets = torch.tensor(gains / gains.sum(), dtype=scores.dtype, device=scores.device)
            (-scores.log_softmax(0) @ targets).backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return TunedWeights({name: weight.detach().cpu().numpy() for name, weight in trained.items()})


def _samples(
    pairs: Pairs, labels: Labels, epochs: int, random: np.random.Generator
) -> list[tuple[int, list[int]]]:
    """A thread and some of its pairs for each step. Each has relevant and irrelevant pairs."""
    usable, relevant = labels.known & (labels.weights > 0), labels.relevant
    samples = []
    for _ in range(epochs):
        for thread in random.permutation(len(pairs.sizes)).tolist():
            rows = pairs.offsets[thread] + random.permutation(pairs.sizes[thread])
            good = rows[usable[rows] & relevant[rows]][:_RELEVANT_PER_STEP].tolist()
            bad = rows[usable[rows] & ~relevant[rows]][:_IRRELEVANT_PER_STEP].tolist()
            if good and bad:
                samples.append((thread, good + bad))
    if not samples:
        raise InputError("no thread has both a relevant and an irrelevant pair; label more of them")
    return samples
