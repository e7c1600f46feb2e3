"""Experiments for the chapter on trees."""

from typing import Any

import altair as alt

from mlbook.chapters.trees import runs
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Readout, experiment
from mlbook.figures import style


@experiment
def more_trees() -> alt.ConcatChart:
    """Add trees to a forest, and rounds to boosting."""
    count = kit.choice("trees", "Trees", runs.COUNTS, value=30)
    depth = kit.choice("levels", "Depth of each", [1, 2, 3, 8], value=3)
    rate = kit.choice("rate", "Boosting's rate ε", [0.03, 0.1, 0.3, 1], value=0.1)

    def grown(method: str, depth: int, rate: float) -> dict[str, Any]:
        return runs.growing(method, depth, rate)

    forest = kit.precompute("forest", lambda d: grown("forest", d, 1), depth)
    boosted = kit.precompute("boosted", lambda *s: grown("boosting", *s), depth, rate)
    now = kit.expression(f"indexof({list(runs.COUNTS)}, trees)")
    curves, errors, readouts = [], [], []
    for name, table, colour, dashed in [
        ("Forest", forest, style.MODEL, False),
        ("Boosting", boosted, style.ERROR, True),
    ]:
        curve, test = kit.at(table["curves"], now), kit.at(table["test"], now)
        curves.append(kit.lines(runs.GRID, curve, colour, 2, dashed))
        errors.append(kit.lines(runs.COUNTS, table["test"], colour, 2, dashed))
        errors.append(kit.points(count, test, colour, 80))
        training = kit.at(table["training"], now)
        readouts.append(Readout(f"{name}, training", training, ".3f"))
        readouts.append(Readout(f"{name}, test", test, ".3f"))
    return kit.assemble(
        kit.panel(
            "The fits",
            kit.points(*runs.wave(60, 0), style.GREY, 18),
            *curves,
            x=Axis("Input x", 0, 6),
            y=Axis("Output y", -2, 2),
            legend={"Forest": style.MODEL, "Boosting": style.ERROR},
        ),
        kit.panel(
            "Test error; grey is the noise",
            kit.rules(y=runs.NOISE**2),
            *errors,
            x=Axis("Trees", 1, 300, log=True, ticks=[1, 10, 100]),
            y=Axis("Mean squared error", 0, 0.65),
        ),
        controls=[count, depth, rate],
        readouts=readouts,
        uses=[forest, boosted],
        play=count,
    )
