from dataclasses import dataclass
from pathlib import Path

from cqarank.arrays import Bools, Floats
from cqarank.rankers.base import Ranker, fitted
from cqarank.rankers.options import option
from cqarank.rankers.terms import ABOUT_ENCODING, ABOUT_LEXICON
from cqarank.rules.evidence import Evidence, concept_statistics, gather_evidence
from cqarank.rules.folders import open_rules
from cqarank.rules.loading import load_rules
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.statistics import WordStatistics
from cqarank.threads import Threads

ABOUT_RULES = "A folder of rule files, in place of the shipped ones"


@dataclass(eq=False, kw_only=True)
class Rules(Ranker):
    """Question types, their slots, and answer rules.

    The cosine of the query's and the question's concepts, plus, for the query's best type, the
    cosine of its slots x (0.25 if the question has the type + 0.1 if the answer meets it).
    A pair is called relevant where the two share a type and its slots are compatible.
    """

    kind = "rules"

    rules: Path | None = option(None, ABOUT_RULES)
    lexicon: tuple[Path, ...] = option((), ABOUT_LEXICON)
    encoding: str | None = option(None, ABOUT_ENCODING)

    files_: dict[str, str] = fitted()
    lexicon_: Lexicon = fitted()
    statistics_: WordStatistics = fitted()

    def _fit(self, threads: Threads) -> None:
        self.lexicon_ = load_lexicon(self.lexicon, self.encoding)
        self.files_ = open_rules(self.rules, self.lexicon_, self.encoding).files
        self.statistics_ = concept_statistics(threads, self.lexicon_)

    def _score(self, threads: Threads) -> Floats:
        return self._evidence(threads).scores()

    def _decide(self, threads: Threads, scores: Floats) -> Bools:
        return self._evidence(threads).agreed

    def _evidence(self, threads: Threads) -> Evidence:
        rule_set = load_rules(self.files_, self.lexicon_)
        return self._once(
            threads, "evidence", lambda: gather_evidence(threads, rule_set, self.statistics_)
        )
