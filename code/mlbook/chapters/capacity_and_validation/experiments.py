"""Experiments for the chapter on capacity and validation."""

from typing import Any

import altair as alt

from mlbook.chapters.capacity_and_validation.runs import (
    CURVE_X,
    decayed_fit,
    every_fold,
)
from mlbook.datasets import noisy_parabola, true_parabola
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Readout, experiment
from mlbook.experiments.shared import power_of_ten
from mlbook.figures import style

DECAYS = {"0": 0, "0.000001": 1e-6, "0.0001": 1e-4}
DECAYS |= {f"{10.0**k:g}": 10.0**k for k in range(-3, 3)}
ERROR_TICKS = {0.01: "0.01", 1: "1", 100: "100"}
ERROR_TICKS |= {10.0**k: power_of_ten(k) for k in range(4, 13, 2)}


def _fit_panel(
    title: str, curve: Any, *marks: alt.Chart, **options: Any
) -> alt.LayerChart:
    fit = kit.cropped(kit.lines(CURVE_X, curve))
    truth = kit.lines(
        CURVE_X, true_parabola(CURVE_X), style.GREY, width=1.4, dashed=True
    )
    axes: dict[str, Any] = {"x": Axis("Input x", -1.03, 1.03)}
    axes["y"] = Axis("Output y", -1.5, 2.5)
    return kit.panel(title, truth, fit, *marks, **axes, **options)


@experiment
def degree_and_decay() -> alt.ConcatChart:
    """Tame a polynomial by lowering its degree, or by making its weights costly."""
    x, y = noisy_parabola()
    degree = kit.slider("degree", "Degree", 1, 9, step=1, value=9)
    options = list(DECAYS.values())
    decay = kit.choice("decay", "Weight decay λ", options, 1e-6, list(DECAYS))

    table = kit.precompute("fits", decayed_fit, degree, decay)
    power = alt.datum.i + 1
    return kit.assemble(
        _fit_panel("The fit", table["curve"], kit.points(x, y)),
        kit.panel(
            "The weights",
            kit.boxes(power - 0.35, 1e-3, power + 0.35, table["sizes"]),
            x=Axis("Power of x", 0.4, 9.6, ticks=range(1, 10)),
            y=Axis("Size of its weight", 1e-3, 1e4, True, [0.01, 1, 100, 1e4]),
        ),
        controls=[degree, decay],
        readouts=[
            Readout("Training error", table["training"], ".3f"),
            Readout("Generalization error", table["general"], ".3f"),
            Readout("Σw²", table["penalty"], ",.2f"),
        ],
        uses=[table],
    )


@experiment
def fold_by_fold() -> alt.ConcatChart:
    """Hold out each fold in its turn, and compare the average with the truth."""
    k = kit.choice("k", "Folds k", [2, 3, 5, 10], value=5)
    turn = kit.slider("turn", "Turn", 1, 10, step=1, value=1)
    degree = kit.choice("degree", "Degree", [1, 2, 4, 7], value=2)
    shuffle = kit.toggle("shuffle", "Shuffle first", True)

    table = kit.precompute("runs", every_fold, k, degree, shuffle)
    fold = kit.formula("fold", (turn - 1) % k)
    kept, held = ([kit.at(table[s], fold, i) for i in (0, 1)] for s in ("kept", "held"))
    number = alt.datum.i + 1
    colour = alt.expr.if_(alt.datum.i == fold, style.HELD_OUT, style.GREY)
    return kit.assemble(
        _fit_panel(
            "One turn's fit",
            kit.at(table["curves"], fold),
            kit.points(*kept),
            kit.points(held[0], held[1], style.HELD_OUT, size=90, shape="triangle-up"),
            legend={"Trained on": style.DATA, "Held out": style.HELD_OUT},
        ),
        kit.panel(
            "Every turn's validation error",
            kit.boxes(
                number - 0.4, 1e-3, number + 0.4, table["losses"], colour, opacity=0.55
            ),
            kit.rules(y=table["mean"], color=style.ACCENT, width=2.4),
            kit.rules(y=table["truth"], color=style.INK, dashed=True),
            x=Axis("Fold held out", 0.4, k + 0.6, ticks=range(1, 11)),
            y=Axis("Mean squared error", 1e-3, 100, True, ERROR_TICKS),
            legend={"Their mean": style.ACCENT, "Generalization": style.INK},
        ),
        controls=[k, turn, degree, shuffle],
        readouts=[
            Readout("Fold held out", fold + 1, "d"),
            Readout("Its error", kit.at(table["losses"], fold), ".3~g"),
            Readout("Cross-validation error", table["mean"], ".3~g"),
            Readout("Generalization error", table["truth"], ".3~g"),
        ],
        uses=[table, fold],
        play=turn,
        stops=[kit.Stop(turn, k, instead=fold + 1)],
    )
