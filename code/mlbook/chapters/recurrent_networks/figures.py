"""Figures for the chapter on recurrent networks."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mlbook._checks import Array
from mlbook.datasets import memory_task
from mlbook.datasets.memory import SYMBOLS
from mlbook.figures import style
from mlbook.figures.boxes import arrow, box, flow, sketch
from mlbook.figures.style import canvas, figure

LENGTHS = (5, 10, 20, 40)
COLOURS = {"RNN": style.SERIES[1], "LSTM": style.SERIES[0]}


@figure
def unfolded_rnn(narrow: bool = False) -> Figure:
    """A recurrent network as a loop, and unfolded into a layer for each step."""
    fig, ax = canvas(height=3.6 if narrow else 2.15)
    sketch(ax, *([(2, 10.2), (-0.8, 7.7)] if narrow else [(-1.5, 10.2), (-0.8, 3.1)]))
    x, y = (6.0, 4.6) if narrow else (0.0, 0.0)  # of the loop's input
    cell = box(ax, (x, y + 1.3), r"$\mathbf{h}$", style.MODEL)
    arrow(ax, box(ax, (x, y), r"$\mathbf{x}$"), cell, style.UNITS[0])
    arrow(ax, cell, box(ax, (x, y + 2.6), r"$\mathbf{y}$"))
    loop = "arc3,rad=2.6"
    arrow(
        ax, (x - 0.2, y + 1.5), (x - 0.2, y + 1.1), style.UNITS[1], connectionstyle=loop
    )
    ax.text(x - 1.1, y + 1.3, r"$\mathbf{\Omega}_h$", ha="center", va="center")
    ax.text(x + 0.12, y + 0.6, r"$\mathbf{\Omega}_x$", va="center")
    ax.text(x, y - 0.8, "As a loop", ha="center")
    state = box(ax, (2.4, 1.3), r"$\mathbf{h}_0$")
    for t in range(1, 5):
        x = 2.4 + 1.75 * t
        before, state = state, box(ax, (x, 1.3), rf"$\mathbf{{h}}_{t}$", style.MODEL)
        arrow(ax, before, state, style.UNITS[1])
        arrow(ax, box(ax, (x, 0), rf"$\mathbf{{x}}_{t}$"), state, style.UNITS[0])
        ax.text(x - 0.9, 1.45, r"$\mathbf{\Omega}_h$", ha="center")
        ax.text(x + 0.12, 0.6, r"$\mathbf{\Omega}_x$", va="center")
    arrow(ax, state, box(ax, (x, 2.6), r"$\mathbf{y}$"))
    ax.text(6.4, -0.8, "Unfolded for a sequence of four", ha="center")
    return fig


@figure
def memory_strings() -> Figure:
    """Four examples of the memory task, with their labels."""
    X, y = memory_task(examples=4, length=20)
    fig, ax = canvas(height=1.6)
    for row, (steps, label) in enumerate(zip(X, y, strict=True)):
        for t, (*one_hot, marked) in enumerate(steps, start=1):
            symbol = SYMBOLS[np.argmax(one_hot)]
            if marked:
                box(ax, (t, row), symbol, style.ACCENT)
            else:
                ax.text(t, row, symbol, ha="center", va="center")
        arrow(ax, (20.8, row), (21.9, row), style.GREY)
        box(ax, (22.7, row), SYMBOLS[label], style.BEST)
    ax.set(xlim=(0.3, 23.5), ylim=(3.7, -0.6), yticks=[], xlabel="Step $t$")
    ax.set_xticks([1, 5, 10, 15, 20, 22.7], ["1", "5", "10", "15", "20", "Label"])
    ax.spines["left"].set_visible(False)
    return fig


@figure
def powers_of_a_matrix() -> Figure:
    """A linear recurrence follows its matrix's eigenvalues, raised to the power t."""
    fig, (plane, lengths) = canvas(1, 2, height=2.9)
    axes = np.array([[1, -1], [1, 1]]) / np.sqrt(2)  # the eigenvectors, as columns
    steps = np.arange(41)
    for largest, colour, marker in zip(
        [1.1, 1.0, 0.9], style.SERIES, style.MARKERS, strict=False
    ):
        matrix = axes @ np.diag([largest, 0.6]) @ axes.T
        h = np.array([np.linalg.matrix_power(matrix, t) @ [1, 0] for t in steps])
        plane.plot(*h.T, marker=marker, color=colour, ms=3, lw=1)
        label = rf"$\lambda_1$ = {largest}"
        lengths.semilogy(
            np.linalg.norm(h, axis=1),
            color=colour,
            marker=marker,
            markevery=10,
            label=label,
        )
    plane.axline((0, 0), axes[:, 0], color=style.GREY, lw=0.8, ls="--", zorder=0)
    plane.text(0.55, 0.7, "first eigenvector", rotation=45)
    plane.annotate(r"$\mathbf{h}_0$", (1, 0), (5, -3), textcoords="offset points")
    plane.set(xlim=(-0.1, 1.5), ylim=(-0.1, 1.5), aspect="equal")
    plane.set(xticks=[0, 0.5, 1, 1.5], yticks=[0, 0.5, 1, 1.5])
    plane.set(xlabel="First unit", ylabel="Second unit")
    lengths.set(xlabel="Step $t$", ylabel=r"Length of $\mathbf{h}_t$")
    lengths.legend()
    return fig


@figure
def lstm_cell(narrow: bool = False) -> Figure:
    """One step of an LSTM: three gates around a cell state that runs straight on."""
    fig, ax = canvas(height=5 if narrow else 2.9)
    sketch(ax, (-0.7, 11.2), (-1.0, 4.4))
    if narrow:
        ax.set(xlim=(-1.15, 4.2), ylim=(-11.1, 0.5), aspect="auto")
    at = flow(narrow)
    keep, add, write, show = (
        box(ax, at(*place), sign, style.INK, "circle")
        for sign, place in [
            ("×", (2, 3.6)),
            ("+", (4.9, 3.6)),
            ("×", (4.9, 2.3)),
            ("×", (8.6, 1.9)),
        ]
    )
    track = [box(ax, at(0, 3.6), r"$\mathbf{c}_{t-1}$", style.MODEL), keep, add]
    track.append(box(ax, at(10.6, 3.6), r"$\mathbf{c}_t$", style.MODEL))
    for start, end in pairwise(track):
        arrow(ax, start, end, style.MODEL, linewidth=2.4, mutation_scale=10)
    ax.text(*at(6.7, 3.85), "cell state", ha="center", rotation=90 * narrow)
    layers = [
        ("forget gate", r"\mathbf{f}", 2, style.UNITS[0], keep),
        ("input gate", r"\mathbf{i}", 3.95, style.UNITS[1], write),
        ("candidate", r"\tilde{\mathbf{c}}", 5.85, style.GREY, write),
        ("output gate", r"\mathbf{o}", 8.6, style.UNITS[2], show),
    ]
    for name, symbol, x, colour, target in layers:
        layer = box(ax, at(x, 0.7), f"{name}\n${symbol}_t$", colour)
        arrow(ax, at(x, -0.5), layer)
        arrow(ax, layer, target)
    read = box(ax, at(0.2, -0.5), r"$\mathbf{h}_{t-1}, \mathbf{x}_t$")
    arrow(ax, read, at(8.6, -0.5), arrowstyle="-")
    arrow(ax, write, add)
    squash = box(ax, at(8.6, 2.85), "tanh")
    arrow(ax, at(8.6, 3.6), squash)
    arrow(ax, squash, show)
    arrow(ax, show, box(ax, at(10.6, 1.9), r"$\mathbf{h}_t$", style.MODEL))
    return fig


@figure
def gradient_through_time(sizes: Mapping[str, Array] | None = None) -> Figure:
    """How much each step's input moves the loss, before any training."""
    if sizes is None:
        from mlbook.pytorch import LSTM, RNN, SequenceClassifier, gradient_by_step

        layers: dict[str, Any] = {
            "RNN": RNN(5, 32),
            "LSTM, forget bias 0": LSTM(5, 32, forget_bias=0),
            "LSTM, forget bias 5": LSTM(5, 32, forget_bias=5),
        }
        sizes = {
            name: gradient_by_step(SequenceClassifier(layer, 4), *memory_task(100, 40))
            for name, layer in layers.items()
        }
    fig, ax = canvas(width=5.0)
    looks = [(COLOURS["RNN"], ":"), (COLOURS["LSTM"], "--"), (COLOURS["LSTM"], "-")]
    for (name, size), (colour, dashes) in zip(sizes.items(), looks, strict=True):
        ax.semilogy(np.arange(len(size)) + 1, size, dashes, color=colour, label=name)
    ax.axvspan(0.5, 5.5, color=style.PALE, label="where the mark falls")
    ax.set(xlabel="Step $t$", ylabel=r"Length of the gradient by $\mathbf{x}_t$")
    ax.legend(loc="lower right")
    return fig


@figure
def memory_by_length(scores: Mapping[str, Mapping[int, float]] | None = None) -> Figure:
    """The RNN and the LSTM, trained afresh on strings of each length."""
    if scores is None:
        from mlbook.pytorch import LSTM, RNN, memory_accuracy, train_to_remember

        scores = {
            kind.__name__: {
                T: memory_accuracy(train_to_remember(kind(5, 32), T), T)
                for T in LENGTHS
            }
            for kind in (RNN, LSTM)
        }
    fig, ax = canvas(height=2.4, width=4.6)
    for (name, shares), marker in zip(scores.items(), "^o", strict=True):
        ax.plot(
            shares.keys(),
            shares.values(),
            marker=marker,
            color=COLOURS[name],
            label=name,
        )
    ax.axhline(1 / len(SYMBOLS), color=style.GREY, ls="--", lw=1, label="guessing")
    ax.set(xlabel="Length $T$", ylabel="Accuracy on fresh strings")
    ax.set(xticks=LENGTHS, ylim=(0, 1.05))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="center right")
    return fig
