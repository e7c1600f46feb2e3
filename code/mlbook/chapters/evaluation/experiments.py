"""Experiments for the chapter on evaluating a classifier."""

from typing import Any

import altair as alt
import numpy as np

from mlbook.chapters.evaluation.runs import FEATURES, GAP, tumour_scores
from mlbook.experiments import kit
from mlbook.experiments.kit import Axis, Drag, Readout, experiment
from mlbook.experiments.shared import class_points
from mlbook.figures import style
from mlbook.probability import normal_cdf, normal_pdf
from mlbook.training import (
    average_precision_score,
    confusion_matrix,
    precision_recall_curve,
)

# Finer near 0, where the better model puts its least suspicious cancer.
THRESHOLDS = (
    0,
    0.0001,
    0.0002,
    0.0003,
    0.0005,
    0.001,
    0.002,
    0.005,
    *np.arange(1, 91) / 100,
)
PREVALENCES = (0.001, 0.004, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5)


def _curve_panel(*marks: alt.Chart, guessing: Any) -> alt.LayerChart:
    return kit.panel(
        "The PR curve",
        kit.segments(0, guessing, 1, guessing, dashed=True),
        *marks,
        x=Axis("Recall", 0, 1.03),
        y=Axis("Precision", 0, 1.04),
        width=240,
    )


@experiment
def move_the_threshold() -> alt.ConcatChart:
    """Slide the threshold through the tumours, and along the PR curve."""
    threshold = kit.choice("threshold", "Threshold t", THRESHOLDS, value=0.5)
    features = kit.choice("features", "The model's features", list(FEATURES))
    scored = {name: tumour_scores(columns) for name, columns in FEATURES.items()}
    y, _ = scored["Texture only"]
    height = y + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))

    def curve(name: str) -> dict[str, Any]:
        scores = scored[name][1]
        precision, recall, _ = precision_recall_curve(y, scores)
        return {
            "scores": [scores[y == 0], scores[y == 1]],
            "recall": np.repeat(recall, 2)[1:],  # a staircase
            "precision": np.repeat(precision, 2)[:-1],
            "average": average_precision_score(y, scores),
        }

    def count(name: str, t: float) -> dict[str, Any]:
        (_, alarms), (misses, hits) = confusion_matrix(y, scored[name][1] >= t)
        return {"alarms": alarms, "misses": misses, "hits": hits}

    model = kit.precompute("model", curve, features)
    counts = kit.precompute("counts", count, features, threshold)
    hits, alarms, misses = counts["hits"], counts["alarms"], counts["misses"]
    precision, recall = hits / alt.expr.max(hits + alarms, 1), hits / (hits + misses)
    return kit.assemble(
        kit.panel(
            "Shaded: called malignant",
            kit.boxes(threshold, -0.5, 1.02, 1.5, style.PALE),
            *(
                class_points(kit.at(model["scores"], k), height[y == k], k, 20)
                for k in (0, 1)
            ),
            kit.segments(threshold, -0.5, threshold, 1.5, style.ACCENT, width=2),
            kit.handles(threshold, 0.5),
            x=Axis("Probability of malignant", -0.03, 1.02),
            y=Axis(None, -0.5, 1.5, ticks={0: "Benign", 1: "Malignant"}),
        ),
        _curve_panel(
            kit.lines(model["recall"], model["precision"]),
            kit.points(recall, precision, style.ACCENT, size=130),
            guessing=y.mean(),
        ),
        controls=[threshold, features],
        readouts=[
            Readout("Misses", misses, "d"),
            Readout("False alarms", alarms, "d"),
            Readout("Precision", precision),
            Readout("Recall", recall),
            Readout("F-score", 2 * hits / (2 * hits + alarms + misses)),
            Readout("Average precision", model["average"]),
        ],
        uses=[model, counts],
        drags=[Drag(panel=0, x=threshold, y=0.5)],
    )


@experiment
def rare_positives() -> alt.ConcatChart:
    """Make the positives rare, and see which scores of a test notice."""
    names = [f"{100 * share:g}%" for share in PREVALENCES]
    prevalence = kit.choice("prevalence", "Prevalence π", PREVALENCES, 0.2, names)
    threshold = kit.slider("threshold", "Threshold t", -1, 5, step=0.04, value=1.28)

    def rates(t: Any) -> dict[str, Any]:
        return {"recall": normal_cdf(GAP - t), "false": normal_cdf(-t)}

    def precision(recall: Any, false: Any) -> Any:
        return prevalence * recall / (prevalence * recall + (1 - prevalence) * false)

    now, every = (
        kit.precompute("rates", rates, threshold),
        rates(np.linspace(-3, 6, 91)),
    )
    accuracy = prevalence * now["recall"] + (1 - prevalence) * (1 - now["false"])
    point = now["recall"], precision(now["recall"], now["false"])
    scores, outlines, tails = np.linspace(-3, 6, 226), [], []
    for k, share in enumerate([1 - prevalence, prevalence]):
        bell, colour = normal_pdf(scores, k * GAP), style.SERIES[k]
        height = share * alt.datum.bell
        outlines.append(kit.lines(scores, height, colour, dashed=k == 0, bell=bell))
        tail = alt.expr.if_(alt.datum.x > threshold - 0.02, height, 0)
        tails.append(kit.polygons(scores, tail, colour, opacity=0.4, bell=bell))
    return kit.assemble(
        kit.panel(
            "Shaded: called positive",
            *tails,
            *outlines,
            kit.segments(threshold, 0, threshold, 0.42, style.ACCENT, width=2),
            kit.handles(threshold, 0.3),
            x=Axis("The test's reading", -3, 6),
            y=Axis("Density of people", 0, 0.42),
            legend={"Healthy": style.SERIES[0], "Diseased": style.SERIES[1]},
        ),
        _curve_panel(
            kit.lines(
                every["recall"],
                precision(alt.datum.x, alt.datum.alarms),
                alarms=every["false"],
            ),
            kit.points(*point, style.ACCENT, size=130),
            guessing=prevalence,
        ),
        controls=[prevalence, threshold],
        readouts=[
            Readout("Precision", point[1], ".1%"),
            Readout("Recall", point[0], ".1%"),
            Readout("Accuracy", accuracy, ".1%"),
            Readout("Accuracy of always “no”", 1 - prevalence, ".1%"),
        ],
        uses=[now],
        drags=[Drag(panel=0, x=threshold, y=0.3)],
    )
