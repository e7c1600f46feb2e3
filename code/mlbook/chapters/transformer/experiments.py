"""Experiments for the chapter on the Transformer."""

from functools import cache, partial
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.transformer.runs import neighbour_heads, trained
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import stored_map, weights_panel
from mlbook.figures import style
from mlbook.figures.sequences import marked
from mlbook.models import positional_encoding, wavelengths
from mlbook.pytorch import Transformer, encoder_heads

WORDS = ("attention", "straight", "phoenix", "chocolate", "mississippi")  # held out
LENGTH = 40


@experiment
def compare_positions() -> alt.ConcatChart:
    """Choose two positions, and see how alike their encodings are."""
    d = kit.choice("d", "Width d", [2, 4, 8, 16, 32], value=16)
    p = kit.slider("p", "Position p", 0, 24, step=1, value=10)
    k = kit.slider("k", "Distance k", 0, 15, step=1, value=3)

    def encode(d: int) -> dict[str, Any]:
        table = positional_encoding(LENGTH, d)
        return {
            "table": table.round(2).ravel(),
            "likeness": (table[:25] @ table.T / (d / 2)).round(4),
            "longest": wavelengths(d).max(),
        }

    code = kit.precompute("code", encode, d)
    likeness, rows = kit.at(code["likeness"], p), (-0.5, LENGTH - 0.5)
    return kit.assemble(
        kit.panel(
            "The encodings, one to a row",
            kit.heatmap(
                code["table"],
                (LENGTH, d),
                (-0.5, d - 0.5),
                rows,
                (-1, 1),
                legend="Value",
            ),
            kit.rules(y=p, color=style.PALE, width=4),
            kit.rules(y=p + k, color=style.PALE, width=4),
            kit.rules(y=p, color=style.INK, width=2),
            kit.rules(y=p + k, color=style.INK, width=2, dashed=True),
            x=Axis("Column", -0.5, d - 0.5, ticks=range(0, 32, 4)),
            y=Axis("Position", *rows),
        ),
        kit.panel(
            "Each position's likeness to p",
            kit.lines(np.arange(LENGTH), likeness),
            kit.rules(x=p + k, color=style.INK, dashed=True),
            kit.points(p + k, kit.at(likeness, p + k), style.INK, size=60),
            kit.handles(p, 1),
            x=Axis("Position", -1.5, LENGTH),
            y=Axis("Dot product ÷ (d / 2)", -1.1, 1.15),
        ),
        controls=[d, p, k],
        readouts=[
            Readout("Likeness of p and p + k", kit.at(likeness, p + k), ".3f"),
            Readout("Longest wavelength", code["longest"], ",.0f"),
        ],
        uses=[code],
        drags=[Drag(panel=1, x=p, y=1)],
    )


@experiment
def two_heads(model: Transformer | None = None) -> alt.ConcatChart:
    """Compare two of the trained encoder's heads, with a causal mask and without."""
    model = model or trained()[0]
    weights_of = cache(partial(encoder_heads, model))
    places = {
        f"layer {layer + 1}, head {head + 1}": (layer, head)
        for layer, head in np.ndindex(weights_of(WORDS[0], False).shape[:2])
    }
    names = dict(zip(places.values(), places, strict=True))
    word = kit.choice("word", "Word", WORDS)
    heads = [
        kit.choice(f"head_{side.lower()}", f"Head {side}", list(places), names[place])
        for side, place in zip("AB", neighbour_heads(model), strict=True)
    ]
    masked = kit.toggle("masked", "Causal mask")

    def look(word: str, head: str, masked: bool) -> dict[str, Any]:
        weights = weights_of(word, masked)[places[head]].astype(float).round(3)
        return {
            "map": stored_map(weights),
            "rows": marked(word),
            "columns": marked(word),
            "previous": weights.diagonal(-1)[:-1].mean(),  # over the letters' rows
            "next": weights.diagonal(1)[1:].mean(),
        }

    seen = {
        side: kit.precompute(f"seen_{side.lower()}", look, word, head, masked)
        for side, head in zip("AB", heads, strict=True)
    }
    n = alt.expr.length(seen["A"]["rows"])
    diagonal = kit.lines([0, n], [n, 0], style.GREY, width=1, dashed=True)
    return kit.assemble(
        *(
            weights_panel(f"Head {side}", table, diagonal, x="Key", y="Query")
            for side, table in seen.items()
        ),
        controls=[word, *heads, masked],
        readouts=[
            Readout(f"{side} on the {which} token", seen[side][which])
            for side in seen
            for which in ("previous", "next")
        ],
        uses=list(seen.values()),
    )


@experiment
def size_a_transformer() -> alt.ConcatChart:
    """Choose a Transformer's sizes, and see where its parameters go."""
    widths = [64, 128, 256, 512, 1024, 2048]
    d = kit.choice("d_model", "Model width d", widths, value=512)
    d_ff = kit.choice("d_ff", "Feed-forward units", [*widths[1:], 4096, 8192], 2048)
    N = kit.slider("layers", "Layers N", 1, 24, step=1, value=6)
    h = kit.choice("heads", "Heads h", [1, 2, 4, 8, 16, 32], value=8)
    sizes = [69, 1000, 10_000, 37_000, 100_000]
    tokens = kit.choice(
        "tokens", "Vocabulary", sizes, 37_000, [f"{s:,}" for s in sizes]
    )
    parts = {
        "Attention": N * 12 * (d * d + d),
        "Feed-forward": N * 2 * (2 * d * d_ff + d_ff + d),
        "Normalization": N * 10 * d,
        "Embedding": tokens * d,
    }
    total = kit.formula("total", sum(parts.values()))
    rows = np.arange(4)[::-1]
    captions = [name + ": " + alt.expr.format(n, ",") for name, n in parts.items()]
    colours = [style.ACCENT, style.MODEL, style.GREY, style.BEST]
    shares = [100 * count / total for count in parts.values()]
    edge = alt.expr.sequence(0, d, d / h)
    return kit.assemble(
        kit.panel(
            "Where the parameters are",
            kit.boxes(0, rows + 0.15, shares, rows + 0.6, colours),
            kit.labels(0, rows + 0.77, captions, align="left", dx=2),
            x=Axis("Share of all parameters (%)", 0, 100),
            y=Axis(None, 0, 4, ticks=[]),
            min_height=150,
        ),
        kit.panel(
            "The heads divide up one projection",
            kit.boxes(edge, 0, alt.datum.x + d / h - d / 80, d, style.ACCENT),
            x=Axis("Columns: a stripe for each head", 0, d),
            y=Axis("Rows", 0, d),
            width=230,
        ),
        controls=[d, d_ff, N, h, tokens],
        readouts=[
            Readout("Parameters", total, ","),
            Readout("Width of a head dₖ", d / h, "d"),
        ],
        uses=[total],
    )
