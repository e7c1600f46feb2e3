"""Figures for the chapter on networks with many inputs and outputs."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from mlbook import activations
from mlbook._checks import Array
from mlbook.chapters.multivariate.runs import (
    ACTIVATIONS,
    one_unit_descent,
    two_output_network,
)
from mlbook.datasets import twelve_points
from mlbook.figures import style
from mlbook.figures.diagrams import draw_network
from mlbook.figures.region_maps import draw_joint, draw_regions, frame_square
from mlbook.figures.reliefs import draw_facet, relief_axes
from mlbook.figures.style import blank, canvas, figure
from mlbook.models import MLP, shallow_network
from mlbook.regions import linear_regions, triangle_network
from mlbook.regions.curves import SQUARE, curve
from mlbook.training import least_squares


@figure
def three_shapes() -> Figure:
    """Diagrams of networks with two outputs, with two inputs, and with more of both."""
    fig, axes = canvas(1, 3, height=2.1)
    for ax, sizes in zip(axes, ([1, 4, 2], [2, 3, 1], [3, 3, 2]), strict=True):
        draw_network(ax, sizes, gap=1.5)
        ax.set(title="-".join(map(str, sizes)), xlim=(-0.6, 3.6), ylim=(-1.9, 1.9))
    return fig


@figure
def shared_joints() -> Figure:
    """Two outputs of one network bend at the same four inputs."""
    x, y = curve(two_output_network(), (0, 2))
    fig, ax = canvas(width=4.8)
    for j, dashes in enumerate(("-", "--")):
        ax.plot(x, y[:, j], dashes, color=style.MODEL)
        ax.text(2.04, y[-1, j], f"$y_{j + 1}$", va="center")
    for d, (joint, heights) in enumerate(zip(x[1:-1], y[1:-1], strict=True)):
        ax.axvline(joint, color=style.UNITS[d], linewidth=1, zorder=0)
        ax.plot([joint] * 2, heights, "o", color=style.UNITS[d], mec=style.INK, ms=6)
        top = ax.get_xaxis_transform()
        ax.text(joint, 1.02, f"$h_{d + 1}$", ha="center", transform=top)
    ax.set(xlim=(0, 2), xticks=x, xlabel="Input $x$", ylabel="Output")
    return fig


@figure
def plane_and_crease() -> Figure:
    """With two inputs, a unit is a tilted plane, clipped along a line."""
    net = triangle_network()
    fig = blank(height=2.4)
    unit = MLP([net.weights[0][1:2], [[1]]], [net.biases[0][1:2], [0]])
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    plane = relief_axes(fig, 1, "A tilted plane", (-2.3, 1.7))
    draw_facet(plane, square, unit.pre_activations(square)[0], style.UNITS[1])
    clipped = relief_axes(fig, 2, "Clipped at zero", (-2.3, 1.7))
    for region in linear_regions(unit, SQUARE):
        colour = style.UNITS[1] if region.pattern.any() else style.PALE
        draw_facet(clipped, region.vertices, unit(region.vertices), colour)
    summed = relief_axes(fig, 3, "Three units, summed", (0, 4.3))
    summed.set_zticks([0, 2, 4])
    for region in linear_regions(net, SQUARE):
        colour = style.AMOUNT(0.15 + 0.2 * region.pattern.sum())
        draw_facet(summed, region.vertices, net(region.vertices), colour, alpha=0.9)
    for ax in plane, clipped, summed:
        ax.plot(*square.T, 0, "--", color=style.INK, linewidth=0.8)
        ax.view_init(elev=20, azim=-62)
    return fig


@figure
def four_stages_from_above(
    phi: ArrayLike = (0, 1, -1.5, 1), narrow: bool = False
) -> Figure:
    """Three planes are clipped, weighted and summed, each seen from above."""
    hidden, phi = triangle_network(), np.asarray(phi)
    net = MLP([hidden.weights[0], [phi[1:]]], [hidden.biases[0], phi[:1]])
    ticks = np.linspace(-1, 1, 41)
    X = np.array([(x1, x2) for x2 in ticks for x1 in ticks])
    z = net.pre_activations(X)[0]
    stages = {
        "1. Planes": z,
        "2. Clipped": activations.relu(z),
        "3. Weighted": phi[1:] * activations.relu(z),
    }
    levels = np.arange(-2.75, 2.8, 0.5)  # zero lies in the middle of a white band

    def shade(ax: Axes, heights: Array) -> Any:
        frame_square(ax)
        grid = heights.reshape(len(ticks), -1)
        inks = [style.INK if level < 0 else style.GREY for level in levels]
        dashes = ["dashed" if level < 0 else "solid" for level in levels]
        ax.contour(
            ticks, ticks, grid, levels, colors=inks, linestyles=dashes, linewidths=0.6
        )
        return ax.contourf(ticks, ticks, grid, levels, cmap=style.SIGNED)

    fig = blank(height=7 if narrow else 3.5)
    left, right = style.halves(fig, narrow)
    axes, total = left.subplots(3, 3), right.subplots()
    for (row, (title, heights)), d in product(enumerate(stages.items()), range(3)):
        ax = axes[row, d]
        shade(ax, heights[:, d])
        draw_joint(ax, net.biases[0][d], net.weights[0][d], style.UNITS[d])
        ax.set(xticks=[], yticks=[], xlabel="", ylabel="" if d else title)
        ax.set_title("" if row else f"Unit {d + 1}")
        ax.spines[:].set_visible(True)
    bar = {"location": "bottom", "label": "Height", "ticks": range(-2, 3), "pad": 0.03}
    right.colorbar(shade(total, net(X)), **bar)
    for d in range(3):
        draw_joint(total, net.biases[0][d], net.weights[0][d], style.UNITS[d])
    for region in linear_regions(net, SQUARE):
        active = ",".join(map(str, np.flatnonzero(region.pattern) + 1)) or "none"
        place = region.centre
        if region.size < 0.1:  # too small for its label, which goes just outside
            place = np.where(place > 0.5, 1.2, place)
            leader = np.transpose([region.centre, place])
            total.plot(*leader, color=style.INK, linewidth=0.7, clip_on=False)
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        total.text(*place, active, ha="center", va="center", bbox=backing)
    total.set_title("4. Summed", pad=22)
    return fig


@figure
def orthants() -> Figure:
    """A unit for each input cuts a line in two, a plane in four and space in eight."""
    fig = blank(height=2.15)
    one, two = fig.add_subplot(1, 3, 1), fig.add_subplot(1, 3, 2)
    one.plot([-1, 1], [0, 0], color=style.GREY)
    one.plot(0, 0, "o", color=style.UNITS[0], mec=style.INK, ms=7)
    one.set(xlim=(-1.4, 1.4), ylim=(-1, 1), xticks=[-1, 0, 1], yticks=[])
    one.set(title="2 half-lines", xlabel="$x_1$")
    one.spines["left"].set_visible(False)
    one.spines["bottom"].set(position="zero", bounds=(-1, 1))
    for d in range(2):
        draw_joint(two, 0, np.eye(2)[d], style.UNITS[d])
    frame_square(two)
    two.set(title="4 quadrants", aspect="auto")
    three = relief_axes(fig, 3, "8 octants", (-1, 1))
    three.set(xticks=[], yticks=[], zticks=[])
    three.set_zlabel("$x_3$", labelpad=-10)
    three.view_init(elev=22, azim=-58)
    three.set_box_aspect((1, 1, 1), zoom=0.9)
    # Planes that pass through each other are drawn by quarters, farthest first.
    quarters, colours = [], []
    for d, a, b in product(range(3), (-1, 1), (-1, 1)):
        quarters.append(np.insert([(0, 0), (a, 0), (a, b), (0, b)], d, 0, axis=1))
        colours.append(style.UNITS[d])
    look = {"edgecolor": style.INK, "linewidth": 0.4, "alpha": 0.75}
    three.add_collection3d(Poly3DCollection(quarters, facecolors=colours, **look))
    return fig


@figure
def one_more_line() -> Figure:
    """Each new line adds one region more than the lines that it crosses."""
    planes = triangle_network()
    slopes = np.vstack([planes.weights[0], [1, -0.8]])
    offsets = np.append(planes.biases[0], -0.35)
    fig, axes = canvas(1, 4, height=1.95)
    for D, ax in enumerate(axes, start=1):
        net = MLP([slopes[:D], np.ones((1, D))], [offsets[:D], [0]])
        regions = linear_regions(net, SQUARE)
        patterns = [tuple(pattern[:-1]) for pattern in regions.patterns]
        fills = [style.PALE if patterns.count(p) > 1 else "none" for p in patterns]
        draw_regions(ax, regions, facecolors=fills)
        draw_joint(ax, offsets[D - 1], slopes[D - 1], style.UNITS[D - 1])
        frame_square(ax)
        ax.set_title(f"$D$ = {D}: {len(regions)} regions")
        ax.label_outer()
    return fig


@figure
def network_vocabulary(narrow: bool = False) -> Figure:
    """The names for the parts of a network."""
    fig, ax = canvas(height=3 if narrow else 3.5)
    gap = "\n" if narrow else " "
    captions = [f"{name}{gap}layer" for name in ("Input", "Hidden", "Output")]
    marked = [(0, 1, 0), (0, 3, 3)]
    at = draw_network(
        ax, [3, 3, 2], full=True, captions=captions, highlight=marked, gap=3.4
    )
    notes = {
        "Bias": ((1.0, 1.62), (1.2, 2.5)),
        "Weight": ((1.3, -1.0), (1.5, -1.65)),
        "Pre-activation:\nthe sum going in": (at[1, 1] - (0.74, -0.1), (2.45, 2.75)),
        "Activation:\nthe value coming out": (at[1, 1] + (0.22, 0.2), (5.6, 2.3)),
        "Neuron, or\nhidden unit": (at[1, 3] + (0.25, -0.17), (5.1, -1.45)),
    }
    further = [(0.4, 2.9), (1.6, -2.5), (2.4, 3.4), (5.8, 2.7), (5.8, -2.75)]
    for (text, (point, place)), outside in zip(notes.items(), further, strict=True):
        place = outside if narrow else place
        pointer = {"arrowstyle": "-", "color": style.INK, "linestyle": ":"}
        ax.annotate(text, point, place, arrowprops=pointer, ha="center", va="center")
    if narrow:
        ax.set(xlim=(-1, 7.9), ylim=(-3.2, 3.9))
    else:
        ax.set_ylim(top=3.2)
    return fig


@figure
def activation_functions() -> Figure:
    """Six alternatives to the ReLU, each beside it."""
    z = np.linspace(-4, 4, 161)
    fig, axes = canvas(2, 3, height=3.6, sharex=True, sharey=True)
    for ax, (name, a) in zip(axes.flat, list(ACTIVATIONS.items())[1:], strict=True):
        ax.plot(z, activations.relu(z), color=style.GREY, linewidth=3.5, alpha=0.45)
        ax.plot(z, a(z), color=style.MODEL, linewidth=1.4)
        ax.set(title=name, xlabel="$z$", ylabel=r"$\mathrm{a}[z]$")
        ax.set(xlim=(-4, 3), ylim=(-2, 3), xticks=[-4, -2, 0, 2], yticks=[-2, 0, 2])
        ax.label_outer()
    return fig


@figure
def dying_unit() -> Figure:
    """Descent pushes a ReLU unit off the data for good. A leaky unit comes back."""
    x, y = twelve_points()
    fine = np.linspace(0, 2, 401)
    fig, (fits, peaks, losses) = canvas(1, 3, height=2.6)
    fits.plot(x, y, "o", color=style.DATA, ms=3, zorder=3)
    for name, leak, colour, dashes in (
        ("ReLU", 0.0, style.ERROR, "-"),
        ("Leaky", 0.1, style.MODEL, "--"),
    ):
        path = one_unit_descent(leak)
        a = partial(activations.leaky_relu, negative_slope=leak)
        outputs = [shallow_network(x, [p[:2]], p[2:], a) for p in path]
        last = shallow_network(fine, [path[-1, :2]], path[-1, 2:], a)
        fits.plot(fine, last, dashes, color=colour)
        highest = np.max(path[:, :1] + path[:, 1:2] * x, axis=1)
        peaks.plot(highest, dashes, color=colour, label=name)
        losses.plot([least_squares(out, y) for out in outputs], dashes, color=colour)
    first = shallow_network(fine, [path[0, :2]], path[0, 2:])
    fits.plot(fine, first, ":", color=style.GREY)
    fits.text(0.45, 2.6, "ReLU, at first", fontsize=8.5)
    fits.set(title="The final fits", xlabel="Input $x$", ylabel="Output $y$", ylim=0)
    peaks.set(title="Is the unit active?", xlabel="Step", yticks=[0, 0.5, 1])
    peaks.set_ylabel("Largest $z$ on the data")
    peaks.legend(loc="upper center", handlelength=1.5, borderaxespad=0)
    losses.set(title="The loss", xlabel="Step", ylabel="Loss $L$", ylim=(0, 4))
    return fig
