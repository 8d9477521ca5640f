from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from cqarank.cli.app import new_group
from cqarank.cli.options import (
    Encoding,
    InputOptions,
    Json,
    LanguageCode,
    Lexicons,
    RulesFolder,
    Seed,
    print_json,
    with_option_groups,
)
from cqarank.errors import InputError, plural, warn
from cqarank.evaluation.basis import model_mark
from cqarank.formats.any_questions import read_questions_or_threads
from cqarank.reports.basis import marked_as_models
from cqarank.reports.rules import match_tables, proposal_tables, statistics_tables
from cqarank.reports.tables import print_tables, printable
from cqarank.rules.findings import find
from cqarank.rules.folders import open_rules, read_marks, read_rejections, rules_root
from cqarank.rules.misses import near_misses
from cqarank.rules.model import RuleSet, Side
from cqarank.rules.yaml_nodes import RuleError
from cqarank.storage.encodings import Encodings, bind_to_inputs
from cqarank.storage.reading import open_source
from cqarank.terminology.files import load_lexicon
from cqarank.text.linguistic.languages import given_language
from cqarank.workflows.rules.folders import (
    failing_examples,
    has_edited_terms,
    init_rules,
    open_baseline,
)
from cqarank.workflows.rules.marks import failing_marks
from cqarank.workflows.rules.reviewing import chosen_proposal, save_decisions, save_marks
from cqarank.workflows.rules.statistics import rule_statistics

command = new_group()

Questions = Annotated[
    Path,
    Argument(
        metavar="INPUT",
        help="The questions: a thread file, an archive, or a file with a question on each line.",
    ),
]


@dataclass
class RuleOptions:
    rules: RulesFolder = None
    lexicon: Lexicons = None
    language: LanguageCode = None
    as_json: Json = False

    def load(self, encoding: Encodings) -> RuleSet:
        if self.rules and not self.lexicon and has_edited_terms(self.rules):
            warn(f"the edited terms in {self.rules} are not in use; add --lexicon {self.rules}")
        terms = load_lexicon(self.lexicon or (), encoding, given_language(self.language))
        if terms.language and not self.rules:
            raise InputError("the shipped rules are Arabic and English; give your own with --rules")
        return open_rules(self.rules, terms, encoding)

    def own_folder(self) -> Path:
        if not self.rules:
            raise InputError("give --rules DIR to save in; `cqarank rules init DIR` makes one")
        return self.rules


@command.command()
def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    blank: Annotated[
        bool,
        Option(
            "--blank",
            help="Start with one example rule and nothing medical, for a forum on another subject.",
        ),
    ] = False,
) -> None:
    """Copy the shipped rules and term lists, for editing."""
    init_rules(folder, blank=blank)
    print(f"Edit the files, and select them with: --rules {folder} --lexicon {folder}")


@command.command()
@with_option_groups
def check(options: RuleOptions, encoding: Encoding = None) -> None:
    """Find mistakes in the rule files, and give the file, the line and a remedy for each."""
    try:
        rule_set = options.load(encoding)
        read_marks(options.rules, encoding)
        read_rejections(options.rules, encoding)
    except RuleError as error:
        if options.as_json:
            print_json({"problems": [problem._asdict() for problem in error.problems]})
        raise
    rules, types, concepts = len(rule_set.rules), len(rule_set.type_names), len(rule_set.lexicon)
    if options.as_json:
        print_json({"problems": [], "rules": rules, "types": types, "concepts": concepts})
    else:
        of_types = f"{plural(rules, 'rule')} of {plural(types, 'type')}"
        print(f"No mistakes in {of_types}, and {plural(concepts, 'concept')}.")


@command.command("test")
@with_option_groups
def run_examples(options: RuleOptions, encoding: Encoding = None) -> None:
    """Test every rule on its examples, and on the marked questions. Exits with 1 if any fails."""
    rule_set, marks = options.load(encoding), read_marks(options.rules, encoding)
    of_examples, of_marks = failing_examples(rule_set), failing_marks(rule_set, marks)
    failures = of_examples + of_marks
    examples = sum(len(rule.examples) for rule in rule_set.rules)
    if options.as_json:
        print_json(
            {"examples": examples, "marks": len(marks), "failures": list(map(asdict, failures))}
        )
    else:
        for failure in failures:
            place = f"{rules_root(options.rules) / failure.file}, line {failure.line}"
            print(printable(f"{place}: {failure.rule} {failure.reason}"))
            print(f"    {printable(failure.text)}")
        passing = plural(examples, "example passes", "examples pass")
        print(f"{examples - len(of_examples):,} of {passing}.")
        if marks:
            failed = {(failure.line, failure.text) for failure in of_marks}
            holding = plural(len(marks), "mark holds", "marks hold")
            print(f"{len(marks) - len(failed):,} of {holding}.")
    raise Exit(1 if failures else 0)


@command.command()
@with_option_groups
def explain(
    options: RuleOptions,
    text: Annotated[
        str | None, Argument(metavar="[TEXT]", help="The question, in quotation marks.")
    ] = None,
    file: Annotated[
        Path | None,
        Option(metavar="LINES", help="Explain each line of this file, in place of TEXT."),
    ] = None,
    answer: Annotated[
        bool, Option("--answer", help="Read the text as an answer, and not as a question.")
    ] = False,
    rule: Annotated[
        str | None, Option(metavar="ID", help="Say why the rule with this id did not match.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Show a text's terms, the rules that match it, and why others nearly did."""
    if (text is None) == (file is None):
        raise InputError("give either a TEXT in quotes, or --file LINES")
    texts = [(text or "").encode(errors="replace").decode()]  # Arguments may hold any bytes.
    if file:
        with open_source(file, bind_to_inputs(encoding, file)) as source:
            texts = [line.rstrip("\r\n") for line in source.lines()]
    rule_set = options.load(encoding)
    side: Side = "answer" if answer else "question"
    records = []
    for each, found in zip(texts, find(texts, rule_set, side), strict=True):
        misses = near_misses(each, rule_set, side, rule) if rule or not file else []
        if options.as_json:
            records.append({"text": each, **asdict(found), "near_misses": [*map(asdict, misses)]})
        else:
            print_tables(match_tables(each, found, misses))
            print()
    if options.as_json:
        print_json(records if file else records[0])


@command.command()
@with_option_groups
def stats(
    path: Questions,
    options: RuleOptions,
    inputs: InputOptions,
    against: Annotated[
        str | None,
        Option(
            metavar="DIR",
            help="Compare with the rules in this folder. Give the word shipped for the shipped "
            "rules.",
        ),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Measure each rule on some questions, and list what no rule covers."""
    rule_set = options.load(inputs.encoding)
    marks = read_marks(options.rules, inputs.encoding)
    other = open_baseline(against, rule_set.lexicon, inputs.encoding) if against else None
    dataset = read_questions_or_threads(path, inputs.reader())
    statistics = rule_statistics(dataset, rule_set, other, seed, marks)
    if options.as_json:
        print_json(asdict(statistics) | model_mark(dataset.label_model))
    else:
        tables = statistics_tables(statistics)
        print_tables(marked_as_models(tables) if dataset.label_model else tables)


@command.command()
@with_option_groups
def suggest(
    path: Questions,
    options: RuleOptions,
    inputs: InputOptions,
    limit: Annotated[int, Option(metavar="N", min=1, help="How many proposals to list.")] = 20,
    accept: Annotated[
        list[str] | None,
        Option(
            metavar="ID",
            help="Add this proposal to the rules. Write ID=TYPE to choose its type, or the word "
            "all to add every listed proposal that has a type. Repeatable.",
        ),
    ] = None,
    reject: Annotated[
        list[str] | None, Option(metavar="ID", help="Never make this proposal again. Repeatable.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Propose rules for the questions that have no type."""
    from cqarank.workflows.rules.proposals import propose_rules

    folder = options.own_folder() if accept or reject else None
    rule_set, encoding = options.load(inputs.encoding), inputs.encoding
    reviews = read_rejections(options.rules, encoding), read_marks(options.rules, encoding)
    questions = read_questions_or_threads(path, inputs.reader()).threads.all_questions()
    proposals = propose_rules(questions, rule_set, *reviews, limit=None, seed=seed)
    if folder is None:
        if options.as_json:
            print_json({"proposals": list(map(asdict, proposals[:limit]))})
        else:
            print_tables(proposal_tables(proposals[:limit], rule_set))
        return
    accepted = [chosen_proposal(each, proposals) for each in accept or () if each != "all"]
    rejected = [chosen_proposal(each, proposals) for each in reject or ()]
    if "all" in (accept or ()):
        named = {each.id for each in accepted + rejected}
        accepted += [each for each in proposals[:limit] if each.type and each.id not in named]
    files = save_decisions(folder, rule_set, accepted, rejected, encoding)
    gained = len({text for each in accepted for text in each.gained})
    if options.as_json:
        ids = {"accepted": [p.id for p in accepted], "rejected": [p.id for p in rejected]}
        print_json({**ids, "gained": gained, "files": files})
    else:
        gaining = plural(gained, "question gains", "questions gain")
        print(f"Accepted {len(accepted)} and rejected {len(rejected)}; {gaining} a type.")
        for file in files:
            print(printable(f"Saved {rules_root(folder) / file}"))


@command.command()
@with_option_groups
def mark(
    question: Annotated[str, Argument(metavar="TEXT", help="The question, in quotation marks.")],
    options: RuleOptions,
    right: Annotated[
        list[str] | None, Option(metavar="TYPE", help="A type that the question has. Repeatable.")
    ] = None,
    wrong: Annotated[
        list[str] | None,
        Option(metavar="TYPE", help="A type that the question does not have. Repeatable."),
    ] = None,
    clear: Annotated[
        list[str] | None,
        Option(metavar="TYPE", help="Remove the question's mark for this type. Repeatable."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Mark a question's type as right or wrong, and keep that as a test case."""
    given = ((right, True), (wrong, False), (clear, None))
    verdicts = [(kind, verdict) for kinds, verdict in given for kind in kinds or ()]
    if not verdicts or len(dict(verdicts)) < len(verdicts):
        raise InputError("name each type once, with --right, --wrong or --clear")
    folder, text = options.own_folder(), question.encode(errors="replace").decode()
    save_marks(folder, options.load(encoding), text, dict(verdicts), encoding)
    marks = len(read_marks(folder, encoding))
    if options.as_json:
        print_json({"marks": marks})
    else:
        print(f"The folder has {plural(marks, 'mark')}; `cqarank rules test` runs them.")
