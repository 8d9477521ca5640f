"""Synsets from a WordNet that the user supplies."""

from __future__ import annotations

import lzma
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from xml.parsers.expat import ExpatError

import numpy as np

from cqarank.errors import InputError, import_extra
from cqarank.text.analysers import Analyser, analyse
from cqarank.text.tokens import Tokens
from cqarank.threads import Language


@dataclass(frozen=True, eq=False)
class WordNet:
    """The one-word entries of some wordnets, as plain data that a model can save."""

    words: list[str]
    """The words, as the analyser reduces them."""
    senses: Tokens
    """A row of synsets for each word, and a last, empty one for unknown words."""

    @staticmethod
    def read(
        paths: Sequence[Path], analyser: Analyser = "lemma", language: Language | None = None
    ) -> WordNet:
        entries = [entry for path in paths for entry in _entries(path)]
        synsets: dict[str, set[str]] = {}
        reduced = analyse((form for form, _ in entries), analyser, language).lists()
        for words, (_, senses) in zip(reduced, entries, strict=True):
            if len(words) == 1:
                synsets.setdefault(words[0], set()).update(senses)
        return WordNet(list(synsets), Tokens.of_lists([*map(sorted, synsets.values()), []]))

    def synsets(self, texts: Tokens) -> Tokens:
        """Each text with every word replaced by all its synsets."""
        rows = [self._rows.get(word, len(self.words)) for word in texts.vocabulary]
        return texts.expand(self.senses.take(np.array(rows, dtype=np.int64)))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}


def _entries(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each one-word form, and its synsets: by interlingual id where they have one."""
    wn = import_extra("wn", "wordnet")
    lmf, project = import_extra("wn.lmf", "wordnet"), import_extra("wn.project", "wordnet")
    if not path.exists():
        raise InputError("there is no such WordNet file; check the path", path)
    try:
        lexicons = [
            lexicon
            for package in project.iterpackages(path)
            if package.type == "wordnet"
            for lexicon in lmf.load(package.resource_file(), progress_handler=None)["lexicons"]
        ]
    except (wn.Error, AssertionError, LookupError, ValueError, OSError, EOFError, ExpatError,
            lzma.LZMAError, tarfile.TarError) as error:  # fmt: skip
        message = f"this is not a WordNet in WN-LMF XML ({error}); give the file as it is published"
        raise InputError(message, path) from error
    if not any(lexicon.get("entries") for lexicon in lexicons):
        raise InputError("this WordNet holds no words; check the path", path)
    for lexicon in lexicons:
        # "in" marks a concept that has been proposed, and has no interlingual id yet.
        shared = {
            synset["id"]: synset["ili"]
            for synset in lexicon.get("synsets", ())
            if synset.get("ili", "") not in ("", "in")
        }
        for entry in lexicon.get("entries", ()):
            senses = [sense["synset"] for sense in entry.get("senses", ()) if "synset" in sense]
            for form in (entry.get("lemma", {}), *entry.get("forms", ())):
                written = form.get("writtenForm", "")
                if len(written.replace("_", " ").split()) == 1:
                    yield written, [shared.get(sense, sense) for sense in senses]
