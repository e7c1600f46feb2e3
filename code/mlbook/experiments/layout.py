"""Putting marks into panels, and panels, controls and readouts into an experiment."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

import altair as alt

from mlbook.experiments.controls import Table, expression, to_vega
from mlbook.experiments.legends import keys
from mlbook.figures import style

# Where the reader points during a drag, in the coordinates of the panel.
POINTER_X, POINTER_Y = expression("pointer_x"), expression("pointer_y")

_TEXT = {"labelColor": style.INK, "titleColor": style.INK, "titleFontWeight": "normal"}
_TEXT_SIZE = {"labelFontSize": 11, "titleFontSize": 12}
LOOK = {
    "font": "DejaVu Sans, Verdana, sans-serif",
    "background": "white",
    "view": {"stroke": None},
    "title": {"fontSize": 12, "fontWeight": "normal", "color": style.INK},
    "axis": _TEXT | _TEXT_SIZE | {"grid": False, "domainColor": style.GREY},
    "legend": _TEXT | _TEXT_SIZE | {"orient": "bottom", "offset": 8},
}
OWN_SCALES: dict[str, Any] = dict.fromkeys(["color", "fill", "shape"], "independent")


@dataclass(frozen=True)
class Axis:
    """A range with a title. `ticks` may map each position to a name.

    On the page, the range grows whenever a mark would fall outside it.
    """

    title: str | None
    low: Any
    high: Any
    log: bool = False
    ticks: Sequence[float] | Mapping[float, str] | None = None
    format: str | None = None

    def channel(self, field: str) -> dict[str, Any]:
        ends = [{"expr": to_vega(end)} for end in (self.low, self.high)]
        scale: dict[str, Any] = {"domain": ends, "nice": False}
        scale |= {"type": "log"} if self.log else {"zero": False}
        axis: dict[str, Any] = {"title": self.title, "tickCount": 5, "zindex": 1}
        if self.ticks is not None:
            axis |= {"values": list(self.ticks), "tickCount": 100}
            axis |= {"domain": len(self.ticks) > 0, "labelFlush": False}
        if isinstance(self.ticks, Mapping):
            names, where = to_vega(list(self.ticks.values())), to_vega(list(self.ticks))
            axis["labelExpr"] = f"{names}[indexof({where}, datum.value)]"
        else:
            axis["format"] = self.format or ",.6~g"
        return {"field": field, "type": "quantitative", "scale": scale, "axis": axis}


def pinned(dots: alt.Chart, x: Axis, y: Axis) -> alt.Chart:
    """Have `dots` that leave these axes wait at the edge, where they turn faint."""
    across = f"clamp(datum.x, {to_vega(x.low)}, {to_vega(x.high)})"
    up = f"clamp(datum.y, {to_vega(y.low)}, {to_vega(y.high)})"
    strength = f"datum.x == {across} && datum.y == {up} ? 1 : 0.4"
    held = dots.transform_calculate(strength=strength, x=across, y=up)
    return held.encode(opacity=alt.Opacity("strength:Q", scale=None))


def panel(
    title: str,
    *marks: alt.Chart,
    x: Axis,
    y: Axis,
    legend: Mapping[str, str] | None = None,
    width: int = 270,
    height: int = 230,
    min_height: int = 0,
    keep_shape: bool = False,
) -> alt.LayerChart:
    """Marks on shared axes, later ones on top. `legend` maps labels to colours.

    The page fits the panel to the screen. `min_height` is the least that its labels
    need, and `keep_shape` is for pictures whose angles or square cells matter.
    """
    frame = alt.Chart({"values": []}).mark_point(filled=True, opacity=1)
    frame = frame.encode(x=x.channel("x"), y=y.channel("y"))
    if legend:
        frame = frame.encode(**keys(legend, marks))
    layers = alt.layer(frame, *marks, title=title, width=width, height=height)
    layers.usermeta = {"min_height": min_height, "keep_shape": keep_shape}
    return layers.resolve_scale(**OWN_SCALES)


@dataclass(frozen=True)
class Readout:
    """A live value under the picture. `format` is d3's, much like Python's."""

    label: str
    value: Any
    format: str | None = ".2f"  # None for text
    wide: bool = False  # a line to itself, for a sentence or a list


@dataclass(frozen=True)
class Stop:
    """A slider's `last` value, where that depends on the other controls.

    A slider that finds itself past it moves to `instead`: by default, to `last`.
    """

    control: alt.Parameter
    last: Any
    instead: Any = None


@dataclass(frozen=True)
class Drag:
    """A point (x, y) of a panel that can be dragged; a press picks the nearest one.

    Whichever of x and y is a slider follows the pointer. Anything less direct goes in
    `sets`: pairs of a slider and a formula in `POINTER_X` and `POINTER_Y`.
    """

    panel: int
    x: Any
    y: Any
    sets: Sequence[tuple[alt.Parameter, Any]] = ()

    def effects(self) -> Sequence[tuple[alt.Parameter, Any]]:
        direct = [(self.x, POINTER_X), (self.y, POINTER_Y)]
        return self.sets or [
            (c, to) for c, to in direct if isinstance(c, alt.Parameter)
        ]


def assemble(
    *panels: alt.LayerChart,
    controls: Sequence[alt.Parameter],
    readouts: Sequence[Readout],
    uses: Sequence[alt.Parameter | Table] = (),
    play: alt.Parameter | None = None,
    drags: Sequence[Drag] = (),
    stops: Sequence[Stop] = (),
) -> alt.ConcatChart:
    """The finished chart.

    `uses` lists the formulas and tables that it refers to, and `play` is the control
    that stands for time. What the page's script needs goes in the chart's `usermeta`.
    """
    params = [*controls]
    for used in uses:
        params += used.params if isinstance(used, Table) else [used]
    for i, readout in enumerate(readouts):
        text = to_vega(readout.value)
        if readout.format:
            text = f"format({text}, '{readout.format}')"
        params.append(alt.param(name=f"readout_{i}", expr=text))
    params += [alt.param(name=f"pointer_{axis}", value=0) for axis in "xy"]
    for i, drag in enumerate(drags):
        targets = [target for _, target in drag.effects()]
        params.append(alt.param(name=f"drag_{i}_at", expr=to_vega([drag.x, drag.y])))
        params.append(alt.param(name=f"drag_{i}_to", expr=to_vega(targets)))
    for stop in stops:
        ends = [stop.last, stop.last if stop.instead is None else stop.instead]
        params.append(alt.param(name=f"stop_{stop.control.name}", expr=to_vega(ends)))

    shapes = [each.usermeta for each in panels]
    chart = alt.concat(
        *(each.copy(deep=False) for each in panels), columns=2, spacing=18, config=LOOK
    )
    chart = chart.resolve_scale(**OWN_SCALES)
    for each in chart.concat:
        each.usermeta = alt.Undefined  # only a whole chart may have one
    chart.params = [parameter.param for parameter in params]
    chart.title = _still_title(controls, readouts)
    chart.usermeta = {
        "readouts": [readout.label for readout in readouts],
        "wide": [readout.label for readout in readouts if readout.wide],
        "panels": shapes,
        "stops": [stop.control.name for stop in stops],
        "play": None if play is None else play.name,
        "drags": [
            {
                "panel": drag.panel,
                "sets": [control.name for control, _ in drag.effects()],
                "vertical": any("pointer_y" in to_vega(to) for _, to in drag.effects()),
            }
            for drag in drags
        ],
    }
    return chart


def _still_title(
    controls: Sequence[alt.Parameter], readouts: Sequence[Readout]
) -> alt.Title:
    """A still has no controls or readouts, so their values are printed beneath it."""
    shown = []
    for control in controls:
        bind, value = control.param.bind, control.param.value
        if bind.input == "select":
            value = bind.labels[bind.options.index(value)]
        elif bind.input == "checkbox":
            value = "on" if value else "off"
        elif value < 0:
            value = f"−{-value}"
        shown.append(f"{bind.name}: {value}".replace(" ", "\N{NO-BREAK SPACE}"))
    values = [
        f"{to_vega(r.label + ': ')} + readout_{i}" for i, r in enumerate(readouts)
    ]
    pairs = [" + ';   ' + ".join(values[i : i + 2]) for i in range(0, len(values), 2)]
    return alt.Title(
        text=alt.ExprRef(f"[{', '.join(pairs)}]"),
        subtitle=textwrap.wrap(";   ".join(shown), 84, break_on_hyphens=False),
        subtitleFontSize=11.5,
        subtitleColor=style.INK,
        subtitlePadding=6,
        fontSize=11.5,
        fontWeight="bold",
        orient="bottom",
        anchor="start",
        offset=14,
    )


P = ParamSpec("P")


def experiment(make: Callable[P, alt.ConcatChart]) -> Callable[P, alt.ConcatChart]:
    """Mark one of the book's experiments, and name its chart after `make`."""

    @wraps(make)
    def named(*args: P.args, **kwargs: P.kwargs) -> alt.ConcatChart:
        # Checking each mark against the schema takes seconds. Drawing the still,
        # which the book does for every experiment, is the stricter test.
        with alt.utils.schemapi.debug_mode(False):
            chart = make(*args, **kwargs)
        chart.usermeta["name"] = make.__name__.replace("_", "-")
        chart.description = (make.__doc__ or "").partition("\n")[0]
        return chart

    return named
