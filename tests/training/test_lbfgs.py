import numpy as np
import pytest

from mlbook.training.lbfgs import minimize


@pytest.mark.parametrize("seed", range(10))
def test_solves_a_badly_conditioned_bowl_in_few_steps(seed):
    rng = np.random.default_rng(seed)
    turn, _ = np.linalg.qr(rng.normal(size=(6, 6)))
    hessian, best = turn * np.logspace(0, 4, 6) @ turn.T, rng.normal(size=6)

    def bowl(phi):
        return (phi - best) @ hessian @ (phi - best) / 2, hessian @ (phi - best)

    phi, losses, settled = minimize(bowl, np.zeros(6), tol=1e-8, max_iter=100)
    assert settled and np.all(np.diff(losses) <= 0)
    np.testing.assert_allclose(phi, best, atol=1e-7)


def test_gives_up_when_no_step_helps():
    def uphill(phi):
        return phi[0], np.array([-1.0])

    phi, losses, settled = minimize(uphill, np.zeros(1), tol=1e-8, max_iter=100)
    assert not settled and phi == 0 and len(losses) == 1


def test_gives_up_when_rounding_hides_every_step():
    def flat(phi):
        return 1 + 1e-10 * phi[0], np.array([1e-10])

    _, losses, settled = minimize(flat, np.zeros(1), tol=1e-12, max_iter=100)
    assert not settled and len(losses) == 1


def test_follows_the_slope_when_rounding_hides_only_the_loss():
    def high_bowl(phi):
        return 1e20 + np.sum((phi - 3) ** 2), 2 * (phi - 3)

    phi, _, settled = minimize(high_bowl, np.zeros(2), tol=1e-9, max_iter=100)
    assert settled and phi == pytest.approx(3)
