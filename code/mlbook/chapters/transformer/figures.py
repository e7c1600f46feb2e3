"""Figures for the chapter on the Transformer."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.chapters.transformer.runs import (
    cross_attention,
    trained,
    trained_translator,
)
from mlbook.datasets import LETTERS_AND_PHONEMES
from mlbook.figures import style
from mlbook.figures.boxes import flow
from mlbook.figures.sequences import (
    Point,
    Results,
    arrow,
    box,
    draw_accuracy,
    draw_table,
    draw_weights,
    label,
    marked,
    sheet,
    turn_words,
)
from mlbook.figures.style import canvas, figure
from mlbook.models import causal_mask, positional_encoding
from mlbook.pytorch import (
    Transformer,
    held_out_results,
)
from mlbook.pytorch.pronunciation import spellings

FRENCH = ["la", "reine", "nourrit", "son", "chat", "noir"]
SUBLAYER, NORM = (2.5, 0.42), (2.5, 0.32)  # the sizes of two kinds of box


def _stack(
    ax: Axes, x: float, side: int, tokens: str, sublayers: list[str], narrow: bool
) -> float:
    """An embedding and one layer, upwards from y = 0. Returns the height of its top."""
    letters = 16 if narrow else 40
    label(ax, (x, -0.72), fill(tokens, letters + 2))
    arrow(ax, (x, -0.55), (x, -0.21))
    box(ax, (x, 0), SUBLAYER, fill("Embedding + position", letters), style.BEST)
    top = 0.21
    for k, name in enumerate(sublayers):
        y = 1.05 + 1.25 * k
        arrow(ax, (x, top), (x, y - 0.21))
        colour = style.MODEL if name == "Feed-forward" else style.ACCENT
        box(ax, (x, y), SUBLAYER, fill(name, letters, break_on_hyphens=False), colour)
        arrow(ax, (x, y + 0.21), (x, y + 0.42))
        box(ax, (x, y + 0.58), NORM, fill("Add, then normalize", letters), style.GREY)
        around = [(x + side * 1.5, y - 0.38), (x + side * 1.5, y + 0.58)]
        arrow(ax, (x, y - 0.38), *around, (x + side * 1.25, y + 0.58))
        top = y + 0.74
    edges, heights = (x - 1.68, x + 1.68), (0.48, top + 0.17)
    ax.fill_between(edges, *heights, color=style.PALE, alpha=0.55, lw=0, zorder=0)
    at = (x + side * 1.45, top + 0.3) if narrow else (x + side * 2.05, sum(heights) / 2)
    label(ax, at, r"$\times\,N$")
    return top


@figure
def whole_transformer(narrow: bool = False) -> Figure:
    """The Transformer: an encoder stack, and a decoder stack that attends to it."""
    fig, ax = canvas(height=7.2 if narrow else 4.3)
    sheet(ax, (-2.45, 6.75), (-1.2, 5.75))
    if narrow:
        ax.set(xlim=(-1.8, 6.1), aspect="auto")
    letters = 18 if narrow else 40
    top = _stack(
        ax,
        0,
        -1,
        " ".join(marked(["the queen feeds her black cat"])),
        ["Self-attention", "Feed-forward"],
        narrow,
    )
    given, wanted = (marked(FRENCH)[k : k + 7] for k in (0, 1))
    sublayers = ["Masked self-attention", "Cross-attention", "Feed-forward"]
    end = _stack(ax, 4.3, 1, " ".join(given), sublayers, narrow)
    arrow(ax, (0, top), (0, 3.6), (2.15, 3.6), (2.15, 2.3), (3.05, 2.3), width=1.4)
    label(ax, (1.07, 3.8), fill("Memory: keys and values", letters), size=8.5)
    arrow(ax, (4.3, end), (4.3, 4.69))
    box(ax, (4.3, 4.9), SUBLAYER, fill("Output layer, softmax", letters), style.BEST)
    arrow(ax, (4.3, 5.11), (4.3, 5.42))
    label(ax, (4.3, 5.58), fill(" ".join(wanted), letters))
    for x, name in [(0, "Encoder"), (4.3, "Decoder")]:
        label(ax, (x, -1.1), name, weight="bold")
    return fig


@figure
def position_waves() -> Figure:
    """The positional encoding as a table, and three of its columns as waves."""
    table = positional_encoding(50, 64)
    fig, (left, right) = canvas(1, 2, height=2.6, width_ratios=[1.15, 1])
    image = left.imshow(table, cmap=style.AMOUNT, vmin=-1, vmax=1, aspect="auto")
    left.invert_yaxis()
    left.set(xlabel="Column", ylabel="Position $p$")
    fig.colorbar(image, ax=left, ticks=[-1, 0, 1])
    for row, column in enumerate([0, 8, 16]):
        right.axhline(-3.5 * row, color=style.PALE, lw=0.8)
        right.plot(table[:, column] - 3.5 * row, ".-", lw=0.8, color=style.UNITS[row])
        label(right, (0, 1.55 - 3.5 * row), f"Column {column}", ha="left", size=8.5)
    right.set_yticks([1, -1, -2.5, -4.5, -6, -8], ["1", "−1"] * 3)
    right.set(xlabel="Position $p$", ylabel="Value", ylim=(-8.4, 2))
    return fig


@figure
def heads_side_by_side(narrow: bool = False) -> Figure:
    """Multi-head attention: project, attend in each head, join and project again."""
    fig, ax = canvas(height=4.2 if narrow else 2.15)
    sheet(ax, (-0.65, 10.5), (-2.1, 1.65))
    if narrow:
        ax.set(xlim=(1.6, -2.3), ylim=(-10.3, 0.65), aspect="auto")
    at, gap = flow(narrow), "\n" if narrow else " "

    def part(x: float, y: float, size: Point, text: str, colour: str) -> None:
        size = (max(size[1], 0.76), size[0]) if narrow else size
        box(ax, at(x, y), size, text, colour)

    part(0, 0, (1.1, 0.55), "Input", style.GREY)
    for y, head in [(1.2, "1"), (0.4, "2"), (-1.2, "h")]:
        names = f",{gap}".join(rf"$\mathbf{{W}}^{role}_{head}$" for role in "QKV")
        arrow(ax, at(0.55, 0), at(1.2, y))
        part(2.25, y, (2.1, 0.6), names, style.MODEL)
        arrow(ax, at(3.3, y), at(3.8, y))
        part(4.55, y, (1.5, 0.6), "Attention", style.ACCENT)
        arrow(ax, at(5.3, y), at(5.9, y))
    part(6.35, 0, (0.9, 3), "Join", style.GREY)
    for x, text, colour in [
        (7.95, r"$\mathbf{W}^O$", style.MODEL),
        (9.65, "Output", style.GREY),
    ]:
        arrow(ax, at(x - 1.15, 0), at(x - 0.55, 0))
        part(x, 0, (1.1, 0.6), text, colour)
    for x in (2.25, 4.55):
        label(ax, at(x, -0.4), r"$\cdots$" if narrow else r"$\vdots$")
    for x, width in [(0, 512), (3.5, 64), (6.35, 512), (9.65, 512)]:
        each = f"{gap}in each{gap}head" if width == 64 else ""
        place = at(x, -1.95 if narrow else -1.87)
        label(ax, place, rf"$n \times {width}${each}", size=8.5)
    return fig


@figure
def split_into_heads(narrow: bool = False) -> Figure:
    """How a reshape and a swap of axes give each head its own columns."""
    words = ["the", "queen", "feeds", "her", "black", "cat"]
    table = np.arange(24).reshape(6, 4)
    fig, ax = canvas(height=4.4 if narrow else 2.35)
    sheet(ax, *([(-1.9, 13.3), (-18.7, 1)] if narrow else [(-1.9, 22.6), (-7.6, 1.1)]))
    x3, y3 = (7.5, -11.6) if narrow else (16.5, 0)  # where the third form begins

    def draw(x: float, y: float, part: Array) -> None:
        draw_table(ax, (x, y), part, part % 4 // 2, style.ACCENT)

    draw(0, 0, table)
    for k, pieces in enumerate(table.reshape(6, 2, 2)):
        label(ax, (-0.2, -k - 0.5), words[k], ha="right", size=8.5)
        for head, piece in enumerate(pieces):
            draw(8 + 2.3 * head, 0.75 - 1.3 * k, piece[None])
    for head, part in enumerate(table.reshape(6, 2, 2).swapaxes(0, 1)):
        draw(x3 + 3.3 * head, y3, part)
        label(ax, (x3 + 1 + 3.3 * head, y3 + 0.55), f"Head {head + 1}", size=8.5)
    moves = [(6, "reshape"), (14.4, "swap axes")]
    if narrow:
        arrow(ax, (10.15, -8.1), (10.15, -10.3))
        label(ax, (9.7, -9.2), moves.pop()[1], ha="right", size=8.5)
    for x, move in moves:
        arrow(ax, (x - 1.5, -3), (x + 1.5, -3))
        label(ax, (x, -2.4), move, size=8.5)
    shapes = ["6 words × 4", "6 words × 2 heads × 2", "2 heads × 6 words × 2"]
    places = (2, -7.35), (10.15, -7.35), (x3 + 2.65, y3 - (6.7 if narrow else 7.35))
    for place, shape in zip(places, shapes, strict=True):
        label(ax, place, shape, size=8.5)
    return fig


@figure
def translation_attention(translator: Transformer | None = None) -> Figure:
    """Where each head of the translator looks as it writes a sentence in French."""
    english, french, weights = cross_attention(translator or trained_translator())
    fig, axes = canvas(1, len(weights), height=2.6, squeeze=False)
    for head, ax in enumerate(axes[0]):
        image = draw_weights(ax, weights[head], marked(french)[1:], marked(english))
        ax.set(title=f"Head {head + 1}", xlabel="Word read")
        turn_words(ax)
    axes[0, 0].set_ylabel("Word written")
    fig.colorbar(image, ax=axes, label="Weight", shrink=0.8, ticks=[0, 0.5, 1])
    return fig


@figure
def shifted_and_masked(narrow: bool = False) -> Figure:
    """What each position of the decoder is given, may see, and must predict."""
    tokens = marked(FRENCH)
    given, wanted, mask = tokens[:-1], tokens[1:], causal_mask(7)
    fig, ax = canvas(height=2.8 if narrow else 3.4, width=4.8)
    draw_weights(ax, 0.3 * mask, given, given)
    for (row, column), allowed in np.ndenumerate(mask):
        text = "score" if allowed else "−∞"
        label(
            ax,
            (column, row),
            text,
            size=8 if allowed or narrow else 9,
            rotation=45 * (allowed and narrow),
        )
    turn_words(ax)
    ax.set(xlabel="Key", ylabel="Query: the token given")
    answers = ax.secondary_yaxis("right")
    answers.set_yticks(range(7), wanted)
    answers.set_ylabel("The token to predict")
    answers.tick_params(length=0)
    return fig


@figure
def transformer_training(
    losses: Array | None = None, results: Results | None = None
) -> Figure:
    """The small Transformer's training loss, and its held-out accuracy by length."""
    losses = trained()[1] if losses is None else losses
    fig, (left, right) = canvas(1, 2, height=2.4, width_ratios=[1, 1.35])
    left.semilogy(np.arange(len(losses)) + 1, losses, color=style.MODEL, lw=0.6)
    left.set_yticks([0.25, 0.5, 1, 2, 4], ["0.25", "0.5", "1", "2", "4"])
    left.minorticks_off()
    left.set(xlabel="Step", ylabel="Cross-entropy per token")
    draw_accuracy(
        right, {"Transformer": results or held_out_results(trained()[0], 5000)}
    )
    return fig


@figure
def three_attentions(model: Transformer | None = None) -> Figure:
    """The last layers' three kinds of attention on one word, averaged over heads."""
    model = model or trained()[0]
    word, phonemes = "network", ["N", "EH", "T", "W", "ER", "K"]
    source = spellings([word], model)
    target = source.new_tensor(LETTERS_AND_PHONEMES.encode([phonemes]))
    model(source, target[:, :-1])
    letters, given = marked(word), marked(phonemes)[:-1]
    panels: dict[str, tuple[Any, list[str], list[str]]] = {
        "Encoder self-attention": (model.encoder[-1].self_attention, letters, letters),
        "Decoder self-attention": (model.decoder[-1].self_attention, given, given),
        "Cross-attention": (model.decoder[-1].cross_attention, given, letters),
    }
    fig, axes = canvas(1, 3, height=2.2, width_ratios=[7, 7, 9])
    for ax, (title, (layer, rows, columns)) in zip(axes, panels.items(), strict=True):
        image = draw_weights(ax, layer.weights[0].mean(dim=0).numpy(), rows, columns)
        ax.set(title=title, xlabel="Key")
    axes[0].set_ylabel("Query")
    axes[1].tick_params("x", labelsize=8)
    fig.colorbar(image, ax=axes, label="Weight", shrink=0.75, ticks=[0, 0.5, 1])
    return fig
