"""Reading term lists: the shipped ones, and users' own."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from cqarank.errors import InputError, some, suggest, warn
from cqarank.storage.cache import files_key
from cqarank.storage.encodings import Encodings, encodings_for
from cqarank.storage.reading import PathLike
from cqarank.storage.shipped import LEXICONS
from cqarank.storage.transactions import finish_saves
from cqarank.terminology.lexicon import GRAMMAR, UNCLASSIFIED, Lexicon
from cqarank.terminology.opposites import (
    OppositeRow,
    merged_opposites,
    read_opposite_rows,
    read_shipped_opposites,
)
from cqarank.terminology.sheets import (
    TermRow,
    is_opposites_table,
    read_shipped_rows,
    read_term_rows,
)
from cqarank.text.linguistic.filler import in_formula, stop_words
from cqarank.text.linguistic.languages import NAMES, foreign_code
from cqarank.text.normalise import fold_all, normalise
from cqarank.text.tokens import tokenise
from cqarank.threads import Language

SHIPPED_TERMS = LEXICONS / "terms"
SHIPPED_NEGATION = SHIPPED_TERMS / "negation.csv"
"""It is loaded even when the shipped lists are replaced, since negation is not medical."""
SHIPPED_OPPOSITES = SHIPPED_TERMS / "opposites.csv"
"""It is loaded unless a folder that replaces the shipped lists has its own table of opposites."""
SHIPPED_WARNINGS = LEXICONS / "warnings.csv"
COMPLETE_MARK = "REPLACES-SHIPPED.md"
"""A folder that holds a file of this name replaces the shipped lists instead of adding to them."""

_SUFFIXES = (".csv", ".tsv", ".xlsx", ".txt", ".gz")
_STOP_LIST = re.compile("stop[ _-]?(word|list)s?", re.IGNORECASE)
_FILLER_SHARE, _FEWEST_FILLERS = 0.4, 5
_FIRST_RELEASE_CUES = ("cue_no", "cue_between", "cue_or")


def load_lexicon(
    paths: Sequence[PathLike] = (), encoding: Encodings = None, language: Language | None = None
) -> Lexicon:
    """Load the shipped concepts and those of these files and folders. Results are cached by
    content.

    A language other than Arabic and English has only the files' names for that language.
    """
    foreign, given = foreign_code(language), [Path(path) for path in paths]
    if not (given or foreign):
        return _shipped()
    for folder in filter(Path.is_dir, given):
        finish_saves(folder)
    complete = [path for path in given if path.is_dir() and any(path.rglob(COMPLETE_MARK))]
    named = encodings_for(given, encoding)
    shipped = term_list_files(SHIPPED_TERMS)
    if complete:
        own = any(
            is_opposites_table(file, named) for path in complete for file in term_list_files(path)
        )
        shipped = (SHIPPED_NEGATION,) if own else (SHIPPED_NEGATION, SHIPPED_OPPOSITES)
    groups = (() if foreign else shipped, *map(term_list_files, given))
    lexicon = _load(groups, named, files_key(*chain(*groups)), foreign, is_copy=bool(complete))
    if given and foreign and not any(lexicon.names + lexicon.opposites.names):
        message = f"no term here is in {NAMES[foreign].title()}; put them in a column `{foreign}`"
        raise InputError(message, given[0])
    return lexicon


def upgrade_lexicon(stored: Lexicon) -> Lexicon:
    """Upgrade a lexicon that an earlier release stored.

    It gets the shipped opposites. One of release 0.1.0 also gets the shipped negation, and its own
    cues move behind those. No term changes its number, by which models and indexes refer to it.
    """
    if stored.language:
        return stored
    lexicon = replace(stored, opposites=_shipped().opposites)
    negation = _load(((SHIPPED_NEGATION,),), (), "")
    if not set(negation.ids).isdisjoint(stored.ids):
        return lexicon
    old = [number for number, concept in enumerate(stored.ids) if concept in _FIRST_RELEASE_CUES]
    cues = Lexicon(
        [stored.ids[number] for number in old],
        [stored.categories[number] for number in old],
        np.full(len(old), -1),
        [stored.names[number] for number in old],
    )
    names = ["" if number in old else names for number, names in enumerate(stored.names)]
    return replace(lexicon, names=names).followed_by(negation).followed_by(cues)


@lru_cache(maxsize=2)
def with_shipped_warnings(lexicon: Lexicon) -> Lexicon:
    """The lexicon with the cues for warnings added.

    Rankers do not use these cues, which would hide terms such as "allergy" from them.
    """
    if lexicon.language:
        return lexicon
    return _load(((SHIPPED_WARNINGS,),), (), "").followed_by(lexicon)


@cache
def _shipped() -> Lexicon:
    return _load((term_list_files(SHIPPED_TERMS),), (), "")


def term_list_files(path: Path) -> tuple[Path, ...]:
    """The term lists in a folder, at any depth, or the path itself if it is a file."""
    if not path.is_dir():
        return (path,)
    # Excel leaves a "~$" file beside a workbook that is open.
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in _SUFFIXES and not file.name.startswith((".", "~$"))
    ]
    if not files:
        raise InputError("this folder holds no term list; add a .csv, .tsv or .xlsx file", path)
    return tuple(files)


@lru_cache(maxsize=4)
def _load(
    groups: tuple[tuple[Path, ...], ...],
    encoding: tuple[str, ...],
    _content: str,
    foreign: str = "",
    *,
    is_copy: bool = False,
) -> Lexicon:
    concepts: dict[str, TermRow] = {}
    tables = []
    for files in groups:
        own: dict[str, TermRow] = {}
        additions = []
        for file in files:
            if opposites := _opposites_of(file, encoding, foreign):
                tables.append(opposites)
                continue
            for row in _terms_of(file, encoding, foreign):
                if row.adds_to:
                    additions.append(row)
                else:
                    own[row.id] = _merged(own[row.id], row) if row.id in own else row
        if concepts and not is_copy:
            _warn_of_dropped_names(own.values(), concepts)
        for row in own.values():
            if (old := concepts.pop(row.id, None)) and not row.category:
                own[row.id] = row._replace(
                    category=old.category, broader=row.broader or old.broader
                )
        for row in additions:
            own[row.adds_to] = _with_names_of(row, ChainMap(own, concepts))
            concepts.pop(row.adds_to, None)
        concepts = own | concepts
    rows = sorted(concepts.values(), key=_precedence)
    return Lexicon(
        [row.id for row in rows],
        [row.category or UNCLASSIFIED for row in rows],
        np.array(_broader_numbers(rows), dtype=np.int64),
        [row.names for row in rows],
        foreign,
        merged_opposites(tables),
    )


def _with_names_of(addition: TermRow, concepts: Mapping[str, TermRow]) -> TermRow:
    """The concept that a row adds to, with that row's names after its own."""
    if not (concept := concepts.get(addition.adds_to)):
        remedy = suggest(addition.adds_to, concepts)
        message = f"no concept has the id {addition.adds_to!r}; {remedy}"
        raise InputError(message, addition.file, addition.line)
    names = dict.fromkeys(f"{concept.names}|{addition.names}".split("|"))
    return concept._replace(names="|".join(filter(None, names)))


def _warn_of_dropped_names(rows: Iterable[TermRow], earlier: Mapping[str, TermRow]) -> None:
    """Warn, once for each file, of rows that replace a shipped concept and lack names of it."""
    by_file: dict[Path, list[tuple[TermRow, list[str]]]] = {}
    for row in rows:
        if (old := earlier.get(row.id)) and _is_shipped(old.file):
            kept = normalise(row.names).split("|")
            if dropped := [name for name in old.names.split("|") if normalise(name) not in kept]:
                by_file.setdefault(row.file, []).append((row, dropped))
    for file, ((row, dropped), *others) in by_file.items():
        lines = [other.line for other, _ in others]
        warn(
            f"{file}, line {row.line}: this row replaces the shipped concept {row.id}, which loses "
            f"the names {some(dropped, 3)}; to add names instead, put {row.id} in a column adds_to"
            + f" (also on line {some(lines)})"
            * bool(lines)
        )


def _precedence(row: TermRow) -> tuple[bool, ...]:
    """The sort key that decides which concept gets a name that several have.

    Concepts with a category come first, then those without, then cues, and last the cues of 0.1.0.
    """
    return row.id in _FIRST_RELEASE_CUES, row.category in GRAMMAR, not row.category


def _is_shipped(file: Path) -> bool:
    return file.is_relative_to(SHIPPED_TERMS) or file == SHIPPED_WARNINGS


def _opposites_of(file: Path, encoding: Encodings, foreign: str) -> list[OppositeRow]:
    if _is_shipped(file) and not foreign:
        return read_shipped_opposites(file) if file == SHIPPED_OPPOSITES else []
    return read_opposite_rows(file, encoding, foreign) if is_opposites_table(file, encoding) else []


def _terms_of(file: Path, encoding: Encodings, foreign: str) -> list[TermRow]:
    if _is_shipped(file) and not foreign:
        return read_shipped_rows(file)
    named = _STOP_LIST.search(file.name) or _STOP_LIST.fullmatch(file.parent.name)
    if not named and not _are_filler(rows := read_term_rows(file, encoding, foreign)):
        return rows
    warn(f"{file} is left out, as it lists stop words or greetings; remove it from the term lists")
    return []


def _are_filler(rows: list[TermRow]) -> bool:
    """Whether the rows look like a list of stop words or greetings, and not of terms."""
    if any(row.category or not row.names for row in rows):
        return False
    words = tokenise(row.names for row in rows[:1000])
    stop = np.array([word in stop_words() for word in fold_all(words.vocabulary)], dtype=bool)
    fillers = np.count_nonzero(words.keep(~(stop[words.ids] | in_formula(words))).sizes == 0)
    return bool(fillers >= max(_FEWEST_FILLERS, _FILLER_SHARE * len(words)))


def _merged(first: TermRow, second: TermRow) -> TermRow:
    """Merge two rows with one id, which is allowed only in a list without categories."""
    if first.category or second.category:
        message = f"the id {first.id!r} is also at {first.file.name}, line {first.line}; rename one"
        raise InputError(message, second.file, second.line)
    return first._replace(names=f"{first.names}|{second.names}")


def _broader_numbers(rows: list[TermRow]) -> list[int]:
    numbers = {"": -1} | {row.id: number for number, row in enumerate(rows)}
    for row in rows:
        if row.broader not in numbers:
            remedy = suggest(row.broader, filter(None, numbers))
            raise InputError(f"no concept has the id {row.broader!r}; {remedy}", row.file, row.line)
    broader = [numbers[row.broader] for row in rows]
    for number, row in enumerate(rows):
        seen, above = set(), broader[number]
        while above >= 0 and above not in seen:
            seen.add(above)
            above = broader[above]
        if number in seen:
            message = f"{row.id!r} is broader than itself; empty one `broader` cell in the cycle"
            raise InputError(message, row.file, row.line)
    return broader
