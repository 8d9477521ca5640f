"""Telling a text's language by its commonest words."""

from collections import Counter
from functools import cache
from math import log

import numpy as np

from cqarank.text.linguistic.filler import stop_words
from cqarank.text.linguistic.stemming import ARABIC_SCRIPT
from cqarank.text.linguistic.unspaced import split_ideographs
from cqarank.text.linguistic.word_lists import commonest_words, list_files
from cqarank.text.tokens import Tokens, tokenise

# Arabic and English prose is a third to a half stop words, and other languages' a tenth at most.
_STOP_WORD_SHARE = 0.25
_LEAST_FREQUENCY = 2e-4
# Another language must account for this much of the text, in this many words, and by this margin.
_LEAST_SHARE, _FEWEST_WORDS, _MARGIN = 0.2, 4, 1.5
# Machine translation leaves a few texts as they were.
_STRAY_SHARE = 0.02


def has_arabic(texts: Tokens) -> bool:
    """Whether Arabic letters outnumber Latin ones in more than a stray few of the texts."""
    lead = [len(w) * ((w >= ARABIC_SCRIPT) - ("a" <= w < "\u0250")) for w in texts.vocabulary]
    arabic = np.bincount(texts.rows, np.array(lead)[texts.ids], len(texts)) > 0
    return bool(arabic.sum() > _STRAY_SHARE * len(texts))


def is_arabic_or_english(words: Tokens) -> bool:
    """Whether the texts are plainly in those languages, by their share of stop words."""
    counts, stop = np.bincount(words.ids, minlength=len(words.vocabulary)), stop_words()
    listed = np.fromiter(map(stop.__contains__, words.folded), bool)
    return bool(counts[listed].sum() >= _STOP_WORD_SHARE * counts.sum())


def other_language(words: Tokens) -> str:
    """The code of the texts' language if it is plainly neither Arabic nor English, or else ""."""
    if is_arabic_or_english(words):
        return ""
    words, totals = split_ideographs(words), Counter[str]()
    for word, count in zip(words.folded, np.bincount(words.ids), strict=False):
        totals[word] += int(count)
    if len(totals) < _FEWEST_WORDS:
        return ""
    scores = {
        code: sum(
            totals[word] * surprise for word, surprise in _log_likelihood_ratios(code).items()
        )
        for code in list_files()
    }
    best = max(scores, key=scores.__getitem__)
    found = [totals[word] for word in _log_likelihood_ratios(best) if word in totals]
    plain = len(found) >= _FEWEST_WORDS and sum(found) >= _LEAST_SHARE * totals.total()
    return best if plain and scores[best] > _MARGIN * (scores["ar"] + scores["en"]) else ""


@cache
def _log_likelihood_ratios(code: str) -> dict[str, float]:
    """The log of how much likelier each common word of a language is than an unlisted one."""
    words, frequencies = commonest_words(code, _LEAST_FREQUENCY)
    tokens = tokenise(words)
    cleaned = tokens.rename(tokens.folded).lists()
    # Single Latin letters and numerals belong to every language.
    return {
        own[0]: log(10 * frequency / _LEAST_FREQUENCY)
        for own, frequency in zip(reversed(cleaned), reversed(frequencies), strict=True)
        if len(own) == 1 and own[0].isalpha() and (len(own[0]) > 1 or not own[0].isascii())
    }
