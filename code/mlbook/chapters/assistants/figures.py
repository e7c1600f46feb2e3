"""Figures for the chapter on assistants."""

from collections.abc import Mapping
from itertools import pairwise
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mlbook.chapters.assistants import runs, sizes
from mlbook.figures import style
from mlbook.figures.sequences import arrow, box, label, sheet
from mlbook.figures.style import canvas, figure
from mlbook.models import positional_encoding


@figure
def llama_beside_gpt(narrow: bool = False) -> Figure:
    """GPT-2 and SmolLM2, part by part."""
    parts = [
        ("Token's + position's embedding", "Token's embedding alone", style.BEST),
        ("Layer normalization", "RMS normalization", style.GREY),
        (
            "Add: 12 heads of attention",
            "Add: 9 heads in 3 groups, rotary",
            style.ACCENT,
        ),
        ("Layer normalization", "RMS normalization", style.GREY),
        ("Add: feed-forward, GELU", "Add: feed-forward, gated", style.MODEL),
        ("Layer normalization", "RMS normalization", style.GREY),
        ("Logits for 50,257 tokens", "Logits for 49,152 tokens", style.BEST),
    ]
    heights = [0, 1, 1.75, 2.5, 3.25, 4.25, 5]
    fig, ax = canvas(height=4.7 if narrow else 3.5)
    sheet(ax, (-2.3, 8.3), (-0.35, 5.9))
    if narrow:
        ax.set(xlim=(-2.2, 8), aspect="auto")
    models = [(0, "GPT-2: width 768", 12), (5.3, "SmolLM2: width 576", 30)]
    for side, (x, title, layers) in enumerate(models):
        ax.fill_between([x - 2.15, x + 2.15], 0.6, 3.65, color=style.PALE, lw=0)
        for y, part in zip(heights, parts, strict=True):
            box(ax, (x, y), (4, 0.46), fill(part[side], 20 if narrow else 40), part[2])
        for low, high in pairwise(heights):
            arrow(ax, (x, low + 0.23), (x, high - 0.23))
        label(ax, (x, 5.65), title, weight="bold")
        label(ax, (x + 2.22, 2.1), f"× {layers}", ha="left", rotation=90 * narrow)
    return fig


@figure
def added_or_rotated() -> Figure:
    """One query against one key at every pair of positions, marked in two ways."""
    import torch

    from mlbook.pytorch import rotate

    length, width = 24, 16
    q, k = np.random.default_rng(0).normal(size=(2, 1, width)).repeat(length, axis=1)
    table, places = positional_encoding(length, width), torch.arange(length)
    turned_q, turned_k = (rotate(torch.tensor(v), places).numpy() for v in (q, k))
    scores = {
        "Positions added": (q + table) @ (k + table).T,
        "Positions as rotations": turned_q @ turned_k.T,
    }
    fig, axes = canvas(1, 2, height=2.6)
    for ax, (title, values) in zip(axes, scores.items(), strict=True):
        image = ax.imshow(values, cmap=style.AMOUNT)
        ax.set(
            title=title, xlabel="Position of the key", ylabel="Position of the query"
        )
        fig.colorbar(image, label="Dot product", shrink=0.85)
    return fig


@figure
def queries_in_groups() -> Figure:
    """Nine heads of queries, with keys and values for each or for each three."""
    fig, axes = canvas(1, 2, height=1.7)
    titles = {9: "Multi-head attention", 3: "Grouped-query attention"}
    for ax, (groups, title) in zip(axes, titles.items(), strict=True):
        sheet(ax, (-0.6, 8.6), (-1.5, 2.7))
        members = sizes.HEADS // groups
        for head in range(sizes.HEADS):
            centre = head // members * members + (members - 1) / 2
            box(ax, (head, 2.1), (0.8, 0.8), "q", style.ACCENT)
            arrow(ax, (head, 1.7), (centre + 0.25 * (head - centre), 0.6))
            if head % members == 0:
                box(ax, (centre, 0), (0.8, 1.2), "k\nv", style.MODEL)
        label(ax, (4, -1.2), f"{sizes.cached_per_token(groups):,} numbers a token")
        ax.set_title(title)
    return fig


@figure
def loss_on_the_answer(template: Any = None, narrow: bool = False) -> Figure:
    """The tokens of one training example, and the ones that the loss counts."""
    from mlbook.chapters.assistants.asking import as_batch
    from mlbook.pytorch import load_chat_template

    template = template or load_chat_template()
    pair = "What is the capital of Kenya?", "Nairobi"
    tokens, is_answer = (t[0].tolist() for t in as_batch(template, [pair], runs.SYSTEM))
    fig, ax = canvas(height=2.9 if narrow else 1.6)
    x, y, room = 0.0, 0.8, 6.7 if narrow else 12.4
    for token, counts in zip(tokens, is_answer, strict=True):
        text = template.plain.decode([token]).replace("\n", r"\n")
        width = 0.135 * len(text) + 0.22
        answer_begins = counts and token == tokens[is_answer.index(True)]
        if token == template.start or x + width > room or (narrow and answer_begins):
            x, y = 0, y - 0.8
        colour = style.BEST if counts else style.GREY
        box(ax, (x + width / 2, y), (width, 0.5), text.strip(), colour)
        if counts:
            arrow(ax, (x + width / 2, y - 0.65), (x + width / 2, y - 0.27))
        x += width + 0.06
    label(ax, (x, y - 0.9), "Only these are labels", ha="right")
    sheet(ax, (-0.1, room), (y - 1.1, 0.4))
    return fig


@figure
def gaming_the_judge(writer: Any = None) -> Figure:
    """What the judge sees and what we wanted, against the drift from the reference."""
    sweep = runs.preference_sweep(writer or runs.trained_writer())
    fig, (left, right) = canvas(1, 2, height=2.6, sharex=True)
    for (beta, results), marker in zip(sweep.items(), style.MARKERS, strict=False):
        drift, reward, grammatical = (
            np.concatenate([result[key][1:] for result in results])
            for key in ("drift", "reward", "grammatical")
        )
        left.plot(drift, reward, marker, ms=3.5, alpha=0.8, label=rf"$\beta = {beta}$")
        right.plot(drift, grammatical, marker, ms=3.5, alpha=0.8)
    left.axhline(2, color=style.GREY, ls="--", lw=1)
    left.set(
        title="What the judge sees", ylabel="Adjectives in a sentence", ylim=(0, 12)
    )
    right.set(title="What it does not", ylabel="Grammatical", ylim=(-0.04, 1.04))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    for ax in (left, right):
        ax.set(xscale="log", xlabel="Drift (KL divergence)")
        ax.xaxis.set_major_formatter("{x:g}")
    left.legend()
    return fig


@figure
def answers_to_the_quiz(answers: Mapping | None = None, narrow: bool = False) -> Figure:
    """Each answer to the glossary quiz: by the model, by search, and by both."""
    answers = answers or runs.quiz_answers()
    terms = list(answers["Model alone"])
    fig, ax = canvas(height=8 if narrow else 3.7)
    # On a phone, each term stands above its answers, which may take two lines.
    left, above, half, letters = (0, 0.47, 0.3, 16) if narrow else (0.75, 0, 0.45, 99)
    top, size = (-1.5, 8) if narrow else (-1.6, 8.5)
    ax.set(xlim=(-0.03 * narrow, left + 3), ylim=(len(terms) + 0.7 - above, top))
    ax.set_axis_off()
    if not narrow:
        label(ax, (0, -1.1), "Term", ha="left", weight="bold")
    for row, term in enumerate(terms):
        label(ax, (0, row - above), term, ha="left", weight="bold" if narrow else None)
    for column, (name, given) in enumerate(answers.items()):
        x = left + column
        label(ax, (x, -1.1), fill(name, letters), ha="left", weight="bold")
        for row, term in enumerate(terms):
            is_right, ends = given[term] == term, [x - 0.03, x + 0.92]
            if is_right:
                tint = {"color": style.BEST, "alpha": 0.25, "lw": 0}
                ax.fill_between(ends, row - half, row + half, **tint)
            text = f"{'✓' if is_right else '✗'} {' '.join(given[term].split())}"
            text = fill(text, letters)
            label(ax, (x, row), text, ha="left", size=size, parse_math=False)
        total = f"{sum(given[term] == term for term in terms)} of {len(terms)}"
        label(ax, (x, len(terms) + 0.2 - above), total, ha="left", weight="bold")
    return fig
