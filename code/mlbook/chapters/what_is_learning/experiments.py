"""Experiments for the chapter that asks what learning is."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.what_is_learning.runs import (
    CHANCES,
    FLAVOURS,
    RATES,
    THRESHOLDS,
    stack_heights,
    van_averages,
)
from mlbook.datasets import emails
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models import threshold_loss

CUSTOMERS, VANS = 500, 1000


@experiment
def train_a_filter() -> alt.ConcatChart:
    """Train a spam filter by hand, and then change what its loss cares about."""
    capitals, is_spam = emails()
    phi = kit.slider("phi", "Threshold φ (%)", 0, 40, step=1, value=12)
    cost = kit.choice("cost", "Cost of losing a real email", [1, 2, 3, 5, 10, 20])

    def mistakes(phi: float) -> dict[str, Any]:
        flagged = capitals > phi
        return {"missed": sum(is_spam & ~flagged), "lost": sum(~is_spam & flagged)}

    def all_losses(cost: float) -> dict[str, Any]:
        return {"L": [threshold_loss(t, capitals, is_spam, cost) for t in THRESHOLDS]}

    counts = kit.precompute("counts", mistakes, phi)
    losses = kit.precompute("losses", all_losses, cost)
    loss = kit.at(losses["L"], phi)
    spam, real = capitals[is_spam], capitals[~is_spam]
    passed = alt.expr.if_(alt.datum.x > phi, style.DATA, style.ERROR)
    flagged = alt.expr.if_(alt.datum.x > phi, style.ERROR, style.DATA)
    return kit.assemble(
        kit.panel(
            "Shaded emails are flagged",
            kit.boxes(phi + 0.5, -18, 41, 12, style.PALE),
            kit.points(spam, stack_heights(spam), passed, 36, "triangle-up"),
            kit.points(real, -stack_heights(real), flagged, 30),
            kit.rules(x=phi + 0.5, color=style.MODEL, width=2.4),
            kit.handles(phi + 0.5, 10.5),
            x=Axis("Capital letters x (%)", -1, 41),
            y=Axis(None, -18, 12, ticks={5: "Spam", -8: "Real"}),
            legend={"Correct": style.DATA, "Mistake": style.ERROR},
        ),
        kit.panel(
            "The loss of every threshold",
            kit.lines(THRESHOLDS, losses["L"]),
            kit.handles(phi, loss),
            x=Axis("Threshold φ (%)", -1, 41),
            y=Axis(
                "Loss (uneven scale)",
                10,
                3000,
                log=True,
                ticks=[10, 30, 100, 300, 1000],
            ),
        ),
        controls=[phi, cost],
        readouts=[
            Readout("Spam let through", counts["missed"], "d"),
            Readout("Real emails lost", counts["lost"], "d"),
            Readout("Loss", loss, ",d"),
        ],
        uses=[counts, losses],
        drags=[
            Drag(panel=0, x=phi, y=10.5, sets=[(phi, kit.POINTER_X - 0.5)]),
            Drag(panel=1, x=phi, y=loss),
        ],
    )


@experiment
def explore_or_exploit() -> alt.ConcatChart:
    """Find out how much exploring pays, and how that depends on the time left."""
    rate = kit.choice("rate", "Exploration rate", RATES, value=0.4)
    served = kit.slider("served", "Customers", 10, CUSTOMERS, step=10, value=CUSTOMERS)
    sales, shares = van_averages(CUSTOMERS, VANS)
    moments = np.array([1, 3, 6, *range(10, CUSTOMERS + 1, 10)])

    def offers(r: float) -> dict[str, Any]:
        return {
            f: share[moments - 1] for f, share in zip(FLAVOURS, shares[r], strict=True)
        }

    def takings(n: int) -> dict[str, Any]:
        return {"sales": [sales[r][:n].mean() for r in RATES]}

    offered = kit.precompute("offered", offers, rate, digits=3)
    sold = kit.precompute("sold", takings, served, digits=5)
    ours = kit.at(sold["sales"], alt.expr.indexof(RATES, rate))
    last_mango = alt.expr.min(kit.at(offered["Mango"], len(moments) - 1), 90)
    colours = dict(zip(FLAVOURS, style.SERIES, strict=False))
    return kit.assemble(
        kit.panel(
            f"What {VANS:,} vans offer",
            *[
                kit.lines(moments, offered[name], colour, dashed=name == FLAVOURS[0])
                for name, colour in colours.items()
            ],
            kit.labels(CUSTOMERS, last_mango, "Mango", align="right", dy=-12),
            kit.boxes(served, 0, CUSTOMERS, 100, style.PALE, opacity=0.85),
            x=Axis("Customer", 0, CUSTOMERS),
            y=Axis("Share of vans (%)", 0, 100),
            legend=colours,
        ),
        kit.panel(
            "What each rate has earned",
            kit.segments(0, 100 * max(CHANCES), 1, 100 * max(CHANCES), dashed=True),
            kit.labels(1, 100 * max(CHANCES), "always mango", align="right", dy=-9),
            kit.lines(RATES, sold["sales"], style.INK),
            kit.points(rate, ours, style.ACCENT, size=170),
            x=Axis("Exploration rate", -0.03, 1.03),
            y=Axis("Sales per 100 customers", 37, 63),
        ),
        controls=[rate, served],
        readouts=[Readout("Sales per 100 customers", ours, ".1f")],
        uses=[offered, sold],
        play=served,
    )
