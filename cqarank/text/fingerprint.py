"""Noticing that words are no longer reduced as they were when a model or an index was built."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from cqarank.errors import warn
from cqarank.storage.cache import content_key
from cqarank.text.analysers import Analyser
from cqarank.text.linguistic.languages import foreign_code
from cqarank.text.linguistic.stemming import foreign_stems, lemmas, stems
from cqarank.text.linguistic.word_lists import commonest_words
from cqarank.threads import Language

# About 3,000 words of each language.
_LEAST_FREQUENCY = 3e-5
# `camel` is left out, because its database may be missing where a model is only inspected.
_PROBED = ("light", "stem", "lemma")


@dataclass(frozen=True)
class Fingerprint:
    """A record of how the installed libraries stem and lemmatise common words.

    Their output is compared instead of their versions, since most releases change no stem.
    """

    libraries: str
    digests: list[tuple[Analyser, str, str]]
    """For each analyser and foreign language, a digest of how the libraries reduce common words."""
    comparable: bool = False
    """False in older models. Their digests also cover cqarank's own analysis, which has changed."""

    @staticmethod
    def of(uses: Iterable[tuple[Analyser, Language | None]]) -> Fingerprint:
        kinds = sorted({(name, foreign_code(each)) for name, each in uses if name in _PROBED})
        return Fingerprint(_libraries(), [(*kind, _digest(*kind)) for kind in kinds], True)

    def check(self, folder: object) -> None:
        if self._has_changed():
            warn(
                f"{folder}: some words are now stemmed differently than when this was built, so it "
                f"ranks differently; build it anew, or go back from {_libraries()} to "
                f"{self.libraries}"
            )

    def _has_changed(self) -> bool:
        if self.comparable:
            return any(_digest(analyser, code) != digest for analyser, code, digest in self.digests)
        return bool(self.digests) and _stemmer_series(self.libraries) != _stemmer_series(
            _libraries()
        )


def _stemmer_series(libraries: str) -> list[str]:
    """PyStemmer's major and minor version, since a patch release changes no stem."""
    return libraries.partition(",")[0].split(".")[:2]


@cache
def _libraries() -> str:
    from importlib.metadata import version

    return ", ".join(f"{name} {version(name)}" for name in ("PyStemmer", "simplemma", "wordfreq"))


@cache
def _digest(analyser: Analyser, foreign: str) -> str:
    codes = [foreign] if foreign else ["ar", "en"]
    probes = [word for code in codes for word in commonest_words(code, _LEAST_FREQUENCY).words]
    if not probes:
        return _libraries()
    if analyser == "lemma":
        reduced = lemmas(probes, foreign)
    else:
        reduced = foreign_stems(probes, foreign) if foreign else stems(probes)
    return content_key(" ".join(reduced))[:16]
