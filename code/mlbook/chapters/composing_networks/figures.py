"""Figures for the chapter on composing networks."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook.chapters.composing_networks.runs import PROBE
from mlbook.figures import style
from mlbook.figures.diagrams import PAIR_NAMES, draw_network
from mlbook.figures.region_maps import (
    draw_curve,
    draw_heights,
    draw_regions,
    number_regions,
)
from mlbook.figures.style import blank, canvas, figure
from mlbook.models import MLP, compose
from mlbook.regions import (
    composed_pair,
    linear_regions,
    ridge_network,
    triangle_network,
    zigzag,
)
from mlbook.regions.curves import INTERVAL, SQUARE, curve

SWEEPS = (style.HELD_OUT, style.BEST, style.SKY)  # the first network's three regions


def _frame(ax: Axes, across: str, up: str) -> None:
    ax.set(xlim=(-1, 1), ylim=(-1.1, 1.1), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    ax.set(xlabel=across, ylabel=up)


def _count(net: MLP) -> int:
    return len(linear_regions(net, INTERVAL))


def _inputs_that_give(y: float) -> list[float]:
    regions = linear_regions(composed_pair()[0], INTERVAL)
    return [((y - region.offset) / region.slope).item() for region in regions]


def _mark(ax: Axes, x: list[float], net: MLP) -> None:
    ax.plot(x, net(x), "o", color=style.ACCENT, mec=style.INK, ms=5.5, zorder=4)


@figure
def chained_networks(narrow: bool = False) -> Figure:
    """Two shallow networks, the output of one being the input of the other."""
    fig, ax = canvas(height=1.65 if narrow else 1.9, width=4.6)
    gap = 1.7 if narrow else 2
    draw_network(
        ax, [1, 3, 1, 3, 1], names=PAIR_NAMES, colours={(2, 1): style.GREY}, gap=gap
    )
    for middle, name in [(gap, "First network"), (3 * gap, "Second network")]:
        ends = middle + (gap - 0.1) * np.array([-1, -1, 1, 1])
        ax.plot(ends, [-1.4, -1.55, -1.55, -1.4], color=style.GREY, linewidth=0.8)
        ax.text(middle, -1.7, name, ha="center", va="top")
    ax.set_ylim(-2.1, 1.4)
    return fig


@figure
def three_copies() -> Figure:
    """The first network, the second, and their composition."""
    first, second = composed_pair()
    fig, (one, two, both) = canvas(1, 3, height=2.2, width_ratios=[1, 1, 1.7])
    inputs, ends = _inputs_that_give(PROBE), curve(first)[0]
    for ax, net in [(one, first), (both, compose(first, second))]:
        draw_curve(ax, net, bands=False)
        _mark(ax, inputs, net)
        for left, right, colour in zip(ends, ends[1:], SWEEPS, strict=False):
            ax.axvspan(left, right, color=colour, alpha=0.18, linewidth=0)
        for end in ends[1:-1]:  # in greyscale the three shades are alike
            ax.axvline(end, color=style.GREY, linewidth=0.6, zorder=1)
    one.axhline(PROBE, color=style.GREY, linewidth=0.8, linestyle="dashed")
    draw_curve(two, second, bands=False)
    _mark(two, [PROBE], second)
    _frame(one, "Input $x$", "Middle value $y$")
    _frame(two, "Middle value $y$", "Output $y'$")
    _frame(both, "Input $x$", "Output $y'$")
    one.set_title("First network")
    two.set_title("Second network")
    both.set_title("The two in a row")
    return fig


@figure
def folded_strip() -> Figure:
    """The input axis as a strip of paper, folded in three by the first network."""
    first, second = composed_pair()
    fig, (above, strip) = canvas(2, 1, 3.1, 4.4, sharex=True, height_ratios=[1, 1.1])
    joints = draw_curve(above, second, bands=False)
    above.set(ylabel="Output $y'$", yticks=[-1, 0, 1], ylim=(-1, 1.1))
    x, y = curve(first)
    for k, colour in enumerate(SWEEPS):
        strip.plot(y[k : k + 2], [k, k + 1], color=colour, lw=4, solid_capstyle="round")
        levels = k + (joints - y[k]) / (y[k + 1] - y[k])
        strip.plot(joints, levels, "o", color="white", mec=style.INK, ms=5)
    for k, (at, side) in enumerate(zip(x, y[:, 0], strict=True)):
        label, align = f"$x = {at:g}$", "left" if side > 0 else "right"
        strip.text(1.06 * side, k, label, ha=align, va="center")
    for ax in (above, strip):
        for joint in joints:
            ax.axvline(joint, color=style.GREY, lw=0.8, linestyle="dashed", zorder=0)
    strip.set(xlim=(-1.5, 1.5), xticks=[-1, 0, 1], yticks=[], ylim=(-0.4, 3.4))
    strip.set(xlabel="Middle value $y$", ylabel="The folded input")
    strip.spines["left"].set_visible(False)
    return fig


@figure
def fewer_folds() -> Figure:
    """First networks that fold less, above what the second network makes of them."""
    first, second = composed_pair()
    fig, axes = canvas(2, 3, height=3.5, sharex=True, sharey=True)
    weights = {
        "Full folds": (4, -6, 6),
        "A partial fold": (4, -5, 3),
        "No fold": (2, -1.6, 0.8),
    }
    for (top, bottom), (name, phi) in zip(axes.T, weights.items(), strict=True):
        first.weights[1][0] = phi
        both = compose(first, second)
        for joint in linear_regions(second, INTERVAL).joints:
            top.axhline(joint, color=style.GREY, linewidth=0.8, linestyle="dashed")
        draw_curve(top, first, bands=False)
        draw_curve(bottom, both)
        top.set_title(name)
        bottom.set_title(f"{_count(both)} regions")
        for ax, label in [(top, "Middle value $y$"), (bottom, "Output $y'$")]:
            _frame(ax, "Input $x$", label)
            ax.label_outer()
    return fig


@figure
def six_units() -> Figure:
    """Six hidden units in one layer, and in two layers of three."""
    fig = blank(height=4.1)
    grid = fig.add_gridspec(2, 3, height_ratios=[1.7, 1])
    x, y = ["$x$"], ["$y$"]
    draw_network(
        fig.add_subplot(grid[0, 0]), [1, 6, 1], names=[x, [""] * 6, y], gap=2.2
    )
    chain = fig.add_subplot(grid[0, 1:])
    draw_network(chain, [1, 3, 1, 3, 1], names=PAIR_NAMES, colours={(2, 1): style.GREY})
    nets = {
        "6, best": zigzag(6),
        "3 + 3, ours": compose(*composed_pair()),
        "3 + 3, best": zigzag(3, 2),
    }
    for column, (name, net) in enumerate(nets.items()):
        ax = fig.add_subplot(grid[1, column], title=f"{name}: {_count(net)} regions")
        draw_curve(ax, net, linewidth=1.4)
        _frame(ax, "Input $x$", "" if column else "Output")
    return fig


@figure
def folded_plane() -> Figure:
    """A two-input network, a second network, and the regions of their composition."""
    first, second = triangle_network(), ridge_network()
    fig, (before, ridge, after) = canvas(1, 3, height=3.15, width_ratios=[1, 0.55, 1])
    for ax, net, name in [
        (before, first, "$y$"),
        (after, compose(first, second), "$y'$"),
    ]:
        regions = linear_regions(net, SQUARE)
        image = draw_heights(ax, net)
        bar = fig.colorbar(image, ax=ax, location="bottom", label=name, shrink=0.8)
        heights = net(np.concatenate(regions.vertices))
        bar.ax.set_xlim(heights.min(), heights.max())
        draw_regions(ax, regions)
        ax.set_title(f"{'Both' if ax is after else 'First'}: {len(regions)} regions")
    ticks = np.linspace(-1, 1, 201)
    middle = first([(x1, x2) for x2 in ticks for x1 in ticks]).reshape(len(ticks), -1)
    for colour, width in ("white", 3.4), (style.ERROR, 1.6):  # the new joints
        levels = -second.biases[0]
        after.contour(ticks, ticks, middle, levels, colors=colour, linewidths=width)
    number_regions(before, linear_regions(first, SQUARE))
    draw_curve(ridge, second, [(0, first([[1, 1]]).item())])
    ridge.set(xlabel="Middle value $y$", ylabel="Output $y'$", title="Second")
    ridge.set_xticks([0, 2, 4])
    ridge.set_box_aspect(1.3)
    return fig
