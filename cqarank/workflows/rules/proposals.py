"""Proposing question rules for the questions that have no type.

Frequent phrasings are mined first. A phrasing is an opener, such as "how", then a gap of a few
words, and then a cue, such as "treat". A classifier guesses each phrasing's type. Phrasings with
the same opener, gap and type become one proposal, which is run as a real rule to see what it gains.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush
from itertools import compress

import numpy as np

from cqarank.arrays import spans
from cqarank.errors import InputError
from cqarank.qtypes.clause_types import NO_TYPE, learn_clause_types
from cqarank.qtypes.phrasing_types import TypedPhrasing, typed_phrasings
from cqarank.qtypes.weak_supervision import sample_of
from cqarank.rules.clauses import NO_OPENER, OPENERS, SENTENCE_START, clauses_of
from cqarank.rules.drafting import draft_proposal, rejected_phrasings, statements_by_word
from cqarank.rules.evidence import question_types
from cqarank.rules.matching import Matcher
from cqarank.rules.model import RuleSet
from cqarank.rules.phrasings import FEWEST_QUESTIONS, GAPS, Cue, Phrasing, frequent_phrasings
from cqarank.rules.proposals import Proposal, matched_texts
from cqarank.rules.reviews import Mark, Rejection
from cqarank.text.linguistic.filler import function_words, in_formula, stop_words
from cqarank.text.linguistic.light_stemmer import bare_words
from cqarank.text.linguistic.stemming import foreign_stems, stems_of_bare
from cqarank.text.normalise import fold
from cqarank.text.tokens import Tokens, tokenise

_EXAMPLES = 2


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
    texts = sorted({text.strip() for text in questions} - {""}, key=lambda text: (len(text), text))
    typed = np.asarray(question_types(texts, rule_set).any(axis=0))
    untyped, sample = list(compress(texts, ~typed)), sample_of(texts)
    miner = _Miner(sample, set(untyped), rule_set)
    languages = sorted(set(compress(miner.matcher.languages, ~miner.typed)))
    drafts = [draft for each in languages for draft in miner.drafts(each, rejected, marks, seed)]
    proposals = _tried(drafts, untyped, marks, rule_set)
    return sorted(proposals, key=lambda each: (-len(each.gained), each.id))[:limit]


def _tried(
    drafts: list[Proposal], untyped: list[str], marks: Sequence[Mark], rule_set: RuleSet
) -> Iterator[Proposal]:
    """Run each draft as a rule. Record what it gains, and keep the examples that pass.

    A draft is dropped if it gains nothing, lacks an example, or gives a type that is marked wrong.
    """
    wrong = [mark for mark in marks if not mark.right]
    places = {text: place for place, text in enumerate(untyped)}
    examples = [text for draft in drafts for text in (*draft.match, *draft.no_match)]
    texts = [*untyped, *examples, *(mark.question for mark in wrong)]
    for draft, found in zip(drafts, matched_texts(drafts, texts, rule_set.lexicon), strict=True):
        proposal = replace(
            draft,
            match=[text for text in draft.match if text in found][:_EXAMPLES],
            no_match=[text for text in draft.no_match if text not in found][:_EXAMPLES],
            gained=sorted(found & places.keys(), key=places.__getitem__),
        )
        breaks_mark = any(mark.type == draft.type and mark.question in found for mark in wrong)
        if proposal.gained and proposal.match and proposal.no_match and not breaks_mark:
            yield proposal


class _Miner:
    def __init__(self, texts: list[str], untyped: set[str], rule_set: RuleSet) -> None:
        self.texts, self.rule_set = texts, rule_set
        self.typed = np.array([text not in untyped for text in texts], dtype=bool)
        self.matcher = Matcher.of_texts(rule_set, texts)
        self.foreign = rule_set.lexicon.language
        self.stop_words = function_words(self.foreign) if self.foreign else stop_words()
        words, terms = self.matcher.words, self.matcher.mentions
        # Greetings and numbers say nothing of what is asked, so they get an empty stem.
        stems = [stem if stem.isalpha() else "" for stem in self._stems_of(words)]
        ids = np.where(in_formula(words), len(stems), words.ids)
        self.stems = Tokens([*stems, ""], ids, words.offsets).lists()
        self.in_term = np.zeros(len(words.ids), dtype=bool)
        self.in_term[spans(words.offsets[terms.rows] + terms.starts, terms.lengths)] = True

    def drafts(
        self, language: str, rejected: Sequence[Rejection], marks: Sequence[Mark], seed: int
    ) -> Iterator[Proposal]:
        """Proposals that have yet to be tried."""
        clauses, barred = clauses_of(self.matcher, language), self._barred(rejected)
        phrasings = [
            each
            for each in frequent_phrasings(clauses, self.stems)
            if self._gain(each) and self._says_something(each) and not _is_barred(each, barred)
        ]
        if not phrasings:
            return
        typed = list(compress(self.texts, self.typed & np.equal(self.matcher.languages, language)))
        statements = [clause.text for clause in clauses if clause.opener == SENTENCE_START]
        classifier = learn_clause_types(self.rule_set, language, typed, statements, marks, seed)
        if classifier:
            judged = typed_phrasings(phrasings, classifier)
        else:
            judged = [TypedPhrasing(each, NO_TYPE, 0.0) for each in phrasings]
        judged = [each for each in judged if each.type or self._may_be_new(each.phrasing, language)]
        groups = defaultdict[object, list[TypedPhrasing]](list)
        for each in self._without_repeats(judged):
            phrasing = each.phrasing
            # Cues with no known type may ask different things, so each gets a group of its own.
            kin = each.type if each.type and phrasing.cue else phrasing.cue
            groups[phrasing.opener, phrasing.gap, kin].append(each)
        by_word = statements_by_word(clauses)
        for group in groups.values():
            own, kinds, confidences = zip(*group, strict=True)
            confidence = float(np.average(confidences, weights=[len(each.uses) for each in own]))
            yield draft_proposal(own, language, kinds[0], confidence, by_word)

    def _stems_of(self, words: Tokens) -> list[str]:
        """The stem of each word of the vocabulary."""
        if self.foreign:
            return foreign_stems(words.vocabulary, self.foreign)
        return stems_of_bare(bare_words(words))

    def _barred(self, rejected: Sequence[Rejection]) -> set[tuple[str, Cue]]:
        written = [pair for rejection in rejected for pair in rejected_phrasings(rejection)]
        words = tokenise([cue for _, cue in written])
        cues = words.rename(self._stems_of(words)).lists()
        return {(opener, tuple(cue)) for (opener, _), cue in zip(written, cues, strict=True)}

    def _gain(self, phrasing: Phrasing) -> set[int]:
        return {use.clause.row for use in phrasing.uses if not self.typed[use.clause.row]}

    def _says_something(self, phrasing: Phrasing) -> bool:
        """A cue of stop words alone, as in "is it possible", would catch every kind of question."""
        words = phrasing.uses[0].cue_words
        return not words or any(fold(word) not in self.stop_words for word in words)

    def _may_be_new(self, phrasing: Phrasing, language: str) -> bool:
        """Whether a phrasing that has no known type may show a new one.

        A question word alone cannot. Nor can a medical term, or the opening of a statement.
        """
        asks = phrasing.opener not in (SENTENCE_START, NO_OPENER) or language not in OPENERS
        if not (asks and phrasing.cue and phrasing.gap < GAPS[-1]):
            return False
        offsets = self.matcher.words.offsets
        last_words = [offsets[use.clause.row] + use.end - 1 for use in phrasing.uses]
        return bool(self.in_term[last_words].mean() < 0.5)

    def _without_repeats(self, judged: list[TypedPhrasing]) -> Iterator[TypedPhrasing]:
        """Choose phrasings greedily, each time the one that gains the most further questions.

        Those that have a type are chosen before those that may show a new one.
        """
        gains, covered = [self._gain(each.phrasing) for each in judged], set[int]()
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


def _is_barred(phrasing: Phrasing, barred: set[tuple[str, Cue]]) -> bool:
    """Whether its cue, or a word of it, was rejected after this opener."""
    cues = [phrasing.cue, *((stem,) for stem in phrasing.cue)]
    return any((phrasing.opener, cue) in barred for cue in cues)
