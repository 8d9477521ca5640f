"""The type of an argument that names one file or several."""

from collections.abc import Iterable
from typing import Annotated

from cqarank.storage.reading import PathLike

Paths = Annotated[PathLike | Iterable[PathLike], "a file's path, or a list of them"]
