"""Drawings of the computational graph behind any tensor."""

from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch
from matplotlib.path import Path

from mlbook._checks import Array, whole_number
from mlbook.autodiff import Tensor, forward_order
from mlbook.figures import style

MAX_NODES = 60
HALF = np.array([0.39, 0.39])  # half a box; columns and rows are one unit apart
SYMBOLS = {
    "add": "+",
    "subtract": "−",
    "multiply": "×",
    "divide": "÷",
    "matmul": "@",
    "negative": "negate",
    "total": "sum",
    "largest": "max",
    "relu": "ReLU",
    "log_softmax": "log-softmax",
}
VALUE, GRADIENT = style.MODEL, style.ERROR

Edge = tuple[Tensor, Tensor]


def draw_graph(
    ax: Axes, result: Tensor, gradients: bool = True, downwards: bool = False
) -> dict[Tensor, Array]:
    """Draw what `graph_diagram` shows on `ax`, and return the centre of each box.

    >>> x = Tensor(3, requires_grad=True, name="x")
    >>> fig, ax = style.canvas()
    >>> len(draw_graph(ax, x * x + 1))
    4
    """
    if not isinstance(result, Tensor):
        raise ValueError(f"result must be a Tensor, but is {type(result).__name__}.")
    nodes = forward_order(result)
    whole_number(len(nodes), "The number of tensors in a drawing", 1, MAX_NODES)
    places, routes = _layout(nodes)
    turn = np.array([[0, -1], [1, 0]]) if downwards else np.eye(2)
    places = {node: place @ turn for node, place in places.items()}
    for (source, user), route in routes.items():
        for twin in range(twins := user.inputs.count(source)):  # x * x has two edges
            _arrow(ax, route + np.array([0, 0.3 * (twin - (twins - 1) / 2)]), turn)
    for node in nodes:
        _box(ax, node, places[node], gradients)
    points = np.array(list(places.values()))
    low, high = points.min(axis=0) - HALF - 0.04, points.max(axis=0) + HALF + 0.04
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_axis_off()
    return {node: places[node] for node in nodes}


@style.figure
def graph_diagram(result: Tensor, gradients: bool = True) -> Figure:
    """A matplotlib figure of the graph that leads to `result`: at most 60 tensors.

    A box shows a tensor's name, or else its operation; then its value; then, once
    `backward` has run, its gradient in bold. Arrays are shown by their shapes.

    >>> x = Tensor(3, requires_grad=True, name="x")
    >>> y = (2 * x).tanh()
    >>> y.backward()
    >>> fig = graph_diagram(y)
    """
    fig, ax = style.canvas()
    draw_graph(ax, result, gradients)
    width, height = np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())
    fig.set_size_inches(0.9 * width + 0.1, 0.8 * height + 0.1)
    return fig


def number(value: Any, figures: int = 3) -> str:
    """A value to a few significant `figures`, or an array's shape."""
    if np.size(value) > 1:
        return str(np.shape(value))
    return f"{np.asarray(value).item() + 0:.{figures}g}".replace("-", "−")


def _layout(nodes: list[Tensor]) -> tuple[dict[Any, Array], dict[Edge, Array]]:
    """Work back from the result, keeping each box level with those that use it.

    An edge that skips a column holds a place of its own there, so it crosses no box.
    """
    column = {nodes[-1]: 0}
    for user in reversed(nodes):
        for source in user.inputs:
            column[source] = min(column.get(source, 0), column[user] - 1)
    stops: dict[Edge, list[Any]] = {}
    columns: dict[int, dict[Any, list[Any]]] = {}  # each occupant, and where it leads
    for user in reversed(nodes):
        for source in sorted(dict.fromkeys(user.inputs), key=lambda node: node.depth):
            skipped = range(column[source] + 1, column[user])
            stops[source, user] = [source, *[(source, k) for k in skipped], user]
            for k, (a, b) in enumerate(pairwise(stops[source, user]), column[source]):
                columns.setdefault(k, {}).setdefault(a, []).append(b)
    places: dict[Any, Array] = {nodes[-1]: np.zeros(2)}
    for k in sorted(columns, reverse=True):
        wish = {a: min(places[b][1] for b in ends) for a, ends in columns[k].items()}
        floor = -np.inf
        downwards = sorted(wish, key=wish.__getitem__, reverse=True)
        for a in reversed(downwards):
            places[a] = np.array([k, max(wish[a], floor)])
            floor = places[a][1] + 1
    return places, {e: np.array([places[a] for a in way]) for e, way in stops.items()}


def _arrow(ax: Axes, route: Array, turn: Array) -> None:
    """Leave one box on its right and enter the next on its left."""
    side = np.array([HALF[0], 0])
    points = np.array([p + sign * side for p in route for sign in (-1, 1)])[1:-1]
    rise = np.sign(points[-2, 1] - points[-1, 1])
    points[-1, 1] += 0.32 * rise
    points[0, 1] += 0.32 * np.sign(points[1, 1] - points[0, 1])
    arrow = FancyArrowPatch(
        path=Path(points @ turn),
        arrowstyle="-|>",
        mutation_scale=8,
        color=style.GREY,
        lw=0.9,
    )
    ax.add_patch(arrow)


def _box(ax: Axes, node: Tensor, centre: Array, gradients: bool) -> None:
    learned = node.requires_grad and not node.inputs
    face = "#d9eefa" if learned else "white" if node.inputs else style.PALE
    corner, shape = tuple(centre - HALF), "round,pad=0,rounding_size=0.07"
    width, height = 2 * HALF
    ax.add_patch(FancyBboxPatch(corner, width, height, shape, fc=face, ec=style.GREY))
    title = node.name or SYMBOLS.get(node.operation, node.operation)
    lines = [(title, style.INK), (number(node.data), VALUE)]
    if gradients and node.grad is not None:
        lines.append((number(node.grad), GRADIENT))
    for row, (text, colour) in enumerate(lines):
        x, y = centre[0], centre[1] + (0.23 if gradients else 0.14) - 0.24 * row
        weight = "bold" if colour == GRADIENT else "normal"
        look = {"color": colour, "size": 8, "weight": weight}
        ax.text(x, y, text, look, ha="center", va="center")
