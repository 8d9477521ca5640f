"""Stems and lemmas of Arabic and English words. Each takes cleaned words, and gives folded ones."""

import Stemmer

from cqarank.text.normalise import fold_all


def stems(words: list[str]) -> list[str]:
    # Words are distinct, so neither stemmer needs a cache. Latin script sorts before Arabic.
    arabic, english = (Stemmer.Stemmer(name, 0).stemWord for name in ("arabic", "english"))
    return fold_all([english(word) if word < "\u0600" else arabic(word) for word in words])


def lemmas(words: list[str]) -> list[str]:
    import simplemma

    found = [simplemma.lemmatize(word, "en" if word.isascii() else "ar") for word in words]
    return fold_all([lemma.lower().replace(" ", "") for lemma in found])
