"""Experiments for the chapter on probability."""

import math
from typing import Any

import altair as alt
import numpy as np

from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style

SIDE = 50  # the crowd stands in a square
LOW, HIGH = 19, 21  # the readings that count as accurate
ROOT_TWO_PI = math.sqrt(2 * math.pi)


def _people(start: Any, stop: Any, colour: str, shape: str, size: int) -> alt.Chart:
    """Members `start` to `stop` of the crowd, who fill it in reading order."""
    who = kit.expression(f"sequence({kit.to_vega(start)}, {kit.to_vega(stop)})")
    place = start + alt.datum.i
    x, y = place % SIDE, -alt.expr.floor(place / SIDE)
    return kit.points(x, y, colour, size, shape, who=who)


@experiment
def screen_a_crowd() -> alt.ConcatChart:
    """Screen a crowd, and see who is among those that test positive."""
    priors = [0.04, 0.2, 0.4, 1, 2, 4, 10, 20, 50]
    prior = kit.choice("prior", "Prior (%)", priors, value=0.4)
    sensitivity = kit.slider("sensitivity", "Sensitivity (%)", 10, 100, 5, value=80)
    false_rates = [0, 0.1, 0.2, 0.4, 1, 2, 5, 10, 20, 50]
    false_rate = kit.choice("false_rate", "False positive rate (%)", false_rates, 10)

    true_share = prior / 100 * sensitivity / 100
    false_share = (1 - prior / 100) * false_rate / 100
    posterior = kit.formula("posterior", true_share / (true_share + false_share))
    ill = kit.formula("ill", alt.expr.round(SIDE**2 * prior / 100))
    caught = kit.formula("caught", alt.expr.round(SIDE**2 * true_share))
    alarmed = kit.formula("alarmed", alt.expr.round(SIDE**2 * false_share))
    gaps = np.arange(SIDE - 1) + 0.5
    rows, shares = np.array([1.2, 0]), [sensitivity, 100 * posterior]
    return kit.assemble(
        kit.panel(
            f"A crowd of {SIDE**2:,} women",
            kit.boxes(-0.5, 0.5, SIDE - 0.5, 0.5 - SIDE, style.PALE),
            kit.rules(x=gaps, color="white", width=1),  # far quicker than 2,500 dots
            kit.rules(y=-gaps, color="white", width=1),
            _people(ill, ill + alarmed, style.ERROR, "circle", 14),
            _people(0, caught, style.BEST, "square", 26),
            _people(caught, ill, style.INK, "square", 26),
            x=Axis(None, -1, SIDE, ticks=[]),
            y=Axis(None, -SIDE, 1, ticks=[]),
            legend={
                "Cancer, positive": style.BEST,
                "Cancer, negative": style.INK,
                "Healthy, positive": style.ERROR,
                "Healthy, negative": style.PALE,
            },
            width=280,
            height=280,
            min_height=210,
            keep_shape=True,
        ),
        kit.panel(
            "Two different questions",
            kit.boxes(0, rows, 100, rows + 0.5, [style.INK, style.ERROR]),
            kit.boxes(0, rows, shares, rows + 0.5, style.BEST),
            kit.segments(shares, rows, shares, rows + 0.5, "white", 2),  # for greyscale
            kit.labels(
                0,
                rows + 0.68,
                [
                    "Of those with cancer, who is positive?",
                    "Of those positive, who has cancer?",
                ],
                align="left",
            ),
            x=Axis("Share (%)", 0, 100),
            y=Axis(None, -0.25, 2.3, ticks=[]),
            min_height=90,
        ),
        controls=[prior, sensitivity, false_rate],
        readouts=[
            Readout("Cancer and positive", SIDE**2 * true_share, ",.1f"),
            Readout("Healthy and positive", SIDE**2 * false_share, ",.1f"),
            Readout("Posterior", posterior, ".1%"),
        ],
        uses=[posterior, ill, caught, alarmed],
    )


@experiment
def shape_the_bell() -> alt.ConcatChart:
    """Move and stretch a normal distribution, beside readings drawn from it."""
    mean = kit.slider("mu", "Mean μ (°C)", 16, 24, step=0.1, value=20)
    std = kit.slider("sigma", "Standard deviation σ (°C)", 0.3, 3, step=0.05, value=1)
    peak = 1 / (std * ROOT_TWO_PI)
    density = peak * alt.expr.exp(-(((alt.datum.x - mean) / std) ** 2) / 2)
    below = [alt.expr.cumulativeNormal(end, mean, std) for end in (LOW, HIGH)]
    band = np.linspace(LOW, HIGH, 41)
    under = np.array([0, *np.ones_like(band), 0])  # the shape's two feet stay at 0
    draws = np.random.default_rng(0).standard_normal(200)
    inside = (alt.datum.x >= LOW) & (alt.datum.x <= HIGH)
    reading = Axis("Reading x (°C)", 14, 26)
    std_for_peak = 1 / (ROOT_TWO_PI * alt.expr.max(kit.POINTER_Y, 0.01))
    return kit.assemble(
        kit.panel(
            "The density",
            kit.polygons(
                [LOW, *band, HIGH], alt.datum.up * density, style.SKY, up=under
            ),
            kit.lines(np.linspace(14, 26, 241), density),
            kit.handles(mean, peak),
            x=reading,
            y=Axis("Density (per °C)", 0, 1.4),
        ),
        kit.panel(
            f"{len(draws)} readings drawn from it",
            kit.boxes(LOW, 0, HIGH, len(draws) + 1, style.SKY, opacity=0.5),
            kit.points(
                mean + std * alt.datum.z,
                np.arange(len(draws)) + 1,
                alt.expr.if_(inside, style.DATA, style.GREY),
                size=18,
                z=draws,
            ),
            x=reading,
            y=Axis("Reading number", 0, len(draws) + 1),
        ),
        controls=[mean, std],
        readouts=[
            Readout("Peak density", peak),
            Readout(f"p({LOW} < x < {HIGH})", below[1] - below[0], ".3f"),
        ],
        drags=[Drag(0, mean, peak, sets=[(mean, kit.POINTER_X), (std, std_for_peak)])],
    )
