"""Where a post has a question's words, and the passage of it that has most of them."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cqarank.text.analysers import Analyser, analyse
from cqarank.text.linguistic.unspaced import UNSPACED_RUN
from cqarank.text.spans import Span
from cqarank.threads import Language

SNIPPET_CHARACTERS = 160
SEARCHED_CHARACTERS = 2_000
"""Only so much of a text is looked through, so that a long post does not slow a reply."""

_WORD = re.compile(r"""[^\s.,:;!?()\[\]{}<>/\\|*="“”«»…،؛؟。、\uff0c\uff01\uff1f]+""")
_CHARACTERS_BEFORE = 40
_MOST_KNOWN_WORDS = 50_000


class Passage(NamedTuple):
    text: str
    matches: list[Span]
    words: int
    """How many of the question's distinct words it has."""


class WordMatcher:
    """Compares written words by their stems, as the index does. It serves one reply."""

    def __init__(
        self, questions: Iterable[str], texts: Iterable[str], analyser: Analyser, language: Language
    ) -> None:
        """It takes all the questions, and all the posts' texts, that `matches` will be given."""
        known, written = _known_stems(analyser, language), _words_in(texts)
        self._stems = {w: stems for w in written if (stems := known.get(w)) is not None}
        new = list((written | _words_in(questions)) - self._stems.keys())
        self._stems |= zip(new, analyse(new, analyser, language).lists(), strict=True)
        if len(known) > _MOST_KNOWN_WORDS:
            known.clear()
        known |= {word: self._stems[word] for word in new if word in written}

    def matches(self, question: str, text: str) -> dict[Span, str]:
        """Each place in the text that has a word of the question, in order, and its stem."""
        asked = {stem for word in _words_in([question]) for stem in self._stems[word]}
        found: dict[Span, str] = {}
        for word in _WORD.finditer(text, 0, SEARCHED_CHARACTERS):
            if not asked.isdisjoint(stems := self._stems[word[0]]):
                found |= _places(word, [stem for stem in stems if stem in asked])
        return found


def _words_in(texts: Iterable[str]) -> set[str]:
    return set().union(*(_WORD.findall(text, 0, SEARCHED_CHARACTERS) for text in texts))


@lru_cache(maxsize=4)
def _known_stems(analyser: Analyser, language: Language) -> dict[str, list[str]]:
    """Of the words of posts that earlier replies showed. Nothing of a question is kept."""
    return {}


def _places(word: re.Match[str], stems: list[str]) -> dict[Span, str]:
    """In a script with no spaces the "word" is a whole clause, so only its pieces are marked."""
    if not UNSPACED_RUN.search(word[0]):
        return {word.span(): stems[0]}
    pieces = "|".join(map(re.escape, sorted(stems, key=len, reverse=True)))
    found = re.compile(pieces, re.IGNORECASE).finditer(word.string, *word.span())
    return {piece.span(): piece[0] for piece in found}


def best_passage(text: str, matches: dict[Span, str]) -> Passage:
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
