"""What the rankers that read rule files share: a model keeps the rules and terms that it saw."""

from dataclasses import dataclass
from pathlib import Path

from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import option
from cqarank.rankers.rules import ABOUT_RULES
from cqarank.rankers.terms import ABOUT_ENCODING, ABOUT_LEXICON
from cqarank.rules.folders import open_rules
from cqarank.rules.loading import load_rules
from cqarank.rules.model import RuleSet
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class RuledRanker(Ranker):
    rules: Path | None = option(None, ABOUT_RULES)
    lexicon: tuple[Path, ...] = option((), ABOUT_LEXICON)
    encoding: str | None = option(None, ABOUT_ENCODING)

    files_: dict[str, str] = fitted()
    lexicon_: Lexicon = fitted()

    @property
    def rule_set(self) -> RuleSet:
        return load_rules(self.files_, self.lexicon_)

    def _fit(self, threads: Threads) -> None:
        self.lexicon_ = load_lexicon(self.lexicon, self.encoding)
        self.files_ = open_rules(self.rules, self.lexicon_, self.encoding).files
