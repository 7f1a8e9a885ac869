"""A stepwise run as a whole: errors and weights over time, weight space, and the bound."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from algorithms.accelerated.update_log import Trace
from algorithms.arrays import Floats, Indices
from algorithms.geometry.lines import joined, polygon_where, visible_part
from algorithms.geometry.proofs import margin_through_origin
from gui.core.document import edits
from gui.core.document.view import extent_around

from ..palette import Colour
from ..picture import Area, Label, Lines, Mark, Markers, Symbol, thinning
from ..text import Rich, TextTable, maths, number, plain, rich
from .card import Card, CardAction, CardContext, padded, plot

_MOST_STEPS, _MOST_CONSTRAINTS = 400, 60


@lru_cache(maxsize=1)
def _course(trace: Trace) -> tuple[Indices, Floats]:
    """Evenly spaced steps, every one of them if there are few, and the weights at each."""
    steps = np.unique(np.linspace(0, trace.updates, _MOST_STEPS).round().astype(np.intp))
    return steps, trace.weights_at(steps)


@lru_cache(maxsize=1)
def _errors(trace: Trace) -> Indices:
    return trace.pocket.errors(_course(trace)[1])


def _over_time(
    context: CardContext, marks: Sequence[Mark], low: float, high: float, name: str
) -> Card:
    run = context.analysis.run
    assert run
    updates, (bottom, top) = run.trace.updates, padded(low, high, 0.12)
    frame = context.plot_frame((*padded(0, max(updates, 3), 0.03), bottom, top), 0.56)
    now = Lines(np.array([[run.step, bottom], [run.step, top]]), "accent", 2)

    def jump(place: Floats) -> CardAction:
        return CardAction(
            "", partial(edits.go_to_step, step=int(np.clip(round(place[0]), 0, updates)))
        )

    sheet = []
    if updates >= _MOST_STEPS:
        sheet.append(plain(f"At {_MOST_STEPS} evenly spaced updates.", "muted"))
    return Card(
        sheet, plot(frame, [now, *marks], "update", name), hint="Click to jump there.", pick=jump
    )


def errors_over_time(context: CardContext) -> Card:
    assert context.analysis.run
    trace = context.analysis.run.trace
    steps, errors = _course(trace)[0], _errors(trace)
    curve = Lines(np.column_stack([steps, errors]), "ink", 1.8 if len(steps) < 100 else 1)
    return _over_time(context, [curve], 0, max(errors.max(), 3), "errors")


def weights_over_time(context: CardContext) -> Card:
    run = context.analysis.run
    assert run
    steps, W = _course(run.trace)
    is_pair, marks = W.shape[1] == 2, list[Mark]()
    for row, c in [(1, 0)] if is_pair else list(enumerate(run.classes.tolist()))[:6]:
        for index, name in enumerate(("w_1", "w_2", "b")):
            roles: tuple[Colour, ...] = ("good", "alert", "muted")
            colour, curve = (
                roles[index] if is_pair else c,
                np.column_stack([steps, W[:, row, index]]),
            )
            marks.append(Lines(curve, colour, 1.6 if len(steps) < 100 else 1))
            place = curve[int((len(steps) - 1) * (0.45 + 0.22 * index))]
            marks.append(Label(place, maths(name, colour, True), boxed=True))
    marks.sort(key=lambda mark: isinstance(mark, Label))
    return _over_time(context, marks, W.min(), W.max(), "weight")


def _signed_corners(context: CardContext) -> Floats:
    """y·(x, 1) for the corners of the hulls: the other points demand nothing more."""
    hulls = context.analysis.hulls.corners.values()
    return np.concatenate(
        [
            sign * np.column_stack([context.fitted.scaling.apply(corners), np.ones(len(corners))])
            for sign, corners in zip((-1, 1), hulls, strict=True)
        ]
    )


def weight_space(context: CardContext) -> Card:
    run = context.analysis.run
    assert run
    trace, (steps, W), w, b = run.trace, _course(run.trace), run.weights[:2], run.weights[2]
    path = np.vstack([W[steps < run.step, 1, :2], w])
    frame = context.plot_frame(
        extent_around(np.vstack([W[:, 1, :2], [0, 0]]) * 1.3), 0.95, equal=True
    )

    # y·(w·x + b) > 0 is a half-plane of (w₁, w₂), once b is fixed.
    solutions = polygon_where(_signed_corners(context) * [1, 1, b], frame.extent)
    marks: list[Mark] = [Area(solutions, "good", 0.3)] if len(solutions) else []
    few = np.arange(len(trace.y))[thinning(len(trace.y), _MOST_CONSTRAINTS)]
    for index, c in enumerate(run.classes.tolist()):
        parts = (
            visible_part(z * [1, 1, b], frame.extent) for z in trace.Z[few[trace.y[few] == index]]
        )
        marks.append(Lines(joined(p for p in parts if p is not None), c, 1, 0.55))
    update = context.analysis.update
    if update and (ends := visible_part(update.x * [1, 1, b], frame.extent)) is not None:
        marks.append(Lines(ends, "accent", 2.4))
    marks += [
        Lines(path, "ink", 1.8 if len(path) < 60 else 1),
        Markers(w[None], (Symbol("ink", 5.5),)),
    ]
    where = (
        "The green region meets them all." if len(solutions) else "No $*w$ in sight meets them all."
    )
    sheet = [
        rich(
            f"At $b$ = {number(b)}, each point wants $*w$ on one side of its line. {where}", "muted"
        )
    ]
    if len(few) < len(trace.y):
        sheet.append(plain(f"{len(few)} of the {len(trace.y):,} lines are drawn.", "muted"))
    return Card(sheet, plot(frame, marks, "w₁", "w₂"))


def bound(context: CardContext) -> Card:
    run = context.analysis.run
    assert run
    if not context.analysis.hulls.solvable:
        return Card(
            [rich("No line parts the classes, so there is no margin $γ$, and no bound.", "muted")]
        )
    yz = _signed_corners(context)
    radius, margin = np.linalg.norm(yz, axis=1).max(), margin_through_origin(yz)
    facts = [
        (maths("R"), number(radius), "the largest norm"),
        (maths("γ"), number(margin), "the widest margin"),
        (maths("(R/γ)^2"), number((radius / margin) ** 2 if margin else np.inf), "updates at most"),
        (plain("made"), f"{run.trace.updates:,}", "" if run.converged else "so far"),
    ]
    sheet: list[Rich | TextTable] = [
        TextTable(
            [[name, plain(value, bold=True), plain(note, "muted")] for name, value, note in facts],
            "rrl",
        ),
        plain("Measured with the constant 1 appended to each point.", "muted"),
    ]
    if run.trace.start.any():
        sheet.append(
            rich("The bound is for a start at $*w = 0$, which this run's was not.", "alert")
        )
    return Card(sheet)
