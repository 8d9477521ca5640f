"""A light Arabic stemmer. It removes proclitics, and then a pronoun or a feminine ending.

The proclitics' letters also begin many words (ورم, بواسير, التهاب), so word frequencies decide. If
a word is also used with the article before it, its first letter is its own. A word without
proclitics is called bare.
"""

import re
from functools import cache

from cqarank.text.linguistic.word_lists import word_list
from cqarank.text.normalise import fold_all
from cqarank.text.tokens import Tokens

# Words that seem to hold the article, in forms that cannot take one or are too rare to be listed.
_BARE = re.compile(
    "الت(?:هاب|صاق|واء|ئام|حام(?!يل)|زام|فاف)|(?:الم|الام|والد|والدت|بالغ)(?:ا|ي|ه|ها|ك|نا|ين)?$"
)
# "The gas", "the acute" and "the important". Once folded, rarer words with a hamza look the same.
_DEFINITE = ("الغاز", "الحاد", "الهام")
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(?=..)")
_ENDING = re.compile("(...+?|دم|فم|يد)(?:ت?(?:ي|ه|ها|ك)|هم|ات|تين)")
_PROCLITICS = ("ال", *"وفبكل")
# A second article on a word is a typo. So a word counts as taking the article only if that form has
# more than this share of the word's own frequency.
_TYPO_SHARE = 0.05
_LONGEST_WORD = 30


@cache
def arabic_frequencies() -> dict[str, float]:
    """The frequency of each folded Arabic word, taken from its commonest spelling."""
    words, frequencies = word_list("ar")
    return dict(zip(reversed(fold_all(words)), reversed(frequencies), strict=True))


@cache
def definite_frequencies() -> dict[str, float]:
    """The frequency of each word's definite form, keyed by the word without the article."""
    return {word[2:]: each for word, each in arabic_frequencies().items() if word.startswith("ال")}


def bare_words(words: Tokens) -> list[str]:
    """The vocabulary of cleaned words, folded and without their proclitics."""
    bare = []
    for written, word in zip(words.vocabulary, words.folded, strict=True):
        while word.startswith(_PROCLITICS) and (length := _clitic_length(word)):
            word = word[length:]
        # Only the hamza tells "the mother" (الأم) from "pains" (آلام).
        bare.append("ام" if word == "الام" and written.endswith("لأم") else word)
    return bare


def without_ending(word: str) -> str:
    return match[1] if (match := _ENDING.fullmatch(word)) else word


def _clitic_length(word: str) -> int:
    if len(word) > _LONGEST_WORD or _is_bare(word):
        return 0
    definite, first, rest = definite_frequencies(), word[0], word[1:]
    if article := _ARTICLE.match(word):
        # للثة is ل + اللثة, so its second lam belongs to the word.
        shared = article[0] == "لل" and rest in definite and rest[1:] not in definite
        return 1 if first in "وف" or shared or (first in "بك" and _is_bare(rest)) else article.end()
    if first != "ا" and _BARE.match(rest):
        return 1
    usage = arabic_frequencies()
    if first == "ا" or word in definite or (first in "فك" and word in usage):
        return 0
    own = usage.get(word, 0)
    known = usage.get(rest, 0) + definite.get(rest, 0) > own
    if len(rest) < 3:
        return int(known and first in "وب")
    return int(known or (first == "و" and len(rest) > 3 and not own))


def _is_bare(word: str) -> bool:
    definite = definite_frequencies().get(word)
    takes_article = definite and definite > _TYPO_SHARE * arabic_frequencies().get(word, 0)
    return len(word) < 3 or (takes_article and word not in _DEFINITE) or bool(_BARE.match(word))
