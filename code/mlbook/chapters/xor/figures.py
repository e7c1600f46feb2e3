"""Figures for the chapter on XOR."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.activations import relu
from mlbook.chapters.xor.runs import (
    SOLVED,
    STARTS,
    WIDTHS,
    attempts,
    by_hand,
)
from mlbook.datasets import xor
from mlbook.figures import style
from mlbook.figures.diagrams import draw_network
from mlbook.figures.style import canvas, figure
from mlbook.models import LinearRegression


def _draw_cases(ax: Axes, points: Array, labels: Array) -> None:
    for label in (0, 1):
        look: Any = {"color": style.SERIES[label], "mec": style.INK, "ms": 9}
        marker, name = style.MARKERS[label], f"$y$ = {label}"
        ax.plot(*points[labels == label].T, marker, label=name, zorder=4, **look)


def _plane(
    ax: Axes, letter: str, x: tuple[float, float], y: tuple[float, float]
) -> Array:
    """Frame a plane, and return a grid of its points: shape (2, 81, 81)."""
    ax.set(xlabel=f"${letter}_1$", ylabel=f"${letter}_2$", aspect="equal")
    ax.set_xticks(np.arange(np.ceil(x[0]), x[1]))
    ax.set_yticks(np.arange(np.ceil(y[0]), y[1]))
    ax.set(xlim=x, ylim=y)
    return np.array(np.meshgrid(np.linspace(*x, 81), np.linspace(*y, 81)))


def _shade(ax: Axes, grid: Array, output: Array) -> None:
    """Tint each side of the boundary where `output` is a half."""
    ax.contourf(*grid, output, [-99, 0.5, 99], colors=style.SERIES[:2], alpha=0.15)
    ax.contour(*grid, output, [0.5], colors=style.INK, linewidths=1)


@figure
def three_gates() -> Figure:
    """One line separates the cases of AND and of OR, but not those of XOR."""
    X, y = xor()
    fig, axes = canvas(1, 3, height=2.35, sharey=True)
    gates = {"AND": (X.min(axis=1), 1), "OR": (X.max(axis=1), 0), "XOR": (y, None)}
    for ax, (name, (labels, offset)) in zip(axes, gates.items(), strict=True):
        grid = _plane(ax, "x", (-0.4, 1.4), (-0.4, 1.4))
        if offset is None:
            ax.plot([0, 1], [0, 1], ":", [0, 1], [1, 0], ":", color=style.GREY)
        else:
            _shade(ax, grid, grid.sum(axis=0) - offset)
        _draw_cases(ax, X, labels)
        ax.set_title(name)
        ax.label_outer()
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside right center")
    return fig


@figure
def opposite_slopes() -> Figure:
    """XOR needs two opposite slopes, and a linear model has one."""
    X, y = xor()
    fig, axes = canvas(1, 3, height=2.3, sharey=True)
    outputs = {
        "What XOR asks for": y,
        "A linear model": X @ [0.4, 0.6],
        "The best linear model": LinearRegression().fit(X, y).predict(X),
    }
    for ax, (name, output) in zip(axes, outputs.items(), strict=True):
        for x1, dashes in enumerate(["-", (0, (2, 2))]):
            colour = [style.ACCENT, style.INK][x1]
            rows = X[:, 0] == x1
            ax.plot([0, 1], output[rows], ls=dashes, c=colour, label=f"$x_1$ = {x1}")
        ax.set(title=name, xlabel="$x_2$", xticks=[0, 1], yticks=[0, 0.5, 1])
    axes[0].set_ylabel("Output $y$")
    axes[2].legend(loc="upper center")
    return fig


@figure
def xor_by_hand(narrow: bool = False) -> Figure:
    """A two-unit network for XOR, and its output against the number of ones."""
    net = by_hand()
    fig, (diagram, ax) = canvas(
        2,
        1,
        height=4.2 if narrow else 4.4,
        width=5.2,
        height_ratios=[0.8 if narrow else 1.2, 1],
    )
    names = {
        (k, j + 1, i): f"{value:+g}".replace("-", "−") if value else "0"
        for k in (0, 1)
        for (j, i), value in np.ndenumerate(np.c_[net.biases[k], net.weights[k]])
    }
    tints = {(1, 1): style.BEST, (1, 2): style.ACCENT}
    nodes = [["$x_1$", "$x_2$"], ["$h_1$", "$h_2$"], [r"$\hat{y}$"]]
    draw_network(
        diagram,
        net.sizes,
        full=True,
        names=nodes,
        edge_names=names,
        colours=tints,
        gap=3.0,
    )
    s = np.linspace(-0.25, 2.25, 11)
    X = np.c_[s, 0 * s]
    h = relu(net.pre_activations(X)[0])
    ax.plot(s, h[:, 0], "--", color=style.BEST, label="$h_1$")
    ax.plot(s, h[:, 1], ":", color=style.ACCENT, label="$h_2$")
    band: Any = {"lw": 6, "alpha": 0.35, "zorder": 1}  # h₁ shows where it lies on top
    ax.plot(s, net(X), color=style.MODEL, label=r"$\hat{y} = h_1 - 2h_2$", **band)
    ax.plot([0, 1, 2], [0, 1, 0], "o", color=style.DATA, ms=6, label="XOR")
    ax.set(xlabel="$x_1 + x_2$", ylabel="Value", xticks=[0, 1, 2], yticks=[0, 1, 2])
    ax.legend(loc="upper left")
    return fig


@figure
def xor_representation() -> Figure:
    """The four cases as inputs, as pre-activations and as hidden units."""
    (X, y), net = xor(), by_hand()
    [z] = net.pre_activations(X)
    fig, axes = canvas(1, 3, height=2.5)
    stages = [
        ("Inputs", "x", X),
        ("Before the ReLU", "z", z),
        ("After it", "h", relu(z)),
    ]
    for ax, (title, letter, points) in zip(axes, stages, strict=True):
        limits = [(-0.4, 1.4)] * 2 if letter == "x" else [(-0.5, 2.5), (-1.4, 1.6)]
        grid = _plane(ax, letter, *limits)
        if letter == "x":
            _shade(ax, grid, net(grid.reshape(2, -1).T).reshape(grid[0].shape))
        elif letter == "z":
            ax.plot(*z[[0, -1]].T, ":", color=style.GREY)
            arrow = {
                "arrowstyle": "-|>",
                "color": style.ACCENT,
                "shrinkA": 18,
                "lw": 1.5,
            }
            ax.annotate("", relu(z[0]), z[0], arrowprops=arrow)
        else:
            _shade(ax, grid, np.tensordot(net.weights[1][0], grid, 1))
        _draw_cases(ax, points, y)
        names: dict[tuple[Any, ...], list[str]] = {}
        for point, case, label in zip(points, X, y, strict=True):
            names.setdefault((label, *point), []).append("{}{}".format(*case))
        for (label, across, up), cases in names.items():
            shift = (0, -14) if label else (0, 7)
            shift = (8, -14) if label and letter == "z" else shift
            look: Any = {"textcoords": "offset points", "ha": "center", "size": 8}
            ax.annotate(", ".join(cases), (across, up), shift, **look)
        ax.set_title(title)
    return fig


@figure
def xor_attempts() -> Figure:
    """Twenty runs with two hidden units, and how success depends on the width."""
    fig, (curves, bars) = canvas(1, 2, height=2.6, width_ratios=[1.5, 1])
    for losses in attempts(2):
        colour = style.BEST if losses[-1] < SOLVED else style.ERROR
        curves.plot(losses, color=colour, linewidth=1, alpha=0.8)
    curves.axhline(SOLVED, color=style.GREY, linestyle="--", linewidth=1)
    curves.set(xlabel="Step", ylabel="Mean squared error", ylim=(-0.005, 0.32))
    curves.set_yticks(
        [0, 1 / 16, 1 / 8, 1 / 6, 1 / 4], ["0", "1/16", "1/8", "1/6", "1/4"]
    )
    curves.set_title("Two hidden units")
    solved = [np.sum(attempts(width)[:, -1] < SOLVED) for width in WIDTHS]
    bars.bar_label(bars.bar([str(width) for width in WIDTHS], solved, color=style.BEST))
    bars.set(xlabel="Hidden units $D$", ylabel=f"Runs solved, of {STARTS}")
    bars.set(ylim=(0, STARTS + 1.5), yticks=range(0, STARTS + 1, 5))
    return fig
