"""Concepts and their names, as plain data that a model can save."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from cqarank.arrays import Bools, Ints
from cqarank.storage.cache import ContentKeyed, content_key
from cqarank.terminology.names import NameFinder

BODY_PART = "body_part"
CATEGORIES = (BODY_PART, "disease", "drug", "food", "procedure", "state", "symptom", "test")
"""The categories of the shipped lists."""
COMPLAINTS = ("disease", "symptom")
UNCLASSIFIED = "term"
"""The category of a concept whose list gives none."""
NEGATION, NEGATION_GAP, NEGATION_CHAIN = "negation", "negation_gap", "negation_chain"
NEGATION_NOUN, NEGATION_AFTER, NEGATION_END = "negation_noun", "negation_after", "negation_end"
NEGATION_AND, NEGATION_LINK, NEGATION_VERB = "negation_and", "negation_link", "negation_verb"
NEGATION_PREFIX, NEGATION_ARTICLE = "negation_prefix", "negation_article"
NEGATION_ADVERB = "negation_adverb"
GRAMMAR = (
    *(NEGATION, NEGATION_NOUN, NEGATION_PREFIX, NEGATION_AFTER),
    *(NEGATION_GAP, NEGATION_ARTICLE, NEGATION_CHAIN, NEGATION_AND, NEGATION_LINK),
    *(NEGATION_VERB, NEGATION_END, NEGATION_ADVERB),
)
"""Negation's cues, and the words that carry it on or end it."""
WARNING_CUES = (
    *("negation_avoid", "negation_instead", "negation_except", "negation_blame"),
    *("negation_reaction", "negation_verdict", "negation_harm", "negation_source"),
    *("negation_advice", "negation_use", "negation_praise", "negation_hint"),
    *("negation_turn", "negation_if", "negation_pronoun", "negation_person"),
)
"""The cues for warnings and advice, which are used only in reading answers."""
CUES = (*GRAMMAR, *WARNING_CUES, "ignore")
"""Categories that steer the tagger, and are never reported."""

_NOT_YET_FOUND = -2


@dataclass(frozen=True)
class Opposites:
    """A table of opposites, as parallel lists with one entry for each value.

    Two values of one role, such as the levels high and low, exclude each other.
    """

    roles: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """All of a value's names, separated by "|"."""


@dataclass(frozen=True, eq=False)
class Lexicon(ContentKeyed):
    """Concepts, as parallel lists with one entry for each.

    If two concepts share a name, the name belongs to the earlier one.
    """

    ids: list[str]
    categories: list[str]
    broader: Ints
    """The number of the broader concept, or -1."""
    names: list[str]
    """All of a concept's names, separated by "|"."""
    language: str = ""
    """The language code of its names. It is empty for Arabic and English."""
    opposites: Opposites = field(default_factory=Opposites)

    @classmethod
    def from_stored(cls, **fields: Any) -> "Lexicon":
        """Build a lexicon from a model's or an index's fields, and upgrade it if it is old."""
        from cqarank.terminology.files import upgrade_lexicon

        return cls(**fields) if "opposites" in fields else upgrade_lexicon(cls(**fields))

    def __len__(self) -> int:
        return len(self.ids)

    def followed_by(self, other: "Lexicon") -> "Lexicon":
        """The concepts of both, in this order."""
        broader = np.where(other.broader < 0, -1, other.broader + len(self))
        return replace(
            self,
            ids=self.ids + other.ids,
            categories=self.categories + other.categories,
            broader=np.concatenate([self.broader, broader]),
            names=self.names + other.names,
        )

    @cached_property
    def key(self) -> str:
        """A cache key, which is the same for lexicons with the same content."""
        columns = (self.ids, self.categories, self.names, *vars(self.opposites).values())
        return content_key(*map("\n".join, columns), self.broader.tobytes(), self.language)

    @cached_property
    def term_categories(self) -> list[str]:
        """The categories of terms, without those of cues."""
        return sorted({*self.categories} - {*CUES})

    @cached_property
    def finder(self) -> NameFinder:
        return NameFinder("|".join(self.names).split("|") if self.names else [])

    @cached_property
    def concept_of_name(self) -> Ints:
        return np.repeat(np.arange(len(self)), [names.count("|") + 1 for names in self.names])

    def sites(self, concepts: Ints) -> Ints:
        """The body part that each concept's names mention most (knee for knee pain), or -1."""
        wanted = np.zeros(len(self), dtype=bool)
        wanted[concepts] = self._sites[concepts] == _NOT_YET_FOUND
        if wanted.any():
            self._sites[wanted] = self._find_sites(wanted)[wanted]
        return self._sites[concepts]

    @cached_property
    def _sites(self) -> Ints:
        """The cache of `sites`. It is filled on demand, since a short input has few concepts."""
        return np.full(len(self), _NOT_YET_FOUND)

    def _find_sites(self, wanted: Bools) -> Ints:
        names = np.flatnonzero((wanted & ~self.of_category(BODY_PART))[self.concept_of_name])
        words = self.finder.words.take(names)
        found = self.finder.find(words)
        owners = self.concept_of_name[names[words.rows[found.starts]]]
        parts = self.concept_of_name[found.names]
        inside = self.of_category(BODY_PART)[parts]
        keys, counts = np.unique(owners[inside] << 32 | parts[inside], return_counts=True)
        keys = keys[np.argsort(counts, kind="stable")]
        sites = np.full(len(self), -1)
        sites[keys >> 32] = keys & 0xFFFFFFFF
        return sites

    @cached_property
    def _masks(self) -> dict[tuple[str, ...], Bools]:
        return {}

    def of_category(self, *categories: str) -> Bools:
        """Which concepts are of one of these categories."""
        if categories not in self._masks:
            self._masks[categories] = np.array([c in categories for c in self.categories], bool)
        return self._masks[categories]
