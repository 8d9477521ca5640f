"""Where a post has a question's words, and the passage of it that has most of them."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate, chain, compress
from typing import NamedTuple

from cqarank.text.analysers import Analyser, analyse
from cqarank.text.linguistic.unspaced import UNSPACED_RUN
from cqarank.text.spans import Span
from cqarank.text.word_cache import WordCache
from cqarank.threads import Language

SNIPPET_CHARACTERS = 160
SEARCHED_CHARACTERS = 2_000
"""Only so much of a text is looked through, so that a long post does not slow a reply."""

_WORD = re.compile(r"""([^\s.,:;!?()\[\]{}<>/\\|*="“”«»…،؛؟。、\uff0c\uff01\uff1f]+)""")
_CHARACTERS_BEFORE = 40

Matches = dict[Span, str]
"""The places in a text that have a word of the question, in order, each with its stem."""


class Passage(NamedTuple):
    text: str
    matches: list[Span]
    words: int
    """How many of the question's distinct words it has."""


def matched_words(
    pairs: Iterable[tuple[str, str]], analyser: Analyser, language: Language
) -> dict[tuple[str, str], Matches]:
    """For each (question, text), where the text has the question's words.

    Words are compared by their stems, as the index does.
    """
    wanted, memory = list(dict.fromkeys(pairs)), _written_stems(analyser, language)
    parts = {text: _WORD.split(text[:SEARCHED_CHARACTERS]) for text in set(chain(*wanted))}
    written = list(set(chain.from_iterable(each[1::2] for each in parts.values())))
    stems = dict(zip(written, memory.of(written), strict=True))

    @cache
    def matching(question: str) -> dict[str, list[str]]:
        """The written words that have any of its stems, each with those stems."""
        asked = set(chain.from_iterable(map(stems.__getitem__, parts[question][1::2])))
        found = (word for word, own in stems.items() if not asked.isdisjoint(own))
        return {word: [stem for stem in stems[word] if stem in asked] for word in found}

    return {(asked, text): _matches(parts[text], matching(asked)) for asked, text in wanted}


@lru_cache(maxsize=4)
def _written_stems(analyser: Analyser, language: Language) -> WordCache[tuple[str, ...]]:
    return WordCache(lambda words: list(map(tuple, analyse(words, analyser, language).lists())))


def _matches(parts: list[str], matching: dict[str, list[str]]) -> Matches:
    """Find the matching words. `parts` alternates between a text's separators and its words."""
    words, starts = parts[1::2], list(accumulate(map(len, parts)))[::2]
    found: Matches = {}
    for word, start in compress(zip(words, starts, strict=False), map(matching.get, words)):
        stems = matching[word]
        if not UNSPACED_RUN.search(word):
            found[start, start + len(word)] = stems[0]
            continue
        # In a script with no spaces the "word" is a whole clause, so only its pieces are marked.
        pieces = "|".join(map(re.escape, sorted(stems, key=len, reverse=True)))
        for piece in re.finditer(pieces, word, re.IGNORECASE):
            found[start + piece.start(), start + piece.end()] = piece[0]
    return found


def best_passage(text: str, matches: Matches) -> Passage:
    """The earliest passage with the most distinct matched words. An ellipsis marks each cut."""
    spans, stems = list(matches), list(matches.values())
    starts = [start for start, _ in spans]

    def within(window: Span) -> slice:
        return slice(bisect_left(starts, window[0]), bisect_left(starts, window[1]))

    windows = [_window(text, start - _CHARACTERS_BEFORE) for start in (0, *starts)]
    first, last = window = max(windows, key=lambda each: len(set(stems[within(each)])))
    opening, closing = "…" * (first > 0), "…" * (last < len(text))
    shift = len(opening) - first
    return Passage(
        opening + text[first:last].replace("\n", " ") + closing,
        [(start + shift, min(end, last) + shift) for start, end in spans[within(window)]],
        len(set(stems[within(window)])),
    )


def _window(text: str, start: int) -> Span:
    """About a snippet's length from `start`. It is cut between words, where there are spaces."""
    start = max(min(start, len(text) - SNIPPET_CHARACTERS), 0)
    end = min(start + SNIPPET_CHARACTERS, len(text))
    if start:
        start = text.find(" ", start - 1, start + _CHARACTERS_BEFORE) + 1 or start
    if end < len(text) and (space := text.rfind(" ", end - _CHARACTERS_BEFORE, end + 1)) > 0:
        end = space
    return start, end
