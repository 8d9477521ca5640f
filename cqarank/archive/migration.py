"""Converting indexes of formats 1 and 2: their posts are indexed again, with their settings."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from cqarank.archive.building import fill, stored_embeddings
from cqarank.archive.folder import WHAT, store_file
from cqarank.archive.model import Choices, ForumModel
from cqarank.archive.store import Store
from cqarank.arrays import Ints
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.posts import Answer, Post
from cqarank.formats.forums.visible_text import without_markup
from cqarank.storage.folders import load_folder
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.lexicon import Lexicon
from cqarank.text.analysers import Analyser


def converted(folder: Path) -> Store:
    """The index in today's form, in memory."""
    store = Store(None, folder)
    if file := store_file(folder):
        with closing(Store(file, folder)) as old:
            _fill_from_format_2(store, old)
    else:
        _fill_from_format_1(store, folder)
    return store


@dataclass(frozen=True)
class _Settings:
    choices: Choices
    lexicon: Lexicon


def _fill_from_format_2(store: Store, old: Store) -> None:
    def settings(model: dict[str, Any]) -> dict[str, Any]:
        choices = {
            "analyser": model["vectors"]["weights"]["analyser"],
            "seed": model["vectors"]["seed"],
            "language": model["language"]["code"],
            "stop_words": model["language"]["stop_words"],
            "embeddings": model["dense"] and model["dense"]["model_"],
            # Format 2 did not record whether the terms were the user's, so they are kept.
            "own_terms": True,
        }
        return {"choices": choices, "lexicon": model["lexicon"]}

    with old.transaction():
        kept = old.setting("model", _Settings, settings)
        rows = np.sort([row for (row,) in old.database.execute("SELECT row FROM ids")])
        posts = old.posts(rows)
        model = ForumModel.fit(posts, kept.choices, lambda _: kept.lexicon)
        embedded = stored_embeddings(old, rows, posts, model)
    fill(store, posts, model, embedded)


@dataclass(frozen=True)
class _Strings:
    utf8: Ints
    offsets: Ints

    def decoded(self) -> list[str]:
        utf8 = self.utf8.data
        return [str(utf8[start:end], "utf-8") for start, end in pairwise(self.offsets.tolist())]


@dataclass(frozen=True)
class _Weights:
    analyser: Analyser
    size: int
    vocabulary: _Strings
    offsets: Any
    rows: Any
    weights: Any


@dataclass(frozen=True)
class _Pairs:
    ids: _Strings
    questions: _Strings
    answers: _Strings
    index: _Weights


def _fill_from_format_1(store: Store, folder: Path) -> None:
    """Format 1 holds the pairs and BM25's weights. The weights are no longer needed."""
    old = load_folder(_Pairs, folder, WHAT)
    questions, answers = (
        map(without_markup, each.decoded()) for each in (old.questions, old.answers)
    )
    rows = zip(_as_read_today(old.ids.decoded()), questions, answers, strict=True)
    posts = [Post(name, "", asked, (Answer(text),) if text else ()) for name, asked, text in rows]
    choices = Choices(old.index.analyser)
    fill(store, posts, ForumModel.fit(posts, choices, partial(load_lexicon, (), None)))


def _as_read_today(ids: list[str]) -> list[str]:
    """Spell the ids as they are read now: 7.0 becomes 7, unless the index has both."""
    spellings = Counter(map(parse_id, ids))
    return [parse_id(name) if spellings[parse_id(name)] == 1 else name for name in ids]
