"""The base of rankers that read rule files. A saved model keeps the rules it was fitted with."""

from dataclasses import dataclass
from pathlib import Path

from cqarank.rankers.base import fitted
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.options import option
from cqarank.rules.folders import open_rules
from cqarank.rules.loading import load_rules
from cqarank.rules.model import RuleSet
from cqarank.threads import Threads


@dataclass(eq=False, kw_only=True)
class RuledRanker(TaggingRanker):
    rules: Path | None = option(None, "A folder of rule files, in place of the shipped ones")

    files_: dict[str, str] = fitted()

    @property
    def own_rules(self) -> RuleSet:
        return load_rules(self.files_, self.lexicon_)

    def _fit(self, threads: Threads) -> None:
        super()._fit(threads)
        self.files_ = open_rules(self.rules, self.lexicon_, self.encodings).files
