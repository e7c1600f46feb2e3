"""Figures for the chapter on clustering and principal component analysis."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from mlbook._checks import Array
from mlbook.chapters.clustering_and_pca.runs import half_steps
from mlbook.datasets import blobs, digits, five_clouds, stripes, tilted_cloud
from mlbook.figures import style
from mlbook.figures.classes import draw_classes
from mlbook.figures.style import canvas, figure
from mlbook.models import PCA, GaussianMixture, KMeans
from mlbook.models.kmeans import distortion


def _draw_clusters(ax: Axes, X: Array, centres: Array, labels: Array) -> None:
    draw_classes(ax, X, labels, size=3.2)
    colours = style.SERIES[: len(centres)]
    x1, x2 = centres.T
    ax.scatter(x1, x2, s=70, c=colours, marker="X", edgecolors=style.INK, zorder=4)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")


def _draw_images(axes: Array, images: Array) -> None:
    for ax, image in zip(axes, images, strict=True):
        ax.imshow(image.reshape(8, 8), cmap="gray_r", vmin=0, vmax=1)
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(False)


@figure
def kmeans_steps() -> Figure:
    """k-means from a poor start, half a round at a time."""
    X, _ = blobs(90)
    states = half_steps(X, KMeans(3, init=[(-3, 1), (-1, 0), (-2, 3)]).fit(X).history_)
    fig, axes = canvas(2, 3, height=4.3, sharex=True, sharey=True)
    for ax, step in zip(axes.flat, [0, 1, 2, 3, 4, len(states) - 1], strict=True):
        centres, labels = states[step]
        _draw_clusters(ax, X, centres, labels)
        if step % 2:
            for old, new in zip(states[step - 1][0], centres, strict=True):
                ax.plot(*np.transpose([old, new]), color=style.INK, lw=1, zorder=3)
                ax.plot(*old, "o", color="white", mec=style.INK, ms=4, zorder=3)
        action = f"{'Move' if step % 2 else 'Assign'} {step // 2 + 1}"
        ax.set_title(f"{action}: $L$ = {distortion(X, centres, labels):.0f}")
        ax.label_outer()
    return fig


@figure
def kmeans_starts() -> Figure:
    """The best and the worst of six runs of k-means, and the distortion of all six."""
    X, _ = five_clouds()
    runs = [KMeans(5, init="random", n_init=1, random_state=s).fit(X) for s in range(6)]
    runs.sort(key=lambda run: run.inertia_)
    fig = style.blank(height=4.2)
    axes = fig.subplot_mosaic(
        [["Best", "curves"], ["Worst", "curves"]], width_ratios=[1, 1.1]
    )
    ends = {"Best": (runs[0], style.BEST), "Worst": (runs[-1], style.ERROR)}
    for run in runs:
        losses = [distortion(X, *state) for state in half_steps(X, run.history_)]
        axes["curves"].plot(
            np.arange(len(losses)) / 2, losses, color=style.GREY, lw=0.9
        )
        axes["curves"].plot(run.n_iter_, losses[-1], "o", color=style.GREY, ms=3)
    for name, (run, colour) in ends.items():
        _draw_clusters(axes[name], X, run.cluster_centers_, run.labels_)
        axes[name].set_title(f"{name} run: $L$ = {run.inertia_:.0f}")
        axes["curves"].axhline(run.inertia_, color=colour, ls=":", lw=1.2)
        place = max(run.n_iter_ for run in runs), run.inertia_ - 10
        axes["curves"].text(*place, f"{name} run", ha="right", va="top")
    axes["curves"].set(xlabel="Round", ylabel="Distortion $L$", ylim=0)
    return fig


@figure
def distortion_against_k() -> Figure:
    """Distortion falls with K, for data that have clusters and data that have none."""
    uniform = np.random.default_rng(0).uniform(-3, 3, (2, 150, 2))
    cases = {
        "Five clouds": (five_clouds()[0], five_clouds(seed=1)[0]),
        "Points spread evenly": (uniform[0], uniform[1]),
    }
    fig, axes = canvas(1, 2, sharey=True)
    Ks = range(1, 11)
    for ax, (title, (X, fresh)) in zip(axes, cases.items(), strict=True):
        models = [KMeans(K).fit(X) for K in Ks]
        training, held_out = np.array([(m.score(X), m.score(fresh)) for m in models]).T
        ax.plot(Ks, -training, "o--", color=style.MODEL, label="Training points")
        ax.plot(Ks, -held_out, "^-", color=style.HELD_OUT, label="Fresh points")
        ax.set(title=title, xlabel="Clusters $K$", ylabel="Distortion $L$", xticks=Ks)
        ax.label_outer()
    axes[0].set_ylim(0)
    axes[0].legend()
    return fig


@figure
def kmeans_against_mixture() -> Figure:
    """Two long clouds, which k-means cuts across and a Gaussian mixture tells apart."""
    X, _ = stripes()
    fig, (hard, soft) = canvas(1, 2, height=1.6, sharey=True, sharex=True)
    kmeans = KMeans(2, init=X[:2]).fit(X)
    _draw_clusters(hard, X, kmeans.cluster_centers_, kmeans.labels_)
    mixture = GaussianMixture(2, means_init=X[:2], tol=1e-6, max_iter=1000).fit(X)
    _draw_clusters(soft, X, mixture.means_, mixture.predict(X))
    for mean, covariance in zip(mixture.means_, mixture.covariances_, strict=True):
        variances, directions = np.linalg.eigh(covariance)
        angle = np.degrees(np.arctan2(directions[1, 0], directions[0, 0]))
        width, height = 4 * np.sqrt(variances)
        soft.add_patch(
            Ellipse(
                mean, width, height, angle=angle, fill=False, ec=style.INK, zorder=3
            )
        )
    hard.set(title="k-means", xticks=range(-6, 7, 3), yticks=[-1, 0, 1])
    soft.set_title("Gaussian mixture")
    soft.label_outer()
    return fig


@figure
def two_axes() -> Figure:
    """Points projected onto a poor axis and onto the principal one."""
    X = tilted_cloud()
    X -= X.mean(axis=0)
    fig, axes = canvas(1, 2, height=2.8, sharey=True)
    directions = {
        "A poor axis": np.array([-0.6, 0.8]),
        "A good axis": PCA(1).fit(X).components_[0],
    }
    for ax, (name, u) in zip(axes, directions.items(), strict=True):
        shadows = np.outer(X @ u, u)
        ax.add_collection(
            LineCollection(
                list(np.stack([X, shadows], axis=1)), colors=style.ERROR, lw=0.7
            )
        )
        ax.axline((0, 0), tuple(u), color=style.MODEL, lw=1)
        ax.plot(*shadows.T, "o", color=style.MODEL, ms=3)
        ax.plot(*X.T, "o", color=style.DATA, ms=3)
        ax.set_title(name)
        ax.set(xlabel="$x_1$", ylabel="$x_2$")
        ax.set(aspect="equal", xlim=(-4, 4), ylim=(-3, 3))
        ax.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2])
        ax.label_outer()
    return fig


@figure
def digit_map() -> Figure:
    """The held-out digits on the first two principal axes, and every axis's share."""
    data = digits()
    pca = PCA().fit(data.X_train)
    fig, (plane, shares) = canvas(1, 2, height=3.4, width_ratios=[1.5, 1])
    Z = pca.transform(data.X_test)[:, :2]
    colours = (
        *style.SERIES,
        style.INK,
        style.AMOUNT_COLOURS[-1],
        style.SIGNED_COLOURS[-1],
    )
    for (z1, z2), digit in zip(Z, data.y_test, strict=True):
        plane.text(
            z1,
            z2,
            digit,
            color=colours[digit],
            size=8,
            ha="center",
            va="center",
            weight="bold",
        )
    plane.set(xlim=(-2.2, 2.2), ylim=(-2.1, 2.1), aspect="equal")
    plane.set(xlabel="First coordinate $z_1$", ylabel="Second coordinate $z_2$")
    kept = 100 * np.cumsum([0, *pca.explained_variance_ratio_])
    shares.plot(kept, color=style.MODEL)
    for M in (2, int(np.sum(kept <= 90))):
        shares.plot(M, kept[M], "o", color=style.ACCENT, mec=style.INK, ms=6)
        label = f"{M} axes: {kept[M]:.0f}%"
        shares.annotate(label, (M, kept[M]), (7, -8), textcoords="offset points")
    shares.set(
        xlabel="Axes kept $M$", ylabel="Variance kept (%)", xticks=[0, 16, 32, 48, 64]
    )
    return fig


@figure
def digit_reconstructions() -> Figure:
    """Held-out digits, rebuilt from more and more principal coordinates."""
    data = digits()
    images = np.array([data.X_test[data.y_test == k][0] for k in range(10)])
    fig, axes = canvas(4, 10, height=2.6)
    for row, M in zip(axes, (2, 8, 21), strict=False):
        pca = PCA(M).fit(data.X_train)
        _draw_images(row, pca.inverse_transform(pca.transform(images)))
        row[0].set_ylabel(f"$M$ = {M}")
    _draw_images(axes[-1], images)
    axes[-1, 0].set_ylabel("Original")
    return fig


@figure
def digit_centres(model: KMeans | None = None) -> Figure:
    """The ten centres that k-means finds among unlabelled digits."""
    model = model or KMeans(10).fit(digits().X_train)
    fig, axes = canvas(1, 10, height=0.95)
    _draw_images(axes, model.cluster_centers_)
    for ax, size in zip(axes, np.bincount(model.labels_), strict=True):
        ax.set_xlabel(str(size))
    return fig
