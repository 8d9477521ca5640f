"""Translating a question's terms into the language in which the forum usually writes them."""

from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from cqarank.spelling.forum import Forum
from cqarank.spelling.opposites import keeps_opposites
from cqarank.spelling.prior import ARTICLE
from cqarank.spelling.typed import Change
from cqarank.terminology.affixes import without_article
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import find_terms
from cqarank.text.normalise import is_arabic, normal_words, normalise

# A term is renamed only if the forum has it this many times more often in the other script.
_COMMONER = 3
# A name's count is estimated from its rarest word, and divided by this for each further word.
_FURTHER_WORD = 3

_words_of = lru_cache(maxsize=4_096)(normal_words)


class TermTranslation(NamedTuple):
    typed: str
    change: Change
    same: bool
    """Whether both names surely mean the same.

    A drug's entry also lists brands and related drugs.
    """


def translate_terms(text: str, forum: Forum, lexicon: Lexicon) -> list[TermTranslation]:
    """The forum's name for each term that it mostly writes in the other script.

    A term that the question itself gives in both scripts is left alone.
    """
    terms, changes = find_terms([text], lexicon)[0], []
    given = {(term.id, is_arabic(term.text)) for term in terms}
    for term in terms:
        arabic = is_arabic(term.text)
        names = lexicon.names[lexicon.ids.index(term.id)].split("|")
        uses = {name: _estimated_posts(_words_of(name), forum) for name in names}
        alike = (count for name, count in uses.items() if is_arabic(name) == arabic)
        bar = _COMMONER * max([_estimated_posts(normal_words(term.text), forum), *alike])
        others = [each for each in uses.items() if each[1] > bar and is_arabic(each[0]) != arabic]
        if others and (term.id, not arabic) not in given:
            drug = term.category == "drug"
            name, _ = others[0] if drug else max(others, key=itemgetter(1))
            same = not drug or (
                _is_listed_first(term.text, names) and _is_listed_first(name, names)
            )
            if keeps_opposites(text, change := Change(term.start, term.end, name), lexicon):
                changes.append(TermTranslation(term.text, change, same))
    return changes


def _is_listed_first(name: str, names: list[str]) -> bool:
    """Whether it is the first name in its script, which for a drug is the generic name."""
    first = next((each for each in names if is_arabic(each) == is_arabic(name)), "")
    return without_article(normalise(first)) == without_article(normalise(name))


def _estimated_posts(name: list[str], forum: Forum) -> float:
    """About how many posts have the name."""
    count = forum.vocabulary.count
    counts = (count(word) + count(ARTICLE + word) for word in map(without_article, name))
    return float(min(counts, default=0) / _FURTHER_WORD ** (len(name) - 1))
