"""Proposing question rules for the questions that have no type.

Frequent phrasings are mined, and a classifier judges each one's type. Those that share an opener,
a gap and a type become one proposal, which is then run as a real rule to see what it gains.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import compress
from typing import NamedTuple
from zlib import crc32

import numpy as np

from cqarank.arrays import spans
from cqarank.errors import InputError
from cqarank.qtypes.classifier import Classifier
from cqarank.qtypes.clause_types import NO_TYPE, learn_clause_types
from cqarank.qtypes.self_taught import sample_of
from cqarank.rules.clauses import OPENERS, SENTENCE_START, Clause, clauses_of
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet
from cqarank.rules.phrasings import FEWEST_QUESTIONS, GAPS, Phrasing, Use, frequent_phrasings
from cqarank.rules.proposals import Proposal, matched_texts
from cqarank.rules.reviews import Mark, Rejection
from cqarank.text.linguistic.filler import function_words, in_formula, stop_words
from cqarank.text.linguistic.light_stemmer import bare_words
from cqarank.text.linguistic.stemming import foreign_stems, stems_of_bare
from cqarank.text.normalise import fold, normal_words
from cqarank.text.spans import covering, word_spans
from cqarank.text.tokens import Tokens, tokenise

LIKELY = 0.3
"""The mean probability from which a phrasing's clauses may have a type."""
UNLIKELY = 0.3
"""Where no clause's type is this likely on average, the phrasing fits none."""
AGREEING = 0.7
"""The share of the clauses whose likeliest type it must be."""
OWED = 0.6
"""Without the cue, the type's probability must fall below this share of itself."""

_CUE = "cue"
_USES_JUDGED = 30
_EXAMPLES = 2


class _Judged(NamedTuple):
    phrasing: Phrasing
    type: str
    confidence: float


def propose_rules(
    questions: Iterable[str],
    rule_set: RuleSet,
    rejected: Sequence[Rejection] = (),
    marks: Sequence[Mark] = (),
    limit: int | None = 20,
    seed: int = 0,
) -> list[Proposal]:
    """Propose rules that would give a type to the `questions` to which `rule_set` gives none.

    Pass the typed questions too, since the classifier learns from them. No phrasing of a
    `rejected` proposal is used again, and no proposal gives a type that `marks` call wrong.
    The result holds at most `limit` proposals, with those that gain most first. `seed` is the
    classifier's. Raises `InputError` if the limit is below 1.
    """
    if limit is not None and limit < 1:
        raise InputError("the number of proposals must be at least 1")
    texts = sorted({text.strip() for text in questions} - {""})
    sample = sample_of(texts)
    matcher = Matcher.of_texts(rule_set, sample)
    drafts = [
        draft
        for language in sorted(set(matcher.languages))
        for draft in _Miner(sample, matcher, language).drafts(rejected, marks, seed)
    ]
    whole = matcher if len(sample) == len(texts) else Matcher.of_texts(rule_set, texts)
    untyped = sorted(
        compress(sample if whole is matcher else texts, ~whole.fired("question").any(axis=0)),
        key=lambda text: (len(text), text),
    )
    proposals = _tried(drafts, untyped, marks, rule_set)
    return sorted(proposals, key=lambda each: (-len(each.gained), each.id))[:limit]


def _tried(
    drafts: list[Proposal], untyped: list[str], marks: Sequence[Mark], rule_set: RuleSet
) -> Iterator[Proposal]:
    """Each with what it really gains, and with those of its examples that hold."""
    wrong = [mark for mark in marks if not mark.right]
    examples = [text for draft in drafts for text in (*draft.match, *draft.no_match)]
    texts = [*untyped, *examples, *(mark.question for mark in wrong)]
    for draft, found in zip(drafts, matched_texts(drafts, texts, rule_set.lexicon), strict=True):
        proposal = replace(
            draft,
            match=[text for text in draft.match if text in found][:_EXAMPLES],
            no_match=[text for text in draft.no_match if text not in found][:_EXAMPLES],
            gained=[text for text in untyped if text in found],
        )
        breaks_mark = any(mark.type == draft.type and mark.question in found for mark in wrong)
        if proposal.gained and proposal.match and proposal.no_match and not breaks_mark:
            yield proposal


class _Miner:
    """The questions of one language."""

    def __init__(self, texts: list[str], matcher: Matcher, language: str) -> None:
        self.texts, self.matcher, self.language = texts, matcher, language
        self.typed = matcher.fired("question").any(axis=0)
        self.clauses = clauses_of(matcher, language)
        self.foreign = matcher.rule_set.lexicon.language
        tokens = matcher.words
        self.words = tokens.lists()
        self.stop_words = function_words(language) if self.foreign else stop_words()
        # Greetings and numbers say nothing of what is asked.
        names = [s if s.isalpha() else "" for s in self._stems_of(tokens)]
        ids = np.where(in_formula(tokens), len(names), tokens.ids)
        self.stems = Tokens([*names, ""], ids, tokens.offsets).lists()
        terms = matcher.mentions
        self.in_term = np.zeros(len(tokens.ids), dtype=bool)
        self.in_term[spans(tokens.offsets[terms.rows] + terms.starts, terms.lengths)] = True

    def drafts(
        self, rejected: Sequence[Rejection], marks: Sequence[Mark], seed: int
    ) -> list[Proposal]:
        """They gain nothing yet, and hold more examples than they need."""
        barred = {pair for rejection in rejected for pair in self._openers_and_cues(rejection)}
        phrasings = [
            each
            for each in frequent_phrasings(self.clauses, self.stems)
            if self._untyped(each) and self._says_something(each) and not _is_barred(each, barred)
        ]
        if not phrasings:
            return []
        own = np.equal(self.matcher.languages, self.language)
        classifier = learn_clause_types(
            self.matcher.rule_set,
            self.language,
            list(compress(self.texts, self.typed & own)),
            [self._plain(each) for each in self.clauses if each.opener == SENTENCE_START],
            marks,
            seed,
        )
        groups = defaultdict[object, list[_Judged]](list)
        for each in self._without_repeats(self._judged(phrasings, classifier)):
            phrasing = each.phrasing
            # Nothing says that two cues of no known type ask the same.
            kin = each.type if each.type and phrasing.cue else phrasing.cue
            groups[phrasing.opener, phrasing.gap, kin].append(each)
        return list(map(self._draft, groups.values()))

    def _stems_of(self, words: Tokens) -> list[str]:
        """For each word of the vocabulary."""
        if self.foreign:
            return foreign_stems(words.vocabulary, self.foreign)
        return stems_of_bare(bare_words(words))

    def _openers_and_cues(self, rejection: Rejection) -> list[tuple[str, tuple[str, ...]]]:
        opener = rejection.pattern.split()[0]
        phrases = [each for line in rejection.words.get(_CUE, [""]) for each in line.split("|")]
        cues = tokenise(phrases)
        return [(opener, tuple(cue)) for cue in cues.rename(self._stems_of(cues)).lists()]

    def _untyped(self, phrasing: Phrasing) -> set[int]:
        return {use.clause.row for use in phrasing.uses if not self.typed[use.clause.row]}

    def _says_something(self, phrasing: Phrasing) -> bool:
        words = self._cue_words(phrasing.uses[0])
        return not words or any(fold(word) not in self.stop_words for word in words)

    def _cue_words(self, use: Use) -> list[str]:
        return self.words[use.clause.row][use.start : use.end]

    def _plain(self, clause: Clause) -> str:
        return " ".join(self.words[clause.row][clause.start : clause.end])

    def _bare(self, use: Use) -> str:
        """The opener and the cue alone."""
        opener = self.words[use.clause.row][use.clause.start : use.clause.body]
        return " ".join([*opener, *self._cue_words(use)])

    def _without_cue(self, use: Use) -> str:
        words, clause = self.words[use.clause.row], use.clause
        return " ".join(words[clause.start : use.start] + words[use.end : clause.end])

    def _judged(self, phrasings: list[Phrasing], classifier: Classifier | None) -> list[_Judged]:
        """A phrasing has the type of its own words, if most of its clauses owe that type to it."""
        if classifier is None:
            return [_Judged(each, NO_TYPE, 0.0) for each in phrasings if self._may_be_new(each)]
        views = [
            (
                [self._bare(use) for use in each.uses[:_USES_JUDGED]],
                [self._plain(use.clause) for use in each.uses[:_USES_JUDGED]],
                [self._without_cue(use) for use in each.uses[:_USES_JUDGED]],
                [self._plain(use.clause) for use in each.furthest[:_USES_JUDGED]],
            )
            for each in phrasings
        ]
        texts = sorted({text for own in views for view in own for text in view})
        rows = {text: row for row, text in enumerate(texts)}
        chances = classifier.probabilities(texts) * np.not_equal(classifier.classes, NO_TYPE)
        judged = []
        for phrasing, own in zip(phrasings, views, strict=True):
            bare, whole, cueless, furthest = (chances[[rows[t] for t in view]] for view in own)
            best = int(bare.mean(axis=0).argmax())
            chance = float(whole[:, best].mean())
            agreeing = min(np.mean(each.argmax(axis=1) == best) for each in (whole, furthest))
            owed = not phrasing.cue or cueless[:, best].mean() < OWED * chance
            if chance >= LIKELY and agreeing >= AGREEING and owed:
                judged.append(_Judged(phrasing, classifier.classes[best], chance))
            elif whole.max(axis=1).mean() < UNLIKELY and self._may_be_new(phrasing):
                judged.append(_Judged(phrasing, NO_TYPE, 0.0))
        return judged

    def _may_be_new(self, phrasing: Phrasing) -> bool:
        """A question word alone is no type, and nor is a topic or the opening of a statement."""
        offsets = self.matcher.words.offsets
        in_terms = [self.in_term[offsets[u.clause.row] + u.end - 1] for u in phrasing.uses]
        asks = phrasing.opener != SENTENCE_START or self.language not in OPENERS
        return asks and bool(phrasing.cue) and phrasing.gap < GAPS[-1] and np.mean(in_terms) < 0.5

    def _without_repeats(self, judged: list[_Judged]) -> Iterator[_Judged]:
        """Greedily, the phrasing that gains most beyond those chosen; first those with a type."""
        gains, covered = [self._untyped(each.phrasing) for each in judged], set[int]()
        queue = [(not each.type, -len(gains[n]), n) for n, each in enumerate(judged)]
        heapify(queue)
        while queue:
            is_new, claimed, number = heappop(queue)
            gain = len(gains[number] - covered)
            if gain < (FEWEST_QUESTIONS if is_new else 1):
                continue
            if gain < -claimed:
                heappush(queue, (is_new, -gain, number))
            else:
                covered |= gains[number]
                yield judged[number]

    def _draft(self, group: list[_Judged]) -> Proposal:
        first = group[0].phrasing
        uses = [use for each in group for use in each.phrasing.uses]
        parts, words = [first.opener], {}
        if first.opener != SENTENCE_START:
            words[first.opener] = OPENERS[self.language][first.opener].split(" | ")
        if first.cue:
            parts += [f"..{first.gap}"] * bool(first.gap) + [_CUE]
            words[_CUE] = [form for each in group for form in self._forms(each.phrasing)]
        pattern = " ".join(parts)
        sizes = [len(each.phrasing.uses) for each in group]
        shown = sorted(uses, key=lambda use: (self.typed[use.clause.row], _size(use.clause)))
        return Proposal(
            id=f"{crc32(repr((self.language, pattern, words)).encode()):08x}",
            language=self.language,
            type=group[0].type,
            confidence=float(np.average([each.confidence for each in group], weights=sizes)),
            pattern=pattern,
            words=words,
            match=self._distinct([use.clause for use in shown]),
            no_match=self._near_misses(first),
            gained=[],
        )

    def _forms(self, phrasing: Phrasing) -> list[str]:
        """The cue's spellings, the commonest first, less those that the matcher takes as one."""
        counts = Counter(" ".join(self._cue_words(use)) for use in phrasing.uses)
        forms: dict[str, str] = {}
        for form, _ in counts.most_common():
            forms.setdefault(fold(form), form)
        return [form for key, form in forms.items() if key[0] not in "وف" or key[1:] not in forms]

    def _near_misses(self, phrasing: Phrasing) -> list[str]:
        """Clauses that have the cue but another opener, and then a use without its first word."""
        others = [
            clause
            for clause in self.clauses
            if phrasing.cue and clause.opener != phrasing.opener
            if phrasing.cue[-1] in self.stems[clause.row][clause.body : clause.end]
        ]
        others.sort(key=lambda clause: (clause.opener != SENTENCE_START, _size(clause)))
        cut = [use.clause._replace(start=use.clause.start + 1) for use in phrasing.uses]
        return self._distinct([*others[:_USES_JUDGED], *cut]) + self._distinct(cut)

    def _distinct(self, clauses: list[Clause]) -> list[str]:
        """The first few as they were written. One word alone makes a poor example."""
        written: dict[tuple[str, ...], str] = {}
        for clause in sorted(clauses, key=lambda clause: _size(clause) < 3)[:_USES_JUDGED]:
            if _size(clause):
                text = self.texts[clause.row]
                start, end = covering(word_spans(text), clause.start, _size(clause))
                written.setdefault(tuple(normal_words(text[start:end])), text[start:end])
        return [" ".join(text.split()) for text in written.values()]


def _size(clause: Clause) -> int:
    return clause.end - clause.start


def _is_barred(phrasing: Phrasing, barred: set[tuple[str, tuple[str, ...]]]) -> bool:
    """Whether its cue, or a word of it, was rejected after this opener."""
    cues = [phrasing.cue, *((stem,) for stem in phrasing.cue)]
    return any((phrasing.opener, cue) in barred for cue in cues)
