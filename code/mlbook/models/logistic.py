"""Logistic regression: a linear model whose outputs are turned into probabilities."""

import math
import warnings
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from mlbook._checks import Array, as_points, at_most, encode, positive, whole_number
from mlbook._checks.arrays import several_classes
from mlbook.activations import sigmoid, softmax
from mlbook.models._estimator import Classifier
from mlbook.models._rounding import constant_columns, deviations, precision_of
from mlbook.training import ConvergenceWarning
from mlbook.training.lbfgs import minimize

__all__ = ["LogisticRegression"]

MAX_LOGITS = 50_000_000
MAX_WEIGHTS = 2_000_000
PASSES = 5


def loss_and_gradients(
    W: Array, b: Array, X: Array, y: Array
) -> tuple[float, Array, Array]:
    """The mean cross-entropy, and its gradients by W, (outputs, features), and b."""
    z = X @ W.T + b  # logits: (n, outputs)
    if len(b) == 1:  # two classes share one logit: class 0's is held at zero
        z = np.column_stack([np.zeros(len(z)), z])
    z = z - z.max(axis=1, keepdims=True)  # the same softmax, and no overflow
    log_p = z - np.log(np.exp(z).sum(axis=1, keepdims=True))
    truth = y[:, None] == np.arange(z.shape[1])  # one True in each row
    loss = -log_p[truth].mean()
    errors = (np.exp(log_p) - truth)[:, -len(b) :] / len(X)  # (n, outputs)
    return loss, errors.T @ X, errors.sum(axis=0)


class LogisticRegression(Classifier):
    """A linear classifier: a sigmoid for two classes, and a softmax for more.

    As in scikit-learn, it minimizes the mean cross-entropy over the n examples plus
    Σw² / (2 C n), so a small `C` is strong weight decay, and ``C=math.inf`` is none.
    Unlike there, descent runs on standardized features, with the penalty converted
    to match: the optimum is the same, and it is reached whatever the units. It stops
    when no derivative is above `tol`, or warns after `max_iter` steps. The limits are
    50 million for examples × classes, and 2 million for features × classes.

    `fit` sets `classes_`, `coef_` (1 or classes, features), `intercept_`, and
    `loss_curve_`, the penalized loss at the start and after each of `n_iter_` steps.

    >>> model = LogisticRegression().fit([1, 2, 4, 5], ["no", "no", "yes", "yes"])
    >>> model.predict([0, 6]).tolist(), model.predict_proba([3]).round(3)
    (['no', 'yes'], array([[0.5, 0.5]]))
    """

    def __init__(
        self, C: float = 1.0, *, tol: float = 1e-7, max_iter: int = 5000
    ) -> None:
        self.C, self.tol, self.max_iter = C, tol, max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the examples X, (n, features), and their labels y, (n,)."""
        C = math.inf if math.inf == self.C else positive(self.C, "C")
        tol, steps = positive(self.tol, "tol"), whole_number(self.max_iter, "max_iter")
        points = as_points(X, "X")
        labels, (classes, y) = y, encode(y, points)
        several_classes(classes, labels)
        _require_room(classes, points)
        varying = ~constant_columns(points, precision_of(X))  # the rest get no weight
        outputs, decay = 1 if len(classes) == 2 else len(classes), 1 / (C * len(points))
        W, b, losses, settled = _train(
            points[:, varying], y, outputs, decay, tol, steps
        )
        self.coef_, self.intercept_ = np.zeros((outputs, points.shape[1])), b
        self.coef_[:, varying] = W
        self.classes_ = classes
        self._remember_columns(X, points.shape[1])
        self.loss_curve_, self.n_iter_ = losses, len(losses) - 1
        self._report(settled, points, y)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The logits: shape (n,) for two classes, and (n, classes) for more."""
        X = self._queries(X)
        at_most(len(X) * len(self.classes_), MAX_LOGITS, "Rows × classes", "Split X.")
        z = X @ self.coef_.T + self.intercept_
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of `classes_`: shape (n, classes)."""
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)]) if z.ndim == 1 else softmax(z)

    def predict(self, X: ArrayLike) -> Array:
        """The most probable class of each row: shape (n,)."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _report(self, settled: bool, X: Array, y: Array) -> None:
        if math.isinf(self.C) and self.score(X, self.classes_[y]) == 1:
            message = (
                "The classes are linearly separable, so without a penalty the loss has "
                "no minimum, and the size of the weights is arbitrary. Use a finite C."
            )
        elif not settled:
            message = (
                f"Training stopped after {self.n_iter_} steps without converging. The "
                "likely cause is a weak penalty on classes that are nearly separable: "
                "lower C, or raise max_iter or tol."
            )
        else:
            return
        warnings.warn(message, ConvergenceWarning, stacklevel=3)


class _Fit(NamedTuple):
    W: Array
    b: Array
    losses: Array
    settled: bool


def _train(
    X: Array, y: Array, outputs: int, decay: float, tol: float, steps: int
) -> _Fit:
    """Descend from zero on standardized features, and again if an outlier hid one.

    One far point can squash a standardized feature until its slope is below `tol`. So
    if the examples still in doubt spread far less, fit those alone, and if that is no
    worse for the whole loss, carry on from there.
    """

    def descend(rows: Array, units: Array, start: _Fit, steps: int) -> _Fit:
        mean, scale = X[units].mean(axis=0), deviations(X[units])
        scale = np.hypot(np.where(scale > 0, scale, deviations(X)), np.sqrt(decay))
        Z, labels = (X[rows] - mean) / scale, y[rows]
        decays = (np.sqrt(decay / rows.mean()) / scale) ** 2

        def objective(phi: Array) -> tuple[float, Array]:
            b, W = phi[:outputs], phi[outputs:].reshape(start.W.shape)
            loss, dW, db = loss_and_gradients(W, b, Z, labels)
            return loss + np.sum(decays * W**2) / 2, np.append(db, dW + decays * W)

        phi = np.append(start.b + start.W @ mean, start.W * scale)
        phi, losses, settled = minimize(objective, phi, tol, steps)
        W = phi[outputs:].reshape(start.W.shape) / scale
        return _Fit(W, phi[:outputs] - W @ mean, losses, settled)

    everyone = units = np.ones(len(X), dtype=bool)
    zero = _Fit(np.zeros((outputs, X.shape[1])), np.zeros(outputs), np.empty(0), False)
    fit = descend(everyone, units, zero, steps)
    for _ in range(PASSES):
        z = X @ fit.W.T + fit.b
        sureness = sigmoid(np.abs(z)) if outputs == 1 else softmax(z)
        unsure, left = sureness.max(axis=1) < 0.999, steps - len(fit.losses)
        if left < 1 or not unsure.any():
            break
        spread = X[unsure].std(axis=0)
        if not np.any((spread > 0) & (spread < 1e-3 * X[units].std(axis=0))):
            break
        units, trial = unsure, descend(unsure, unsure, fit, left)
        if descend(everyone, units, trial, 0).losses[0] > fit.losses[-1] + tol:
            break
        resumed = descend(everyone, units, trial, left)
        fit = resumed._replace(losses=np.append(fit.losses, resumed.losses))
    return fit


def _require_room(classes: Array, X: Array) -> None:
    advice = "If y is a quantity, use regression; otherwise use less of X."
    at_most(X.shape[0] * len(classes), MAX_LOGITS, "Rows × classes", advice)
    at_most(X.shape[1] * len(classes), MAX_WEIGHTS, "Features × classes", advice)
