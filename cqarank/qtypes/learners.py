"""The learners of question types. Each scores every class against all the others.

The kernel SVMs work in their kernels' own feature spaces. So their cost grows with the number of
questions and not with its square, and all that they keep is weights.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from cqarank.arrays import Bools, Floats, Ints
from cqarank.progress import track

_NEGLIGIBLE_WEIGHT = 0.01
_WELL_FILLED = 0.1


@dataclass(frozen=True, eq=False)
class Layer:
    """A sparse inputs x outputs matrix of weights, and a bias for each output."""

    values: Floats
    columns: Ints
    starts: Ints
    bias: Floats

    @staticmethod
    def of(weights: Any, bias: Any) -> Layer:
        from scipy.sparse import csr_array

        matrix = csr_array(weights, dtype=np.float32)
        return Layer(matrix.data, matrix.indices, matrix.indptr, np.asarray(bias, dtype=float))

    @cached_property
    def _factors(self) -> tuple[Any, Floats, Any]:
        """Split the weights as pick @ dense + rest.

        The few well-filled rows multiply faster as a dense matrix.
        """
        from scipy.sparse import csr_array, eye_array

        shape = len(self.starts) - 1, len(self.bias)
        weights = csr_array((self.values, self.columns, self.starts), shape)
        weights.check_format()
        filled = np.diff(self.starts) > _WELL_FILLED * len(self.bias)
        pick = eye_array(shape[0], dtype=np.float32, format="csr")[:, filled]
        return pick, weights[filled].toarray(), weights - pick @ weights[filled]

    def __call__(self, inputs: Any) -> Floats:
        pick, dense, rest = self._factors
        return np.asarray(inputs @ pick @ dense + inputs @ rest + self.bias)


def forward(layers: list[Layer], features: Any) -> Floats:
    scores = layers[0](features)
    for layer in layers[1:]:
        scores = layer(np.maximum(scores, 0))
    return scores


def _one_against_rest(
    fit: Callable[[Any, Bools, int], tuple[Floats, float]], features: Any, targets: Bools, seed: int
) -> list[Layer]:
    from scipy.sparse import csr_array, vstack

    rows, biases = [], []
    features = features.astype(float)
    for column in track(targets.T, "Classes"):
        if column.all() or not column.any():
            weights, bias = np.zeros(features.shape[1]), 1.0 if column[0] else -1.0
        else:
            weights, bias = fit(features, column, seed)
        kept = np.flatnonzero(np.abs(weights) >= _NEGLIGIBLE_WEIGHT).astype(np.int32)
        ends = np.array([0, len(kept)], dtype=np.int32)
        rows.append(csr_array((weights[kept].astype(np.float32), kept, ends), (1, len(weights))))
        biases.append(bias)
    return [Layer.of(vstack(rows).T, biases)]


def _liblinear(estimator: Any, features: Any, wanted: Any, seed: int) -> tuple[Floats, float]:
    from sklearn import config_context

    with config_context(assume_finite=True):
        estimator.set_params(dual=True, tol=0.1, random_state=seed).fit(features, wanted)
    return estimator.coef_.ravel(), float(estimator.intercept_[0])


def _svm(features: Any, wanted: Bools, seed: int) -> tuple[Floats, float]:
    from sklearn.svm import LinearSVC

    return _liblinear(LinearSVC(C=1), features, wanted, seed)


def _logistic(features: Any, wanted: Bools, seed: int) -> tuple[Floats, float]:
    from sklearn.linear_model import LogisticRegression

    return _liblinear(LogisticRegression(C=20, solver="liblinear"), features, wanted, seed)


def _regression(features: Any, wanted: Bools, seed: int) -> tuple[Floats, float]:
    """Ridge regression on +1 and -1. With an epsilon of 0, the SVR's loss is the squared error."""
    from sklearn.svm import LinearSVR

    estimator = LinearSVR(C=0.5, epsilon=0, loss="squared_epsilon_insensitive")
    return _liblinear(estimator, features, np.where(wanted, 1.0, -1.0), seed)


def _bayes(features: Any, wanted: Bools, seed: int) -> tuple[Floats, float]:
    """The log odds under multinomial naive Bayes."""
    inside, outside = (side @ features + 0.02 for side in (wanted, ~wanted))
    weights = np.log(inside / inside.sum()) - np.log(outside / outside.sum())
    return weights, float(np.log(wanted.sum() / (~wanted).sum()))


def _perceptron(features: Any, targets: Bools, seed: int) -> list[Layer]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    # Small sets need more passes to take as many steps.
    passes = max(10, 20_000 // max(len(targets), 200))
    network = MLPClassifier((128,), learning_rate_init=0.01, max_iter=passes, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(features, targets)
    return list(map(Layer.of, network.coefs_, network.intercepts_))


class Learner(NamedTuple):
    fit: Callable[[Any, Bools, int], list[Layer]]
    views: dict[str, float]
    """The views of a question that it reads, and the length of each one's vector."""
    features_per_view: int = 40_000


_ALL_VIEWS = {"words": 1, "outline": 0.7, "head": 0.7, "characters": 0.7, "classes": 0.3}

LEARNERS: dict[str, Learner] = {
    "svm": Learner(partial(_one_against_rest, _svm), _ALL_VIEWS),
    "polynomial": Learner(partial(_one_against_rest, _svm), {"products": 2}, 200_000),
    "string": Learner(partial(_one_against_rest, _svm), {"substrings": 2}, 200_000),
    "bayes": Learner(partial(_one_against_rest, _bayes), _ALL_VIEWS),
    "regression": Learner(partial(_one_against_rest, _regression), _ALL_VIEWS),
    "logistic": Learner(partial(_one_against_rest, _logistic), _ALL_VIEWS),
    "mlp": Learner(_perceptron, _ALL_VIEWS, 3_000),
}
