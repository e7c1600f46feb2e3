"""Experiments for the chapter on tokens."""

import textwrap
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.tokens import runs
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import likeliest_tokens
from mlbook.figures import style

PROMPTS = ("We must", "The people of the", "Next year, the budget")
SHOWN, LINES = 8, 9


@experiment
def cost_of_a_wrong_model() -> alt.ConcatChart:
    """Code the tosses of a bent coin with the wrong probability, and count the bits."""
    p = kit.slider("p", "True chance of heads p", 0.02, 0.98, step=0.02, value=0.8)
    q = kit.slider("q", "Model's chance q", 0.02, 0.98, step=0.02, value=0.4)

    def bits(chance: Any) -> Any:
        return -alt.expr.log(chance) / float(np.log(2))

    def cost(model: Any) -> Any:
        return p * bits(model) + (1 - p) * bits(1 - model)

    heads, tails, top = bits(q), bits(1 - q), Axis("Bits", 0, 6.4)
    return kit.assemble(
        kit.panel(
            "The two code lengths",
            kit.boxes([0, p], 0, [p, 1], [heads, tails], [style.MODEL, style.SKY]),
            kit.labels([p / 2, (1 + p) / 2], [heads, tails], ["H", "T"], dy=-9),
            x=Axis("Share of the tosses", 0, 1),
            y=top,
        ),
        kit.panel(
            "Cross-entropy, above the dashed entropy",
            kit.rules(y=cost(p), color=style.BEST, dashed=True),
            kit.lines(np.linspace(0.02, 0.98, 97), cost(alt.datum.x)),
            kit.segments(q, cost(p), q, cost(q), style.ERROR, width=3),
            kit.handles(q, cost(q)),
            x=Axis("Model's chance q", 0, 1),
            y=top,
        ),
        controls=[p, q],
        readouts=[
            Readout("Entropy", cost(p), ".3f"),
            Readout("Cross-entropy", cost(q), ".3f"),
            Readout("KL divergence", cost(q) - cost(p), ".3f"),
        ],
        drags=[Drag(1, q, cost(q))],
    )


@experiment
def writing_by_counting() -> alt.ConcatChart:
    """Give an n-gram model more context, and read what it writes."""
    order = kit.choice("n", "Order n", runs.ORDERS, value=3)
    prompt = kit.choice("prompt", "Begin with", PROMPTS)
    draw = kit.slider("draw", "Sample", 1, 4, step=1, value=1)
    tokenizer = runs.tokenizer()

    def write(n: int, text: str, seed: float) -> dict[str, Any]:
        model, ids = runs.ngram(n), tokenizer.encode(text)
        p = model.next_token(ids)
        best = np.argsort(-p, kind="stable")[:SHOWN]
        sample = tokenizer.decode(model.sample(ids, 110, int(seed)))
        lines = textwrap.wrap(" ".join(sample.split()), 34)
        return {
            "tokens": [tokenizer.decode([i]).replace(" ", "·") for i in best],
            "chances": p[best],
            "lines": (lines + [""] * LINES)[:LINES],
            "score": runs.score(n),
        }

    written = kit.precompute("written", write, order, prompt, draw)
    return kit.assemble(
        likeliest_tokens(
            "The likeliest next tokens",
            written,
            SHOWN,
            margin=0.45,
            width=240,
            min_height=140,
        ),
        kit.panel(
            "A sample, which nobody ever said",
            kit.labels(0, np.arange(LINES), written["lines"], align="left"),
            x=Axis(None, 0, 1, ticks=[]),
            y=Axis(None, LINES - 0.4, -0.6, ticks=[]),
            min_height=160,
        ),
        controls=[order, prompt, draw],
        readouts=[
            Readout("Held-out bits per byte", written["score"]),
            Readout("Likeliest token's probability", kit.at(written["chances"], 0)),
        ],
        uses=[written],
    )
