"""What the workbench shows and does, as JSON. It follows the files on disk."""

from dataclasses import asdict
from pathlib import Path

from cqarank.errors import InputError, warn
from cqarank.rules.documents import RuleError
from cqarank.rules.loading import load_rules
from cqarank.rules.model import Rule, RuleSet
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.normalise import normalise
from cqarank.threads import Dataset
from cqarank.workbench.browsing import PAGE, RankedFile
from cqarank.workbench.rule_editing import RuleDraft
from cqarank.workbench.rule_preview import Baseline
from cqarank.workbench.serving import NotServedError, Service
from cqarank.workbench.term_editing import TermDraft, term_folder
from cqarank.workbench.workspace import plain_lines
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.rule_tools import failing_examples


class Workbench:
    def __init__(self, service: Service, dataset: Dataset | None = None) -> None:
        self.service, self.workspace, self.dataset = service, service.workspace, dataset
        self._ranked: RankedFile | None = None
        self._ranked_with = ""
        self._baseline: Baseline | None = None

    def warm(self) -> None:
        if self.dataset is None:
            self.service.warm()
            return
        self.ranked_file()
        self._effect(self.workspace.rule_set())
        try:
            self.service.warm()
        except InputError as error:
            # A system that reads a translation, or a run file, can still be browsed.
            warn(f"only this file can be ranked, and no new thread: {error}")

    def overview(self) -> JsonObject:
        return self.service.health() | {
            "file": None if self.dataset is None else Path(self.dataset.source).name,
            "rules_locked": self.workspace.why_read_only(self.workspace.rules),
            "terms_locked": self.workspace.why_read_only(term_folder(self.workspace)),
        }

    def ranked_file(self) -> RankedFile:
        """Ranked again whenever a rule or a term has changed."""
        if self.dataset is None:
            raise NotServedError("there is no file to browse; serve with --threads FILE")
        key = self.workspace.rule_set().key
        if self._ranked is None or self._ranked_with != key:
            self._ranked = RankedFile(self.dataset, self.service.explanation(self.dataset.threads))
            self._ranked_with = key
        return self._ranked

    def thread(self, number: int) -> JsonObject:
        ranked = self.ranked_file()
        if not 0 <= number < len(ranked.dataset.threads):
            raise NotServedError(f"the file has no thread number {number}; choose one in the list")
        return ranked.thread(number)

    def rule_files(self) -> dict[str, str]:
        return {name: plain_lines(text) for name, text in self.workspace.rule_files().items()}

    def preview_rules(self, draft: RuleDraft) -> JsonObject:
        try:
            rule_set = draft.rule_set(self.workspace)
        except RuleError as error:
            return {"problems": [problem._asdict() for problem in error.problems]}
        own = [rule for rule in rule_set.rules if rule.file == draft.file]
        return self._preview(rule_set) | {"rules": list(map(_outline, own))}

    def save_rules(self, draft: RuleDraft) -> JsonObject:
        draft.save(self.workspace)
        return {"file": draft.file}

    def terms(self, words: str = "") -> JsonObject:
        """The first concepts whose id or names hold all the words."""
        lexicon, wanted = self.workspace.lexicon(), normalise(words).split()
        categories = lexicon.term_categories
        kept = [
            number
            for number, texts in enumerate(zip(lexicon.ids, lexicon.names, strict=True))
            if lexicon.categories[number] in categories
            and all(word in normalise(" ".join(texts)) for word in wanted)
        ]
        concepts = [_concept(lexicon, number) for number in kept[:PAGE]]
        return {"count": len(kept), "categories": categories, "concepts": concepts}

    def preview_term(self, draft: TermDraft) -> JsonObject:
        old = self.workspace.lexicon()
        existing = _concept(old, old.ids.index(draft.concept)) if draft.concept in old.ids else None
        try:
            rule_set = load_rules(self.workspace.rule_files(), draft.lexicon(old))
        except InputError as error:
            return {"existing": existing, "problems": [{"message": str(error)}]}
        return {"existing": existing} | self._preview(rule_set)

    def save_term(self, draft: TermDraft) -> JsonObject:
        return {"file": draft.save(self.workspace).name}

    def _preview(self, draft: RuleSet) -> JsonObject:
        failures = list(map(asdict, failing_examples(draft)))
        return {"problems": [], "failures": failures, "effect": self._effect(draft)}

    def _effect(self, draft: RuleSet) -> JsonObject | None:
        """None without threads, or while the draft mends a mistake in the saved rules."""
        try:
            saved = self.workspace.rule_set()
        except RuleError:
            return None
        if self.dataset is None:
            return None
        if self._baseline is None or self._baseline.rule_set.key != saved.key:
            self._baseline = Baseline(self.dataset, saved)
        return asdict(self._baseline.effect_of(draft))


def _outline(rule: Rule) -> JsonObject:
    examples = [example._asdict() for example in rule.examples]
    return {"id": rule.id, "side": rule.side, "line": rule.line, "examples": examples}


def _concept(lexicon: Lexicon, number: int) -> JsonObject:
    names = lexicon.names[number].split("|")
    return {"id": lexicon.ids[number], "category": lexicon.categories[number], "names": names}
