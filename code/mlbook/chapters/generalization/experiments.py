"""Experiments for the chapter on generalization."""

from collections.abc import Callable
from functools import cache
from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.generalization.runs import DEGREES, fit_and_judge
from mlbook.datasets import thermometer_readings, true_temperature
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style

HOURS = np.linspace(0, 24, 145)


def _fit_and_losses(
    degree: alt.Parameter,
    others: list[alt.Parameter],
    data: Callable[..., tuple[int, float, int]],
    limits: tuple[float, float],
) -> alt.ConcatChart:
    """A fit beside every degree's losses. `data` maps `others` to (n, noise, seed)."""
    judge = cache(fit_and_judge)

    def fit(degree: int, *values: Any) -> dict[str, Any]:
        model, training, test = judge(degree, *data(*values))
        curve = model.predict(HOURS).clip(-99, 99).round(2)
        return {"curve": curve, "training": training, "test": test}

    def survey(*values: Any) -> dict[str, Any]:
        x, y = thermometer_readings(*data(*values))
        losses = np.array([judge(d, *data(*values))[1:] for d in DEGREES])
        training, test = losses.clip(*limits).T  # off the scale: held at its edge
        return {"x": x, "y": y, "training": training, "test": test}

    fitted = kit.precompute("fitted", fit, degree, *others)
    sampled = kit.precompute("sampled", survey, *others)
    both = [kit.at(sampled[key], degree) for key in ("test", "training")]
    low, high = limits
    ticks = {t: f"{t:g}" for t in (0.01, 0.1, 1, 10, 100) if low < t < high}
    ticks |= {low: f"≤ {low:g}", high: f"≥ {high:,g}"}
    return kit.assemble(
        kit.panel(
            "The fitted curve",
            kit.lines(HOURS, true_temperature(HOURS), style.GREY, 1.5, dashed=True),
            kit.points(sampled["x"], sampled["y"], size=26),
            kit.cropped(kit.lines(HOURS, fitted["curve"])),
            x=Axis("Hour x", 0, 24, ticks=range(0, 25, 6)),
            y=Axis("Temperature y (°C)", 4, 26),
            legend={"Model": style.MODEL, "Truth": style.GREY},
        ),
        kit.panel(
            "The losses of every degree",
            kit.rules(x=degree, color=style.ACCENT, width=2),
            kit.lines(DEGREES, sampled["test"], style.HELD_OUT, dashed=True),
            kit.lines(DEGREES, sampled["training"]),
            kit.points(degree, both[0], style.HELD_OUT, 130, "triangle-up"),
            kit.points(degree, both[1], style.MODEL, 90),
            x=Axis("Degree", -0.5, 14.5, ticks=DEGREES[::2]),
            y=Axis("Loss per example", low / 1.5, high * 1.5, log=True, ticks=ticks),
            legend={"Training": style.MODEL, "Test": style.HELD_OUT},
            width=250,
        ),
        controls=[degree, *others],
        readouts=[
            Readout("Training loss", fitted["training"], ",.2f"),
            Readout("Test loss", fitted["test"], ",.2f"),
        ],
        uses=[fitted, sampled],
        drags=[Drag(panel=1, x=degree, y=1)],
    )


@experiment
def capacity_and_sample_size() -> alt.ConcatChart:
    """Choose a model's capacity and the size of its training set."""
    degree = kit.slider("degree", "Degree", 0, 14, step=1, value=1)
    n = kit.choice("n", "Readings I", [15, 20, 30, 50, 100, 300])
    sample = kit.slider("sample", "Sample number", 1, 3, step=1, value=1)
    return _fit_and_losses(degree, [n, sample], lambda n, k: (n, 1, k - 1), (0.1, 100))


@experiment
def turn_down_the_noise() -> alt.ConcatChart:
    """Improve the thermometer, and see which kind of failure goes away."""
    degree = kit.slider("degree", "Degree", 0, 14, step=1, value=14)
    levels = [0, 0.01, 0.03, 0.1, 0.3, 1, 2]
    noise = kit.choice("noise", "Thermometer noise (°C)", levels, value=0.3)
    return _fit_and_losses(degree, [noise], lambda noise: (15, noise, 0), (0.001, 1000))
