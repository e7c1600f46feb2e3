"""Figures for the chapter on deep networks."""

import numpy as np
from matplotlib.figure import Figure

from mlbook.figures import style
from mlbook.figures.diagrams import PAIR_NAMES, draw_network
from mlbook.figures.region_maps import draw_curve
from mlbook.figures.style import canvas, figure
from mlbook.models import MLP, compose
from mlbook.regions import composed_pair, linear_regions, two_layer_network
from mlbook.regions.curves import INTERVAL, curve

DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1)))  # so that units differ without colour


@figure
def merged_layers(narrow: bool = False) -> Figure:
    """Two composed networks, and the deep network that bypasses their middle value."""
    fig, (chain, deep) = canvas(2, 1, height=2.9 if narrow else 3.5, width=5.4)
    route = [(1, 1, 1), (2, 2, 1)]
    draw_network(
        chain,
        [1, 3, 1, 3, 1],
        names=PAIR_NAMES,
        highlight=route,
        edge_names=dict(
            zip(route, [r"$\phi_1$", r"$\theta^\prime_{21}$"], strict=True)
        ),
        colours={(2, 1): style.GREY},
        gap=1.8 if narrow else 2.4,
    )
    draw_network(
        deep,
        [1, 3, 3, 1],
        names=PAIR_NAMES[:2] + PAIR_NAMES[3:],
        highlight=[(1, 2, 1)],
        edge_names={(1, 2, 1): r"$\psi_{21}$"},
        gap=2.4 if narrow else 3.2,
    )
    chain.set_title("Two shallow networks")
    deep.set_title("One deep network")
    return fig


@figure
def second_layer_stages(net: MLP | None = None) -> Figure:
    """The four stages of a second hidden layer: mix, clip, weight and add."""
    net = net or two_layer_network()
    x, y = curve(net)
    z = net.pre_activations(x)[1]
    first_layer = MLP(net.weights[:2], net.biases[:2])
    old = np.isclose(x[:, None], linear_regions(first_layer, INTERVAL).joints).any(
        axis=1
    )
    h = net.activation(z)
    stages = {
        "1. Mix the first layer": (z, "Pre-activation"),
        "2. Clip at zero": (h, r"$h^\prime_d$"),
        "3. Weight": (h * net.weights[2], r"$\phi^\prime_d\,h^\prime_d$"),
        r"4. Add, with $\phi^\prime_0$": (y, "Output $y'$"),
    }
    fig, axes = canvas(2, 2, height=4.2, sharex=True, sharey=True)
    for ax, (title, (values, label)) in zip(axes.flat, stages.items(), strict=True):
        ax.axhline(0, color=style.GREY, linewidth=0.6)
        for joint in x[old]:
            ax.axvline(joint, color=style.GREY, linewidth=0.8, linestyle="dashed")
        ax.set(title=title, ylabel=label, xlim=(-1, 1), xticks=[-1, 0, 1])
        if values is y:
            ax.plot(x, y, color=style.MODEL)
            continue
        for d, unit in enumerate(values.T):
            ax.plot(x, unit, color=style.UNITS[d], ls=DASHES[d], label=f"Unit {d + 1}")
    new = np.flatnonzero(~old)[1:-1]
    ring = {"color": "white", "mec": style.INK, "ms": 5, "zorder": 4}
    for ax in axes[0]:
        rings = ax.plot(x[new], 0 * x[new], "o", label="New joint", **ring)
    axes[1, 1].plot(x[new], y[new], "o", **ring)
    for ax in axes[1]:
        ax.set_xlabel("Input $x$")
    units = axes[1, 0].get_legend_handles_labels()[0]
    fig.legend(handles=units + rings, loc="outside lower center", ncols=4)
    return fig


@figure
def matrix_shapes(narrow: bool = False) -> Figure:
    """A 3-4-2-3-2 network, with the shape of each weight matrix and bias vector."""
    net = MLP.random([3, 4, 2, 3, 2])
    shapes = [
        f"$\\mathbf{{\\Omega}}_{k}$: {rows} × {columns}\n"
        f"$\\boldsymbol{{\\beta}}_{k}$: {rows} × 1"
        for k, (rows, columns) in enumerate(omega.shape for omega in net.weights)
    ]
    vectors = ["x}", "h}_1", "h}_2", "h}_3", "y}"]
    captions = [
        f"$\\mathbf{{{vector}$\n$D_{k} = {size}$"
        for vector, k, size in zip(vectors, "i123o", net.sizes, strict=True)
    ]
    fig, ax = canvas(height=2.3 if narrow else 2.8, width=5.6)
    draw_network(
        ax, net.sizes, between=shapes, captions=captions, gap=1.8 if narrow else 2.5
    )
    return fig


@figure
def family_of_families() -> Figure:
    """Three choices of hyperparameters, with three choices of parameters for each."""
    fig, axes = canvas(1, 3, height=2.2)
    for ax, widths in zip(axes, [[2], [10], [10, 10, 10]], strict=True):
        for seed, dashes in enumerate(DASHES):
            net = MLP.random([1, *widths, 1], seed)
            draw_curve(ax, net, [(-3, 3)], bands=False, linestyle=dashes, linewidth=1.4)
        shape = "-".join(map(str, net.sizes))
        ax.set(title=f"{shape}\n{net.n_parameters} parameters", xlabel="Input $x$")
    axes[0].set_ylabel("Output $y$")
    return fig


@figure
def equal_outputs() -> Figure:
    """Two networks in a row, their deep network, and its PyTorch twin."""
    from mlbook.pytorch import to_torch  # an extra, which no other figure here needs

    first, second = composed_pair()
    deep = compose(first, second)
    twin, x = to_torch(deep), np.linspace(-1, 1, 33)[:, None]
    from_torch = twin(next(twin.parameters()).new_tensor(x)).detach().numpy()
    fig, ax = canvas(height=2.4, width=5.2)
    corners = curve(deep)[0]
    ax.plot(corners, second(first(corners)), color=style.MODEL, label="Two in a row")
    ax.plot(x, deep(x), "o", color="white", mec=style.INK, ms=7, label="Deep network")
    ax.plot(x, from_torch, "x", color=style.ACCENT, mew=1.3, ms=4, label="PyTorch")
    ax.set(xlabel="Input $x$", ylabel="Output $y'$", xticks=[-1, 0, 1], yticks=[0, 1])
    fig.legend(loc="outside upper center", ncols=3)
    return fig
