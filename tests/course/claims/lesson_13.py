"""PCA, and PCA against LDA."""

import numpy as np

from gui.core.analysis.reduction import reduced

from ..facts import n, when

DEFINITIONS = ("\\frac{1}{n - 1}",)


def by_hand(*_):
    (least, most), axes = np.linalg.eigh([[2, 1], [1, 2]])
    return [
        r"2 & 1 \\ 1 & 2",
        f"(1, {n(axes[1, 1] / axes[0, 1])})",
        f"{n(most)} and {n(least)}, so it keeps {most / (most + least):.0%}",
    ]


def fills_its_box(points):
    """Return whether the points reach into all four corners of the box round them."""
    unit = (points - points.min(axis=0)) / np.ptp(points, axis=0)
    return all(np.abs(unit - corner).max(axis=1).min() < 0.12 for corner in np.ndindex(2, 2))


def first_feature(s):
    first = reduced(s.data, s.scene.view.reduction).projection.components[0]
    return s.data.features[np.abs(first).argmax()]


CLAIMS = {
    "The direction of most variance": lambda s, *_: [
        "{} and {}".format(*map(n, np.linalg.eigvalsh(np.cov(s.data.X.T))[::-1]))
    ],
    "Centre, rotate, drop": lambda s, *_: [f"{n(100 * s.principal[1][0] / s.principal[1].sum())}%"],
    "PCA ignores the labels": lambda s: [
        f"{s.axis('pca').errors} of {s.count()}",
        when(s.axis("fisher").errors == 0, "none is"),
    ],
    "Wines through PCA": lambda s: [
        f"{s.count()} wines",
        f"{len(s.data.classes)} cultivars",
        f"{len(s.data.features)} measurements",
        f"{s.accuracy()}",
    ],
    "The same wines through LDA": lambda s: [f"{s.accuracy()}"],
    "Two mixed signals": lambda s: [
        when(not fills_its_box(s.data.X @ s.principal[2].T), "miss the edges")
    ],
    "ICA unmixes them": lambda s: [when(fills_its_box(s.analysis.sample.X), "becomes a square")],
    "Exercise 1": by_hand,
    "Exercise 2": lambda s, standardised: [
        s.accuracy(),
        when(s.data.features[s.data.X.mean(axis=0).argmax()] == "proline", "largest numbers"),
        f"{first_feature(s)} all but makes the first component",
        standardised.accuracy(),
    ],
}
