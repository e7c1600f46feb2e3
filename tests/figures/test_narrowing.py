"""A figure's narrow form, for phones."""

import pytest

from mlbook._catalog import find
from mlbook.figures import style
from mlbook.figures.narrowing import count_faults, for_a_phone, narrow
from mlbook.figures.style import PHONE, WIDTH, figure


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


def test_a_figure_draws_its_own_narrow_form_from_the_same_arguments():
    @figure
    def sign(text, size=9, narrow=False):
        fig = grid(1, 1)
        fig.suptitle(text.replace(" ", "\n") if narrow else text, size=size)
        return fig

    wide = sign("Two words", size=12)
    (title,) = (phone := for_a_phone(wide)).texts
    assert (wide.get_figwidth(), phone.get_figwidth()) == (WIDTH, PHONE)
    assert (title.get_text(), title.get_fontsize()) == ("Two\nwords", 12)


@pytest.mark.parametrize(
    "name",
    [
        "backward-graph",
        "two-passes",
        "cnn-shapes",
        "lstm-cell",
        "whole-transformer",
        "attention-arithmetic",
        "network-vocabulary",
        "prerequisites",
    ],
)
def test_a_narrow_diagram_keeps_its_words_apart_and_loses_none(name):
    wide = find("figure", name).load()()
    phone = for_a_phone(wide)
    phone.draw_without_rendering()
    assert count_faults(phone) == 0

    def letters(fig):
        return sorted(
            filter(str.isalnum, "".join(t.get_text() for t in fig.axes[0].texts))
        )

    assert letters(phone) == letters(wide)
