"""Boxes, arrows and grids of numbers, for the diagrams of the larger networks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyArrowPatch, Rectangle
from numpy.typing import ArrayLike

from mlbook.figures import style

Point = tuple[float, float]


def sketch(ax: Axes, xlim: Point, ylim: Point) -> None:
    """Turn `ax` into plain paper with equal scales."""
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.axis("off")


def flow(downwards: bool) -> Callable[[float, float], Point]:
    """Places the points of a diagram that runs to the right, or turns it `downwards`.

    >>> flow(downwards=False)(3, 1), flow(downwards=True)(3, 1)
    ((3, 1), (1, -3))
    """
    return lambda along, across: (across, -along) if downwards else (along, across)


def box(
    ax: Axes, at: Point, text: str, colour: str = style.GREY, shape: str = "round"
) -> Any:
    """A label in a tinted "round" box or a "circle". Arrows stop at its edge."""
    tint = tuple(0.8 + 0.2 * np.array(to_rgb(colour)))
    pad = 0.2 if shape == "circle" else 0.35
    frame = {"boxstyle": f"{shape},pad={pad}", "fc": tint, "ec": colour}
    return ax.text(*at, text, ha="center", va="center", bbox=frame, zorder=4)


def arrow(
    ax: Axes, start: Any, end: Any, colour: str = style.INK, **options: Any
) -> None:
    """An arrow between two points, or between the edges of two results of `box`."""
    (a, patch_a), (b, patch_b) = _anchor(start), _anchor(end)
    look = {"arrowstyle": "-|>", "mutation_scale": 8, "linewidth": 1, **options}
    ends = {"patchA": patch_a, "patchB": patch_b, "shrinkA": 0, "shrinkB": 0}
    # Drawn after the boxes, whose outlines are placed only as they are drawn.
    ax.add_patch(FancyArrowPatch(a, b, color=colour, zorder=5, **ends, **look))


def _anchor(end: Any) -> tuple[Point, Any]:
    if isinstance(end, tuple):
        return end, None
    return end.get_position(), end.get_bbox_patch()


def draw_pixels(ax: Axes, image: ArrayLike, limit: float = 1.0) -> Any:
    """An image as ink on paper: white at 0 and black at `limit`."""
    return _framed(ax, image, cmap="Greys", vmin=0, vmax=limit)


def draw_signed(ax: Axes, values: ArrayLike, limit: float) -> Any:
    """Values from -`limit` (blue) to `limit` (orange)."""
    return _framed(ax, values, cmap=style.SIGNED, vmin=-limit, vmax=limit)


def _framed(ax: Axes, values: ArrayLike, **options: Any) -> Any:
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)
    return ax.imshow(values, **{"interpolation": "none", **options})


def draw_numbers(ax: Axes, values: ArrayLike, limit: float) -> None:
    """`draw_signed`, with each entry written in its own cell."""
    draw_signed(ax, values, limit)
    for (row, column), value in np.ndenumerate(values):
        label = f"{value + 0:g}".replace("-", "−")
        ax.text(column, row, label, ha="center", va="center")
        outline(ax, row, column, 1, style.GREY, width=0.4)


def outline(
    ax: Axes, row: int, column: int, size: int, colour: str, width: float = 2.2
) -> None:
    """A square around `size` × `size` pixels, from the given top left one."""
    corner = column - 0.5, row - 0.5
    square = Rectangle(corner, size, size, fill=False, ec=colour, lw=width)
    square.set(clip_on=False, zorder=3 + width)
    ax.add_patch(square)
