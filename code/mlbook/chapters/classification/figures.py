"""Figures for the chapter on classification."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from mlbook._checks import Array
from mlbook.activations import softplus
from mlbook.chapters.classification.runs import (
    KS,
    MOON_BOX,
    QUERY,
    mistakes_by_k,
    two_features,
)
from mlbook.datasets import blobs, digits, moons
from mlbook.figures import style
from mlbook.figures.classes import DIAGNOSES, draw_classes
from mlbook.figures.style import canvas, figure
from mlbook.models import KNeighborsClassifier, LogisticRegression
from mlbook.models.logistic import loss_and_gradients
from mlbook.training import descend

TUMOUR_BOX = (-2.5, 4.2, -2.5, 5.0)


def _grid(box: Sequence[float], points: int = 90) -> tuple[Array, Array, Array]:
    x1, x2 = np.meshgrid(
        np.linspace(box[0], box[1], points), np.linspace(box[2], box[3], points)
    )
    return x1, x2, np.column_stack([x1.ravel(), x2.ravel()])


def _draw_regions(
    ax: Axes, model: KNeighborsClassifier | LogisticRegression, box: Sequence[float]
) -> None:
    """Tint each class's territory, and outline it."""
    x1, x2, grid = _grid(box, 120)
    p = model.predict_proba(grid)
    for k in range(p.shape[1]):
        lead = (p[:, k] - np.delete(p, k, axis=1).max(axis=1)).reshape(x1.shape)
        ax.contourf(x1, x2, lead, [0, 2], colors=[style.SERIES[k]], alpha=0.16)
        ax.contour(x1, x2, lead, [0], colors=style.INK, linewidths=0.8)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")


def _tumour_frame(ax: Axes) -> None:
    ax.set(xlim=TUMOUR_BOX[:2], ylim=TUMOUR_BOX[2:])
    ax.set(xlabel="Radius $x_1$, standardized", ylabel="Texture $x_2$, standardized")


@figure
def neighbors_vote() -> Figure:
    """A query among labelled points, and the seven neighbours that vote on it."""
    X, y = moons()
    (distances,), (rows,) = KNeighborsClassifier(7).fit(X, y).kneighbors([QUERY])
    fig, (whole, close) = canvas(1, 2, height=2.9, width_ratios=[1.5, 1])
    reach = 1.1 * distances[-1]
    for ax, size in [(whole, 4.5), (close, 8)]:
        ax.add_patch(Circle(QUERY, reach, fc=style.PALE, ec=style.GREY, lw=0.8))
        draw_classes(ax, X, y, size=size)
        ax.plot(
            *QUERY, "*", color=style.ACCENT, mec=style.INK, ms=2 * size, label="Query"
        )
        ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    for point in X[rows]:
        close.plot(*np.transpose([QUERY, point]), color=style.GREY, lw=0.8, zorder=1)
    whole.set(xlim=MOON_BOX[:2], ylim=MOON_BOX[2:], title="The training set")
    span = np.array([-1.35, 1.35]) * reach
    close.set(xlim=QUERY[0] + span, ylim=QUERY[1] + span)
    close.set_title("Votes: {} for 0, {} for 1".format(*np.bincount(y[rows])))
    fig.legend(*whole.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return fig


@figure
def neighbors_regions() -> Figure:
    """The regions that k-nearest neighbours draws, and its errors, as K grows."""
    (X, y), validation = moons(), moons(1000, seed=1)
    fig, axes = canvas(2, 2, height=4.9)
    for ax, K in zip(axes.flat, (1, 9, 95), strict=False):
        _draw_regions(ax, KNeighborsClassifier(K).fit(X, y), MOON_BOX)
        draw_classes(ax, X, y)
        ax.set(title=f"$K$ = {K}", xlim=MOON_BOX[:2], ylim=MOON_BOX[2:])
    ax = axes[1, 1]
    for name, data, colour, dashes in [
        ("Training", (X, y), style.MODEL, "--"),
        ("Validation", validation, style.HELD_OUT, "-"),
    ]:
        errors = 100 * mistakes_by_k(X, y, *data)
        ax.semilogx(KS, errors, dashes, color=colour, label=name)
    ax.set_xticks([1, 3, 9, 30, 95], labels=["1", "3", "9", "30", "95"])
    ax.set(xlabel="Neighbours $K$", ylabel="Mistakes (%)", title="Mistakes against $K$")
    ax.minorticks_off()
    ax.legend()
    return fig


@figure
def sigmoid_boundary() -> Figure:
    """Logistic regression on one feature of the tumours, and on two."""
    X, y = two_features()
    fig, (one, two) = canvas(1, 2, height=3.1)
    model, x = LogisticRegression().fit(X[:, 0], y), np.linspace(-2.5, 4, 200)
    draw_classes(one, np.column_stack([X[:, 0], y]), y, DIAGNOSES)
    one.plot(x, model.predict_proba(x)[:, 1], color=style.INK)
    middle = -model.intercept_[0] / model.coef_[0, 0]
    one.plot([-2.5, middle, middle], [0.5, 0.5, 0], ":", color=style.GREY, lw=1.2)
    one.set(xlabel="Radius $x_1$, standardized", ylabel="Probability of malignant")
    one.set(xlim=TUMOUR_BOX[:2], yticks=[0, 0.5, 1], title="One feature")
    one.legend(loc="center right", markerscale=1.6, handletextpad=0)
    x1, x2, grid = _grid(TUMOUR_BOX)
    p = LogisticRegression().fit(X, y).predict_proba(grid)[:, 1].reshape(x1.shape)
    draw_classes(two, X, y, size=3)
    lines = two.contour(
        x1,
        x2,
        p,
        [0.1, 0.5, 0.9],
        colors=style.INK,
        linewidths=[0.7, 1.8, 0.7],
        zorder=3,
    )
    two.clabel(
        lines, fmt="%g", manual=[(-1.5, 3.3), (-1, 4.1), (-0.3, 4.0)], fontsize=8.5
    )
    _tumour_frame(two)
    two.set_title("Two features")
    return fig


@figure
def confident_mistakes() -> Figure:
    """One example's cross-entropy, against its probability and against its logit."""
    fig, (left, right) = canvas(1, 2, sharey=True)
    p, z = np.geomspace(0.004, 1, 200), np.linspace(-5.5, 5.5, 200)
    left.plot(p, -np.log(p), color=style.MODEL)
    for mark in (0.01, 0.1, 0.5, 0.9):
        left.plot(mark, -np.log(mark), "o", color=style.ACCENT, mec=style.INK)
        label, place = f"{-np.log(mark):.2f}", (mark, -np.log(mark))
        left.annotate(label, place, (4, 5), textcoords="offset points")
    left.set(xlabel="Probability given to the right class", ylabel="Loss")
    right.plot(z, softplus(-z), color=style.MODEL, label="Cross-entropy")
    right.plot(
        [-5.5, 0, 0, 5.5], [1, 1, 0, 0], "--", color=style.ERROR, label="Mistakes"
    )
    right.set(xlabel="Logit $z$ of an example whose label is 1")
    right.legend()
    return fig


@figure
def logistic_descent(path: Array | None = None) -> Figure:
    """The decision boundary and the loss, as descent trains logistic regression."""
    X, y = two_features()

    def measure(phi: Array) -> tuple[float, Array]:
        loss, dW, db = loss_and_gradients(phi[None, 1:], phi[:1], X, y)
        return loss, np.append(db, dW)

    if path is None:
        path = descend(lambda phi: measure(phi)[1], [0, -1, 2], 1.0, 1000)
    fig, (plane, curve) = canvas(1, 2, height=3.2)
    draw_classes(plane, X, y, DIAGNOSES, size=3)
    curve.plot([measure(phi)[0] for phi in path], color=style.MODEL)
    x1, x2, grid = _grid(TUMOUR_BOX, 10)
    for step, dashes in [(0, ":"), (5, "--"), (len(path) - 1, "-")]:
        z = (path[step, 0] + grid @ path[step, 1:]).reshape(x1.shape)
        plane.contour(x1, x2, z, [0], colors=style.INK, linestyles=dashes, zorder=3)
        plane.plot([], [], dashes, color=style.INK, lw=1.5, label=f"Step {step:,}")
        point = step, measure(path[step])[0]
        curve.plot(*point, "o", color=style.ACCENT, mec=style.INK)
        curve.annotate(f"{step:,}", point, (2, 6), textcoords="offset points")
    _tumour_frame(plane)
    fig.legend(loc="outside lower center", ncols=5, markerscale=1.6, columnspacing=1.2)
    curve.set_xscale("symlog", linthresh=1, linscale=0.4)
    curve.set_xticks([0, 1, 10, 100, 1000], labels=["0", "1", "10", "100", "1,000"])
    curve.set(xlabel="Step", ylabel="Cross-entropy $L$")
    curve.set(xlim=(-0.4, 6000), ylim=(0, 1.1))
    return fig


@figure
def straight_boundaries() -> Figure:
    """Logistic regression's boundaries are straight, whether that suits or not."""
    fig, axes = canvas(1, 2, height=2.5)
    cases = [
        ("Three clouds", blobs(spread=0.9), (-5.7, 5.7, -3.3, 4.3)),
        ("The moons", moons(), MOON_BOX),
    ]
    for ax, (title, (X, y), box) in zip(axes, cases, strict=True):
        _draw_regions(ax, LogisticRegression().fit(X, y), box)
        draw_classes(ax, X, y)
        ax.set(title=title, xlim=box[:2], ylim=box[2:])
    return fig


@figure
def digit_weights(model: LogisticRegression | None = None) -> Figure:
    """An example of each digit, above the weights for and against that digit."""
    data = digits()
    model = model or LogisticRegression().fit(data.X_train, data.y_train)
    fig, axes = canvas(3, 10, height=2.2, subplot_kw={"xticks": [], "yticks": []})
    limit = np.percentile(np.abs(model.coef_), 98)
    for k, (example, *signs) in enumerate(axes.T):
        example.imshow(data.X_train[data.y_train == k][0].reshape(8, 8), cmap="gray_r")
        example.set_title(str(k))
        weights = model.coef_[k].reshape(8, 8)
        for ax, part in zip(signs, (weights, -weights), strict=True):
            ax.imshow(part.clip(0), cmap=style.AMOUNT, vmin=0, vmax=limit)
    for ax in axes.flat:
        ax.spines[:].set_visible(False)
    for ax, name in zip(axes[:, 0], ("Image", "For", "Against"), strict=True):
        ax.set_ylabel(name)
    return fig
