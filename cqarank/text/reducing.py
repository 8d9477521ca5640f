"""From cleaned words to what an analyser keeps of them, in each language."""

from collections.abc import Callable, Set
from functools import lru_cache, partial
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
from cqarank.text.linguistic.variants import with_usual_accents, with_usual_stems
from cqarank.text.normalise import fold_all
from cqarank.text.search_words import search_words
from cqarank.text.tokens import Chunks, Tokens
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
    if code:
        return _renamed(words, function_words(code), _foreign_reducer(analyser, code))
    if analyser == "light":
        return _light(words)
    return _renamed(words.keep(~in_formula(words)), stop_words(), _reducer(analyser))


def _respelled(words: Tokens, code: str) -> Tokens:
    return Tokens(with_usual_accents(words.vocabulary, code), words.ids, words.offsets)


@lru_cache(maxsize=4)
def _stop_phrases(language: Language) -> tuple[str, ...]:
    """The user's stop words, cut and spelt as the texts are."""
    words = _respelled(search_words(Chunks(language.stop_words)), foreign_code(language))
    return tuple(map(" ".join, words.lists()))


def _renamed(words: Tokens, stop: Set[str], reduce: Callable[[list[str]], list[str]]) -> Tokens:
    stopped = np.fromiter(map(stop.__contains__, words.folded), bool)
    return words.keep(~stopped[words.ids]).rename(reduce(words.vocabulary))


def _light(words: Tokens) -> Tokens:
    stop, bare_stop = stop_words(), bare_stop_words()
    # A stop word is one whatever clitics it has.
    bare = [
        "" if word in bare_stop or spelling in stop else word
        for word, spelling in zip(bare_words(words), words.folded, strict=True)
    ]
    content = without_ages(words).keep(~in_formula(words))
    vitamins = content.vocabulary[len(bare) :]
    return content.rename(with_usual_stems(stems_of_bare(bare + vitamins)))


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
