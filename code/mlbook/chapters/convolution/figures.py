"""Figures for the chapter on convolution."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook._checks import Array
from mlbook.activations import relu
from mlbook.chapters.convolution.runs import (
    DETECTORS,
    SMALL_IMAGE,
    SMALL_KERNEL,
    TWO_CHANNELS,
    TWO_SLICES,
    feature_maps,
    shift_scores,
    trained_cnn,
)
from mlbook.datasets import digit_images, photograph
from mlbook.figures import style
from mlbook.figures.boxes import (
    arrow,
    draw_numbers,
    draw_pixels,
    draw_signed,
    flow,
    outline,
    sketch,
)
from mlbook.figures.style import canvas, figure
from mlbook.models import cross_correlate, cross_correlate_gradients, max_pool
from mlbook.training import descend, mean_squared_error


def _products(kernel: Array, window: Array) -> str:
    pairs = zip(kernel.flat, window.flat, strict=True)
    times = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"  # a phone breaks between products
    terms = (f"({weight}{times}{pixel})" for weight, pixel in pairs if weight)
    return f"{' + '.join(terms)} = {np.sum(kernel * window)}".replace("-", "−")


def _arithmetic(
    kernel: Array, entries: list[tuple[int, int]], stride: int = 1, padding: int = 0
) -> Figure:
    """The small image, a kernel and their feature map, with some entries' windows."""
    image, size = np.pad(SMALL_IMAGE, padding), len(kernel)
    panels = {
        "Padded image" if padding else "Image": image,
        "Kernel": kernel,
        "Feature map": cross_correlate(image, kernel, stride),
    }
    fig, axes = canvas(
        1,
        3,
        height=2.15 + 0.3 * padding,
        width=5.4,
        width_ratios=[values.shape[1] for values in panels.values()],
        gridspec_kw={"wspace": 0.15},
    )
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        draw_numbers(ax, values, limit=6 + 4 * padding)
        ax.set_title(title)
    for row, column in np.argwhere(np.pad(np.ones_like(SMALL_IMAGE), padding) == 0):
        axes[0].add_patch(Rectangle((column - 0.5, row - 0.5), 1, 1, fc="#cfd3da"))
    outline(axes[1], 0, 0, size, style.INK)
    sums = []
    looks = [(style.INK, "-"), (style.MODEL, (0, (2, 1.5)))]
    for (i, j), (colour, dashes) in zip(entries, looks, strict=False):
        top, left = i * stride, j * stride
        for ax, square in [(axes[0], (top, left, size)), (axes[2], (i, j, 1))]:
            outline(ax, *square, colour)
            ax.patches[-1].set_linestyle(dashes)
        sums.append(_products(kernel, image[top : top + size, left : left + size]))
    fig.supxlabel("\n".join(sums), fontsize=9.5)
    return fig


@figure
def kernel_on_a_window() -> Figure:
    """One entry of a feature map, from the window and the kernel that make it."""
    return _arithmetic(SMALL_KERNEL, [(1, 2)])


@figure
def padding_with_zeros() -> Figure:
    """A border of zeros lets the kernel be centred on a corner of the image."""
    return _arithmetic(DETECTORS["left edge"], [(0, 0)], padding=1)


@figure
def stride_of_two() -> Figure:
    """Two neighbouring entries of a feature map, from windows two pixels apart."""
    return _arithmetic(DETECTORS["left edge"], [(0, 0), (0, 1)], stride=2, padding=1)


@figure
def kernel_across_channels(narrow: bool = False) -> Figure:
    """Each channel meets its own slice of a kernel, and the results are added."""
    fig = style.blank(height=4.3 if narrow else 3.0, width=5.6)
    if narrow:
        ratios: dict = {"width_ratios": [3, 2, 2], "height_ratios": [3, 3, 0.7, 2]}
        axes = fig.subplot_mosaic("ABC;DEF;.++;..S", **ratios)
    else:
        axes = fig.subplot_mosaic("ABC+S;DEF+S", width_ratios=[3, 2, 2, 1.2, 2])
    parts = np.array([*map(cross_correlate, TWO_CHANNELS, TWO_SLICES)])
    for c, keys in enumerate(["ABC", "DEF"]):
        panels = {
            f"Channel {c}": TWO_CHANNELS[c],
            fill(f"Kernel, slice {c}", 9 if narrow else 20): TWO_SLICES[c],
            "Result": parts[c],
        }
        for key, (title, values) in zip(keys, panels.items(), strict=True):
            draw_numbers(axes[key], values, limit=9)
            outline(axes[key], 0, 0, 1 if title == "Result" else 2, style.INK)
            axes[key].set_title(title)
    if narrow:
        arrow(axes["+"], (0.77, 1), (0.77, 0))
        axes["+"].text(0.7, 0.5, "add the results", ha="right", va="center")
    else:
        arrow(axes["+"], (0, 0.78), (1, 0.55))
        arrow(axes["+"], (0, 0.22), (1, 0.45))
        axes["+"].text(0.3, 0.5, "add", ha="center", va="center")
    axes["+"].set_axis_off()
    draw_numbers(axes["S"], parts.sum(axis=0), limit=9)
    outline(axes["S"], 0, 0, 1, style.INK)
    first, second = parts[:, 0, 0]
    total = f"{first:g} + {second:g} = {first + second:g}"
    axes["S"].set(title="Feature map", xlabel=total)
    return fig


@figure
def pooling_by_hand() -> Figure:
    """Max pooling keeps the largest number of each window."""
    values = np.array([[1, 3, 0, 0], [5, 2, 0, 1], [0, 0, 4, 6], [2, 0, 3, 4]])
    fig, axes = canvas(
        1, 2, height=1.8, width=3.4, width_ratios=[2, 1], gridspec_kw={"wspace": 0.25}
    )
    panels = {"Feature map": values, "Pooled": max_pool(values, 2)}
    for ax, (title, shown) in zip(axes, panels.items(), strict=True):
        draw_numbers(ax, shown, limit=9)
        side = len(shown) // 2
        for i, j in np.ndindex(2, 2):
            outline(ax, i * side, j * side, side, style.INK, width=1.2)
        outline(ax, 0, 0, side, style.ACCENT)
        ax.set_title(title)
    return fig


@figure
def photograph_edges() -> Figure:
    """A photograph, and what two kernels of two entries find in it."""
    photo = photograph()
    rows, columns = slice(165, 235), slice(110, 190)
    panels = {
        "Photograph": (1 - photo, 1.0),
        "Kernel (−1, 1) as a row": (abs(cross_correlate(photo, [[-1, 1]])), 0.35),
        "The same as a column": (abs(cross_correlate(photo, [[-1], [1]])), 0.35),
    }
    fig, axes = canvas(2, 3, height=3.7)
    for (whole, detail), title in zip(axes.T, panels, strict=True):
        values, limit = panels[title]
        shades = np.round(32 * values / limit)  # few enough to compress well
        draw_pixels(whole, shades, 32)
        draw_pixels(detail, values[rows, columns], limit)
        corner, (high, wide) = (columns.start, rows.start), values[rows, columns].shape
        frame = Rectangle(corner, wide, high, fill=False, ec=style.ACCENT, lw=1.8)
        whole.add_patch(frame)
        whole.set_title(title)
    axes[0, 0].set_ylabel("Whole")
    axes[1, 0].set_ylabel("Detail")
    return fig


@figure
def sparse_and_shared() -> Figure:
    """From a fully connected layer to a convolution, in two steps."""
    every = list(np.ndindex(4, 6))  # (output, input)
    near = [(i, j) for i, j in every if 0 <= j - i <= 2]
    layers = {
        f"Fully connected\n{len(every)} weights": every,
        f"Sparse\n{len(near)} weights": near,
        f"Sparse and shared\n{len({j - i for i, j in near})} weights": near,
    }
    fig, axes = canvas(1, 3, height=1.55)
    for ax, (title, edges) in zip(axes, layers.items(), strict=True):
        for i, j in edges:
            look: dict[str, Any] = {"color": style.GREY, "lw": 0.8}
            if ax is axes[2]:
                look = {"color": style.UNITS[j - i], "ls": ["-", "--", ":"][j - i]}
            ax.plot([j, i + 1], [0, 2.2], **look)
        ax.plot(range(6), [0] * 6, "o", color=style.DATA, ms=8)
        ax.plot(range(1, 5), [2.2] * 4, "o", color=style.MODEL, ms=8)
        sketch(ax, (-0.6, 5.6), (-0.4, 2.6))
        ax.set_title(title)
    for label, height in [("Inputs", 0), ("Outputs", 2.2)]:
        axes[0].text(-0.5, height, label, ha="right", va="center")
    return fig


@figure
def learning_a_kernel(path: Array | None = None) -> Figure:
    """Gradient descent finds the edge kernel from one image and its edges."""
    image = photograph()[100:164, 100:164]
    target = cross_correlate(image, [[-1, 1]])

    def loss(w: Any) -> float:
        return mean_squared_error(cross_correlate(image, [w]), target)

    def gradient(w: Array) -> Array:
        upstream = 2 * (cross_correlate(image, [w]) - target) / target.size
        return cross_correlate_gradients(image, [w], upstream)[1][0]

    if path is None:
        path = descend(gradient, [1.0, 0.2], learning_rate=1.0, steps=300)
    grid = np.meshgrid(*[np.linspace(-1.4, 1.4, 41)] * 2)
    heights = np.apply_along_axis(loss, 0, np.array(grid))
    fig, (surface, history) = canvas(1, 2, height=2.8)
    contours = surface.contour(
        *grid, heights, [0.01, 0.1, 0.4], colors=style.GREY, linewidths=0.7
    )
    surface.clabel(contours, fmt="%g", fontsize=8, colors=style.INK)
    surface.plot(*path.T, "o-", color=style.ACCENT, ms=2.5, lw=1)
    surface.plot(-1, 1, "*", color=style.BEST, ms=11)
    surface.annotate("start", path[0], (0, 5), textcoords="offset points", ha="center")
    surface.set(xlabel="Left weight", ylabel="Right weight", aspect="equal")
    surface.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    for side, weights, colour in zip(
        ["Left", "Right"], path.T, style.UNITS, strict=False
    ):
        history.plot(weights, color=colour)
        at = len(path) - 1, 0.8 * weights[-1]
        history.text(*at, f"{side} weight", ha="right", va="center")
    history.set(xlabel="Step", ylabel="Weight", yticks=[-1, 0, 1])
    history.grid(axis="y")
    return fig


def _draw_with_dashes(ax: Axes, values: Array, limit: float) -> None:
    """`draw_signed`, with a dash on each negative entry, which grey would hide."""
    draw_signed(ax, values, limit)
    rows, columns = np.nonzero(values < -0.05 * limit)
    ax.hlines(rows, columns - 0.25, columns + 0.25, color=style.INK, linewidth=0.8)


@figure
def three_layer_stages() -> Figure:
    """Three kernels taken through convolution, the ReLU and pooling."""
    data = digit_images()
    image = data.X_train[data.y_train == 7][0, 0]
    fig, axes = canvas(3, 5, height=3.7, width=5.8, width_ratios=[3, 2, 3, 3, 3])
    for row, (name, kernel) in zip(axes, DETECTORS.items(), strict=True):
        feature_map = cross_correlate(image, kernel, padding=1)
        stages = feature_map, relu(feature_map), max_pool(relu(feature_map), 2)
        draw_pixels(row[0], image)
        _draw_with_dashes(row[1], kernel, limit=1.2)
        row[1].set_xlabel(name)
        for ax, values in zip(row[2:], stages, strict=True):
            _draw_with_dashes(ax, values, limit=np.abs(feature_map).max())
    titles = "Image", "Kernel", "1. Convolution", "2. ReLU", "3. Pooling"
    for ax, title in zip(axes[0], titles, strict=True):
        ax.set_title(title)
    return fig


@figure
def cnn_shapes(narrow: bool = False) -> Figure:
    """The chapter's CNN, with the shape of the data after each stage."""
    stages = [
        ("", (1, 12, 12)),
        ("convolve", (16, 12, 12)),
        ("convolve", (32, 12, 12)),
        ("max pool", (32, 6, 6)),
        ("convolve", (64, 6, 6)),
        ("keep\nlargest", (64,)),
        ("linear", (10,)),
    ]
    fig, ax = canvas(height=5 if narrow else 1.9)
    left, at = 0.0, flow(narrow)
    centred: dict[str, Any] = {"ha": "center", "va": "center", "size": 8.5}
    above = centred | ({"ha": "left"} if narrow else {"va": "bottom"})
    below = centred | ({"ha": "right"} if narrow else {"va": "top"})

    def sheet(x: float, y: float, width: float, height: float, **look: Any) -> None:
        look |= {"fc": style.AMOUNT_COLOURS[1], "ec": style.MODEL}
        ax.add_patch(Rectangle(at(x, y), *at(width, height), **look))

    for step, shape in stages:
        if step:
            arrow(ax, at(left - 5.5, 0), at(left - 1, 0))
            ax.text(*at(left - 3.2, 14), step, **above)
            leader = np.transpose([at(left - 3.2, 1.5), at(left - 3.2, 13)])
            ax.plot(*leader, ":", color=style.GREY, lw=0.7)
        if len(shape) == 1:
            width, height = 2.0, shape[0] / 3
            sheet(left + 2, -height / 2, width, height)
            width += 4
        else:
            sheets, side = max(1, shape[0] // 4), shape[1]
            width = side + 0.7 * (sheets - 1)
            for k in reversed(range(sheets)):
                sheet(left + 0.7 * k, 0.7 * k - width / 2, side, side, lw=0.5)
        label = "×".join(map(str, shape))
        ax.text(*at(left + width / 2, -13), label, **below)
        left += width + 6.5
    for x, name in [(6, "image"), (left - 9.5, "logits")]:
        ax.text(*(at(x + 4, -13) if narrow else at(x, -17)), name, **below)
    if narrow:
        sketch(ax, (-35, 35), (3 - left, 1))
    else:
        sketch(ax, (-2, left - 5), (-21, 21))
    return fig


@figure
def inside_the_cnn(cnn: Any = None, narrow: bool = False) -> Figure:
    """The most active channels of each layer of the trained CNN, for one digit."""
    data = digit_images()
    image = data.X_test[data.y_test == 3][0]
    layers = feature_maps(trained_cnn()[0] if cnn is None else cnn, image)
    fig = style.blank(height=2.8 if narrow else 2.1)
    down, along = (2, 0) if narrow else (0, 2)  # the room for the image
    grid = fig.add_gridspec(down + len(layers), along + 8)
    ax = fig.add_subplot(grid[:down, :] if narrow else grid[:, :along])
    draw_pixels(ax, image[0])
    ax.set_title("Image")
    for k, maps in enumerate(layers):
        strongest = np.argsort(-maps.max(axis=(1, 2)))[:8]
        for place, shown in enumerate(maps[strongest]):
            ax = fig.add_subplot(grid[down + k, along + place])
            ax.imshow(shown, cmap=style.AMOUNT, vmin=0, interpolation="none")
            ax.set(xticks=[], yticks=[], ylabel="" if place else f"Layer {k + 1}")
            ax.spines[:].set_visible(True)
    return fig


@figure
def accuracy_when_shifted(scores: Mapping[str, Array] | None = None) -> Figure:
    """Both networks' accuracy on test digits moved up to two pixels each way."""
    fig, axes = canvas(1, 2, height=2.9, width=5.6, sharey=True)
    for ax, (name, table) in zip(axes, (scores or shift_scores()).items(), strict=True):
        extent = -2.5, 2.5, 2.5, -2.5
        ax.imshow(table, cmap=style.AMOUNT, vmin=0, vmax=1, extent=extent)
        for (row, column), share in np.ndenumerate(table):
            ink = "white" if share > 0.6 else style.INK
            label = f"{share:.0%}"
            ax.text(column - 2, row - 2, label, ha="center", va="center", color=ink)
        outline(ax, 0, 0, 1, style.ACCENT)
        ax.set(title=name, xlabel="Pixels moved right", ylabel="Pixels moved down")
        ax.set(xticks=range(-2, 3), yticks=range(-2, 3))
        ax.label_outer()
    return fig
