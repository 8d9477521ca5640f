from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cqarank.arrays import Floats
from cqarank.errors import warn
from cqarank.formats.corpora import read_pairs
from cqarank.progress import track
from cqarank.rankers.base import fitted
from cqarank.rankers.bases.latent import ABOUT_EPOCHS, ABOUT_SIZE
from cqarank.rankers.bases.text import ABOUT_FIELD, TextRanker
from cqarank.rankers.bases.topical import vocabulary_weights
from cqarank.rankers.latent.embedding import TextEmbedder
from cqarank.rankers.latent.qa_vectors import EPOCHS, MOST_PAIRS, SIZE, QaVectors
from cqarank.rankers.latent.training_pairs import as_threads
from cqarank.rankers.options import option
from cqarank.text.analysers import analysed
from cqarank.text.word_weights import WordWeights
from cqarank.threads import Field, Threads

_PAIRS_AT_ONCE = 4_096
# With this many training pairs, the ranker's reliability is one half.
_HALF_TRUSTED_PAIRS = 1_000


@dataclass(eq=False, kw_only=True)
class Qa2Vec(TextRanker):
    """The cosine of word vectors trained to bring each question near its own answer."""

    kind = "qa2vec"

    field: Field = option("both", ABOUT_FIELD)
    corpus: tuple[Path, ...] = option((), "Background text to learn from too; repeat for more")
    limit: int = option(MOST_PAIRS, "The most pairs to train on; more are sampled", 1)
    size: int = option(SIZE, ABOUT_SIZE, 1, 2_000)
    epochs: int = option(EPOCHS, ABOUT_EPOCHS, 0, 1_000)
    seed: int = option(0, "Seeds the training", 0, 2**31 - 1)

    vectors_: QaVectors = fitted()

    @property
    def pairs_(self) -> int:
        """How many distinct pairs it learned from: 0 if there were too few."""
        return self.vectors_.pairs

    @property
    def reliability(self) -> float:
        return self.pairs_ / (self.pairs_ + _HALF_TRUSTED_PAIRS)

    def share_analysis(self, threads: Threads) -> None:
        super().share_analysis(threads)
        vocabulary_weights(threads, WordWeights.learn(threads, self.analyser))

    def _fit(self, threads: Threads) -> None:
        pairs = track(read_pairs(self.corpus, self.encodings), "Reading the corpus")
        if background := as_threads(pairs, self.limit):
            threads = Threads(threads.items + background.items, language=threads.language)
        self.vectors_ = QaVectors.learn(
            threads, self.analyser, self.size, self.epochs, self.limit, self.seed
        )
        if self.limit in (self.pairs_, len(background.pairs)):
            warn(f"qa2vec learns from a sample of {self.limit:,} pairs; raise `limit` to use more")

    def _score(self, threads: Threads) -> Floats:
        text, scores = analysed(threads, self.analyser), np.zeros(len(threads.pairs))
        weights = vocabulary_weights(threads, self.vectors_.weights)
        embedder = TextEmbedder(weights, self.vectors_.word_vectors(text.vocabulary))
        asked = embedder.texts(text.queries)
        for start in range(0, len(scores), _PAIRS_AT_ONCE):
            rows = slice(start, start + _PAIRS_AT_ONCE)
            questions = text.tokens.take(text.rows.questions[rows])
            answers = text.tokens.take(text.rows.answers[rows])
            if self.field == "both":
                offered = embedder.pairs(questions, answers)
            else:
                offered = embedder.texts(questions if self.field == "question" else answers)
            own = asked[threads.pairs.thread_of[rows]]
            scores[rows] = np.einsum("ij,ij->i", own, offered, dtype=float)
        return scores
