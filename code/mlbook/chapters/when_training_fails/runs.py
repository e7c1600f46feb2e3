"""The runs of the chapter on training that fails."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from mlbook._checks import Array
from mlbook.activations import relu
from mlbook.autodiff import Tensor
from mlbook.models import MLP, initialize
from mlbook.training import (
    SGD,
    Adam,
    AdamW,
    Dropout,
    Optimizer,
    clip_gradients,
    cosine_decay,
    linear_warmup,
    warmup_cosine,
)

SIZES = [64, 64, 64, 10]
SEEDS = range(5)
RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)
PEAKS = (0.03, 0.1, 0.3, 0.6, 1.0, 2.0)
RECIPES: dict[str, dict] = {
    "Constant": {},
    "Warm-up": {"schedule": partial(linear_warmup, warmup=60)},
    "Cosine": {"schedule": partial(cosine_decay, steps=300)},
    "Clipping": {"clip": 1.0},
    "All three": {"schedule": partial(warmup_cosine, steps=300, warmup=60), "clip": 1},
}
BUGS = {
    "none": "No bug",
    "labels": "Labels out of step",
    "softmax": "Softmax applied twice",
    "stale": "Gradients never zeroed",
    "dropout": "Dropout left on",
    "broadcast": "A broadcast loss",
    "unscaled": "Unscaled inputs",
}
CASES = {
    "A": "softmax",
    "B": "unscaled",
    "C": "dropout",
    "D": "broadcast",
    "E": "stale",
    "F": "labels",
}
CHECKS = np.arange(0, 801, 20)  # the steps at which a patient is measured
EXAMPLES = 40
WIDTHS = (1, 2, 5, 10, 15, 20, 30, 35, 38, 40, 42, 45, 50, 70, 100, 300, 1000)


def split() -> tuple:
    from mlbook.datasets import digits

    data = digits()
    X, y = data.X_train, data.y_train
    return X[:1000], y[:1000], X[1000:], y[1000:]


def fit(
    net: MLP,
    optimizer: Optimizer,
    X: np.ndarray,
    y: np.ndarray,
    steps: int,
    seed: int = 0,
) -> np.ndarray:
    from mlbook.models import backpropagate

    rng, losses = np.random.default_rng(seed), []
    for _ in range(steps):
        rows = rng.permutation(len(X))[:32]
        loss, gradients = backpropagate(net, X[rows], y[rows], "cross_entropy")
        optimizer.step(gradients)
        losses.append(loss)
    return np.array(losses)


def vital_signs(net: MLP, X: np.ndarray, y: np.ndarray) -> list[tuple]:
    from mlbook.models import backpropagate

    _, gradients = backpropagate(net, X, y, "cross_entropy")
    h, signs = X, []
    for k, omega in enumerate(net.weights[:-1]):
        h = np.maximum(net.biases[k] + h @ omega.T, 0)
        size = np.sqrt(np.mean(h**2))
        dead = np.mean((h == 0).all(axis=0))  # off for every example
        pull = np.linalg.norm(gradients[k]) / np.linalg.norm(omega)
        signs.append((size, dead, pull))
    return signs


@cache
def swept(lr: float, seed: int) -> tuple[MLP, Array]:
    """A network after a hundred steps of descent, and each step's loss."""
    net = initialize(SIZES, seed=seed)
    X, y, *_ = split()
    return net, fit(net, SGD(net.weights + net.biases, lr), X, y, 100, seed)


def patient(bug: str, seed: int = 0) -> np.ndarray:
    """Training loss, validation loss and accuracy, at every 20th step."""
    from mlbook.models import initialize

    X, y, X_val, y_val = split()
    rng, drop = np.random.default_rng(seed), Dropout(0.2, seed)
    net = initialize([64, 64, 64, 10], seed=seed)
    phi = [Tensor(p, requires_grad=True) for p in net.weights + net.biases]
    optimizer = SGD([p.data for p in phi], lr=0.1)
    if bug == "labels":
        X = X[rng.permutation(len(X))]  # y should have been shuffled with it
    if bug == "unscaled":
        X, X_val = 255 * X, 255 * X_val

    def measure(X: np.ndarray, y: np.ndarray, training: bool) -> tuple:
        X = drop(X, training or bug == "dropout")
        h = (phi[3] + X @ phi[0].T).relu()
        h = (phi[4] + h @ phi[1].T).relu()
        logits = phi[5] + h @ phi[2].T
        if bug == "softmax":
            logits = logits.softmax()
        rows = np.arange(len(y))
        if bug == "broadcast":
            rows = rows[:, None]  # a column against a row: every pair
        loss = -logits.log_softmax()[rows, y].mean()
        return loss, np.mean(logits.data.argmax(axis=1) == y)

    history, recent = [], []
    for step in range(801):
        batch = rng.permutation(len(X))[:32]
        loss, _ = measure(X[batch], y[batch], training=True)
        recent.append(loss.item())
        if step % 20 == 0:
            held_out, accuracy = measure(X_val, y_val, training=False)
            history.append([np.mean(recent[-20:]), held_out.item(), accuracy])
        if bug != "stale":
            for p in phi:
                p.grad = None
        loss.backward()
        optimizer.step([p.grad for p in phi])
    return np.array(history)


chart_of = cache(patient)


def careful_run(
    peak: float,
    schedule: Callable | None = None,
    clip: float | None = None,
    seed: int = 0,
) -> float:
    from mlbook.models import backpropagate, initialize
    from mlbook.training import cross_entropy

    X, y, X_val, y_val = split()
    net = initialize([64, 64, 64, 10], seed=seed)
    optimizer = SGD(net.weights + net.biases, peak)
    rng = np.random.default_rng(seed)
    for step in range(300):
        rows = rng.permutation(len(X))[:32]
        _, gradients = backpropagate(net, X[rows], y[rows], "cross_entropy")
        if clip:
            gradients = clip_gradients(gradients, clip)
        if schedule:
            optimizer.lr = peak * schedule(step)
        optimizer.step(gradients)
    return cross_entropy(net(X_val), y_val)


@cache
def recipe_losses() -> dict[str, Array]:
    """Each recipe's validation losses: shape (peaks, seeds)."""
    return {
        name: np.array([[careful_run(p, **how, seed=s) for s in SEEDS] for p in PEAKS])
        for name, how in RECIPES.items()
    }


def two_weights() -> tuple[Array, Array]:
    """A quiet and a noisy weight at each step, under a penalty and under AdamW."""
    penalized, decayed = np.ones(2), np.ones(2)
    adam = Adam([penalized], lr=0.01)
    adamw = AdamW([decayed], lr=0.01, weight_decay=0.5)
    with_penalty, with_decay = [], []
    for step in range(400):
        g = (-1) ** step * np.array([0.01, 100])  # quiet, noisy
        adam.step([g + 0.5 * penalized])
        adamw.step([g])
        with_penalty.append(penalized.copy())
        with_decay.append(decayed.copy())
    return np.array(with_penalty), np.array(with_decay)


def validation_loss(exponents: np.ndarray, seed: int = 0) -> float:
    from mlbook.models import initialize
    from mlbook.training import cross_entropy

    X, y, X_val, y_val = split()
    lr, decay = 10.0**exponents
    net = initialize([64, 64, 64, 10], seed=seed)
    optimizer = AdamW(net.weights + net.biases, lr, weight_decay=decay)
    fit(net, optimizer, X, y, steps=150, seed=seed)
    return cross_entropy(net(X_val), y_val)


@cache
def memorizing(shuffled: bool, seed: int) -> Array:
    """Training and validation accuracy after every 100 steps: shape (31, 2)."""
    X, y, X_val, y_val = split()
    y = np.random.default_rng(seed).permutation(y) if shuffled else y
    net = initialize(SIZES, seed=seed)
    optimizer, history = Adam(net.weights + net.biases, lr=0.005), []
    for stretch in range(31):
        if stretch:
            fit(net, optimizer, X, y, 100, seed=100 * seed + stretch)
        pairs = (X, y), (X_val, y_val)
        history.append([np.mean(net(A).argmax(axis=1) == b) for A, b in pairs])
    return np.array(history)


def random_features(
    width: int, noise: float = 0.2, decay: float = 0, seed: int = 0
) -> tuple[float, float, float]:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(240, 10))  # 40 to train on, and 200 to test
    truth = X.sum(axis=1) / np.sqrt(10)  # its variance is 1
    y = truth[:40] + noise * rng.normal(size=40)
    theta = rng.normal(size=(width, 11)) / np.sqrt(10)  # never trained
    H = relu(theta[:, 0] + X @ theta[:, 1:].T) / np.sqrt(width)
    A = H[:40]
    if decay == 0:
        w = np.linalg.lstsq(A, y)[0]  # of the best fits, the shortest
    else:
        w = A.T @ np.linalg.solve(A @ A.T + decay * np.eye(40), y)
    training = np.mean((A @ w - y) ** 2)
    test = np.mean((H[40:] @ w - truth[40:]) ** 2)
    return training, test, np.sqrt(w @ w)


@cache
def across_widths(noise: float, decay: float) -> Array:
    """The medians of `random_features` over 21 draws: shape (3, widths)."""
    draws = [[random_features(w, noise, decay, s) for w in WIDTHS] for s in range(21)]
    return np.median(draws, axis=0).T
