from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.latent import ABOUT_EPOCHS, LatentRanker
from cqarank.rankers.latent.documents import Passes
from cqarank.rankers.latent.topics import infer_topics, word_statistics
from cqarank.rankers.options import option
from cqarank.text.tokens import Tokens

_RAREST = 1e-15


@dataclass(eq=False, kw_only=True)
class Lda(LatentRanker):
    """Latent Dirichlet allocation: how far two texts' topic shares overlap.

    The score is the Bhattacharyya coefficient: the sum, over topics, of sqrt(share x share).
    """

    kind = "lda"

    topics: int = option(100, "Topics to learn", 1, 2_000)
    epochs: int = option(5, ABOUT_EPOCHS, 1, 1_000)
    iterations: int = option(20, "Steps of inference for each text", 1, 1_000)
    alpha: float = option(0.1, "Dirichlet prior of a text's topics; lower gives it fewer", 1e-3, 10)

    def _train(self, documents: Tokens) -> Floats:
        from gensim.models import LdaModel

        counts = documents.matrix()
        model = LdaModel(
            num_topics=self.topics,
            id2word=dict(enumerate(documents.vocabulary)),
            alpha=self.alpha,
            eval_every=None,
            random_state=self.seed,
        )

        def word_topics() -> Floats:
            return np.ascontiguousarray(np.maximum(model.expElogbeta.T, _RAREST))

        def inference(rows: list[int], collect_sstats: bool) -> tuple[Floats, Floats]:
            found = word_statistics(counts[rows], word_topics(), self.alpha, self.iterations)
            return np.zeros((len(rows), 0), found.dtype), found.T

        # Gensim runs the online algorithm over row numbers, and calls our faster inference.
        model.inference = inference
        model.update(Passes(range(len(documents)), self.epochs, "Training lda"), passes=self.epochs)
        return word_topics()

    def _embed(self, texts: Tokens) -> Floats:
        return np.sqrt(infer_topics(texts.matrix(), self.vectors_, self.alpha, self.iterations))
