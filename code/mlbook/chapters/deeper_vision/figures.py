"""Figures for the chapter on deeper vision."""

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.chapters.deeper_vision import runs
from mlbook.datasets import colour_photograph, mnist_sample, textures
from mlbook.figures import style
from mlbook.figures.boxes import arrow, box, draw_pixels, draw_signed, flow, sketch
from mlbook.figures.style import blank, canvas, figure

DASHES = (":", "--", "-.", "-")


def _photo(ax: Axes, image: Array, title: str = "") -> None:
    ax.imshow(image.transpose(1, 2, 0), interpolation="none")
    ax.set(title=title, xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def _tiled(images: Array, columns: int, gap: float) -> Array:
    """Images (n, channels, size, size) as one, with lines of `gap` between them."""
    framed = np.pad(images, [(0, 0), (0, 0), (0, 1), (0, 1)], constant_values=gap)
    rows = framed.reshape(-1, columns, *framed.shape[1:])
    return np.block([[*row] for row in rows])[:, :-1, :-1]


@figure
def jiggled_digits() -> Figure:
    """Three digits, and seven random warps of each."""
    import torch

    from mlbook.chapters.deeper_vision.networks import jiggle
    from mlbook.pytorch import seeded

    fig, axes = canvas(3, 8, height=2.5)
    digits = torch.tensor(mnist_sample().X_train[:3]).float()
    with seeded(0):
        columns = [digits, *(jiggle(digits) for _ in range(7))]
    for column, images in zip(axes.T, columns, strict=True):
        for ax, image in zip(column, images, strict=True):
            draw_pixels(ax, image[0].numpy())
    for ax in axes[0]:
        ax.set(title="Original" if ax is axes[0, 0] else "Jiggled")
    return fig


@figure
def before_any_training() -> Figure:
    """Activations and gradients through four untrained networks of 33 convolutions."""
    fig, axes = canvas(1, 3, height=2.5, sharex=True)
    titles = {
        "size": "Size of the activations",
        "varying": "Share that varies\nfrom image to image",
        "gradient": "Length of the gradient",
    }
    layers = np.arange(1, runs.DEPTHS[-1] + 1, 2)
    for ax, (key, title) in zip(axes, titles.items(), strict=True):
        for dashes, (name, kind) in zip(DASHES, runs.KINDS.items(), strict=True):
            values = np.median(runs.at_the_start(*kind)[key], axis=0)
            ax.plot(layers, values, dashes, label=name)
        ax.set(title=title, xlabel="Convolution", xticks=[1, 17, 33])
        ax.set(yscale="linear" if key == "varying" else "log")
    axes[1].set(ylim=(0, 1))
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return fig


@figure
def a_residual_block(narrow: bool = False) -> Figure:
    """Two convolutions, and the shortcut around them."""
    fig, ax = canvas(height=4.9 if narrow else 1.4)
    sketch(ax, *([(-2.5, 6), (-12.5, 0.4)] if narrow else [(-0.3, 12.3), (-0.6, 1.9)]))
    at, aside = flow(narrow), 1.8 if narrow else 1.2
    stages = [
        box(ax, at(0, 0), r"$\mathbf{h}$"),
        box(ax, at(1.9, 0), "3 × 3\nconv.", style.MODEL),
        box(ax, at(3.5, 0), "batch\nnorm.", style.HELD_OUT),
        box(ax, at(5.1, 0), "ReLU"),
        box(ax, at(6.7, 0), "3 × 3\nconv.", style.MODEL),
        box(ax, at(8.3, 0), "batch\nnorm.", style.HELD_OUT),
        box(ax, at(9.6, 0), "+", style.BEST, "circle"),
        box(ax, at(10.8, 0), "ReLU"),
        box(ax, at(12.1, 0), r"$\mathbf{h}'$"),
    ]
    for start, end in pairwise(stages):
        arrow(ax, start, end)
    ax.plot(
        *np.transpose([at(0.7, 0), at(0.7, aside), at(9.6, aside)]), color=style.BEST
    )
    arrow(ax, at(9.6, aside), stages[6], style.BEST, linewidth=1.8)
    words = ["the shortcut", r"carries $\mathbf{h}$", "unchanged"]
    gap, align = ("\n", "left") if narrow else (" ", "center")
    ax.text(*at(5.1, aside + 0.2), gap.join(words), ha=align)
    return fig


@figure
def depth_and_its_remedies() -> Figure:
    """Accuracy at three depths for four kinds of network, and the deepest's losses."""
    fig, (left, right) = canvas(1, 2, height=2.9)
    for k, (name, scores) in enumerate(runs.depth_scores().items()):
        colour, depths = style.SERIES[k], np.array(runs.DEPTHS) + 0.5 * (k - 1.5)
        left.plot(depths, 100 * scores, style.MARKERS[k], color=colour, ms=3.5)
        left.plot(depths, 100 * scores.mean(axis=1), DASHES[k], color=colour)
        trials = [runs.trial(runs.DEPTHS[-1], *runs.KINDS[name], s) for s in runs.SEEDS]
        losses = np.median([t[0].reshape(-1, 5).mean(axis=1) for t in trials], axis=0)
        steps = np.arange(5, runs.STEPS + 1, 5)
        look: dict = {"color": colour, "marker": style.MARKERS[k], "markevery": 5}
        right.semilogy(steps, losses, ls=DASHES[k], label=name, **look)
    left.axhline(10, color=style.GREY, lw=0.8, zorder=0)
    left.text(5, 12, "guessing", color=style.GREY)
    left.set(xlabel="Convolutions", ylabel="Test accuracy (%)", ylim=(0, 100))
    left.set(xticks=runs.DEPTHS)
    right.set(xlabel="Step", ylabel="Training loss, 33 convolutions")
    right.set_yticks([0.3, 1, 3, 10, 30], ["0.3", "1", "3", "10", "30"])
    fig.legend(loc="outside upper center", ncols=4)
    return fig


@figure
def first_kernels_of_resnet() -> Figure:
    """The first kernels of the small digit reader, and of ResNet-18."""
    fig, (left, right) = canvas(1, 2, height=3.6, width_ratios=[1, 2])
    small = runs.small_kernels()[:, None]
    tiles, limit = _tiled(small, 4, np.nan)[0], abs(small).max()
    draw_signed(left, tiles, limit)
    rows, columns = np.nonzero(tiles < 0)  # grey would hide the sign
    left.hlines(rows, columns - 0.25, columns + 0.25, color=style.INK, linewidth=0.6)
    left.spines[:].set_visible(False)
    left.set(title="From 8 × 8 digits")
    kernels = next(runs.published()[0].parameters()).detach().numpy()
    largest = abs(kernels).max(axis=(1, 2, 3), keepdims=True).clip(0.05)
    _photo(right, _tiled(0.5 + kernels / largest / 2, 8, 1), "From photographs")
    return fig


@figure
def where_resnet_looks() -> Figure:
    """Three photographs, and the activation map of each one's likeliest class."""
    fig, axes = canvas(2, 3, height=3.9)
    most = max(runs.answer(name)[2].max() for name in runs.PHOTOS)
    for (above, below), name in zip(axes.T, runs.PHOTOS, strict=True):
        c, probability, evidence = runs.answer(name)
        title = f"{runs.published()[1][c]}, {probability:.0%}"
        _photo(above, colour_photograph(name), title)
        shown = below.imshow(evidence, cmap=style.AMOUNT, vmin=0, vmax=most)
        below.set(xticks=[], yticks=[])
        below.spines[:].set_visible(True)
    fig.colorbar(shown, ax=axes[1], label="Part of the logit", extend="min")
    return fig


@figure
def one_patch_of_each(narrow: bool = False) -> Figure:
    """Textures, and four ways to learn them from one patch of each."""
    fig = blank(5 if narrow else 3.7)
    above, below = style.halves(fig, True, 0.21 if narrow else 1 / 1.9)
    patches = textures().X_test[[8, 40, 72]]
    titles = "Test patches", "Closer and turned"
    shown = patches, runs.from_closer(patches)
    for ax, images, title in zip(above.subplots(1, 2), shown, titles, strict=True):
        _photo(ax, _tiled(images, 3, 1), title)
    scores = runs.transfer_scores()
    shape = (2, 1) if narrow else (1, 2)
    for column, ax in enumerate(below.subplots(*shape, sharey=True)):
        for row, values in enumerate(scores.values()):
            percent = 100 * values[:, column]
            ax.barh(row, percent.mean(), 0.6, color=style.SKY)
            ax.plot(percent, [row] * len(percent), "o", color=style.DATA, ms=3)
        ax.axvline(100 / 3, color=style.GREY, lw=0.8)
        ax.set(xlabel="Accuracy (%)", xlim=(0, 103), title=titles[column])
        ax.set_yticks(range(4), [name.replace(", ", ",\n") for name in scores])
    return fig


@figure
def one_level_is_enough() -> Figure:
    """A photograph, the signs of its gradient, and the photograph once nudged."""
    fig, (left, middle, right) = canvas(1, 3, height=2.4)
    for ax, size in [(left, 0), (right, 1)]:
        p = runs.attacked("coffee", size, True)
        title = f"{runs.published()[1][p.argmax()]}, {p.max():.0%}"
        _photo(ax, runs.nudged("coffee", size), title)
    _photo(middle, (runs.signs("coffee", True) + 1) / 2, "the change, magnified")
    return fig
