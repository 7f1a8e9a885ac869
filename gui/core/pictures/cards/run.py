"""The perceptron's run as a whole: its weights over time, weight space, and the bound."""

import numpy as np

from algorithms.accelerated.perceptron_run import PerceptronRun, Update
from algorithms.arrays import Floats
from algorithms.classifiers import Perceptron
from algorithms.geometry.lines import joined, polygon_where, visible_part
from algorithms.geometry.proofs import margin_through_origin
from gui.core.analysis.analysis import Analysis
from gui.core.document.view import extent_around

from ..palette import Colour
from ..picture import Area, Label, Lines, Mark, Markers, Symbol, thinning
from ..text import Rich, TextTable, maths, number, plain, rich
from .card import Card, CardContext, plot
from .training import over_time, so_far

_MOST_CONSTRAINTS = 60


def is_perceptron(analysis: Analysis) -> bool:
    return analysis.run is not None and isinstance(analysis.model, Perceptron)


def perceptron_of(context: CardContext) -> tuple[Perceptron, PerceptronRun]:
    model, run = context.analysis.model, context.analysis.run
    assert isinstance(model, Perceptron) and isinstance(run, PerceptronRun)
    return model, run


def weights_over_time(context: CardContext) -> Card:
    model, run = perceptron_of(context)
    seen = so_far(context, run.path[0])
    steps, W = run.path[0][seen], run.path[1][seen]
    is_pair, marks = W.shape[1] == 2, list[Mark]()
    for row, c in [(1, 0)] if is_pair else list(enumerate(model.classes.tolist()))[:6]:
        for index, name in enumerate(("w_1", "w_2", "b")):
            roles: tuple[Colour, ...] = ("good", "alert", "muted")
            colour, curve = (
                roles[index] if is_pair else c,
                np.column_stack([steps, W[:, row, index]]),
            )
            series = name.replace("_", "")
            marks.append(Lines(curve, colour, 1.6 if len(steps) < 100 else 1, name=series))
            place = curve[int((len(steps) - 1) * (0.45 + 0.22 * index))]
            marks.append(Label(place, maths(name, colour, True), boxed=True))
    marks.sort(key=lambda mark: isinstance(mark, Label))
    return over_time(context, marks, W, "weight", len(steps))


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
        plain("Measured with the constant 1 appended to each point.", "muted"),
    ]
    if run.start.any():
        sheet.append(
            rich("The bound is for a start at $*w = 0$, which this run's was not.", "alert")
        )
    return Card(sheet)
