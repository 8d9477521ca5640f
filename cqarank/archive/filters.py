"""Conditions on a post's fields, such as tags=diabetes or votes>=3."""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from cqarank.archive.store import Store
from cqarank.arrays import Bools, Floats, Ints
from cqarank.errors import InputError, suggest, warn
from cqarank.formats.forums.post_fields import parse_id, parse_votes, split_tags
from cqarank.formats.forums.posts import Post
from cqarank.formats.tabular.columns import snake_case
from cqarank.formats.tabular.dates import parse_date
from cqarank.formats.tabular.values import (
    canonical_id,
    cell_text,
    parse_yes_no,
    quantity_in,
    without_separators,
)
from cqarank.text.hashing import hash_words
from cqarank.text.normalise import normalise

Where = str | Sequence[str] | Mapping[str, Any]
"""Conditions as `--where` takes them, or a mapping from each field to its allowed values."""

_NAMED = ("tags", "id", "url", "author")
# A post has a term under this name for each of its extra fields, whatever the value.
_HAS_FIELD = "="
_REMEDIES = {
    "votes": "write a whole number",
    "answers": "write a whole number",
    "created": "write it like 2024, 2024-01 or 2024-01-31",
    "accepted": "write yes or no",
}
_CONDITION = re.compile(r"\s*+(\w[\w. -]*+)\s*+(>=|<=|!=|==?|>|<)(.*)", re.DOTALL)
_MOST_VALUES, _POSTS_AT_ONCE = 1_000, 2_000
_NUMBERS: WeakKeyDictionary[Store, dict[str, tuple[Ints, Floats]]] = WeakKeyDictionary()


class Condition(NamedTuple):
    field: str
    sign: str
    values: list[str]
    """A post meets the condition if any one of these values does."""

    def passed(self, store: Store, facts: Any, blocks: int) -> Bools:
        """Return a mask of the rows that meet the condition."""
        if self.sign == "!=":
            return ~self._replace(sign="=").passed(store, facts, blocks)
        passed = np.zeros(len(facts), dtype=bool)
        if self.field == "id":
            passed[list(store.rows_of(map(parse_id, self.values)).values())] = True
        elif self.field in _NAMED:
            passed[rows_with(store, self.field, self.values, blocks)] = True
        elif self.field not in _REMEDIES:
            passed[self._rows_by_field(store, blocks)] = True
        else:
            for value in self.values:
                passed |= self._compared(facts[self.field], *self._range(value))
        return passed

    def _rows_by_field(self, store: Store, blocks: int) -> Ints:
        """Find the rows that meet a condition on an extra column, which has no role."""
        if self.sign == "=" and len(rows := rows_with(store, self.field, self.values, blocks)):
            return rows
        having = rows_with(store, _HAS_FIELD, [self.field], blocks)
        if not len(having) and self.field not in (kept := store.layout().fields):
            remedy = suggest(self.field, [*_NAMED, *_REMEDIES, *kept])
            raise InputError(f"a post has no field {self.field[:40]!r}; {remedy}")
        if self.sign == "=":
            return having[:0]
        bounds = np.array(list(map(quantity_in, self.values)))
        if np.isnan(bounds).any():
            raise InputError(f"only numbers have an order; compare {self.field} with = or !=")
        numbers = _numbers(store, self.field, having)
        if np.isnan(numbers).any():
            # A server's visitor may read this warning, so it must not quote a kept value.
            warn(f"the posts whose {self.field} is not a number are left out; write it like 1200")
        return having[np.any([self._compared(numbers, each, each) for each in bounds], axis=0)]

    def _compared(self, values: Any, first: Any, last: Any) -> Any:
        if self.sign == "=":
            return (values >= first) & (values <= last)
        compare = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
        return compare[self.sign](values, first if self.sign in (">=", "<") else last)

    def _range(self, text: str) -> tuple[Any, Any]:
        """Return the first and last value that the text covers: a date covers all its seconds."""
        try:
            if self.field == "accepted":
                return (parse_yes_no(text, "", "", None),) * 2
            if self.field != "created":
                return (parse_votes(text),) * 2
            start = np.datetime64(
                text if re.fullmatch(r"\d{4}(-\d\d)?", text) else parse_date(text)
            )
        except ValueError:
            message = f"{self.field} cannot be {text[:40]!r}; {_REMEDIES[self.field]}"
            raise InputError(message) from None
        return start, (start + 1).astype("M8[s]") - 1


def parse_conditions(where: Where) -> list[Condition]:
    if isinstance(where, Mapping):
        listed = {k: v if isinstance(v, list | tuple) else [v] for k, v in where.items()}
        if any(isinstance(each, Mapping | list) for v in listed.values() for each in v):
            raise InputError('a condition is a value, or a text such as "votes>=3"')
        conditions = [Condition(k, "=", list(map(cell_text, v))) for k, v in listed.items()]
    else:
        conditions = list(map(_parse, [where] if isinstance(where, str) else where))
    conditions = list(map(_checked, conditions))
    if sum(len(each.values) or 1 for each in conditions) > _MOST_VALUES:
        raise InputError(f"the conditions have over {_MOST_VALUES:,} values; give fewer")
    return conditions


def why_none_meets(conditions: Sequence[Condition], facts: Any) -> str:
    """Say why no post meets the conditions. The index may lack a field altogether."""
    posts = facts[facts["live"]]
    for field in (condition.field for condition in conditions):
        if field in _REMEDIES:
            values = posts[field]
            absent = np.isnan(values) if field in ("created", "votes") else values == 0
            if absent.all():
                role = "answer" if field == "answers" else field
                return (
                    f"no post has the field {field}, so none was searched; if the forum has it, "
                    f"index again with --column {role}=TITLE, giving that column's title"
                )
    return "no post meets the conditions, so none was searched; check their values"


def condition_terms(post: Post) -> list[str]:
    """List the terms under which a post is indexed, so that conditions can find it."""
    named = [("url", post.url), ("author", post.author), *(("tags", tag) for tag in post.tags)]
    named += [("answer_id", each) for each in row_ids(post)]
    named += [*post.fields, *((_HAS_FIELD, name) for name, _ in post.fields)]
    return list(dict.fromkeys(_label(field, value) for field, value in named if value))


def row_ids(post: Post) -> list[str]:
    """List the ids by which an update may name the post, besides the post's own id."""
    return [post.opening, *(answer.id for answer in post.answers)]


def rows_with(store: Store, field: str, values: Sequence[str], blocks: int) -> Ints:
    """The rows that have any of the values, by their `condition_terms`."""
    return store.postings(hash_words([_label(field, value) for value in values]), blocks).rows


def _numbers(store: Store, field: str, rows: Ints) -> Floats:
    """Read those rows' values of a field as numbers. The last result for each field is cached."""
    known = _NUMBERS.setdefault(store, {})
    if field not in known or not np.array_equal(known[field][0], rows):
        parts = np.array_split(rows, len(rows) // _POSTS_AT_ONCE + 1)
        texts = (dict(post.fields).get(field, "") for part in parts for post in store.posts(part))
        known[field] = rows, np.fromiter(map(quantity_in, texts), float, len(rows))
    return known[field][1]


def _label(field: str, value: str) -> str:
    is_exact = field in ("url", "answer_id", _HAS_FIELD)
    if not is_exact:
        value = normalise(value if field == "tags" else canonical_id(without_separators(value)))
    return f"{field} {value}"


def _parse(text: object) -> Condition:
    if not (isinstance(text, str) and (found := _CONDITION.fullmatch(text))):
        raise InputError(
            f"{str(text)[:40]!r} is no condition; write it like tags=asthma or votes>=3"
        )
    return Condition(found[1], found[2].replace("==", "="), found[3].split("|"))


def _checked(condition: Condition) -> Condition:
    field = snake_case(condition.field)
    field = "tags" if field == "tag" else field
    if field in _NAMED and condition.sign not in ("=", "!="):
        raise InputError(f"the field {field} has no order; compare it with = or !=")
    values = [value.strip() for value in condition.values]
    if field == "tags":
        # No tag holds a separator, so a value with one is a list, as in the archive's own column.
        values = [tag for value in values for tag in split_tags(value)]
    return Condition(field, condition.sign, values)
