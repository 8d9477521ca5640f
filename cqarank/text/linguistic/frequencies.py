"""How often a reduced word occurs in everyday language, whatever else the input holds."""

from bisect import bisect_left
from functools import cache
from itertools import repeat

import numpy as np

from cqarank.arrays import Floats
from cqarank.text.analysers import Analyser, analyse
from cqarank.text.linguistic.languages import foreign_code
from cqarank.text.linguistic.light_stemmer import arabic_frequencies, definite_frequencies
from cqarank.text.linguistic.stemming import ARABIC_SCRIPT, snowball
from cqarank.text.linguistic.word_lists import word_frequencies, word_list
from cqarank.text.statistics import WordValues
from cqarank.threads import Language


def general_frequencies(
    vocabulary: list[str], analyser: Analyser, language: Language | None = None
) -> Floats:
    """The frequency in everyday language of each word, as the analyser has reduced it.

    The light analyser avoids stemming a whole word list, so that a short input takes little time.
    """
    if (foreign := foreign_code(language)) or analyser != "light":
        return _reduced_frequencies(analyser, foreign).of(vocabulary)
    arabic = np.array([word >= ARABIC_SCRIPT for word in vocabulary], dtype=bool)
    words, frequencies = np.array(vocabulary, dtype=object), np.zeros(len(vocabulary))
    for chosen, look_up in (
        (arabic, _arabic_stem_frequencies),
        (~arabic, _english_stem_frequencies),
    ):
        if chosen.any():
            frequencies[chosen] = look_up(words[chosen].tolist())
    return frequencies


def _arabic_stem_frequencies(stems: list[str]) -> list[float]:
    return list(map(_arabic_totals().get, stems, repeat(0.0)))


@cache
def _arabic_totals() -> dict[str, float]:
    """Each stem's frequency: alone or with the article, and with or without an ending."""
    totals = arabic_frequencies().copy()
    for usage, endings in (
        (arabic_frequencies(), ("ه", "ي", "ك", "ها", "ات", "تي")),
        (definite_frequencies(), ("", "ه", "ي", "ات")),
    ):
        inflected = [word for word in usage if word.endswith(endings)]
        for ending in endings:
            for word in inflected:
                if word.endswith(ending):
                    stem = word.removesuffix(ending)
                    totals[stem] = totals.get(stem, 0.0) + usage[word]
    return totals


def _english_stem_frequencies(stems: list[str]) -> list[float]:
    """The total frequency of the English words that have each stem.

    Only words that begin with the stem are tried. A last e or i is ignored, since "hoping" has the
    stem "hope" and "dry" has "dri".
    """
    (words, usage), stem_all = _sorted_english(), snowball("english").stemWords

    def total(stem: str) -> float:
        start = stem[:-1] if stem.endswith(("e", "i")) and len(stem) > 2 else stem
        end = start + "\uffff" if len(stem) > 1 else start + "\0"
        kin = words[bisect_left(words, start) : bisect_left(words, end)]
        return sum(usage[word] for word, own in zip(kin, stem_all(kin), strict=True) if own == stem)

    return list(map(total, stems))


@cache
def _sorted_english() -> tuple[list[str], dict[str, float]]:
    return sorted(word_list("en").words), word_frequencies("en")


@cache
def _reduced_frequencies(analyser: Analyser, foreign: str) -> WordValues:
    codes = [foreign] if foreign else ["ar", "en"]
    listed = {w: f for code in codes for w, f in zip(*word_list(code), strict=True)}
    reduced = analyse(listed, analyser, Language(codes[0]))
    of_each_token = np.fromiter(listed.values(), float)[reduced.rows]
    totals = np.bincount(reduced.ids, of_each_token, len(reduced.vocabulary))
    return WordValues.of_nonzero(reduced.vocabulary, totals)
