"""Other words for what a text says: its concepts' names in both languages, and WordNet's."""

import re

import numpy as np

from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions
from cqarank.terminology.wordnet import WordNet
from cqarank.text.analysers import Analyser, analyse
from cqarank.text.tokens import Tokens
from cqarank.threads import Language

_BARE_ARABIC_WORD = re.compile(r"\b(?!ال)(?=[\u0621-\u064a])")


def synonyms(
    texts: Tokens,
    mentions: Mentions,
    lexicon: Lexicon,
    wordnet: WordNet | None,
    analyser: Analyser,
    language: Language | None = None,
) -> Tokens:
    """For each analysed text, the words of the vocabulary that it lacks but has a synonym of."""
    concepts = mentions.keep(~mentions.negated).as_tokens(lexicon, len(texts))
    own = texts.matrix()
    implied = (
        concepts.matrix() @ _names(concepts, lexicon, texts.vocabulary, analyser, language).matrix()
    )
    if wordnet:
        places = np.arange(len(texts.vocabulary) + 1)
        senses = wordnet.synsets(Tokens(texts.vocabulary, places[:-1], places)).matrix()
        implied += own @ senses @ senses.T
    added = ((implied > 0) > (own > 0)).tocsr()
    return Tokens(texts.vocabulary, added.indices, added.indptr.astype(np.int64))


def _names(
    concepts: Tokens,
    lexicon: Lexicon,
    vocabulary: list[str],
    analyser: Analyser,
    language: Language | None,
) -> Tokens:
    """A text for each concept of the lexicon: its names, if it is among `concepts`."""
    used = set(concepts.ids.tolist())
    listed = (names if number in used else "" for number, names in enumerate(lexicon.names))
    # The `stem` analyser may take a word's first letter for a clitic, unless the article precedes
    # it. So each name is analysed both with and without the article.
    names = analyse(
        (f"{each} {_BARE_ARABIC_WORD.sub('ال', each)}" for each in listed), analyser, language
    )
    numbers = {word: number for number, word in enumerate(vocabulary)}
    ids = np.array([numbers.get(word, -1) for word in names.vocabulary], np.int64)[names.ids]
    return Tokens(vocabulary, ids, names.offsets).keep(ids >= 0)
