"""The figure of the page for teachers."""

from textwrap import fill
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from mlbook.chapters.teachers import runs
from mlbook.figures import style
from mlbook.figures.style import figure

Point = tuple[float, float]

# Runs of chapters that stand one below another: their column, and the first one's row.
STACKS = [
    (range(1, 5), 1, 0),
    (range(5, 11), 0, 4),
    (range(11, 17), 2, 4),
    (range(17, 18), 2, 13),
    (range(18, 26), 1, 9),
    (range(26, 28), 2, 10),
    (range(28, 30), 0, 13),
    (range(30, 34), 1, 17),
]
PLACES = {
    number: (column, top + row)
    for numbers, column, top in STACKS
    for row, number in enumerate(numbers)
}
PARTS = {"I": 1, "II": 11, "III": 18, "IV": 26, "V": 30}  # each with its first chapter
COLOURS = (*style.SERIES[:4], style.GREY)
ACROSS, DOWN = 0.41, 0.3  # from a box's centre to its edges
CAPITALS = {"pca": "PCA", "xor": "XOR", "gpt2": "GPT-2", "transformer": "Transformer"}


def arrow(earlier: int, later: int, detour: float) -> FancyArrowPatch:
    (x0, y0), (x1, y1) = PLACES[earlier], PLACES[later]
    bend = 0.0
    ends: tuple[Point, Point]
    if x0 != x1:  # through the gap between two columns
        side = ACROSS if x1 > x0 else -ACROSS
        ends = (x0 + side, y0), (x1 - side, y1)
    elif y1 == y0 + 1:
        ends = (x0, y0 + DOWN), (x1, y1 - DOWN)
    else:  # round the boxes between them
        ends, bend = ((x0 + ACROSS, y0), (x1 + ACROSS, y1)), -detour
    look: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 7,
        "shrinkA": 0,
        "shrinkB": 0,
    }
    curve = f"arc3,rad={bend}"
    return FancyArrowPatch(
        *ends, connectionstyle=curve, color=style.INK, lw=0.7, **look
    )


@figure
def prerequisites(narrow: bool = False) -> Figure:
    """Every chapter, with an arrow from each one that it directly rests on."""
    fig, ax = style.canvas(height=9.4 if narrow else 6.2)
    ax.set(xlim=(-0.45, 2.58), ylim=(20.5, -0.5))
    ax.set_axis_off()
    keys = {}
    for number, (x, y) in PLACES.items():
        part = sum(first <= number for first in PARTS.values()) - 1
        corner, colour = (x - ACROSS, y - DOWN), COLOURS[part]
        box = Rectangle(corner, 2 * ACROSS, 2 * DOWN, fc=(colour, 0.16), ec=colour)
        keys[f"Part {list(PARTS)[part]}"] = ax.add_patch(box)
        words = " ".join(CAPITALS.get(w, w) for w in runs.NAMES[number].split("-"))
        label = f"{number}  {words[0].upper()}{words[1:]}"
        if narrow:
            label = fill(label.replace("Backprop", "Back-prop"), 15)
        ax.text(x, y + 0.03, label, ha="center", va="center", size=8)
        for earlier in runs.NEEDS[number]:
            ax.add_patch(arrow(earlier, number, 0.13 if narrow else 0.25))
    ax.legend(keys.values(), keys.keys(), loc="lower right")
    return fig
