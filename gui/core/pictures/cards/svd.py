"""A matrix taken apart into A = U Λ Vᵀ, and put together again from its first terms."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.low_rank import Decomposition
from gui.core.analysis.matrix import decomposition_of, headings, numbers
from gui.core.document import feature_edits
from gui.core.document.matrix import MatrixStudy

from ..picture import Area, Lines, Mark, Markers, Symbol
from ..surface import corners
from ..text import Rich, TextTable, column_titles, maths, matrix, number, plain, rich, vector
from .card import Card, CardAction, CardContext, left_out_note, plot
from .named_matrices import Block, named_matrices
from .tiles import tiles

_MOST_ROWS, _MOST_COLUMNS, _MOST_TERMS, _MOST_BARS = 9, 5, 6, 60


def _parts(context: CardContext) -> tuple[Floats, Decomposition, int]:
    clean, svd = decomposition_of(context.scene)
    return clean, svd, min(context.scene.state(MatrixStudy).rank, len(svd.sigma))


def _is_small(A: Floats) -> bool:
    return len(A) <= _MOST_ROWS and A.shape[1] <= _MOST_COLUMNS


def _names(context: CardContext) -> tuple[list[str], list[str]]:
    """Return the names that were typed for the rows and for the columns."""
    study = context.scene.state(MatrixStudy)
    return headings(study.typed)[:2] if study.source == "typed" else ([], [])


def _numbers(name: str, A: Floats, scale: float = 1) -> Rich:
    """Typeset a named matrix, to two decimals for entries of about 1, as a textbook does."""
    decimals = 2 - int(np.floor(np.log10(max(scale, 1e-90))))
    # Unbreakable within, so that a line of several matrices wraps between them.
    return (
        maths(f"{name} = ".replace(" ", "\u00a0")) + matrix(A.round(decimals) + 0.0) + plain("    ")
    )


def factors(context: CardContext) -> Card:
    _, svd, _ = _parts(context)
    rank, (m, n) = len(svd.sigma), svd.A.shape
    heading = maths("A = U Λ V^T") + plain(f",  {m:,} × {n:,}, of rank {rank:,}", "muted")
    rows, columns = _names(context)
    if _is_small(svd.A) and (rows or columns):  # U shares the rows of A, and Vᵀ its columns
        numbered = [str(i + 1) for i in range(rank)]
        blocks = [
            Block("A", svd.A, (0, 0), rows, columns),
            Block("U", svd.U, (n + 0.5, 0), columns=numbered),
            Block("V^T", svd.Vt, (0, m + 1.4), numbered),
            Block("Λ", np.diag(svd.sigma), (n + 0.5, m + 1.4)),
        ]
        return Card([heading], named_matrices(context, blocks[: 4 if rank else 1]))
    if _is_small(svd.A):
        parts = ("U", svd.U, 1), ("Λ", np.diag(svd.sigma), svd.sigma[0]), ("V^T", svd.Vt, 1)
        A = _numbers("A", svd.A, np.abs(svd.A).max())
        return Card([heading, sum((_numbers(*part) for part in parts), A)])
    items = [
        (maths(name), A) for name, A in (("U", svd.U), ("Λ", np.diag(svd.sigma)), ("V^T", svd.Vt))
    ]
    return Card([heading], tiles(context, items, 3))


def terms(context: CardContext) -> Card:
    _, svd, rank = _parts(context)
    shown = range(min(rank, _MOST_TERMS))
    total = " + ".join(f"{number(svd.sigma[i])}\u00a0*u_{i + 1}*v_{i + 1}^T" for i in shown)
    items = [(maths(f"σ_{i + 1}*u_{i + 1}*v_{i + 1}^T"), svd.terms(i, i + 1)) for i in shown]
    ending = " + …" if rank > _MOST_TERMS else ""
    return Card([maths(f"A_{{{rank}}} = {total}{ending}")], tiles(context, items, 3))


def reconstruction(context: CardContext) -> Card:
    clean, svd, rank = _parts(context)
    kept, size, name = svd.terms(0, rank), np.abs(svd.A).max(), f"A_{{{rank}}}"
    sheet = []
    if context.scene.state(MatrixStudy).source == "dataset":
        sheet += left_out_note(int(np.count_nonzero(~context.scene.dataset.test)) - len(clean))
    if rank < context.scene.state(MatrixStudy).rank:
        sheet.append(plain(f"The matrix has only rank {rank:,}.", "muted"))
    if context.scene.state(MatrixStudy).noise:
        before, after = (number(float(np.linalg.norm(A - clean))) for A in (svd.A, kept))
        sheet.append(
            rich(f"From the clean matrix, the noisy $A$ is {before} away and ${name}$ {after}.")
        )
    rows, columns = _names(context)
    if _is_small(svd.A) and (rows or columns):
        blocks = [
            Block(name, kept, (0, 0), rows, columns, size),
            Block(f"A − {name}", svd.A - kept, (kept.shape[1] + 0.4, 0), (), columns, size),
        ]
        return Card(sheet, named_matrices(context, blocks))
    if _is_small(svd.A):
        return Card(
            [_numbers(name, kept, size) + _numbers(f"A − {name}", svd.A - kept, size), *sheet]
        )
    items = [(maths("A"), svd.A), (maths(name), kept), (maths(f"A − {name}"), svd.A - kept)]
    if context.scene.state(MatrixStudy).source != "picture":
        return Card(sheet, tiles(context, items, 3, shared=True))
    items[2] = items[2][0], items[2][1] + 0.5  # zero is mid grey
    return Card(sheet, tiles(context, items, 2, (0, 1)))


def scree(context: CardContext) -> Card:
    _, svd, rank = _parts(context)
    count, energy = min(len(svd.sigma), max(_MOST_BARS, rank)), 100 * svd.energy()
    marks: list[Mark] = [Area(corners(0, count + 1, 80, 90), "good", 0.18)]
    for i, share in enumerate(np.diff(energy, prepend=0)[:count]):
        marks.append(
            Area(corners(i + 0.6, i + 1.4, 0, share), "accent" if i < rank else "muted", 0.7)
        )
    line = np.column_stack([np.arange(1, count + 1), energy[:count]])
    marks += [Lines(line, "ink", 1.8), Markers(line[rank - 1 : rank], (Symbol("accent", 5),))]
    low, high = (int(np.searchsorted(energy, level - 1e-9)) + 1 for level in (80, 90))
    sheet = [
        plain(
            f"Rank {rank} keeps {number(energy[rank - 1])}% of the energy. "
            f"It takes rank {low} to reach the green band at 80%, and rank {high} to pass 90%."
        )
    ]
    picture = plot(context.plot_frame((0.4, count + 0.6, 0, 104), 0.7), marks, "rank", "energy (%)")
    if count < 8:
        picture = replace(picture, ticks=tuple((float(n), str(n)) for n in range(1, count + 1)))

    def choose(place: Floats) -> CardAction:
        return CardAction(
            "Set the rank",
            partial(feature_edits.study_matrix, rank=int(np.clip(round(place[0]), 1, count))),
            True,
        )

    numbers = [
        ("rank", np.arange(1, len(energy) + 1)),
        ("energy of the term (%)", np.diff(energy, prepend=0)),
        ("energy kept (%)", energy),
    ]
    return Card(sheet, picture, hint="Click to set the rank.", pick=choose, numbers=numbers)


def guarantees(context: CardContext) -> Card:
    _, svd, rank = _parts(context)
    (m, n), noise = svd.A.shape, 1e-12 * svd.sigma[0]

    def table(heads: tuple[str, ...], rows: list[tuple[Rich, float, float]]) -> TextTable:
        cells = [
            [name, *(plain(number(v * (v > noise), 4)) for v in values)] for name, *values in rows
        ]
        return TextTable([column_titles(*heads), *cells], "lrr")

    errors = zip(
        map(plain, ("Frobenius", "Spectral")),
        svd.measured_errors(rank),
        svd.predicted_errors(rank),
        strict=True,
    )
    values = zip(
        (plain(str(i)) for i in range(1, 6)), svd.sigma**2, svd.eigenvalues(), strict=False
    )
    stored = rank * (m + n + 1)
    saving = f"{number(100 * (1 - stored / (m * n)))}% less" if stored < m * n else "no saving"
    return Card(
        [
            table(("Error", "Measured", "Eckart–Young"), list(errors)),
            plain(f"Rank {rank} stores {stored:,} numbers for {m * n:,}: {saving}."),
            table(("", "$σ^2$", "Eigenvalue of $A^TA$"), list(values)),
        ]
    )


def fold_in(context: CardContext) -> Card:
    _, svd, rank = _parts(context)
    x, width = numbers(context.scene.state(MatrixStudy).query).ravel(), svd.A.shape[1]
    if len(x) != width:
        return Card(hint=f"Type a new row of {width:,} numbers above, to fold it in.")
    z, rows = x @ svd.Vt[:rank].T, svd.U[:, :rank] * svd.sigma[:rank]
    z = z * (np.abs(z) > 1e-12 * np.abs(x).max())
    folded = vector(z[:8]) + (" …" if rank > 8 else "")
    sheet = [maths(f"*x·V_{{{rank}}} = ") + plain(folded, bold=True)]
    if z.any() and svd.sigma[0] > 0:
        lengths = np.maximum(np.linalg.norm(rows, axis=1), 1e-9 * svd.sigma[0])
        cosines = rows @ z / lengths / np.linalg.norm(z)
        best = ", ".join(
            f"{row + 1} ({cosines[row]:.2f})"
            for row in np.argsort(-cosines.round(9), kind="stable")[:4]
        )
        sheet.append(plain(f"The most alike rows there, by cosine: {best}.", "muted"))
    return Card(sheet)
