"""Experiments for the chapter on networks with many inputs and outputs."""

from itertools import combinations
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.multivariate.runs import CHOICES, Z
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models import shallow_network
from mlbook.models.examples import HIGH, LOW, PHI, THETA
from mlbook.regions import triangle_network

SUBSCRIPTS = "₀₁₂₃"
X = np.linspace(LOW, HIGH, 81)


def live_region_count(theta: list[Any]) -> tuple[Any, list[alt.Parameter]]:
    """How many regions three units make in the square, and the formulas it uses.

    Each line that enters the square adds one region, and one more for each point
    inside it at which it meets earlier lines. The parameters are counted in tenths, as
    whole numbers, so that lines through one point are recognized exactly.
    """
    size = alt.expr.abs
    tenths = [
        kit.formula(f"tenths{d}", [alt.expr.round(10 * t) for t in unit])
        for d, unit in enumerate(theta)
    ]
    lines = [[kit.at(unit, i) for i in range(3)] for unit in tenths]
    enters = [size(t0) < size(t1) + size(t2) for t0, t1, t2 in lines]
    crossings, same, meet = [], {}, {}
    for d, e in combinations(range(3), 2):
        (a0, a1, a2), (b0, b1, b2) = lines[d], lines[e]
        point = [a1 * b2 - a2 * b1, a2 * b0 - a0 * b2, a0 * b1 - a1 * b0]
        crossings.append(kit.formula(f"crossing{d}{e}", point))
        w, u, v = (size(kit.at(crossings[-1], i)) for i in range(3))  # at (u/w, v/w)
        same[d, e], meet[d, e] = enters[d] & (w + u + v == 0), (u < w) & (v < w)
    one_point = sum(kit.at(crossings[0], i) * lines[2][i] for i in range(3)) == 0
    twice = meet[0, 2] & meet[1, 2] & one_point
    added = [
        enters[0],
        (enters[1] & ~same[0, 1]) * (1 + meet[0, 1]),
        (enters[2] & ~same[0, 2] & ~same[1, 2]) * (1 + meet[0, 2] + meet[1, 2] - twice),
    ]
    return 1 + sum(added), tenths + crossings


def joint_line(d: int, t0: Any, t1: Any, t2: Any) -> alt.Parameter:
    """Unit d's joint: the way it faces (two numbers), and how far out it lies."""
    steepness = alt.expr.sqrt(t1 * t1 + t2 * t2)
    tilted = [t1 / steepness, t2 / steepness, alt.expr.clamp(-t0 / steepness, -2, 2)]
    level = [1, 0, alt.expr.if_(t0 > 0, -2, 2)]  # active everywhere, or nowhere
    either = (kit.expression(kit.to_vega(way)) for way in (tilted, level))
    return kit.formula(f"joint{d}", alt.expr.if_(steepness > 0, *either))


def beside(joint: alt.Parameter, ahead: Any, along: Any) -> tuple[Any, Any]:
    """A point `ahead` of a joint, on its active side, and some way `along` it."""
    n1, n2, distance = (kit.at(joint, i) for i in range(3))
    return (distance + ahead) * n1 - along * n2, (distance + ahead) * n2 + along * n1


@experiment
def three_hyperplanes() -> alt.ConcatChart:
    """Move the joints of three hidden units, and count the regions between them."""
    net = triangle_network()
    theta = [
        [
            kit.slider(
                f"theta{d}{i}",
                f"{'Slope' if i else 'Offset'} θ{SUBSCRIPTS[d]}{SUBSCRIPTS[i]}",
                *(-2, 2, 0.1, value),
            )
            for i, value in enumerate(row)
        ]
        for d, row in enumerate(np.c_[net.biases[0], net.weights[0]].tolist(), start=1)
    ]
    joints = [joint_line(d, *unit) for d, unit in enumerate(theta)]
    sides, edges, grips, drags = [], [], [], []
    for d, (joint, (t0, t1, t2)) in enumerate(zip(joints, theta, strict=True)):
        colour, ahead, along = style.UNITS[d], alt.datum.ahead, alt.datum.along
        corners = {"ahead": [0, 0, 4, 4], "along": [-2, 2, 2, -2]}
        side = beside(joint, ahead, along)
        sides.append(kit.cropped(kit.polygons(*side, colour, opacity=0.2, **corners)))
        edge = kit.lines(*beside(joint, 0, along), colour, along=[-2, 2])
        edges.append(kit.cropped(edge))
        x1, x2 = (alt.expr.clamp(c, -0.95, 0.95) for c in beside(joint, 0, 0))
        grips.append(kit.handles(x1, x2, colour))
        place = beside(joint, 0.2, (-0.65, 0.5, 0.65)[d])  # clear of the other joints
        u, v = (alt.expr.clamp(c, -0.85, 0.85) for c in place)
        grips.append(kit.labels(u, v, f"h{SUBSCRIPTS[d + 1]}"))
        slide = -(t1 * kit.POINTER_X + t2 * kit.POINTER_Y)
        drags.append(Drag(0, x1, x2, sets=[(t0, slide)]))
    u, v = alt.datum.u, alt.datum.v
    output = sum(alt.expr.max(0, t0 + t1 * u + t2 * v) for t0, t1, t2 in theta)
    heights = kit.heatmap(output, (32, 32), (-1, 1), (-1, 1), (0, 5), legend="Output y")
    square: dict[str, Any] = {
        "x": Axis("Input x₁", -1, 1),
        "y": Axis("Input x₂", -1, 1),
        "width": 240,
        "height": 240,
        "keep_shape": True,
    }
    regions, counting = live_region_count(theta)
    return kit.assemble(
        kit.panel("Where each unit is active", *sides, *edges, *grips, **square),
        kit.panel("y = h₁ + h₂ + h₃", heights, *edges, **square),
        controls=[
            *(t for unit in theta for t in unit[1:]),
            *(unit[0] for unit in theta),
        ],
        readouts=[Readout("Regions in the square", regions, "d")],
        uses=[*joints, *counting],
        drags=drags,
    )


@experiment
def swap_the_activation() -> alt.ConcatChart:
    """Give the same ten parameters a different activation function."""
    name = kit.choice("activation", "Activation a", list(CHOICES), value="GELU")
    z = kit.slider("z", "Pre-activation z", -4, 4, step=0.1, value=-1.5)
    scale = kit.choice("stretch", "Scale s", [1, 2, 4, 8, 16, 32], value=4)
    original = shallow_network(X, THETA, PHI)

    def tabulate(name: str) -> dict[str, Any]:
        a = CHOICES[name]  # its slope is taken from the left, as at the ReLU's corner
        return {"a": a(Z), "slope": ((a(Z) - a(Z - 1e-6)) / 1e-6).round(5)}

    def run(name: str, s: float) -> dict[str, Any]:
        phi = [PHI[0], *np.divide(PHI[1:], s)]
        y = shallow_network(X, np.multiply(THETA, s), phi, CHOICES[name])
        return {"y": y, "gap": np.abs(y - original).max()}

    table = kit.precompute("graph", tabulate, name, digits=5)
    network = kit.precompute("network", run, name, scale)
    index = alt.expr.round(10 * (z + 4))
    height, slope = kit.at(table["a"], index), kit.at(table["slope"], index)
    tangent = kit.lines([z - 1, z + 1], [height - slope, height + slope], style.ACCENT)
    faint: dict[str, Any] = {"color": style.GREY, "width": 5, "opacity": 0.45}
    return kit.assemble(
        kit.panel(
            "The activation function",
            kit.lines([-4, 0, 4], [0, 0, 4], **faint),
            kit.lines(Z, table["a"]),
            kit.cropped(tangent),
            kit.handles(z, height),
            x=Axis("Pre-activation z", -4, 4),
            y=Axis("Activation a[z]", -2.5, 4.5),
            legend={"ReLU": style.GREY, "Your choice": style.MODEL},
        ),
        kit.panel(
            "The three-unit network",
            kit.lines(X, original, **faint),
            kit.lines(X, network["y"]),
            x=Axis("Input x", LOW, HIGH),
            y=Axis("Output y", -0.5, 2.5),
        ),
        controls=[name, z, scale],
        readouts=[
            Readout("Activation a[z]", height, ".3f"),
            Readout("Its slope", slope, ".3f"),
            Readout("Widest gap from the ReLU network", network["gap"], ".3f"),
        ],
        uses=[table, network],
        drags=[Drag(panel=0, x=z, y=height)],
    )
