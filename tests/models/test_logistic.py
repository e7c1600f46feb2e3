import math

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import linear_model

from mlbook.datasets import breast_cancer, digits, moons
from mlbook.models import LogisticRegression
from mlbook.models.logistic import loss_and_gradients
from mlbook.training import ConvergenceWarning

pytestmark = pytest.mark.filterwarnings("error::mlbook.training.ConvergenceWarning")


def assert_agrees(X, y, queries, C, tolerance):
    ours = LogisticRegression(C).fit(X, y)
    theirs = linear_model.LogisticRegression(C=C, solver="newton-cholesky", tol=1e-10)
    theirs.fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=10 * tolerance)
    assert ours.intercept_.shape == theirs.intercept_.shape
    assert (
        ours.decision_function(queries).shape == theirs.decision_function(queries).shape
    )
    np.testing.assert_allclose(
        ours.predict_proba(queries), theirs.predict_proba(queries), atol=tolerance
    )
    assert np.array_equal(ours.predict(queries), theirs.predict(queries))
    assert np.all(np.diff(ours.loss_curve_) <= 0)


@pytest.mark.parametrize("load", [breast_cancer, digits])
def test_probabilities_are_within_1e_4_of_scikit_learns_on_unscaled_real_data(load):
    data = load()
    assert_agrees(data.X_train, data.y_train, data.X_test, C=1, tolerance=1e-4)


@pytest.mark.parametrize("seed", range(15))
def test_agrees_with_scikit_learn_on_generated_data(seed):
    rng = np.random.default_rng(seed)
    features, classes = rng.integers(1, 6), rng.integers(2, 5)
    y = np.arange(60) % classes
    X = rng.normal(rng.normal(size=(classes, features))[y])
    X *= 10 ** rng.uniform(-2, 2, features)
    assert_agrees(X, y, X, C=10 ** rng.uniform(-2, 2), tolerance=1e-4)


@pytest.mark.parametrize("outputs", [1, 3])
def test_gradients_match_finite_differences(outputs):
    rng = np.random.default_rng(0)
    W, b, X = (
        rng.normal(size=(outputs, 4)),
        rng.normal(size=outputs),
        rng.random((9, 4)),
    )
    y = np.arange(9) % max(outputs, 2)
    _, dW, db = loss_and_gradients(W, b, X, y)
    by_W = approx_fprime(
        W.ravel(), lambda v: loss_and_gradients(v.reshape(-1, 4), b, X, y)[0]
    )
    by_b = approx_fprime(b, lambda v: loss_and_gradients(W, v, X, y)[0])
    np.testing.assert_allclose(np.append(dW, db), np.append(by_W, by_b), atol=1e-6)


def test_without_a_penalty_units_and_constant_features_do_not_matter():
    X, y = moons()
    odd = np.column_stack([X * [1e-9, 1e6] + [0, 1e9], np.full(len(X), 0.1)])
    plain, scaled = (LogisticRegression(math.inf).fit(Z, y) for Z in (X, odd))
    np.testing.assert_allclose(
        plain.predict_proba(X), scaled.predict_proba(odd), atol=1e-6
    )
    assert scaled.coef_[0, 2] == 0


def test_useless_features_give_the_base_rate():
    model = LogisticRegression().fit([7, 7, 7, 7], [0, 0, 0, 1])
    np.testing.assert_allclose(model.predict_proba([0]), [[0.75, 0.25]], atol=1e-6)


def test_separable_classes_without_a_penalty_are_reported():
    with pytest.warns(ConvergenceWarning, match="separable.*finite C"):
        model = LogisticRegression(math.inf).fit([0, 1, 2, 3], [0, 0, 1, 1])
    assert model.predict_proba([-1e6, 1e6]).tolist() == [[1, 0], [0, 1]]


def test_stopping_short_is_reported():
    with pytest.warns(ConvergenceWarning, match="after 2 steps.*max_iter"):
        LogisticRegression(max_iter=2).fit(*moons())


@pytest.mark.parametrize("C", [0, -1, math.nan, "1", None])
def test_a_bad_C_is_refused(C):
    with pytest.raises(ValueError, match="C must be"):
        LogisticRegression(C).fit([0, 1], [0, 1])


def test_one_class_and_too_many_are_refused():
    with pytest.raises(ValueError, match="two classes, but all are 'a'"):
        LogisticRegression().fit([1, 2], ["a", "a"])
    with pytest.raises(ValueError, match="use regression"):
        LogisticRegression().fit(np.arange(10_000), np.arange(10_000))


@pytest.mark.parametrize("outputs", [1, 3])
def test_a_huge_logit_gives_its_loss_and_a_finite_gradient(outputs):
    W, X = np.eye(outputs, 1)[::-1], np.array([[1000.0]])
    loss, dW, _ = loss_and_gradients(W, np.zeros(outputs), X, np.array([0]))
    assert loss == 1000 and dW[-1, 0] == 1000


@pytest.mark.parametrize("far", [1e5, 1e7, 1e9, 1e10, 1e12])
@pytest.mark.parametrize("classes", [2, 3, 4])
@pytest.mark.parametrize("C", [1, math.inf])
def test_a_far_point_on_its_own_side_changes_nothing(far, classes, C):
    y = np.arange(200) % classes
    for seed in range(5):
        X = np.random.default_rng(seed).normal(y[:, None], 1, (200, 2))
        plain = LogisticRegression(C).fit(X, y)
        model = LogisticRegression(C).fit([*X, (far, 0)], [*y, classes - 1])
        np.testing.assert_allclose(
            model.predict_proba(X), plain.predict_proba(X), atol=1e-4
        )


@pytest.mark.parametrize("far", [1e5, 1e9])
def test_a_far_point_on_the_wrong_side_flattens_the_slope(far):
    y = np.arange(200) % 2
    x = np.random.default_rng(0).normal(y)
    model = LogisticRegression().fit([*x, far], [*y, 0])
    np.testing.assert_allclose(model.predict_proba(x), 0.5, atol=1e-3)
