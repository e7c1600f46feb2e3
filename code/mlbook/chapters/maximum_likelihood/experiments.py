"""Experiments for the chapter on maximum likelihood."""

import math
from functools import reduce
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.maximum_likelihood.runs import OUTLIER, least_absolute_line
from mlbook.datasets import twelve_points
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import live_loss
from mlbook.figures import style

ROOT_TWO_PI = math.sqrt(2 * math.pi)


@experiment
def likelihood_of_a_line() -> alt.ConcatChart:
    """Move a line and widen its noise, and see how likely the data become."""
    x, y = twelve_points()
    b = kit.slider("b", "Intercept b", 0, 2, step=0.01, value=1.1)
    w = kit.slider("w", "Slope w", -0.5, 1, step=0.01, value=0.1)
    sigma = kit.slider("sigma", "Noise σ", 0.05, 0.6, step=0.01, value=0.2)
    squares = kit.formula("squares", live_loss(b, w))
    total = -squares / (2 * sigma**2) - len(x) * alt.expr.log(sigma * ROOT_TWO_PI)

    def bell(r: Any) -> Any:
        return alt.expr.exp(-((r / sigma) ** 2) / 2) / (sigma * ROOT_TWO_PI)

    height = b + w * alt.datum.x
    corners, sides = [0, 2, 2, 0], [1, 1, -1, -1]
    bands = [
        kit.polygons(
            corners,
            height + k * sigma * alt.datum.side,
            style.SKY,
            opacity=0.22,
            side=sides,
        )
        for k in (1, 2)
    ]
    residuals = [b + w * xi - yi for xi, yi in zip(x.tolist(), y.tolist(), strict=True)]
    reach = alt.expr.ceil(reduce(alt.expr.max, map(abs, residuals)))  # of the bell
    return kit.assemble(
        kit.panel(
            "The line, with bands of σ and 2σ",
            *map(kit.cropped, bands),
            kit.lines([0, 2], height),
            kit.points(x, y),
            kit.handles([0, 2], height),
            x=Axis("Input x", -0.1, 2.1),
            y=Axis("Output y", 0, 2.4),
        ),
        kit.panel(
            "The density of each residual",
            kit.lines(
                reach * alt.datum.t, bell(alt.datum.x), t=np.linspace(-1, 1, 301)
            ),
            kit.segments(residuals, 0, residuals, bell(alt.datum.x), style.ACCENT),
            kit.points(residuals, bell(alt.datum.x), size=30),
            x=Axis("Residual r", -reach, reach),
            y=Axis("Density", 0, alt.expr.max(3.5, 1.05 * bell(0))),
        ),
        controls=[b, w, sigma],
        readouts=[
            Readout("Log-likelihood", total),
            Readout("Mean squared error", squares / len(x), ".4f"),
        ],
        uses=[squares],
        drags=[
            Drag(panel=0, x=0, y=b),
            Drag(panel=0, x=2, y=b + 2 * w, sets=[(w, (kit.POINTER_Y - b) / 2)]),
        ],
    )


@experiment
def drag_an_outlier() -> alt.ConcatChart:
    """Drag one point, and see how far two kinds of fit follow it."""
    x, y = (values[:-1] for values in twelve_points())
    u = kit.slider("u", "The point's input x", 0, 4, step=0.1, value=OUTLIER[0])
    v = kit.slider("v", "The point's output y", -1, 3, step=0.1, value=OUTLIER[1])

    # The closed form, written as the sums over eleven points plus the twelfth's part.
    n, du, dv = len(x) + 1, u - float(x.mean()), v - float(y.mean())
    dx, dy = x - x.mean(), y - y.mean()
    pull = (n - 1) / n * du
    w = kit.formula("w", (float(dx @ dy) + pull * dv) / (float(dx @ dx) + pull * du))
    b = kit.formula("b", float(y.mean()) + dv / n - w * (float(x.mean()) + du / n))
    xs, ys = [*x.tolist(), u], [*y.tolist(), v]
    squares = [(b + w * xi - yi) ** 2 for xi, yi in zip(xs, ys, strict=True)]
    total = kit.formula("total", sum(squares))

    def fit(u: float, v: float) -> dict[str, Any]:
        intercept, slope = least_absolute_line(np.append(x, u), np.append(y, v))
        return {"b": intercept, "w": slope}

    robust = kit.precompute("robust", fit, u, v)
    robust_height = robust["b"] + robust["w"] * alt.datum.x
    order = np.arange(1, n + 1)
    colours = [style.GREY] * (n - 1) + [style.ACCENT]
    shares = [square / total for square in squares]
    return kit.assemble(
        kit.panel(
            "Two best lines",
            kit.segments(u, v, u, b + w * u, style.ERROR, dashed=True),
            kit.cropped(kit.lines([0, 4], robust_height, style.BEST, dashed=True)),
            kit.cropped(kit.lines([0, 4], b + w * alt.datum.x)),
            kit.points(x, y),
            kit.handles(u, v),
            x=Axis("Input x", -0.15, 4.15),
            y=Axis("Output y", -1.15, 3.15),
            legend={"Squared": style.MODEL, "Absolute": style.BEST},
        ),
        kit.panel(
            "Who pays the squared error",
            kit.boxes(order - 0.4, 0, order + 0.4, shares, colours),
            x=Axis("Point (the stray one is last)", 0.4, n + 0.6, ticks=[1, 4, 8, n]),
            y=Axis("Share of the loss", 0, 1, format=".0%"),
        ),
        controls=[u, v],
        readouts=[
            Readout("Slope, squared error", w),
            Readout("Slope, absolute error", robust["w"]),
            Readout("The point's share", shares[-1], ".0%"),
        ],
        uses=[w, b, total, robust],
        drags=[Drag(panel=0, x=u, y=v)],
    )
