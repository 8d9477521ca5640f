from dataclasses import dataclass

import numpy as np

from cqarank.arrays import Floats
from cqarank.rankers.bases.latent import LatentRanker
from cqarank.rankers.options import option
from cqarank.text.similarity import tfidf_weights
from cqarank.text.tokens import Tokens


@dataclass(eq=False, kw_only=True)
class Lsi(LatentRanker):
    """Latent semantic indexing: the cosine of TF-IDF vectors after a truncated SVD."""

    kind = "lsi"

    topics: int = option(300, "Dimensions to keep", 1, 2_000)

    def _train(self, documents: Tokens) -> Floats:
        # LsiModel would ignore the seed for a sparse matrix, so call the SVD behind it.
        from gensim.models.lsimodel import Projection
        from scipy.sparse import csc_matrix

        weights = tfidf_weights(documents, self.idf_.values).astype(np.float32)
        matrix = csc_matrix(documents.matrix(weights).T)
        topics = min(self.topics, *matrix.shape)
        found = Projection(matrix.shape[0], topics, matrix, dtype=np.float32, random_seed=self.seed)
        return np.ascontiguousarray(found.u)

    def _embed(self, texts: Tokens) -> Floats:
        return self._weighted_sum(texts, tfidf_weights(texts, self.idf_.values))
