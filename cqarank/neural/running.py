"""Loading and running transformer models. Only weights are ever downloaded: no text is sent."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import InputError, import_extra, some
from cqarank.progress import track

T = TypeVar("T")

Head = Literal["encoder", "classifier"]
"""Whether a model ends at its token vectors, or goes on to score classes."""
Precision = Literal["auto", "float32", "bfloat16"]
Encoded = Mapping[str, Sequence[Sequence[int]]]
"""What a tokeniser gives for many texts, with no padding."""

# The size of a batch on each kind of device.
_BATCH_TOKENS = {"cpu": 1_024, "cuda": 32_768, "mps": 8_192}
_PAD_TO_MULTIPLE = 8


def import_torch() -> Any:
    import_extra("transformers", "neural").logging.disable_progress_bar()
    return import_extra("torch", "neural")


def best_device() -> str:
    torch = import_torch()
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def uses_bfloat16(precision: Precision = "auto") -> bool:
    """The default chooses bfloat16 only on hardware that has instructions for it."""
    if precision != "auto":
        return precision == "bfloat16"
    torch = import_torch()
    if best_device() == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # Not every supported PyTorch has a public way to ask. If this one goes, float32 still works.
    supported = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    return best_device() == "cpu" and bool(supported())


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Turn the many ways in which a model can fail to load into one error."""
    import_torch()
    loggers = [logging.getLogger(each) for each in ("transformers", "huggingface_hub")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:200]
        raise InputError(
            f"cannot load the model {name!r} ({cause}); check the name and the connection, or "
            "give a folder with its safetensors weights"
        ) from error
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def offline_first(load: Callable[[bool], T]) -> T:
    """Call `load(local_files_only)`, so that a model already here needs no network request."""
    try:
        return load(True)
    except (OSError, ValueError):
        return load(False)


def check_tokeniser(tokeniser: Any, model: Any) -> None:
    """Refuse the empty tokeniser that transformers makes up when its files are missing."""
    if len(tokeniser) < model.config.vocab_size / 2:
        raise OSError("its tokeniser's files are missing")


def load_transformer(name: str, head: Head) -> tuple[Any, Any]:
    """Load the tokeniser and the float32 model, by a Hugging Face name or from a folder."""

    def load(local: bool) -> tuple[Any, Any, Any]:
        transformers = import_extra("transformers", "neural")
        auto = "AutoModel" if head == "encoder" else "AutoModelForSequenceClassification"
        safely = {"local_files_only": local, "trust_remote_code": False}
        model, report = getattr(transformers, auto).from_pretrained(
            name, use_safetensors=True, output_loading_info=True, **safely
        )
        tokeniser = transformers.AutoTokenizer.from_pretrained(name, **safely)
        check_tokeniser(tokeniser, model)
        return tokeniser, model, report

    with loading(name):
        tokeniser, model, report = offline_first(load)
    # transformers fills missing weights at random. An encoder's pooler is never used.
    missing = [key for key in report["missing_keys"] if head == "classifier" or "pooler" not in key]
    if missing:
        raise InputError(
            f"the model {name!r} has no weights for {some(sorted(missing), 2)}, so its scores "
            f"would be random; choose a model that was trained as a {head}"
        )
    return tokeniser, model.float().to(best_device()).eval()


def padded(encoded: Encoded, rows: Sequence[int], pad_id: int, width: int = 0) -> dict[str, Any]:
    """Those rows as tensors on the device, padded to the longest and to at least `width`."""
    torch = import_torch()
    width = max([width, *(len(encoded["input_ids"][row]) for row in rows)])
    batch = {}
    for key, sequences in encoded.items():
        block = np.full((len(rows), width), pad_id if key == "input_ids" else 0, dtype=np.int64)
        for place, row in enumerate(rows):
            block[place, : len(sequences[row])] = sequences[row]
        batch[key] = torch.from_numpy(block).to(best_device())
    return batch


def run_in_batches(
    forward: Callable[[dict[str, Any]], Any], encoded: Encoded, pad_id: int, description: str = ""
) -> Floats:
    """Run `forward` on one or more inputs, and return a row for each, in their order.

    Inputs of about the same length share a batch, so little time is spent on padding. An input's
    own length decides its padding, so its neighbours do not change its result. With a
    `description`, progress is shown.
    """
    by_width: dict[int, list[int]] = defaultdict(list)
    for row, ids in enumerate(encoded["input_ids"]):
        by_width[len(ids) + -len(ids) % _PAD_TO_MULTIPLE].append(row)
    batches = []
    for width, rows in by_width.items():
        size = max(1, _BATCH_TOKENS[best_device()] // max(width, 1))
        batches += [(width, rows[start : start + size]) for start in range(0, len(rows), size)]
    with import_torch().inference_mode():
        outputs = [
            forward(padded(encoded, rows, pad_id, width)).float().cpu().numpy()
            for width, rows in (track(batches, description) if description else batches)
        ]
    order = np.argsort([row for _, rows in batches for row in rows])
    results: Floats = np.concatenate(outputs)[order]
    return results
