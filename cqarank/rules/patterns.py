"""Parsing a pattern's text into steps. docs/rule-language.md describes the syntax."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from cqarank.errors import suggest
from cqarank.rules.model import Phrases, Step
from cqarank.rules.yaml_nodes import DefinitionError
from cqarank.text.normalise import MARKS, WORD, is_arabic, normalise

MAX_GAP = 20
MAX_STEPS = 24
MAX_PHRASE_WORDS = 12

_CHOICE = r'"[^"]*"|<[^<>]*>|[\w-]+'
_PART = re.compile(
    rf"(?P<choices>(?:{_CHOICE})(?:\s*\|\s*(?:{_CHOICE}))*)\??|\^\^|\$\$|[()^$]|[^\s()]+"
)
_PHRASE_BREAK = re.compile(r"[|,،;؛][\s|,،;؛]*")
# These are often typed without their apostrophe. Those that would then spell another word, such as
# "we'll" and "it's", are left out.
_CONTRACTION = re.compile(
    r"\b(?:(\w+n)['’](t)|(i)['’](m|ve)|(you|they)['’](re|ve|ll|d)"
    r"|(that|there|here|what|who|how|where|he|she)['’](s))\b"
)
_GAP = re.compile(r"\.\.(\d{1,9})")


@lru_cache(maxsize=8192)
def phrases_of(entry: str) -> Phrases:
    """The phrases on a line of a word list.

    Arabic ones also get forms that start with "and" or "so". A contraction such as "can't" also
    gets its form without the apostrophe.
    """
    phrases = set()
    line = normalise(entry)
    if "'" in line or "’" in line:
        line += "|" + _CONTRACTION.sub(lambda found: "".join(found.groups("")), line)
    for written in [each for each in _PHRASE_BREAK.split(line) if each] or [""]:
        if not (words := WORD.findall(written)):
            message = f"{entry!r} holds no word, and can never match"
            raise DefinitionError(message, "remove it; punctuation is not matched")
        if len(words) > MAX_PHRASE_WORDS:
            raise DefinitionError(
                f"a phrase has over {MAX_PHRASE_WORDS} words", "separate them with |"
            )
        for conjunction in ("", "و", "ف") if is_arabic(words[0]) else ("",):
            phrases.add((conjunction + words[0], *words[1:]))
    return frozenset(phrases)


@dataclass(frozen=True)
class Scope:
    """The names that a file's patterns may use."""

    lists: Mapping[str, Phrases]
    terms: Mapping[str, tuple[str, ...]]
    """The categories that each slot or category name stands for."""

    def phrases(self, name: str) -> Phrases:
        if name.startswith('"'):
            return phrases_of(name.strip('"'))
        if name in self.lists:
            return self.lists[name]
        remedy = f"for a term, write <{name}>" if name in self.terms else suggest(name, self.lists)
        if is_arabic(name):
            remedy = "put the word in a list under `words`, and name that list here"
        raise DefinitionError(f"unknown word list {name!r}", remedy)

    def categories(self, name: str) -> tuple[str, ...]:
        if name not in self.terms:
            raise DefinitionError(f"unknown slot or category {name!r}", suggest(name, self.terms))
        return self.terms[name]


def parse_pattern(pattern: str, scope: Scope, noise: Phrases) -> tuple[Step, ...]:
    plain = re.sub("[“”]", '"', re.sub(f"[{MARKS}]", "", pattern))
    parts = list(islice(_PART.finditer(plain), MAX_STEPS + 1))
    if len(parts) > MAX_STEPS:
        raise DefinitionError(f"the pattern has over {MAX_STEPS} parts", "split it into two rules")
    steps = tuple(_step(part, scope) for part in parts)
    required = [place for place, step in enumerate(steps) if step.required]
    if not required:
        raise DefinitionError("the pattern requires no word", "add a part that is not optional")
    kinds = [step.kind for step in steps]
    worded = [place for place, kind in enumerate(kinds) if kind in ("words", "gap")]
    if {"^", "^^"} & {*kinds[worded[0] :]} or {"$", "$$"} & {*kinds[: worded[-1]]}:
        raise DefinitionError("the pattern can never match", "put ^ only first, and $ only last")
    if "gap" in (kinds[0], kinds[-1]):
        raise DefinitionError(
            "a gap needs a part on each side", "remove it; a match may start anywhere"
        )
    brackets = [place for place, kind in enumerate(kinds) if kind in "()"]
    if brackets and (
        [kinds[place] for place in brackets] != ["(", ")"]
        or not any(brackets[0] < place < brackets[1] for place in required)
    ):
        raise DefinitionError(
            "( ) marks the one value to extract", "put one pair around a required part"
        )
    for step in steps:
        if step.required and step.phrases and not step.categories and _all_noise(step, noise):
            message = f"the pattern can never match: `unless` blocks every word of {step.written}"
            raise DefinitionError(message, "take those words out of the blocking list")
    return steps


def _all_noise(step: Step, noise: Phrases) -> bool:
    return all(
        any(phrase[start:end] in noise for end in range(len(phrase) + 1) for start in range(end))
        for phrase in step.phrases
    )


def _step(part: re.Match[str], scope: Scope) -> Step:
    written = part[0]
    if part["choices"]:
        choices = re.findall(_CHOICE, part["choices"])
        lists = [scope.phrases(choice) for choice in choices if choice[0] != "<"]
        names = [name for choice in choices if choice[0] == "<" for name in choice[1:-1].split("|")]
        categories = tuple(each for name in names for each in scope.categories(name.strip()))
        return Step("words", written, frozenset().union(*lists), categories, written[-1] == "?")
    for kind in ("^", "$", "^^", "$$", "(", ")"):
        if written == kind:
            return Step(kind, written)
    if (gap := _GAP.fullmatch(written)) and 0 < int(gap[1]) <= MAX_GAP:
        return Step("gap", written, reach=int(gap[1]))
    raise DefinitionError(
        f"cannot read {written!r} in the pattern",
        f'a part is a list, "a phrase", <a_category>, or a gap from ..1 to ..{MAX_GAP}',
    )
