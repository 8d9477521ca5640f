"""The requests that the workbench's page makes. Arguments other than `body` come from the query."""

from typing import Annotated

from pydantic import Field

from cqarank.rules.folders import read_marks
from cqarank.rules.proposals import Proposal
from cqarank.web.request_models import Question, Request
from cqarank.web.routes import Routes
from cqarank.workbench import proposing
from cqarank.workbench.browsing import ThreadOrder
from cqarank.workbench.categories import CategoryChange, category_sizes
from cqarank.workbench.concepts import find_concepts
from cqarank.workbench.duplicate_queue import Decision, waiting_groups
from cqarank.workbench.marking import MarkChange
from cqarank.workbench.opposite_editing import RoleDraft, find_roles
from cqarank.workbench.rule_editing import RuleDraft, new_file_text, save_rules
from cqarank.workbench.term_editing import TermDraft
from cqarank.workbench.trials import Trial
from cqarank.workbench.untyped import nearest_rules
from cqarank.workbench.workbench import Workbench, forms_of

WORKBENCH = Routes()

_Words = Annotated[str, Field(max_length=1_000)]


class _ProposalToEdit(Request):
    proposal: Proposal
    drafts: list[RuleDraft]


class WorkbenchApi:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench, self.workspace = workbench, workbench.workspace

    @WORKBENCH.add("GET", "/workbench/overview")
    def overview(self) -> object:
        return self.workbench.overview()

    @WORKBENCH.add("GET", "/workbench/threads")
    def threads(
        self,
        words: _Words = "",
        query_type: str = "",
        order: ThreadOrder = "file",
        skip: int = 0,
        candidate_type: str = "",
        around: str = "",
    ) -> object:
        ranked = self.workbench.ranked_file()
        return ranked.listing(
            words, query_type, order, skip, candidate_type=candidate_type, around=around
        )

    @WORKBENCH.add("GET", "/workbench/thread")
    def thread(self, id: str) -> object:
        return self.workbench.ranked_file().thread(id)

    @WORKBENCH.add("POST", "/workbench/try")
    def try_thread(self, body: Trial) -> object:
        return self.workbench.ranked_trial(body)

    @WORKBENCH.add("GET", "/workbench/untyped")
    def untyped(self, words: _Words = "", phrasing: str | None = None, skip: int = 0) -> object:
        return self.workbench.untyped(words, phrasing, skip)

    @WORKBENCH.add("POST", "/workbench/suggestions")
    def suggestions(self, body: list[str], for_concept: bool = False) -> object:
        return self.workbench.suggestions(body, for_concept=for_concept)

    @WORKBENCH.add("GET", "/workbench/rules")
    def rule_files(self) -> object:
        return self.workbench.rule_files()

    @WORKBENCH.add("GET", "/workbench/rules/new")
    def new_rule_file(self, file: str) -> object:
        return new_file_text(file, self.workspace)

    @WORKBENCH.add("POST", "/workbench/rules/forms")
    def rule_forms(self, body: dict[str, str]) -> object:
        return forms_of(body)

    @WORKBENCH.add("POST", "/workbench/rules/text")
    def rule_text(self, body: RuleDraft) -> object:
        return body.written()._asdict()

    @WORKBENCH.add("POST", "/workbench/rules/nearest")
    def nearest_rules(self, body: Question) -> object:
        return nearest_rules(body.question, self.workspace.rule_set())

    @WORKBENCH.add("POST", "/workbench/rules/preview")
    def preview_rules(self, body: list[RuleDraft]) -> object:
        return self.workbench.preview_rules(body)

    @WORKBENCH.add("POST", "/workbench/rules/save")
    def save_rules(self, body: list[RuleDraft]) -> object:
        return save_rules(body, self.workspace)

    @WORKBENCH.add("POST", "/workbench/rules/questions")
    def questions_of_rule(self, body: list[RuleDraft], rule: str, skip: int = 0) -> object:
        return self.workbench.questions_of_rule(body, rule, skip)

    @WORKBENCH.add("GET", "/workbench/marks")
    def marks(self) -> object:
        return read_marks(self.workspace.rules, self.workspace.encoding)

    @WORKBENCH.add("POST", "/workbench/marks/save")
    def save_mark(self, body: MarkChange) -> None:
        body.save(self.workspace)

    @WORKBENCH.add("GET", "/workbench/proposals")
    def proposals(self) -> object:
        return self.workbench.proposals()

    @WORKBENCH.add("POST", "/workbench/proposals/draft")
    def draft_proposal(self, body: _ProposalToEdit) -> object:
        return proposing.drafted(body.proposal, body.drafts, self.workspace)

    @WORKBENCH.add("POST", "/workbench/proposals/accept")
    def accept_proposal(self, body: Proposal) -> object:
        return proposing.accept(body, self.workspace)

    @WORKBENCH.add("POST", "/workbench/proposals/reject")
    def reject_proposal(self, body: Proposal, undo: bool = False) -> None:
        proposing.reject(body, self.workspace, undo=undo)

    @WORKBENCH.add("GET", "/workbench/categories")
    def categories(self) -> object:
        return category_sizes(self.workspace.lexicon())

    @WORKBENCH.add("POST", "/workbench/categories/save")
    def save_category(self, body: CategoryChange) -> object:
        return [file.name for file in body.save(self.workspace)]

    @WORKBENCH.add("GET", "/workbench/terms")
    def terms(self, words: _Words = "") -> object:
        return find_concepts(self.workspace.lexicon(), words)

    @WORKBENCH.add("POST", "/workbench/terms/preview")
    def preview_term(self, body: TermDraft) -> object:
        return self.workbench.preview_term(body)

    @WORKBENCH.add("POST", "/workbench/terms/save")
    def save_term(self, body: TermDraft) -> object:
        return {"file": body.save(self.workspace).name}

    @WORKBENCH.add("GET", "/workbench/opposites")
    def roles(self, words: _Words = "") -> object:
        return find_roles(self.workspace.lexicon(), words)

    @WORKBENCH.add("POST", "/workbench/opposites/preview")
    def preview_role(self, body: RoleDraft) -> object:
        return self.workbench.preview_role(body)

    @WORKBENCH.add("POST", "/workbench/opposites/save")
    def save_role(self, body: RoleDraft) -> object:
        return [file.name for file in body.save(self.workspace)]

    @WORKBENCH.add("GET", "/workbench/duplicates")
    def duplicates(self) -> object:
        return waiting_groups(self.workbench.service.served_archive())

    @WORKBENCH.add("POST", "/workbench/duplicates")
    def decide_duplicate(self, body: Decision) -> object:
        return body.save(self.workbench.service.served_archive())
