"""Cover's theorem: the curve, and the labellings of the user's own points."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product
from typing import Annotated

import numpy as np
from msgspec import Meta

from algorithms.arrays import Floats, Indices
from algorithms.geometry.cover import (
    cover_count,
    cover_fraction,
    separable_labellings,
    simulated_fraction,
)
from algorithms.geometry.hulls import are_apart, shortest_segment
from algorithms.geometry.lines import joined, visible_part
from algorithms.geometry.proofs import widest_line
from algorithms.progress import checkpoint
from gui.core.document import edits
from gui.core.document.card_state import CardState
from gui.core.document.scene import Scene
from gui.core.document.view import View, extent_around

from ..palette import Colour
from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..surface import corners
from ..text import Rich, TextTable, counted, maths, plain, rich
from .card import Card, CardAction, CardContext, diagram, padded, plot

DIMENSIONS = (1, 2, 5, 10, 25, 100, 1000)
_MOST_SIMULATED, _MOST_COUNTED, _MOST_DRAWN = 100, 2000, 6
_COMPARED: dict[int, Colour] = {1: 0, 5: 1, 100: 2}  # dimensions, whose curves are always drawn


@dataclass(frozen=True)
class Cover(CardState, key="cover"):
    dimension: Annotated[int, Meta(ge=1, le=1000)] = 2


@lru_cache(maxsize=len(DIMENSIONS))
def _curve(d: int) -> Floats:
    ratios = np.r_[0:4.01:0.05, 1.85:2.15:0.01]
    points = []
    for n in np.unique((ratios * (d + 1)).round().astype(int).clip(min=1)).tolist():
        checkpoint()
        points.append((n / (d + 1), cover_fraction(n, d)))
    return np.array(points)


def _trials(d: int) -> int:
    return 200 if d <= 25 else 30


@lru_cache(maxsize=len(DIMENSIONS))
def _simulated(d: int) -> Floats:
    sizes = np.unique((np.array([1, 1.4, 1.7, 1.85, 2, 2.15, 2.3, 2.6, 3, 3.5]) * (d + 1)).round())
    return np.array([(n / (d + 1), simulated_fraction(int(n), d, _trials(d))) for n in sizes])


def cover_curve(context: CardContext) -> Card:
    d = context.scene.state(Cover).dimension
    marks: list[Mark] = [Lines(np.array([[0, 0.5], [2, 0.5], [2, -1]]), "muted", dashed=True)]
    colours: dict[int, Colour] = {**_COMPARED, d: "ink"}
    for row, (n, colour) in enumerate(sorted(colours.items())):
        marks.append(Lines(_curve(n), colour, 2.8 if n == d else 1.4, name=f"d = {n}"))
        name = plain("— ", colour, True) + maths("d", colour) + plain(f" = {n:,}", colour, n == d)
        marks.append(Label(np.array([2.5, 1.03]), name, (0, 0), (0, 17 * row)))
    sheet = [
        maths("F(N, d) = 2^{1−N} Σ_{i ≤ d} C(N − 1, i)"),
        rich(
            f"The separable share of the labellings of $N$ points; in bold, $d$ = {d:,}.", "muted"
        ),
    ]
    if d <= _MOST_SIMULATED:
        marks.append(Markers(_simulated(d), (Symbol("accent", 4),)))
        sheet.append(plain(f"Each dot is {_trials(d)} random trials.", "accent"))
    else:
        sheet.append(rich(f"Trials are run up to $d$ = {_MOST_SIMULATED}.", "muted"))
    offers = [
        CardAction(f"{n:,}", partial(edits.set_state, kind=Cover, dimension=n)) for n in DIMENSIONS
    ]
    frame = context.plot_frame((0, 4, -0.05, 1.05), 0.8)
    return Card(
        sheet, plot(frame, marks, "N / (d + 1)", "separable share F"), offers, "Choose $d$:"
    )


def own_labellings(context: CardContext) -> Card:
    sample = context.analysis.sample.training
    n = len(sample.y)
    if not 0 < n <= _MOST_COUNTED:
        return Card([plain(f"Counted for 1 to {_MOST_COUNTED:,} points.", "muted")])
    found, formula = separable_labellings(sample.X), cover_count(n, 2)
    every = (
        plain(f"of {2**n:,}", "muted")
        if n < 20
        else plain("of ", "muted") + maths(f"2^{{{n}}}", "muted")
    )
    rows = [
        [plain(f"Your {counted(n, 'point')}"), plain(f"{found:,}", bold=True), every],
        [plain("In general position"), plain(f"{formula:,}", bold=True), every],
    ]
    sheet: list[Rich | TextTable] = [TextTable(rows, "lrl")]
    if found < formula:
        sheet.append(plain("Fewer: some points coincide or line up.", "muted"))
    if n > _MOST_DRAWN:
        return Card([*sheet, plain(f"With up to {_MOST_DRAWN} points, all are drawn.", "muted")])

    labellings = np.array(list(product((0, 1), repeat=n)))
    columns = {5: 6, 6: 8}.get(n, 4)
    high = math.ceil(len(labellings) / columns)
    frame = context.diagram_frame((0, columns, -high, 0), high / columns)
    x0, x1, y0, y1 = extent_around(sample.X)
    extent = *padded(x0, x1, 0.15), *padded(y0, y1, 0.15)  # so that markers stay in their cells
    cell = View(extent=extent, equal_scales=context.scene.view.equal_scales).frame(0.9, 0.9)
    marks, lines, places = list[Mark](), [], []
    for index, y in enumerate(labellings):
        corner = np.array([index % columns + 0.05, -(index // columns) - 0.05])
        box = corner + corners(0, 0.9, -0.9, 0)
        a, b = sample.X[y == 0], sample.X[y == 1]
        is_separable = not (len(a) and len(b)) or are_apart(a, b)
        marks.append(Area(box, "muted", 0.1) if is_separable else Area(box, "alert", 0.3))
        if is_separable and len(a) and len(b):
            ends = visible_part(widest_line(*shortest_segment(a, b)), cell.extent)
            lines += [] if ends is None else [corner + cell.to_pixels(ends) * [1, -1]]
        if np.array_equal(y, sample.y):
            marks.append(Lines(box, "accent", 2))
        places.append(corner + cell.to_pixels(sample.X) * [1, -1])
    radius = context.width / columns / 14
    symbols = Symbol(0, radius, 0), Symbol(1, radius, 1)
    marks += [
        Lines(joined(lines), width=1.5),
        Markers(np.concatenate(places), symbols, labellings.ravel()),
    ]

    def load(place: Floats) -> CardAction | None:
        index = int(-place[1]) * columns + int(place[0])
        if not (0 <= place[0] < columns and place[1] <= 0 and index < len(labellings)):
            return None
        return CardAction(
            "relabel", partial(_labelled, rows=sample.rows, y=labellings[index]), True
        )

    verdict = "No line separates the red ones." if found < 2**n else "All are separable: shattered."
    sheet.append(plain(verdict))
    return Card(sheet, diagram(frame, marks), hint="Click one to load it.", pick=load, drags=False)


def _labelled(scene: Scene, rows: Indices, y: Indices) -> Scene:
    return edits.relabel(edits.relabel(scene, rows, 0), rows[y == 1], 1)
