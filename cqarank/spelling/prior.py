"""The prior probability of a word in a question, before its neighbours are considered."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import compress
from math import log10

import numpy as np

from cqarank.arrays import Ints
from cqarank.spelling.forum import Forum
from cqarank.spelling.vocabulary import Vocabulary
from cqarank.terminology.affixes import without_article
from cqarank.terminology.conflicts.numbers import is_time_unit
from cqarank.terminology.conflicts.values import value_finder_for
from cqarank.terminology.lexicon import CUES, Lexicon
from cqarank.text.analysers import Analyser, analyse
from cqarank.text.linguistic.filler import function_words, stop_words
from cqarank.text.linguistic.languages import foreign_code
from cqarank.text.linguistic.light_stemmer import arabic_frequencies, without_ending
from cqarank.text.linguistic.word_lists import word_frequencies
from cqarank.text.normalise import fold_all
from cqarank.text.reducing import reduced_words
from cqarank.threads import Language

# In the mixture, everyday language weighs as much as this many of the forum's words. Its share
# never falls below the second number, since people ask about things that the forum lacks.
_LANGUAGE_WORDS, _LEAST_LANGUAGE_SHARE = 10_000, 0.2
_TERM_FREQUENCY, _STOP_WORD_FREQUENCY = 3e-6, 1e-4
# The cost of a word that no list has, and of each of its letters.
_NEW_WORD, _NEW_LETTER = 5.0, 0.5
# A word in fewer posts than this may be a typo that others have made too.
_FEWEST_POSTS, _LEAST_SHARE_OF_POSTS = 3, 1 / 2_000
# A script is foreign to the forum if it has less than this share of the forum's words.
_MAIN_SCRIPT = 0.3
_SHORTEST_STEM = 4
_CLITICS = re.compile("[وف]?(?:[بك]?ال|لل|[بل])?")
_AFTER_ARABIC = "\u0700"

ARTICLE = "ال"
NO_POSTS: Ints = np.zeros(0, dtype=np.int64)


def in_arabic_script(word: str) -> bool:
    return "\u0600" <= word < _AFTER_ARABIC


def forms_of(word: str) -> list[str]:
    """The word and, in Arabic, its forms without clitics: bare, and with the article."""
    clitics = _CLITICS.match(word)
    bare = word[clitics.end() :] if clitics and in_arabic_script(word) else ""
    return [*dict.fromkeys([word, bare, ARTICLE + bare])] if len(bare) > 1 else [word]


class WordPrior:
    """A unigram model that mixes the forum's word counts with those of everyday language.

    Its methods take folded words.
    """

    def __init__(
        self, forum: Forum, lexicon: Lexicon, language: Language | None, analyser: Analyser
    ) -> None:
        self.forum, self.lexicon, self.code = forum, lexicon, foreign_code(language)
        self._language, self._analyser = language, analyser
        self.stop_words = function_words(self.code) if self.code else stop_words()

    @cached_property
    def listed(self) -> Vocabulary:
        """The words of the lexicon's terms, cues and opposites, and the stop words."""
        return _listed_words(self.lexicon, self.code)

    @property
    def language_words(self) -> Vocabulary:
        """The language's everyday words. An Arabic forum gets English, for its Latin words."""
        return _language_words(self.code or "en")

    def everyday_frequency(self, word: str) -> float:
        """The word's frequency in everyday language, or 0 if it is under one in a million."""
        if self.code:
            usage = _folded_frequencies(self.code)
        else:
            usage = arabic_frequencies() if in_arabic_script(word) else word_frequencies("en")
        return usage.get(word) or _STOP_WORD_FREQUENCY * (word in self.stop_words)

    def is_everyday_form(self, word: str) -> bool:
        """Whether it is an everyday word, perhaps with Arabic clitics and a pronoun."""
        if self.everyday_frequency(word):
            return True
        forms = [] if self.code or not in_arabic_script(word) else forms_of(word)
        stems = (without_ending(form) for form in forms if len(form) > _SHORTEST_STEM)
        return any(map(self.everyday_frequency, forms)) or any(
            self.everyday_frequency(stem) for stem in stems if len(stem) >= _SHORTEST_STEM
        )

    def is_listed(self, word: str) -> bool:
        """Whether the lexicon knows the word in any way, with any clitics and ending."""
        return (
            any(map(self.listed.__contains__, forms_of(word)))
            or self.lexicon.finder.has_word(word)
            or value_finder_for(self.lexicon).finder.has_word(word)
            or (not self.code and is_time_unit(word))
        )

    def is_name(self, word: str) -> bool:
        """Whether it names a drug, or is in no list and so may name anything."""
        concept = self.concept_of(word)
        is_drug = concept is not None and self.lexicon.categories[concept] == "drug"
        return is_drug or not self.is_established(word)

    def concept_of(self, word: str) -> int | None:
        """The number of the concept that this word names by itself."""
        concepts = _concepts_by_word(self.lexicon)
        return next((concepts[form] for form in forms_of(word) if form in concepts), None)

    def is_established(self, word: str) -> bool:
        """Whether it is a word of the language or the lexicon, whatever the forum holds."""
        return self.everyday_frequency(word) > 0 or self.is_listed(word)

    def is_in_dictionary(self, word: str) -> bool:
        """Whether it is a real word, however rare. The first call reads a large dictionary."""
        from simplemma import is_known
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        code = self.code or ("ar" if in_arabic_script(word) else "en")
        return code in SUPPORTED_LANGUAGES and is_known(word, code, low_memory=True)

    def is_common_here(self, word: str) -> bool:
        return self.forum.vocabulary.count(word) >= self._fewest_posts

    def need_no_correction(self, words: list[str]) -> bool:
        """Whether every word is a real one that is common in the forum.

        Most questions pass this test, and so never need the forum's vocabulary to be loaded.
        """
        content = [word for word in words if word not in self.stop_words and not word.isdecimal()]
        if not all(self.is_everyday_form(word) or self.is_listed(word) for word in content):
            return False
        stems = reduced_words(content, self._analyser, self._language)
        counts = self.forum.count_posts(list(compress(content, stems)), list(filter(None, stems)))
        return all(count >= self._fewest_posts for count in counts)

    @property
    def _fewest_posts(self) -> float:
        return max(_FEWEST_POSTS, _LEAST_SHARE_OF_POSTS * self.forum.size)

    def is_in_other_script(self, word: str) -> bool:
        """Whether it is in Latin letters in an Arabic forum, or the other way round."""
        if self.code or word.isdecimal() or word >= _AFTER_ARABIC:
            return False
        arabic = self.forum.vocabulary.arabic_share
        return (arabic if in_arabic_script(word) else 1 - arabic) < _MAIN_SCRIPT

    def stems(self, words: Iterable[str]) -> dict[str, str]:
        """Each word's stem, or "" for a stop word."""
        distinct = list(dict.fromkeys(words))
        spellings = list(map(self.forum.vocabulary.spelling, distinct))
        stems = reduced_words(spellings, self._analyser, self._language)
        return dict(zip(distinct, stems, strict=True))

    def analyse_alike(self, one: str, other: str) -> bool:
        """Whether the analyser already gives two texts the same words."""
        first, second = analyse([one, other], self._analyser, self._language).lists()
        return first == second

    def posts(self, stems: Mapping[str, str]) -> dict[str, Ints]:
        """The rows of the posts that have each word.

        `stems` maps words to stems, and stop words to "".
        """
        content = {word: stem for word, stem in stems.items() if stem}
        found = self.forum.posts_with([*content], [*content.values()])
        return dict.fromkeys(stems, NO_POSTS) | dict(zip(content, found, strict=True))

    def log_probability(self, words: Iterable[str]) -> float:
        """The base-10 logarithm of the probability of these words, known or not."""
        return sum(
            log10(self.probability(word) + self.unknown_word_probability(word)) for word in words
        )

    def probability(self, word: str) -> float:
        everyday = self.everyday_frequency(word) or _TERM_FREQUENCY * self.is_listed(word)
        return self.interpolate(self.forum.vocabulary.count(word), everyday)

    def interpolate(self, posts: float, everyday: float) -> float:
        """The probability of a word, from its number of posts and its everyday frequency."""
        words = self.forum.vocabulary.total + _LANGUAGE_WORDS
        return posts / words + max(_LANGUAGE_WORDS / words, _LEAST_LANGUAGE_SHARE) * everyday

    @staticmethod
    def unknown_word_probability(word: str) -> float:
        """The probability of a word that nobody has listed, such as a new name."""
        return float(10 ** -min(_NEW_WORD + _NEW_LETTER * len(word), 300))


@cache
def _folded_frequencies(code: str) -> dict[str, float]:
    usage = word_frequencies(code)
    return dict(zip(reversed(fold_all([*usage])), reversed(usage.values()), strict=True))


@cache
def _language_words(code: str) -> Vocabulary:
    words = list(filter(str.isalpha, word_frequencies(code)))
    return Vocabulary(words, np.ones(len(words), np.int64))


@lru_cache(maxsize=4)
def _listed_words(lexicon: Lexicon, code: str) -> Vocabulary:
    words = sorted(function_words(code) if code else stop_words())
    counts = [np.ones(len(words), np.int64)]
    for names in (lexicon.finder.words, value_finder_for(lexicon).finder.words):
        words += names.vocabulary
        counts.append(np.bincount(names.ids, minlength=len(names.vocabulary)))
    return Vocabulary(words, np.concatenate(counts))


@lru_cache(maxsize=4)
def _concepts_by_word(lexicon: Lexicon) -> dict[str, int]:
    """The concept of each name that is one word, without its article."""
    names = lexicon.finder.words
    lone = np.flatnonzero((names.sizes == 1) & ~lexicon.of_category(*CUES)[lexicon.concept_of_name])
    words = (without_article(names.folded[word]) for word in names.ids[names.offsets[lone]])
    # Where two concepts share a name, the earlier has it.
    return dict(reversed(list(zip(words, lexicon.concept_of_name[lone].tolist(), strict=True))))
