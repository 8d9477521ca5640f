"""Which of a candidate's other columns are facts: numbers that a trained system may weigh."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from cqarank import limits
from cqarank.errors import InputError, plural, warn
from cqarank.formats.tabular.columns import OTHER, TITLES, Cells, simplify, snake_case
from cqarank.formats.tabular.values import BLANKS, count_in, number_in

FACT_ROLES = ("by_asker", "votes", "accepted")
PREFIX = "fact_"
"""A column whose title has this prefix is always a fact. So is any key of a JSON `facts` object."""

_DECLARED = re.compile("^facts?_")
_TWO_MEANINGS = re.compile(r"-?\d+,\d{3}")
# A column with such a title may leak the labels. Labels go by many names, and ids, row numbers and
# folds often correlate with them.
_MAY_LEAK = re.compile(
    r"label|grade|relevan|judg|annot|assess|rat(?:ing|er)|score|gold|truth|target|class|correct"
    r"|match|dupl|similar|useful|helpful|quality|predict|prob(?!lem)|confiden|weight|rank|order|position"
    r"|index|unnamed|serial|fold|split|ids?(?:_|$)|^[\d_]*$"
    r"|(?:^|_)(?:y|i|n|no|nr|num|number|idx|row|line|level|seq|key|q?rels?|conf|pred|good|bad|pos"
    r"|neg|positive|negative|selected|clicked|train|test|م)[\d_]*$"
    r"|تصنيف|صلة|صله|درجة|تقييم|رقم|معرف|ترتيب|تسلسل|وزن|ثقة"
)
_ROLES = {simplify(title) for role, others in TITLES.items() for title in (role, *others)}


def facts_of(cells: Cells, source: str, line: int | None) -> dict[str, float]:
    """The facts of one row.

    A word gives NaN and an ambiguous number gives infinity, and `numeric_facts` later decides what
    to do with those.
    """
    facts = {}
    for title, text in cells.items():
        if (name := _fact_name(title)) and text.lower() not in BLANKS:
            facts[name] = _value(name, text)
            if not math.isfinite(facts[name]) and _DECLARED.match(snake_case(title)):
                message = f"the fact {name} is {text[:40]!r}; write it like 1250.5, yes or no"
                raise InputError(message, source, line)
    return facts


def _value(name: str, text: str) -> float:
    """Parse a fact. Votes are whole numbers, so both 1,250 and 1.250 mean 1250 there."""
    number, count = number_in(text), count_in(text)
    if name == "votes" and count is not None:
        return float(count)
    if math.isnan(number) and count is not None:
        return math.inf if _TWO_MEANINGS.fullmatch(text) else float(count)
    return number


def numeric_facts(facts: Sequence[Mapping[str, float]], source: str) -> list[Mapping[str, float]]:
    """Drop the columns that hold mostly words. In the others, unreadable values become missing."""
    if not any(facts):
        return list(facts)
    filled = Counter(name for each in facts for name in each)
    if len(filled) > limits.FACTS:
        message = f"there are over {limits.FACTS:,} other columns or keys; keep those that matter"
        raise InputError(message, source)
    unclear = [(n, v) for each in facts for n, v in each.items() if not math.isfinite(v)]
    if not unclear:
        return list(facts)
    worded = Counter(name for name, value in unclear if math.isnan(value))
    text = {name for name, count in worded.items() if 2 * count > filled[name]}
    for name, count in Counter(name for name, _ in unclear).items():
        if name not in text or name in FACT_ROLES:
            unread = plural(count, f"value of {name} is", f"values of {name} are")
            warn(f"{source}: {unread} not read; write values like 1250.5, yes or no")
    return [{n: v for n, v in each.items() if n not in text and math.isfinite(v)} for each in facts]


def may_leak(title: str) -> bool:
    """Whether a column with this title is ignored, because it may give away the labels."""
    name = snake_case(title)
    return not _DECLARED.match(name) and bool(_MAY_LEAK.search(name))


def title_of_fact(fact: str) -> str:
    """The title of a column that is read back as this fact."""
    plain = fact in FACT_ROLES or (
        simplify(fact) not in _ROLES and _fact_name(OTHER + fact) == fact
    )
    return fact if plain else PREFIX + fact


@lru_cache(maxsize=4096)
def _fact_name(title: str) -> str | None:
    if not title.startswith(OTHER):
        return title if title in FACT_ROLES else None
    name = snake_case(title)
    if _DECLARED.match(name):
        return _DECLARED.sub("", name)
    return None if may_leak(name) or simplify(name) in _ROLES else name
