"""Stemmers and lemmatisers. They take cleaned words, and return folded ones."""

import Stemmer

from cqarank.text.linguistic.languages import STEMMED
from cqarank.text.linguistic.light_stemmer import without_ending
from cqarank.text.normalise import fold_all

# Latin script sorts before Arabic.
ARABIC_SCRIPT = "\u0600"


def snowball(algorithm: str) -> Stemmer.Stemmer:
    """A Snowball stemmer with its cache off, since each distinct word is stemmed only once."""
    return Stemmer.Stemmer(algorithm, 0)


def stems(words: list[str]) -> list[str]:
    arabic, english = snowball("arabic").stemWord, snowball("english").stemWord
    return fold_all([english(word) if word < ARABIC_SCRIPT else arabic(word) for word in words])


def stems_of_bare(words: list[str]) -> list[str]:
    """Stem folded words whose Arabic proclitics have already been removed."""
    english = snowball("english").stemWord
    return [english(word) if word < ARABIC_SCRIPT else without_ending(word) for word in words]


def lemmas(words: list[str], code: str = "") -> list[str]:
    import simplemma

    found = [simplemma.lemmatize(w, code or ("en" if w.isascii() else "ar")) for w in words]
    return fold_all([lemma.lower().replace(" ", "") for lemma in found])


def foreign_stems(words: list[str], code: str) -> list[str]:
    """Stem the words of another language. If Snowball has no stemmer for it, they stay whole."""
    return fold_all(snowball(STEMMED[code]).stemWords(words) if code in STEMMED else words)
