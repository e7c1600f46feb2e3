"""Figures for the chapter that asks what learning is."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook._checks import Array
from mlbook.chapters.what_is_learning.runs import (
    CHANCES,
    FLAVOURS,
    THRESHOLDS,
    stack_heights,
)
from mlbook.datasets import cone_sales, digits, emails, park_visitors
from mlbook.figures import style
from mlbook.figures.style import blank, canvas, figure
from mlbook.models import KMeans, LinearRegression, play_bandit, threshold_loss
from mlbook.models.threshold import best_threshold


def _draw_digit(ax: Axes, pixels: Array) -> None:
    ax.imshow(pixels.reshape(8, 8), cmap="Greys", vmin=0, vmax=1)
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set(visible=True, color=style.PALE)


@figure
def digit_as_numbers(narrow: bool = False) -> Figure:
    """A handwritten 3 as the numbers that a computer sees, beside other 3s and 8s."""
    data = digits()
    threes, eights = (data.X_train[data.y_train == digit] for digit in (3, 8))
    fig = blank(height=5.6 if narrow else 2.7)
    if narrow:
        grid = fig.add_gridspec(8, 5)
        place, down, along = grid[:4, :], 4, 0
    else:
        grid = fig.add_gridspec(4, 10, width_ratios=[1] * 4 + [0.3] + [1] * 5)
        place, down, along = grid[:, :4], 0, 5
    large = fig.add_subplot(place, title="One image is 64 numbers")
    _draw_digit(large, threes[0])
    for (row, column), ink in np.ndenumerate(threes[0].reshape(8, 8)):
        colour = "white" if ink > 0.55 else style.INK
        text = f"{round(ink, 1):g}"
        large.text(column, row, text, ha="center", va="center", size=8, color=colour)
    large.add_patch(Rectangle((-0.5, 2.5), 3, 3, fill=False, ec=style.ACCENT, lw=2.5))
    for k, pixels in enumerate([*threes[1:11], *eights[:10]]):
        small = fig.add_subplot(grid[down + k // 5, along + k % 5])
        _draw_digit(small, pixels)
        small.add_patch(Rectangle((-0.5, 2.5), 3, 3, fill=False, ec=style.ACCENT))
        if k == 2:
            small.set_title("No two are alike")
    return fig


@figure
def spam_threshold(narrow: bool = False) -> Figure:
    """Emails sorted by their capital letters, and the loss of every threshold."""
    capitals, is_spam = emails()
    losses = [threshold_loss(phi, capitals, is_spam) for phi in THRESHOLDS]
    best = best_threshold(*emails())
    fig, (pile, curve) = canvas(2, 1, height=4.2, sharex=True, height_ratios=[3, 2])
    size, gap = (14, "\n") if narrow else (20, " ")
    for spam, side, marker in [(True, 1, "^"), (False, -1, "o")]:
        x = capitals[is_spam == spam]
        colours = np.where((x > best) == spam, style.DATA, style.ERROR)
        pile.scatter(x, side * stack_heights(x), size, colours, marker, linewidths=0)
    pile.axhline(0, color=style.GREY, linewidth=0.6)
    pile.axvline(best + 0.5, color=style.MODEL)
    pile.text(32, 4, "Spam")
    pile.text(5, -11, f"Real{gap}mail", ha="right")
    pile.text(best + 1, -13, "flagged as spam →", color=style.MODEL)
    pile.set(xlabel="Capital letters $x$ (%)", ylabel="Emails")
    pile.yaxis.set_major_formatter(lambda count, _: f"{abs(count):.0f}")
    pile.tick_params(labelbottom=True)
    curve.plot(THRESHOLDS, losses, "o-", color=style.MODEL, ms=3, linewidth=1)
    curve.plot(best, min(losses), "*", color=style.BEST, ms=13)
    curve.set(xlabel=r"Threshold $\phi$ (%)", ylabel="Loss (mistakes)", ylim=0)
    return fig


@figure
def cones_and_temperature() -> Figure:
    """A regression: the cones that a day's temperature will sell."""
    temperature, cones = cone_sales()
    model = LinearRegression().fit(temperature, cones)
    forecast = model.predict([27])[0]
    fig, ax = canvas(width=4.6)
    ax.plot(temperature, cones, "o", color=style.DATA, label="Past days")
    ax.plot([13, 33], model.predict([13, 33]), color=style.MODEL, label="Model")
    ax.plot([27, 27, 13], [0, forecast, forecast], "--", color=style.ACCENT, lw=1.2)
    ax.plot(27, forecast, "D", color=style.ACCENT, mec=style.INK, label="Tomorrow")
    ax.set(xlabel="Temperature (°C)", ylabel="Cones sold", xlim=(13, 33), ylim=0)
    ax.set(xticks=[15, 20, 25, 30])
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    return fig


@figure
def park_groups() -> Figure:
    """Visitors to a park, without labels and then in two groups and in four."""
    visitors = park_visitors()
    fig, axes = canvas(1, 3, height=1.8, sharex=True, sharey=True)
    axes[0].plot(*visitors.T, "o", color=style.DATA, ms=2.5)
    axes[0].set(title="The data", ylabel="North (m)")
    for ax, groups in zip(axes[1:], (2, 4), strict=True):
        model = KMeans(groups, n_init=10, random_state=0).fit(visitors)
        for k in range(groups):
            members = visitors[model.labels_ == k]
            ax.plot(*members.T, style.MARKERS[k], color=style.SERIES[k], ms=2.5)
        ax.plot(*model.cluster_centers_.T, "X", color=style.INK, mec="white", ms=9)
        ax.set(title=f"{groups} groups")
    for ax in axes:
        ax.set(xlabel="East (m)", aspect="equal")
    return fig


@figure
def flavour_trials() -> Figure:
    """What five vans offer and sell, with no exploration and with a little."""
    fig, axes = canvas(5, 2, height=4.0, sharex=True, sharey=True)
    for column, rate in zip(axes.T, (0, 0.1), strict=True):
        actions, rewards = play_bandit(CHANCES, rate, rounds=150, players=5)
        for van, ax in enumerate(column):
            for k in range(len(FLAVOURS)):
                customers = np.flatnonzero(actions[van] == k) + 1
                ax.plot(customers, 0 * customers + k, "s", color=style.SERIES[k], ms=3)
            title = f"Van {van + 1}: {rewards[van].sum()} sales"
            ax.set_title(title, loc="right", size=8.5, pad=2)
            ax.set_yticks(range(len(FLAVOURS)), FLAVOURS)
            ax.set(xlim=(-1, 152), ylim=(-0.6, 2.5))
            ax.grid(axis="y")
        column[0].set_title(f"Exploration rate {rate:g}", loc="left", weight="bold")
        column[-1].set(xlabel="Customer")
    return fig
