"""Stems and lemmas of Arabic and English words. Each takes cleaned words, and gives folded ones."""

import Stemmer

from cqarank.text.normalise import fold_all


def stems(words: list[str]) -> list[str]:
    # Each stemmer leaves the other's script alone. Words are distinct, so neither needs a cache.
    arabic = Stemmer.Stemmer("arabic", 0).stemWords(words)
    return fold_all(Stemmer.Stemmer("english", 0).stemWords(arabic))


def lemmas(words: list[str]) -> list[str]:
    import simplemma

    found = [simplemma.lemmatize(word, "en" if word.isascii() else "ar") for word in words]
    return fold_all([lemma.lower().replace(" ", "") for lemma in found])
