"""Figures for the chapter on gradient descent."""

from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from mlbook._checks import Array
from mlbook.chapters.gradient_descent.runs import (
    RATES,
    excess_loss,
    line_path,
    many_points,
    minibatch_path,
)
from mlbook.datasets import twelve_points
from mlbook.figures import style
from mlbook.figures.line_fits import draw_loss_map
from mlbook.figures.style import canvas, figure
from mlbook.models import StandardScaler, best_line, line_gradient, line_loss
from mlbook.training import (
    condition_number,
    descend,
    least_squares_hessian,
)


def _arrow(ax: Axes, start: ArrayLike, step: ArrayLike, colour: str) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(np.add(start, step)), tuple(np.array(start)), arrowprops=look)


def _draw_path(ax: Axes, path: Array, best: Array) -> None:
    ax.plot(*path.T, "o-", color=style.ACCENT, linewidth=1, ms=2.5)
    ax.plot(*path[0], "o", color=style.ACCENT, mec=style.INK, ms=5)
    ax.plot(*best, "*", color=style.BEST, ms=9, zorder=3)


@figure
def steepest_direction(phi: tuple[float, float] = (1.3, -0.6)) -> Figure:
    """The slope of the loss in every direction from one point."""
    x, y = twelve_points()
    gradient = line_gradient(phi, x, y)
    uphill = gradient / np.linalg.norm(gradient)
    fig, (surface, slopes) = canvas(1, 2, height=2.8)
    draw_loss_map(surface)
    surface.set_aspect("equal")
    surface.plot(*best_line(x, y), "*", color=style.BEST, ms=10)
    angles = np.linspace(0, 360, 181)
    circle = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    surface.plot(*(phi + 0.35 * circle).T, ":", color=style.INK, linewidth=0.8)
    rises = [line_loss(phi + 1e-6 * u, x, y) - line_loss(phi, x, y) for u in circle]
    slopes.axhline(0, color=style.GREY, linewidth=0.6)
    slopes.plot(angles, np.array(rises) / 1e-6, color=style.MODEL)
    for u, name, colour, lift in [
        (uphill, "Along the gradient", style.ERROR, 7),
        (-uphill, "Against it", style.ACCENT, -13),
    ]:
        _arrow(surface, phi, 0.35 * u, colour)
        point = np.degrees(np.arctan2(u[1], u[0])) % 360, u @ gradient
        slopes.plot(*point, "o", color=colour, ms=7)
        slopes.annotate(name, point, (0, lift), textcoords="offset points", ha="center")
    slopes.set(xlabel="Direction of the step (degrees)", ylabel="Slope of the loss")
    slopes.set(xlim=(0, 360), xticks=range(0, 361, 90))
    slopes.margins(y=0.15)
    return fig


@figure
def four_rates() -> Figure:
    """Descent on a parabola at four learning rates."""
    fig, axes = canvas(1, 4, height=2.1, sharey=True)
    cases = {"Creeps": 0.2, "Lands": 1, "Overshoots": 1.75, "Diverges": 2.15}
    phi = np.linspace(-2, 2, 81)
    for ax, (name, rate) in zip(axes, cases.items(), strict=True):
        path = descend(lambda phi: phi, [-1], rate, 4).ravel()
        ax.plot(phi, phi**2 / 2, color=style.MODEL, linewidth=1.2)
        ax.plot(path, path**2 / 2, "o-", color=style.ACCENT, linewidth=1, ms=3.5)
        ax.plot(path[0], path[0] ** 2 / 2, "o", color=style.ACCENT, mec=style.INK, ms=6)
        ax.set(
            title=f"{name}\n$\\epsilon\\lambda$ = {rate:g}", xlabel=r"Parameter $\phi$"
        )
    axes[0].set(ylabel="Loss $L$", yticks=[0, 1, 2])
    return fig


@figure
def turned_and_stretched() -> Figure:
    """A matrix turns most vectors, but only stretches its eigenvectors."""
    H = np.array([[3, 1], [1, 3]])
    fig, axes = canvas(1, 3, height=2.1, sharey=True)
    cases = {"Turned": (1, 0), "Stretched by 4": (1, 1), "Stretched by 2": (-1, 1)}
    for ax, (name, v) in zip(axes, cases.items(), strict=True):
        ax.axline((0, 0), v, color=style.GREY, linestyle=":", linewidth=1)
        for u, label, colour in (H @ v, "Hv", style.ACCENT), (v, "v", style.INK):
            _arrow(ax, (0, 0), u, colour)
            side = (6, -11) if u[0] > 0 else (2, 4)
            ax.annotate(label, u, side, textcoords="offset points", weight="bold")
        ax.set(title=name, aspect="equal", xlim=(-2.5, 5.3), ylim=(-1.3, 5))
        ax.set(xlabel="First component", xticks=[-2, 0, 2, 4], yticks=[0, 2, 4])
        ax.grid()
    axes[0].set_ylabel("Second component")
    return fig


@figure
def eigen_directions() -> Figure:
    """The Hessian's two eigenvectors, and the loss along each."""
    x, y = twelve_points()
    best = best_line(x, y)
    curvatures, directions = np.linalg.eigh(least_squares_hessian(x))
    fig, (surface, slices) = canvas(1, 2, height=2.8)
    draw_loss_map(surface, labelled=False)
    surface.set(aspect="equal", xlim=(0, 2), ylim=(-1, 1))
    distances = np.linspace(-0.6, 0.6, 61)
    looks = [("Along", style.ACCENT, "-"), ("Across", style.ERROR, "--")]
    for c, v, (name, colour, dash) in zip(curvatures, directions.T, looks, strict=True):
        points = best + distances[:, None] * v
        surface.plot(*points.T, dash, color=colour)
        losses = [line_loss(phi, x, y) for phi in points]
        label = f"{name} the valley: $\\lambda$ = {c:.1f}"
        slices.plot(distances, losses, dash, color=colour, label=label)
    surface.plot(*best, "*", color=style.BEST, ms=10)
    slices.set(xlabel="Distance from the minimum", ylabel="Loss $L$", ylim=(0, 12))
    slices.set_xticks([-0.5, 0, 0.5])
    slices.legend(loc="upper center")
    return fig


@figure
def three_rates() -> Figure:
    """Paths and losses well below, just below and just above the limiting rate."""
    x, y = twelve_points()
    fig, (top, bottom) = canvas(2, 3, height=3.9, sharey="row", height_ratios=[3, 2])
    for surface, curve, rate in zip(top, bottom, RATES, strict=True):
        path = line_path(rate, 30)
        draw_loss_map(surface, labelled=False)
        _draw_path(surface, path[:13], best_line(x, y))
        surface.set(xlim=(0, 2), ylim=(-1, 1), title=f"$\\epsilon$ = {rate}")
        curve.axhline(line_loss(best_line(x, y), x, y), color=style.BEST, ls=":", lw=1)
        curve.semilogy([line_loss(phi, x, y) for phi in path], color=style.MODEL)
        curve.set(xlabel="Step", ylabel="Loss $L$" if curve is bottom[0] else "")
        surface.set_ylabel(r"Slope $\phi_1$" if surface is top[0] else "")
    return fig


@figure
def rounding_the_valley() -> Figure:
    """Descent at its best rate, with the input shifted, as given, and standardized."""
    x, _ = twelve_points()
    inputs = {"$x + 1$": x + 1, "$x$": x}
    inputs["Standardized"] = StandardScaler().fit_transform(x)[:, 0]
    fig, axes = canvas(1, 3, height=2.6, sharey=True)
    grid = np.stack(np.meshgrid(*[np.linspace(-1.2, 1.2, 121)] * 2), axis=-1)
    for ax, (name, u) in zip(axes, inputs.items(), strict=True):
        H = least_squares_hessian(u)
        excess = np.sum(grid @ H * grid, axis=-1) / 2
        levels = [0.3, 2, 5, 10, 20, 40]
        ax.contour(*grid.transpose(2, 0, 1), excess, levels, colors=style.SKY)
        ax.collections[0].set_linewidth(0.8)
        path = descend(H.dot, (-1, 0.3), 2 / np.trace(H), 15)
        _draw_path(ax, path, np.zeros(2))
        ax.set(title=f"{name}\n$\\kappa$ = {condition_number(H):.1f}", aspect="equal")
        ax.set(xlabel="Error in the intercept", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    axes[0].set_ylabel("Error in the slope")
    return fig


@figure
def noisy_gradients(phi: tuple[float, float] = (0.6, 0.4)) -> Figure:
    """The gradient from every possible minibatch of one, three and six points."""
    x, y = twelve_points()
    fig, axes = canvas(1, 3, height=2.5, sharex=True, sharey=True)
    for ax, size in zip(axes, (1, 3, 6), strict=True):
        batches = [list(batch) for batch in combinations(range(len(x)), size)]
        cloud = np.array([line_gradient(phi, x[b], y[b]) / size for b in batches])
        ax.plot(*cloud.T, "o", color=style.SKY, ms=4 / size**0.5, mew=0, zorder=1)
        _arrow(ax, (0, 0), line_gradient(phi, x, y) / len(x), style.INK)
        ax.plot(0, 0, "+", color=style.INK)
        ax.set_title(f"Batches of {size}")
        ax.set_xlabel(r"Derivative by $\phi_0$")
    axes[0].set_ylabel(r"Derivative by $\phi_1$")
    return fig


@figure
def batch_race(rate: float = 0.1, epochs: int = 4) -> Figure:
    """Three batch sizes, compared by steps taken and by examples read."""
    x, y = many_points()
    fig, (by_step, by_work) = canvas(1, 2, height=2.7, sharey=True)
    looks = {1: (style.SKY, 0.5), 16: (style.MODEL, 1.2), len(x): (style.INK, 1.8)}
    for size, (colour, width) in looks.items():
        passes = max(epochs, 150 * size // len(x) + 1)
        excess = excess_loss(minibatch_path(x, y, size, rate, passes), x, y)
        look = {"color": colour, "linewidth": width, "label": f"Batch of {size}"}
        by_step.semilogy(excess[:151], **look)
        seen = np.arange(epochs * len(x) // size + 1)
        by_work.semilogy(seen * size / len(x), excess[seen], **look)
    by_step.set(xlabel="Steps", ylabel="Loss above the minimum", ylim=(1e-5, 10))
    by_work.set_xlabel("Epochs (passes over the data)")
    fig.legend(handles=by_step.lines, loc="outside upper center", ncols=3)
    return fig
