"""Figures for the chapter on backpropagation."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mlbook import activations
from mlbook._checks import Array
from mlbook.autodiff import Tensor, finite_differences
from mlbook.chapters.backpropagation.runs import layer_sizes, one_unit
from mlbook.figures import style
from mlbook.figures.boxes import flow
from mlbook.figures.graphs import GRADIENT, VALUE, draw_graph, number
from mlbook.figures.style import canvas, figure
from mlbook.models import slope_of


def _arrow(
    ax: Axes, tail: tuple[float, float], head: tuple[float, float], colour: str
) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "shrinkA": 15, "shrinkB": 15}
    ax.annotate("", head, tail, arrowprops=look)


@figure
def nudge_along_a_chain() -> Figure:
    """A nudge is multiplied by the slope of each function that it passes through."""
    fig, axes = canvas(1, 3, height=2.2)
    links: list[tuple[str, str, str, Callable[[Array], Array], float]] = [
        ("x", "u", "3x - 1", lambda x: 3 * x - 1, 1),
        ("u", "y", "u^2", lambda u: u**2, 2),
        ("x", "y", "(3x - 1)^2", lambda x: (3 * x - 1) ** 2, 1),
    ]
    for ax, (a, b, formula, f, at) in zip(axes, links, strict=True):
        ends = at + np.array([0, 0.1 if a == "x" else 0.3])
        t = np.linspace(at - 0.4, at + 0.6, 41) if a == "x" else np.linspace(1, 3, 41)
        ax.plot(t, f(t), color=style.MODEL)
        band = np.linspace(*ends)
        floor = f(t).min()
        ax.fill_between(band, floor, f(band), color=style.ACCENT, alpha=0.35, lw=0)
        ax.fill_betweenx(f(band), t[0], band, color=style.ACCENT, alpha=0.35, lw=0)
        ax.plot(at, f(np.array(at)), "o", color=style.INK)
        ax.set(xlabel=f"${a}$", ylabel=f"${b}$", xlim=(t[0], t[-1]), ylim=(floor, None))
        for text, place in [
            (f" {np.ptp(ends):.2f}", (ends[1], floor)),
            (f" {np.ptp(f(ends)):.2f}", (t[0], f(ends)[1])),
        ]:
            ax.annotate(text, place, va="bottom")
        ax.set_title(f"${b} = {formula}$\nslope {finite_differences(f, at):.0f}")
    return fig


@figure
def forward_graph(narrow: bool = False) -> Figure:
    """The computational graph of one hidden unit's loss, after the forward pass."""
    fig, ax = canvas(height=4.4 if narrow else 1.35)
    draw_graph(ax, one_unit()["L"], gradients=False, downwards=narrow)
    if narrow:
        ax.set_xlim(-1, 2)
    return fig


@figure
def backward_graph(narrow: bool = False) -> Figure:
    """The same graph after the backward pass, with each node's gradient."""
    nodes = one_unit()
    nodes["L"].backward()
    fig, ax = canvas(height=5.2 if narrow else 2.1)
    places, at = draw_graph(ax, nodes["L"], downwards=narrow), flow(narrow)
    look = {"arrowstyle": "-|>", "color": GRADIENT, "ls": "--", "shrinkA": 0}
    for user, source in pairwise(nodes[name] for name in "Lrfhzu"):
        x, y = (-places[user][1], places[user][0]) if narrow else places[user]
        arc = look | {"connectionstyle": "arc3,rad=-0.4"}
        ax.annotate("", at(x - 0.9, y - 0.39), at(x - 0.1, y - 0.39), arrowprops=arc)
        slope = f"× {number(source.grad / user.grad)}"
        ax.text(*at(x - 0.5, y - 0.72), slope, color=GRADIENT, ha="center", va="center")
    if narrow:
        ax.set_xlim(-1.1, 1.9)
    else:
        ax.set_ylim(bottom=-0.85)
    return fig


@figure
def forked_graph(narrow: bool = False) -> Figure:
    """A value that is used more than once collects a gradient from each use."""
    x = Tensor(3, requires_grad=True, name="x")
    u = x * x
    v = u * u
    y = v + u
    u.name, v.name, y.name = "u = x·x", "v = u·u", "y = v + u"
    y.backward()
    fig, ax = canvas(height=1.4 if narrow else 1.5, width=4.2)
    draw_graph(ax, y)
    return fig


def _by(*symbols: str) -> str:
    return ", ".join(rf"$\dfrac{{\partial L}}{{\partial {s}}}$" for s in symbols)


@figure
def two_passes(narrow: bool = False) -> Figure:
    """The forward and backward passes through a network with two hidden layers."""
    fig, ax = canvas(height=5.6 if narrow else 3)
    at, aside = flow(narrow), 0.1 * narrow
    names = [rf"\mathbf{{{n[0]}}}_{n[1]}" for n in ["h0", "z1", "h1", "z2", "h2", "z3"]]
    for column, name in enumerate(names):
        ax.text(*at(column, 2), f"${name}$", c=VALUE, size=11)
        ax.text(*at(column, 0), _by(name) if column else "", c=GRADIENT, size=10)
    for left, right in pairwise(range(len(names))):
        k, middle, linear = (left + 1) // 2, left + 0.5, left % 2 == 0
        omega, beta = rf"\mathbf{{\Omega}}_{k}", rf"\boldsymbol{{\beta}}_{k}"
        _arrow(ax, at(left, 2), at(right, 2), VALUE)
        ax.text(*at(middle, 2.2 + aside), f"${omega}, {beta}$" if linear else "a")
        if left:
            _arrow(ax, at(right, 0), at(left, 0), GRADIENT)
            slope = rf"$\mathrm{{a}}'[\mathbf{{z}}_{k}]$"
            ax.text(*at(middle, -0.22 - aside), rf"${omega}^\top$" if linear else slope)
        if linear:
            ax.text(*at(middle, 1), _by(omega, beta), c=GRADIENT, size=10)
            _arrow(ax, at(left, 2), at(middle - 0.05, 1.1), style.GREY)
            _arrow(
                ax,
                at(right - 0.03, 0.06),
                at(middle + 0.05, 0.9 - 1.5 * aside),
                GRADIENT,
            )
    ax.text(*at(5.7, 1), "$L$", size=11)
    _arrow(ax, at(5, 2), at(5.7, 1), VALUE)
    _arrow(ax, at(5.7, 1), at(5, 0), GRADIENT)
    if narrow:
        ax.text(1.9, 0.55, "Forward:\ncompute and store", c=VALUE)
        ax.text(0.1, 0.55, "Backward: reuse\nwhat was stored", c=GRADIENT)
        ax.set(xlim=(2.6, -0.6), ylim=(-5.9, 0.8))
    else:
        ax.text(2.5, 2.55, "Forward: compute and store", c=VALUE)
        ax.text(2.5, -0.6, "Backward: reuse what was stored", c=GRADIENT)
        ax.set(xlim=(-0.2, 5.9), ylim=(-0.7, 2.65))
    for text in ax.texts:
        text.set(ha="center", va="center")
    ax.set_axis_off()
    return fig


@figure
def step_size_error() -> Figure:
    """The error of a finite difference against the size of its step."""
    steps = np.logspace(-14, 0, 57)
    one_sided = (np.exp(1 + steps) - np.e) / steps
    centred = np.array([finite_differences(np.exp, 1, step) for step in steps])
    fig, ax = canvas(height=2.6, width=4.8)
    ax.loglog(steps, abs(one_sided - np.e), "--", color=style.GREY, label="One-sided")
    ax.loglog(steps, abs(centred - np.e), color=style.MODEL, label="Centred")
    ax.text(1e-14, 1e-10, "Too small:\nrounding error")
    ax.text(1, 1e-10, "Too large:\nthe curve bends", ha="right")
    ax.set(xlabel=r"Step $\delta$", ylabel="Error in the slope")
    ax.legend(loc="upper center")
    return fig


@figure
def activation_slopes() -> Figure:
    """Three activation functions, and the factor by which each passes a gradient."""
    z = np.linspace(-6, 6, 601)
    fig, axes = canvas(1, 3, height=2.2, sharey=True)
    for ax, name in zip(axes, ["Sigmoid", "tanh", "ReLU"], strict=True):
        function = getattr(activations, name.lower())
        slope = slope_of(function)(z)
        ax.plot(z, function(z), "--", color=VALUE, linewidth=1.2, label="a$[z]$")
        ax.plot(z, slope, color=GRADIENT, label="Slope a$'[z]$")
        ax.set(xlabel="Pre-activation $z$", ylim=(-1.1, 1.6), yticks=[-1, 0, 1])
        ax.set_title(f"{name}: slope at most {number(slope.max())}")
    axes[0].set_ylabel("Value")
    axes[0].legend(loc="lower center")
    return fig


@figure
def gradient_by_layer() -> Figure:
    """The size of the gradient in each of thirty layers, for several weight scales."""
    fig, axes = canvas(1, 2, height=2.8, sharey=True)
    for ax, name in zip(axes, ["ReLU", "Sigmoid"], strict=True):
        scales = {"3": 3, "√2": np.sqrt(2), "0.7": 0.7}
        for (label, scale), dashes in zip(
            scales.items(), ["--", "-", ":"], strict=True
        ):
            sizes = layer_sizes(30, name.lower(), scale)[1]
            ax.semilogy(range(1, 31), sizes, dashes, color=GRADIENT)
            look = {"textcoords": "offset points", "ha": "right", "va": "center"}
            ax.annotate(f"$s$ = {label}", (1, sizes[0]), (-3, 0), **look)
        ax.plot([1, 30], [1, 1], color=style.PALE, zorder=0)
        ax.set(title=name, xlabel="Layer $k$ (1 is nearest the input)", xlim=(-7, 31))
        ax.set_xticks([1, 10, 20, 30])
    axes[0].set_ylabel(r"Typical size of the gradient $\mathbf{g}_k$")
    return fig
