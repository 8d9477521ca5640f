"""Running patterns over many texts at once.

A pattern extends a table of partial matches, one step at a time. Of the matches that end at the
same place only the shortest is kept, so the table never outgrows the text, and nothing backtracks.
A match lies within one sentence.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress

import numpy as np

from cqarank.arrays import Bools, Ints, offsets_of, spans
from cqarank.rules.model import NUMBER, Phrases, Rule, RuleSet, Side, Step
from cqarank.terminology.lexicon import UNCLASSIFIED
from cqarank.terminology.tagger import Mentions, tag
from cqarank.text import pauses
from cqarank.text.normalise import fold_all
from cqarank.text.tokens import Tokens, tokenise

ROW, SENTENCE, START, END, OPEN, CLOSE = range(6)
"""The columns of a table of matches. The last four are places in `Tokens.ids`, and OPEN and CLOSE
bound the value."""

# A text is Arabic if this share of its words is. The share is low, because Arabic questions quote
# whole laboratory reports in English.
_ARABIC_SHARE = 0.15
_MOST_KEPT_BYTES = 32 << 20


class Matcher:
    """Matches the rules of one rule set against many tokenised and tagged texts."""

    def __init__(self, rule_set: RuleSet, words: Tokens, mentions: Mentions) -> None:
        self.rule_set, self.words, self.mentions = rule_set, words, mentions
        self.phrases = rule_set.finder.find(words, fold_all(words.vocabulary))
        self._initials = np.array(words.vocabulary, dtype="U1")
        self._tables: dict[tuple[Phrases, tuple[str, ...], str], Ints] = {}
        self._kept_bytes = 0

    @staticmethod
    def of_texts(rule_set: RuleSet, texts: list[str]) -> "Matcher":
        words = tokenise(texts)
        return Matcher(rule_set, words, tag(words, rule_set.lexicon))

    @cached_property
    def languages(self) -> list[str]:
        if foreign := self.rule_set.lexicon.language:
            return [foreign] * len(self.words)
        return ["ar" if arabic else "en" for arabic in self._arabic.tolist()]

    def fired(self, side: Side) -> Bools:
        """Which rules fire, as an array of rules x texts. Rules of the other side never do."""
        fired = np.zeros((len(self.rule_set.rules), len(self.words)), dtype=bool)
        for number, matches in self.all_matches(side):
            fired[number, matches[:, ROW]] = True
        return fired

    def all_matches(self, side: Side) -> Iterator[tuple[int, Ints]]:
        """The number of each rule that fires somewhere, and its matches."""
        languages = set(self.languages)
        present = set(compress(self.rule_set.phrases, np.diff(self._by_phrase[1]).tolist()))
        for number, rule in enumerate(self.rule_set.rules):
            if rule.side == side and rule.language in languages and rule.may_fire(present):
                *_, matches = self.trace(rule)
                if len(matches):
                    yield number, matches[~self.blocked(rule, matches)]

    def trace(self, rule: Rule) -> Iterator[Ints]:
        """The partial matches after each step, until none is left and none can begin."""
        table: Ints = np.zeros((0, 6), dtype=np.int64)
        may_begin = True
        for step in rule.steps:
            if step.kind == "words":
                found = self.occurrences(step.phrases, step.categories, rule.language)
                begun = _not_following(table, found) if may_begin else found[:0]
                parts = [_followed_by(table, found), begun, *[table] * step.optional]
                table = _shortest(np.concatenate(parts))
                may_begin &= step.optional
            elif step.kind in ("^", "^^"):
                starts = np.unique(self.words.offsets) if step.kind == "^" else self.edges
                table, may_begin = self._table(starts[:-1], starts[:-1], rule.language), False
            else:
                table = self._without_words(step, table)
            yield table
            if not (len(table) or may_begin):
                return

    def blocked(self, rule: Rule, matches: Ints) -> Bools:
        """Which matches have a noise word inside them, or right beside them."""
        if not rule.noise:
            return np.zeros(len(matches), dtype=bool)
        noise = self.occurrences(rule.noise, (), rule.language)
        begun = np.searchsorted(_keys(noise, START), _keys(matches, END), side="right")
        over = np.searchsorted(np.sort(_keys(noise, END)), _keys(matches, START))
        return begun > over

    def occurrences(self, phrases: Phrases, categories: tuple[str, ...], language: str) -> Ints:
        """The matches of these phrases and categories in one language's texts, sorted by start."""
        if (key := (phrases, categories, language)) not in self._tables:
            order, firsts = self._by_phrase
            wanted = np.flatnonzero(self.rule_set.masks[phrases])
            listed = np.sort(order[spans(firsts[wanted], firsts[wanted + 1] - firsts[wanted])])
            found = [(self.phrases.starts[listed], self.phrases.lengths[listed])]
            if term_categories := sorted(set(categories) - {NUMBER}):
                fitting = self.rule_set.lexicon.of_category(UNCLASSIFIED, *term_categories)
                terms = self.mentions
                kept = np.flatnonzero(fitting[terms.concepts] & ~terms.negated)
                starts = self.words.offsets[terms.rows[kept]] + terms.starts[kept]
                found.append((starts, terms.lengths[kept]))
            if NUMBER in categories:
                numbers = np.flatnonzero(np.char.isdigit(self._initials)[self.words.ids])
                found.append((numbers, np.ones_like(numbers)))
            starts, lengths = map(np.concatenate, zip(*found, strict=True))
            order = np.argsort(starts, kind="stable")
            self._tables[key] = self._table(starts[order], (starts + lengths)[order], language)
            self._kept_bytes += self._tables[key].nbytes
        # This is an LRU cache that is bounded in bytes. A table moves to the end when it is used.
        table = self._tables[key] = self._tables.pop(key)
        while self._kept_bytes > _MOST_KEPT_BYTES:
            self._kept_bytes -= self._tables.pop(next(iter(self._tables))).nbytes
        return table

    @cached_property
    def _by_phrase(self) -> tuple[Ints, Ints]:
        """The occurrences sorted by phrase, and where those of each phrase begin."""
        counts = np.bincount(self.phrases.phrases, minlength=len(self.rule_set.phrases))
        return np.argsort(self.phrases.phrases), offsets_of(counts)

    @cached_property
    def _sentence_of_token(self) -> Ints:
        return np.repeat(np.arange(len(self.edges) - 1, dtype=np.int32), np.diff(self.edges))

    def _table(self, starts: Ints, ends: Ints, language: str) -> Ints:
        rows, sentences = self.words.rows[starts], self._sentence_of_token[starts]
        fitting = (self._arabic[rows] == (language == "ar")) & (ends <= self.edges[sentences + 1])
        table = np.column_stack([rows, sentences, starts, ends, starts, ends])
        return table.compress(fitting, axis=0)

    @cached_property
    def edges(self) -> Ints:
        """Where each sentence starts, and where the last ends."""
        edges, terms = self.words.pauses_before & pauses.SENTENCE > 0, self.mentions
        # The full stop in a name such as "E. coli" ends nothing.
        edges[spans(self.words.offsets[terms.rows] + terms.starts + 1, terms.lengths - 1)] = False
        return np.flatnonzero(edges)

    @cached_property
    def _arabic(self) -> Bools:
        foreign = self.rule_set.lexicon.language
        arabic = (self._initials >= "\u0621") & (self._initials <= "\u06d3")
        counts = np.bincount(self.words.rows, arabic[self.words.ids], len(self.words))
        return np.asarray((counts > _ARABIC_SHARE * self.words.sizes) & (not foreign))

    def _without_words(self, step: Step, table: Ints) -> Ints:
        """Apply a step that matches no words: an end anchor, a gap or a bracket."""
        if step.kind == "$":
            return np.asarray(table[self.words.offsets[table[:, ROW] + 1] == table[:, END]])
        room = self.edges[table[:, SENTENCE] + 1] - table[:, END]
        if step.kind == "$$":
            return np.asarray(table[room == 0])
        if step.kind == "gap":
            choices = np.minimum(room, step.reach) + 1
            widened = np.repeat(table, choices, axis=0)
            widened[:, END] = spans(table[:, END], choices)
            return _shortest(widened)
        marked = table.copy()
        marked[:, OPEN if step.kind == "(" else CLOSE] = table[:, END]
        return marked


def _keys(table: Ints, column: int) -> Ints:
    """Positions that differ between sentences, although one sentence ends where the next begins."""
    return np.asarray(table[:, SENTENCE] + table[:, column])


def _followed_by(table: Ints, found: Ints) -> Ints:
    """Extend each partial match by every occurrence in `found` that starts where it ends."""
    starts, ends = _keys(found, START), _keys(table, END)
    first = np.searchsorted(starts, ends)
    counts = np.searchsorted(starts, ends, side="right") - first
    longer = np.repeat(table, counts, axis=0)
    longer[:, END] = found[spans(first, counts), END]
    return longer


def _not_following(table: Ints, found: Ints) -> Ints:
    """The occurrences that may begin a new match.

    One that follows an optional first part continues that match instead.
    """
    return found[~np.isin(_keys(found, START), _keys(table, END))] if len(table) else found


def _shortest(table: Ints) -> Ints:
    """Of the matches that end at the same place, keep only the shortest."""
    if len(table) < 2:
        return table
    ends, lengths = _keys(table, END), table[:, END] - table[:, START]
    # The two keys are packed into one, since a stable sort is quick on nearly sorted rows.
    order = np.argsort(ends * (lengths.max() + 1) + lengths, kind="stable")
    ends = ends[order]
    return np.asarray(table.take(order[np.concatenate([[True], ends[1:] != ends[:-1]])], axis=0))
