"""What the workbench shows and does, as JSON. It follows the files on disk."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from cqarank.errors import InputError
from cqarank.rankers.options import options_of
from cqarank.rules.model import LANGUAGES
from cqarank.rules.yaml_forms import read_form
from cqarank.rules.yaml_nodes import RuleError
from cqarank.text.linguistic.languages import foreign_code, given_language
from cqarank.threads import Dataset
from cqarank.workbench.browsing import RankedFile
from cqarank.workbench.marking import marks_report, questions_of_rule
from cqarank.workbench.opposite_editing import RoleDraft
from cqarank.workbench.pasted import read_pasted
from cqarank.workbench.proposing import proposals_for
from cqarank.workbench.refitting import refitted, served_options
from cqarank.workbench.rematching import supply_matches
from cqarank.workbench.rule_editing import RuleDraft, changed_texts, renamed_types, written_files
from cqarank.workbench.rule_preview import Baseline
from cqarank.workbench.serving import NotServedError, Service
from cqarank.workbench.sheets import term_folder
from cqarank.workbench.staging import Staged, staged_rules
from cqarank.workbench.suggestions import Suggester
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.term_rows import Concept
from cqarank.workbench.trials import Trial
from cqarank.workbench.untyped import untyped_questions
from cqarank.workbench.workspace import normalise_newlines
from cqarank.workflows.explaining import JsonObject
from cqarank.workflows.ranking import ready_for
from cqarank.workflows.rules.folders import failing_examples


class Workbench:
    def __init__(self, service: Service, dataset: Dataset | None = None) -> None:
        self.service, self.workspace, self.dataset = service, service.workspace, dataset
        self._baseline: Baseline | None = None

    def warm_up(self) -> None:
        """Rank the file now, so that the first page and the first preview are quick."""
        self.ranked_file()
        self.preview_rules([])

    def overview(self) -> JsonObject:
        parts = list(self.workspace.system.parts())
        foreign = foreign_code(given_language(self.workspace.system.language))
        return self.service.health() | {
            "file": None if self.dataset is None else Path(self.dataset.source).name,
            "members": {str(part): (part.__doc__ or "").partition("\n")[0] for part in parts},
            "reads_rules": [part.kind for part in parts if "rules" in options_of(type(part))],
            "label_model": "" if self.dataset is None else self.dataset.label_model,
            "languages": [foreign] if foreign else LANGUAGES,
            "rules_locked": self.workspace.why_read_only(self.workspace.rules),
            "terms_locked": self.workspace.why_read_only(term_folder(self.workspace)),
        }

    def ranked_file(self) -> RankedFile:
        return self._current_baseline().ranked

    def ranked_trial(self, trial: Trial) -> JsonObject:
        """A thread from the file uses the system fitted on the file. Others are ranked alone."""
        if trial.thread is None:
            explanation = self.service.explanation(trial.threads())
        else:
            ranked = self.ranked_file()
            origin = ranked.dataset.threads.take([ranked.number_of(trial.thread)])
            explanation = ranked.explain(trial.threads(origin))
        return explanation.record(0) | {"notes": read_pasted(trial.typed).notes}

    def untyped(self, words: str = "", phrasing: str | None = None, skip: int = 0) -> JsonObject:
        found = untyped_questions(self._file().threads, self.workspace.rule_set())
        return found.listing(words, phrasing, skip)

    def suggestions(self, phrases: Sequence[str], *, for_concept: bool = False) -> JsonObject:
        return self._suggester.suggest(phrases, self.workspace.lexicon() if for_concept else None)

    @cached_property
    def _suggester(self) -> Suggester:
        return Suggester(self._file().threads, self.ranked_file().system)

    def rule_files(self) -> dict[str, str]:
        return {
            name: normalise_newlines(text) for name, text in self.workspace.rule_files().items()
        }

    def preview_rules(self, drafts: Sequence[RuleDraft]) -> JsonObject:
        files = written_files(drafts, self.workspace)
        texts = changed_texts(drafts, files)
        lines = {"lines": {name: each.lines for name, each in files.items()}}
        try:
            with staged_rules(self.workspace, texts) as staged:
                return lines | self._preview(staged, renamed_types(drafts, self.workspace))
        except RuleError as error:
            return lines | {"problems": [problem._asdict() for problem in error.problems]}

    def questions_of_rule(self, drafts: Sequence[RuleDraft], rule: str, skip: int) -> JsonObject:
        threads, texts = self._file().threads, written_files(drafts, self.workspace)
        with staged_rules(self.workspace, changed_texts(drafts, texts)) as staged:
            supply_matches(threads, self.workspace.rule_set(), staged.rule_set)
            return questions_of_rule(threads, staged.rule_set, rule, skip)

    def proposals(self) -> JsonObject:
        return proposals_for(self._file().threads, self.workspace)

    def preview_role(self, draft: RoleDraft) -> JsonObject:
        try:
            with draft.staged(self.workspace) as (staged, _):
                preview = self._preview(staged)
                if preview["effect"]:
                    changes = self._current_baseline().conflict_changes(staged.rule_set.lexicon)
                    preview["effect"]["changes"] = list(map(asdict, changes))
                return preview
        except InputError as error:
            return {"problems": [{"message": str(error)}]}

    def preview_term(self, draft: TermDraft) -> JsonObject:
        old = self.workspace.lexicon()
        concept = draft.id_in(old)
        existing = Concept.at(old, old.ids.index(concept)) if concept in old.ids else None
        reading = {
            "concept": concept,
            "existing": existing and existing._asdict(),
            "names": [name._asdict() for name in draft.listed(old)],
        }
        try:
            with draft.staged(self.workspace) as staged:
                return reading | self._preview(staged)
        except InputError as error:
            return reading | {"problems": [{"message": str(error)}]}

    def _file(self) -> Dataset:
        if self.dataset is None:
            raise NotServedError("this needs the forum's threads; serve with --threads FILE")
        return self.dataset

    def _current_baseline(self) -> Baseline:
        """The file is ranked again whenever a rule or a term has changed."""
        dataset, space, old = self._file(), self.workspace, self._baseline
        if old is not None and old.rule_set.key == space.rule_set().key:
            return old
        if old is None:
            system = ready_for(space.system, dataset.threads)
        else:
            system = refitted(old.ranked.system, dataset.threads, space, served_options(space))
        self._baseline = Baseline(RankedFile(dataset, system, space))
        return self._baseline

    def _preview(
        self, staged: Staged, renamed: Mapping[str, str | None] | None = None
    ) -> JsonObject:
        rule_set = staged.rule_set
        return {
            "problems": [],
            "failures": list(map(asdict, failing_examples(rule_set))),
            "examples": sum(len(rule.examples) for rule in rule_set.rules),
            "marks": marks_report(rule_set, self.workspace, renamed),
            "effect": self._effect(staged),
        }

    def _effect(self, staged: Staged) -> JsonObject | None:
        """None if there is nothing to compare with: no threads, or saved rules that do not load."""
        try:
            baseline = self.dataset and self._current_baseline()
        except RuleError:
            return None
        return asdict(baseline.effect_of(staged)) if baseline else None


def forms_of(texts: Mapping[str, str]) -> JsonObject:
    """The form of each rule file, or None for a file that is not well-formed YAML."""
    forms = {name: read_form(text) for name, text in texts.items()}
    return {name: form and asdict(form.field) for name, form in forms.items()}
