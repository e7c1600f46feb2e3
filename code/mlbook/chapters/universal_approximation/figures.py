"""Figures for the chapter on universal approximation."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.chapters.universal_approximation.runs import (
    BOUNDS,
    DOTS,
    X,
    trained_network,
    wave,
)
from mlbook.figures import style
from mlbook.figures.region_maps import draw_curve
from mlbook.figures.style import canvas, figure
from mlbook.models import MLP
from mlbook.regions import approximate, interpolating_network, largest_error
from mlbook.regions.curves import curve


def _draw_wave(ax: Axes, x: Array = X, cycles: int = 1) -> None:
    ax.plot(x, wave(x, cycles), color=style.GREY, linewidth=3.5, alpha=0.6)
    ax.set(xlabel="Input $x$", ylabel="Output $y$", yticks=[-1, 0, 1])


@figure
def nearly_straight() -> Figure:
    """Ever shorter pieces of a curve, each with the line that joins its ends."""
    fig, axes = canvas(1, 3, height=2.2)
    for ax, width in zip(axes, (0.6, 0.3, 0.1), strict=True):
        x = np.linspace(0.1, 0.1 + width, 101)
        _draw_wave(ax, x)
        ends = x[[0, -1]]
        ax.plot(ends, wave(ends), "o-", color=style.MODEL, linewidth=1.3)
        ax.set(title=f"A piece {width} long", xticks=ends, ylabel="")
        ax.set(yticks=wave(ends).round(2))
    axes[0].set_ylabel("Output $y$")
    return fig


@figure
def one_turn_at_a_time() -> Figure:
    """A network gains one unit after another, and meets one more point each time."""
    fig, axes = canvas(1, 3, height=2.3, sharey=True)
    for d, ax in enumerate(axes):
        x, y = DOTS[0][: d + 2], DOTS[1][: d + 2]
        net = interpolating_network(x, y)
        if d:
            before = interpolating_network(x[:-1], y[:-1])
            ax.plot(*curve(before, BOUNDS), "--", color=style.GREY, linewidth=1)
        draw_curve(ax, net, BOUNDS, bands=False)
        ax.plot(*DOTS, "o", color=style.DATA, clip_on=False, zorder=3)
        joint = {"mec": style.INK, "ms": 7, "clip_on": False, "zorder": 4}
        ax.plot(x[d], y[d], "o", color=style.UNITS[d], **joint)
        unit = f"x - {x[d]:g}" if d else "x"
        title = rf"Add ${net.weights[1][0, d]:g}\,\mathrm{{a}}[{unit}]$"
        ax.set(title=title, xlabel="Input $x$", ylim=(0, 2), xticks=[0, 0.5, 1, 1.5, 2])
        ax.xaxis.set_major_formatter("{x:g}")
    axes[0].set(ylabel="Output $y$", yticks=[0, 1, 2])
    return fig


@figure
def three_approximations() -> Figure:
    """Networks with 5, 10 and 20 regions following a wave, and their errors."""
    fig, axes = canvas(
        2, 3, height=3.4, sharex=True, sharey="row", height_ratios=(2, 1)
    )
    for (above, below), regions in zip(axes.T, (5, 10, 20), strict=True):
        net = approximate(wave, BOUNDS, regions)
        _draw_wave(above)
        draw_curve(above, net, BOUNDS, linewidth=1.3)
        error = largest_error(net, wave, BOUNDS)
        above.set_title(f"{regions} regions\nlargest error {error:.3f}")
        below.fill_between(X, np.abs(net(X)[:, 0] - wave(X)), color=style.ERROR, lw=0)
        below.set(xlabel="Input $x$", ylabel="Error", ylim=(0, 0.2), xticks=[0, 1, 2])
        above.label_outer()
        below.label_outer()
    return fig


@figure
def no_bound_on_width() -> Figure:
    """The more often a target turns, the more units it takes to follow it."""
    fig, (fit, errors) = canvas(1, 2, height=2.6)
    _draw_wave(fit, cycles=8)
    net = approximate(partial(wave, cycles=8), BOUNDS, 20)
    draw_curve(fit, net, BOUNDS, bands=False, linewidth=1.3)
    fit.set(title="Eight cycles, 20 units", xticks=[0, 1, 2])
    for cycles, colour, marker in zip(
        (1, 8, 32), style.SERIES, style.MARKERS, strict=False
    ):
        target, widths = partial(wave, cycles=cycles), [5 * 2**n for n in range(9)]
        nets = [approximate(target, BOUNDS, width) for width in widths]
        gaps = [largest_error(net, target, BOUNDS) for net in nets]
        label = f"{cycles} cycle" + "s" * (cycles > 1)
        errors.loglog(widths, gaps, color=colour, marker=marker, label=label)
    errors.set(xlabel="Hidden units $D$", ylabel="Largest error", ylim=(1e-4, 3))
    errors.set_title("More cycles need more units")
    errors.xaxis.set_major_formatter("{x:g}")
    errors.yaxis.set_major_formatter("{x:g}")
    errors.minorticks_off()
    errors.legend(loc="lower left")
    return fig


@figure
def built_and_trained(nets: Sequence[MLP] | None = None) -> Figure:
    """A ten-unit network that was built to fit, and five that descent found."""
    nets = [trained_network(seed) for seed in range(5)] if nets is None else nets
    titles = ["Built", *(f"Seed {number}" for number in range(len(nets)))]
    fig, axes = canvas(2, 3, height=3.9, sharex=True, sharey=True)
    built = approximate(wave, BOUNDS, 10)
    for ax, net, title in zip(axes.flat, [built, *nets], titles, strict=True):
        _draw_wave(ax)
        colour = style.BEST if net is built else style.MODEL
        draw_curve(ax, net, BOUNDS, color=colour, linewidth=1.3)
        ax.set_title(f"{title}: error {largest_error(net, wave, BOUNDS):.2f}")
        ax.set(xticks=[0, 1, 2])
        ax.label_outer()
    return fig


@figure
def away_from_the_data(rival: MLP | None = None) -> Figure:
    """A network beyond its range, and two networks between their examples."""
    fig, (beyond, between) = canvas(1, 2, height=2.7)
    beyond.axvspan(*BOUNDS, color=style.PALE, linewidth=0)
    _draw_wave(beyond, np.linspace(-1, 4, 401))
    draw_curve(beyond, approximate(wave, BOUNDS, 20), (-1, 4), False, linewidth=1.3)
    beyond.set(title="Beyond the range", ylim=(-1.5, 6.5), yticks=[0, 2, 4, 6])
    x = np.linspace(*BOUNDS, 11)
    if rival is None:
        middles = (x[:-1] + x[1:]) / 2
        rival = interpolating_network([*x, *middles], [*wave(x), *-wave(middles)])
    _draw_wave(between)
    draw_curve(between, rival, BOUNDS, False, color=style.ERROR, ls="--", linewidth=1)
    draw_curve(between, interpolating_network(x, wave(x)), BOUNDS, False, linewidth=1.3)
    between.plot(x, wave(x), "o", color=style.DATA, clip_on=False, zorder=3)
    between.set(title="Between the examples", xticks=[0, 1, 2])
    return fig
