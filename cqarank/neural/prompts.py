"""The prompt that a cross-encoder's authors saved with it, which `CrossEncoder.predict` applies."""

import json
from functools import lru_cache
from pathlib import Path

from cqarank.errors import InputError, import_extra, warn
from cqarank.storage.cache import Cache, content_key

_SETTINGS = "config_sentence_transformers.json"


def default_prompt(name: str, store: Cache) -> str:
    """The text to put before each query. Most models have none, and give an empty string."""
    file = Path(name, _SETTINGS) if Path(name).is_dir() else _downloaded_settings(name, store)
    if not (file and file.is_file()):
        return ""
    try:
        settings = json.loads(file.read_bytes())
        return str((settings.get("prompts") or {}).get(settings.get("default_prompt_name")) or "")
    except (ValueError, AttributeError, TypeError) as error:
        raise InputError(f"cannot load the model's settings ({error}); mend them", file) from error


@lru_cache
def _downloaded_settings(name: str, store: Cache) -> Path | None:
    """Download the settings file, which transformers does not fetch with the model.

    `store` remembers that a model has no such file, so that the hub is asked only once.
    """
    hub = import_extra("huggingface_hub", "neural")
    if (found := hub.try_to_load_from_cache(name, _SETTINGS)) is not None:
        return Path(found) if isinstance(found, str) else None
    commit = Path(hub.try_to_load_from_cache(name, "config.json") or "").parent.name
    if store.get([key := content_key(name, commit, _SETTINGS)]):
        return None
    try:
        return Path(hub.hf_hub_download(name, _SETTINGS, revision=commit or None))
    except (hub.errors.EntryNotFoundError, OSError) as error:
        if any(isinstance(each, hub.errors.HfHubHTTPError) for each in (error, error.__cause__)):
            store.put({key: b"absent"})
        else:
            warn(f"{name} runs with no prompt; run once online, to learn whether it has one")
        return None
