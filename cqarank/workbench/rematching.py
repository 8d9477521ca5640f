"""Finding a draft's terms and rule matches quickly, by redoing only what the edit can change."""

from dataclasses import replace

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.memo import prefill
from cqarank.rules.evidence import SIDES, fired_in, matcher_for
from cqarank.rules.matching import Matcher
from cqarank.rules.model import Rule, RuleSet
from cqarank.terminology.affixes import without_article
from cqarank.terminology.lexicon import Lexicon
from cqarank.terminology.names import NameFinder
from cqarank.terminology.tagger import Mentions, tag, tagged, words_in
from cqarank.text.normalise import fold_all
from cqarank.threads import Part, Threads


def supply_matches(threads: Threads, saved: RuleSet, draft: RuleSet) -> None:
    """Put the draft's results in the caches of `tagged` and `fired_in`, where rankers look."""
    finder = None if draft.lexicon is saved.lexicon else _edited_names(saved.lexicon, draft.lexicon)
    for part, side in SIDES.items():
        if finder is None:
            fired = _with_edited_rules(threads, saved, draft, part)
        else:
            words = words_in(threads, part)
            rows = np.unique(words.rows[finder.find(words).starts])
            touched = words.take(rows)
            fresh = tag(touched, draft.lexicon)
            old = _renumbered(tagged(threads, saved.lexicon, part), saved.lexicon, draft.lexicon)
            prefill(tagged, threads, draft.lexicon, part, result=_spliced(old, fresh, rows))
            fired = _with_edited_rules(threads, saved, draft, part)
            fired[:, rows] = Matcher(draft, touched, fresh).fired(side)
        prefill(fired_in, threads, draft, part, result=fired)


def _with_edited_rules(threads: Threads, saved: RuleSet, draft: RuleSet, part: Part) -> Bools:
    numbers = {_behaviour(rule): number for number, rule in enumerate(saved.rules)}
    sources = np.array([numbers.get(_behaviour(rule), -1) for rule in draft.rules], dtype=int)
    fired = np.zeros((len(sources), len(words_in(threads, part))), dtype=bool)
    fired[sources >= 0] = fired_in(threads, saved, part)[sources[sources >= 0]]
    if edited := [n for n in np.flatnonzero(sources < 0) if draft.rules[n].side == SIDES[part]]:
        few = replace(draft, rules=[draft.rules[number] for number in edited])
        fired[edited] = matcher_for(threads, few, part).fired(SIDES[part])
    return fired


def _behaviour(rule: Rule) -> Rule:
    """The rule without the fields that have no effect on what it matches."""
    return replace(rule, id="", type="", examples=(), file="", line=0)


def _edited_names(old: Lexicon, new: Lexicon) -> NameFinder:
    """A finder of the words whose tagging may have changed.

    They are the edited concepts' names, and each word that has entered or left the lexicon. Such a
    word can change how the prefixes of other words are read.
    """
    before, after = ({*zip(x.ids, x.categories, x.names, strict=True)} for x in (old, new))
    names = {name for *_, own in before ^ after for name in own.split("|")}
    return NameFinder([*names, *(_words_of_names(old) ^ _words_of_names(new))])


def _words_of_names(lexicon: Lexicon) -> set[str]:
    return set(fold_all(list(map(without_article, lexicon.finder.words.vocabulary))))


def _renumbered(mentions: Mentions, old: Lexicon, new: Lexicon) -> Mentions:
    numbers = {concept: number for number, concept in enumerate(new.ids)}
    renumbering = np.array([numbers.get(concept, -1) for concept in old.ids], dtype=np.int64)
    return mentions._replace(concepts=renumbering[mentions.concepts])


def _spliced(old: Mentions, fresh: Mentions, rows: Ints) -> Mentions:
    """Replace the mentions in `rows` by `fresh`, which was found in only those rows."""
    parts = old.keep(~np.isin(old.rows, rows)), fresh._replace(rows=rows[fresh.rows])
    columns = [np.concatenate(pair) for pair in zip(*parts, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    return Mentions(*(column[order] for column in columns))
