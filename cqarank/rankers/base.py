"""The one abstraction: single rankers, run files and combinations all implement it."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import wraps
from inspect import unwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar

import numpy as np

from cqarank.arrays import Bools, Floats
from cqarank.errors import InputError, NotFittedError
from cqarank.rankers.options import checked_option, format_spec, option, options_of
from cqarank.rankers.scores import as_scores, check_finite
from cqarank.storage.cache import files_key
from cqarank.storage.encodings import with_main
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, in_language, language_of
from cqarank.text.fingerprint import Fingerprint
from cqarank.text.linguistic.languages import AUTO, foreign_code, language_code, read_stop_words
from cqarank.threads import Labels, Language, Pairs, Run, Threads

if TYPE_CHECKING:
    from cqarank.rules.model import RuleSet
    from cqarank.terminology.lexicon import Lexicon

T = TypeVar("T")
R = TypeVar("R", bound="Ranker")


class _NotYetFitted:
    """What stands in the class for fitted state, until an instance has its own."""

    def __get__(self, ranker: object, _: type) -> Any:
        if ranker is None:
            return self
        raise NotFittedError(
            f"{ranker} is not fitted; call fit(threads) first, and learn(threads, labels) if it "
            "needs labels, or pass it to cqarank.rerank"
        )


def fitted() -> Any:
    """Declare fitted state. Its name ends in `_`, and a model saves it."""
    return field(default=_NotYetFitted(), init=False, repr=False)


class _ClassName:
    def __get__(self, _: object, cls: type) -> str:
        return cls.__name__.lower()


class _Fit:
    """Stands for one ranker between two changes to its options or its fit."""


def per_fit(compute: Callable[[R, Threads], T]) -> Callable[[R, Threads], T]:
    """For a method that needs no labels: it runs once, however many folds ask."""

    @wraps(compute)
    def recall(ranker: R, threads: Threads) -> T:
        return threads.memo.recall((ranker._this_fit, compute), lambda: compute(ranker, threads))

    return recall


class Contribution(NamedTuple):
    """One part of every pair's score."""

    amounts: Floats
    scores: Floats | None = None
    """The member's own, where the part is a member's."""


@dataclass(eq=False, kw_only=True)
class Ranker(ABC):
    """`fit` reads texts, `learn` reads labels, and `score` looks at one thread at a time.

    Subclasses are dataclasses whose constructors only store options. They override the methods
    with a leading underscore, which receive the side of the threads that `side` names. Fitting
    assigns new state and never alters the old, which clones share.
    """

    kind: ClassVar[str] = _ClassName()  # type: ignore[assignment]
    """What specs, recipes and models call it."""
    sends_text: ClassVar[bool] = False
    """Whether scoring asks another machine."""
    combines: ClassVar[bool] = False
    """Whether it has members, and so is made by a recipe."""
    absolute: ClassVar[bool] = True
    """Whether its score measures the match itself, and so means the same in every thread."""
    scores_log_odds: ClassVar[bool] = False
    """Whether the sigmoid of its score is a probability."""

    side: Literal["original", "translation"] = option("original", "Which language's text to read")
    language: str = option(AUTO, "That text's code, as fr; auto tells it by the words")
    stop_words: tuple[Path, ...] = option((), "A file of more words to leave out; repeat")
    encoding: tuple[str, ...] = option((), "NAME for all of this ranker's files, or FILE=NAME")

    trained_: bool = field(default=False, init=False, repr=False)
    """Whether the fitted state is frozen, as in a model, so that `rerank` does not fit again."""
    text_language_: Language | None = field(default=None, init=False, repr=False)
    """None where nothing was set, and the text was Arabic or English."""
    fingerprint_: Fingerprint | None = field(default=None, init=False, repr=False)
    """How a model's words were reduced."""
    alias_: str = field(default="", init=False, repr=False)
    """Shown in place of its spec: a preset's name, a function's, or one that the user gave."""

    def __post_init__(self) -> None:
        self._this_fit = _Fit()

    def __setattr__(self, name: str, value: Any) -> None:
        """An option is checked however it is set, and outdates what was computed before."""
        if name in options_of(type(self)):
            value = checked_option(type(self), name, value)
            value = language_code(value) if name == "language" else value
            self._this_fit = _Fit()
        super().__setattr__(name, value)

    def __str__(self) -> str:
        return self.alias_ or format_spec(self)

    def called(self, alias: str) -> Self:
        self.alias_ = alias
        return self

    @property
    def label(self) -> str:
        """What tables and `--include` call it."""
        return str(self)

    @property
    def given_run(self) -> Run | None:
        """Its run, where that was made elsewhere and needs no text."""
        return None

    @property
    def supervised(self) -> bool:
        """Whether `learn` changes anything."""
        return False

    @property
    def needs_labels(self) -> bool:
        """Whether `learn` must come before `score`."""
        return self.supervised

    @property
    def reliability(self) -> float:
        """Once fitted: from 0 to 1, how much of its usual say it has earned from the text."""
        return 1.0

    @property
    def training_note(self) -> str:
        """After `learn`: what the user should know of how that went, if anything."""
        return ""

    @property
    def analysers(self) -> list[Analyser]:
        """Those that reduce the words that it reads."""
        return [DEFAULT_ANALYSER]

    @property
    def own_lexicon(self) -> Lexicon | None:
        """Once fitted, the terms that it reads, by which its ranking is explained."""
        return None

    @property
    def own_rules(self) -> RuleSet | None:
        return None

    def fit(self, threads: Threads) -> Self:
        """Learn all that needs no labels: word statistics, topics, score bounds."""
        self._this_fit = _Fit()
        self.text_language_ = self._choose_language(self._side(threads))
        self._fit(self._text(threads))
        return self

    def learn(self, threads: Threads, labels: Labels) -> Self:
        """After `fit`, learn afresh from the known labels, forgetting any earlier ones."""
        if self.supervised:
            self._check_labels(labels)
            self._learn(self._text(threads), labels)
        return self

    def score(self, threads: Threads) -> Run:
        return self._run(threads) if self.supervised else self._kept_run(threads)

    def text_of(self, threads: Threads) -> Threads:
        """What `fit` would read: its side of the threads, in its language."""
        side = self._side(threads)
        return in_language(side, self._choose_language(side))

    def keep_run(self, threads: Threads, run: Run) -> None:
        """Spare `score` its work, which a copy has done in another process."""
        threads.memo.recall((self._this_fit, unwrap(Ranker._kept_run)), lambda: run)

    def explain(self, threads: Threads) -> dict[str, Contribution]:
        """Parts that add up to each pair's score or, for a probability, to its log odds."""
        scores = self.score(threads).scores
        return {str(self): Contribution(scores, scores)}

    def learned_weights(self) -> dict[str, float]:
        """What `inspect` shows."""
        return {}

    def features(self, threads: Threads) -> dict[str, Floats]:
        """What `inspect --features` shows: a value a pair for each."""
        return {}

    def input_files(self) -> list[Path]:
        """The files and folders that its own options name."""
        options = (getattr(self, name) for name in options_of(type(self)))
        values = (each for v in options for each in (v if isinstance(v, tuple) else [v]))
        return [value for value in values if isinstance(value, Path)]

    @property
    def encodings(self) -> tuple[str, ...]:
        return with_main(self.encoding, *self.input_files())

    def dependencies(self) -> list[str]:
        """What its scores depend on beside its options, its files and the code, for caches."""
        if "camel" not in self.analysers:
            return []
        from cqarank.text.linguistic.camel import database_files

        return [files_key(*database_files())]

    def share_analysis(self, threads: Threads) -> None:  # noqa: B027
        """Do now the work on this text that others share, so that no clock charges it."""

    def take_runs(self, runs: Mapping[str, Run]) -> list[str]:
        """Keep those of the --run files that it stands for, and give their names."""
        return []

    def uncached(self) -> Self:
        """A clone that neither reads nor writes the cache on disk."""
        return self.with_members(lambda member: member.uncached())

    def with_members(self, change: Callable[[Ranker], Ranker]) -> Self:
        """A clone in which each member, if it has any, is replaced by `change` of it."""
        return self.clone()

    def parts(self) -> Iterator[Ranker]:
        """This ranker, and every ranker inside it."""
        yield self

    def clone(self) -> Self:
        """A copy to fit, which leaves this ranker as it is."""
        twin = copy.copy(self)
        twin.trained_, twin.fingerprint_, twin._this_fit = False, None, _Fit()
        return twin

    def _check_labels(self, labels: Labels) -> None:
        if len(np.unique(labels.relevant[labels.known & (labels.weights > 0)])) < 2:
            raise InputError(
                "training needs both relevant and irrelevant pairs; give more labelled "
                "threads, or their labels with --gold"
            )

    def _fit(self, threads: Threads) -> None:  # noqa: B027
        pass

    def _learn(self, threads: Threads, labels: Labels) -> None:  # noqa: B027
        pass

    @abstractmethod
    def _score(self, threads: Threads) -> Floats:
        """A finite number a pair: higher is more relevant."""

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return top_quartile(threads.pairs, scores)

    def _run(self, threads: Threads) -> Run:
        if not len(threads.pairs):
            return Run(threads.pairs, np.zeros(0), np.zeros(0, dtype=bool), str(self))
        text = self._text(threads)
        scores = as_scores(self._score(text), threads.pairs, self)
        if not self.combines:
            check_finite(scores, threads.pairs, self)
        return Run(threads.pairs, scores, self._decide(text, scores), str(self))

    @per_fit
    def _kept_run(self, threads: Threads) -> Run:
        return self._run(threads)

    def _choose_language(self, threads: Threads) -> Language | None:
        """A combiner's choice reaches its members with the threads."""
        chosen = language_of(threads) if self.language == AUTO else Language(self.language)
        if self.stop_words:
            return Language(
                chosen.code, chosen.stop_words + read_stop_words(self.stop_words, self.encodings)
            )
        return chosen if self.language != AUTO or foreign_code(chosen) else threads.language

    def _text(self, threads: Threads) -> Threads:
        return in_language(self._side(threads), self.text_language_)

    def _side(self, threads: Threads) -> Threads:
        if self.side == "original":
            return threads
        if threads.translation is None:
            raise InputError(f"{self} reads the translation; give it with --translation FILE")
        return threads.translation


def top_quartile(pairs: Pairs, scores: Floats) -> Bools:
    """The best quarter of each query's pairs, rounded up, with any that tie with them.

    A pair that ties with the query's worst is never among them, unless it is alone and scores.
    """
    last_in = pairs.offsets[:-1] + (pairs.sizes - 1) // 4
    bar = scores[np.lexsort((-scores, pairs.thread_of))][last_in[pairs.thread_of]]
    floor = np.where(pairs.sizes[pairs.thread_of] > 1, pairs.lowest(scores), 0)
    return np.asarray((scores >= bar) & (scores > floor))
