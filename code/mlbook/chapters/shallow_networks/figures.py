"""Figures for the chapter on shallow networks."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mlbook.activations import relu
from mlbook.chapters.shallow_networks.runs import STAGES, region_ends
from mlbook.datasets import household_energy
from mlbook.figures import style
from mlbook.figures.diagrams import draw_network
from mlbook.figures.style import canvas, figure
from mlbook.models import best_line, line, shallow_network
from mlbook.models.examples import HIGH, LOW, PHI, THETA


def draw_output(ax: Axes, theta: ArrayLike, phi: ArrayLike) -> None:
    """A network's output, with a dot in its unit's colour on each joint in range."""
    x = region_ends(theta)
    ax.plot(x, shallow_network(x, theta, phi), color=style.MODEL)
    for unit, colour in zip(np.asarray(theta), style.UNITS, strict=False):
        for joint in region_ends([unit])[1:-1]:
            height = shallow_network(joint, theta, phi)
            ax.plot(joint, height, "o", color=colour, mec=style.INK, ms=6, zorder=3)
    ax.set(xlim=(LOW, HIGH), xlabel="Input $x$")


@figure
def heating_and_cooling() -> Figure:
    """A household's energy use, described by a line and by a line with two bends."""
    temperature, energy = household_energy()
    t = np.array([0, 15, 22, 35])
    models = {
        "The best line": line(t, best_line(temperature, energy)),
        "A line that bends twice": shallow_network(
            t, [(15, -1), (-22, 1)], [8, 1.5, 2]
        ),
    }
    fig, axes = canvas(1, 2, height=2.5, sharey=True)
    for ax, (title, heights) in zip(axes, models.items(), strict=True):
        ax.plot(temperature, energy, "o", color=style.DATA, ms=3, zorder=3)
        ax.plot(t, heights, color=style.MODEL)
        ax.set(title=title, xlabel="Outdoor temperature (°C)", ylim=(0, 38))
    axes[0].set_ylabel("Energy used in a day (kWh)")
    return fig


@figure
def relu_and_units() -> Figure:
    """The ReLU, and what it makes of a rising line and of a falling line."""
    fig, (alone, *axes) = canvas(1, 3, height=2.2, sharey=True)
    z = np.array([-1, 0, 1])
    alone.plot(z, z, "--", color=style.GREY, linewidth=1)
    alone.plot(z, relu(z), color=style.INK)
    alone.set(
        title="The ReLU", xlabel="$z$", ylabel=r"$\mathrm{a}[z]$", xticks=z, yticks=z
    )
    alone.axhline(0, color=style.PALE, zorder=0)
    for ax, d in zip(axes, (0, 2), strict=True):
        x = region_ends([THETA[d]])
        z = line(x, THETA[d])
        ax.axhline(0, color=style.PALE, zorder=0)
        ax.plot(x, z, "--", color=style.GREY, linewidth=1)
        ax.plot(x, relu(z), color=style.UNITS[d])
        ax.plot(x[1], 0, "o", color=style.UNITS[d], mec=style.INK, ms=6)
        ax.annotate(
            "joint", (x[1], 0), (7 * d - 7, 7), textcoords="offset points", ha="center"
        )
        title = r"$\mathrm{{a}}[{:g} {:+g}x]$".format(*THETA[d])
        ax.set(title=title, xlabel="Input $x$", xticks=[0, x[1], 1, 2])
        ax.xaxis.set_major_formatter("{x:g}")
    return fig


@figure
def four_stages(theta: ArrayLike = THETA, phi: ArrayLike = PHI) -> Figure:
    """Three lines are clipped, weighted and summed. The second region is shaded."""
    theta, phi, x = np.asarray(theta), np.asarray(phi), region_ends(theta)
    fig, axes = canvas(2, 2, height=4.6, sharex=True)
    for d, (unit, colour) in enumerate(zip(theta, style.UNITS, strict=False), start=1):
        z = line(x, unit)
        curves = {
            rf"$\theta_{{{d}0}} + \theta_{{{d}1}}x$": z,
            f"$h_{d}$": relu(z),
            rf"$\phi_{d} h_{d}$": phi[d] * relu(z),
        }
        for ax, (label, heights) in zip(axes.flat, curves.items(), strict=False):
            dashes = ("-", "--", "-.")[(d - 1) % 3]
            ax.plot(x, heights, dashes, color=colour, label=label)
    draw_output(axes[1, 1], theta, phi)
    for ax, title in zip(axes.flat, STAGES, strict=True):
        ax.axvspan(x[1], x[min(2, len(x) - 1)], color=style.PALE, zorder=0)
        ax.axhline(0, color=style.GREY, linewidth=0.6, zorder=1)
        ax.set(title=title, xticks=[0, 0.5, 1, 1.5, 2])
    axes[0, 1].sharey(axes[0, 0])
    axes[0, 0].legend(loc="lower right", labelspacing=0.1, borderaxespad=0)
    axes[0, 1].legend(loc="lower right", labelspacing=0.1, borderaxespad=0)
    axes[1, 0].legend(loc="lower left", labelspacing=0.1, borderaxespad=0)
    axes[0, 0].set(ylabel="Height of each line", ylim=(-1.3, 1.3), yticks=[-1, 0, 1])
    axes[0, 1].set(ylabel="Hidden unit")
    axes[1, 0].set(ylabel="Contribution", xlabel="Input $x$", ylim=(-2.4, 3.2))
    axes[1, 1].set(ylabel="Output $y$")
    return fig


@figure
def patterns_and_slopes() -> Figure:
    """Where each unit is active, under the slopes that the active units add up to."""
    x = region_ends(THETA)
    options = {"sharex": True, "height_ratios": (2, 1.1)}
    fig, (above, below) = canvas(2, 1, height=3.3, width=5.2, **options)
    draw_output(above, THETA, PHI)
    above.set(xlabel="", ylabel="Output $y$", ylim=(0, 1.05), yticks=[0, 0.5, 1])
    for left, right in pairwise(x):
        middle = (left + right) / 2
        rise = np.diff(shallow_network([left, right], THETA, PHI))[0]
        above.text(middle, 0.85, f"slope\n${rise / (right - left):+.1f}$", ha="center")
        for d, unit in enumerate(THETA):
            if line(middle, unit) > 0:
                below.barh(d, right - left, 0.8, left, color=style.UNITS[d], alpha=0.4)
                share = f"${unit[1] * PHI[d + 1]:+.1f}$"
                below.text(middle, d, share, ha="center", va="center")
    for ax in above, below:
        for joint in x[1:-1]:
            ax.axvline(joint, color=style.GREY, linewidth=0.6, linestyle=":")
    below.set_yticks(range(3), [f"$h_{d}$ active" for d in (1, 2, 3)])
    below.set(xlabel="Input $x$", xticks=x, ylim=(2.6, -0.6))
    return fig


@figure
def full_and_short_diagrams(narrow: bool = False) -> Figure:
    """The three-unit network as a diagram, in full and in the usual short form."""
    if narrow:
        fig, (full, short) = canvas(2, 1, height=3.6, height_ratios=(3.8, 2.8))
    else:
        fig, (full, short) = canvas(1, 2, height=2.6, width_ratios=(7.8, 3.4))
    fig.set_layout_engine("constrained", wspace=0.1)
    colours = {(1, d + 1): style.UNITS[d] for d in range(3)}
    at = draw_network(
        full, [1, 3, 1], full=True, colours=colours, gap=3.5, edge_names={}
    )
    # Each name is placed by hand, some share of the way along, clear of the crossings.
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 0.6}
    for d in (1, 2, 3):
        box = at[1, d] - (0.72, 0)
        for name, tail, head, share in [
            (rf"$\theta_{{{d}0}}$", at[0, 0], box, (0.5, 0.82, 0.83)[d - 1]),
            (
                rf"$\theta_{{{d}1}}$",
                at[0, 1],
                box,
                (0.3, 0.54 if narrow else 0.4, 0.4)[d - 1],
            ),
            (rf"$\phi_{d}$", at[1, d], at[2, 1], 0.42),
        ]:
            x, y = tail + share * (head - tail)
            full.text(x, y, name, ha="center", va="center", bbox=backing)
    x, y = at[1, 0] + 0.42 * (at[2, 1] - at[1, 0])
    full.text(x, y, r"$\phi_0$", ha="center", va="center", bbox=backing)
    draw_network(short, [1, 3, 1], colours=colours, gap=1.3)
    short.set(ylim=(short if narrow else full).get_ylim(), title="In short")
    full.set(title="In full")
    return fig
