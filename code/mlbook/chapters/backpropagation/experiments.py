"""Experiments for the chapter on backpropagation."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.backpropagation.runs import (
    ARGUMENTS,
    difference_quotient,
    gradient_sizes,
    nudged,
    one_unit,
)
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Readout, experiment
from mlbook.experiments.shared import power_of_ten
from mlbook.figures import style
from mlbook.figures.graphs import GRADIENT, VALUE, number

# The centre of each box: a column of operations, and what feeds them at its side.
PLACES = {name: (0.66, 6 - row) for row, name in enumerate("xuzhfrL")}
PLACES |= {"θ₁": (0.15, 5), "θ₀": (0.15, 4), "φ": (0.15, 2), "y": (0.15, 1)}
FORWARD = "uzhfrL"
# The order of the backward pass: each node, the node that uses it, and the local slope.
BACKWARD = {
    "r": ("L", "2r"),
    "f": ("r", "1"),
    "φ": ("f", "h"),
    "h": ("f", "φ"),
    "z": ("h", "a′[z]"),
    "θ₀": ("z", "1"),
    "u": ("z", "1"),
    "θ₁": ("u", "x"),
}
ORDER = ["", *FORWARD, "L", *BACKWARD]  # the node at work in each step
NUDGES = np.linspace(-1, 1, 41)
CORNER_NOTES = [  # why the two slopes may disagree, however carefully they are found
    [""],
    ["At the ReLU's corner", "we take the left slope.", "The nudge goes right."],
    ["The nudge crosses", "the ReLU's corner."],
]


def _passes(theta0: float) -> dict[str, Any]:
    """Every node's value and gradient, and a sentence for each step."""
    t = one_unit(theta0)
    t["L"].backward()
    value = {name: number(node.data, 4) for name, node in t.items()}
    g = {name: number(t[name].grad, 4) for name in ["L", *BACKWARD]}
    story = [
        "only the data and parameters are known",
        *(f"forward, {t[name].name} = {value[name]}" for name in FORWARD),
        "backward, g(L) = 1",
        *(
            f"g({name}) = g({user}) × {slope} = {g[name]}"
            for name, (user, slope) in BACKWARD.items()
        ),
    ]
    values = [f"{t[name].name} = {value[name]}" for name in PLACES]
    waiting = [t[name].name for name in PLACES]
    gradients = [f"g = {g[name]}" if name in g else "" for name in PLACES]
    return {"values": values, "waiting": waiting, "g": gradients, "story": story}


def _slice(theta0: float, name: str) -> dict[str, Any]:
    t = one_unit(theta0)
    t["L"].backward()
    curve = [nudged(theta0, name, nudge) for nudge in NUDGES]
    slope = t[name].grad.item()
    return {"curve": curve, "top": 1.1 * max(curve), "L": t["L"].item(), "slope": slope}


def _nudge(theta0: float, name: str, delta: float) -> dict[str, Any]:
    """The nudge's slope, and which of `CORNER_NOTES` explains it."""
    before = one_unit(theta0)
    after = one_unit(**{"theta0": theta0, ARGUMENTS[name]: before[name].item() + delta})
    z, moved = before["z"].item(), after["z"].item()
    corner = (1 if z == 0 else 2) if z <= 0 < moved else 0
    return difference_quotient(theta0, name, delta) | {"corner": corner}


def _graph_panel(passes: Any, step: alt.Parameter) -> alt.LayerChart:
    names = list(PLACES)
    x, y = np.array(list(PLACES.values()), dtype=float).T
    half = np.where(x > 0.5, 0.24, 0.12)
    # The step at which each node gets its value, and its gradient.
    valued = [ORDER.index(name) if name in FORWARD else 0 for name in names]
    reached = [
        len(ORDER) - 1 - ORDER[::-1].index(n) if n in ORDER else 0 for n in names
    ]
    known, i = alt.datum.valued <= step, alt.datum.i
    side, main = x < 0.5, (x > 0.5) & (y > 0)
    at_work = kit.at(names, i) == kit.at(ORDER, step)
    frame = alt.expr.if_(at_work, style.INK, style.PALE)
    fill = alt.expr.if_(at_work, "white", style.PALE)
    text = alt.expr.if_(
        known, kit.at(passes["values"], i), kit.at(passes["waiting"], i)
    )
    gradient = alt.expr.if_(alt.datum.reached <= step, kit.at(passes["g"], i), "")
    return kit.panel(
        "Values, and gradients g",
        kit.segments(0.66, 6, 0.66, 0),
        kit.segments(0.15, y[side], 0.66, y[side]),
        kit.points(0.66, y[main] - 0.52, style.GREY, 45, "triangle-down"),
        kit.points(0.405, y[side], style.GREY, 45, "triangle-right"),
        kit.boxes(x - half, y - 0.43, x + half, y + 0.43, frame),
        kit.boxes(x - half + 0.006, y - 0.39, x + half - 0.006, y + 0.39, fill),
        kit.labels(
            x, y, text, alt.expr.if_(known, VALUE, style.INK), dy=-7, valued=valued
        ),
        kit.labels(x, y, gradient, GRADIENT, dy=5, reached=reached),
        x=Axis(None, 0.02, 0.91, ticks=[]),
        y=Axis(None, -0.45, 6.45, ticks=[]),
        width=250,
        height=310,
        min_height=225,
    )


@experiment
def step_through_a_graph() -> alt.ConcatChart:
    """Run both passes one node at a time, and test the result with a nudge."""
    step = kit.slider("step", "Step", 0, len(ORDER) - 1, step=1, value=len(ORDER) - 1)
    theta0 = kit.slider("theta0", "Bias θ₀", -10, 0, step=1, value=-3)
    name = kit.choice("nudged", "Parameter to nudge", list(ARGUMENTS))
    delta = kit.choice("delta", "Nudge δ", [0.001, 0.01, 0.1, 0.25, 0.5, 1], value=0.5)
    passes = kit.precompute("passes", _passes, theta0)
    cut = kit.precompute("cut", _slice, theta0, name)
    quotient = kit.precompute("quotient", _nudge, theta0, name, delta)
    tangent = cut["L"] + cut["slope"] * alt.datum.x
    chord = cut["L"] + quotient["slope"] * alt.datum.x
    warning = [kit.at(CORNER_NOTES, quotient["corner"])]  # one label, of short lines
    return kit.assemble(
        _graph_panel(passes, step),
        kit.panel(
            "The loss, as one parameter moves",
            kit.lines(NUDGES, cut["curve"]),
            kit.cropped(kit.lines([-1, 1], tangent, GRADIENT, 2)),
            kit.cropped(kit.lines([-1, 1], chord, style.INK, 1.3, dashed=True)),
            kit.points([0, delta], chord),
            kit.labels(-1, 0.7 * cut["top"], warning, size=11, align="left", dx=5),
            x=Axis("Change in the parameter", -1, 1),
            y=Axis("Loss L", 0, cut["top"]),
            legend={"Backpropagation": GRADIENT, "Nudge": style.INK},
            height=240,
        ),
        controls=[step, theta0, name, delta],
        readouts=[
            Readout("Slope by backpropagation", cut["slope"], ".3f"),
            Readout("Slope by nudging", quotient["slope"], ".3f"),
            Readout("This step", kit.at(passes["story"], step), None, wide=True),
        ],
        uses=[passes, cut, quotient],
        play=step,
    )


@experiment
def depth_and_scale() -> alt.ConcatChart:
    """Find the weight scale at which a gradient survives the trip to layer 1."""
    depth = kit.choice("layers", "Depth K", [2, 5, 10, 20, 40], value=20)
    activation = kit.choice(
        "activation",
        "Activation",
        ["relu", "tanh", "sigmoid"],
        labels=["ReLU", "tanh", "sigmoid"],
    )
    scales = [0.5, 0.7, 1, 1.2, 1.41, 1.7, 2, 3, 5]
    scale = kit.choice("spread", "Weight scale s", scales, value=0.7)
    sizes = kit.precompute("sizes", gradient_sizes, depth, activation, scale)
    powers = {float(k): power_of_ten(k) for k in range(-42, 43, 6)}
    panels = [
        kit.panel(
            title,
            kit.rules(y=0, width=1, dashed=True),
            kit.lines(sizes["layer"], sizes[key], colour),
            kit.points(sizes["layer"], sizes[key], colour, 22),
            x=Axis("Layer k", 0, 41, ticks=[1, 10, 20, 30, 40]),
            y=Axis("Typical size", -14, 14, ticks=powers),
            width=255,
        )
        for title, key, colour in [
            ("Pre-activations, going forward →", "forward", VALUE),
            ("← Gradients, coming back", "backward", GRADIENT),
        ]
    ]
    return kit.assemble(
        *panels,
        controls=[depth, activation, scale],
        readouts=[
            Readout("Gradient at layer 1", sizes["first"], ".1e"),
            Readout("Factor per layer", sizes["factor"]),
        ],
        uses=[sizes],
    )
