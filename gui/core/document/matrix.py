"""The matrix that the SVD panel takes apart: the dataset, one typed in, or a picture."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Floats
from algorithms.errors import NoModel, Refusal
from algorithms.low_rank import Decomposition

from .dataset import Dataset
from .numerals import parse_rows

EXAMPLE = "1 1 1 0 0\n2 2 2 0 0\n1 1 1 0 0\n5 5 5 0 0\n0 0 0 2 2\n0 0 0 3 3\n0 0 0 1 1"
_MOST_WORK = 2e9  # rows × columns × the lesser of the two


@dataclass(frozen=True)
class MatrixStudy:
    source: Literal["typed", "dataset", "picture"] = "typed"
    typed: str = EXAMPLE
    picture: bytes = b""  # grey levels, row after row
    picture_width: int = 1
    rank: int = 1
    noise: float = 0.0  # its deviation, as a share of the entries' root mean square
    query: str = ""  # a row to fold in

    @property
    def content(self) -> tuple[str, bytes, str]:
        """What the user typed or opened, without the settings."""
        return self.typed, self.picture, self.query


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


@lru_cache(maxsize=1)
def taken_apart(study: MatrixStudy, data: Dataset | None) -> tuple[Floats, Decomposition]:
    """The clean matrix, and the decomposition of it with the noise added."""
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
