"""The ways in which a written word can be a listed word with clitics and endings."""

from collections.abc import Iterable, Iterator, Mapping

from cqarank.text.linguistic.filler import stop_words
from cqarank.text.normalise import fold_all

CONJUNCTION, PREPOSITION, ARTICLE, PRONOUN, ENDING = 1, 2, 4, 8, 16
DEFINITE = ARTICLE | PRONOUN

# These begin with the article's letters, and have no article.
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
# What is written, what the listed word has in its place, the affixes, and the fewest letters left.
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
    *((f"{hiss}es", hiss, ENDING, 2) for hiss in ("s", "x", "sh", "ch")),
    ("ies", "y", ENDING, 3),
]
_SUFFIX_INITIALS = {suffix[0][0] for suffix in _SUFFIXES}
_HAMZA_AFTER_LAM = ("الأ", "الإ", "الآ")
# The affixes that a word can have, by its first, or last, one or two letters.
_PREFIXES_BY_START = {
    start: [each for each in _PREFIXES.items() if start.startswith(each[0][:2])]
    for start in {prefix[:2] for prefix in _PREFIXES}
}
_SUFFIXES_BY_END = {
    end: [suffix for suffix in _SUFFIXES if end.endswith(suffix[0][-2:])]
    for end in {suffix[0][-2:] for suffix in _SUFFIXES}
}


def without_article(word: str) -> str:
    """The form under which a cleaned word is listed, once it is folded."""
    has_article = word.startswith("ال") and len(word) > 3 and not word.startswith(_NOT_ARTICLE)
    return word[2:] if has_article else word


def openings_of(listed: Iterable[str]) -> set[str]:
    """The first three letters that these words can have, with or without an ending."""
    found = {word[:3] for word in listed}
    short = [word[:2] for word in found if word[2:] in ("", "ه")]
    return found.union(word + letter for word in short for letter in _SUFFIX_INITIALS)


def readings(
    words: list[str], listed: Mapping[str, int], openings: set[str]
) -> Iterator[tuple[int, int, int]]:
    """Each way to read a cleaned word: its place, the listed word's number, and the affixes."""
    stop, bare = stop_words(), _PREFIXES_BY_START[""]
    for place, (word, folded) in enumerate(zip(words, fold_all(words), strict=True)):
        prefixes = _PREFIXES_BY_START.get(word[:2]) or _PREFIXES_BY_START.get(word[0], bare)
        suffixes = _SUFFIXES_BY_END.get(word[-2:]) or _SUFFIXES_BY_END.get(word[-1], [])
        if folded in stop:
            prefixes, suffixes = [each for each in prefixes if each[1] <= CONJUNCTION], []
        for prefix, before in prefixes:
            rest = folded[len(prefix) :]
            if rest[:3] not in openings:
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
                    break  # A listed word's first letter is its own, and no clitic.
