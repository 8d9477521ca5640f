"""wordfreq's lists of each language's common words.

Its files are read directly, since importing it takes longer than ranking a thread.
"""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple


class WordList(NamedTuple):
    words: list[str]
    """Commonest first, down to one in a million."""
    frequencies: list[float]


@cache
def list_files() -> dict[str, Path]:
    """The file of each word list, by language code."""
    package = Path(getattr(find_spec("wordfreq"), "origin", "")).parent
    files = sorted(package.glob("data/small_*.msgpack.gz"))
    return {file.name.removeprefix("small_").partition(".")[0]: file for file in files}


@cache
def word_list(code: str) -> WordList:
    """A language's whole word list, which is empty if wordfreq lacks the language."""
    return commonest_words(code, 0)


@cache
def word_frequencies(code: str) -> dict[str, float]:
    """The frequency of each word of a language, commonest first."""
    return dict(zip(*word_list(code), strict=True))


def commonest_words(code: str, least_frequency: float) -> WordList:
    """The words of at least this frequency. The rest of the file is not read."""
    import msgpack

    found = WordList([], [])
    if code in list_files():
        with gzip.open(list_files()[code]) as stream:
            bands = msgpack.Unpacker(stream, read_size=1 << 14)
            bands.read_array_header()
            bands.skip()
            # After that header, the words of band n have a frequency of -n centibels.
            for number, band in enumerate(bands):
                if (frequency := 10 ** (-number / 100)) < least_frequency:
                    break
                found.words.extend(band)
                found.frequencies.extend([frequency] * len(band))
    return found
