"""Reading the indexes of release 0.1.0: the pairs, and BM25's weights, which are of no more use."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from cqarank.archive.folder import WHAT
from cqarank.archive.model import ForumModel, new_learner
from cqarank.arrays import Ints
from cqarank.formats.forums.html_text import without_markup
from cqarank.formats.forums.post_fields import parse_id
from cqarank.formats.forums.posts import Answer, Post
from cqarank.storage.folders import load_folder
from cqarank.terminology.files import load_lexicon
from cqarank.text.analysers import Analyser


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


def migrated(folder: Path) -> tuple[list[Post], ForumModel]:
    old = load_folder(_Pairs, folder, WHAT)
    questions, answers = (
        map(without_markup, each.decoded()) for each in (old.questions, old.answers)
    )
    rows = zip(_as_read_today(old.ids.decoded()), questions, answers, strict=True)
    posts = [Post(name, "", asked, (Answer(text),) if text else ()) for name, asked, text in rows]
    learner = new_learner(analyser=old.index.analyser)
    return posts, ForumModel.fit(posts, learner, partial(load_lexicon, (), None))


def _as_read_today(ids: list[str]) -> list[str]:
    """The id 7.0 is now 7, unless the index has both."""
    spellings = Counter(map(parse_id, ids))
    return [parse_id(name) if spellings[parse_id(name)] == 1 else name for name in ids]
