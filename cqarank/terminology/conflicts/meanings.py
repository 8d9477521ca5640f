"""What a concept stands for, as its names and its place among the other concepts show."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from cqarank.arrays import offsets_of, spans
from cqarank.terminology.conflicts.values import Value, value_finder_for
from cqarank.terminology.lexicon import BODY_PART, CUES, Lexicon
from cqarank.terminology.opposites import SAME
from cqarank.text.reducing import reduced
from cqarank.text.tokens import Tokens
from cqarank.threads import Language

Keys = frozenset[Hashable]
"""Each is a concept's number, a word's stem, or a `Value`."""

NO_KEYS: Keys = frozenset()


class Meaning(NamedTuple):
    """What a concept, or a word outside the lexicon, means when questions are compared."""

    key: int | str
    """The concept's number, or the word's stem."""
    senses: Keys
    """Its own key, and the synonym rows (role `SAME`) that list it."""
    topic: Keys
    """Its senses and the stems of its names. A value beside it, such as "high", is about these."""
    covers: Keys
    """Everything that it implies, so that another text adds nothing by mentioning it."""
    hypernyms: Keys = NO_KEYS
    """Its senses, its broader concepts, and the concepts inside its names, except body parts."""
    category: str = ""
    site: int = -1
    """The concept number of the body part that its names mention, or -1."""
    values: tuple[Value, ...] = ()
    """The values that several of its names state, such as a low level for hypoglycaemia."""


def stems_of(words: list[str], language: Language | None) -> list[str]:
    """The stem of each cleaned word, or "" for a stop word."""
    alone = Tokens(words, np.arange(len(words)), np.arange(len(words) + 1))
    return list(map("".join, reduced(alone, "light", language).lists()))


def compacted(words: Tokens) -> Tokens:
    """The same texts, with the unused words dropped from the vocabulary."""
    used, ids = np.unique(words.ids, return_inverse=True)
    return Tokens([words.vocabulary[n] for n in used.tolist()], ids, words.offsets, words.pauses)


class Meanings(dict[int, Meaning]):
    """The meanings of a lexicon's concepts.

    They are loaded on demand, since most inputs need few.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.value_finder = value_finder_for(lexicon)
        self.language = Language(lexicon.language) if lexicon.language else None
        self._lexicon = lexicon
        self._first_names = offsets_of(np.bincount(lexicon.concept_of_name))

    def load(self, concepts: Iterable[int]) -> None:
        """Work out the meanings of any new concepts, and of their body parts."""
        new = np.array(sorted(set(concepts) - self.keys()), dtype=np.int64)
        if not len(new):
            return
        lexicon, sites = self._lexicon, self._lexicon.sites(new)
        self.load(sites[sites >= 0].tolist())
        counts = np.diff(self._first_names)[new]
        names = compacted(lexicon.finder.words.take(spans(self._first_names[new], counts)))
        stems = Tokens(stems_of(names.vocabulary, self.language), names.ids, names.offsets).lists()
        stated, contained = self.value_finder.find(names), self._contained(names)
        sizes, bounds = names.sizes.tolist(), offsets_of(counts).tolist()
        for place, (concept, site) in enumerate(zip(new.tolist(), sites.tolist(), strict=True)):
            rows = range(bounds[place], bounds[place + 1])
            senses: set[Hashable] = {concept}
            values: Counter[Value] = Counter()
            # A prefix alone is no evidence: the "pre" of "pregnancy" does not mean "before".
            in_words: set[Value] = set()
            for row in rows:
                values.update({s.value for s in stated[row] if s.value.role != SAME})
                in_words.update(s.value for s in stated[row] if not s.bound)
                whole = (s.value for s in stated[row] if s.end - s.start == sizes[row])
                senses.update(value for value in whole if value.role == SAME)
            topic = senses.union(*(stems[row] for row in rows)) - {""}
            hypernyms = senses.union(
                self._broader_concepts(concept), *(contained[row] for row in rows)
            )
            at_site = self[site].hypernyms if site >= 0 else NO_KEYS
            self[concept] = Meaning(
                concept,
                frozenset(senses),
                frozenset(topic),
                at_site.union(topic, hypernyms),
                frozenset(hypernyms),
                lexicon.categories[concept],
                site,
                tuple(value for value, count in values.items() if count > 1 and value in in_words),
            )

    def _broader_concepts(self, concept: int) -> list[int]:
        above = []
        while (concept := int(self._lexicon.broader[concept])) >= 0:
            above.append(concept)
        return above

    def _contained(self, names: Tokens) -> dict[int, list[int]]:
        """The concepts within each name, such as blood pressure in "high blood pressure"."""
        lexicon, found = self._lexicon, self._lexicon.finder.find(names)
        concepts = lexicon.concept_of_name[found.names]
        kept = ~lexicon.of_category(BODY_PART, *CUES)[concepts]
        contained = defaultdict(list)
        rows = names.rows[found.starts[kept]]
        for row, concept in zip(rows.tolist(), concepts[kept].tolist(), strict=True):
            contained[row].append(concept)
        return contained
