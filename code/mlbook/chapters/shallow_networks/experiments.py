"""Experiments for the chapter on shallow networks."""

from itertools import pairwise
from typing import Any

import altair as alt

from mlbook.chapters.shallow_networks.runs import STAGES
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.figures import style
from mlbook.models.examples import HIGH, LOW, PHI, THETA

SUBSCRIPTS = "₀₁₂₃"
APART = 1e-9  # joints closer than this differ only by rounding


def live_output(x: Any, theta: list[Any], phi: list[Any]) -> Any:
    """The network's output at x, as a formula for the page."""
    units = zip(theta, phi[1:], strict=True)
    return phi[0] + sum(w * alt.expr.max(0, t0 + t1 * x) for (t0, t1), w in units)


def live_slopes(ends: list[Any], theta: list[Any], phi: list[Any]) -> Any:
    """The slope between each two `ends` that are apart, as a line of text."""
    text = kit.expression("''")
    for left, right in pairwise(ends):
        slope = sum(
            alt.expr.if_(t0 + t1 * (left + right) / 2 > 0, t1 * weight, 0)
            for (t0, t1), weight in zip(theta, phi[1:], strict=True)
        )
        entry = ", " + alt.expr.format(slope, ".2f")
        text = text + alt.expr.if_(right - left > APART, entry, "")
    return alt.expr.replace(text, ", ", "")  # drops the first comma only


def unit_sliders(d: int) -> tuple[alt.Parameter, ...]:
    """The intercept, the slope and the output weight of unit d."""
    sub, (intercept, slope) = SUBSCRIPTS[d], THETA[d - 1]
    return (
        kit.slider(f"theta{d}0", f"Intercept θ{sub}₀", -2, 2, 0.1, intercept),
        kit.slider(f"theta{d}1", f"Slope θ{sub}₁", -2, 2, 0.1, slope),
        kit.slider(f"phi{d}", f"Weight φ{sub}", -3, 3, 0.1, PHI[d]),
    )


@experiment
def ten_parameters() -> alt.ConcatChart:
    """Set all ten parameters of a shallow network, and watch its four stages."""
    units = [unit_sliders(d) for d in (1, 2, 3)]
    offset = kit.slider("phi0", "Offset φ₀", -3, 3, 0.1, PHI[0])
    theta, phi = [unit[:2] for unit in units], [offset, *(unit[2] for unit in units)]
    joints = [  # a joint that is out of range, or missing, is parked at an end
        kit.formula(
            f"joint{d}",
            alt.expr.if_(t1 == 0, LOW, alt.expr.clamp(-t0 / t1, LOW, HIGH)),
        )
        for d, (t0, t1) in enumerate(theta, start=1)
    ]
    first, last = alt.expr.min(*joints), alt.expr.max(*joints)
    ends = [LOW, first, sum(joints) - first - last, last, HIGH]
    colours = list(style.UNITS[:3])

    def stage(number: int, axis: Axis, *marks: alt.Chart) -> alt.LayerChart:
        guides = kit.rules(x=joints, color=colours, width=0.6, dashed=True)
        zero = kit.rules(y=0, width=0.6)
        x = Axis("Input x", LOW, HIGH)
        title = STAGES[number - 1]
        return kit.panel(title, guides, zero, *marks, x=x, y=axis, height=130)

    def curves(heights: list[Any]) -> list[alt.Chart]:
        """A line for each unit, with the unit's number on it."""
        marks = []
        for d, height in enumerate(heights):
            x, colour = alt.datum.x, colours[d]
            marks.append(kit.lines(ends, height(x), colour))
            spot = (1.45, 1.9, 0.1)[d]
            y = height(spot)
            marks.append(kit.points(spot, y, colour, size=220))
            marks.append(kit.points(spot, y, "white", size=130))
            marks.append(kit.labels(spot, y, str(d + 1), size=11))
        return marks

    lines = [lambda x, t=t: t[0] + t[1] * x for t in theta]
    clipped = [lambda x, z=z: alt.expr.max(0, z(x)) for z in lines]
    weighted = [
        lambda x, h=h, w=w: w * h(x) for h, w in zip(clipped, phi[1:], strict=True)
    ]
    heights = [live_output(joint, theta, phi) for joint in joints]
    regions = sum(alt.expr.if_(b - a > APART, 1, 0) for a, b in pairwise(ends))
    return kit.assemble(
        stage(1, Axis("Height of each line", -2, 2), *curves(lines)),
        stage(2, Axis("Hidden unit h", -2, 2), *curves(clipped)),
        stage(3, Axis("Contribution φh", -4, 4), *curves(weighted)),
        stage(
            4,
            Axis("Output y", -2, 2),
            kit.lines(ends, live_output(alt.datum.x, theta, phi)),
            kit.handles(joints, heights, colours),
        ),
        controls=[*(slider for unit in theta for slider in unit), *phi],
        readouts=[
            Readout("Regions in view", regions, "d"),
            Readout("Their slopes", live_slopes(ends, theta, phi), None, wide=True),
        ],
        uses=joints,
        drags=[
            Drag(3, joint, height, sets=[(t0, -t1 * kit.POINTER_X)])
            for joint, height, (t0, t1) in zip(joints, heights, theta, strict=True)
        ],
    )
