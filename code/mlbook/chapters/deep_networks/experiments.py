"""Experiments for the chapter on deep networks."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Readout, experiment
from mlbook.figures import style
from mlbook.regions import two_layer_network
from mlbook.regions.curves import curve

MOST = 6  # the most units in a layer
SUBSCRIPTS = "₀₁₂₃"


def _only_if(condition: Any, colour: Any) -> Any:
    return alt.expr.if_(condition, colour, "transparent")


@experiment
def clip_the_second_layer() -> alt.ConcatChart:
    """Raise and lower two second-layer units, and count the joints that they add."""
    psi1 = kit.slider("psi1", "Bias ψ₁₀ of unit 1", 0.2, 2.2, step=0.1, value=1.2)
    psi2 = kit.slider("psi2", "Bias ψ₂₀ of unit 2", -1.8, -0.4, step=0.1, value=-1)
    old = np.array([-1, -0.5, 0, 0.5, 1])  # the ends, and the first layer's joints

    def shifted(*psi: float) -> dict[str, Any]:
        net = two_layer_network()
        net.biases[1][:2] = psi
        x, y = curve(net)
        new = ~np.isclose(x[:, None], old).any(axis=1)
        z = net.pre_activations(old)[1].T.round(9)
        return {
            "x": x,
            "y": y[:, 0].round(9),
            "new": 1 * new,
            "z": z,
            "regions": len(x) - 1,
        }

    net = kit.precompute("net", shifted, psi1, psi2, digits=3)
    dashes = kit.rules(x=old[1:-1], dashed=True, width=1)
    shown = _only_if(alt.datum.fresh, style.INK)
    names = ("Unit 1", "Unit 2", "Unit 3")
    units = dict(zip(names, style.UNITS, strict=False))
    return kit.assemble(
        kit.panel(
            "Second-layer pre-activations",
            kit.cropped(kit.boxes(-1, -9, 1, 0, style.PALE)),
            kit.labels(-0.95, -1.75, "clipped", align="left", size=11),
            dashes,
            *(
                kit.lines(
                    old,
                    kit.at(net["z"], d),
                    colour,
                    dashed=d == 1,
                    width=2.4 if d < 2 else 1.4,
                )
                for d, colour in enumerate(units.values())
            ),
            kit.points(net["x"], 0, fresh=net["new"], color=shown),
            x=Axis("Input x", -1, 1),
            y=Axis("Pre-activation", -2, 2),
            legend=units,
        ),
        kit.panel(
            "The output",
            dashes,
            kit.lines(net["x"], net["y"]),
            kit.points(net["x"], net["y"], fresh=net["new"], color=shown),
            x=Axis("Input x", -1, 1),
            y=Axis("Output y′", -2, 2),
        ),
        controls=[psi1, psi2],
        readouts=[Readout("Regions", net["regions"], "d")],
        uses=[net],
    )


def _diagram(sizes: alt.Parameter, depth: alt.Parameter) -> alt.LayerChart:
    """Every node and edge that could exist, with those that do not made invisible."""
    d = alt.datum
    here, ahead = kit.at(sizes, d.k), kit.at(sizes, d.k + 1)
    left, right = (alt.expr.min(k / (depth + 1), 1) for k in (d.k, d.k + 1))
    start = alt.expr.if_(d.unit < here, (here - 1) / 2 - d.unit, 0)
    end = alt.expr.if_(d.to < ahead, (ahead - 1) / 2 - d.to, 0)
    k, unit, to = np.indices((4, MOST, MOST)).reshape(3, -1)
    exists = _only_if((d.unit < here) & (d.to < ahead), style.GREY)
    edges = kit.segments(
        left, start, right, end, width=0.8, color=exists, k=k, unit=unit, to=to
    )
    k, unit = np.indices((5, MOST)).reshape(2, -1)
    hidden = alt.expr.if_((d.k > 0) & (d.k <= depth), style.SKY, style.INK)
    nodes = kit.points(
        left,
        start,
        _only_if(d.unit < here, hidden),
        200,
        k=k,
        unit=unit,
    )
    names = kit.upto([f"Ω{k}" for k in SUBSCRIPTS], depth)
    return kit.panel(
        "The network",
        edges,
        nodes,
        kit.labels((alt.datum.i + 0.5) / (depth + 1), 3.1, names, size=13),
        x=Axis(None, -0.05, 1.05, ticks=[]),
        y=Axis(None, -3, 3.5, ticks=[]),
        height=250,
    )


def _matrices(sizes: alt.Parameter) -> alt.LayerChart:
    """A square for each weight and bias, the four layers laid out two by two."""
    d = alt.datum
    columns, rows = kit.at(sizes, d.k), kit.at(sizes, d.k + 1)
    left, top = 9 * (d.k % 2), 16 - 8.5 * alt.expr.floor(d.k / 2)
    k, row, column = np.indices((4, MOST, MOST + 1)).reshape(3, -1)
    is_bias = alt.expr.if_(d.column == columns, 1, 0)
    colour = alt.expr.if_(is_bias, style.HELD_OUT, style.MODEL)
    cells = kit.boxes(
        left + d.column + 0.5 * is_bias,
        top - d.row - 1,
        d.x + 0.85,
        d.y + 0.85,
        _only_if((d.row < rows) & (d.column <= columns), colour),
        k=k,
        row=row,
        column=column,
    )
    shape = "Ω" + kit.at(list(SUBSCRIPTS), d.k) + ": " + rows + " × " + columns
    return kit.panel(
        "Its parameters, one square each",
        cells,
        kit.labels(
            left, top + 0.7, alt.expr.if_(rows > 0, shape, ""), align="left", k=range(4)
        ),
        x=Axis(None, -0.3, 17, ticks=[]),
        y=Axis(None, 1, 17.5, ticks=[]),
        legend={"Weights Ω": style.MODEL, "Biases β": style.HELD_OUT},
        height=250,
        min_height=170,
        keep_shape=True,
    )


@experiment
def widths_to_shapes() -> alt.ConcatChart:
    """Choose a depth and widths, and read off the matrices' shapes and the count."""
    depth = kit.slider("depth", "Depth K", 1, 3, step=1, value=3)
    d_i, d_1, d_2, d_3, d_o = widths = [
        kit.slider(name, label, 1, MOST, step=1, value=value)
        for name, label, value in [
            ("inputs", "Inputs Dᵢ", 3),
            ("d1", "Width D₁", 4),
            ("d2", "Width D₂ (if K ≥ 2)", 2),
            ("d3", "Width D₃ (if K = 3)", 3),
            ("outputs", "Outputs Dₒ", 2),
        ]
    ]
    by_depth = [
        [d_i, d_1, d_o, 0, 0],
        [d_i, d_1, d_2, d_o, 0],
        [d_i, d_1, d_2, d_3, d_o],
    ]
    sizes = kit.formula("sizes", kit.at(by_depth, depth - 1))
    weights = sum(kit.at(sizes, k) * kit.at(sizes, k + 1) for k in range(4))
    biases = sum(kit.at(sizes, k + 1) for k in range(4))
    return kit.assemble(
        _diagram(sizes, depth),
        _matrices(sizes),
        controls=[depth, *widths],
        readouts=[
            Readout("Weights", weights, "d"),
            Readout("Biases", biases, "d"),
            Readout("Parameters", weights + biases, "d"),
        ],
        uses=[sizes],
    )
