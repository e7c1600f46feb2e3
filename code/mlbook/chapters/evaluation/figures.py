"""Figures for the chapter on evaluating a classifier."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from mlbook._checks import Array
from mlbook.chapters.evaluation.runs import tumour_scores
from mlbook.datasets import digits
from mlbook.figures import style
from mlbook.figures.classes import DIAGNOSES, draw_classes
from mlbook.figures.style import canvas, figure
from mlbook.models import LogisticRegression
from mlbook.probability import screening_posterior
from mlbook.training import (
    confusion_matrix,
    precision_recall_curve,
    precision_score,
    recall_score,
)

CELLS = (("True negatives", "False positives"), ("False negatives", "True positives"))


def _curve_frame(ax: Axes) -> None:
    ax.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.03), ylim=(0, 1.05))


@figure
def confusion_cells(narrow: bool = False) -> Figure:
    """The four outcomes, and the cells that precision and recall are made of."""
    y, scores = tumour_scores()
    counts = confusion_matrix(y, scores >= 0.5)
    fig, ax = canvas(width=5.4, height=2.9)
    for (row, column), count in np.ndenumerate(counts):
        colour = style.BEST if row == column else style.ERROR
        ax.add_patch(Rectangle((column, row), 1, 1, fc=colour, ec="white", alpha=0.18))
        ax.text(column + 0.5, row + 0.48, str(count), ha="center", size=15)
        ax.text(column + 0.5, row + 0.72, CELLS[row][column], ha="center")
    for corner, size, dashes in [
        ((1.1, 0.14), (0.8, 1.72), "-"),
        ((0.1, 1.18), (1.75, 0.62), "--"),
    ]:
        ring = FancyBboxPatch(corner, *size, "round,pad=0.04", fill=False, ls=dashes)
        ring.set_edgecolor(style.INK)
        ax.add_patch(ring)
    hits, called, sought = counts[1, 1], counts[:, 1].sum(), counts[1].sum()
    ax.text(1.5, 2.1, f"Precision (solid)\n{hits} of {called}", ha="center", va="top")
    recall = f"Recall (dashed)\n{hits} of {sought}"
    ax.text(2.06, 1.5, recall, va="center", rotation=90 * narrow)
    ax.set_xticks([0.5, 1.5], labels=[f"Called {d.lower()}" for d in DIAGNOSES])
    ax.set_yticks([0.5, 1.5], labels=[f"Truly\n{d.lower()}" for d in DIAGNOSES])
    ax.set(xlim=(0, 2.3 if narrow else 2.8), ylim=(2.45, 0))
    if narrow:
        for text in ax.get_yticklabels():
            text.set(rotation=90, va="center", multialignment="center")
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
    return fig


@figure
def harmonic_mean() -> Figure:
    """The ordinary mean of precision and recall, beside their harmonic mean."""
    recall, precision = np.meshgrid(*[np.linspace(0.001, 1, 120)] * 2)
    means = {
        "Ordinary mean": (precision + recall) / 2,
        "Harmonic mean: the F-score": 2 * precision * recall / (precision + recall),
    }
    fig, axes = canvas(1, 2, height=2.8, width=5.6, sharey=True)
    levels = [0.1, 0.3, 0.5, 0.7, 0.9]
    for ax, (title, mean) in zip(axes, means.items(), strict=True):
        ax.contourf(recall, precision, mean, [0, *levels, 1], cmap=style.AMOUNT, vmax=2)
        lines = ax.contour(
            recall, precision, mean, levels, colors=style.GREY, linewidths=0.6
        )
        ax.clabel(
            lines,
            fmt="%g",
            colors=style.INK,
            manual=[(v, v) for v in levels],
            fontsize=8.5,
        )
        ax.plot(
            1,
            0.01,
            "o",
            color=style.ACCENT,
            mec=style.INK,
            ms=7,
            clip_on=False,
            zorder=3,
        )
        ax.set(xlabel="Recall", ylabel="Precision", title=title, aspect="equal")
        ax.set(xlim=(0, 1), ylim=(0, 1))
        ax.label_outer()
    return fig


@figure
def threshold_and_curve() -> Figure:
    """Three thresholds among the tumours, and on the PR curve."""
    y, scores = tumour_scores()
    fig, (strip, curve) = canvas(1, 2, height=2.9, width_ratios=[1.15, 1])
    height = y + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
    draw_classes(strip, np.column_stack([scores, height]), y)
    strip.set_yticks([0, 1], labels=DIAGNOSES, rotation=90, va="center")
    strip.set(xlabel="Probability of malignant", ylim=(-0.45, 1.45))
    precision, recall, _ = precision_recall_curve(y, scores)
    curve.step(recall, precision, where="post", color=style.MODEL)
    curve.axhline(y.mean(), color=style.GREY, ls="--", lw=1)
    curve.text(0.03, y.mean() + 0.02, "Guessing")
    for name, threshold in zip("ABC", (0.1, 0.5, 0.9), strict=True):
        strip.axvline(threshold, color=style.ACCENT, lw=1.4)
        strip.text(threshold, 1.5, name, ha="center", weight="bold")
        calls = scores >= threshold
        point = recall_score(y, calls), precision_score(y, calls)
        curve.plot(*point, "o", color=style.ACCENT, mec=style.INK, ms=6)
        curve.annotate(
            name, point, (-11, -12), textcoords="offset points", weight="bold"
        )
    _curve_frame(curve)
    return fig


@figure
def prevalence_curves() -> Figure:
    """One classifier's precision, as the condition that it looks for grows rarer."""
    y, scores = tumour_scores()
    calls = scores >= 0.5
    tests = {
        "Tumour model": (
            calls[y == 1].mean(),
            calls[y == 0].mean(),
            style.MODEL,
            y.mean(),
        ),
        "Mammogram": (0.8, 0.1, style.GREY, 0.004),
    }
    shares = np.geomspace(0.001, 0.6, 80)
    fig, ax = canvas(width=4.8)
    for name, (recall, false_alarms, colour, usual) in tests.items():
        precision = [screening_posterior(s, recall, false_alarms) for s in shares]
        dashes = "--" if name == "Mammogram" else "-"
        ax.semilogx(shares, precision, dashes, color=colour, label=name)
        point = usual, screening_posterior(usual, recall, false_alarms)
        ax.plot(*point, "o", color=colour, mec=style.INK, ms=6, zorder=3)
        ax.annotate(
            f"{point[1]:.1%}", point, (-4, 7), textcoords="offset points", ha="right"
        )
    ax.set_xticks([0.001, 0.01, 0.1, 0.5], labels=["0.1%", "1%", "10%", "50%"])
    ax.set(xlabel="Prevalence", ylabel="Precision", ylim=(0, 1))
    ax.legend()
    return fig


@figure
def threshold_costs() -> Figure:
    """The total cost of the mistakes at each threshold, under two sets of prices."""
    y, scores = tumour_scores()
    thresholds = np.linspace(0, 1, 201)
    counts = np.array([confusion_matrix(y, scores >= t) for t in thresholds])
    fig, axes = canvas(1, 2, height=2.5)
    for ax, price, top in zip(axes, (1, 9), (200, 800), strict=True):
        ax.plot(
            thresholds, counts[:, 0, 1] + price * counts[:, 1, 0], color=style.MODEL
        )
        ax.axvline(1 / (1 + price), color=style.BEST, ls="--", lw=1.2)
        ax.text(1 / (1 + price) + 0.02, 0.9 * top, f"$t$ = 1/{1 + price}")
        alarms = "false alarms" if price > 1 else "false alarm"
        ax.set(title=f"A miss costs {price} {alarms}", ylim=(0, top))
        ax.set(xlabel="Threshold $t$", ylabel="Total cost")
    return fig


@figure
def digit_confusion(predictions: Array | None = None, narrow: bool = False) -> Figure:
    """The confusion matrix of ten digits, beside the images that were misread."""
    data = digits()
    if predictions is None:
        model = LogisticRegression().fit(data.X_train, data.y_train)
        predictions = model.predict(data.X_test)
    counts = confusion_matrix(data.y_test, predictions)
    fig = style.blank(height=5.8 if narrow else 3.1)
    left, right = style.halves(fig, narrow, 1.1)
    ax = left.subplots()
    ax.imshow(counts, cmap=style.AMOUNT, norm=PowerNorm(0.4, 0, 6 * counts.max()))
    for row, column in np.argwhere(counts):
        weight = "normal" if row == column else "bold"
        ax.text(
            column, row, counts[row, column], ha="center", va="center", weight=weight
        )
    ax.set(xticks=range(10), yticks=range(10), xlabel="Called", ylabel="Truly")
    wrong = np.flatnonzero(predictions != data.y_test)
    panels = right.subplots(3, 3).ravel()
    for panel, i in zip(panels, wrong, strict=False):
        panel.imshow(data.X_test[i].reshape(8, 8), cmap="gray_r")
        panel.set_title(f"{data.y_test[i]}, called {predictions[i]}", size=8.5)
    for panel in panels:
        panel.set_axis_off()
    return fig
