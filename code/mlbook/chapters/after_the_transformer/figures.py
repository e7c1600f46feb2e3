"""Figures for the chapter on what came after the Transformer."""

from collections.abc import Mapping
from itertools import pairwise
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import NullLocator, PercentFormatter

from mlbook._checks import Array
from mlbook.chapters.after_the_transformer.runs import (
    LABELLED,
    sentence_weights,
    trained_writer,
)
from mlbook.datasets import PAD, digit_images, digits, phrase_book, spellings
from mlbook.figures import sequences, style
from mlbook.figures.boxes import arrow, box, draw_pixels, outline, sketch
from mlbook.figures.style import blank, canvas, figure
from mlbook.models import PCA


@figure
def two_guessing_games() -> Figure:
    """What GPT and BERT read, where they may look, and what they must answer."""
    games = {
        "GPT: name the next token": ("start p l a n", "p l a n end"),
        "BERT: name the hidden token": ("start p l mask n end", "- - - a - -"),
    }
    fig, axes = canvas(1, 2, height=2.0, width_ratios=[5, 6])
    for ax, (title, (read, wanted)) in zip(axes, games.items(), strict=True):
        is_gpt = ax is axes[0]
        tokens, focus = read.split(), 2 if is_gpt else 3
        for i, (token, label) in enumerate(zip(tokens, wanted.split(), strict=True)):
            box(ax, (i, 0), token, style.ACCENT if token == "mask" else style.GREY)
            ax.plot(i, 1.5, "o", color=style.MODEL, ms=9, zorder=3)
            for j in range(i + 1 if is_gpt else len(tokens)):
                colour, width = (style.MODEL, 1.5) if i == focus else (style.GREY, 0.4)
                ax.plot([j, i], [0.25, 1.5], color=colour, lw=width, zorder=width)
            if label != "-":
                arrow(ax, (i, 1.6), box(ax, (i, 2.5), label, style.BEST))
        sketch(ax, (-0.6, len(tokens) - 0.4), (-0.4, 2.9))
        ax.set_title(title)
    for label, height in [("Input", 0), ("Layers", 1.5), ("Label", 2.5)]:
        axes[0].text(-0.7, height, label, ha="right", va="center")
    return fig


@figure
def gpt_shapes(narrow: bool = False) -> Figure:
    """A GPT from tokens to logits, with the shape that leaves each part."""
    book = phrase_book()
    tokens = sequences.marked(book.vocabulary.decode(book.english_test[0]))
    parts = [
        ("Token's embedding + position's embedding", style.BEST, 32),
        ("Add: masked self-attention of the normalized rows", style.ACCENT, 32),
        ("Add: feed-forward network of the normalized rows", style.MODEL, 32),
        ("Normalize", style.GREY, 32),
        ("Dot product with every token's embedding", style.BEST, len(book.vocabulary)),
    ]
    fig, ax = canvas(height=4.4 if narrow else 3.5)
    sequences.sheet(ax, (-2.1, 8.3), (-0.25, 5.6))
    if narrow:
        ax.set(xlim=(-1.1, 7.9), aspect="auto")
    letters, size, right = (30, 8, 6.7) if narrow else (60, 9, 6.9)
    times = "×" if narrow else " × "
    heights = [0.8, 1.8, 2.6, 3.6, 4.4]
    for y, (name, colour, width) in zip(heights, parts, strict=True):
        sequences.box(ax, (3, y), (6.8, 0.48), fill(name, letters), colour)
        sequences.label(
            ax, (right, y), f"1{times}7{times}{width}", ha="left", size=size
        )
    ax.fill_between([-0.6, 6.6], 1.35, 3.05, color=style.PALE, alpha=0.6, lw=0)
    for k in range(7):
        sequences.label(ax, (k, 0), tokens[k], size=size)
        sequences.label(ax, (k, 5.3), tokens[k + 1], size=size)
        for low, high in pairwise([-0.05, *heights, 5.3]):
            sequences.arrow(ax, (k, low + 0.24), (k, high - 0.24), colour=style.GREY)
    for y, name in [(0, "Input"), (2.2, "One layer"), (4.4, "Logits"), (5.3, "Label")]:
        sequences.label(
            ax, (-0.75, y), name, ha="right", weight="bold", rotation=90 * narrow
        )
    sequences.label(ax, (right, 0), f"1{times}7", ha="left", size=size)
    return fig


@figure
def gpt_reads_a_sentence(writer: Any = None) -> Figure:
    """Where each head of a small GPT looks as it reads a sentence."""
    words, weights = sentence_weights(writer or trained_writer())
    tokens = sequences.marked(words)[:-1]
    fig, axes = canvas(1, len(weights), height=2.15, sharey=True, squeeze=False)
    for head, ax in enumerate(axes[0]):
        image = sequences.draw_weights(ax, weights[head], tokens, tokens)
        ax.add_patch(Rectangle((-0.5, 2.5), 7, 1, fill=False, ec=style.INK, lw=1.2))
        ax.set(title=f"Head {head + 1}", xlabel="Key")
        sequences.turn_words(ax)
    axes[0, 0].set_ylabel("Query")
    fig.colorbar(image, ax=axes, label="Weight", shrink=0.8, ticks=[0, 0.5, 1])
    return fig


@figure
def gpt_learning_curve(losses: Array | None = None) -> Figure:
    """The tiny GPT's loss as it trains, against two ways of guessing."""
    if losses is None:
        from mlbook.pytorch import pretrain, tiny_gpt

        losses = pretrain(tiny_gpt(), steps=800)
    labels = spellings().X_train[:, 1:]
    _, counts = np.unique(labels[labels != PAD], return_counts=True)
    shares = counts / counts.sum()
    baselines = {
        "letters equally likely": np.log(len(shares)),
        "letters by their frequency": -shares @ np.log(shares),
    }
    fig, ax = canvas(height=2.4, width=4.8)
    ax.plot(np.arange(len(losses)) + 1, losses, color=style.MODEL, lw=0.8)
    for name, loss in baselines.items():
        ax.axhline(loss, color=style.GREY, ls="--", lw=1)
        ax.text(len(losses), loss + 0.03, name, ha="right")
    ax.set(xlabel="Step", ylabel="Cross-entropy per token")
    return fig


@figure
def fine_tuning_gain(scores: Mapping[str, Mapping[int, float]] | None = None) -> Figure:
    """Counting syllables from few labels, with and without pre-training."""
    data = spellings()
    test = data.X_test[:2000], data.y_test[:2000]
    if scores is None:
        from mlbook.pytorch import accuracy, fine_tune, pretrain, tiny_bert

        starts = {"pre-trained": tiny_bert(), "from scratch": tiny_bert()}
        pretrain(starts["pre-trained"], steps=1500)
        scores = {
            name: {n: accuracy(fine_tune(bert, n), *test) for n in LABELLED}
            for name, bert in starts.items()
        }
    fig, ax = canvas(height=2.4, width=4.6)
    for (name, shares), marker in zip(scores.items(), "o^", strict=True):
        ax.semilogx(shares.keys(), shares.values(), marker=marker, label=name)
    commonest = np.bincount(test[1]).max() / len(test[1])
    ax.axhline(commonest, color=style.GREY, ls="--", lw=1, label='always "two"')
    ax.set(
        xlabel="Labelled words", ylabel="Accuracy on held-out words", ylim=(0.4, 0.9)
    )
    ax.set_xticks(LABELLED, [f"{n:,}" for n in LABELLED])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left")
    return fig


@figure
def image_as_patches(narrow: bool = False) -> Figure:
    """A digit cut into nine patches, which enter the encoder as words would."""
    data = digit_images()
    image = data.X_train[data.y_train == 3][0, 0]
    if narrow:
        fig, (whole, row) = canvas(2, 1, height=3.2, height_ratios=[1, 1.4])
    else:
        fig, (whole, row) = canvas(1, 2, height=1.9, width_ratios=[1, 3.6])
    draw_pixels(whole, image)
    whole.set_yticks([1.5, 5.5, 9.5], ["1–3", "4–6", "7–9"])
    whole.tick_params(length=0)
    whole.set_ylabel("Patches")
    box(row, (-0.2, 0), "class", style.ACCENT)
    for k, (i, j) in enumerate(np.ndindex(3, 3), start=1):
        outline(whole, 4 * i, 4 * j, 4, style.HELD_OUT, width=1)
        inset = row.inset_axes((k - 0.38, -0.38, 0.76, 0.76), transform=row.transData)
        draw_pixels(inset, image[4 * i : 4 * i + 4, 4 * j : 4 * j + 4])
        inset.spines[:].set_color(style.HELD_OUT)
        row.text(k, -0.55, k, ha="center", va="top", fontsize=8)
    layers = {
        0.95: "embeddings, plus positions",
        1.85: "encoder layers",
    }
    for (height, name), colour in zip(
        layers.items(), [style.PALE, style.SKY], strict=True
    ):
        row.fill_between(
            [-0.45, 9.45], height - 0.25, height + 0.25, color=colour, alpha=0.6, lw=0
        )
        row.text(4.5, height, name, ha="center", va="center")
        for k in range(10):
            arrow(row, (k, height - 0.63), (k, height - 0.25), style.GREY)
    arrow(row, (0, 2.1), box(row, (0, 2.8), "“3”", style.BEST))
    sketch(row, (-0.9, 9.6), (-0.9, 3.15))
    return fig


@figure
def autoencoder_beside_pca(model: Any = None, narrow: bool = False) -> Figure:
    """The test digits as two numbers each, and the images rebuilt from them."""
    from mlbook.pytorch import predict, train_autoencoder

    model = train_autoencoder() if model is None else model
    data = digits()
    pca, X = PCA(2).fit(data.X_train), data.X_test
    codes = {"PCA": pca.transform(X), "Autoencoder": predict(model.encoder, X)}
    copies = {
        "Original": X,
        "PCA": pca.inverse_transform(codes["PCA"]),
        "Autoencoder": predict(model, X),
    }
    fig = blank(height=6.6 if narrow else 3.45)
    first, second = style.halves(fig, not narrow, 0.77)
    for half, title in [
        (first, "Where each digit's codes lie, among all the codes"),
        (second, "One image of each digit, rebuilt from its code"),
    ]:
        half.suptitle(fill(title, 18 if narrow else 60), size=9.5)

    def strips(half: Any, names: dict) -> Any:
        """Ten panels for each name: a row of them, or on a phone a column."""
        shape = (10, len(names)) if narrow else (len(names), 10)
        axes = half.subplots(*shape, subplot_kw={"box_aspect": 1})
        axes = axes.T if narrow else axes
        for ax, name in zip(axes[:, 0], names, strict=True):
            if narrow:
                ax.set_title(name.replace("Auto", "Auto-\n"), size=8.5)
            else:
                ax.set_ylabel(name, rotation=0, ha="right", va="center")
        return axes

    maps = strips(first, codes)
    for row, code in zip(maps, codes.values(), strict=True):
        for digit, ax in enumerate(row):
            ax.scatter(*code.T, 2.2, style.GREY, alpha=0.25, lw=0, rasterized=True)
            ax.plot(*code[data.y_test == digit].T, "o", color=style.INK, ms=1.7, mew=0)
            ax.set(xticks=[], yticks=[])
            ax.spines[:].set_visible(True)
    for digit, ax in enumerate(maps[0]):
        if narrow:
            ax.set_ylabel(str(digit), rotation=0, ha="right", va="center")
        else:
            ax.set_title(str(digit), pad=3)
    firsts = [np.argmax(data.y_test == digit) for digit in range(10)]
    for row, images in zip(strips(second, copies), copies.values(), strict=True):
        for ax, image in zip(row, images[firsts], strict=True):
            draw_pixels(ax, image.reshape(8, 8))
    return fig
