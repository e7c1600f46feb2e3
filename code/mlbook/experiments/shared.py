"""Marks, formulas and panels that the experiments of several chapters share."""

from typing import Any

import altair as alt
import numpy as np

from mlbook._checks import Array
from mlbook.datasets import twelve_points
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis
from mlbook.figures import style

SHAPES = ("circle", "triangle-up")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def live_loss(phi0: Any, phi1: Any) -> Any:
    """The twelve points' least-squares loss, as a formula for the page."""
    x, y = (values.tolist() for values in twelve_points())
    return sum((phi0 + phi1 * xi - yi) ** 2 for xi, yi in zip(x, y, strict=True))


def power_of_ten(k: int) -> str:
    """10⁻³ for -3, and so on, but plain 1 for 0."""
    return "10" + str(k).translate(RAISED) if k else "1"


def class_points(
    x: Any, y: Any, label: int, size: float = 30, **columns: Any
) -> alt.Chart:
    """The examples of class 0 or 1, in that class's colour and shape."""
    area = 1.5 * size if label else size  # triangles look small
    return kit.points(x, y, style.SERIES[label], area, SHAPES[label], **columns)


def likeliest_tokens(
    title: str, table: Any, count: int, margin: float, **size: Any
) -> alt.LayerChart:
    """`count` bars of ``table["chances"]``, named by its "tokens" in the `margin`."""
    rows = np.arange(count)
    return kit.panel(
        title,
        kit.boxes(0, rows - 0.35, table["chances"], rows + 0.35),
        kit.labels(0, rows, table["tokens"], align="right", dx=-5),
        x=Axis("Probability", -margin, 1, ticks=[0, 0.5, 1]),
        y=Axis(None, count - 0.4, -0.6, ticks=[]),
        **size,
    )


def stored_map(weights: Array) -> Array:
    """Attention weights as `weights_panel` takes them: flat, and the last row first."""
    return weights[::-1].round(3).ravel()


def weights_panel(title: str, table: Any, *marks: Any, x: str, y: str) -> Any:
    """The map in ``table["map"]``, labelled by its "rows" and its "columns"."""
    m, n = (alt.expr.length(table[side]) for side in ("rows", "columns"))
    across, down = alt.datum.i + 0.5, m - alt.datum.i - 0.5
    return kit.panel(
        title,
        kit.heatmap(table["map"], (m, n), (0, n), (0, m), (0, 1), legend="Weight"),
        kit.labels(across, 0, table["columns"], dy=9),
        kit.labels(0, down, table["rows"], align="right", dx=-5, size=11),
        *marks,
        x=Axis(x, -0.12 * n, n, ticks=[]),
        y=Axis(y, -0.1 * m, m, ticks=[]),
        height=250,
        min_height=150,
    )
