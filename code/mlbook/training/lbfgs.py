"""L-BFGS: gradient descent that works out its own steps, for smooth convex losses.

Plain descent zigzags when the Hessian is badly conditioned. How the gradient changed
over the last few steps says something about the Hessian, enough to straighten the
next step; and a step that fails to lower the loss is halved until it succeeds.
"""

from collections import deque
from collections.abc import Callable, Sequence

import numpy as np
from numpy.linalg import norm
from tqdm import trange

from mlbook._checks import Array

MEMORY = 20  # steps
HALVINGS = 50


def straighten(gradient: Array, memory: Sequence[tuple[Array, Array]]) -> Array:
    """Estimate Hessian⁻¹ @ gradient from pairs (step, change in the gradient)."""
    direction, amounts = gradient, []
    for step, change in reversed(memory):
        amounts.append(step @ direction / (step @ change))
        direction = direction - amounts[-1] * change
    if memory:
        step, change = memory[-1]
        direction = direction * (step @ change) / (change @ change)
    for (step, change), amount in zip(memory, reversed(amounts), strict=True):
        direction = direction + (amount - change @ direction / (step @ change)) * step
    return direction


def minimize(
    loss_and_gradient: Callable[[Array], tuple[float, Array]],
    start: Array,
    tol: float,
    max_iter: int,
) -> tuple[Array, Array, bool]:
    """Descend from `start`, a vector, until no derivative is larger than `tol`.

    Returns the last position, the loss at every position, and whether it got there.

    >>> bowl = lambda phi: (np.sum((phi - 3) ** 2), 2 * (phi - 3))
    >>> minimize(bowl, np.zeros(2), tol=1e-9, max_iter=10)
    (array([3., 3.]), array([18.,  0.]), True)
    """
    phi, (loss, gradient) = start, loss_and_gradient(start)
    losses, memory = [loss], deque[tuple[Array, Array]](maxlen=MEMORY)
    for _ in trange(max_iter, delay=2, leave=False):
        if np.abs(gradient).max() <= tol:
            break
        step = -straighten(gradient, memory)
        for _ in range(HALVINGS):
            loss, new_gradient = loss_and_gradient(phi + step)
            # Where rounding hides the fall in the loss, a flatter slope must show it.
            helps = loss < losses[-1] or norm(new_gradient) < norm(gradient)
            if helps and loss <= losses[-1] + 1e-4 * (step @ gradient):
                break
            step = step / 2
        else:  # no step helps: the loss is as low as rounding allows
            break
        if step @ (new_gradient - gradient) > 0:  # the loss curved upwards
            memory.append((step, new_gradient - gradient))
        phi, gradient = phi + step, new_gradient
        losses.append(loss)
    return phi, np.array(losses), bool(np.abs(gradient).max() <= tol)
