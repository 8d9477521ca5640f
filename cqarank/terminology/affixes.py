"""The ways in which a written word can be a listed word with clitics and endings."""

from collections.abc import Iterator, Mapping

from cqarank.text.normalise import fold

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
_PREFIXES_BY_LETTER = {
    letter: [("", 0), *(each for each in _PREFIXES.items() if each[0].startswith(letter))]
    for letter in {prefix[0] for prefix in _PREFIXES if prefix}
}
_SUFFIXES_BY_LETTER = {
    letter: [suffix for suffix in _SUFFIXES if suffix[0].endswith(letter)]
    for letter in {suffix[0][-1] for suffix in _SUFFIXES}
}


def without_article(word: str) -> str:
    """The folded form under which a cleaned word is listed."""
    has_article = word.startswith("ال") and len(word) > 3 and not word.startswith(_NOT_ARTICLE)
    return fold(word[2:] if has_article else word)


def readings(word: str, folded: str, listed: Mapping[str, int]) -> Iterator[tuple[int, int]]:
    """The number of each listed word that this cleaned word can be, and the affixes it then has."""
    suffixes = _SUFFIXES_BY_LETTER.get(word[-1], ())
    for prefix, before in _PREFIXES_BY_LETTER.get(word[0], (("", 0),)):
        # Before folding, a hamza still tells "the mother" (الأم) from "pains" (آلام).
        if not word.startswith(prefix) or word.startswith(("الأ", "الإ", "الآ"), len(prefix)):
            continue
        rest = folded[len(prefix) :]
        for written, replacement, after, fewest in suffixes:
            if rest.endswith(written) and len(rest) - len(written) >= fewest:
                stem = rest[: -len(written)] + replacement
                if stem in listed and (before | after) & DEFINITE != DEFINITE:
                    yield listed[stem], before | after
        if rest in listed and (len(rest) > 1 or not prefix):
            yield listed[rest], before
            if len(rest) > 3:
                return  # A listed word's first letter is its own, and no clitic.
