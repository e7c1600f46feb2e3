"""The runs of the chapter on deeper vision."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from mlbook._checks import Array
from mlbook.datasets import colour_photograph, mnist_sample, textures
from mlbook.models import LogisticRegression

DEPTHS, SEEDS, STEPS = (5, 17, 33), (0, 1, 2), 100
KINDS = {  # whether each has batch normalization, and shortcuts
    "Plain": (False, False),
    "Normalized": (True, False),
    "Shortcuts": (False, True),
    "Both": (True, True),
}
PHOTOS = ("cat", "coffee", "rocket")
SIZES = (0, 0.1, 0.25, 0.5, 1, 2, 4, 8)  # of an attack, in levels out of 255
DRAWS = 5  # of one patch from each texture


def receptive_field(layers: list[tuple[int, int]]) -> int:
    field, jump = 1, 1
    for size, stride in layers:
        field += (size - 1) * jump
        jump *= stride
    return field


@cache
def trial(
    depth: int, normalize: bool, shortcut: bool, seed: int, lr: float = 0.005
) -> tuple[Array, float]:
    """A short run on the digits: each step's loss, and the test accuracy."""
    import torch

    from mlbook.chapters.deeper_vision.networks import digit_network, fit
    from mlbook.pytorch import accuracy

    data, net = mnist_sample(), digit_network(depth, normalize, shortcut, seed)
    net.to(memory_format=torch.channels_last)  # type: ignore[call-overload]  # quicker
    losses = fit(net, (data.X_train, data.y_train), STEPS, lr, seed=seed)
    return losses, accuracy(net, data.X_test, data.y_test)


def depth_scores() -> dict[str, Array]:
    """Each kind's test accuracies: shape (depths, seeds)."""
    return {
        name: np.array([[trial(d, *kind, seed)[1] for seed in SEEDS] for d in DEPTHS])
        for name, kind in KINDS.items()
    }


@cache
def at_the_start(normalize: bool, shortcut: bool) -> dict[str, Array]:
    """Measurements after each stage of the deepest network: (seeds, stages) each."""
    import torch

    from mlbook.chapters.deeper_vision.networks import digit_network

    data, rows = mnist_sample(), []
    for seed in SEEDS:
        h, maps = torch.tensor(data.X_train[:64]).float(), []
        for stage in digit_network(DEPTHS[-1], normalize, shortcut, seed):
            h = stage(h)
            maps.append(h)
        loss = torch.nn.functional.cross_entropy(h, torch.tensor(data.y_train[:64]))
        gradients = torch.autograd.grad(loss, maps[:-1])
        flat = np.array([m.detach().flatten(1).numpy() for m in maps[:-1]])
        square = np.mean(flat**2, axis=(1, 2))
        varying = flat.var(axis=1).mean(axis=1) / square
        rows.append([np.sqrt(square), varying, [g.norm().item() for g in gradients]])
    size, varying, gradient = np.array(rows).transpose(1, 0, 2)
    return {"size": size, "varying": varying, "gradient": gradient}


@cache
def small_kernels() -> Array:
    """The first kernels of the CNN that learned the small digits: (16, 3, 3)."""
    from mlbook.pytorch import CNN, train_on_digits

    return next(train_on_digits(CNN()).parameters()).detach().numpy()[:, 0]


@cache
def published() -> tuple[Any, list[str]]:
    """ResNet-18, and the names of its classes, less their synonyms."""
    from mlbook.pytorch import load_resnet, resnet_classes

    return load_resnet(), [name.split(",")[0] for name in resnet_classes()]


def probabilities(photo: Array) -> Array:
    """What ResNet-18 gives each class, for an image (3, H, W) from 0 to 1."""
    from mlbook.activations import softmax
    from mlbook.pytorch import predict, standardize_colours

    return softmax(predict(published()[0], standardize_colours(photo[None])))[0]


@cache
def answer(name: str) -> tuple[int, float, Array]:
    """The likeliest class of a photograph, its probability and its activation map."""
    import torch

    from mlbook.chapters.deeper_vision.networks import activation_map

    photo = colour_photograph(name)
    p = probabilities(photo)
    c = int(p.argmax())
    return c, p[c], activation_map(published()[0], torch.tensor(photo), c).numpy()


@cache
def signs(name: str, aimed: bool) -> Array:
    """A sign for each value of a photograph: the gradient's, or a coin's."""
    import torch

    from mlbook.chapters.deeper_vision.networks import uphill

    photo = colour_photograph(name)
    if aimed:
        return uphill(published()[0], torch.tensor(photo), answer(name)[0]).numpy()
    return np.random.default_rng(0).choice([-1.0, 1.0], photo.shape)


def nudged(name: str, size: float, aimed: bool = True) -> Array:
    """The photograph with every value moved by `size` levels out of 255."""
    return np.clip(colour_photograph(name) + size / 255 * signs(name, aimed), 0, 1)


@cache
def attacked(name: str, size: float, aimed: bool = True) -> Array:
    """Each class's probability for the `nudged` photograph."""
    return probabilities(nudged(name, size, aimed))


def from_closer(patches: Array) -> Array:
    """The middle of each patch, twice as large and turned by a quarter."""
    middle = np.rot90(patches[..., 16:48, 16:48], axes=(2, 3))
    return middle.repeat(2, axis=2).repeat(2, axis=3)


@cache
def transfer_scores() -> dict[str, Array]:
    """Test accuracies from one patch of each texture: shape (draws, 2).

    The columns are for the test patches as they are, and `from_closer`.
    """
    from mlbook.chapters.deeper_vision.networks import describe, fit
    from mlbook.pytorch import ResNet, accuracy

    data = textures()
    tests = data.X_test, from_closer(data.X_test)
    rng = np.random.default_rng(0)
    draws = rng.integers(32, size=(DRAWS, 3)) + np.array([0, 32, 64])
    X, y, untrained = data.X_train[draws], np.arange(3), ResNet().eval()
    features = {
        "Pixels": lambda images: images[:, 0].reshape(len(images), -1),
        "ResNet-18, random weights": lambda images: describe(untrained, images),
        "ResNet-18, published weights": lambda images: describe(published()[0], images),
    }
    scores = {}
    for name, of in features.items():
        described = [of(test) for test in tests]
        models = [LogisticRegression().fit(of(patches), y) for patches in X]
        scores[name] = [m.score(d, data.y_test) for m, d in product(models, described)]
    small = [ResNet([1, 1], [8, 16], classes=3, seed=seed) for seed in range(DRAWS)]
    for net, patches in zip(small, X, strict=True):
        fit(net, (patches, y), steps=60, lr=0.01)
    scores["Small ResNet, from scratch"] = [
        accuracy(net, test, data.y_test) for net, test in product(small, tests)
    ]
    return {name: np.reshape(listed, (DRAWS, 2)) for name, listed in scores.items()}
