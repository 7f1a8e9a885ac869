"""Fisher's criterion against the angle of the axis, and his matrices in numbers."""

from functools import partial

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.axis_projection import AxisProjection
from gui.core.document import edits
from gui.core.document.scene import Direction

from ..layers.fisher import ELLIPSES, histogram, steps_of
from ..picture import Lines, Mark, Markers, Symbol
from ..text import Rich, TextTable, column_titles, maths, matrix, number, plain, rich
from .card import Card, CardAction, CardContext, padded, plot
from .geometry import layer_offer

_SNAPS: dict[Direction, str] = {"means": "Means", "pca": "PCA", "fisher": "Fisher"}
_MOST_MEANS = 6


def criterion(context: CardContext) -> Card:
    snaps = {name: AxisProjection.onto(choice, context.analysis) for choice, name in _SNAPS.items()}
    now = AxisProjection.chosen(context.scene, context.analysis)
    choice = context.scene.overlays.direction
    angles = np.sort(np.r_[0:180.1:1, snaps["Fisher"].angle])
    radians = np.radians(angles)
    J = context.analysis.scatter.criterion(np.column_stack([np.cos(radians), np.sin(radians)]))
    finite = np.append(J[np.isfinite(J)], 0)  # J has no peak where nothing scatters
    top = 1.12 * float(np.percentile(finite, 100 if np.isfinite(J).all() else 90)) or 1
    places = np.array([[p.angle, min(p.criterion, top)] for p in (*snaps.values(), now)])
    marks: list[Mark] = [
        Lines(np.array([[now.angle, 0], [now.angle, top]]), "accent", 2),
        Lines(np.column_stack([angles, J.clip(max=2 * top)]), "ink", 2),
        Markers(places, (Symbol("ink", 4), Symbol("accent", 5.5)), np.array([0, 0, 0, 1])),
    ]
    picture = plot(context.plot_frame((0, 180, 0, top), 0.56), marks, "angle of the axis (°)", "J")

    rows = [column_titles("Axis", "Angle", "$J$", "Errors")]
    for name, p in (snaps | {"Yours": now} if isinstance(choice, float) else snaps).items():
        cells = (
            name,
            f"{p.angle:.0f}°",
            number(p.criterion),
            "–" if p.errors is None else f"{p.errors:,}",
        )
        is_now = name == _SNAPS.get("fisher" if choice is None else choice, "Yours")
        rows.append([plain(cell, "accent" if is_now else "ink", is_now) for cell in cells])
    offers = [
        CardAction(name, partial(edits.set_overlays, direction=snap))
        for snap, name in _SNAPS.items()
    ]
    if choice is not None:
        offers.append(CardAction("Done", partial(edits.set_overlays, direction=None)))

    def turn(place: Floats) -> CardAction:
        return CardAction(
            "", partial(edits.set_overlays, direction=float(np.clip(place[0], 0, 180)))
        )

    hint = "Drag the axis or this curve, or snap to:"
    sheet: list[Rich | TextTable] = [TextTable(rows, "lrrr")]
    if len(context.fitted.model.classes) > 2:
        sheet.append(plain("Errors along one axis alone; the classifier uses two.", "muted"))
    return Card(sheet, picture, offers, hint, turn, numbers=[("angle (°)", angles), ("J", J)])


def histograms(context: CardContext) -> Card:
    edges, counts = AxisProjection.chosen(context.scene, context.analysis).histograms()
    classes = context.analysis.sample.training.classes.tolist()
    marks = [
        mark
        for c, own in zip(classes, counts, strict=True)
        for mark in histogram(steps_of(edges, own), c)
    ]
    # One scale for every direction, so that a narrow scatter looks narrow.
    X, centre = context.analysis.sample.training.X, context.analysis.scatter.centre
    reach = max(np.linalg.norm(X - centre, axis=1).max(), np.abs(edges).max())
    frame = context.plot_frame((*padded(-reach, reach), 0, max(counts.max() * 1.1, 3)), 0.85)
    names = (context.names[c] for c in classes)
    numbers = [("from", edges[:-1]), ("to", edges[1:]), *zip(names, counts, strict=True)]
    return Card(picture=plot(frame, marks, "projection onto the axis", "points"), numbers=numbers)


def matrices(context: CardContext) -> Card:
    scatter, best = context.analysis.scatter, AxisProjection.onto("fisher", context.analysis)
    w, classes = best.direction, context.fitted.model.classes.tolist()[:_MOST_MEANS]
    spreads = np.sqrt(np.diag(scatter.total))

    def tidy(values: Floats) -> Rich:
        noise = 1e-13 * (
            np.outer(spreads, spreads) if values.ndim == 2 else spreads * (spreads @ np.abs(w))
        )
        return matrix(np.where(np.abs(values) < noise, 0, values))

    means = (
        maths(f"*m_{{{c + 1}}}=", c) + matrix(mean, context.digits) + plain("  ")
        for c, mean in zip(classes, scatter.means, strict=False)
    )
    between = (
        "(*m_2 − *m_1)(*m_2 − *m_1)^T" if len(classes) == 2 else "Σ n_i (*m_i − *m)(*m_i − *m)^T"
    )
    sheet = [
        sum(means, ()),
        maths("S_W = Σ (*x − *m_i)(*x − *m_i)^T", "muted"),
        maths("S_W = ") + tidy(scatter.within),
        maths(f"S_B = {between}", "muted"),
        maths("S_B = ") + tidy(scatter.between),
        maths("*w = ")
        + matrix(w * (np.abs(w) * spreads >= 1e-12 * (np.abs(w) @ spreads)))
        + maths("   λ = J(*w) = ")
        + plain(number(best.criterion)),
    ]
    if np.isfinite(best.criterion):
        sheet += [
            maths("S_B*w = ") + tidy(scatter.between @ w),
            maths("λ·S_W*w = ")
            + plain(f"{number(best.criterion)}")
            + tidy(scatter.within @ w)
            + plain("=")
            + tidy(best.criterion * scatter.within @ w),
        ]
    else:
        sheet.append(
            rich("Nothing scatters along $*w$, so $S_W*w = 0$ and no direction is better.")
        )
    return Card(sheet, offers=[layer_offer(context, ELLIPSES, "the covariance ellipses")])
