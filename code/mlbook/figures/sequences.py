"""Drawing pieces for the chapters on attention: boxes, arrows and maps of weights."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Rectangle

from mlbook._checks import Array
from mlbook.figures import style

START_MARK, END_MARK = "▷", "◁"
Point: TypeAlias = tuple[float, float]
Results: TypeAlias = tuple[Array, Array]  # as `held_out_results` gives them


def marked(tokens: Iterable[str]) -> list[str]:
    """The labels of a sequence, with its start and end tokens."""
    return [START_MARK, *tokens, END_MARK]


def sheet(ax: Axes, xlim: Point, ylim: Point) -> None:
    """Clear `ax` for a diagram."""
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_axis_off()


def label(ax: Axes, at: Point, text: str, **options: Any) -> None:
    """Text, centred unless `options` say otherwise."""
    options = {"ha": "center", "va": "center", "zorder": 4, **options}
    ax.text(*at, text, **options)


def box(ax: Axes, at: Point, size: Point, text: str, colour: str) -> None:
    """A tinted box with `text`, centred on `at`."""
    corner = at[0] - size[0] / 2, at[1] - size[1] / 2
    tint = 0.25 * np.array(to_rgb(colour)) + 0.75
    shape = "round,pad=0,rounding_size=0.08"
    ax.add_patch(FancyBboxPatch(corner, *size, shape, fc=tint, ec=colour, zorder=3))
    label(ax, at, text, size=8.5)


def arrow(ax: Axes, *route: Point, colour: str = style.INK, width: float = 0.9) -> None:
    """An arrow through the points of `route`."""
    ax.plot(*np.transpose(route[:-1]), color=colour, lw=width)
    head = FancyArrowPatch(*route[-2:], arrowstyle="-|>", shrinkA=0, shrinkB=0)
    head.set(color=colour, linewidth=width, mutation_scale=7, zorder=2)
    ax.add_patch(head)


def draw_weights(
    ax: Axes, weights: Array, rows: Sequence[str], columns: Sequence[str]
) -> AxesImage:
    """Attention weights, from 0 to 1: a row for each query, a column for each key."""
    image = ax.imshow(weights, cmap=style.AMOUNT, vmin=0, vmax=1)
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(rows)), rows)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(True)
    return image


def turn_words(ax: Axes) -> None:
    """Stand the columns' words on end. A turned start mark would pass for an end."""
    for text in ax.get_xticklabels():
        if text.get_text() not in (START_MARK, END_MARK):
            text.set_rotation(90)


def draw_table(
    ax: Axes, corner: Point, values: Array, tints: Array, colour: str, form: str = "g"
) -> None:
    """Numbers in unit squares, from the top left `corner`, tinted from 0 to 1."""
    for (row, column), value in np.ndenumerate(values):
        x, y = corner[0] + column, corner[1] - row - 1
        tint = 1 - 0.5 * tints[row, column] * (1 - np.array(to_rgb(colour)))
        ax.add_patch(Rectangle((x, y), 1, 1, fc=tint, ec=style.GREY, lw=0.4))
        text = format(value, form) if value else "0"
        text = text.removeprefix("0") if len(text) > 3 else text  # .25 fits a square
        label(ax, (x + 0.5, y + 0.47), text, size=8)


def draw_accuracy(ax: Axes, results: Mapping[str, Results]) -> None:
    """Each model's words right by length, with a band of one standard error."""
    edges = np.array([3, 5, 6, 7, 8, 9, 10, 11, 12, 15])
    for name, (lengths, right) in results.items():
        groups = [right[(a <= lengths) & (lengths < b)] for a, b in pairwise(edges)]
        share = np.array([100 * group.mean() for group in groups])
        error = np.sqrt(share * (100 - share) / [len(group) for group in groups])
        (line,) = ax.plot(share, label=name, **LOOKS.get(name, {}))
        ends = share - error, share + error
        ax.fill_between(range(9), *ends, color=line.get_color(), alpha=0.18, lw=0)
    ax.set_xticks(range(9), ["3–4", *map(str, range(5, 12)), "12–14"])
    ax.set(xlabel="Letters in the word", ylabel="Held-out words right (%)")
    ax.set(ylim=(0, 85))


LOOKS: dict[str, dict[str, Any]] = {
    "Attention": {"color": style.MODEL, "marker": "o"},
    "One fixed vector": {"color": style.GREY, "marker": "s"},
    "Transformer": {"color": style.HELD_OUT, "marker": "o"},
}
