"""Building a `Question` from each text's words and mentions."""

from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cqarank.arrays import spans
from cqarank.terminology.conflicts.meanings import Meaning, Meanings, compacted, stems_of
from cqarank.terminology.conflicts.numbers import may_begin_number, numbers_in, signs_in
from cqarank.terminology.conflicts.questions import Item, Question
from cqarank.terminology.conflicts.values import ValueMention
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.tagger import Mentions
from cqarank.text import pauses
from cqarank.text.linguistic.filler import in_formula
from cqarank.text.normalise import fold_all
from cqarank.text.tokens import Tokens
from cqarank.threads import Language

_REMEMBERED_WORDS, _REMEMBERED_QUESTIONS = 30_000, 5_000


class _Word(NamedTuple):
    folded: str
    meaning: Meaning | None
    """None for a stop word."""
    may_begin_number: bool


class QuestionReader:
    """Builds `Question`s, and caches words and questions, since an archive's posts recur."""

    def __init__(self, lexicon: Lexicon, language: Language | None) -> None:
        self._meanings, self._language = Meanings(lexicon), language
        self._words: dict[str, _Word] = {}
        self._questions: dict[str, Question] = {}

    def remembered(self, text: str) -> Question | None:
        return self._questions.get(text)

    def remember(self, questions: list[Question]) -> None:
        if len(self._questions) + len(questions) > _REMEMBERED_QUESTIONS:
            self._questions = {}
        self._questions.update((each.text, each) for each in questions[:_REMEMBERED_QUESTIONS])

    def read(self, texts: list[str], words: Tokens, mentions: Mentions) -> list[Question]:
        """Build the questions. `words` and `mentions` come from `tokenise` and `tag` on `texts`."""
        words, finder = compacted(words), self._meanings.value_finder
        outside_terms = ~in_formula(words)
        in_terms = spans(words.offsets[mentions.rows] + mentions.starts, mentions.lengths)
        outside_terms[in_terms] = False
        folded, meanings, counting = self._look_up(words.vocabulary)
        terms = self._terms(mentions, words, meanings)
        written = [folded[word] for word in words.ids.tolist()]
        loose = [meanings[word] for word in np.where(outside_terms, words.ids, -1).tolist()]
        has_number = np.bincount(words.rows, np.array(counting)[words.ids], len(words)).tolist()
        sentences = np.cumsum(words.pauses_before & pauses.SENTENCE > 0).tolist()
        bounds, questions = words.offsets.tolist(), []
        for row, (text, stated) in enumerate(zip(texts, finder.find(words), strict=True)):
            own = slice(bounds[row], bounds[row + 1])
            if has_number[row]:
                stated += list(numbers_in(written[own], stated))
            stated += signs_in(text, finder)
            items = _content_items(loose[own], stated)
            if row in terms:
                items = sorted(items + terms[row])
            questions.append(
                Question(text, written[own], sentences[own], items, stated, self._meanings)
            )
        return questions

    def _terms(
        self, mentions: Mentions, words: Tokens, of_word: list[Meaning | None]
    ) -> dict[int, list[Item]]:
        self._meanings.load(mentions.concepts.tolist())
        terms, ids, firsts = defaultdict(list), words.ids.tolist(), words.offsets.tolist()
        columns = (column.tolist() for column in mentions)
        for row, start, length, concept, negated in zip(*columns, strict=True):
            meaning, names_site = self._meanings[concept], False
            if meaning.site >= 0:
                first = firsts[row] + start
                own = (of_word[word] for word in ids[first : first + length])
                site = self._meanings[meaning.site].topic
                names_site = any(word and word.key in site for word in own)
            terms[row].append(Item(start, start + length, meaning, negated, names_site))
        return terms

    def _look_up(self, vocabulary: list[str]) -> tuple[list[str], list[Meaning | None], list[bool]]:
        """The fields of each word's `_Word`, as three lists.

        A last entry stands for the index -1.
        """
        if len(self._words) > _REMEMBERED_WORDS:
            self._words = {}
        known = self._words
        if new := [word for word in vocabulary if word not in known]:
            stems = stems_of(new, self._language)
            for word, folded, stem in zip(new, fold_all(new), stems, strict=True):
                known[word] = _Word(
                    folded, _meaning_of(stem) if stem else None, may_begin_number(folded)
                )
        found = [*map(known.__getitem__, vocabulary), _Word("", None, may_begin_number=False)]
        return (
            [w.folded for w in found],
            [w.meaning for w in found],
            [w.may_begin_number for w in found],
        )


reader_for = lru_cache(maxsize=2)(QuestionReader)


def _content_items(loose: list[Meaning | None], stated: list[ValueMention]) -> list[Item]:
    """The content words outside terms, each with the values that it names."""
    for start, end, value, bound in stated:
        for place in range(start, start + 1 if bound else end):
            if meaning := loose[place]:
                loose[place] = _meaning_of(meaning.key, meaning.senses, value)
    return [Item(place, place + 1, meaning) for place, meaning in enumerate(loose) if meaning]


@lru_cache(maxsize=_REMEMBERED_QUESTIONS)
def _meaning_of(
    stem: int | str, senses: frozenset[Hashable] = frozenset(), *more: Hashable
) -> Meaning:
    """The meaning of a word. Its senses include its values, so "raised" matches "high"."""
    senses = senses.union([stem, *more])
    return Meaning(stem, senses, senses, senses)
