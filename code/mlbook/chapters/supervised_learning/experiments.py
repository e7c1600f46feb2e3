"""Experiments for the chapter on supervised learning."""

from typing import Any

import altair as alt
import numpy as np

from mlbook._checks import Array
from mlbook.chapters.supervised_learning.runs import distance_models, guess_car_model
from mlbook.datasets import car_photographs, used_cars
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style


@experiment
def value_a_car(phi: Array | None = None) -> alt.ConcatChart:
    """Describe a car, and see how the trained model arrives at its value."""
    base, per_year, per_mile = (guess_car_model()[0] if phi is None else phi).tolist()
    cars, _ = used_cars()
    age = kit.slider("age", "Age x₁ (years)", 0, 25, step=1, value=5)
    miles = kit.slider("miles", "Mileage x₂ (thousand miles)", 0, 250, step=5, value=60)
    aged = base + per_year * age
    value = kit.formula("valuation", aged + per_mile * miles)

    ends, levels = np.array([0, 250]), [20_000, 10_000, 0]
    ages = [(level - base - per_mile * ends) / per_year for level in levels]
    columns = np.arange(4)
    terms = [base, per_year * age, per_mile * miles, value]
    starts, stops = [0, base, aged, 0], [base, aged, value, value]
    return kit.assemble(
        kit.panel(
            "Your car among the training cars",
            *[kit.cropped(kit.lines(x, ends, width=1.2, dashed=True)) for x in ages],
            kit.labels([x[0] for x in ages], 0, ["$20,000", "$10,000", "$0"], dy=10),
            kit.points(cars[:, 0], cars[:, 1], size=22),
            kit.handles(age, miles),
            x=Axis("Age x₁ (years)", 0, 25),
            y=Axis("Mileage x₂ (thousand miles)", -30, 250),
        ),
        kit.panel(
            "The sum that values it",
            kit.segments(-0.6, 0, 3.6, 0),
            kit.boxes(
                columns - 0.35,
                starts,
                columns + 0.35,
                stops,
                [style.GREY, style.SKY, style.SKY, style.MODEL],
            ),
            kit.labels(
                columns,
                [base, base, aged, alt.expr.max(value, 0)],
                [alt.expr.format(term, "$,.0f") for term in terms],
                size=11,
                dy=-8,
            ),
            x=Axis(None, -0.6, 3.6, ticks=dict(enumerate(["φ₀", "φ₁x₁", "φ₂x₂", "y"]))),
            y=Axis("Dollars", -15_000, 30_000),
            width=250,
        ),
        controls=[age, miles],
        readouts=[Readout("Value y ($)", value, ",.0f")],
        uses=[value],
        drags=[Drag(panel=0, x=age, y=miles)],
    )


@experiment
def knowledge_or_data() -> alt.ConcatChart:
    """Set a model that knows optics against a flexible one, as the data grow."""
    sizes = [6, 8, 10, 15, 20, 30, 50, 100, 200]
    n = kit.choice("n", "Photographs I", sizes, value=8)
    sample = kit.slider("sample", "Sample number", 1, 8, step=1, value=1)
    x = np.linspace(40, 215, 71)
    new_width, new_distance = car_photographs(2000, seed=1000)

    def fit(n: int, sample: int) -> dict[str, Any]:
        width, distance = car_photographs(n, seed=sample - 1)
        curve, phi = distance_models(n, seed=sample - 1)
        return {
            "x": width,
            "y": distance,
            "curve": curve.predict(x).clip(-100, 200),
            "phi": phi,
            "flexible": np.abs(curve.predict(new_width) - new_distance).mean(),
            "optics": np.abs(phi / new_width - new_distance).mean(),
        }

    def race(sample: int) -> dict[str, Any]:
        fits = [fit(size, sample) for size in sizes]
        return {key: [f[key] for f in fits] for key in ("flexible", "optics")}

    fitted = kit.precompute("fitted", fit, n, sample)
    misses = kit.precompute("misses", race, sample)
    legend = {"Discriminative": style.MODEL, "Generative": style.BEST}
    return kit.assemble(
        kit.panel(
            "Both models, and their data",
            kit.points(fitted["x"], fitted["y"], size=30),
            kit.cropped(kit.lines(x, fitted["curve"])),
            kit.lines(x, fitted["phi"] / alt.datum.x, style.BEST, dashed=True),
            x=Axis("Width x (pixels)", 30, 220),
            y=Axis("Distance y (m)", 0, 50),
            legend=legend,
        ),
        kit.panel(
            "On photographs they never saw",
            kit.rules(x=n, color=style.ACCENT),
            kit.lines(sizes, misses["flexible"]),
            kit.lines(sizes, misses["optics"], style.BEST, dashed=True),
            kit.points(
                n, [fitted["flexible"], fitted["optics"]], [*legend.values()], 80
            ),
            x=Axis("Photographs I", 5, 240, log=True, ticks=[6, 10, 20, 50, 100, 200]),
            y=Axis(
                "Average miss (m)",
                0.3,
                100,
                log=True,
                ticks=[1, 10, 100, 1e3, 1e4, 1e5],
            ),
        ),
        controls=[n, sample],
        readouts=[
            Readout("Discriminative miss (m)", fitted["flexible"], ",.2f"),
            Readout("Generative miss (m)", fitted["optics"], ",.2f"),
        ],
        uses=[fitted, misses],
        play=n,
    )
