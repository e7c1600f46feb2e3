"""Lays a figure out again for a phone, with its lettering at the size that it had.

Panels that stood side by side are stacked, and a wide plot is squeezed. A diagram's
words would outgrow their boxes, so it draws its own narrow form: see `style.figure`.
"""

import warnings
from collections import defaultdict
from itertools import combinations
from math import ceil

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from mlbook.figures.style import PHONE, SETTINGS

GIVE = 1.12  # how much narrower a panel may become before it counts as squeezed
PAD = 0.07  # inches, around each panel
LINE = 0.2  # inches, for a line of text

Row = list[Axes]


def for_a_phone(fig: Figure) -> Figure | None:
    """The narrow form that `fig` draws, or else `fig` rearranged, if that fits."""
    if hasattr(fig, "draw_narrow"):
        return fig.draw_narrow()
    with rc_context(SETTINGS):
        return fig if narrow(fig) else None


def narrow(fig: Figure) -> bool:
    """Rearrange `fig` in place. False if the result is not fit to show."""
    panels = [ax for ax in fig.axes if ax.get_subplotspec()]
    mosaic = len(panels) > 5 and not is_a_full_grid(panels)
    if fig.get_figwidth() <= PHONE or fig.subfigs or not panels or mosaic:
        return False
    fig.draw_without_rendering()  # to be measured, at its own resolution
    room = {ax: inches(fig, ax.get_tightbbox()) for ax in panels}
    squeezed = [ax for ax in panels if room[ax].width > GIVE * PHONE]
    if any(not ax.axison for ax in squeezed):
        return False

    faults, widest = count_faults(fig), max(box.width for box in room.values())
    rows = into_rows(panels, across=max(1, int(GIVE * PHONE / widest)))
    for row in rows:
        restore_y_axis(row[0], panels)
    if is_a_series(panels):
        for ax in panels:
            restore_x_axis(ax, panels)
    for text in [*fig.texts, *(ax.title for ax in panels)]:
        text.set_wrap(True)
    legends = [*fig.legends, *filter(None, (ax.get_legend() for ax in squeezed))]
    lines = 2 * len(fig.texts) + (move_below(fig, legends[0]) if legends else 0)
    stack(fig, rows, room, extra=LINE * lines)
    with warnings.catch_warnings(record=True, action="always") as complaints:
        for _ in range(2):  # a new size brings new ticks, which need new margins
            fig.draw_without_rendering()  # it warns if the panels have no room
    fig.set_layout_engine(None)
    return not complaints and count_faults(fig) <= 1.5 * faults


def stack(fig: Figure, rows: list[Row], room: dict[Axes, Bbox], extra: float) -> None:
    """Give each row about its old height, and the figure `extra` inches more."""
    heights = [max(height(ax, room[ax]) for ax in row) for row in rows]
    plots = [max(inches(fig, ax.bbox).height for ax in row) for row in rows]
    grid = fig.add_gridspec(len(rows), max(map(len, rows)), height_ratios=plots)
    for i, row in enumerate(rows):
        for j, ax in enumerate(row):
            ax.set_subplotspec(grid[i, j])
    fig.set_size_inches(PHONE, sum(heights) + 3 * PAD * len(rows) + extra)
    fig.set_layout_engine("constrained", h_pad=PAD, w_pad=PAD, hspace=0, wspace=0)


def inches(fig: Figure, box: Bbox | None) -> Bbox:
    return (box or Bbox.null()).transformed(fig.dpi_scale_trans.inverted())


def height(ax: Axes, room: Bbox) -> float:
    """A squeezed picture of fixed shape loses height too."""
    fixed = ax.get_aspect() != "auto"
    return room.height * (min(1, 0.1 + PHONE / room.width) if fixed else 1)


def place(ax: Axes) -> tuple[int, int]:
    """The row and the column that a panel has in the wide figure."""
    spec = ax.get_subplotspec()
    assert spec
    return spec.rowspan.start, spec.colspan.start


def count_columns(panels: list[Axes]) -> int:
    return len({place(ax)[1] for ax in panels})


def is_a_full_grid(panels: list[Axes]) -> bool:
    rows = len({place(ax)[0] for ax in panels})
    return len(panels) == rows * count_columns(panels)


def is_a_series(panels: list[Axes]) -> bool:
    """Is the grid read like a text? If not, each column is one case of the rows."""
    labels: dict[int, set[str]] = defaultdict(set)
    for ax in panels:
        labels[place(ax)[0]] |= {ax.get_ylabel()} - {""}
    one_each = all(len(row) <= 1 for row in labels.values())
    rows_differ = one_each and len(set(map(frozenset, labels.values()))) > 1
    alike = len(panels) == 4 or len({ax.get_xlabel() for ax in panels} - {""}) <= 1
    return all(ax.get_title() for ax in panels) and alike and not rows_differ


def into_rows(panels: list[Axes], across: int) -> list[Row]:
    """The panels in their new rows, which hold `across` at most."""
    columns, series = count_columns(panels), is_a_series(panels)
    if columns == 3 and across == 2:  # three cases are compared at one size
        across = 1
    across = ceil(columns / ceil(columns / across))  # as even as can be
    rows = defaultdict(list)
    for ax in sorted(panels, key=place):
        row, block = place(ax)[0], place(ax)[1] // across
        rows[(row, block) if series else (block, row)].append(ax)
    return [rows[key] for key in sorted(rows)]


def restore_y_axis(ax: Axes, panels: list[Axes]) -> None:
    """A panel that leaned on the axis of the first in its row now needs its own."""
    first = min(
        (other for other in panels if place(other)[0] == place(ax)[0]), key=place
    )
    if first.get_ylim() == ax.get_ylim() and not ax.get_ylabel():
        ax.set_ylabel(first.get_ylabel(), fontsize=first.yaxis.label.get_fontsize())
    if ax.get_shared_y_axes().joined(ax, first):
        ax.tick_params(labelleft=bool(first.get_yticklabels()))


def restore_x_axis(ax: Axes, panels: list[Axes]) -> None:
    """Likewise for one that leaned on the last in its column."""
    last = max(
        (other for other in panels if place(other)[1] == place(ax)[1]), key=place
    )
    if ax is not last and ax.get_shared_x_axes().joined(ax, last):
        ax.set_xlabel(last.get_xlabel(), fontsize=last.xaxis.label.get_fontsize())
        ax.tick_params(labelbottom=bool(last.get_xticklabels()))


def move_below(fig: Figure, legend: Legend) -> int:
    """Put a legend under the panels, in one or two columns. Returns its lines."""
    labels = [text.get_text() for text in legend.texts]
    longest = max(inches(fig, text.get_window_extent()).width for text in legend.texts)
    columns = 2 if longest < PHONE / 2 - 0.55 else 1
    title = legend.get_title().get_text()
    legend.remove()
    handles = [handle for handle in legend.legend_handles if handle]
    fig.legend(handles, labels, loc="outside lower center", ncols=columns, title=title)
    return ceil(len(labels) / columns) + bool(title)


def count_faults(fig: Figure) -> int:
    """How many texts leave the figure, and how many pairs of them collide."""
    boxes = [Text.get_window_extent(text) for text in lettering(fig)]
    edge = fig.bbox.padded(1)
    outside = sum(not (edge.contains(*b.p0) and edge.contains(*b.p1)) for b in boxes)
    boxes = [box.padded(-1) for box in boxes]
    return outside + sum(a.overlaps(b) for a, b in combinations(boxes, 2))


def lettering(fig: Figure) -> list[Text]:
    texts = [*fig.texts, *(text for legend in fig.legends for text in legend.texts)]
    for ax in fig.axes:
        texts += [*ax.texts, ax.title, *getattr(ax.get_legend(), "texts", [])]
        if ax.axison and ax.name != "3d":
            for axis in (ax.xaxis, ax.yaxis):
                low, high = sorted(axis.get_view_interval())
                ticks = [
                    t for t in axis.get_major_ticks() if low <= t.get_loc() <= high
                ]
                texts += [axis.label, *(tick.label1 for tick in ticks)]
    return [text for text in texts if text.get_visible() and text.get_text().strip()]
