"""Experiments for the chapter on classification."""

from typing import Any

import altair as alt
import numpy as np

from mlbook._checks import Array
from mlbook.chapters.classification.runs import (
    KS,
    MOON_BOX,
    SEEDS,
    TUMOURS,
    mistakes_by_k,
    poll,
    two_features,
)
from mlbook.datasets import moons
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import class_points
from mlbook.figures import style

TINTS = ("#c9e2f1", "#f7f7f7", "#fbe7bd")
ROWS, COLUMNS = 24, 36  # of the map of regions, which is redrawn at every move


def _pairs(first: Array, second: Array) -> Array:
    """Every pair of values, the first changing fastest: shape (pairs, 2)."""
    return np.stack(np.meshgrid(first, second), axis=-1).reshape(-1, 2)


@experiment
def choose_neighbors() -> alt.ConcatChart:
    """Change the number of neighbours, and watch the regions and the mistakes."""
    rank = kit.choice("neighbors", "Neighbours K", KS, value=1)
    sample = kit.choice("sample", "Training set", list(SEEDS))
    x1 = kit.slider("x1", "Query x₁", -2, 2, step=0.2, value=0.8)
    x2 = kit.slider("x2", "Query x₂", -1.2, 1.2, step=0.2, value=-1.2)
    queries = _pairs(np.linspace(-2, 2, 21), np.linspace(-1.2, 1.2, 13))
    across = np.linspace(*MOON_BOX[:2], 2 * COLUMNS + 1)[1::2]  # the cells' centres
    cells = _pairs(across, np.linspace(*MOON_BOX[2:], 2 * ROWS + 1)[1::2])
    validation = moons(1000, seed=1)

    polls = {name: poll(name, queries, cells) for name in SEEDS}

    def mistakes(name: str) -> dict[str, Any]:
        X, y = moons(seed=SEEDS[name])
        return {
            "training": mistakes_by_k(X, y, X, y),
            "validation": mistakes_by_k(X, y, *validation),
            "classes": [X[y == 0].T, X[y == 1].T],
        }

    def votes(name: str, K: int) -> dict[str, Any]:
        distances, at_queries, at_cells = polls[name]
        return {
            "regions": (at_cells[:, :K].mean(axis=1) > 0.5).astype(int),
            "reach": distances[:, K - 1].round(2),
            "ones": at_queries[:, :K].sum(axis=1),
        }

    data = kit.precompute("sets", mistakes, sample)
    fit = kit.precompute("fit", votes, sample, rank)
    query = alt.expr.round((x2 + 1.2) * 5) * 21 + alt.expr.round((x1 + 2) * 5)
    reach, ones = kit.at(fit["reach"], query), kit.at(fit["ones"], query)
    place = kit.expression(f"indexof({list(KS)}, neighbors)")
    errors = [kit.at(data[name], place) for name in ("training", "validation")]
    tally = kit.expression(f"join({kit.to_vega([rank - ones, ones])}, ' to ')")
    circle = kit.lines(
        x1 + reach * alt.expr.cos(alt.datum.turn),
        x2 + reach * alt.expr.sin(alt.datum.turn),
        style.INK,
        width=1.2,
        turn=np.linspace(0, 2 * np.pi, 49),
    )
    return kit.assemble(
        kit.panel(
            "Regions, and one query's voters",
            kit.heatmap(
                fit["regions"],
                (ROWS, COLUMNS),
                MOON_BOX[:2],
                MOON_BOX[2:],
                (0, 1),
                TINTS,
            ),
            *(
                class_points(
                    kit.at(data["classes"], k, 0), kit.at(data["classes"], k, 1), k
                )
                for k in (0, 1)
            ),
            kit.cropped(circle),
            kit.points(x1, x2, style.INK, size=70, shape="cross"),
            x=Axis("x₁", *MOON_BOX[:2]),
            y=Axis("x₂", *MOON_BOX[2:]),
            legend={"Class 0": style.SERIES[0], "Class 1": style.SERIES[1]},
            width=300,
            height=200,
            keep_shape=True,
        ),
        kit.panel(
            "Mistakes against K",
            kit.rules(x=rank, color=style.ACCENT),
            kit.lines(KS, data["training"], dashed=True),
            kit.lines(KS, data["validation"], style.HELD_OUT),
            kit.points(rank, errors, [style.MODEL, style.HELD_OUT], size=70),
            x=Axis("Neighbours K", 0.85, 135, log=True, ticks=[1, 3, 9, 30, 95]),
            y=Axis("Mistakes", -0.01, 0.4, format=".0%"),
            legend={"Training": style.MODEL, "Validation": style.HELD_OUT},
            width=230,
            height=200,
        ),
        controls=[rank, sample, x1, x2],
        readouts=[
            Readout("Training mistakes", errors[0], ".1%"),
            Readout("Validation mistakes", errors[1], ".1%"),
            Readout("Votes, class 0 to class 1", tally, None),
        ],
        uses=[data, fit],
        drags=[Drag(panel=0, x=x1, y=x2)],
    )


def _loss(margin: Any) -> Any:
    """One example's cross-entropy, given its logit signed towards its own class."""
    return alt.expr.log(1 + alt.expr.exp(-margin))


@experiment
def steer_the_boundary() -> alt.ConcatChart:
    """Set logistic regression's weights by hand, and watch the boundary and loss."""
    X, y = (values[:TUMOURS] for values in two_features())
    w1 = kit.slider("w1", "Weight w₁ (radius)", -4, 4, step=0.1, value=1)
    w2 = kit.slider("w2", "Weight w₂ (texture)", -4, 4, step=0.1, value=1)
    b = kit.slider("b", "Bias b", -4, 4, step=0.1, value=0)
    scale = kit.choice("gain", "Multiply all three by", [0.1, 0.5, 1, 2, 3, 5, 10], 1)

    def logit(x1: Any, x2: Any) -> Any:
        return scale * (w1 * x1 + w2 * x2 + b)

    examples = list(zip(X.round(6).tolist(), y.tolist(), strict=True))
    loss = sum(_loss((2 * label - 1) * logit(*x)) for x, label in examples) / TUMOURS
    wrong = sum(alt.expr.if_(logit(*x) > 0, 1 - k, k) for x, k in examples)
    # The boundary passes through -b w / |w|², at right angles to w.
    square = w1 * w1 + w2 * w2 + 1e-12
    ends = (
        [(-b * w1 - t * w2) / square for t in (-99, 99)],
        [(-b * w2 + t * w1) / square for t in (-99, 99)],
    )
    probability = 1 / (1 + alt.expr.exp(-logit(alt.datum.u, alt.datum.v)))
    z, on_curves = np.linspace(-10, 10, 81), []
    for k, sign in enumerate((-1, 1)):
        shown = alt.expr.clamp(logit(alt.datum.x1, alt.datum.x2), -10, 10)
        on_curves += [
            kit.lines(z, _loss(sign * alt.datum.x), style.SERIES[k], width=1),
            class_points(
                shown,
                _loss(sign * alt.datum.x),
                k,
                45,
                x1=X[y == k, 0],
                x2=X[y == k, 1],
            ),
        ]
    return kit.assemble(
        kit.panel(
            "Probability, and the boundary",
            kit.heatmap(probability, (32, 32), (-3.5, 4), (-2.5, 5), (0, 1), TINTS),
            *(class_points(X[y == k, 0], X[y == k, 1], k, 38) for k in (0, 1)),
            kit.cropped(kit.lines(*ends, style.INK)),
            x=Axis("Radius x₁", -3.5, 4),
            y=Axis("Texture x₂", -2.5, 5),
            legend={
                "Benign": style.SERIES[0],
                "Malignant": style.SERIES[1],
            },
            width=250,
            height=250,
        ),
        kit.panel(
            "What each tumour costs",
            kit.rules(x=0, color=style.INK),
            *on_curves,
            x=Axis("Logit z (held within ±10)", -10.5, 10.5),
            y=Axis("Loss", -0.4, 10.5),
            height=250,
        ),
        controls=[w1, w2, b, scale],
        readouts=[
            Readout("Cross-entropy L", loss, ".3f"),
            Readout("Mistakes", wrong, "d"),
        ],
    )
