"""The gap between two hulls with its widest line, or the proof that a point is in both."""

from collections.abc import Iterator

import numpy as np

from algorithms.geometry.lines import visible_part
from gui.core.analysis.hulls import Evidence, Gap, Hulls
from gui.core.document.view import Frame

from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..text import number, plain
from .context import CanvasContext, closed
from .layer import Layer


def proof_marks(context: CanvasContext) -> Iterator[Mark]:
    hulls = context.analysis.hulls
    for pair, found in context.analysis.computed.get(PROOF, {}).items():
        yield from evidence_marks(found, pair, hulls, context.frame, len(hulls.apart) == 1)


def evidence_marks(
    found: Evidence, pair: tuple[int, int], hulls: Hulls, frame: Frame, labelled: bool
) -> Iterator[Mark]:
    if isinstance(found, Gap):
        for side in (-1, 0, 1) if labelled else (0,):
            line = visible_part(found.line + np.array([0, 0, side * found.width / 2]), frame.extent)
            if line is not None:
                width, meaning = (1.2, "edge of the gap") if side else (2.4, "widest line")
                yield Lines(line, "good", width, dashed=bool(side), meaning=meaning)
        yield Lines(found.ends, "good", 4)
        yield Markers(found.ends, (Symbol("good", 3),))
        place, text = found.ends.mean(axis=0), plain(f"gap {number(found.width)}", "good", True)
    else:
        for c, rows in zip(pair, found.rows, strict=True):
            used = hulls.corners[c][rows]
            yield Area(used, c, 0.18)
            yield Lines(closed(used), c, 3, meaning="convex combinations")
            yield Markers(
                used, (Symbol("alert", 13, hollow=True, line=3),), meaning="point of the proof"
            )
        yield Markers(found.place[None], (Symbol("alert", 8, "star"),), meaning="in both hulls")
        place, text = found.place, plain("in both hulls", "alert", True)
    if labelled:
        yield Label(place, text, (0, 1), (16, -10), boxed=True)


PROOF = Layer(
    "proof",
    "Separability proof",
    "X",
    "The gap between the hulls, or a point in both",
    on=False,
    is_implied=lambda scene: scene.panel.name == "separability",
    compute=lambda analysis: analysis.hulls.evidence,
    depth=40,
    marks=proof_marks,
)
