"""The evidence for each verdict on separability."""

import numpy as np

from gui.core.analysis.hulls import Gap
from gui.core.document.view import extent_around

from ..layers.hulls import hull_marks
from ..layers.proof import evidence_marks
from ..picture import Area, Label, Mark, Markers, Symbol
from ..summary import pair_verdict
from ..surface import corners
from ..text import Rich, Swatch, TextTable, maths, number, plain, vector
from .card import Card, CardContext, diagram
from .equation import affine


def proof(context: CardContext) -> Card:
    hulls, digits = context.analysis.hulls, context.digits
    if not hulls.apart:
        return Card([plain("Add points of two classes.", "muted")])
    frame = context.diagram_frame(
        extent_around(np.concatenate([*hulls.corners.values()])),
        0.6,
        context.scene.view.equal_scales,
    )
    marks, sheet = list(hull_marks(hulls)), list[Rich | TextTable]()
    for pair, found in hulls.evidence.items():
        marks += evidence_marks(found, pair, hulls, frame, labelled=False)
        sheet.append(pair_verdict(context.names, *pair, hulls.apart[pair]))
        if isinstance(found, Gap):
            start, end = (vector(point, digits) for point in found.ends)
            sheet += [
                plain(
                    f"The hulls come nearest at {start} and {end}, {number(found.width)} apart. "
                    f"The line with the widest margin, {number(found.width / 2)}, is"
                ),
                affine(found.line, context) + maths(" = 0"),
            ]
            continue
        noise = 1e-12 * np.abs(hulls.corners[pair[0]]).max(axis=0)  # what rounding leaves of a zero
        common = vector(np.where(np.abs(found.place) < noise, 0, found.place), digits)
        sheet.append(plain(f"{common} lies in both hulls, as convex combinations:"))
        for c, rows, shares in zip(pair, found.rows, found.shares, strict=True):
            terms = zip(shares, hulls.corners[c][rows], strict=True)
            combination = " + ".join(
                f"{number(share)}·{vector(x, digits)}".replace(" ", "\u00a0") for share, x in terms
            )
            sheet.append((Swatch(c), *plain(combination)))
        count = sum(map(len, found.rows))
        sheet.append(plain(f"So these {count} points rule out a line.", "muted"))
    if len(hulls.evidence) < len(hulls.apart):
        sheet.append(
            plain(
                f"These are the first {len(hulls.evidence)} of {len(hulls.apart)} pairs.", "muted"
            )
        )
    return Card(sheet, diagram(frame, marks))


def every_pair(context: CardContext) -> Card:
    hulls = context.analysis.hulls
    place = {c: index for index, c in enumerate(hulls.corners)}
    marks: list[Mark] = []
    for (a, b), apart in hulls.apart.items():
        box = corners(place[a] + 1.05, place[a] + 1.95, -place[b] + 0.05, -place[b] + 0.95)
        marks.append(Area(box, "good" if apart else "alert", 0.6 if apart else 0.12))
        if len(place) <= 14:
            marks.append(Label(box[:4].mean(axis=0), plain("✓" if apart else "✗", scale=0.85)))
    at = np.arange(1, len(place))
    edges = np.r_[
        np.column_stack([0 * at + 0.5, 0.5 - at]),
        np.column_stack([at + 0.5, 0 * at + 0.5 - len(place)]),
    ]
    radius, classes = min(context.width / len(place) / 3, 5), list(place)
    symbols = tuple(Symbol(c, radius, c) for c in classes)
    marks.append(Markers(edges, symbols, np.r_[at, at - 1]))
    frame = context.diagram_frame(
        (0, len(place), -len(place), 0), min(len(place) * 30 / context.width, 1), True
    )
    return Card([plain("Green pairs are linearly separable.", "muted")], diagram(frame, marks))
