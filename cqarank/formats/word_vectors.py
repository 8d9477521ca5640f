"""Word vectors as text: word2vec and fastText (with a header line) and GloVe (without)."""

from pathlib import Path

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import plural, warn
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import Source, open_source


def read_word_vectors(
    path: Path, limit: int, encoding: Encodings = None
) -> tuple[list[str], Floats]:
    """Read the first `limit` words and their vectors. Such files list the commonest words first."""
    words: list[str] = []
    rows: list[Floats] = []
    declared = size = 0
    with open_source(path, encoding, streamed=True) as source:
        if not source.encoding and b"\0" in source.stream.peek(1 << 16):
            raise source.error(
                "this is binary, pickled or UTF-16, and only text is read; export it, as with "
                "gensim's save_word2vec_format(binary=False)"
            )
        for number, line in enumerate(source.lines(), 1):
            # Only spaces and tabs separate: a word may hold, or be, another blank character.
            if not (text := line.rstrip("\r\n\t ")):
                continue
            if not size:
                fields = text.split()
                if len(fields) == 2 and all(map(str.isdecimal, fields)):
                    declared, size = map(int, fields)
                    continue
                size = len(fields) - 1
            if len(words) == limit:
                read = plural(limit, "word is", "words are")
                warn(f"{path}: only the first {read} read; raise `words` for more")
                break
            word, row = _parse(text, size, source, number)
            words.append(word)
            rows.append(row)
        if not words:
            raise source.error("there are no vectors in it; check the path")
        if len(words) < min(declared, limit):
            raise source.error(f"it ends at word {len(words):,} of {declared:,}; copy it again")
    return words, np.array(rows)


def _parse(line: str, size: int, source: Source, number: int) -> tuple[str, Floats]:
    word, *fields = [field for field in line.replace("\t", " ").split(" ") if field] or [""]
    # A few of GloVe's words hold spaces. One that ends in a number is a row that is too long.
    spaced, numbers = fields[:-size], fields[-size:]
    try:
        row = np.array(numbers, dtype=np.float32)
    except ValueError:
        row = np.zeros(0, dtype=np.float32)
    too_long = spaced and spaced[-1].lstrip("-").replace(".", "", 1).isdecimal()
    if size < 1 or len(row) != size or too_long or not np.isfinite(row).all():
        expected = plural(size, "finite number") if size > 0 else "its numbers"
        raise source.error(f"expected a word and {expected}, separated by spaces; mend it", number)
    return " ".join([word, *spaced]), row
