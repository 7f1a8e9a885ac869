"""SVD, low rank and latent semantics."""

import numpy as np

from gui.core.document.matrix import MatrixStudy

from ..facts import n, when

CLAIMS = {
    "Documents as a matrix": lambda s: [
        f"{len(s.svd.A)} rows",
        f"{len(s.svd.sigma)} topics",
        f"{n(s.svd.sigma[0])} and {n(s.svd.sigma[1])}",
    ],
    "Keep the strongest topic": lambda s: [
        f"rank {s.scene.state(MatrixStudy).rank}",
        f"the last {np.sum(~s.svd.terms(0, 1).round(9).any(axis=1))} rows become zero",
        f"{n(s.svd.measured_errors(1)[0])}",
        when(
            np.isclose(s.svd.measured_errors(1)[0], s.svd.sigma[1]),
            "the singular value that was dropped",
        ),
    ],
    "How much is kept?": lambda s: [f"{n(100 * s.svd.energy()[0])}%"],
    "Low rank removes noise": lambda s: [
        f"rank {s.scene.state(MatrixStudy).rank}",
        "from {} to {}".format(s.on_card(r"is (\S+) away"), s.on_card(r"A2 (\S+)\.$")),
    ],
    "Latent semantic indexing": lambda s: [
        f"{s.count()} made-up documents",
        f"{len(s.data.features)} words",
        f"{len(s.scene.view.axes)} strongest topics",
        when(
            not s.data.X[7] @ s.data.X[8] and s.data.y[7] == s.data.y[8] == 0,
            "Some on baking share no word",
        ),
    ],
}
