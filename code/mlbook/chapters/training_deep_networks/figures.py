"""Figures for the chapter on training deep networks."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook._checks import Array
from mlbook.activations import sigmoid
from mlbook.chapters.training_deep_networks.runs import (
    EPOCHS,
    EXTENT,
    RATES,
    Maker,
    digits_run,
    moons_run,
    rate_trials,
    valley_loss,
    valley_path,
)
from mlbook.datasets import digits, moons
from mlbook.figures import style
from mlbook.figures.diagrams import draw_network
from mlbook.figures.style import canvas, figure
from mlbook.models import MLP, TrainingRun
from mlbook.training import SGD, Adam, Dropout, Momentum

COLOURS = {"Descent": style.ACCENT, "Momentum": style.MODEL, "Adam": style.BEST}
DASHES = {"Descent": ":", "Momentum": "-", "Adam": "--"}


def _draw_valley(ax: Axes, path: Array, name: str) -> None:
    grid = np.meshgrid(np.linspace(-4.5, 1.5, 121), np.linspace(-1.5, 1.5, 121))
    heights = valley_loss(np.stack(grid, axis=-1))
    ax.contour(*grid, heights, [0.5, 2, 8, 32, 128], colors=style.GREY, linewidths=0.5)
    ax.plot(*path.T, "o-", color=COLOURS[name], linewidth=0.8, ms=1.8)
    ax.plot(*path[-1], "o", color=COLOURS[name], mec=style.INK, ms=6, zorder=4)
    ax.plot(0, 0, "+", color=style.INK, ms=10, zorder=5)
    ax.set(xlabel=r"$\phi_1$", ylabel=r"$\phi_2$", aspect="equal")


def _draw_map(ax: Axes, predict: Callable[[Array], Array], title: str) -> None:
    """The probability of class 1 over the plane, under the sixty training points."""
    grid = np.array(
        np.meshgrid(np.linspace(*EXTENT[:2], 71), np.linspace(*EXTENT[2:], 55))
    )
    probability = predict(grid.reshape(2, -1).T).reshape(grid[0].shape)
    shades: Any = {"cmap": style.SIGNED, "vmin": -0.35, "vmax": 1.35}
    ax.contourf(*grid, probability, np.linspace(-0.001, 1.001, 11), **shades)
    ax.contour(*grid, probability, [0.5], colors=style.INK, linewidths=0.8)
    X, y = moons(60)
    for label in (0, 1):
        marker, colour = style.MARKERS[label], style.SERIES[label]
        ax.plot(*X[y == label].T, marker, color=colour, mec=style.INK, mew=0.5, ms=3.5)
    ax.set(title=title, xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
    ax.set(xlim=EXTENT[:2], ylim=EXTENT[2:], xticks=[-2, 0, 2], yticks=[-1, 0, 1])


def _probability(net: MLP, X: Array) -> Array:
    return sigmoid(net(X))


@figure
def momentum_in_a_valley() -> Figure:
    """Fifty steps of descent and of momentum in a narrow valley."""
    fig, axes = canvas(1, 2, height=2, sharey=True)
    makers: dict[str, Maker] = {
        "Descent": partial(SGD, lr=0.018),
        "Momentum": partial(Momentum, lr=0.018, momentum=0.8),
    }
    for ax, (name, make) in zip(axes, makers.items(), strict=True):
        _draw_valley(ax, valley_path(make, 50), name)
        ax.set_title(name)
        ax.label_outer()
    return fig


@figure
def add_up_or_cancel() -> Figure:
    """Momentum's steps under a gradient that keeps its sign, and one that flips it."""
    fig, axes = canvas(1, 2, height=2.2, sharey=True)
    t = np.arange(1, 21)
    for ax, (name, sign) in zip(
        axes, {"Steady": 1, "Reversing": -1}.items(), strict=True
    ):
        optimizer, steps = Momentum([np.zeros(())], lr=1, momentum=0.8), []
        downhill = float(sign) ** (t - 1)
        for push in downhill:
            optimizer.step([-push])
            steps.append(float(optimizer.velocities[0]))
        ax.bar(t, steps, color=COLOURS["Momentum"], label="Momentum")
        dots = {"c": COLOURS["Descent"], "mec": style.INK, "mew": 0.5, "ms": 4.5}
        ax.plot(t, downhill, "o", label="Descent", **dots)
        ax.set(title=f"{name} gradient", xlabel="Step", xticks=[1, 5, 10, 15, 20])
    axes[0].set_ylabel(r"Move ÷ $\epsilon$")
    axes[1].legend()
    return fig


@figure
def adam_bias_correction() -> Figure:
    """Adam's two averages under a constant gradient, and the step that they give."""
    adam, moments = Adam([np.zeros(())]), []
    for _ in range(5000):
        adam.step([np.ones(())])
        moments.append([float(moment) for moment in adam.moments[0]])
    t, (s, r) = np.arange(1, 5001), np.transpose(moments)
    fig, (averages, steps) = canvas(1, 2, height=2.3)
    averages.semilogx(t, s, color=style.MODEL, label="$s$")
    averages.semilogx(t, r, "--", color=style.ACCENT, label="$r$")
    averages.set(xlabel="Step $t$", ylabel="Running average")
    steps.semilogx(t, s / np.sqrt(r), "--", color=style.ERROR, label="Uncorrected")
    corrected = s / (1 - 0.9**t) / np.sqrt(r / (1 - 0.999**t))
    steps.semilogx(t, corrected, color=style.BEST, label="Corrected")
    steps.set(xlabel="Step $t$", ylabel=r"Size of the step ÷ $\epsilon$", ylim=(0, 7))
    averages.legend()
    steps.legend()
    return fig


@figure
def optimizers_on_digits() -> Figure:
    """Three optimizers on the digits: at five learning rates, and each at its best."""
    fig, (rates, curves) = canvas(1, 2, height=2.6, sharey=True)
    for name, losses in rate_trials().items():
        best = losses[:, -1].argmin()
        look = {"color": COLOURS[name], "linestyle": DASHES[name]}
        rates.loglog(RATES, losses[:, -1], marker="o", label=name, **look)
        curves.plot(
            losses[best], label=rf"{name}, $\epsilon$ = {RATES[best]:g}", **look
        )
    rates.set(xlabel=r"Learning rate $\epsilon$", ylabel="Training loss")
    rates.set_title("After 15 epochs")
    curves.set(xlabel="Epoch", title="Each at its best rate", xticks=[0, 5, 10, 15])
    curves.legend()
    return fig


@figure
def lopsided_u() -> Figure:
    """The training loss keeps falling after the validation loss has turned up."""
    run, copies = moons_run(0)
    fig = style.blank(height=4)
    axes = fig.subplot_mosaic("AAA;BCD", height_ratios=[1.1, 1])
    curves = axes["A"]
    curves.plot(run.training_loss, color=style.MODEL, label="Training")
    curves.plot(run.validation_loss, "--", color=style.HELD_OUT, label="Validation")
    curves.set(xlabel="Epoch", ylabel="Cross-entropy", ylim=(0, 1))
    curves.legend(loc="upper center", ncols=2)
    moments = {"Too early": 5, "Best": run.epoch, "Too late": EPOCHS}
    for key, (name, epoch) in zip("BCD", moments.items(), strict=True):
        colour = style.BEST if name == "Best" else style.GREY
        curves.plot(
            epoch, run.validation_loss[epoch], "o", c=colour, mec=style.INK, ms=6
        )
        _draw_map(
            axes[key], partial(_probability, copies[epoch]), f"{name}: epoch {epoch}"
        )
    return fig


@figure
def thinned_networks() -> Figure:
    """Each step of dropout trains a different thinned network. Evaluation uses all."""
    sizes, rng = [3, 4, 4, 1], np.random.default_rng(0)
    drops = [Dropout(p, rng) for p in (0.2, 0.5, 0.5, 0)]
    fig, axes = canvas(1, 3, height=1.9)
    for ax, title in zip(
        axes, ["One step", "The next step", "Evaluation"], strict=True
    ):
        kept = [
            drop(np.ones(size), training=title != "Evaluation") > 0
            for drop, size in zip(drops, sizes, strict=True)
        ]
        edges = [
            (k, j + 1, i + 1)
            for k in range(3)
            for j, i in np.argwhere(np.outer(kept[k + 1], kept[k]))
        ]
        nodes = [(k, i + 1, on) for k in range(4) for i, on in enumerate(kept[k])]
        draw_network(
            ax,
            sizes,
            names=[["" if on else "×" for on in layer] for layer in kept],
            highlight=edges,
            colours={(k, i): style.MODEL if on else "white" for k, i, on in nodes},
            gap=1.5,
        )
        for arrow in ax.patches:
            if arrow.get_zorder() <= 2:  # the edges: those highlighted are at 2
                arrow.set(color=style.MODEL if arrow.get_zorder() == 2 else style.PALE)
                arrow.set(linewidth=0.8, mutation_scale=6)
        ax.set_title(title)
    return fig


@figure
def dropout_curves() -> Figure:
    """The two losses and the final classifier, without dropout and with it."""
    fig, axes = canvas(2, 2, height=3.9, width=5.6, sharey="row")
    for (curves, ax), p in zip(axes.T, (0, 0.5), strict=True):
        run, copies = moons_run(p)
        curves.plot(run.validation_loss, "--", color=style.HELD_OUT, label="Validation")
        curves.plot(run.training_loss, color=style.MODEL, label="Training")
        title = f"Dropout, $p$ = {p}" if p else "No dropout"
        curves.set(title=title, xlabel="Epoch", ylim=(0, 1))
        _draw_map(ax, partial(_probability, copies[-1]), f"At epoch {EPOCHS}")
    axes[0, 0].set_ylabel("Cross-entropy")
    axes[0, 1].legend(loc="upper right")
    return fig


@figure
def digits_result(run: TrainingRun | None = None, narrow: bool = False) -> Figure:
    """A network's training on the digits, and the test digits that it gets wrong."""
    data, run = digits(), run or digits_run()
    fig = style.blank(height=4.6 if narrow else 2.6)
    left, right = style.halves(fig, narrow, 1.2)
    ax = left.subplots()
    ax.semilogy(run.training_loss, color=style.MODEL, label="Training")
    ax.semilogy(run.validation_loss, "--", color=style.HELD_OUT, label="Validation")
    ax.axvline(run.epoch, color=style.BEST, linestyle=":", label="Epoch kept")
    ax.set(xlabel="Epoch", ylabel="Cross-entropy")
    ax.legend(loc="upper center")
    guesses = run.net(data.X_test).argmax(axis=1)
    wrong = np.flatnonzero(guesses != data.y_test)
    right.suptitle("Test mistakes: label → answer", size=9.5)
    rows = max(2, -(-len(wrong) // 4))
    for place, row in enumerate(wrong, start=1):
        ax = right.add_subplot(rows, 4, place)
        ax.imshow(data.X_test[row].reshape(8, 8), cmap=style.AMOUNT)
        ax.set_title(f"{data.y_test[row]} → {guesses[row]}", size=8.5, pad=2)
        ax.set_axis_off()
    return fig
