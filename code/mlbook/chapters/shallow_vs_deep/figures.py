"""Figures for the chapter that compares shallow networks with deep ones."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.chapters.shallow_vs_deep.runs import losses_by_depth, perfect_fits
from mlbook.figures import style
from mlbook.figures.region_maps import draw_curve, draw_regions
from mlbook.figures.style import canvas, figure
from mlbook.models import MLP
from mlbook.regions import (
    attainable_regions,
    count_parameters,
    linear_regions,
    widest,
    zigzag,
)
from mlbook.regions.curves import INTERVAL, SQUARE, curve

# Depths 1 to 5: an ordered quantity, so shades of one colour.
DEPTHS = (style.INK, "#8fcbee", style.SKY, style.MODEL, style.AMOUNT_COLOURS[-1])


@figure
def regions_per_parameter() -> Figure:
    """Attainable regions against parameters, for one input and for ten."""
    fig, axes = canvas(1, 2, height=2.9)
    cases = [(1, 1000, 10), (10, 20_000, 50)]  # inputs, largest budget, marked width
    for ax, (n_inputs, budget, marked) in zip(axes, cases, strict=True):
        for depth, colour in enumerate(DEPTHS, start=1):
            widths = range(3 * n_inputs, widest(budget, depth, n_inputs) + 1, n_inputs)
            costs = [count_parameters([n_inputs, *[D] * depth, 1]) for D in widths]
            regions = [float(attainable_regions(D, depth, n_inputs)) for D in widths]
            ax.plot(costs, regions, "o-", color=colour, ms=3 * (depth > 1), lw=1.4)
        cost = count_parameters([n_inputs, *[marked] * 5, 1])
        point = cost, float(attainable_regions(marked, 5, n_inputs))
        ax.plot(*point, "o", color=style.ACCENT, mec=style.INK, ms=6)
        ax.annotate(
            f"$D = {marked}$", point, (-3, 6), textcoords="offset points", ha="right"
        )
        ax.set(yscale="log", xlim=(0, budget), xlabel="Parameters", ylabel="Regions")
        ax.set(title=f"$D_i = {n_inputs}$", xticks=np.linspace(0, budget, 3))
        ax.xaxis.set_major_formatter("{x:,.0f}")
        ax.minorticks_off()
    labels = [f"$K = {depth}$" for depth in range(1, 6)]
    fig.legend(axes[0].lines[:5], labels, loc="outside right center", reverse=True)
    return fig


@figure
def zigzag_layer() -> Figure:
    """Ten hidden units, and the eleven full sweeps that they add up to."""
    net = zigzag(10)
    x, _ = curve(net)
    h = net.activation(net.pre_activations(x)[0])
    fig, (units, total) = canvas(1, 2, height=2.3)
    units.plot(x, np.delete(h, 2, axis=1), color=style.GREY, linewidth=1)
    units.plot(x, h[:, 2], color=style.ACCENT)
    units.text(-0.93, 0.52, "$h_3$", bbox={"fc": "white", "ec": "none", "pad": 1})
    units.set(ylim=(-0.02, 0.8), ylabel="$h_d$", title="The hidden units")
    draw_curve(total, net)
    total.set(ylabel="Output $y$", yticks=[-1, 0, 1], title="Their weighted sum")
    for ax in (units, total):
        ax.set(xlabel="Input $x$", xlim=(-1, 1), xticks=[-1, 0, 1])
    return fig


@figure
def zigzag_zoom() -> Figure:
    """Zigzags of one to five layers, each seen through a narrower window."""
    fig, axes = canvas(5, 1, height=4.2)
    window = np.array(INTERVAL[0])
    for depth, ax in enumerate(axes, start=1):
        net = zigzag(10, depth)
        x, y = curve(net, window)
        ax.plot(x - window[0], y, color=style.MODEL, linewidth=1.2)
        ax.set(xlim=(0, np.ptp(window)), xticks=[], yticks=[-1, 1], ylabel="$y$")
        ax.set_title(
            f"$K = {depth}$: {len(linear_regions(net, INTERVAL)):,} regions", loc="left"
        )
        ax.set_title(f"window {np.ptp(window):.2g} wide", loc="right", fontsize=8.5)
        if depth < len(axes):
            ax.axvspan(*(x[5:7] - window[0]), color=style.ACCENT, alpha=0.3, lw=0)
        window = x[5:7]
    axes[-1].set_xlabel("Input $x$, across the window")
    return fig


@figure
def random_region_counts(counts: Sequence[int] | None = None) -> Figure:
    """How many regions random networks of the zigzag's shape have on [-1, 1]."""
    best = zigzag(10, 5)
    if counts is None:
        nets = (MLP.random(best.sizes, seed) for seed in range(500))
        counts = [len(linear_regions(net, INTERVAL)) for net in nets]
    fig, ax = canvas(height=2.2, width=5.2)
    ax.hist(counts, np.arange(0.5, max(counts) + 2, 2), color=style.MODEL, rwidth=0.9)
    ax.axvline(np.median(counts), color=style.INK, linewidth=1, linestyle="dashed")
    ax.set(xlabel="Regions on [−1, 1]", ylabel="Random networks", xlim=0)
    most = f"The zigzag has\n{len(linear_regions(best, INTERVAL)):,} →"
    ax.text(1, 0.6, most, ha="right", transform=ax.transAxes)
    return fig


@figure
def regions_by_layer(net: MLP | None = None) -> Figure:
    """The exact regions of a two-input network, after each of its hidden layers."""
    net = net or MLP.random([2, 7, 7, 7, 1])
    layers = range(1, len(net.weights))
    fig, axes = canvas(1, len(layers), height=2.5, sharey=True, squeeze=False)
    box = 2 * np.array(SQUARE)
    stages = [
        linear_regions(MLP(net.weights[: k + 1], net.biases[: k + 1]), box)
        for k in layers
    ]
    for k, ax in enumerate(axes[0]):
        draw_regions(ax, stages[k], edgecolors=style.GREY, linewidths=0.5)
        edges = np.concatenate(
            [np.stack([p, np.roll(p, 1, axis=0)], axis=1) for p in stages[k].vertices]
        )
        z = net.pre_activations(edges.mean(axis=1))[k]
        own = edges[np.abs(z).min(axis=1) < 1e-9]  # where a unit of this layer switches
        ax.plot(*own.T, color=style.ERROR, linewidth=1.4, solid_capstyle="round")
        ax.spines[:].set_visible(True)
        ax.set_title(f"Layer {k + 1}: {len(stages[k])} regions")
        ax.label_outer()
    return fig


@figure
def local_connections() -> Figure:
    """A fully connected layer, beside layers that each look at three neighbours."""
    fig, (full, local) = canvas(1, 2, height=2.1, sharey=True)
    pixels, middle = 9, 4
    node = {"mec": style.INK, "mew": 0.6, "ms": 7, "zorder": 3}
    edges = {
        True: {"color": style.ACCENT, "lw": 1, "zorder": 2},
        False: {"color": style.GREY, "lw": 0.3, "zorder": 1},
    }
    for ax, depth, reach in [(full, 1, pixels), (local, 4, 1)]:
        rise = 4 / depth
        for k, i in product(range(depth + 1), range(pixels)):
            seen = abs(i - middle) <= (depth - k) * reach  # by the top middle unit
            fill = style.ACCENT if seen else style.PALE
            ax.plot(i, k * rise, "o" if k else "s", color=fill, **node)
            for j in range(pixels):
                if k and abs(i - j) <= reach:
                    ax.plot([j, i], [(k - 1) * rise, k * rise], **edges[seen])
        ax.set(xticks=[], yticks=[], xlabel="Pixels")
        ax.spines[:].set_visible(False)
    full.set_title("Everything at once")
    local.set_title("Neighbours first, then wider")
    return fig


@figure
def training_by_depth(losses: dict[int, list[float]] | None = None) -> Figure:
    """The training loss that networks of one budget reach, against their depth."""
    losses = losses or losses_by_depth()
    fig, ax = canvas(height=2.5, width=4.6)
    runs = np.array(list(losses.values()))
    apart = np.linspace(-0.2, 0.2, runs.shape[1])  # so that equal losses both show
    places = np.arange(len(runs))[:, None] + apart
    ax.plot(places, runs, "o", color=style.MODEL, ms=4.5)
    for edge in np.arange(len(runs) - 1) + 0.5:
        ax.axvline(edge, color=style.PALE, linewidth=1, zorder=0)
    shapes = [f"{depth} × {widest(471, depth)}" for depth in losses]
    ax.set_xticks(range(len(losses)), shapes)
    ax.set_xlim(-0.5, len(runs) - 0.5)
    ax.set(yscale="log", xlabel="Depth $K$ × width $D$", ylabel="Lowest training loss")
    ax.yaxis.set_major_formatter("{x:g}")
    return fig


@figure
def many_solutions(fits: tuple[Array, Array, list[MLP]] | None = None) -> Figure:
    """Three different networks that all pass through the same five points."""
    x, y, nets = fits or perfect_fits()
    fig, ax = canvas(height=2.3, width=4.6)
    for net, dashes in zip(nets, ["solid", "dashed", "dotted"], strict=True):
        draw_curve(ax, net, bands=False, linestyle=dashes, linewidth=1.4)
    ax.plot(x, y, "o", color=style.DATA, ms=6)
    ax.set(xlabel="Input $x$", ylabel="Output $y$", xticks=[-1, 0, 1])
    return fig
