"""Turning the text of rule files into a rule set, and reporting every mistake in them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import PurePosixPath

from cqarank.errors import suggest
from cqarank.rules.model import (
    LANGUAGES,
    NUMBER,
    Example,
    Phrases,
    QuestionType,
    Rule,
    RuleSet,
    Side,
    Step,
)
from cqarank.rules.patterns import Scope, parse_pattern, phrases_of
from cqarank.rules.yaml_nodes import DefinitionError, Node, Problem, RuleError
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.linguistic.languages import NAMES

SUFFIXES = (".yaml", ".yml")


def load_rules(files: Mapping[str, str], lexicon: Lexicon) -> RuleSet:
    """Load rules from a mapping of names, such as "ar/cause.yaml", to their texts.

    A `RuleError` lists every problem.
    """
    return _load(tuple(sorted(files.items())), lexicon)


@lru_cache(maxsize=4)
def _load(files: tuple[tuple[str, str], ...], lexicon: Lexicon) -> RuleSet:
    problems: list[Problem] = []
    categories = {name: (name,) for name in sorted({*lexicon.term_categories, NUMBER})}
    languages = [lexicon.language] if lexicon.language else LANGUAGES
    shared: dict[str, dict[str, Phrases]] = {language: {} for language in languages}
    unreadable = set()
    types: dict[tuple[str, str], QuestionType] = {}
    rules: list[Rule] = []
    # Files of shared word lists, whose names begin with "_", come first.
    for name, text in sorted(files, key=lambda file: "/_" not in file[0]):
        path = PurePosixPath(name)
        language, is_shared = path.parent.name, path.name.startswith("_")
        if language in NAMES and language not in languages:
            continue
        if language not in NAMES or path.suffix.lower() not in SUFFIXES:
            remedy = "name it ar/TYPE.yaml or en/TYPE.yaml, or move it out of the folder"
            problems.append(Problem(name, 1, "this file would not be read", remedy))
        elif not (root := Node.parse(name, text.lstrip("\ufeff"), problems)):
            # If the shared lists cannot be read, the language's other files are skipped. An error
            # for each use of a list would bury the cause.
            unreadable |= {language} if is_shared else set()
        elif is_shared:
            shared[language] = _word_lists(root.fields(["words"], [])["words"], shared[language])
        elif (language, path.stem) in types:
            root.report(f"the type {path.stem!r} has another file", "join the two")
        elif language not in unreadable:
            kind, own = _type_file(root, path, Scope(shared[language], categories))
            types[language, kind.name] = kind
            rules += own
    problems += _repeated_ids(rules)
    foreign_only = files and not any(name.partition("/")[0] in languages for name, _ in files)
    if foreign_only and not (problems or lexicon.language):
        remedy = "start from `rules init`, or give the --language of those that there are"
        problems.append(Problem("the rules", 1, "there is no rule for Arabic or English", remedy))
    if problems:
        raise RuleError(problems)
    return RuleSet(types, rules, lexicon, dict(files))


def _repeated_ids(rules: list[Rule]) -> Iterator[Problem]:
    first: dict[str, Rule] = {}
    for rule in rules:
        if rule.id and (other := first.setdefault(rule.id, rule)) is not rule:
            message = f"duplicate id {rule.id!r}, also at {other.file}, line {other.line}"
            yield Problem(rule.file, rule.line, message, "rename one")


@contextmanager
def _at(node: Node) -> Iterator[None]:
    try:
        yield
    except DefinitionError as mistake:
        node.report(*mistake.args)


def _word_lists(section: Node, shared: Mapping[str, Phrases]) -> dict[str, Phrases]:
    lists = dict(shared)
    for name, node in section.entries().items():
        if name in shared:
            node.report(f"a shared list is already named {name!r}", "rename this one")
        phrases: set[tuple[str, ...]] = set()
        known_problems = len(node.problems)
        for item in node.items():
            with _at(item):
                phrases |= phrases_of(item.text())
        if not phrases and len(node.problems) == known_problems:
            node.report(f"the list {name!r} is empty, and can never match", "add a word")
        lists[name] = frozenset(phrases)
    return lists


def _type_file(root: Node, path: PurePosixPath, outer: Scope) -> tuple[QuestionType, list[Rule]]:
    fields = root.fields(["slots"], ["about", "hypotheses", "words", "questions", "answers"])
    slots: dict[str, tuple[str, ...]] = {}
    for name, node in fields["slots"].entries().items():
        slots[name] = ()
        with _at(node):
            slots[name] = tuple(chain(*(outer.categories(item.text()) for item in node.items())))
            if not slots[name]:
                raise DefinitionError(
                    f"the slot {name!r} has no category", "add one, as in [disease]"
                )
    hypotheses = tuple(_hypothesis(node, slots) for node in fields["hypotheses"].items())
    kind = QuestionType(path.stem, path.parent.name, fields["about"].text(), slots, hypotheses)
    scope = Scope(_word_lists(fields["words"], outer.lists), {**outer.terms, **slots})
    questions = [_rule(node, "question", kind, scope) for node in fields["questions"].items()]
    answers = [_rule(node, "answer", kind, scope) for node in fields["answers"].items()]
    return kind, questions + answers


def _hypothesis(node: Node, slots: Mapping[str, object]) -> str:
    text = node.text()
    for name in re.findall("{([^{}]*)}", text):
        if slots and name not in slots:
            node.report(f"unknown slot {name!r} in the hypothesis", suggest(name, slots))
    if text and not re.fullmatch("[^{}]*({[^{}]+}[^{}]*)+", text):
        node.report("a hypothesis needs a slot in braces", "write it as in: {problem} is due to")
    return text


def _rule(node: Node, side: Side, kind: QuestionType, scope: Scope) -> Rule:
    optional = ["unless", "extracts"] if side == "answer" else ["unless"]
    fields = node.fields(["id", "pattern", "match", "no_match"], optional)
    noise: Phrases = frozenset()
    for item in fields["unless"].items():
        with _at(item):
            noise |= scope.phrases(item.text())
    steps: tuple[Step, ...] = ()
    if pattern := fields["pattern"].text():
        with _at(fields["pattern"]):
            steps = parse_pattern(pattern, scope, noise)
    extracts = fields["extracts"].text() if side == "answer" else ""
    if steps and any(step.kind == "(" for step in steps) != bool(extracts):
        remedy = "in an answer rule, write both or neither; for a choice, write a|b without ( )"
        fields["pattern"].report("( ) marks the value that `extracts` names", remedy)
    examples = tuple(
        Example(item.text(), key == "match", item.line)
        for key in ("match", "no_match")
        for item in fields[key].items()
    )
    what = fields["id"].text(), kind.name, kind.language, side
    return Rule(*what, steps, noise, extracts, examples, node.file, node.line)
