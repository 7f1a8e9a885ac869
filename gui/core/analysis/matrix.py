"""The SVD of the matrix that the SVD panel studies."""

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Floats
from algorithms.errors import NoModel, Refusal
from algorithms.low_rank import Decomposition
from gui.core.document.dataset import Dataset
from gui.core.document.matrix import MatrixStudy
from gui.core.document.numerals import parse_rows

from .cache import cached

_MOST_WORK = 2e9  # rows × columns × the lesser of the two


def numbers(text: str) -> Floats:
    """Return the typed matrix, or raise NoModel with the fault."""
    try:
        rows = parse_rows(text)
    except Refusal as error:
        raise NoModel(str(error)) from None
    for index, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise NoModel(f"Row {index} has {len(row)} entries, but the first has {len(rows[0])}.")
        if max(map(abs, row)) > LARGEST_VALUE:
            raise NoModel(f"Row {index}: values must lie within ±{LARGEST_VALUE:g}.")
    return np.array(rows, float).reshape(len(rows), -1 if rows else 0)


@cached(1)
def taken_apart(study: MatrixStudy, data: Dataset | None) -> tuple[Floats, Decomposition]:
    """Return the clean matrix, and the decomposition of it with the noise added."""
    if data is not None:
        A = data.X[~data.test & ~np.isnan(data.X).any(axis=1)]
    elif study.source == "picture":
        A = np.frombuffer(study.picture, np.uint8).reshape(-1, study.picture_width) / 255
    else:
        A = numbers(study.typed)
    if A.size == 0:
        raise NoModel("The matrix is empty.")
    if A.size * min(A.shape) > _MOST_WORK:
        raise NoModel(f"{len(A):,} × {A.shape[1]:,} is too large to take apart live.")
    noise = np.random.default_rng(0).normal(0, study.noise * np.sqrt(np.mean(A**2)), A.shape)
    return A, Decomposition.of(A + noise)
