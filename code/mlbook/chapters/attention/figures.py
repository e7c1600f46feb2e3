"""Figures for the chapter on attention."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mlbook.chapters.attention.runs import (
    WIDTHS,
    hand_made_sentence,
    random_scores,
    softmax_slope,
    trained,
)
from mlbook.figures import style
from mlbook.figures.sequences import (
    END_MARK,
    Results,
    arrow,
    box,
    draw_accuracy,
    draw_table,
    draw_weights,
    label,
    marked,
    sheet,
)
from mlbook.figures.style import canvas, figure
from mlbook.models import attention
from mlbook.pytorch import (
    RecurrentEncoderDecoder,
    alignment,
    held_out_results,
)

SQUARE = (0.62, 0.62)


def _encoder_and_decoder(ax: Axes, title: str) -> None:
    """The word "box" going in along the bottom, and its phonemes along the top."""
    sheet(ax, (-1.9, 4.2), (-1.1, 4.2))
    ax.set_title(title)
    for j, letter in enumerate("box"):
        x = 0.55 + 1.1 * j
        box(ax, (x, 0), SQUARE, rf"$\mathbf{{h}}_{j + 1}$", style.BEST)
        label(ax, (x, -0.9), letter)
        arrow(ax, (x, -0.68), (x, -0.31))
        if j:
            arrow(ax, (x - 0.79, 0.1), (x - 0.31, 0.1))
            arrow(ax, (x - 0.31, -0.1), (x - 0.79, -0.1))
    for t, phoneme in enumerate(["B", "AA", "K", "S"]):
        box(ax, (1.1 * t, 3), SQUARE, rf"$\mathbf{{s}}_{t + 1}$", style.MODEL)
        arrow(ax, (1.1 * t, 3.31), (1.1 * t, 3.7))
        label(ax, (1.1 * t, 3.92), phoneme)
        if t:
            arrow(ax, (1.1 * t - 0.79, 3), (1.1 * t - 0.31, 3))
    for y, name in [(0, "Encoder"), (1.5, "Context"), (3, "Decoder")]:
        label(ax, (-1.8, y), name, ha="left")


@figure
def two_encoder_decoders() -> Figure:
    """An encoder-decoder with one fixed vector, and one with attention."""
    fig, (left, right) = canvas(1, 2, height=3.0)
    _encoder_and_decoder(left, "One vector for the whole word")
    box(left, (1.65, 1.5), SQUARE, r"$\mathbf{c}$", style.ACCENT)
    for x, towards in [(0.55, 1.5), (2.75, 1.8)]:
        arrow(left, (x, 0.31), (towards, 1.19), colour=style.ACCENT)
    for t in range(4):
        arrow(left, (1.65, 1.81), (1.1 * t, 2.69), colour=style.ACCENT)
    _encoder_and_decoder(right, "A new average at each step")
    label(right, (-0.12, 2.25), "query", ha="right", size=8.5)
    for t, chosen in enumerate([0, 1, 2, 2]):
        box(right, (1.1 * t, 1.5), SQUARE, rf"$\mathbf{{c}}_{t + 1}$", style.ACCENT)
        arrow(right, (1.1 * t, 2.69), (1.1 * t, 1.81))  # the state is the query
        if t:
            route = (1.1 * t - 0.85, 1.81), (1.1 * t - 0.25, 2.69)
            arrow(right, *route, colour=style.ACCENT)
        for j in range(3):
            ends = [0.55 + 1.1 * j, 1.1 * t], [0.31, 1.19]
            right.plot(*ends, color=style.ACCENT, lw=3 if j == chosen else 0.4)
    return fig


@figure
def accuracy_by_length(
    fixed: Results | None = None, attending: Results | None = None
) -> Figure:
    """Words pronounced exactly, by length, with and without attention."""
    fig, ax = canvas(width=4.8)
    attending = attending or held_out_results(trained(True), 5000)
    fixed = fixed or held_out_results(trained(False), 5000)
    draw_accuracy(ax, {"Attention": attending, "One fixed vector": fixed})
    ax.legend()
    return fig


@figure
def three_alignments(
    model: RecurrentEncoderDecoder | None = None, narrow: bool = False
) -> Figure:
    """Where the decoder attends as it pronounces three held-out words."""
    words = ["box", "knock", "mathematics"]
    widths = [len(word) + 2 for word in words]
    if narrow:
        fig = style.blank(height=4.9)
        ratios: dict = {"width_ratios": widths[:2], "height_ratios": [1, 2.5]}
        axes = [*fig.subplot_mosaic("AB;CC", **ratios).values()]
    else:
        fig, axes = canvas(1, 3, height=2.75, width_ratios=widths)
    for ax, word in zip(axes, words, strict=True):
        phonemes, weights, _ = alignment(model or trained(True), word)
        image = draw_weights(ax, weights, [*phonemes, END_MARK], marked(word))
        ax.set(xlabel="Letter read")
    axes[2 if narrow else 0].set_ylabel("Phoneme written")
    side = "bottom" if narrow else "right"
    fig.colorbar(
        image, ax=axes, location=side, label="Weight", shrink=0.8, ticks=[0, 0.5, 1]
    )
    for ax in axes:
        ax.set_anchor("S")
    return fig


@figure
def soft_lookup() -> Figure:
    """A query, three keys, and the average of the values that it retrieves."""
    books = {"Star atlas": (2, 0), "Ship's cook": (0, 2), "Navigation": (2, 2)}
    keys, values = np.array([*books.values()]), np.array([[300], [100], [200]])
    query = np.array([[2, 0.5]])
    output, weights = attention(query, keys, values)
    fig, (plane, bars, line) = canvas(1, 3, height=2.25, width_ratios=[1.25, 1, 1])
    for (name, (x, y)), colour in zip(books.items(), style.UNITS, strict=False):
        arrow(plane, (0, 0), (x, y), colour=colour, width=1.6)
        label(plane, (x + 0.3 * (x == 0), y + (0.2 if y else -0.25)), name, size=8.5)
    arrow(plane, (0, 0), query[0], width=2)
    label(plane, (2, 0.75), "Query", size=8.5, weight="bold")
    plane.set(xlim=(-0.5, 2.7), ylim=(-0.5, 2.5), aspect="equal", title="Keys")
    plane.set(xlabel="About the sky", ylabel="About the sea")
    plane.set(xticks=[0, 1, 2], yticks=[0, 1, 2])
    drawn = bars.bar(range(3), weights[0], color=style.UNITS[:3])
    bars.bar_label(drawn, fmt="%.2f", size=8.5)
    bars.set(ylim=(0, 1), title="Weights", ylabel="Weight")
    line.bar(range(3), values[:, 0], color=style.UNITS[:3])
    line.axhline(output.item(), color=style.MODEL)
    label(line, (1.5, output.item() + 22), f"Output {output.item():.0f}", size=8.5)
    line.set(title="Values", ylabel="Pages")
    for ax in (bars, line):
        ax.set_xticks(range(3), ["Atlas", "Cook", "Nav."])
    return fig


@figure
def attention_arithmetic(narrow: bool = False) -> Figure:
    """Every number in the self-attention of a sentence of six words."""
    words, Q, K, V = hand_made_sentence()
    output, weights = attention(Q, K, V)
    fig, ax = canvas(height=7 if narrow else 3.85)
    if narrow:
        sheet(ax, (-1.8, 9), (-22.4, 4.4))
    else:
        sheet(ax, (-1.8, 20.3), (-7.2, 7.3))
    x2, y2 = (0, -15.2) if narrow else (11.6, 0)  # where the weights begin
    tables = [  # the name, its top left corner, the numbers, their colour and form
        (r"$\mathbf{Q}$", (0, 0), Q, style.ACCENT, "g"),
        ("", (2.4, 2.4), K.T, style.ACCENT, "g"),
        (
            r"$\mathbf{Q}\mathbf{K}^\top / \sqrt{2}$",
            (2.4, 0),
            Q @ K.T / 2**0.5,
            style.MODEL,
            ".1f",
        ),
        ("Weights", (x2, y2), weights, style.MODEL, ".2f"),
        ("", (x2 + 6.4, y2 + 6.4), V, style.BEST, "g"),
        ("Output", (x2 + 6.4, y2), output, style.BEST, ".1f"),
    ]
    for name, (x, y), values, colour, form in tables:
        draw_table(ax, (x, y), values, values / values.max(), colour, form)
        if name:
            label(ax, (x + values.shape[1] / 2, y - 6.7), name)
    for k, word in enumerate(words):
        label(ax, (-0.2, -k - 0.5), word, ha="right", size=8.5)
        label(ax, (x2 + 6.2, y2 + 5.9 - k), word, ha="right", size=8.5)
        label(ax, (2.9 + k, 2.6), word, va="bottom", rotation=90, size=8.5)
    label(ax, (1.6, 1.4), r"$\mathbf{K}^\top$")
    label(ax, (x2 + 7.4, y2 + 6.9), r"$\mathbf{V}$")
    arrow(ax, *([(4, -7.4), (4, -14.7)] if narrow else [(8.7, -3.5), (11.3, -3.5)]))
    label(ax, (2.6, -11) if narrow else (10, -2.5), "softmax\nof a row", size=8)
    for x, y in [(0, 0), (x2, y2)]:
        ax.add_patch(Rectangle((x, y - 4), 8.4, 1, fill=False, ec=style.INK, lw=1.5))
    return fig


@figure
def starved_softmax() -> Figure:
    """The variance of random scores and the softmax's slope, scaled and not."""
    fig, (left, right) = canvas(1, 2, height=2.4)
    rivals = [
        ("Unscaled", 0, style.ERROR, "s"),
        (r"Divided by $\sqrt{d_k}$", 0.5, style.MODEL, "o"),
    ]
    for name, power, colour, marker in rivals:
        scores = [random_scores(d_k) / d_k**power for d_k in WIDTHS]
        look = {"color": colour, "marker": marker, "label": name}
        left.loglog(WIDTHS, [s.var() for s in scores], **look)
        right.loglog(WIDTHS, [np.median(softmax_slope(s)) for s in scores], **look)
    left.set(ylabel="Variance of a score")
    right.set(ylabel="Median slope $a(1 - a)$")
    for ax in (left, right):
        ax.set_xticks([1, 8, 64, 512], ["1", "8", "64", "512"])
        ax.set_xlabel("Width of queries and keys, $d_k$")
        ax.minorticks_off()
    left.legend()
    return fig


@figure
def path_lengths() -> Figure:
    """The route from the first input to the last output, in two kinds of layer."""
    fig, (left, right) = canvas(1, 2, height=1.55)
    n, gap = 6, 1.05
    for ax, title in [(left, "Recurrent layer"), (right, "Self-attention")]:
        sheet(ax, (-0.5, gap * (n - 1) + 0.5), (-0.4, 2.2))
        ax.set_title(title)
        for j in range(n):
            box(ax, (gap * j, 0), SQUARE, rf"$\mathbf{{x}}_{j + 1}$", style.GREY)
            box(ax, (gap * j, 1.8), SQUARE, rf"$\mathbf{{h}}_{j + 1}$", style.MODEL)
    for j in range(n):
        colour, width = (style.GREY, 0.7) if j else (style.ACCENT, 2)
        arrow(left, (gap * j, 0.31), (gap * j, 1.49), colour=colour, width=width)
        if j:
            ends = (gap * (j - 1) + 0.31, 1.8), (gap * j - 0.31, 1.8)
            arrow(left, *ends, colour=style.ACCENT, width=2)
    for i, j in product(range(n), repeat=2):
        right.plot([gap * i, gap * j], [0.31, 1.49], color=style.GREY, lw=0.4, zorder=1)
    arrow(right, (0, 0.31), (gap * (n - 1) - 0.2, 1.45), colour=style.ACCENT, width=2)
    return fig
