"""Figures for the chapter on linear regression."""

from typing import Any

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mlbook._checks import Array
from mlbook.chapters.linear_regression.runs import FITS
from mlbook.datasets import twelve_points
from mlbook.figures import style
from mlbook.figures.line_fits import (
    ENDS,
    draw_loss_map,
    draw_points,
    frame_points,
    loss_grid,
)
from mlbook.figures.style import blank, canvas, figure
from mlbook.models import best_line, line, line_gradient, line_loss
from mlbook.training import descend


def _pair(phi: ArrayLike) -> str:
    return "({:g}, {:g})".format(*np.asarray(phi)).replace("-", "−")


@figure
def twelve_pairs() -> Figure:
    """The twelve training pairs."""
    fig, ax = canvas(width=3.6)
    draw_points(ax)
    return fig


@figure
def three_lines() -> Figure:
    """Three members of the family of lines."""
    fig, ax = canvas(width=4.8)
    for phi in [(0.0, 1.0), (1.2, -0.1), (1.0, -0.4)]:
        ax.plot(ENDS, line(ENDS, phi), color=style.MODEL)
        ax.plot(0, phi[0], "o", color=style.MODEL, clip_on=False, zorder=3)
        label = rf"$(\phi_0, \phi_1)$ = {_pair(phi)}"
        ax.text(2.05, line(ENDS, phi)[1], label, va="center")
    frame_points(ax)
    return fig


@figure
def three_fits() -> Figure:
    """Three lines through the twelve points, with their residuals and losses."""
    x, y = twelve_points()
    fig, axes = canvas(1, 3, height=2.5, sharey=True)
    for ax, (name, phi) in zip(axes, FITS.items(), strict=True):
        ax.vlines(x, y, line(x, phi), style.ERROR, linestyles="dashed", linewidth=1)
        ax.plot(ENDS, line(ENDS, phi), color=style.MODEL)
        draw_points(ax)
        ax.set_title(f"{name}: {_pair(phi)}\n$L$ = {line_loss(phi, x, y):.2f}")
        ax.label_outer()
    return fig


@figure
def loss_surface() -> Figure:
    """The loss of every line, as a surface and as a contour map."""
    x, y = twelve_points()
    fig = blank(height=2.9)
    relief: Any = fig.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    relief.plot_surface(
        *loss_grid(21),
        cmap=style.AMOUNT,
        norm=PowerNorm(0.5, 0, 250),
        edgecolor=style.GREY,
        linewidth=0.2,
        alpha=0.6,
    )
    relief.set(xlabel=r"$\phi_0$", ylabel=r"$\phi_1$", title="Loss $L$ as height")
    relief.set(xticks=[0, 1, 2], yticks=[-1, 0, 1], zticks=[0, 30, 60], zlim=(0, 65))
    for axis in relief.xaxis, relief.yaxis, relief.zaxis:
        axis.set_rotate_label(False)
        axis.set_tick_params(pad=-2)
        axis.labelpad = -4
    relief.view_init(elev=14, azim=160)
    relief.set_box_aspect(None, zoom=1.12)
    above = fig.add_subplot(1, 2, 2, title="The same, from above")
    draw_loss_map(above)
    for name, phi in FITS.items():
        loss = line_loss(phi, x, y)
        relief.plot([phi[0]] * 2, [phi[1]] * 2, [0, loss], color=style.INK, lw=1)
        relief.plot(*phi, loss, "o", color=style.ACCENT, mec=style.INK, zorder=5)
        relief.text(*phi, loss + 4, name, weight="bold", zorder=6)
        above.plot(*phi, "o", color=style.ACCENT, mec=style.INK, ms=6)
        above.annotate(name, phi, (5, -9), textcoords="offset points", weight="bold")
    return fig


@figure
def descent_steps(path: Array | None = None) -> Figure:
    """Five positions on a walk downhill, beside the lines that they stand for."""
    x, y = twelve_points()
    if path is None:
        path = descend(lambda phi: line_gradient(phi, x, y), (0.2, -0.9), 0.01, 4)
    fig, (surface, data) = canvas(1, 2, height=2.9)
    draw_loss_map(surface, labelled=False)
    surface.plot(*path.T, "o-", color=style.ACCENT, mec=style.INK, ms=5)
    surface.plot(*best_line(x, y), "*", color=style.BEST, ms=10)
    draw_points(data)
    data.set(ylim=(-1.7, 2), yticks=[-1, 0, 1, 2])
    for step, phi in enumerate(path):
        label = {"textcoords": "offset points", "va": "center", "weight": "bold"}
        surface.annotate(str(step), phi, (6, -3), **label)
        heights = line(ENDS, phi)
        data.plot(ENDS, heights, color=style.MODEL, alpha=(step + 2) / (len(path) + 1))
        data.annotate(str(step), (2, heights[1]), (3, 0), **label)
    return fig
