"""Versions of models and of the code that runs them. They need no loading and no connection."""

import os
from functools import cache
from pathlib import Path

from cqarank.errors import import_extra
from cqarank.storage.cache import content_key, files_key

# A network's outputs are slow to compute, so only a change to these discards the cached ones.
_CODE = ("embedder.py", "networks.py", "running.py")
_LIBRARIES = ("torch", "transformers", "sentence-transformers", "tokenizers")


def revision_of(name: str) -> str | None:
    """A key of a folder's files, or the commit of a download. None if it is not yet downloaded."""
    if Path(name).is_dir():
        files = sorted(filter(Path.is_file, Path(name).rglob("*")))
        return content_key(*(f"{f} {f.stat().st_size} {f.stat().st_mtime_ns}" for f in files))
    hub = import_extra("huggingface_hub", "neural")
    homes = {None, os.environ.get("SENTENCE_TRANSFORMERS_HOME")}
    commits = set()
    # sentence-transformers looks for a name with no owner among its own models.
    for repository in [name] if "/" in name else [name, f"sentence-transformers/{name}"]:
        for home in homes:
            for file in ("config.json", "modules.json"):
                try:
                    found = hub.try_to_load_from_cache(repository, file, cache_dir=home)
                except ValueError:  # The name is not a valid one for a repository.
                    return None
                if isinstance(found, str):
                    commits.add(Path(found).parent.name)
    return " ".join(sorted(commits)) or None


@cache
def runtime_key() -> str:
    """A cache key for the code and the libraries that run a network."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        versions = list(map(version, _LIBRARIES))
    except PackageNotFoundError:
        versions = []  # Loading the network will fail later, and say what to install.
    return content_key(files_key(*(Path(__file__).with_name(name) for name in _CODE)), *versions)
