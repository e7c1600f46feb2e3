import io
import json
import re
from pathlib import Path

import altair as alt
import numpy as np
import pytest
import vl_convert
from pypdf import PdfReader

from mlbook._catalog import entries
from mlbook.experiments import chart, kit
from mlbook.experiments.export import (
    PRINT_SCALE,
    mount_point,
    specification,
    standalone_page,
    still,
)
from mlbook.figures.style import WIDTH
from needs import ROOT


def texts(mark, *controls, uses=()):
    """The text that Vega itself draws for a mark."""
    nothing = kit.Axis(None, 0, 9, ticks=[])
    panel = kit.panel("", mark, x=nothing, y=nothing)
    made = kit.assemble(panel, controls=controls, readouts=[], uses=uses)
    scene = vl_convert.vegalite_to_scenegraph(specification(made))["scenegraph"]

    def walk(node):
        if node.get("marktype") == "text" and node["role"] == "mark":
            yield from (item["text"] for item in node["items"])
        for child in node.get("items", []):
            yield from walk(child)

    return list(walk(scene))


def test_columns_may_be_constants_arrays_or_formulas():
    a = kit.slider("a", "a", 0, 5, step=1, value=3)
    assert texts(kit.labels([1, 2], 0, a * alt.datum.x), a) == [3, 6]
    assert texts(kit.labels(1, 1, [a, a + 1, "b"]), a) == [3, 4, "b"]
    assert texts(kit.labels(1, 1, a), a) == [3]


def test_a_table_gives_the_row_of_the_current_setting():
    a = kit.slider("a", "a", 0, 1, step=0.1, value=0.3)
    b = kit.choice("b", "b", ["p", "q", "r"], value="r")
    c = kit.toggle("c", "c", value=True)
    table = kit.precompute("t", lambda *v: {"v": [str(x) for x in v]}, a, b, c)
    mark = kit.labels(1, 1, kit.upto(table["v"], 2))
    assert texts(mark, a, b, c, uses=[table]) == ["0.3", "r", "True"]


def test_impossible_controls_are_refused():
    with pytest.raises(ValueError, match="cannot reach"):
        kit.slider("a", "a", 0, 1, step=0.25, value=0.3)
    fine = [kit.slider(name, name, 0, 1, step=0.001, value=0) for name in "ab"]
    with pytest.raises(ValueError, match="settings"):
        kit.precompute("t", lambda a, b: {}, *fine)


def test_text_in_a_chart_stays_text():
    spec = specification(chart("line-and-loss"))
    spec["description"] = "</script><h2>x"
    assert "<h2>x" not in standalone_page(spec)
    inside = mount_point(spec).partition(">")[2].removesuffix("</script>")
    assert json.loads(inside) == spec


def test_a_pinned_dot_waits_at_the_edge():
    axis = kit.Axis(None, 0, 9)
    dots = kit.labels([1, 20], [-5, 2], "")
    placed = kit.pinned(dots, axis, axis).transform_calculate(
        text="datum.x + ' ' + datum.y"
    )
    assert texts(placed) == ["1 0", "9 2"]


def test_no_experiment_that_readers_have_shared_is_gone():
    shared = json.loads(Path(__file__).with_name("addresses.json").read_text("utf-8"))
    assert shared.keys() <= {entry.name for entry in entries("experiment")}


@pytest.mark.slow
def test_a_still_fits_the_page_in_real_fonts():
    [page] = PdfReader(
        io.BytesIO(still(specification(chart("line-and-loss")), "pdf"))
    ).pages
    assert 0.9 * 72 * WIDTH < PRINT_SCALE * page.mediabox.width <= 72 * WIDTH
    assert "Loss L: 7.07" in page.extract_text()
    assert f"scale={PRINT_SCALE}]" in (ROOT / "book/_assets/book.sty").read_text(
        "utf-8"
    )


def test_gaps_survive_as_json():
    assert kit.to_vega(np.array([1, np.nan, np.inf])) == "[1.0, null, null]"


@pytest.mark.parametrize(
    ("first", "last", "least"), [(1, 10, 13), (11, 17, 11), (18, 22, 8), (23, 25, 6)]
)
def test_each_part_has_its_experiments(first, last, least):
    numbers = [entry.chapter.number for entry in entries("experiment")]
    assert sum(number in range(first, last + 1) for number in numbers) >= least


def test_a_legend_tells_its_marks_apart_without_colour():
    axis = kit.Axis(None, 0, 9)
    marks = {
        "red": kit.lines([1, 2], [1, 2], "red"),
        "green": kit.lines([1, 2], [2, 3], "green", dashed=True),
        "blue": kit.lines([1, 2], [3, 4], "blue", width=1),
        "grey": kit.points(4, 4, "grey"),
        "pink": kit.points(5, 5, "pink", shape="triangle"),
        "gold": kit.boxes(6, 6, 7, 7, "gold"),
    }
    legend = {colour: colour for colour in marks}
    panel = kit.panel("", *marks.values(), x=axis, y=axis, legend=legend)
    made = kit.assemble(panel, controls=[], readouts=[])
    svg = vl_convert.vegalite_to_svg(specification(made))
    keys = re.findall(r'role-legend-symbol.*?<path .*? d="(.*?)" fill="(\w+)"', svg)
    assert [colour for _, colour in keys] == [*marks]
    assert len({outline for outline, _ in keys}) == len(marks)
    assert [outline.count("M") for outline, _ in keys[:2]] == [1, 3]  # the dashes
