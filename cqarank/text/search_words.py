"""The tokeniser for ranking, which keeps meaningful capitals, signs and hyphens.

Plain cleaning drops these, which suits terms and rules. Ranking needs them to tell US from us, O+
from O- and C# from C, and to see that I-94 is I94.
"""

import re
from functools import cache
from itertools import product
from string import ascii_lowercase

import numpy as np

from cqarank.arrays import Ints, offsets_of
from cqarank.storage.reading import read_text
from cqarank.storage.shipped import LEXICONS
from cqarank.text.linguistic.filler import stop_words
from cqarank.text.linguistic.unspaced import UNSPACED_RUN, pieces_of
from cqarank.text.linguistic.word_lists import word_frequencies
from cqarank.text.normalise import ARABIC_LETTERS, WORD, clean
from cqarank.text.tokens import Chunks, Tokens

# Finds, in UTF-8, the few chunks that need more than cleaning. A pattern that begins with one set
# of bytes is the quickest to search for, so each branch looks back at that byte.
_SPECIAL_CHUNK = re.compile(
    rb"""[A-Z0-9+\#\xe0-\xef-](?:
        (?<=[A-Z])\.?[A-Z]                                # capitals
      | (?<=[A-Za-z][0-9+\#]) | (?<=[A-Za-z]-)(?![a-z])   # a number or a sign after a letter
      | (?<=[+-])[ABO]                                    # a sign before a blood group
      | (?<=\xe2)(?:\x80[\x8c\x90\x91\x93]|\x88\x92)      # the half-space, and other dashes
      | (?<=\xe0)[\xb8-\xbb] | (?<=[\xe1\xe3-\xed]) | (?<=\xef)[\xbd\xbe]  # unspaced scripts
    )""",
    re.VERBOSE,
)
_NAME = re.compile(
    r"""(?<![A-Za-z0-9&\u00c0-\u024f])(?:
        (?P<language>[A-Za-z](?:\#|\+\+))(?![A-Za-z+\#])
      | (?P<dotted>[A-Z](?:\.[A-Z])++)(?![A-Za-z])
      | (?P<before>[+-])(?P<group>AB|[ABO])(?![\w+-])  # O+, as it is typed amid Arabic
      | (?P<code>[A-Za-z]{1,3}-\d[A-Za-z0-9]*+|[A-Za-z][A-Za-z0-9]*+)(?![\u00c0-\u036f])
        (?P<sign>[+-](?![A-Za-z0-9+-]))?
    )""",
    re.VERBOSE,
)
_DASHES = str.maketrans("\u2010\u2011\u2013\u2212", "----")
_HALF_SPACE = re.compile(f"(?<=[{ARABIC_LETTERS}])\u200c")
_NUMBERED = re.compile(r"([a-z]{4,})(\d+)")
_PIECE = re.compile(f"({UNSPACED_RUN.pattern})")
_BLOOD_GROUPS = ("a", "b", "ab", "o", "rh")
_LANGUAGE_SIGNS = {"#": "sharp", "++": "plusplus"}

# An acronym this near to another stop word in capitals is part of a shouted sentence.
_SHOUT_REACH = 3
# Two fragments are one word if that word is this many times commoner than their chance meeting.
_JOINED_ODDS = 30
_LONGEST_FRAGMENT, _UNLISTED = 2, 1e-6


def search_words(chunks: Chunks, plain: Tokens | None = None) -> Tokens:
    """Each text's words. The vocabulary may list a word twice, and words that no text has.

    `plain` gives the cleaned words of each distinct chunk, where another tokeniser has found them.
    """
    plain = chunks.words_of_each() if plain is None else plain
    notable = _special_chunks(chunks.written)
    own = Tokens.of_lists(words_as_written(chunks.written[number].decode()) for number in notable)
    both = Tokens(
        plain.vocabulary + own.vocabulary,
        np.append(plain.ids, own.ids + len(plain.vocabulary)),
        np.append(plain.offsets, own.offsets[1:] + len(plain.ids)),
    )
    rows = np.arange(len(plain), dtype=np.int32)
    rows[notable] = len(plain) + np.arange(len(notable))
    words = Tokens([], rows[chunks.texts.ids], chunks.texts.offsets).expand(both)
    return _with_fragments_joined(_without_shouting(words, len(plain.vocabulary)))


def _special_chunks(chunks: list[bytes]) -> list[int]:
    """The indices of the chunks that need more than plain cleaning."""
    found = [match.start() for match in _SPECIAL_CHUNK.finditer(b" ".join(chunks))]
    if not found:
        return []
    starts = offsets_of(np.fromiter(map(len, chunks), np.int64, len(chunks)) + 1)
    return sorted(set((np.searchsorted(starts, found, side="right") - 1).tolist()))


def words_as_written(chunk: str) -> list[str]:
    """The words of one chunk. Stop words and acronyms that are written in capitals keep them."""
    if not chunk.isascii():
        chunk = _HALF_SPACE.sub(" ", chunk.translate(_DASHES))
    words, end = [], 0
    for name in _NAME.finditer(chunk):
        if found := _words_of_name(name):
            words += _plain_words(chunk[end : name.start()]) + found
            end = name.end()
    return words + _plain_words(chunk[end:])


def _plain_words(text: str) -> list[str]:
    if text.isascii() and "&" not in text:
        return WORD.findall(text.lower())
    parts = _PIECE.split(clean(text))
    words = WORD.findall(parts[0])
    for run, rest in zip(parts[1::2], parts[2::2], strict=True):
        words += pieces_of(run) + WORD.findall(rest)
    return words


def _words_of_name(name: re.Match[str]) -> list[str]:
    """The words of a match of `_NAME`, or none if cleaning reads it well enough."""
    if language := name["language"]:
        return [language[0].lower() + _LANGUAGE_SIGNS[language[1:]]]
    written = (name["dotted"] or name["group"] or name["code"]).replace(".", "")
    word, sign = written.lower().replace("-", ""), name["sign"] or name["before"]
    if numbered := _NUMBERED.fullmatch(word):  # covid19 is covid 19
        return list(numbered.groups())
    capitals = written.isupper() and len(written) > 1
    words = [written if capitals and (written in _acronyms() or word in stop_words()) else word]
    if written[3:4] == "-":  # HIV-1 is also HIV
        words.insert(0, word[:3])
    # A dash after an ordinary word is punctuation.
    if sign and (word in _BLOOD_GROUPS or not word.isalpha() or (capitals and len(word) < 5)):
        words.append(word + sign)
    return [] if name["code"] and words == [written.lower()] and not capitals else words


@cache
def _acronyms() -> frozenset[str]:
    lines = read_text(LEXICONS / "acronyms.txt").splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())


def _without_shouting(words: Tokens, first: int) -> Tokens:
    """Lower-case the words in capitals, except acronyms whose neighbours are not in capitals.

    Only the words of the vocabulary from `first` on can have capitals.
    """
    vocabulary = words.vocabulary
    capitals = [number for number in range(first, len(vocabulary)) if vocabulary[number].isupper()]
    if not capitals:
        return words
    lowered = np.zeros(len(vocabulary), np.int32)
    lowered[capitals] = len(vocabulary) + np.arange(len(capitals))
    places = np.flatnonzero(lowered[words.ids])
    rows = np.searchsorted(words.offsets, places, side="right")
    is_acronym = np.isin(words.ids[places], [n for n in capitals if vocabulary[n] in _acronyms()])
    # Positions with a gap between texts, so that no text's shouting reaches the next.
    positions = places + rows * _SHOUT_REACH
    shouts = positions[~is_acronym]
    near = np.searchsorted(shouts, [positions - _SHOUT_REACH, positions + _SHOUT_REACH + 1])
    shouted, ids = places[near[0] < near[1]], words.ids.copy()
    ids[shouted] = lowered[ids[shouted]]
    return Tokens(vocabulary + [vocabulary[n].lower() for n in capitals], ids, words.offsets)


def _with_fragments_joined(words: Tokens) -> Tokens:
    """Join an English word that a hyphen or a space has cut after a letter or two, as wi-fi."""
    vocabulary = words.vocabulary
    short = [
        number
        for number, word in enumerate(vocabulary)
        if len(word) <= _LONGEST_FRAGMENT and word in _fragments()
    ]
    if not short:
        return words
    is_fragment = np.zeros(len(vocabulary), dtype=bool)
    is_fragment[short] = True
    places = np.flatnonzero(is_fragment[words.ids])
    places = places[~np.isin(places + 1, words.offsets)]
    keys = words.ids[places].astype(np.int64) << 32 | words.ids[places + 1]
    pairs, which = np.unique(keys, return_inverse=True)
    joined = [
        _joined(vocabulary[key >> 32], vocabulary[key & 0xFFFFFFFF]) for key in pairs.tolist()
    ]
    if not any(joined):
        return words
    chosen = np.array(list(map(bool, joined)))[which]
    ids: Ints = words.ids.copy()
    ids[places[chosen]] = len(vocabulary) + (np.cumsum(list(map(bool, joined))) - 1)[which[chosen]]
    kept = np.ones(len(ids), dtype=bool)
    kept[places[chosen] + 1] = False
    return Tokens([*vocabulary, *filter(None, joined)], ids, words.offsets).keep(kept)


@cache
def _fragments() -> frozenset[str]:
    """The short strings that may be the first part of a word, as in wi-fi and e-mail.

    Single letters other than e are left out, because they name vitamins and viruses.
    """
    pairs = map("".join, product(ascii_lowercase, repeat=2))
    return frozenset([*pairs, "e"]) - stop_words()


def _joined(fragment: str, rest: str) -> str:
    if len(rest) < 2 or not rest.isascii() or rest in stop_words():
        return ""
    usage = word_frequencies("en")
    by_chance = usage.get(fragment, _UNLISTED) * usage.get(rest, _UNLISTED)
    return fragment + rest if usage.get(fragment + rest, 0) > _JOINED_ODDS * by_chance else ""
