"""SVD, low rank and latent semantics."""

import numpy as np

from gui.core.analysis.matrix import numbers
from gui.core.document.matrix import MatrixStudy

from ..facts import n, when


def dropped_terms(*_):
    A, kept = np.diag([12, 4, 3]), np.diag([12, 0, 0])
    part, whole = np.sum(kept**2), np.sum(A**2)
    return [
        *("12, 4 and 3", "rank 1"),
        f"4^2 + 3^2}} = {np.linalg.norm(A - kept):g}",
        f"{part} of {whole}, or {part / whole:.0%}",
    ]


def storage(*_):
    rows, columns, rank = 1000, 500, 20
    term = rows + columns + 1
    return [
        f"{rows:,} rows and {columns} columns",
        f"rank {rank}",
        f"{term:,} numbers",
        f"{rank * term:,} in all, or {rank * term / (rows * columns):.0%}",
    ]


CLAIMS = {
    "Documents as a matrix": lambda s: [
        f"{s.svd.A.shape[1]} words in {len(s.svd.A)} documents",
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
        f"{np.linalg.matrix_rank(numbers(s.scene.state(MatrixStudy).typed))} blocks",
        f"rank {s.scene.state(MatrixStudy).rank}",
        "from {} to {}".format(s.on_card(r"is (\S+) away"), s.on_card(r"A3 (\S+)\.$")),
    ],
    "Latent semantic indexing": lambda s: [
        f"{s.count()} made-up documents",
        f"{len(s.data.features)} words",
        f"{len(s.scene.view.axes)} strongest topics",
        when(
            not s.data.X[7] @ s.data.X[8] and s.data.y[7] == s.data.y[8] == 0,
            "share no word, yet share a topic",
        ),
    ],
    "Exercise 1": dropped_terms,
    "Exercise 2": storage,
}
