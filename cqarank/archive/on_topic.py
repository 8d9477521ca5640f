"""Whether a forum covers a question's subject, even if no post answers it.

It does if one post says nearly the same. It also does if the question uses the forum's typical
words and several posts are near it. Nearness alone is not enough, since chance matches are nearer
in some archives than in others.

Short questions about different drugs look alike, so the forum must also know the drug or disease
that a short question names.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np

from cqarank.archive.model import ForumModel
from cqarank.archive.retrieval import WordCounts
from cqarank.arrays import Floats, Ints
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.medical.terms import Terms
from cqarank.rankers.words.coverage import Coverage
from cqarank.terminology.tagger import tagged, words_in
from cqarank.text.analysers import analyse
from cqarank.text.linguistic.frequencies import general_frequencies
from cqarank.threads import Threads

LEAST_SUPPORT = 0.022
"""It lets through 2% of the off-topic questions in experiments/on_topic.py's first trial."""

_MOST_NEIGHBOURS = 20
# The best chance match grows as sqrt(log posts), so the bar for one near post does too. The bar
# stops rising at `_SAME_QUESTION`, a similarity that chance never reaches.
_ABOVE_CHANCE, _SAME_QUESTION = 0.28, 0.8
# A word counts as half typical if it is this many times commoner here than in the language.
_TYPICAL_RATIO = 5
# One shared word says little if the forum lacks others of the question. The most typical word is
# then discounted, by half in a forum of this many posts, and by more in a smaller one.
_FEW_POSTS = 100
_WORDS_A_CONTENT_WORD, _UNLISTED_WORD = 2, 1e-7
# A longer question tells a story, in which a term is one fact among others.
_SHORT_QUESTION, _SUBJECTS = 12, ("drug", "disease")


class Nearest(NamedTuple):
    """One question's retrieved posts, as a part of the threads of several questions."""

    threads: Threads
    readings: range
    """The question's own threads: one for each way in which it was read."""

    @property
    def pairs(self) -> slice:
        return slice(
            *self.threads.pairs.offsets[[self.readings.start, self.readings.stop]].tolist()
        )


def lacks_subject(model: ForumModel, nearest: Nearest, counts: WordCounts, known: Ints) -> bool:
    """Whether a short question names drugs or diseases, and the forum has none of them.

    The forum has one if its concept is among `known`, or if all its words occur in the posts.
    """
    if len(counts.words) > _SHORT_QUESTION:
        return False
    lexicon, readings = model.lexicon, nearest.readings
    mentions = tagged(nearest.threads, lexicon, "query")
    own = (mentions.rows >= readings.start) & (mentions.rows < readings.stop) & ~mentions.negated
    subjects = mentions.keep(own & lexicon.of_category(*_SUBJECTS)[mentions.concepts])
    named = set(subjects.concepts.tolist())
    if not named or not named.isdisjoint(known.tolist()):
        return False
    words = words_in(nearest.threads, "query").lists()
    places = zip(subjects.rows, subjects.starts, subjects.lengths, strict=True)
    names = [" ".join(words[row][start : start + length]) for row, start, length in places]
    found = set(compress(counts.words, counts.found))
    stems = analyse(names, model.choices.analyser, model.language).lists()
    return not any(map(found.issuperset, stems))


def is_on_topic(model: ForumModel, nearest: Nearest, counts: WordCounts) -> bool:
    return support(model, nearest, counts) >= LEAST_SUPPORT


def support(model: ForumModel, nearest: Nearest, counts: WordCounts) -> float:
    """How strongly the forum covers the question, from 0 to 1."""
    pairs = nearest.pairs
    if pairs.start == pairs.stop or not counts.words:
        return 0.0
    vectors, coverage, concepts = (
        model.member(cls).score(nearest.threads).scores[pairs] for cls in (Qa2Vec, Coverage, Terms)
    )
    chance, covered = np.log(max(counts.posts, 10)), np.sqrt(coverage)
    if np.minimum(vectors, covered).max() >= min(_ABOVE_CHANCE * np.sqrt(chance), _SAME_QUESTION):
        return 1.0
    neighbours = int(np.clip(np.sqrt(counts.posts) / 4, 1, _MOST_NEIGHBOURS))
    nearness = np.sort(0.7 * vectors + 0.2 * covered + 0.1 * concepts)[-neighbours:]
    return float(
        _typical_share(model, counts) * np.sqrt(max(nearness.sum() / neighbours, 0)) / chance
    )


def _typical_share(model: ForumModel, counts: WordCounts) -> float:
    """The share of the question's words that are typical of the forum."""
    expected = counts.posts * _everyday_shares(model, counts.words)
    own = counts.found / (counts.found + _TYPICAL_RATIO * expected)
    doubt = 0 if counts.found.all() else _FEW_POSTS / (_FEW_POSTS + counts.posts)
    return float((own.sum() - doubt * own.max()) / len(own))


def _everyday_shares(model: ForumModel, words: list[str]) -> Floats:
    """Estimate the share of posts that would have each word, in a forum on everyday topics."""
    weights = model.vectors.weights
    frequencies = general_frequencies(words, weights.analyser, weights.language)
    words_a_post = weights.statistics.mean_length * _WORDS_A_CONTENT_WORD
    return -np.expm1(-words_a_post * (frequencies + _UNLISTED_WORD))
