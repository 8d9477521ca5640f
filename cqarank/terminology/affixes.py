"""Matching a written word to a listed word, allowing for clitics and endings."""

from collections.abc import Iterable, Iterator, Mapping

from cqarank.text.linguistic.filler import stop_words
from cqarank.text.normalise import fold_all

CONJUNCTION, PREPOSITION, ARTICLE, PRONOUN, ENDING = 1, 2, 4, 8, 16
DEFINITE = ARTICLE | PRONOUN

# These words begin with the letters of the article, but those letters are their own.
_NOT_ARTICLE = ("التهاب", "التصاق", "التواء", "التئام", "التحام", "التفاف", "الله")

_BEFORE_STEM = {"": 0, "ب": PREPOSITION, "ل": PREPOSITION, "ال": ARTICLE} | dict.fromkeys(
    ("بال", "لل", "كال", "عال"), PREPOSITION | ARTICLE
)
_PREFIXES = {
    conjunction + rest: affixes | (CONJUNCTION if conjunction else 0)
    for conjunction in ("", "و", "ف")
    for rest, affixes in _BEFORE_STEM.items()
}
_PRONOUNS = ("ي", "ه", "ها", "ك", "نا", "هم")
# Each entry has the written suffix, what the listed word has in its place, the affix flags, and the
# fewest letters that must precede the suffix.
_SUFFIXES = [
    *((pronoun, "", PRONOUN, 2) for pronoun in _PRONOUNS),
    *((f"ت{pronoun}", "ه", PRONOUN, 2) for pronoun in _PRONOUNS),
    *((dual, "ه", ENDING, 2) for dual in ("تين", "تان")),
    *((dual, "", ENDING, 2) for dual in ("ين", "ان")),
    *((dual, "", ENDING | PRONOUN, 2) for dual in ("يه", "يها", "اي")),
    ("ات", "ه", ENDING, 3),
    ("ات", "", ENDING, 3),
    ("ا", "", ENDING, 3),
    ("s", "", ENDING, 3),
    *((f"{sibilant}es", sibilant, ENDING, 2) for sibilant in ("s", "x", "sh", "ch")),
    ("ies", "y", ENDING, 3),
]
_SUFFIX_INITIALS = {suffix[0][0] for suffix in _SUFFIXES}
_HAMZA_AFTER_LAM = ("الأ", "الإ", "الآ")
# For speed, the possible affixes are indexed by a word's first or last one or two letters.
_PREFIXES_BY_START = {
    start: [each for each in _PREFIXES.items() if start.startswith(each[0][:2])]
    for start in {prefix[:2] for prefix in _PREFIXES}
}
_SUFFIXES_BY_END = {
    end: [suffix for suffix in _SUFFIXES if end.endswith(suffix[0][-2:])]
    for end in {suffix[0][-2:] for suffix in _SUFFIXES}
}


def without_article(word: str) -> str:
    """A cleaned word without its Arabic article. Folded, this is the form that is looked up."""
    has_article = word.startswith("ال") and len(word) > 3 and not word.startswith(_NOT_ARTICLE)
    return word[2:] if has_article else word


def leading_trigrams(listed: Iterable[str]) -> set[str]:
    """The first three letters that these words can have, with or without an ending.

    They rule out most other words before any suffix is tried.
    """
    found = {word[:3] for word in listed}
    short = [word[:2] for word in found if word[2:] in ("", "ه")]
    return found.union(word + letter for word in short for letter in _SUFFIX_INITIALS)


def readings(
    words: list[str], listed: Mapping[str, int], trigrams: set[str]
) -> Iterator[tuple[int, int, int]]:
    """Yield each way to read one of `words` as a listed word with affixes.

    A result has the index in `words`, the listed word's number, and the affix flags.
    """
    stop, bare = stop_words(), _PREFIXES_BY_START[""]
    for place, (word, folded) in enumerate(zip(words, fold_all(words), strict=True)):
        prefixes = _PREFIXES_BY_START.get(word[:2]) or _PREFIXES_BY_START.get(word[0], bare)
        suffixes = _SUFFIXES_BY_END.get(word[-2:]) or _SUFFIXES_BY_END.get(word[-1], [])
        if folded in stop:
            prefixes, suffixes = [each for each in prefixes if each[1] <= CONJUNCTION], []
        for prefix, before in prefixes:
            rest = folded[len(prefix) :]
            if rest[:3] not in trigrams:
                continue
            # Before folding, a hamza still tells "the mother" (الأم) from "pains" (آلام).
            if not word.startswith(prefix) or word.startswith(_HAMZA_AFTER_LAM, len(prefix)):
                continue
            for written, replacement, after, fewest in suffixes:
                stem = rest[: -len(written)] + replacement
                if (
                    stem in listed
                    and rest.endswith(written, fewest)
                    and (before | after) & DEFINITE != DEFINITE
                ):
                    yield place, listed[stem], before | after
            if rest in listed and (len(rest) > 1 or not prefix):
                yield place, listed[rest], before
                if len(rest) > 3:
                    break  # The word is listed, so its first letter is not a clitic.
