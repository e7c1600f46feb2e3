"""Experiments for the chapter on composing networks."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models import MLP, compose
from mlbook.regions import (
    composed_pair,
    linear_regions,
    ridge_network,
    triangle_network,
)
from mlbook.regions.curves import SQUARE, curve

X, TICKS = Axis("Input x", -1, 1), [-1, 0, 1]


def live_output(weights: list[Any], biases: list[Any], *inputs: Any) -> Any:
    """A shallow network's one output as a formula. Its parameters may be formulas."""
    (theta, (phi,)), (offsets, (phi0,)) = weights, biases
    z = [
        offset + sum(slope * x for slope, x in zip(row, inputs, strict=True))
        for row, offset in zip(theta, offsets, strict=True)
    ]
    return phi0 + sum(w * alt.expr.max(0, z_d) for w, z_d in zip(phi, z, strict=True))


def listed(net: MLP) -> tuple[list[Any], list[Any]]:
    """A network's weights and biases as lists, which can mix with formulas."""
    return [w.tolist() for w in net.weights], [b.tolist() for b in net.biases]


@experiment
def trace_through_both() -> alt.ConcatChart:
    """Follow an input through two networks, and find the inputs that share its fate."""
    x = kit.slider("x_in", "Input x", -1, 1, step=0.01, value=-0.25)
    valley = kit.slider("valley", "Bottom of the fold", -1, 0.9, step=0.1, value=-1)

    def composition(valley: float) -> dict[str, Any]:
        first, second = composed_pair(valley)
        x, y = curve(compose(first, second))
        return {"x": x, "y": y[:, 0], "regions": len(x) - 1, "phi": first.weights[1]}

    both = kit.precompute("both", composition, valley)
    first, second = composed_pair()
    weights, biases = listed(first)
    weights[1] = [[kit.at(both["phi"], 0, d) for d in range(3)]]
    y = kit.formula("middle", live_output(weights, biases, x))
    output = kit.formula("output", live_output(*listed(second), y))

    # Each sweep reaches y at most once. Those that do not get no dot.
    drop = alt.expr.if_(
        y >= valley - 1e-9, (1 - y) / (1 - valley), kit.expression("NaN")
    )
    twins = [(y + 1) / 4 - 1, drop - 0.5, 1 - drop / 2]
    ys, outputs = (
        Axis(name, -1.1, 1.1, ticks=TICKS) for name in ("Middle value y", "Output y′")
    )
    corners, heights = curve(second)

    def guide(across: Any, up: Any) -> alt.Chart:
        return kit.segments([across, -1], [-1.1, up], [across, 1], up, dashed=True)

    return kit.assemble(
        kit.panel(
            "1. The first network",
            guide(x, y),
            kit.lines([-1, -0.5, 0.5, 1], [-1, 1, valley, 1]),
            kit.points(twins, y, style.ACCENT, size=60),
            kit.handles(x, y),
            x=X,
            y=ys,
            height=170,
        ),
        kit.panel(
            "2. The second network",
            guide(y, output),
            kit.lines(corners, heights[:, 0]),
            kit.points(y, output, style.ACCENT, size=110),
            x=Axis("Middle value y", -1, 1),
            y=outputs,
            height=170,
        ),
        kit.panel(
            "3. The two in a row",
            guide(x, output),
            kit.lines(both["x"], both["y"]),
            kit.points(twins, output, style.ACCENT, size=60),
            kit.handles(x, output),
            x=X,
            y=outputs,
            height=170,
        ),
        controls=[x, valley],
        readouts=[
            Readout("Middle value y", y),
            Readout("Output y′", output),
            Readout("Regions", both["regions"], "d"),
        ],
        uses=[both, y, output],
        play=x,
        drags=[
            Drag(0, x, y, sets=[(x, kit.POINTER_X)]),
            Drag(2, x, output, sets=[(x, kit.POINTER_X)]),
        ],
    )


def outlines(net: MLP) -> dict[str, Any]:
    """Every edge of a two-input network's regions, as the ends of segments."""
    polygons = linear_regions(net, SQUARE).vertices
    x, y = np.concatenate(polygons).round(9).T
    x2, y2 = np.concatenate([np.roll(p, 1, axis=0) for p in polygons]).round(9).T
    return {"x": x, "y": y, "x2": x2, "y2": y2}


@experiment
def cut_the_plane() -> alt.ConcatChart:
    """Move the second network's joints, and see which regions of the plane they cut."""
    rise = kit.slider("rise", "Joint where y′ turns up", 0.1, 2.1, step=0.2, value=0.3)
    fall = kit.slider(
        "fall", "Joint where y′ turns down", 0.5, 2.5, step=0.2, value=1.5
    )
    first = triangle_network()

    def one_joint(joint: float) -> dict[str, Any]:
        return outlines(compose(first, ridge_network((joint, joint))))

    def count(*joints: float) -> dict[str, Any]:
        both = compose(first, ridge_network((joints[0], joints[1])))
        return {"regions": len(linear_regions(both, SQUARE))}

    cuts = [kit.precompute(f"{c.name}_cut", one_joint, c) for c in (rise, fall)]
    counts = kit.precompute("counts", count, rise, fall)
    weights, biases = listed(ridge_network())
    biases[0] = [-rise, -fall]

    def second(y: Any) -> Any:
        return live_output(weights, biases, y)

    middle = live_output(*listed(first), alt.datum.u, alt.datum.v)
    corners = [0, alt.expr.min(rise, fall), alt.expr.max(rise, fall), 4.3]
    return kit.assemble(
        kit.panel(
            "The second network",
            kit.lines(corners, second(alt.datum.x)),
            kit.handles([rise, fall], second(alt.datum.x), style.ERROR),
            x=Axis("Middle value y", 0, 4.3),
            y=Axis("Output y′", -5, 5),
            height=250,
        ),
        kit.panel(
            "The two in a row",
            kit.heatmap(
                second(alt.datum.middle),
                (40, 40),
                (-1, 1),
                (-1, 1),
                limits=(-1, 5),
                legend="Output y′",
                middle=middle,
            ),
            *(
                kit.segments(cut["x"], cut["y"], cut["x2"], cut["y2"], style.ERROR, 2)
                for cut in cuts
            ),
            kit.segments(**outlines(first), color=style.INK, width=2.2),
            x=Axis("Input x₁", -1, 1),
            y=Axis("Input x₂", -1, 1),
            width=250,
            height=250,
            keep_shape=True,
        ),
        controls=[rise, fall],
        readouts=[Readout("Regions", counts["regions"], "d")],
        uses=[*cuts, counts],
        drags=[Drag(0, c, second(c), sets=[(c, kit.POINTER_X)]) for c in (rise, fall)],
    )
