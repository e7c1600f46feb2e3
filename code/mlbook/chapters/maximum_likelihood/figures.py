"""Figures for the chapter on maximum likelihood."""

import numpy as np
from matplotlib.figure import Figure

from mlbook.chapters.maximum_likelihood.runs import OUTLIER, SPAM, least_absolute_line
from mlbook.datasets import diabetes, twelve_points
from mlbook.figures import style
from mlbook.figures.line_fits import ENDS, draw_points
from mlbook.figures.style import canvas, figure
from mlbook.models import LinearRegression, best_line, line
from mlbook.probability import normal_pdf
from mlbook.training import (
    bernoulli_log_likelihood,
    mean_squared_error,
    normal_log_likelihood,
)


def _signed(value: float) -> str:
    return f"{value:.1f}".replace("-", "−")


@figure
def spam_likelihood() -> Figure:
    """The likelihood of seven spam messages in ten, and its logarithm."""
    chances = np.linspace(0.005, 0.995, 199)
    logs = np.array([bernoulli_log_likelihood([p] * len(SPAM), SPAM) for p in chances])
    fig, (plain, logged) = canvas(1, 2, height=2.3)
    for ax, heights in (plain, np.exp(logs)), (logged, logs):
        peak = heights.argmax()
        ax.plot(chances, heights, color=style.MODEL)
        ax.axvline(chances[peak], color=style.BEST, linewidth=1, linestyle="dashed")
        ax.plot(chances[peak], heights[peak], "*", color=style.BEST, ms=10)
        ax.set(xlim=(0, 1), xticks=[0, 0.5, chances[peak], 1])
        ax.set_xlabel("Probability of spam $p$")
    plain.set(ylabel="Likelihood", ylim=(0, None), yticks=[0, 0.001, 0.002])
    logged.set(ylabel="Log-likelihood", ylim=(-20, -4), yticks=[-20, -15, -10, -5])
    return fig


@figure
def bells_on_a_line(std: float = 0.2) -> Figure:
    """A normal distribution around each prediction, for a poor line and the best."""
    x, y = twelve_points()
    fig, axes = canvas(1, 2, height=2.9, sharey=True)
    lines = {"A poor line": np.array([1.3, -0.1]), "The best line": best_line(x, y)}
    width = 0.13  # of the drawing, for each unit of density
    for ax, (name, phi) in zip(axes, lines.items(), strict=True):
        ax.plot(ENDS, line(ENDS, phi), color=style.MODEL)
        for i in 3, 5, 8, 11:
            mean = line(x[i], phi)
            heights = mean + np.linspace(-3.4 * std, 3.4 * std, 81)
            bell = x[i] + width * normal_pdf(heights, mean, std)
            ax.fill_betweenx(heights, x[i], bell, color=style.SKY, alpha=0.35, lw=0)
            ax.plot(bell, heights, color=style.MODEL, linewidth=0.7)
            reach = x[i] + width * normal_pdf(y[i], mean, std)
            ax.hlines(y[i], x[i], reach, style.ACCENT, linewidth=3, zorder=2.5)
        draw_points(ax)
        total = normal_log_likelihood(line(x, phi), y, std)
        ax.set(title=f"{name}: log-likelihood {_signed(total)}")
        ax.set(xlim=(0, 2.2), ylim=(0, 2.6))
        ax.label_outer()
    return fig


@figure
def one_outlier() -> Figure:
    """What two kinds of noise charge for a residual, and the lines they then choose."""
    fig, (cost, data) = canvas(1, 2, height=2.7)
    r = np.linspace(-4, 4, 161)
    x, y = twelve_points()
    data.plot(ENDS, line(ENDS, best_line(x, y)), ":", color=style.GREY)
    data.annotate("", OUTLIER, (x[-1], y[-1]), arrowprops={"arrowstyle": "->"})
    data.plot(x[-1], y[-1], "o", color=style.GREY, mfc="white", zorder=4)
    x[-1], y[-1] = OUTLIER
    for name, price, fit, look in [
        ("Squared", r**2, best_line, {"color": style.MODEL}),
        ("Absolute", abs(r), least_absolute_line, {"color": style.BEST, "ls": "--"}),
    ]:
        cost.plot(r, price, label=name, **look)
        data.plot(ENDS, line(ENDS, fit(x, y)), **look)
    cost.legend(loc="upper center")
    cost.set(xlabel="Residual $r$", ylabel="Cost of one example", ylim=(0, 16))
    data.plot(x[:-1], y[:-1], "o", color=style.DATA)
    data.plot(*OUTLIER, "X", color=style.ERROR, ms=8)
    data.set(xlim=(0, 2), ylim=(0, 2), xticks=[0, 1, 2], yticks=[0, 1, 2])
    data.set(xlabel="Input $x$", ylabel="Output $y$")
    return fig


@figure
def one_principle() -> Figure:
    """Three output distributions, and the loss that each gives."""
    fig, (top, bottom) = canvas(2, 3, height=3.9)
    values = np.linspace(-3, 3, 121)
    top[0].fill_between(values, normal_pdf(values), color=style.SKY, alpha=0.5, lw=0)
    top[0].vlines(1, 0, normal_pdf(1), style.ACCENT, linewidth=4)
    top[0].set(title="A number: normal", ylabel="Density", ylim=(0, 0.45))
    top[0].set(xlabel="Output $y$", xticks=[0, 1], xticklabels=[r"$\hat y$", "$y_i$"])
    bottom[0].plot(values, -np.log(normal_pdf(values)), color=style.MODEL)
    bottom[0].plot(-1, -np.log(normal_pdf(1)), "o", color=style.ACCENT, ms=7)
    bottom[0].set(title="Squared error", xlabel=r"Residual $\hat y - y_i$", ylim=(0, 5))
    bottom[0].set_ylabel("$-$log density")
    chances = np.linspace(0.005, 1, 200)
    cases = [
        ("Yes or no: Bernoulli", "Binary cross-entropy", [0.2, 0.8]),
        ("A class: categorical", "Cross-entropy", [0.6, 0.1, 0.3]),
    ]
    for above, below, (kind, loss, p) in zip(top[1:], bottom[1:], cases, strict=True):
        colours = [style.ACCENT if k == 1 else style.SKY for k in range(len(p))]
        above.bar(range(len(p)), p, 0.6, color=colours)
        above.text(1, p[1] + 0.03, "$y_i$", ha="center", va="bottom")
        above.set(title=kind, xticks=range(len(p)), ylim=(0, 1))
        above.set(xlabel="Output $y$", ylabel="Probability")
        below.plot(chances, -np.log(chances), color=style.MODEL)
        below.plot(p[1], -np.log(p[1]), "o", color=style.ACCENT, ms=7)
        below.set(title=loss, xlabel="Probability of $y_i$", xlim=(0, 1), ylim=(0, 5))
        below.set_ylabel("$-$log probability")
    return fig


@figure
def diabetes_fit() -> Figure:
    """A linear model's predictions for held-out patients, and its residuals."""
    data = diabetes()
    model = LinearRegression().fit(data.X_train, data.y_train)
    std = np.sqrt(mean_squared_error(model.predict(data.X_train), data.y_train))
    prediction = model.predict(data.X_test)
    fig, (scatter, spread) = canvas(1, 2, height=2.8)
    ends = np.array([0, 350])
    band = {"color": style.SKY, "alpha": 0.25, "linewidth": 0}
    scatter.fill_between(ends, ends - 2 * std, ends + 2 * std, **band)
    scatter.plot(ends, ends, color=style.MODEL)
    scatter.plot(prediction, data.y_test, "o", color=style.HELD_OUT, ms=3.5)
    scatter.set(xlim=ends, ylim=ends, xlabel=r"Predicted progression $\hat y$")
    scatter.set_ylabel("Measured progression $y$")
    bins = np.arange(-180, 181, 30)
    look = {"color": style.HELD_OUT, "rwidth": 0.92, "label": "Held out"}
    spread.hist(prediction - data.y_test, bins, density=True, **look)
    r = np.linspace(-190, 190, 153)
    spread.plot(r, normal_pdf(r, 0, std), color=style.MODEL, label="Assumed")
    spread.set(xlabel=r"Residual $\hat y - y$", ylabel="Density")
    spread.legend(loc="upper right", handlelength=1, borderaxespad=0)
    return fig
