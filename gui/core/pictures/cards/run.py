"""The perceptron's run as a whole: its weights over time, weight space, and the bound."""

from dataclasses import replace

import numpy as np

from algorithms.accelerated.perceptron_run import PerceptronRun, Update
from algorithms.arrays import Floats
from algorithms.classifiers import Perceptron
from algorithms.geometry.lines import joined, polygon_where, visible_part
from algorithms.geometry.proofs import margin_through_origin, nearest_to_origin
from gui.core.analysis.analysis import Analysis
from gui.core.document.view import extent_around

from ..layers.context import circle
from ..picture import Area, Arrow, Label, Lines, Mark, Markers, Picture, Symbol, thinning
from ..surface import corners
from ..text import Rich, TextTable, maths, number, plain, rich
from .card import Card, CardContext, diagram, plot
from .training import over_time, so_far

_MOST_CONSTRAINTS = 60


def is_perceptron(analysis: Analysis) -> bool:
    return analysis.run is not None and isinstance(analysis.model, Perceptron)


def perceptron_of(context: CardContext) -> tuple[Perceptron, PerceptronRun]:
    model, run = context.analysis.model, context.analysis.run
    assert isinstance(model, Perceptron) and isinstance(run, PerceptronRun)
    return model, run


def weights_over_time(context: CardContext) -> Card:
    """Plot each weight in a band of its own, since whole-numbered weights often coincide."""
    model, run = perceptron_of(context)
    seen = so_far(context, run.path[0])
    steps, W = run.path[0][seen], run.path[1][seen]
    reach, width = float(np.abs(W).max()) or 1.0, 2 if len(steps) < 100 else 1
    classes = list(enumerate(model.classes.tolist()))[:6]
    marks, numbers, ticks = list[Mark](), [("update", steps.astype(float))], []
    for index, name in enumerate(("w₁", "w₂", "b")):
        level = -3.0 * index
        ticks += [(level + side, number(side * reach)) for side in (-1, 0, 1)]
        marks.append(Lines(np.array([[0, level], [steps[-1], level]]), "faint"))
        for row, c in classes[1:] if len(classes) == 2 else classes:
            curve = np.column_stack([steps, level + W[:, row, index] / reach])
            marks.append(Lines(curve, "ink" if len(classes) == 2 else c, width))
            title = name if len(classes) == 2 else f"{name} of {context.names[c]}"
            numbers.append((title, W[:, row, index]))
        marks.append(Label(np.array([0, level + 1]), plain(name, "accent", True), (0, 0.7), (2, 0)))
    card = over_time(context, marks, np.array([-7.0, 1.3]), "weight", len(steps))
    assert card.picture
    frame = context.plot_frame(card.picture.frame.extent, 0.95)
    picture = replace(card.picture, frame=frame, ticks_up=tuple(ticks))
    return replace(card, picture=picture, numbers=numbers)


def _signed_corners(context: CardContext) -> Floats:
    """Return y·(x, 1) for the corners of the hulls: the other points demand nothing more."""
    hulls = context.analysis.hulls.corners.values()
    return np.concatenate(
        [
            sign * np.column_stack([context.fitted.scaling.apply(corners), np.ones(len(corners))])
            for sign, corners in zip((-1, 1), hulls, strict=True)
        ]
    )


def weight_space(context: CardContext) -> Card:
    model, run = perceptron_of(context)
    (steps, W), w, b = run.path, model.weights[:2], model.weights[2]
    path = np.vstack([W[steps < model.step, 1, :2], w])
    frame = context.plot_frame(
        extent_around(np.vstack([W[:, 1, :2], [0, 0]]) * 1.3), 0.95, equal=True
    )

    # y·(w·x + b) > 0 is a half-plane of (w₁, w₂), once b is fixed.
    solutions = polygon_where(_signed_corners(context) * [1, 1, b], frame.extent)
    marks: list[Mark] = [Area(solutions, "good", 0.3)] if len(solutions) else []
    few = np.arange(len(run.y))[thinning(len(run.y), _MOST_CONSTRAINTS)]
    for index, c in enumerate(model.classes.tolist()):
        parts = (visible_part(z * [1, 1, b], frame.extent) for z in run.Z[few[run.y[few] == index]])
        marks.append(Lines(joined(p for p in parts if p is not None), c, 1, 0.55))
    update = context.analysis.step
    if (
        isinstance(update, Update)
        and (ends := visible_part(update.x * [1, 1, b], frame.extent)) is not None
    ):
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
    if len(few) < len(run.y):
        sheet.append(plain(f"{len(few)} of the {len(run.y):,} lines are drawn.", "muted"))
    return Card(sheet, plot(frame, marks, "w₁", "w₂"))


def bound(context: CardContext) -> Card:
    model, run = perceptron_of(context)
    if not context.analysis.hulls.solvable:
        return Card(
            [rich("No line separates the classes, so there is no margin $γ$ or bound.", "muted")]
        )
    yz = _signed_corners(context)
    radius, margin = np.linalg.norm(yz, axis=1).max(), margin_through_origin(yz)
    facts = [
        (maths("R"), number(radius), "the largest norm"),
        (maths("γ"), number(margin), "the widest margin"),
        (maths("(R/γ)^2"), number((radius / margin) ** 2 if margin else np.inf), "updates at most"),
        (plain("made"), f"{run.length:,}", "" if model.converged else "so far"),
    ]
    sheet: list[Rich | TextTable] = [
        TextTable(
            [[name, plain(value, bold=True), plain(note, "muted")] for name, value, note in facts],
            "rrl",
        ),
        plain("Each point has the constant 1 appended.", "muted"),
    ]
    if run.start.any():
        sheet.append(
            rich("The bound is for a start at $*w = 0$, which this run's was not.", "alert")
        )
    return Card(sheet, _ball_and_margin(context, yz) if margin else None)


def _ball_and_margin(context: CardContext, yz: Floats) -> Picture:
    """Draw the hulls' corners, each at its true norm and its true distance from the best plane."""
    nearest, hulls = nearest_to_origin(yz), context.analysis.hulls.corners
    which = np.repeat([0, 1], [len(it) for it in hulls.values()])
    radius, w = np.linalg.norm(yz, axis=1).max(), nearest / np.linalg.norm(nearest)
    z, margin = yz * (2 * which[:, None] - 1) / radius, float(np.linalg.norm(nearest) / radius)
    side = np.where(z @ [-w[1], w[0], 0] < -1e-9, -1, 1)
    places = np.column_stack([z @ w, side * np.linalg.norm(z - np.outer(z @ w, w), axis=1)])
    rim, foot = np.array([0.94, -0.34]), np.array([0, -1.1])
    marks: list[Mark] = [
        Area(corners(-margin, margin, -1.1, 1.1), "accent", 0.2),
        Lines(np.array([foot, -foot]), "ink", 2),
        Lines(circle(), "muted", 1.6),
        Arrow(np.zeros(2), rim),
        Label(0.65 * rim, maths("R", bold=True), offset=(3, -12)),
        Lines(np.array([foot, foot + np.array([margin, 0])]), "accent", 4),
        Label(np.array([margin, -1.1]), maths("γ", "accent", True), (0, 0.5), (6, 0)),
        Markers(places, tuple(Symbol(c, 5.5, c) for c in hulls), which),
    ]
    return diagram(context.diagram_frame((-1.1, 1.1, -1.25, 1.12), 0.72, equal=True), marks)
