"""Reducing cleaned words to stems or lemmas, and dropping stop words, in each language."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Literal

import numpy as np

from cqarank.errors import InputError
from cqarank.text.linguistic.filler import (
    bare_stop_words,
    function_words,
    in_formula,
    in_stop_phrase,
    stop_words,
)
from cqarank.text.linguistic.languages import NAMES, foreign_code
from cqarank.text.linguistic.light_stemmer import bare_words
from cqarank.text.linguistic.quantities import without_ages
from cqarank.text.linguistic.stemming import foreign_stems, lemmas, stems, stems_of_bare
from cqarank.text.linguistic.variants import (
    with_usual_accents,
    with_usual_hamzas,
    without_accusatives,
)
from cqarank.text.normalise import fold_all
from cqarank.text.search_words import search_words
from cqarank.text.tokens import Chunks, Tokens
from cqarank.text.word_cache import WordCache
from cqarank.threads import Language

Analyser = Literal["light", "stem", "lemma", "word", "camel"]

_REDUCERS: dict[str, Callable[[list[str]], list[str]]] = {
    "stem": stems,
    "lemma": lemmas,
    "word": fold_all,
}


def reduced(words: Tokens, analyser: Analyser, language: Language | None) -> Tokens:
    """Drop formulas and stop words, and reduce each word to its stem or lemma."""
    code = foreign_code(language)
    words = _respelled(words, code)
    if language and language.stop_words:
        words = words.keep(~in_stop_phrase(words, _stop_phrases(language)))
    if not code:
        kept = ~in_formula(words)
        words = (without_ages(words) if analyser == "light" else words).keep(kept)
    return words.rename(_reductions(analyser, code).of(words.vocabulary))


def reduced_words(words: list[str], analyser: Analyser, language: Language | None) -> list[str]:
    """What each cleaned word is reduced to when it stands alone, or "" for a stop word.

    For a few words, this is many times quicker than analysing them as texts.
    """
    code = foreign_code(language)
    return _reductions(analyser, code).of(with_usual_accents(words, code))


def _reductions(analyser: Analyser, code: str) -> WordCache[str]:
    # The camel analyser's database may be changed while a program runs.
    return (_new_reductions if analyser == "camel" else _cached_reductions)(analyser, code)


def _new_reductions(analyser: Analyser, code: str) -> WordCache[str]:
    none = np.zeros(0, np.int32)
    return WordCache(lambda words: _reduced_vocabulary(Tokens(words, none, none), analyser, code))


_cached_reductions = cache(_new_reductions)


def _respelled(words: Tokens, code: str) -> Tokens:
    return Tokens(with_usual_accents(words.vocabulary, code), words.ids, words.offsets)


@lru_cache(maxsize=4)
def _stop_phrases(language: Language) -> tuple[str, ...]:
    """The user's stop words, cut and spelt as the texts are."""
    words = _respelled(search_words(Chunks(language.stop_words)), foreign_code(language))
    return tuple(map(" ".join, words.lists()))


def _reduced_vocabulary(words: Tokens, analyser: Analyser, code: str) -> list[str]:
    if analyser == "light" and not code:
        return _light(words)
    stop = function_words(code) if code else stop_words()
    reduce = _foreign_reducer(analyser, code) if code else _reducer(analyser)
    pairs = zip(reduce(words.vocabulary), words.folded, strict=True)
    return ["" if spelling in stop else name for name, spelling in pairs]


def _light(words: Tokens) -> list[str]:
    stop, bare_stop = stop_words(), bare_stop_words()
    # A stop word is dropped even if it carries clitics.
    bare = [
        "" if word in bare_stop or spelling in stop else word
        for word, spelling in zip(bare_words(words), words.folded, strict=True)
    ]
    return with_usual_hamzas(stems_of_bare(without_accusatives(bare)))


def _reducer(analyser: Analyser) -> Callable[[list[str]], list[str]]:
    if analyser == "camel":
        from cqarank.text.linguistic.camel import camel_lemmas

        return camel_lemmas
    return _REDUCERS[analyser]


def _foreign_reducer(analyser: Analyser, code: str) -> Callable[[list[str]], list[str]]:
    if analyser in ("light", "stem"):
        return partial(foreign_stems, code=code)
    if analyser == "word":
        return fold_all
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if analyser == "camel" or code not in SUPPORTED_LANGUAGES:
        raise InputError(f"the {analyser} analyser knows no {NAMES[code].title()}; use the default")
    return partial(lemmas, code=code)
