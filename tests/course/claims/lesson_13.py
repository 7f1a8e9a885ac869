"""PCA, and PCA against LDA."""

import numpy as np

from gui.core.analysis.reduction import reduced

from ..facts import n, when

CLAIMS = {
    "From the covariance matrix": lambda s: [
        f"{n(s.principal[0][0, 0])} and {n(s.principal[0][1, 1])}",
        f"{n(s.principal[0][0, 1])}",
        f"{n(s.principal[1][0])} and {n(s.principal[1][1])}",
        when(
            abs(s.principal[2][0] @ s.principal[0] @ s.principal[2][1]) < 1e-9,
            "the covariance is zero",
        ),
    ],
    "Centre, rotate, drop": lambda s: [f"{n(100 * s.principal[1][0] / s.principal[1].sum())}%"],
    "PCA ignores the labels": lambda s: [
        f"{s.axis('pca').errors} of {s.count()}",
        when(s.axis("fisher").errors == 0, "none is"),
    ],
    "Wines through PCA": lambda s: [
        f"{s.count()} wines",
        f"{len(s.data.classes)} cultivars",
        f"{len(s.data.features)} measurements",
        when(
            s.data.features[
                np.abs(reduced(s.data, s.scene.view.reduction).projection.components[0]).argmax()
            ]
            == "proline"
            == s.data.features[s.data.X.mean(axis=0).argmax()],
            "Proline has the largest numbers, so it all but makes the first component",
        ),
        f"{s.accuracy()}",
    ],
    "The same wines through LDA": lambda s: [f"{s.accuracy()}"],
}
