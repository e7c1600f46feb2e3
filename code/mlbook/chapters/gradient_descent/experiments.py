"""Experiments for the chapter on gradient descent."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.gradient_descent.runs import (
    excess_loss,
    many_points,
    minibatch_path,
)
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models import best_line
from mlbook.training import least_squares_hessian

GENTLE, STEPS = 4, 40  # the smaller curvature, as on the twelve points' loss
RATES = (0.002, 0.005, 0.009, 0.011, 0.015, 0.019, 0.021, 0.03, 0.037, 0.039, 0.041)
FAST_RATES = (0.05, 0.08, 0.095, 0.105, 0.15, 0.2, 0.25, 0.3)
LOSS_TICKS = {1e-4: "≤ 10⁻⁴", 0.01: "0.01", 1: "1", 100: "100", 1e4: "≥ 10⁴"}
EPOCHS = 4
TURN = np.linspace(0, 2 * np.pi, 61)


@experiment
def rate_and_conditioning() -> alt.ConcatChart:
    """Narrow a valley, and look for a learning rate that still gets down it."""
    rate = kit.choice("rate", "Learning rate ε", RATES + FAST_RATES, value=0.037)
    kappa = kit.choice("kappa", "Condition number κ", [1, 2, 5, 12.5, 25, 50], 12.5)
    u0 = kit.slider("u0", "Start, along", -1, 1, step=0.05, value=-0.9)
    v0 = kit.slider("v0", "Start, across", -0.8, 0.8, step=0.05, value=0.3)
    step = kit.slider("step", "Step", 0, STEPS, step=1, value=20)
    along, across = 1 - rate * GENTLE, 1 - rate * GENTLE * kappa

    def loss(t: Any) -> Any:
        return GENTLE / 2 * ((u0 * along**t) ** 2 + kappa * (v0 * across**t) ** 2)

    def place(t: Any) -> tuple[Any, Any]:  # kept near enough for a browser to draw
        return u0 * along**t, alt.expr.clamp(v0 * across**t, -50, 50)

    def height(t: Any) -> Any:
        return alt.expr.clamp(loss(t), 1e-4, 1e4)  # off the scale: held at its edge

    x = Axis("Error along the valley", -1.1, 1.1)
    y = Axis("Error across the valley", -0.94, 0.94)
    so_far, t = kit.upto(list(range(STEPS + 1)), step), alt.datum.i
    rings = [
        kit.lines(
            radius * np.cos(TURN),
            radius * alt.datum.sine / alt.expr.sqrt(kappa),
            style.SKY,
            width=1,
            sine=np.sin(TURN),
        )
        for radius in (0.25, 0.5, 1, 1.5, 2, 3, 4, 5)
    ]
    return kit.assemble(
        kit.panel(
            "The path",
            *map(kit.cropped, rings),
            kit.points(0, 0, style.BEST, size=110, shape="diamond"),
            kit.cropped(kit.lines(*place(t), style.ACCENT, width=1.5, taken=so_far)),
            kit.cropped(kit.points(*place(t), style.ACCENT, size=20, taken=so_far)),
            kit.handles(u0, v0),
            kit.pinned(kit.points(*place(step), style.MODEL, size=70), x, y),
            x=x,
            y=y,
        ),
        kit.panel(
            "The loss",
            kit.lines(range(STEPS + 1), height(t), style.GREY, width=1, dashed=True),
            kit.lines(so_far, height(t)),
            kit.points(step, height(step), style.MODEL, size=70),
            x=Axis("Step", 0, STEPS),
            y=Axis("Loss above the minimum", 5e-5, 2e4, True, LOSS_TICKS),
        ),
        controls=[rate, kappa, u0, v0, step],
        readouts=[
            Readout("Factor along", along, ".3f"),
            Readout("Factor across", across, ".3f"),
            Readout("Diverges above ε", 2 / (GENTLE * kappa), ".3f"),
            Readout("Loss", loss(step), ".3g"),
        ],
        play=step,
        drags=[Drag(panel=0, x=u0, y=v0)],
    )


@experiment
def batch_size() -> alt.ConcatChart:
    """Spend the same work on a few careful steps, or on many noisy ones."""
    x, y = many_points()
    work = EPOCHS * len(x)
    size = kit.choice("batch", "Batch size", [1, 4, 16, 64, 256], value=16)
    rate = kit.choice("rate", "Learning rate ε", [0.01, 0.03, 0.1, 0.2], value=0.1)
    seen = kit.slider("seen", "Examples read", 0, work, step=16, value=work)

    def run(size: int, rate: float) -> dict[str, Any]:
        path = minibatch_path(x, y, size, rate, EPOCHS)
        return {"b": path[:, 0], "w": path[:, 1], "excess": excess_loss(path, x, y)}

    path = kit.precompute("path", run, size, rate)
    steps = kit.formula("steps", alt.expr.floor(seen / size))
    b, w, excess = (kit.upto(path[key], steps) for key in ("b", "w", "excess"))
    now = {key: kit.at(path[key], steps) for key in ("b", "w", "excess")}

    best = best_line(x, y)
    curvatures, directions = np.linalg.eigh(least_squares_hessian(x) / len(x))
    circle = np.column_stack([np.cos(TURN), np.sin(TURN)])
    rings = [
        best + (circle * np.sqrt(2 * level / curvatures)) @ directions.T
        for level in (0.01, 0.05, 0.15, 0.4, 0.8, 1.5, 2.5)
    ]
    return kit.assemble(
        kit.panel(
            "The path",
            *(
                kit.cropped(kit.lines(x, y, style.SKY, 1))
                for x, y in map(np.transpose, rings)
            ),
            kit.lines(b, w, style.ACCENT, width=1.3),
            kit.points(best[0], best[1], style.BEST, size=110, shape="diamond"),
            kit.points(now["b"], now["w"], style.MODEL, size=70),
            x=Axis("Intercept φ₀", 0.2, 1.9),
            y=Axis("Slope φ₁", -0.6, 1.1),
            width=250,
        ),
        kit.panel(
            "The loss on all the data",
            kit.lines(alt.datum.i * size, excess, width=1.3),
            kit.points(steps * size, now["excess"], style.MODEL, size=70),
            x=Axis("Examples read", 0, work, ticks=range(0, work + 1, len(x))),
            y=Axis("Loss above the minimum", 1e-5, 3, True, [1e-6, 1e-4, 0.01, 1]),
            width=250,
        ),
        controls=[size, rate, seen],
        readouts=[
            Readout("Steps taken", steps, ",d"),
            Readout("Loss above the minimum", now["excess"], ".4f"),
        ],
        uses=[path, steps],
        play=seen,
    )
