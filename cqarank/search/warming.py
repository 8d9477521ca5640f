"""The start-up that members share, done before a clock runs so that the first is not charged."""

import warnings
from contextlib import suppress

import numpy as np

from cqarank.errors import InputError
from cqarank.rankers.base import Ranker
from cqarank.rankers.bases.terms import TaggingRanker
from cqarank.rankers.bases.topical import TopicalRanker, vocabulary_weights
from cqarank.rankers.given.service import RerankService
from cqarank.rankers.given.trained import open_parts
from cqarank.rankers.latent.qa2vec import Qa2Vec
from cqarank.rankers.portable import is_described
from cqarank.terminology.files import load_lexicon
from cqarank.terminology.tagger import tagged
from cqarank.text.analysers import DEFAULT_ANALYSER, Analyser, analysed
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Labels, Part, Threads

_REHEARSED_THREADS = 2


def warm_up(member: Ranker, threads: Threads) -> None:
    """This program's own functions and classes get the real input only."""
    for part in filter(is_described, open_parts(member)):
        # A service would be sent its texts twice.
        if not part.combines and not isinstance(part, RerankService):
            _analyse(part, part.text_of(threads))
            _rehearse(part, threads)


def _analyse(ranker: Ranker, text: Threads) -> None:
    """The stems, the word weights and the terms."""
    analyser: Analyser = getattr(ranker, "analyser", DEFAULT_ANALYSER)
    parts: list[Part] = ["query", getattr(ranker, "field", "question")]
    if isinstance(ranker, TopicalRanker | Qa2Vec):
        vocabulary_weights(text, WordWeights.learn(text, analyser))
    for part in parts:
        analysed(text, analyser).part(part).bags  # noqa: B018
        if isinstance(ranker, TaggingRanker):
            tagged(text, load_lexicon(ranker.lexicon, ranker.encodings, text.language), part)


def _rehearse(ranker: Ranker, threads: Threads) -> None:
    """A run on a few threads loads whatever libraries, lists and models it needs."""
    few = threads.take(np.flatnonzero(threads.pairs.sizes)[:_REHEARSED_THREADS])
    made_up = Labels(np.arange(len(few.pairs)) % 2, np.ones(len(few.pairs)))
    understudy = ranker.uncached()
    if hasattr(understudy, "corpus"):
        understudy.corpus = ()
    # A fault that is not just the sample's will show in the real run.
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        understudy.fit(few).learn(few, made_up).score(few)
