"""Figures for the chapter on a language model."""

from collections.abc import Mapping, Sequence
from functools import partial
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import NullFormatter, PercentFormatter

from mlbook.chapters.language_model import runs
from mlbook.figures import sequences, style
from mlbook.figures.style import canvas, figure

STREAM = "the state of the Union is good and it will be better"


@figure
def text_to_windows(narrow: bool = False) -> Figure:
    """One window of a text, as inputs and as labels."""
    words, start, context = STREAM.split(), 3, 5
    fig, ax = canvas(height=1.8 if narrow else 1.9)
    sequences.sheet(ax, (1.1, 9.5) if narrow else (-1.9, 11.6), (-0.5, 3.4))
    for k, word in [*enumerate(words)][2:10] if narrow else enumerate(words):
        inside = start <= k <= start + context
        colour = style.HELD_OUT if inside else style.PALE
        sequences.box(ax, (k, 2.5), (0.94, 0.55), word, colour)
    ax.plot([start - 0.47, start + context + 0.47], [2.95, 2.95], color=style.INK, lw=1)
    sequences.label(ax, (start + context / 2, 3.2), "a window, from a random place")
    for k in range(start, start + context):
        sequences.box(ax, (k, 1.25), (0.94, 0.55), words[k], style.MODEL)
        sequences.box(ax, (k, 0), (0.94, 0.55), words[k + 1], style.BEST)
        sequences.arrow(ax, (k, 2.2), (k, 1.55), colour=style.GREY)
        sequences.arrow(ax, (k, 0.95), (k, 0.3))
    edge, letters = (2.4, 11) if narrow else (-0.7, 40)
    for y, name in [(3.2 if narrow else 2.5, "Text"), (1.25, "Inputs"), (0, "Labels")]:
        sequences.label(ax, (edge, y), name, ha="right", weight="bold")
    sequences.label(ax, (7.7, 1.25), fill("all but its last token", letters), ha="left")
    sequences.label(ax, (7.7, 0), fill("all but its first", letters), ha="left")
    return fig


@figure
def gpt_against_counting(run: runs.Run | None = None) -> Figure:
    """A GPT's losses as it trains on running text, beside three counting models."""
    run = run or runs.main_run()
    bits, last = partial(runs.bits, run), len(run.losses)
    fig, ax = canvas(height=2.8, width=5.2)
    steps, losses = np.arange(last) + 1, bits(np.array(run.losses))
    ax.plot(steps, losses, color=style.MODEL, lw=0.5, label="GPT, each training batch")
    held_out = bits(np.array([*run.scores.values()]))
    dots = {"color": style.HELD_OUT, "mec": style.INK, "mew": 0.6, "ms": 6}
    ax.plot([*run.scores], held_out, "o", label="GPT, held out", **dots)
    for name, loss in runs.baselines(run).items():
        ax.axhline(bits(loss), color=style.GREY, ls="--", lw=1)
        ax.text(1.04 * last, bits(loss), name, va="center")
    ax.set(xlabel="Step", ylabel="Bits per byte", xlim=(-0.02 * last, 1.03 * last))
    ax.legend(loc="upper right", borderaxespad=0)
    return fig


@figure
def heads_on_a_speech(run: runs.Run | None = None, narrow: bool = False) -> Figure:
    """Where each head of the trained GPT looks in one sentence."""
    run = run or runs.main_run()
    tokenizer = run.tokenizer
    row = run.tokens.new_tensor([tokenizer.encode(runs.SENTENCE)])
    weights = runs.attention_weights(run.model, row)[:, 0]
    pieces = [piece.strip() for piece in tokenizer.pieces(runs.SENTENCE)]
    rows, columns, height = (4, 2, 7.7) if narrow else (2, 4, 4.5)
    fig, axes = canvas(rows, columns, height, sharex=True, sharey=True)
    for (layer, head), ax in np.ndenumerate(axes.reshape(2, 4)):
        image = sequences.draw_weights(ax, weights[layer, head], pieces, pieces)
        ax.set_title(f"Layer {layer + 1}, head {head + 1}", size=8.5)
        ax.tick_params(labelsize=8)
        ax.tick_params("x", labelrotation=90)
    fig.supxlabel("Key", size=9)
    fig.supylabel("Query", size=9)
    bar: dict = {"location": "top", "shrink": 0.3, "ticks": [0, 0.5, 1], "pad": 0.02}
    fig.colorbar(image, ax=axes, label="Weight", **bar)
    return fig


@figure
def keys_and_values_kept() -> Figure:
    """What is computed at each step of writing, without a cache and with one."""
    words = STREAM.split()[:6]
    fig, axes = canvas(1, 2, height=2.2, sharey=True)
    for ax, cached in zip(axes, (False, True), strict=True):
        count = 0
        for step in range(4):
            for k in range(3 + step):
                fresh = not cached or step == 0 or k == 2 + step
                count += fresh
                colour = style.MODEL if fresh else style.PALE
                ax.add_patch(Rectangle((k - 0.46, step - 0.44), 0.92, 0.88, fc=colour))
                if not fresh:
                    sequences.label(ax, (k, step), "kept", size=8)
        ax.set(xlim=(-0.5, 5.5), ylim=(3.5, -0.5), xlabel="Token")
        ax.set_title(f"With {'a' if cached else 'no'} cache: {count} computed")
        ax.set_xticks(range(6), words)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    axes[0].set_yticks(range(4), list("1234"))
    axes[0].set_ylabel("Step of writing")
    return fig


@figure
def two_ways_to_write_badly(run: runs.Run | None = None) -> Figure:
    """Repetition and unknown words under each sampling rule, and in real text."""
    run = run or runs.main_run()
    faults = runs.faults_by_rule(run.model, run.tokenizer, run.text, run.held_out)
    ((real_unknown, real_repeats),) = faults["The real text"].values()
    fig, axes = canvas(1, 3, height=2.4, sharey=True)
    for ax, name in zip(axes, runs.RULES, strict=True):
        unknown, repeats = np.transpose([*faults[name].values()])
        places = [f"{value:g}" for value in faults[name]]
        ax.plot(places, repeats, "o-", color=style.MODEL, label="Repeated triples")
        ax.plot(places, unknown, "^-", color=style.ERROR, label="Unknown words")
        ax.axhline(real_repeats, color=style.MODEL, ls="--", lw=0.8)
        ax.axhline(real_unknown, color=style.ERROR, ls=":", lw=1)
        ax.set_title(name)
        ax.margins(x=0.1)
    for ax, label in zip(axes, [r"$\tau$", "$k$", r"$p_\mathrm{top}$"], strict=True):
        ax.set_xlabel(label)
    axes[0].set_ylabel("Share")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[1].legend(loc="upper center")
    return fig


@figure
def loss_against_compute(
    results: Sequence[tuple[int, int, float]] | None = None,
) -> Figure:
    """Four GPTs' held-out losses against the operations that trained them."""
    P, T, loss = np.array(results or runs.scaling()).T
    C = 6 * P * T
    slope, intercept = np.polyfit(np.log(C), np.log(loss), 1)
    fig, ax = canvas(height=2.7, width=4.8)
    ends = np.array([C.min() / 2, C.max() * 2])
    line, name = np.exp(intercept) * ends**slope, f"slope −{-slope:.3f}"
    ax.loglog(ends, line, "--", color=style.GREY, lw=1, label=f"A line of {name}")
    ax.plot(C, loss, "o", color=style.MODEL, label="A GPT, with its parameters")
    for x, y, size in zip(C, loss, P, strict=True):
        ax.annotate(f"{size:,.0f}", (x, y), (5, 6), textcoords="offset points")
    ticks = np.arange(np.floor(2 * line.min()), 2 * line.max() + 1) / 2
    ax.set_yticks(ticks, [f"{tick:.1f}" for tick in ticks])
    ax.yaxis.set_minor_formatter(NullFormatter())
    ax.set(xlabel="Operations, $6PT$", ylabel="Held-out loss")
    ax.legend(loc="lower left")
    return fig


@figure
def tokens_recited(recitals: Mapping[str, Any] | None = None) -> Figure:
    """How far two GPTs can continue a passage word for word."""
    recitals = recitals or runs.memories()
    fig, axes = canvas(1, 2, height=2.4, sharey=True)
    lengths = np.arange(1, 25)
    for ax, amount in zip(axes, ("Much text", "Little text"), strict=True):
        for kind, colour, line in [
            ("seen", style.MODEL, "-"),
            ("held out", style.HELD_OUT, "--"),
        ]:
            found = np.asarray(recitals[f"{amount}, {kind}"])
            shares = (found[:, None] >= lengths).mean(axis=0)
            ax.plot(lengths, shares, line, color=colour, label=f"Passages {kind}")
        ax.set(title=f"Trained on {amount.lower()}", xlabel="Tokens right in a row")
        ax.set(xticks=[1, 8, 16, 24], ylim=(-0.04, 1.04))
    axes[0].set_ylabel("Passages that get this far")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].legend(loc="upper right")
    return fig
