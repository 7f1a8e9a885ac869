"""The evidence for each verdict on separability."""

import numpy as np

from gui.model.evidence import Gap
from gui.model.view import extent_around

from ..canvas import hull_marks
from ..instruments.proof import evidence_marks
from ..summary import pair_verdict
from ..text import Rich, Swatch, Table, maths, number, plain, rich, vector
from .card import Card, Subject, diagram
from .equation import affine


def proof(subject: Subject) -> Card:
    hulls, digits = subject.analysis.hulls, subject.digits
    if not hulls.apart:
        return Card([plain("Add points of two classes.", "muted")])
    frame = subject.diagram_frame(
        extent_around(np.concatenate([*hulls.corners.values()])),
        0.6,
        subject.scene.view.equal_scales,
    )
    marks, sheet = list(hull_marks(hulls)), list[Rich | Table]()
    for pair, found in hulls.evidence.items():
        marks += evidence_marks(found, pair, hulls, frame, labelled=False)
        sheet.append(pair_verdict(subject.names, *pair, hulls.apart[pair]))
        if isinstance(found, Gap):
            start, end = (vector(point, digits) for point in found.ends)
            sheet += [
                plain(f"The hulls come nearest at {start} and {end}, {number(found.width)} apart. "
                      f"The line with the widest margin, {number(found.width / 2)}, is"),
                affine(found.line, digits) + maths(" = 0"),
            ]  # fmt: skip
            continue
        sheet.append(plain(f"{vector(found.place, digits)} lies in both hulls, for it is"))
        for c, rows, shares in zip(pair, found.rows, found.shares, strict=True):
            terms = zip(shares, hulls.corners[c][rows], strict=True)
            blend = " + ".join(
                f"{number(share)}·{vector(x, digits)}".replace(" ", "\u00a0") for share, x in terms
            )
            sheet.append((Swatch(c), *plain(blend)))
        count = sum(map(len, found.rows))
        sheet.append(
            rich(
                f"No $f$ has both signs there: these {count} points rule out a line.",
                "muted",
            )
        )
    if len(hulls.evidence) < len(hulls.apart):
        sheet.append(
            plain(
                f"These are the first {len(hulls.evidence)} of {len(hulls.apart)} pairs.", "muted"
            )
        )
    return Card(sheet, diagram(frame, marks))
