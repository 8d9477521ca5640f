"""Copying the shipped rules and lexicons, and running rules' examples."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cqarank.rules.folders import open_rules
from cqarank.rules.matching import Matcher
from cqarank.rules.misses import why_not
from cqarank.rules.model import Example, Rule, RuleSet
from cqarank.storage.atomic import atomic_folder
from cqarank.storage.cache import files_key
from cqarank.storage.encodings import Encodings
from cqarank.storage.reading import PathLike
from cqarank.storage.shipped import RULES
from cqarank.terminology.files import COMPLETE_MARK, SHIPPED_TERMS, load_lexicon, term_list_files
from cqarank.terminology.lexicon import Lexicon

_BLANK = Path(__file__).with_name("blank_rules")
_ABOUT_THE_MARK = """\
While this file is here, `--lexicon` reads this folder in place of the shipped term lists, so a
term that you delete here is gone. Without this file, the folder adds to the shipped lists.
"""


@dataclass(frozen=True)
class Failure:
    """An example that does not do as its rule says."""

    rule: str
    file: str
    line: int
    text: str
    reason: str


def init_rules(folder: PathLike, *, blank: bool = False) -> None:
    """Make `folder`, with editable copies in rules/ and lexicons/, or a `blank` start."""
    sources = (_BLANK / "rules", _BLANK / "lexicons") if blank else (RULES, SHIPPED_TERMS)
    with atomic_folder(folder) as draft:
        for source, name in zip(sources, ("rules", "lexicons"), strict=True):
            shutil.copytree(source, draft / name, copy_function=shutil.copyfile)
        (draft / "lexicons" / COMPLETE_MARK).write_text(_ABOUT_THE_MARK, "utf-8")


def has_edited_terms(folder: Path) -> bool:
    """Whether a copy by `init_rules` no longer has the shipped term lists."""
    terms = folder / "lexicons"
    if not (terms / COMPLETE_MARK).exists():
        return False
    return files_key(*term_list_files(terms)) != files_key(*term_list_files(SHIPPED_TERMS))


def open_baseline(folder: str, lexicon: Lexicon, encoding: Encodings = None) -> RuleSet:
    """Open the rules to compare with.

    The shipped rules, and a folder that `init_rules` made, use their own terms. Any other folder
    uses `lexicon`.
    """
    if folder == "shipped" and not Path(folder).exists():
        return open_rules(None, load_lexicon())
    terms = Path(folder) / "lexicons"
    edited = (terms / COMPLETE_MARK).exists()
    return open_rules(folder, load_lexicon([terms], encoding) if edited else lexicon, encoding)


def failing_examples(rule_set: RuleSet) -> list[Failure]:
    return [
        Failure(rule.id, rule.file, example.line, example.text, _reason(rule, example, rule_set))
        for rule, example in _wrong(rule_set)
    ]


def _wrong(rule_set: RuleSet) -> Iterator[tuple[Rule, Example]]:
    cases = [(n, example) for n, rule in enumerate(rule_set.rules) for example in rule.examples]
    matcher = Matcher.of_texts(rule_set, [example.text for _, example in cases])
    fired = matcher.fired("question") | matcher.fired("answer")
    for row, (number, example) in enumerate(cases):
        if fired[number, row] != example.must_match:
            yield rule_set.rules[number], example


def _reason(rule: Rule, example: Example, rule_set: RuleSet) -> str:
    miss = why_not(rule, example.text, Matcher.of_texts(rule_set, [example.text]))
    return f"must match, but {miss.reason}" if miss else "must not match, but does"
