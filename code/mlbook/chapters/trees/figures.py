"""Figures for the chapter on trees."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook._checks import Array
from mlbook.chapters.trees import runs
from mlbook.datasets import moons
from mlbook.figures import style
from mlbook.figures.boxes import arrow, box
from mlbook.figures.classes import draw_classes
from mlbook.figures.region_maps import draw_regions
from mlbook.figures.style import figure
from mlbook.models import (
    DecisionTreeClassifier,
    DecisionTreeRegressor,
    GradientBoostingRegressor,
    LinearRegression,
    RandomForestRegressor,
)
from mlbook.regions import linear_regions
from mlbook.training import bootstrap_interval

PLANE = [(-2.3, 2.3), (-1.65, 1.65)]


def _tint(p: Any) -> Any:
    return style.SIGNED(0.33 + 0.3 * p)


def _draw_boxes(ax: Any, depth: int | None) -> DecisionTreeClassifier:
    X, y = moons(120)
    model = DecisionTreeClassifier(max_depth=depth).fit(X, y)
    for node, (across, up) in runs.boxes(model.tree_, PLANE).items():
        if not model.tree_.left[node]:
            look = {"fc": _tint(model.tree_.value[node, 1]), "ec": style.INK, "lw": 0.7}
            corner = across[0], up[0]
            ax.add_patch(Rectangle(corner, np.ptp(across), np.ptp(up), **look))
    draw_classes(ax, X, y)
    ax.set(xlim=PLANE[0], ylim=PLANE[1], aspect="equal")
    ax.set(xlabel="Input $x_1$", ylabel="Input $x_2$")
    return model


@figure
def questions_and_boxes() -> Figure:
    """A tree of depth 2, and the boxes into which it cuts the plane."""
    fig, (left, right) = style.canvas(1, 2, height=2.4)
    tree = _draw_boxes(right, 2).tree_
    places, drawn = {0: 0.0}, []
    for node, depth in enumerate(tree.depth):
        p = tree.value[node, 1]
        text, colour = f"{p:.0%} ▲", style.SERIES[int(p > 0.5)]
        if child := tree.left[node]:
            text = rf"$x_{tree.feature[node] + 1} \leq {tree.threshold[node]:.2f}$?"
            colour, step = style.GREY, 0.5**depth
            places |= {child: places[node] - step, child + 1: places[node] + step}
        drawn.append(box(left, (places[node], -depth), text, colour))
    for node in np.flatnonzero(tree.left).tolist():
        for side, word in enumerate(["yes  ", "  no"]):
            child = tree.left[node] + side
            arrow(left, drawn[node], drawn[child])
            middle = (places[node] + places[child]) / 2, -tree.depth[node] - 0.45
            left.text(*middle, word, ha=["right", "left"][side])
    left.set(xlim=(-2, 2), ylim=(-2.3, 0.3))
    left.axis("off")
    return fig


@figure
def boxes_and_regions() -> Figure:
    """A full tree's boxes, beside a network's linear regions."""
    fig, (left, right) = style.canvas(1, 2, height=2.6, sharey=True)
    left.set(title=f"A tree: {_draw_boxes(left, None).get_n_leaves()} boxes")
    net = runs.moons_network()
    u, v = np.meshgrid(*(np.linspace(*ends, 150) for ends in PLANE))
    z = net(np.column_stack([u.ravel(), v.ravel()])).reshape(u.shape)
    extent = np.ravel(PLANE)
    right.imshow(_tint((1 + np.tanh(z / 2)) / 2), extent=extent, origin="lower")
    regions = linear_regions(net, PLANE)
    draw_regions(right, regions)
    draw_classes(right, *moons(120))
    right.set(title=f"Eight ReLUs: {len(regions.vertices)} regions", ylabel="")
    for ax in (left, right):
        ax.set_xticks(range(-2, 3))
    return fig


@figure
def every_possible_cut() -> Figure:
    """The best single cut of the wave, and the error that each cut would leave."""
    fig, (left, right) = style.canvas(1, 2, height=2.2, sharex=True)
    x, y = runs.wave(60, 0)
    stump = DecisionTreeRegressor(max_depth=1).fit(x, y)
    left.plot(x, y, ".", color=style.DATA)
    left.step(runs.GRID, stump.predict(runs.GRID), where="mid")
    cuts = np.sort(x)
    errors = [sum(len(s) * s.var() for s in (y[x <= t], y[x > t])) for t in cuts[:-1]]
    right.stairs(errors, cuts, baseline=None, color=style.ERROR, lw=1.8)
    right.axhline(len(y) * y.var(), color=style.GREY, ls="--", lw=1.2, label="No cut")
    right.plot(stump.tree_.threshold[0], min(errors), "D", color=style.BEST)
    left.set(xlabel="Input $x$", ylabel="Output $y$")
    right.set(xlabel="Threshold", ylabel="Summed squared error", ylim=(0, None))
    right.legend(loc="lower left")
    return fig


@figure
def bias_and_variance() -> Figure:
    """Trees fitted to many training sets, and the parts of their error."""
    fig, axes = style.canvas(1, 3, height=2.5, width_ratios=[1, 1, 1.35])
    for ax, depth in zip(axes, (1, 8), strict=False):
        model = DecisionTreeRegressor(max_depth=depth)
        fits = [model.fit(*runs.wave(60, s)).predict(runs.GRID) for s in range(100)]
        ax.plot(runs.GRID, np.transpose(fits[:10]), color=style.SKY, lw=0.5)
        ax.plot(runs.GRID, np.mean(fits, axis=0), color=style.MODEL)
        ax.plot(runs.GRID, np.sin(runs.GRID), "--", color=style.INK, lw=1.2)
        ax.set(title=f"Depth {depth}", xlabel="Input $x$", ylim=(-2, 2))
        ax.set_xticks([0, 3, 6])
    axes[0].set(ylabel="Output $y$")
    (bias, variance, error), ax = runs.by_depth().T, axes[2]
    noise, edge = runs.NOISE**2, {"ec": style.INK, "lw": 0.4}
    ax.bar(runs.DEPTHS, noise, color=style.PALE, label="Noise", **edge)
    ax.bar(runs.DEPTHS, bias, bottom=noise, color=style.MODEL, label="Bias²", **edge)
    ax.bar(runs.DEPTHS, variance, bottom=noise + bias, fc="w", label="Variance", **edge)
    for bar in ax.containers[-1]:
        bar.set_hatch("////")
    ax.plot(runs.DEPTHS, error, "o", color=style.ERROR, label="Measured")
    ax.set(xlabel="Depth", ylabel="Squared error", ylim=(0, 0.29), xticks=runs.DEPTHS)
    tight = {"columnspacing": 0.8, "handlelength": 1, "handletextpad": 0.4}
    ax.legend(ncols=2, loc="upper center", **tight)
    return fig


@figure
def rounds_of_boosting() -> Figure:
    """Boosting's fit at three moments, over the gradient that the next tree sees."""
    fig, axes = style.canvas(2, 3, height=3.3, sharex=True, sharey=True)
    x, y = runs.wave(60, 0)
    for (top, bottom), rounds in zip(axes.T, (1, 4, 20), strict=True):
        model = GradientBoostingRegressor(
            n_estimators=rounds, max_depth=2, learning_rate=0.3
        ).fit(x, y)
        g = model.predict(x) - y
        top.plot(x, y, ".", color=style.DATA, ms=3)
        top.plot(runs.GRID, model.predict(runs.GRID))
        top.set(title=f"After round {rounds}")
        tree = DecisionTreeRegressor(max_depth=2).fit(x, g)
        bottom.plot(x, g, ".", color=style.ERROR, ms=3)
        bottom.plot(runs.GRID, tree.predict(runs.GRID), color=style.INK, lw=1.3)
        bottom.set(xlabel="Input $x$")
    axes[0, 0].set(ylabel="Output $y$")
    axes[1, 0].set(ylabel="Gradient $g$")
    return fig


@figure
def shared_credit() -> Figure:
    """Permutation importances, before and after a feature is given near copies."""
    fig, axes = style.canvas(1, 2, height=2.2, sharex=True, sharey=True)
    names = list(runs.importances(3))
    for ax, extra, title in zip(axes, (0, 3), ("Alone", "With copies"), strict=True):
        found = np.maximum(list(runs.importances(extra).values()), 0)
        bars = ax.barh(range(len(found)), found, color=style.MODEL)
        ax.bar_label(bars, fmt="%.2f", padding=3)
        ax.set(title=title, xlabel="Fall in $R^2$ when shuffled", xlim=(0, 1.9))
    axes[0].set_yticks(range(len(names)), names)
    axes[0].invert_yaxis()
    return fig


@figure
def four_rivals(results: dict[str, Array] | None = None) -> Figure:
    """Each rival's held-out error on three tables, less that of the linear model."""
    fig, axes = style.canvas(1, 3, height=2.1, sharey=True)
    for ax, (name, errors) in zip(
        axes, (results or runs.contests()).items(), strict=True
    ):
        for place in (1, 2, 3):
            excess = errors[:, place] - errors[:, 0]  # (seeds, rows)
            middle, low, high = bootstrap_interval(excess.mean(axis=0))
            ax.hlines(place, low, high, color=style.MODEL)
            ax.plot(middle, place, "o", color=style.MODEL)
            ax.plot(excess.mean(axis=1), [place + 0.25] * 3, "|", color=style.INK)
        ax.axvline(0, color=style.GREY, ls="--", lw=1.2)
        ax.set(title=name.capitalize(), ylim=(3.6, 0.5))
    axes[0].set_yticks([1, 2, 3], runs.RIVALS[1:])
    axes[1].set(xlabel="Error, less the linear model's (left is better)")
    return fig


@figure
def past_the_last_example() -> Figure:
    """A line, a forest and boosting, asked about inputs beyond their data."""
    fig, ax = style.canvas(height=2.3, width=4.6)
    x = np.linspace(0, 5, 40)
    y, grid = x + np.random.default_rng(0).normal(0, 0.3, 40), np.linspace(0, 9, 200)
    ax.axvspan(5, 9, color=style.PALE, lw=0)
    ax.plot(x, y, ".", color=style.DATA)
    model: Any
    for name, model, dash, colour in [
        ("Line", LinearRegression(), ":", style.BEST),
        ("Forest", RandomForestRegressor(30), "-", style.MODEL),
        ("Boosting", GradientBoostingRegressor(), "--", style.ERROR),
    ]:
        ax.plot(grid, model.fit(x, y).predict(grid), dash, color=colour, label=name)
    ax.set(xlabel="Input $x$", ylabel="Output $y$")
    ax.legend()
    return fig
