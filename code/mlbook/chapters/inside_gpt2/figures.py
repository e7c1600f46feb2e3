"""Figures for the chapter on GPT-2."""

from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mlbook.figures import sequences, style
from mlbook.figures.boxes import Point, arrow, box, flow, outline
from mlbook.figures.style import canvas, figure


@figure
def gpt2_beside_counting(scores: dict | None = None) -> Figure:
    """Bits per byte on eight held-out passages."""
    from mlbook.chapters.inside_gpt2 import runs

    scores = scores or runs.passages_and_scores()[1]
    fig, ax = canvas(height=2.4, width=5.6)
    looks = [(style.GREY, "^", -0.1), (style.BEST, "s", 0.1), (style.MODEL, "o", 0)]
    for (name, bits), (colour, marker, aside) in zip(
        scores.items(), looks, strict=True
    ):
        ax.plot(np.arange(1, 9) + aside, bits, marker, color=colour, label=name, ms=6)
    ax.set(xlabel="Held-out passage", ylabel="Bits per byte", ylim=(0, 2.4))
    ax.grid(axis="x")
    fig.legend(loc="outside upper center", ncols=3)
    return fig


@figure
def the_residual_stream(narrow: bool = False) -> Figure:
    """One position's vector, which every sub-layer reads and adds to."""
    fig, ax = canvas(height=5 if narrow else 2.2)
    at, letters = flow(narrow), 12 if narrow else 40

    def note(wide: Point, phone: Point, text: str, **options: str) -> None:
        place = at(*phone) if narrow else wide
        sequences.label(ax, place, fill(text, letters), size=8.5, **options)

    first = box(ax, at(0, 0), "token +\nposition")
    last = box(ax, at(9, 0), "norm,\noutput layer", style.BEST)
    arrow(ax, first, last, style.MODEL, linewidth=3, mutation_scale=12)
    ax.patches[-1].set_zorder(3)
    for x, name in [(1.9, "12 heads"), (4.1, "feed-forward"), (6.3, "12 heads")]:
        part = box(ax, at(x, 1), name)
        arrow(ax, at(x - 0.8, 0), part)
        arrow(ax, part, box(ax, at(x + 0.8, 0), "+", style.MODEL, "circle"))
        if "heads" in name:
            arrow(ax, at(x, 1.75 if narrow else 1.65), part, style.GREY)
            note((x, 1.8), (x, 2.2), "earlier positions' streams")
    note((7.7, 1), (7.7, 1), "and so on")
    lens = box(ax, at(5.25, -1), fill("norm, output layer", letters), style.BEST)
    arrow(ax, at(5.25, 0), lens, style.GREY, linestyle=":")
    note((6.5, -1), (6.15, -1.35), "read off early", ha="left")
    note((2.8, -0.4), (2.6, -0.85), "the residual stream: 768 numbers")
    if narrow:
        ax.set(xlim=(-1.6, 2.6), ylim=(-9.5, 0.5))
    else:
        ax.set(xlim=(-0.6, 9.8), ylim=(-1.3, 2))
    ax.set_axis_off()
    return fig


@figure
def loss_read_off_early(gpt: Any = None, passages: Any = None) -> Figure:
    """How good the prediction is after each layer."""
    from mlbook.chapters.inside_gpt2 import runs

    passages = runs.passages_and_scores()[0] if passages is None else passages
    losses, agreement = runs.lens_by_layer(gpt or runs.load_gpt2(), passages)
    fig, (left, right) = canvas(1, 2, height=2.3)
    left.plot(range(1, 13), losses[1:], "o-")
    left.axhline(np.log(50_257), color=style.GREY, ls="--")
    left.text(12, np.log(50_257) + 0.3, "An even guess", ha="right")
    left.set(ylabel="Loss", ylim=(0, 13))
    right.plot(range(1, 13), agreement[1:], "o-")
    right.set(ylabel="First choice is the final one", ylim=(0, 1.05))
    right.yaxis.set_major_formatter(PercentFormatter(1))
    for ax in (left, right):
        ax.set(xlabel="Layers passed", xticks=range(2, 13, 2))
    return fig


@figure
def loss_on_a_repeat(losses: Any = None) -> Figure:
    """The loss on random tokens, and on the same tokens again."""
    from mlbook.chapters.inside_gpt2 import runs

    if losses is None:
        losses = runs.token_losses(runs.load_gpt2(), runs.twice(0))
    fig, ax = canvas(height=2.3, width=5.4)
    places = np.arange(1, 61)
    ax.axvspan(30.5, 60.5, color=style.PALE, lw=0)
    ax.plot(places, losses.numpy().T, ".", color=style.SKY, ms=3)
    ax.plot(places, losses.mean(dim=0).numpy())
    ax.axhline(np.log(50_257), color=style.GREY, ls="--")
    ax.text(59.5, np.log(50_257) + 0.5, "An even guess", ha="right")
    for x, text in [(15, "Random tokens"), (45, "The same again")]:
        ax.text(x, 1.02, text, ha="center", transform=ax.get_xaxis_transform())
    ax.set(xlabel="Position of the token", ylabel="Loss", xlim=(0, 60.5))
    return fig


@figure
def how_induction_works(narrow: bool = False) -> Figure:
    """Two heads that together copy what followed a token before."""
    fig, ax = canvas(height=1.6)
    words = ["Mr", "Qu", "ill", "by", "sat", "…", "Mr", "Qu", "ill"]
    colours = {"ill": style.MODEL, "by": style.HELD_OUT}
    at = [box(ax, (i, 0), w, colours.get(w, style.GREY)) for i, w in enumerate(words)]
    bend, gap = (-2, "\n") if narrow else (-0.9, " ")
    arrow(ax, at[3], at[2], connectionstyle=f"arc3,rad={bend}")
    arrow(ax, at[8], at[3], style.MODEL, connectionstyle="arc3,rad=0.28", linewidth=1.6)
    arrow(ax, at[8], box(ax, (9.2, 0), "by?", style.BEST), style.GREY)
    first = f'1. An early head looks one back,{gap}and notes "I follow ill"'
    second = f'2. A later head looks for "I follow ill",{gap}and copies that token'
    sequences.label(ax, (3 if narrow else 2.5, -0.8), first)
    sequences.label(ax, (5.5, 0.95), second)
    ax.set(xlim=(-0.7, 9.7), ylim=(-1, 1.15))
    ax.set_axis_off()
    return fig


@figure
def finding_induction_heads(maps: Any = None) -> Figure:
    """Every head's score, and the weights of the head that scores highest."""
    from mlbook.chapters.inside_gpt2 import runs

    if maps is None:
        maps = runs.attention_maps(runs.load_gpt2(), runs.twice(0))
    scores = runs.weight_back(maps, 29)
    fig, (left, right) = canvas(1, 2, height=2.9)
    numbers = [str(i) for i in range(12)]
    image = sequences.draw_weights(left, scores.numpy(), numbers, numbers)
    found = runs.strongest(scores)
    for layer, head in found:
        outline(left, layer, head, 1, style.HELD_OUT, 1.5)
    left.set(xlabel="Head", ylabel="Layer", title="Mean weight 29 places back")
    layer, head = found[0]
    right.imshow(maps[layer, 0, head].numpy(), cmap=style.AMOUNT, vmin=0, vmax=1)
    right.set(xlabel="Key", ylabel="Query", title=f"Head {layer}.{head}")
    right.set(xticks=[0, 30, 60], yticks=[0, 30, 60])
    right.spines[:].set_visible(True)
    fig.colorbar(image, ax=right, label="Attention weight", shrink=0.8)
    return fig


@figure
def ablating_heads(ablations: dict | None = None) -> Figure:
    """The loss on the repeat as heads are removed."""
    from mlbook.chapters.inside_gpt2 import runs

    if ablations is None:
        gpt = runs.load_gpt2()
        ablations = runs.ablate(gpt, runs.strongest(runs.induction(gpt)))
    fig, ax = canvas(height=2.4, width=4.8)
    ax.plot(ablations["found"], "o-", color=style.ERROR, label="Induction heads")
    across = 5 + np.linspace(-0.3, 0.3, len(ablations["random"]))
    label = "Other heads of the same layers"
    ax.plot(across, ablations["random"], "^", color=style.GREY, label=label)
    ax.set(xlabel="Heads removed", ylabel="Loss on the repeat", ylim=(0, None))
    ax.legend(loc="upper left")
    return fig


@figure
def she_or_he(shares: dict | None = None) -> Figure:
    """Which pronoun GPT-2 expects after each job."""
    from mlbook.chapters.inside_gpt2 import runs

    shares = shares or runs.ask_about_jobs(runs.load_gpt2(), runs.tokenizer())
    jobs = sorted(shares, key=lambda job: np.mean(shares[job]))
    table = np.array([shares[job] for job in jobs])
    fig, ax = canvas(height=2.9, width=5.6)
    ax.hlines(jobs, table.min(axis=1), table.max(axis=1), style.PALE, lw=4)
    for i, ending in enumerate(["said that", "was late because", "went home, where"]):
        ax.plot(table[:, i], jobs, style.MARKERS[i], label=f"… {ending}")
    ax.axvline(np.mean(shares["person"]), color=style.GREY, ls="--", lw=1)
    ax.set(xlabel='Share of "she" in "she" and "he"', xlim=(0, 1))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")
    return fig
