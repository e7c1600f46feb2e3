"""A legend's keys, each shaped like its marks, so that none depends on colour alone.

A key is a filled SVG outline between -1 and 1. All are drawn clockwise, so that one
laid over another leaves no hole.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt

SIDE = 24  # pixels
BLOCK = "M-.45,-.45H.45V.45H-.45Z"
SHAPES = {
    "circle": "M-.33,0a.33,.33 0 1 1 .66,0a.33,.33 0 1 1 -.66,0Z",
    "square": "M-.3,-.3H.3V.3H-.3Z",
    "diamond": "M0,-.42L.42,0L0,.42L-.42,0Z",
    "triangle": "M0,-.38L.4,.32H-.4Z",
    "triangle-up": "M0,-.38L.4,.32H-.4Z",
}


def stroke(mark: dict[str, Any]) -> str:
    half = round(mark["strokeWidth"] / SIDE, 3)
    spans = [(-1, -0.55), (-0.22, 0.22), (0.55, 1)] if mark["strokeDash"] else [(-1, 1)]
    return "".join(f"M{a},{-half}H{b}V{half}H{a}Z" for a, b in spans)


def outline(colour: str, marks: Sequence[dict[str, Any]]) -> str:
    """The first stroke and the first dot of this colour. Anything else is a block."""
    ours = [mark for mark in marks if mark.get("color") == colour]
    strokes = [mark for mark in ours if "strokeDash" in mark]
    dots = [SHAPES[mark["shape"]] for mark in ours if mark.get("shape") in SHAPES]
    if strokes and strokes[0]["type"] == "rule":  # dots do not ride on a rule
        return stroke(strokes[0])
    return "".join([*map(stroke, strokes[:1]), *dots[:1]]) or BLOCK


def keys(legend: Mapping[str, str], charts: Sequence[alt.Chart]) -> dict[str, Any]:
    """The encodings that show `legend`, a colour for each label, for these marks."""
    marks = [chart.mark for chart in charts if isinstance(chart.mark, dict)]
    look = alt.Legend(title=None, columns=2, symbolSize=SIDE**2, clipHeight=13)
    colours = alt.Scale(domain=[*legend], range=[*legend.values()])
    shapes = alt.Scale(
        domain=[*legend], range=[outline(c, marks) for c in legend.values()]
    )
    return {
        "color": alt.Color("key:N", scale=colours, legend=look),
        "shape": alt.Shape("key:N", scale=shapes, legend=look),
    }
