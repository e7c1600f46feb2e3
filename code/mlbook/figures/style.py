"""The book's one look: its palette, its lettering and a canvas."""

import inspect
import logging
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from cycler import cycler
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from mlbook._palette import (  # noqa: F401  (figures write style.MODEL, and so on)
    ACCENT,
    AMOUNT_COLOURS,
    BEST,
    DATA,
    ERROR,
    GREY,
    HELD_OUT,
    INK,
    MARKERS,
    MODEL,
    PALE,
    SERIES,
    SIGNED_COLOURS,
    SKY,
    UNITS,
)

# From pale (little) to strong (much): heights, losses, attention weights.
AMOUNT = LinearSegmentedColormap.from_list("amount", AMOUNT_COLOURS)
# Blue below the middle, orange above: signed values, or class 0 against class 1.
SIGNED = LinearSegmentedColormap.from_list("signed", SIGNED_COLOURS)

WIDTH = 6.2  # inches: the printed text's width, so that sizes in points are true
PHONE = 3.45  # inches: filling a screen 375 px wide, 8 points are then 11 px

SETTINGS: dict[Any, Any] = {
    "font.size": 9,
    "text.color": INK,
    "axes.titlesize": 9.5,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.prop_cycle": cycler(color=SERIES),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
    "grid.color": PALE,
    "legend.fontsize": 8.5,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "image.interpolation": "nearest",
}

P = ParamSpec("P")


def figure(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Mark one of the book's figures: drawn in its style, and named after `draw`.

    If `draw` takes ``narrow=True``, that is its form for a phone, `PHONE` inches wide.
    """

    @wraps(draw)
    def styled(*args: P.args, **kwargs: P.kwargs) -> Figure:
        with mpl.rc_context(SETTINGS):
            result = draw(*args, **kwargs)
            for axes in result.axes:  # ticks are made late, when SETTINGS are gone
                axes.tick_params(color=GREY)
                axes.get_xticklabels(), axes.get_yticklabels()
        result.set_label(draw.__name__.replace("_", "-"))
        if kwargs.get("narrow"):
            result.set_figwidth(PHONE)
        elif "narrow" in inspect.signature(draw).parameters:
            options: Any = kwargs | {"narrow": True}
            vars(result)["draw_narrow"] = partial(styled, *args, **options)
        return result

    return styled


def blank(height: float, width: float = WIDTH) -> Figure:
    """An empty figure, in inches, that lays itself out. It needs no pyplot."""
    return Figure(figsize=(width, height), layout="constrained")


def canvas(
    rows: int = 1,
    columns: int = 1,
    height: float = 2.6,
    width: float = WIDTH,
    **options: Any,
) -> tuple[Figure, Any]:
    """A figure and its axes, as `matplotlib.pyplot.subplots` gives them."""
    fig = blank(height, width)
    return fig, fig.subplots(rows, columns, **options)


def halves(fig: Figure, stacked: bool, ratio: float = 1) -> Any:
    """Two subfigures, of which the first is `ratio` times as wide, or as high."""
    if stacked:
        return fig.subfigures(2, 1, height_ratios=[ratio, 1])
    return fig.subfigures(1, 2, width_ratios=[ratio, 1])


def save(fig: Figure, file: Any, kind: str, **options: Any) -> None:
    """`savefig`, with TrueType fonts in a PDF: printers refuse the default, Type 3."""
    # It would remark on the dates inside matplotlib's mathematical fonts.
    logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)
    with mpl.rc_context({"pdf.fonttype": 42, "svg.hashsalt": "book"}):
        fig.savefig(file, format=kind, **options)
