"""The SVD of the matrix that the SVD panel studies."""

import re
from dataclasses import replace

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Floats
from algorithms.errors import NoModel, Refusal
from algorithms.low_rank import Decomposition
from gui.core.document.dataset import Dataset
from gui.core.document.matrix import MatrixStudy
from gui.core.document.numerals import parse_rows
from gui.core.document.scene import Scene

from .cache import cached

_MOST_WORK = 2e9  # rows × columns × the lesser of the two


def headings(text: str) -> tuple[list[str], list[str], str]:
    """Return a typed matrix's row names and column names, if any, and the text without them."""
    lines = [line.split() for line in re.split(r"[\n;]", text) if line.strip()]
    if len(lines) < 2:
        return [], [], text
    columns = lines.pop(0) if all(word[0].isalpha() for word in lines[0]) else []
    are_named = all(len(line) > 1 and line[0][0].isalpha() for line in lines)
    rows = [line.pop(0) for line in lines] if are_named else []
    return rows, columns, "\n".join(map(" ".join, lines)) if rows or columns else text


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


def decomposition_of(scene: Scene) -> tuple[Floats, Decomposition]:
    """Return `decomposed` for the scene's matrix, which a new rank or query leaves cached."""
    study = scene.state(MatrixStudy)
    data = scene.dataset if study.source == "dataset" else None
    return decomposed(replace(study, rank=1, query=""), data)


@cached(1)
def decomposed(study: MatrixStudy, data: Dataset | None) -> tuple[Floats, Decomposition]:
    """Return the clean matrix, and the decomposition of it with the noise added."""
    if data is not None:
        A = data.X[~data.test & ~np.isnan(data.X).any(axis=1)]
    elif study.source == "picture":
        A = np.frombuffer(study.picture, np.uint8).reshape(-1, study.picture_width) / 255
    else:
        _, columns, entries = headings(study.typed)
        A = numbers(entries)
        if columns and len(columns) != A.shape[1]:
            raise NoModel(f"Give each column one name: the rows have {A.shape[1]} entries.")
    if A.size == 0:
        raise NoModel("The matrix is empty.")
    if A.size * min(A.shape) > _MOST_WORK:
        raise NoModel(f"{len(A):,} × {A.shape[1]:,} is too large to take apart live.")
    noise = np.random.default_rng(0).normal(0, study.noise * np.sqrt(np.mean(A**2)), A.shape)
    return A, Decomposition.of(A + noise)
