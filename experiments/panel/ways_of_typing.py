"""An archive's questions as people type them: short, misspelt, unfinished, or in other letters."""

import csv
import io
import random
from collections import Counter, defaultdict
from functools import cache
from math import ceil, log
from string import ascii_lowercase
from zlib import crc32

from cqarank.spelling.tables import typing_tables
from cqarank.storage.reading import read_text
from cqarank.text.analysers import analyse
from cqarank.text.normalise import WORD, clean, is_arabic, normalise
from experiments.measuring import data
from experiments.panel.archives import JudgedArchive

ARABIC_LETTERS = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"
SHORTEST_MISSPELT, TYPED_SHARE = 5, 0.65

Questions = dict[str, str]
Spellings = dict[str, list[str]]
"""Other ways to write each folded word."""


def _words(text: str) -> list[str]:
    return WORD.findall(clean(text))


@cache
def two_words(archive: JudgedArchive, among: frozenset[str] | None = None) -> Questions:
    """Each question's two words that best mark its right posts, in their order.

    A word's mark is its idf times the share of the right posts whose question has it. With
    `among`, only those folded words count, and a question with no such word is left out.
    """
    posts = analyse(post.question for post in archive.posts).lists()
    stems_of = {post.id: set(own) for post, own in zip(archive.posts, posts, strict=True)}
    frequency = Counter(stem for own in stems_of.values() for stem in own)
    short = {}
    for name, question in archive.questions.items():
        words = [
            w for w in _words(question) if w.isalpha() and (not among or normalise(w) in among)
        ]
        right = [stems_of[post] for post in archive.qrels[name] if post in stems_of]
        first = {}
        for word, stems in zip(words, analyse(words).lists(), strict=True):
            if stems:
                first.setdefault(stems[0], word)
        marks = {
            word: sum(stem in own for own in right) * log(len(posts) / (1 + frequency[stem]))
            for stem, word in first.items()
        }
        best = sorted(marks, key=lambda word: -marks[word])[:2]
        if best:
            short[name] = " ".join(word for word in marks if word in best)
    return short


def misspelt(questions: Questions) -> Questions:
    """One inner letter of each longer word is dropped, swapped with the next, or mistyped."""
    draw = random.Random(0)

    def slip(word: str) -> str:
        if len(word) < SHORTEST_MISSPELT:
            return word
        at, kind = draw.randrange(1, len(word) - 1), draw.randrange(3)
        if kind == 1:
            return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        letters = (ARABIC_LETTERS if is_arabic(word) else ascii_lowercase).replace(word[at], "")
        return word[:at] + (draw.choice(letters) if kind else "") + word[at + 1 :]

    return {name: " ".join(map(slip, text.split())) for name, text in questions.items()}


def half_typed(questions: Questions) -> Questions:
    """The last word stops after 65% of its letters."""

    def cut(text: str) -> str:
        *before, last = text.split()
        return " ".join([*before, last[: ceil(TYPED_SHARE * len(last) - 0.5)]])

    return {name: cut(text) for name, text in questions.items()}


def in_english_layout(questions: Questions) -> Questions:
    """Arabic, typed with the keyboard set to English."""
    keyboard = typing_tables()["keyboard"]
    keys = dict(zip("".join(keyboard["arabic"]), "".join(keyboard["english"]), strict=True))
    keys |= {letter: key for key, letter in keyboard["other_keys"].items() if len(letter) == 1}
    table = str.maketrans({letter: key for letter, key in keys.items() if letter != " "})
    return {name: text.translate(table) for name, text in questions.items()}


def respelt(questions: Questions, spellings: Spellings) -> Questions:
    """Every word that has other spellings is replaced with one of them."""
    draw = random.Random(0)
    return {
        name: " ".join(draw.choice(spellings.get(normalise(w), [w])) for w in _words(text))
        for name, text in questions.items()
    }


def _rows(name: str) -> list[dict[str, str]]:
    lines = io.StringIO(read_text(data(f"spelling/{name}.tsv.gz")))
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


@cache
def real_errors() -> Spellings:
    """Students' Arabic and patients' English, less the errors that folding alone removes."""
    errors = defaultdict(list)
    for row in _rows("zaebuc-ar") + _rows("patients-en"):
        if normalise(row["written"]) != (meant := normalise(row["corrected"])):
            errors[meant].append(row["written"])
    return dict(errors)


@cache
def arabizi(*, held_out: bool = True) -> Spellings:
    """Half of TArC's Arabic words, by a hash. The table of sounds was checked on the other half."""
    spellings = defaultdict(list)
    for row in _rows("arabizi-tarc"):
        word = normalise(row["arabic"])
        if crc32(word.encode()) % 2 == held_out and word.isalpha():
            spellings[word] += [row["arabizi"]] * int(row["count"])
    return dict(spellings)
