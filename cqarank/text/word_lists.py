"""wordfreq's lists of each language's common words.

Its files are read directly, since importing it takes longer than ranking a thread.
"""

import gzip
from functools import cache
from importlib.util import find_spec
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple


class WordList(NamedTuple):
    words: list[str]
    """Commonest first, down to one in a million."""
    frequencies: list[float]


@cache
def list_files() -> dict[str, Path]:
    """By language code."""
    package = Path(getattr(find_spec("wordfreq"), "origin", "")).parent
    files = sorted(package.glob("data/small_*.msgpack.gz"))
    return {file.name.removeprefix("small_").partition(".")[0]: file for file in files}


@cache
def word_list(code: str) -> WordList:
    """Empty for a language that wordfreq lacks."""
    import msgpack

    if code not in list_files():
        return WordList([], [])
    # After a header, the words of band n have a frequency of -n centibels.
    _, *bands = msgpack.unpackb(gzip.decompress(list_files()[code].read_bytes()))
    frequencies = (repeat(10 ** (-n / 100), len(band)) for n, band in enumerate(bands))
    return WordList(list(chain.from_iterable(bands)), list(chain.from_iterable(frequencies)))
