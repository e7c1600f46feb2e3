"""Experiments for the chapter on GPT-2."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import likeliest_tokens
from mlbook.figures import style

SHOWN = 6


@experiment
def layer_by_layer(gpt: Any = None) -> alt.ConcatChart:
    """Stop GPT-2 after any number of layers, and read off its prediction."""
    from mlbook.chapters.inside_gpt2 import runs

    gpt = gpt or runs.load_gpt2()
    names = list(runs.SENTENCES)
    text = kit.choice("prompt", "Prompt", names, value="Who gets it")
    depth = kit.slider("depth", "Layers passed", 0, 12, step=1, value=9)
    chances = {}  # each of shape (13, vocabulary)
    for name, sentence in runs.SENTENCES.items():
        stream = runs.residual_stream(gpt, runs.marked(sentence))
        chances[name] = runs.read_off(gpt, stream[:, -1]).softmax(dim=-1).numpy()

    def read(name: str, layers: float) -> dict[str, Any]:
        p, final = chances[name][int(layers)], chances[name][-1].argmax()
        best = np.argsort(-p)[:SHOWN]
        return {
            "prompt": runs.SENTENCES[name],
            "tokens": [runs.name_of(token)[:13] for token in best],
            "chances": p[best].round(4),
            "final": runs.name_of(final),
            "history": chances[name][:, final].round(4),
        }

    seen = kit.precompute("seen", read, text, depth)
    now = kit.at(seen["history"], depth)
    return kit.assemble(
        likeliest_tokens(
            "The likeliest tokens at this depth",
            seen,
            SHOWN,
            margin=0.6,
            min_height=120,
        ),
        kit.panel(
            "The token that wins in the end",
            kit.lines(np.arange(13), seen["history"]),
            kit.handles(depth, now),
            kit.labels(0.5, 0.95, seen["final"], size=14, align="left"),
            x=Axis("Layers passed", 0, 12),
            y=Axis("Probability", 0, 1),
            width=240,
        ),
        controls=[text, depth],
        readouts=[
            Readout("Likeliest token", kit.at(seen["chances"], 0)),
            Readout("Final winner", now),
            Readout("Text", seen["prompt"], None, wide=True),
        ],
        uses=[seen],
        play=depth,
        drags=[Drag(1, depth, now)],
    )


@experiment
def every_head_of_gpt2(gpt: Any = None) -> alt.ConcatChart:
    """Look at where each of GPT-2's 144 heads attends."""
    from mlbook.chapters.inside_gpt2 import runs

    gpt = gpt or runs.load_gpt2()
    names = list(runs.SENTENCES)[:4]
    text = kit.choice("sentence", "Sentence", names)
    layer = kit.slider("layer", "Layer", 0, 11, step=1, value=5)
    head = kit.slider("head", "Head", 0, 11, step=1, value=5)

    def look(name: str) -> dict[str, Any]:
        tokens = runs.marked(runs.SENTENCES[name])
        maps = runs.attention_maps(gpt, tokens[None])[:, 0].flatten(0, 1).numpy()
        return {
            "tokens": [runs.name_of(token) for token in tokens.tolist()],
            "percent": np.rint(100 * maps).astype(int).reshape(144, -1),
            "start": maps[:, 1:, 0].mean(axis=1),
            "previous": maps.diagonal(-1, 1, 2)[:, 1:].mean(axis=1),
        }

    seen = kit.precompute("looked", look, text, digits=3)
    chosen, n = 12 * layer + head, alt.expr.length(seen["tokens"])
    weights = kit.formula("weights", kit.at(seen["percent"], chosen))
    place = alt.datum.i + 0.5
    above = kit.labels(place, 0, seen["tokens"], size=11, align="left", dx=4)
    above.mark["angle"] = 270
    ends = (-0.5, 11.5)
    return kit.assemble(
        kit.panel(
            "Each row attends to the columns",
            kit.heatmap(weights, (n, n), (0, n), (0, n), (0, 100)),
            kit.labels(0, place, seen["tokens"], size=11, align="right", dx=-4),
            above,
            x=Axis(None, -0.38 * n, n, ticks=[]),
            y=Axis(None, n, -0.38 * n, ticks=[]),
            width=280,
            height=280,
            min_height=240,
            keep_shape=True,
        ),
        kit.panel(
            "All heads: weight on the previous token",
            kit.heatmap(
                seen["previous"], (12, 12), ends, ends, (0, 1), legend="Weight"
            ),
            kit.handles(head, layer, style.ACCENT),
            x=Axis("Head", *ends, ticks=range(0, 12, 2)),
            y=Axis("Layer", *ends[::-1], ticks=range(0, 12, 2)),
            width=220,
            height=220,
            keep_shape=True,
        ),
        controls=[text, layer, head],
        readouts=[
            Readout("On the start mark", kit.at(seen["start"], chosen)),
            Readout("On the previous token", kit.at(seen["previous"], chosen)),
        ],
        uses=[seen, weights],
        drags=[Drag(1, head, layer)],
    )
