"""Experiments for the chapter that compares shallow networks with deep ones."""

import math
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.shallow_vs_deep.runs import most_regions, zigzag_and_unit
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import power_of_ten
from mlbook.figures import style
from mlbook.regions import count_parameters, widest

BUDGETS = (100, 200, 471, 1000, 2000, 5000, 10_801, 20_000, 50_000, 100_000)
DEPTHS = range(1, 11)


def _written(count: int) -> str:
    """A count in full, or as 1.8 × 10⁴¹ if that would be long."""
    if count < 10**9:
        return f"{count:,}"
    digits, power = f"{count:.1e}".split("e+")
    return f"{digits} × {power_of_ten(int(power))}"


@experiment
def spend_a_budget() -> alt.ConcatChart:
    """Spread a budget of parameters over more layers, and count the regions."""
    budget = kit.choice(
        "budget", "Parameter budget", BUDGETS, 471, [f"{b:,}" for b in BUDGETS]
    )
    depth = kit.slider("depth", "Depth K", DEPTHS[0], DEPTHS[-1], step=1, value=5)
    inputs = kit.choice("inputs", "Inputs Dᵢ", [1, 2, 3, 5, 10])

    def powers(n_inputs: int) -> dict[str, Any]:
        grid = [
            [math.log10(most_regions(b, K, n_inputs)) for K in DEPTHS] for b in BUDGETS
        ]
        return {"by_budget": grid, "by_depth": np.transpose(grid)}

    def shape(budget: int, depth: int, n_inputs: int) -> dict[str, Any]:
        width = widest(budget, depth, n_inputs)
        return {
            "width": width,
            "used": count_parameters([n_inputs, *[width] * depth, 1]),
            "deep": _written(most_regions(budget, depth, n_inputs)),
            "shallow": _written(most_regions(budget, 1, n_inputs)),
        }

    table = kit.precompute("powers", powers, inputs)
    net = kit.precompute("net", shape, budget, depth, inputs)
    bars = kit.formula(
        "bars",
        kit.at(table["by_budget"], alt.expr.indexof(kit.at([BUDGETS], 0), budget)),
    )
    deep, shallow = kit.at(table["by_depth"], depth - 1), kit.at(table["by_depth"], 0)
    now, label = kit.at(bars, depth - 1), "Regions (power of 10)"
    k = alt.datum.k
    colour = alt.expr.if_(
        k == depth, style.MODEL, alt.expr.if_(k == 1, style.INK, style.GREY)
    )
    top = kit.at(table["by_budget"], len(BUDGETS) - 1, len(DEPTHS) - 1)
    return kit.assemble(
        kit.panel(
            "This budget, at each depth",
            kit.boxes(k - 0.4, 0, k + 0.4, bars, colour, k=DEPTHS),
            kit.handles(depth, now),
            x=Axis("Depth K", 0.4, 10.6, ticks=DEPTHS),
            y=Axis(label, 0, 1.1 * kit.expression("extent(bars)[1]")),
        ),
        kit.panel(
            "This depth, at each budget",
            kit.lines(BUDGETS, shallow, style.INK, dashed=True),
            kit.lines(BUDGETS, deep),
            kit.points(budget, now, style.ACCENT, size=110),
            x=Axis(
                "Parameter budget",
                80,
                130_000,
                log=True,
                ticks=[100, 1000, 10_000, 100_000],
            ),
            y=Axis(label, 0, 1.05 * top),
            legend={"Depth K": style.MODEL, "Shallow": style.INK},
        ),
        controls=[budget, depth, inputs],
        readouts=[
            Readout("Width D", net["width"], ",d"),
            Readout("Parameters used", net["used"], ",d"),
            Readout("Regions", net["deep"], None),
            Readout("Regions if shallow", net["shallow"], None),
        ],
        uses=[table, net, bars],
        drags=[Drag(0, depth, now, sets=[(depth, kit.POINTER_X)])],
    )


@experiment
def move_one_weight() -> alt.ConcatChart:
    """Change one weight of a deep zigzag, and see how many regions move with it."""
    change = kit.slider("change", "Change in one output weight", -1.5, 1.5, 0.1, 1.5)
    depth = kit.slider("depth", "Depth K", 1, 3, step=1, value=2)
    units = kit.slider("units", "Width D", 3, 5, step=1, value=4)

    net = kit.precompute("net", zigzag_and_unit, depth, units)
    changed = alt.datum.before + change * alt.datum.h
    return kit.assemble(
        kit.panel(
            "The hidden unit that the weight reads",
            kit.lines(net["x"], net["h"], style.UNITS[0], width=1.6),
            x=Axis("Input x", -1, 1),
            y=Axis("Activation", 0, 0.6),
        ),
        kit.panel(
            "The output",
            kit.segments(-1, [-1, 1], 1, [-1, 1], dashed=True),
            kit.lines(net["x"], changed, width=1.6, before=net["y"], h=net["h"]),
            x=Axis("Input x", -1, 1),
            y=Axis("Output y", -2, 2),
        ),
        controls=[change, depth, units],
        readouts=[
            Readout("Parameters", net["parameters"], "d"),
            Readout("Regions", net["regions"], "d"),
            Readout("Regions moved", alt.expr.if_(change == 0, 0, net["active"]), "d"),
        ],
        uses=[net],
    )
