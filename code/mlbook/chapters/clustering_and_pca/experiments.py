"""Experiments for the chapter on clustering and principal component analysis."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.clustering_and_pca.runs import STEPS, kmeans_film
from mlbook.datasets import five_clouds, tilted_cloud
from mlbook.experiments import kit
from mlbook.experiments.kit import POINTER_X, POINTER_Y, Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models import KMeans


@experiment
def step_kmeans() -> alt.ConcatChart:
    """Run k-means half a round at a time, from several starts."""
    X, _ = five_clouds()
    start = kit.slider("start", "Start number", 0, 9, step=1, value=1)
    init = kit.choice("init", "Starting centres", ["random", "k-means++"])
    step = kit.slider("step", "Step", 0, STEPS, step=1, value=1)

    path = kit.precompute("path", kmeans_film, start, init, digits=5)
    now = kit.formula("moment", alt.expr.min(step, path["last"]))
    c1, c2 = (kit.at(path["centres"], now, axis) for axis in (0, 1))
    labels, losses = kit.at(path["labels"], now), kit.upto(path["losses"], now)
    own, colours = alt.datum.cluster, list(style.SERIES[:5])
    colour, best = kit.at(colours, own), KMeans(5).fit(X).inertia_
    action = alt.expr.if_(now % 2, "moved the centres", "assigned the points")
    steps = kit.upto(list(range(STEPS + 1)), now)
    return kit.assemble(
        kit.panel(
            "Each point, tied to its centre",
            kit.segments(
                X[:, 0],
                X[:, 1],
                kit.at(c1, own),
                kit.at(c2, own),
                colour,
                0.6,
                opacity=0.5,
                cluster=labels,
            ),
            kit.points(X[:, 0], X[:, 1], colour, size=22, cluster=labels),
            kit.points(c1, c2, style.INK, size=150, shape="cross"),
            x=Axis("x₁", -5, 5),
            y=Axis("x₂", -3.5, 3.5),
            width=300,
            height=210,
            keep_shape=True,
        ),
        kit.panel(
            "Distortion so far",
            kit.segments(0, best, STEPS, best, style.BEST, dashed=True),
            kit.labels(STEPS, best, "best known", align="right", dy=10),
            kit.lines(steps, losses),
            kit.points(steps, losses, style.MODEL, size=30),
            x=Axis("Step", -0.5, STEPS),
            y=Axis(
                "Distortion L", 0, alt.expr.max(600, 1.05 * kit.at(path["losses"], 0))
            ),
            width=220,
            height=210,
        ),
        controls=[start, init, step],
        readouts=[
            Readout("Distortion L", kit.at(path["losses"], now), ".1f"),
            Readout(
                "This step",
                alt.expr.if_(now == path["last"], "changed nothing", action),
                None,
            ),
        ],
        uses=[path, now],
        play=step,
        stops=[kit.Stop(step, path["last"])],
    )


@experiment
def turn_the_axis() -> alt.ConcatChart:
    """Turn an axis through a cloud, and watch variance and error trade places."""
    X = tilted_cloud()
    X -= X.mean(axis=0)
    (s11, s12), (_, s22) = np.cov(X.T).tolist()
    angle = kit.slider(
        "angle", "Angle of the axis (degrees)", 0, 180, step=1, value=100
    )

    def direction(degrees: Any) -> tuple[Any, Any]:
        return alt.expr.cos(degrees * (np.pi / 180)), alt.expr.sin(
            degrees * (np.pi / 180)
        )

    def spread(degrees: Any) -> Any:
        """uᵀ S u. The error of one axis is the spread along its perpendicular."""
        u1, u2 = direction(degrees)
        return s11 * u1 * u1 + 2 * s12 * u1 * u2 + s22 * u2 * u2

    u1, u2 = direction(angle)
    z = u1 * alt.datum.a + u2 * alt.datum.b
    variance, error = spread(angle), spread(angle + 90)
    angles = np.arange(0, 181, 3)
    pointed = (alt.expr.atan2(POINTER_Y, POINTER_X) * (180 / np.pi) + 180) % 180
    return kit.assemble(
        kit.panel(
            "The points and their shadows",
            kit.segments(
                X[:, 0], X[:, 1], z * u1, z * u2, style.ERROR, 1, a=X[:, 0], b=X[:, 1]
            ),
            kit.cropped(kit.segments(-6 * u1, -6 * u2, 6 * u1, 6 * u2, style.MODEL)),
            kit.points(z * u1, z * u2, style.MODEL, size=24, a=X[:, 0], b=X[:, 1]),
            kit.points(X[:, 0], X[:, 1], size=24),
            kit.handles(3 * u1, 3 * u2),
            x=Axis("x₁", -4, 4),
            y=Axis("x₂", -3.5, 3.5),
            width=272,
            height=238,
            keep_shape=True,
        ),
        kit.panel(
            "At every angle",
            kit.rules(x=angle, color=style.ACCENT),
            kit.lines(angles, spread(alt.datum.x)),
            kit.lines(angles, spread(alt.datum.x + 90), style.ERROR, dashed=True),
            kit.points(angle, [variance, error], [style.MODEL, style.ERROR], size=80),
            x=Axis("Angle (degrees)", 0, 180, ticks=[0, 45, 90, 135, 180]),
            y=Axis("Variance or error", 0, 3),
            legend={"Variance": style.MODEL, "Error": style.ERROR},
            width=250,
            height=238,
        ),
        controls=[angle],
        readouts=[
            Readout("Variance", variance, ".3f"),
            Readout("Error", error, ".3f"),
            Readout("Their sum", variance + error, ".3f"),
        ],
        drags=[Drag(panel=0, x=3 * u1, y=3 * u2, sets=[(angle, pointed)])],
    )
