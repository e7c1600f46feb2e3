"""Checked exercises of the chapter on universal approximation."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from mlbook._checks import Array
from mlbook.exercises import Function, Value
from mlbook.regions import approximate, interpolating_network, largest_error

X, Y, BOUNDS = np.array([0.0, 1, 3, 4]), np.array([1.0, 3, 2, 2]), (0, 2)


def output_parameters(x: Array, y: Array) -> Array:
    net = interpolating_network(x, y)
    return np.append(net.biases[1], net.weights[1])


def plain_slopes(x: Array, y: Array) -> Array:
    return np.append(y[0], np.diff(y) / np.diff(x))


def rises_for_slopes(x: Array, y: Array) -> Array:
    return output_parameters(np.arange(len(y)), y)


def points(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.0, 2]), np.array([1.0, 5])
    yield np.array([-1.0, 0, 1]), np.array([2.0, 2, 2])  # nothing to turn
    yield np.array([1.0, 2, 4]), np.array([0.0, 3, 1])
    for n in (4, 9):
        yield np.cumsum(rng.uniform(0.5, 2, n)).round(1), rng.normal(size=n).round(1)


def parabola_error(units: int, shift: float = 0) -> float:
    net = approximate(np.square, BOUNDS, units)
    net.biases[1] += shift
    return largest_error(net, np.square, BOUNDS)


def units_for_parabola() -> int:
    return next(units for units in count(1) if parabola_error(units) <= 0.001)


def root_error(power: int) -> float:
    x = 2 * np.linspace(0, 1, 11) ** power
    return largest_error(interpolating_network(x, np.sqrt(x)), np.sqrt, BOUNDS)


NOT_SLOPES = "Those are the slopes. Earlier units stay active, so give the changes."
NOT_RISES = "A slope is the rise divided by the run, and the runs here are not all 1."

EXERCISES = [
    Value(
        "join-four-points",
        lambda: output_parameters(X, Y),
        mistakes={
            NOT_SLOPES: lambda: plain_slopes(X, Y),
            NOT_RISES: lambda: rises_for_slopes(X, Y),
        },
        tolerance=0.005,
    ),
    Value(
        "units-for-a-parabola",
        units_for_parabola,
        mistakes={
            "Round up: that many units just miss.": lambda: units_for_parabola() - 1,
            "The range is 2 long, so each of D regions is 2/D long.": (
                lambda: units_for_parabola() // 2
            ),
            "The error falls with the square of the regions' length.": lambda: 1000,
        },
    ),
    Function(
        "write-the-construction",
        output_parameters,
        points,
        mistakes={
            NOT_SLOPES: plain_slopes,
            NOT_RISES: rises_for_slopes,
            "Begin with the offset, which is the first point's height.": (
                lambda x, y: output_parameters(x, y)[1:]
            ),
        },
    ),
    Value(
        "miss-the-points",
        lambda: parabola_error(4, shift=-parabola_error(4) / 2),
        mistakes={
            "That is the error before the offset is changed.": (
                lambda: parabola_error(4)
            ),
            "That is the change in the offset. Give the error that is left.": (
                lambda: -parabola_error(4) / 2
            ),
        },
        tolerance=0.000005,
    ),
    Value(
        "uneven-joints",
        lambda: root_error(power=2),
        mistakes={
            "That is the error with even joints.": lambda: root_error(power=1),
            "That is the number of even regions. Check the error itself.": lambda: 100,
        },
        tolerance=0.00005,
    ),
]
