"""A figure's narrow form, for phones."""

import pytest

from mlbook.figures import style
from mlbook.figures.narrowing import PHONE, narrow


def reading_order(fig):
    def corner(ax):
        return -round(ax.bbox.y1), ax.bbox.x0

    return "".join(ax.get_label() for ax in sorted(fig.axes, key=corner))


def grid(rows, columns, **options):
    fig, _ = style.canvas(rows, columns, height=2 * rows, **options)
    for ax, name in zip(fig.axes, "abcdefgh", strict=False):
        ax.plot([0, 1], label="A line")
        ax.set(label=name, title=name)
    return fig


def test_panels_stack_at_one_size_and_each_gets_the_shared_axis():
    fig = grid(1, 3, sharey=True)
    fig.axes[0].set_ylabel("Loss")
    assert narrow(fig) and fig.get_figwidth() == PHONE
    assert reading_order(fig) == "abc"
    assert len({(round(ax.bbox.x0), round(ax.bbox.x1)) for ax in fig.axes}) == 1
    assert all(ax.get_ylabel() == "Loss" and ax.get_yticklabels() for ax in fig.axes)


def test_a_panel_on_another_scale_does_not_borrow_a_label():
    fig = grid(1, 2)
    fig.axes[0].set(ylabel="Loss", ylim=(0, 100))
    assert narrow(fig) and fig.axes[1].get_ylabel() == ""


@pytest.mark.parametrize(("below", "order"), [("y", "abcd"), ("Error", "acbd")])
def test_a_series_is_read_across_and_cases_are_read_down(below, order):
    fig = grid(2, 2, sharex=True)
    fig.axes[0].set_ylabel("y")
    fig.axes[2].set_ylabel(below)
    assert narrow(fig) and reading_order(fig) == order
    assert bool(fig.axes[0].get_xticklabels()) == (order == "abcd")


def test_a_squeezed_plots_legend_moves_off_its_data():
    fig = grid(1, 1)
    fig.axes[0].legend()
    assert narrow(fig)
    (legend,) = fig.legends
    assert [text.get_text() for text in legend.texts] == ["A line"]
    assert legend.get_window_extent().y1 < fig.axes[0].bbox.y0


def test_a_wide_diagram_and_words_that_would_collide_are_refused():
    diagram, crowded = grid(1, 1), grid(1, 1)
    diagram.axes[0].set_axis_off()
    for x in (0.1, 0.4):
        crowded.axes[0].text(x, 0.5, "Some words of note")
    assert not narrow(diagram) and not narrow(crowded)
