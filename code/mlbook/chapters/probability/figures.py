"""Figures for the chapter on probability."""

import numpy as np
from matplotlib.figure import Figure

from mlbook.chapters.probability.runs import MAMMOGRAM, spam_shares
from mlbook.datasets import emails
from mlbook.figures import style
from mlbook.figures.style import canvas, figure
from mlbook.models.threshold import best_threshold
from mlbook.probability import (
    bayes_rule,
    normal_cdf,
    normal_pdf,
    screening_posterior,
    simulate_screening,
)


@figure
def share_of_spam() -> Figure:
    """The share of spam among emails that look alike, beside a threshold's verdict."""
    fig, ax = canvas(width=5, height=2.5)
    edge = best_threshold(*emails()) + 0.5
    ax.plot([0, edge, edge, 40], [0, 0, 1, 1], color=style.GREY, label="Yes or no")
    ax.plot(*spam_shares(), "o", color=style.DATA, ms=3.5, label="Counted")
    ax.set(xlabel="Capital letters $x$ (%)", ylabel="Share that is spam")
    ax.legend(loc="center right")
    return fig


@figure
def screening_tree(narrow: bool = False) -> Figure:
    """Ten thousand women, divided by illness and then by their test's result."""
    prior, sensitivity, false_rate = MAMMOGRAM
    fig, ax = canvas(height=3.1 if narrow else 2.9)
    ax.set(xlim=(-2.05, 2.05), ylim=(-0.75, 2.25))
    ax.axis("off")

    def node(x: float, y: float, text: str, colour: str = style.GREY) -> None:
        width = 0.8 if colour == style.GREY else 2.2
        box = {"boxstyle": "round,pad=0.45", "fc": "white", "ec": colour, "lw": width}
        text = text.replace(" ", "\n", 1) if narrow else text
        ax.text(x, y, text, ha="center", va="center", bbox=box)

    def branch(x0: float, x1: float, y: float, share: float) -> None:
        ax.plot([x0, x1], [y + 1, y], color=style.GREY, linewidth=1)
        side = "left" if x1 > x0 else "right"
        x = (x0 + x1) / 2 + 0.1 * np.sign(x1 - x0)
        ax.text(x, y + 0.5, f"{100 * share:g}%", ha=side)

    node(0, 2, "10,000 women")
    positives = []
    for x, name, share, rate, colour in [
        (-1, "with cancer", prior, sensitivity, style.BEST),
        (1, "without", 1 - prior, false_rate, style.ERROR),
    ]:
        count = 10_000 * share
        branch(0, x, 1, share)
        node(x, 1, f"{count:,.0f} {name}")
        branch(x, 0.5 * x, 0, rate)
        node(0.5 * x, 0, f"{count * rate:,.0f} positive", colour)
        branch(x, 1.5 * x, 0, 1 - rate)
        node(1.5 * x, 0, f"{count * (1 - rate):,.0f} negative")
        positives.append(count * rate)
    ill, total = positives[0], sum(positives)
    ax.plot([-0.85, -0.85, 0.85, 0.85], [-0.27, -0.37, -0.37, -0.27], style.INK, lw=1)
    verdict = f"{ill:.0f} of these {total:,.0f} have cancer: {ill / total:.1%}"
    ax.text(0, -0.6, verdict, ha="center", va="center", weight="bold")
    return fig


@figure
def screening_simulated() -> Figure:
    """Simulated screenings settle on Bayes' answer, which depends on the prior."""
    prior, *test = MAMMOGRAM
    answer = 100 * screening_posterior(*MAMMOGRAM)
    fig, (runs, curve) = canvas(1, 2, height=2.6)
    people = np.geomspace(300, 1_000_000, 150).astype(int)
    for seed in range(5):
        ill, positive = simulate_screening(people[-1], *MAMMOGRAM, seed=seed)
        share = np.cumsum(ill & positive)[people - 1] / np.cumsum(positive)[people - 1]
        runs.semilogx(people, 100 * share, color=style.MODEL, linewidth=0.9, alpha=0.7)
    runs.axhline(answer, color=style.INK, linestyle="--", lw=1.2, label="Bayes' rule")
    runs.set(xlabel="Women screened", ylabel="Positives with cancer (%)")
    runs.legend()
    priors = np.linspace(0, 1, 201)
    posteriors = np.array([screening_posterior(p, *test) for p in priors])
    curve.plot([0, 100], [0, 100], ":", color=style.GREY, label="A useless test")
    curve.plot(100 * priors, 100 * posteriors, color=style.MODEL, label="This test")
    curve.plot(100 * prior, answer, "D", color=style.ACCENT, mec=style.INK, ms=6)
    curve.set(xlabel="Prior (%)", ylabel="Posterior after a positive (%)")
    curve.legend(loc="lower right")
    return fig


@figure
def sums_of_nudges() -> Figure:
    """Add up a few flat random numbers, and the bell appears."""
    rng = np.random.default_rng(0)
    fig, axes = canvas(1, 3, height=2.1)
    for ax, count in zip(axes, (1, 2, 12), strict=True):
        sums = rng.uniform(-1, 1, (20_000, count)).sum(axis=1)
        ax.hist(sums, bins=30, density=True, color=style.GREY, alpha=0.6)
        x = np.linspace(-3.6, 3.6, 150) * sums.std()
        ax.plot(x, normal_pdf(x, sums.mean(), sums.std()), color=style.MODEL)
        ax.set(xlabel="Total error", title=f"{count} nudge{'s' * (count > 1)}")
    axes[0].set(ylabel="Density")
    return fig


@figure
def normal_anatomy() -> Figure:
    """The normal density's areas, and what its two parameters do."""
    fig, (areas, family) = canvas(1, 2, height=2.6)
    z = np.linspace(-2.75, 2.75, 111)
    areas.plot(z, normal_pdf(z), color=style.MODEL)
    for low in range(-2, 2):
        part = np.linspace(low, low + 1, 30)
        alpha = 0.45 if low in (-1, 0) else 0.2
        areas.fill_between(part, normal_pdf(part), fc=style.SKY, alpha=alpha)
        share = normal_cdf(low + 1) - normal_cdf(low)
        areas.text(low + 0.5, 0.025, f"{share:.1%}", ha="center", size=8)
    steps = np.arange(-1, 2)
    areas.vlines(steps, 0, normal_pdf(steps), color="white", linewidth=1, zorder=1.5)
    areas.set_xticks([-2, 0, 2], [r"$\mu - 2\sigma$", r"$\mu$", r"$\mu + 2\sigma$"])
    areas.set_xticks([-1, 1], minor=True)
    areas.set(xlabel="$x$", ylabel="Density", yticks=[], ylim=0, xmargin=0)
    x = np.linspace(-5, 5, 401)
    bells = [
        (-2, 0.3, "--", -1.5, 1.2),
        (0, 1, "-", -0.9, 0.45),
        (2, 2, ":", 1.8, 0.25),
    ]
    for (mean, std, dashes, *at), colour in zip(bells, style.SERIES, strict=False):
        family.plot(x, normal_pdf(x, mean, std), dashes, color=colour)
        label = rf"$\mu$ = {mean}, $\sigma$ = {std}".replace("-", "−")
        family.text(*at, label, size=8.5)
    family.set(xlabel="$x$", ylabel="Density", ylim=0)
    return fig


@figure
def spam_posterior() -> Figure:
    """Two bells, and the probability of spam that Bayes' rule makes of them."""
    capitals, is_spam = emails()
    groups = capitals[is_spam], capitals[~is_spam]
    prior = np.array([is_spam.mean(), 1 - is_spam.mean()])
    x = np.linspace(0, 40, 161)
    bells = np.array([normal_pdf(x, group.mean(), group.std()) for group in groups])
    fig, (forward, inverted) = canvas(1, 2, height=2.5, sharex=True)
    forward.plot(x, bells[1], color=style.SERIES[0], label="Real mail")
    forward.plot(x, bells[0], "--", color=style.SERIES[1], label="Spam")
    forward.set(ylabel=r"Density $p(x \mid y)$", title="From cause to effect")
    forward.legend()
    posterior = [bayes_rule(prior, likelihood)[0] for likelihood in bells.T]
    inverted.plot(x, posterior, color=style.MODEL, label="Bayes' rule")
    inverted.plot(*spam_shares(), "o", color=style.DATA, ms=2.5, label="Counted")
    inverted.set(ylabel=r"$p(\mathrm{spam} \mid x)$", title="From effect to cause")
    inverted.legend(loc="lower right")
    for ax in forward, inverted:
        ax.set(xlabel="Capital letters $x$ (%)")
    return fig
