"""The base class that single rankers, run files and combinations all implement."""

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
from cqarank.storage.encodings import bind_to_inputs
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
    """The default of a `fitted` field. Reading it raises an error that says to fit first."""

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
    """The default of `kind`, which is the subclass's name in lower case."""

    def __get__(self, _: object, cls: type) -> str:
        return cls.__name__.lower()


class _Fit:
    """A key for a ranker's cached results. It is replaced when the ranker's state changes."""


def per_fit(compute: Callable[[R, Threads], T]) -> Callable[[R, Threads], T]:
    """Cache a method that reads no labels, so that it runs once for all the folds."""

    @wraps(compute)
    def cached(ranker: R, threads: Threads) -> T:
        return threads.memo.get_or_compute(
            (ranker._this_fit, compute), lambda: compute(ranker, threads)
        )

    return cached


class Contribution(NamedTuple):
    """One part of every pair's score."""

    amounts: Floats
    scores: Floats | None = None
    """If the part comes from a member, that member's own scores."""


@dataclass(eq=False, kw_only=True)
class Ranker(ABC):
    """The base class of every ranker, and so of every system and model.

    Most programs only pass a ranker to `rerank`, `train` or `crossval`. Those call its three steps:
    `fit` reads texts, `learn` reads labels, and `score` scores each thread by itself.

    To write your own, subclass it and define `_score`. Define `_fit` to learn from the text,
    `_learn` and `supervised` to learn from labels, and `_decide` to make your own true/false
    decisions. By default, the best quarter of each query's candidates are called relevant.

    A subclass with options or fitted state is a dataclass. It declares them with
    `cqarank.rankers.options.option` and `cqarank.rankers.base.fitted`. Fitting must assign new
    state and never alter the old, because clones share it.

    Args:
        side: Whether to read the "original" text, or its "translation".
        language: The code of that text's language, such as "fr". With "auto", it is detected.
        stop_words: Files of more words to leave out.
        encoding: The encoding of this ranker's files, as "NAME", or as "FILE=NAME" for each.

    Raises:
        InputError: If an option is given a wrong value, whether here or later.

    Example:
        >>> class Shortest(cqarank.Ranker):
        ...     def _score(self, threads):
        ...         return [-len(text) for text in threads.texts("question")]
        >>> cqarank.rank("Why?", ["A long question", "Short"], Shortest()).index.tolist()
        [1, 0]
    """

    kind: ClassVar[str] = _ClassName()  # type: ignore[assignment]
    """The name by which specs, recipes and models know this class."""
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
    """The language that `fit` chose. It is None for Arabic or English that nobody named."""
    fingerprint_: Fingerprint | None = field(default=None, init=False, repr=False)
    """A record of how a model reduced words, by which loading notices a changed stemmer."""
    alias_: str = field(default="", init=False, repr=False)
    """A name that is shown in place of its spec, such as a preset's or a function's."""

    def __post_init__(self) -> None:
        self._this_fit = _Fit()

    def __setattr__(self, name: str, value: Any) -> None:
        """Check an option whenever it is set, and forget the results that were cached before."""
        if name in options_of(type(self)):
            value = checked_option(type(self), name, value)
            value = language_code(value) if name == "language" else value
            self._this_fit = _Fit()
        super().__setattr__(name, value)

    def __str__(self) -> str:
        return self.alias_ or format_spec(self)

    def called(self, alias: str) -> Self:
        """Give this ranker a name to be shown by, and return the ranker.

        Args:
            alias: The name. If it is empty, the ranker is shown by its spec.
        """
        self.alias_ = alias
        return self

    @property
    def label(self) -> str:
        """The name by which tables and `--include` know it."""
        return str(self)

    @property
    def given_run(self) -> Run | None:
        """The run that it stands for, if that was made elsewhere and so needs no text."""
        return None

    @property
    def supervised(self) -> bool:
        """Whether it learns anything from labels."""
        return False

    @property
    def needs_labels(self) -> bool:
        """Whether `learn` must come before `score`."""
        return self.supervised

    @property
    def reliability(self) -> float:
        """Once fitted, the share of its usual weight that this text justifies, from 0 to 1."""
        return 1.0

    @property
    def training_note(self) -> str:
        """After `learn`, anything that the user should know about how the learning went."""
        return ""

    @property
    def analysers(self) -> list[Analyser]:
        """The analysers by which it reduces words before it compares them."""
        return [DEFAULT_ANALYSER]

    @property
    def own_lexicon(self) -> Lexicon | None:
        """Once fitted, the term lists that it reads. Explanations of its ranking use them."""
        return None

    @property
    def own_rules(self) -> RuleSet | None:
        """Once fitted, the question-type rules that it reads. Explanations use them too."""
        return None

    def fit(self, threads: Threads) -> Self:
        """Learn all that needs no labels, such as word statistics, and return this ranker.

        Args:
            threads: The queries and their candidates, as in `read_dataset(path).threads`.
                `read_dataset` is in `cqarank.formats.thread_files`.

        Raises:
            InputError: If a file that an option names cannot be read, or a translation is missing.
        """
        self._this_fit = _Fit()
        self.text_language_ = self._choose_language(self._side(threads))
        self._fit(self._text(threads))
        return self

    def learn(self, threads: Threads, labels: Labels) -> Self:
        """Learn from labels, forgetting any earlier ones, and return this ranker. Call `fit` first.

        Args:
            threads: The queries and their candidates.
            labels: A label for each pair, as in `read_dataset(path).labels`. Some may be unknown.

        Raises:
            InputError: If the known labels are all relevant, or all irrelevant.
        """
        if self.supervised:
            self._check_labels(labels)
            self._learn(self._text(threads), labels)
        return self

    def score(self, threads: Threads) -> Run:
        """Score every pair. Call `fit` first, and `learn` too if the ranker `needs_labels`.

        Args:
            threads: The queries and their candidates.

        Returns:
            A `Run`, whose `scores` and true/false `decisions` are arrays in the pairs' order.

        Raises:
            InputError: If the ranker is not fitted, or gives a score that is not a finite number.
        """
        return self._run(threads) if self.supervised else self._kept_run(threads)

    def text_of(self, threads: Threads) -> Threads:
        """The text that `fit` would read: this ranker's side of the threads, in its language.

        Args:
            threads: The queries and their candidates, with any translation.
        """
        side = self._side(threads)
        return in_language(side, self._choose_language(side))

    def keep_run(self, threads: Threads, run: Run) -> None:
        """Remember a run that a copy made in another process, so that `score` need not repeat it.

        Args:
            threads: The threads that were scored.
            run: The copy's run.
        """
        threads.memo.get_or_compute((self._this_fit, unwrap(Ranker._kept_run)), lambda: run)

    def explain(self, threads: Threads) -> dict[str, Contribution]:
        """Split each pair's score into named parts.

        Args:
            threads: The queries and their candidates.

        Returns:
            A `Contribution` for each part. Their `amounts` add up to each pair's score or, if that
            is a probability, to its log odds.
        """
        scores = self.score(threads).scores
        return {str(self): Contribution(scores, scores)}

    def learned_weights(self) -> dict[str, float]:
        """The weights that it learned from labels, by name. `cqarank inspect` shows them."""
        return {}

    def features(self, threads: Threads) -> dict[str, Floats]:
        """Each feature's value for every pair, by name. `cqarank inspect --features` shows them.

        Args:
            threads: The queries and their candidates.
        """
        return {}

    def input_files(self) -> list[Path]:
        """The files and folders that its own options name."""
        options = (getattr(self, name) for name in options_of(type(self)))
        values = (each for v in options for each in (v if isinstance(v, tuple) else [v]))
        return [value for value in values if isinstance(value, Path)]

    @property
    def encodings(self) -> tuple[str, ...]:
        """The encodings of its files, each as "FILE=NAME"."""
        return bind_to_inputs(self.encoding, *self.input_files())

    def dependencies(self) -> list[str]:
        """Keys for whatever its scores depend on, besides its options, its files and the code.

        A cached score is used only while these are unchanged.
        """
        if "camel" not in self.analysers:
            return []
        from cqarank.text.linguistic.camel import database_files

        return [files_key(*database_files())]

    def share_analysis(self, threads: Threads) -> None:  # noqa: B027
        """Analyse the text in advance, so that work that rankers share is timed for none of them.

        Args:
            threads: The queries and their candidates.
        """

    def take_runs(self, runs: Mapping[str, Run]) -> list[str]:
        """Keep any of these runs that this ranker stands for, and return the names that it wants.

        Args:
            runs: The runs that the user gave, by name.
        """
        return []

    def uncached(self) -> Self:
        """A clone that neither reads nor writes the cache on disk."""
        return self.with_members(lambda member: member.uncached())

    def with_members(self, change: Callable[[Ranker], Ranker]) -> Self:
        """A clone in which each member, if it has any, is replaced.

        Args:
            change: A function from a member to the ranker that takes its place.
        """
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
        """Give a finite number for each pair. A higher number means more relevant."""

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
        """The language to read the threads in. A combiner passes its choice on in the threads."""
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
