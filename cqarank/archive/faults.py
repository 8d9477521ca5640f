"""What is visibly wrong with an index, judged from a sample of its posts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cqarank.archive.model import ForumModel, as_candidate
from cqarank.arrays import spans
from cqarank.errors import plural, some
from cqarank.formats.forums.layout import Layout
from cqarank.formats.forums.post_columns import column_option
from cqarank.formats.forums.posts import Post
from cqarank.terminology.tagger import tag
from cqarank.text.analysers import analyse
from cqarank.text.linguistic.detection import has_arabic, is_arabic_or_english, other_language
from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.text.linguistic.languages import NAMES, foreign_code
from cqarank.text.tokens import tokenise
from cqarank.threads import Language

_MARKUP = re.compile(
    r"</[a-z][\w:-]{0,20}>|\[/[a-z_*]{1,20}(?::\w{1,12})?\]|&(?:[a-z]{2,8}|#x?[\da-f]{2,6});"
    r"|\]\(https?://|\{\{[^{}\n]{1,40}\}\}",
    re.IGNORECASE,
)
_MOST_WORDS, _FEWEST_POSTS, _SHORTEST_WORD = 20, 3, 3
# A word is typical of the forum if it is `_TYPICAL_RATIO` times commoner there than in the
# language. A word that the language's list lacks still gets a small frequency.
_TYPICAL_RATIO, _UNLISTED_WORD = 20, 1e-7


class Fault(NamedTuple):
    kind: str
    """One of "columns", "markup", "language" and "answers"."""
    message: str
    """What is wrong, and what to do about it."""


def faults_of(posts: Sequence[Post], layout: Layout, model: ForumModel) -> list[Fault]:
    return [*_columns(layout), *_markup(posts), *_language(posts, model), *_answers(posts)]


def unlisted_words(posts: Sequence[Post], model: ForumModel) -> dict[str, int]:
    """Find the forum's typical words that no term covers, and count the posts that have each."""
    words = tokenise([as_candidate(post).question for post in posts])
    mentions, free = tag(words, model.lexicon), np.ones(len(words.ids), bool)
    free[spans(words.offsets[mentions.rows] + mentions.starts, mentions.lengths)] = False
    analyser, language = model.choices.analyser, model.language
    stems = analyse(words.vocabulary, analyser, language).lists()
    rows_with, forms = defaultdict[str, set[int]](set), defaultdict[str, Counter[str]](Counter)
    for row, number in zip(words.rows[free].tolist(), words.ids[free].tolist(), strict=True):
        word = words.vocabulary[number]
        if stems[number] and word.isalpha() and len(word) >= _SHORTEST_WORD:
            rows_with[stems[number][0]].add(row)
            forms[stems[number][0]][word] += 1
    frequent = [stem for stem, rows in rows_with.items() if len(rows) >= _FEWEST_POSTS]
    counts = np.array([len(rows_with[stem]) for stem in frequent], np.int64)
    expected = len(words.ids) * (general_frequencies(frequent, analyser, language) + _UNLISTED_WORD)
    typical = np.flatnonzero(counts >= _TYPICAL_RATIO * expected)
    keyness = counts[typical] * np.log(counts[typical] / expected[typical])
    best = typical[np.argsort(-keyness, kind="stable")[:_MOST_WORDS]].tolist()
    best.sort(key=lambda n: -counts[n])
    return {forms[frequent[n]].most_common(1)[0][0]: int(counts[n]) for n in best}


def _columns(layout: Layout) -> Iterator[Fault]:
    if not layout.recorded:
        yield Fault("columns", "this index does not record which columns it read; index it again")
    if layout.prose:
        yield Fault(
            "columns",
            f"these columns hold sentences and are not searched: {', '.join(layout.prose)}; "
            "if they belong to the posts, index again with an option such as "
            + " or ".join(column_option(role, layout.prose[0]) for role in ("body", "answer")),
        )
    if unread := [title for title in layout.unread if title not in layout.prose]:
        yield Fault(
            "columns",
            f"these columns were not read: {', '.join(unread)}; "
            "to use one, index again with --column ROLE=TITLE or --field TITLE",
        )


def _markup(posts: Sequence[Post]) -> Iterator[Fault]:
    searched = ((post.id, _MARKUP.search(f"{post.question}\n{post.answer}")) for post in posts)
    if found := {name: match[0] for name, match in searched if match}:
        yield Fault(
            "markup",
            f"{len(found):,} of {plural(len(posts), 'post')} may have leftover markup, such as "
            f"{some(dict.fromkeys(found.values()), 3)} (ids {some(found, 3)}); "
            "unless the posts are about it, remove it from the export",
        )


def _language(posts: Sequence[Post], model: ForumModel) -> Iterator[Fault]:
    """Arabic and English are analysed together, so neither is wrong for the other."""
    words = tokenise([f"{post.question}\n{post.answer}" for post in posts])
    shown = other_language(words)
    if not shown and len(words.ids) and is_arabic_or_english(words):
        shown = "ar" if has_arabic(words) else "en"
    if shown and foreign_code(Language(shown)) != foreign_code(model.language):
        yield Fault(
            "language",
            f"the posts are read as {NAMES[model.language.code].title()}, but seem to be in "
            f"{NAMES[shown].title()}; index again with --language {shown}",
        )


def _answers(posts: Sequence[Post]) -> Iterator[Fault]:
    if posts and not any(post.answers for post in posts):
        remedy = "if the forum has them, index again with --column answer=TITLE"
        yield Fault("answers", f"no post has an answer; {remedy}")
