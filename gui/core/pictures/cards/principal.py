"""PCA of the points on the canvas, in numbers and in steps."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.catalogue import MODELS
from algorithms.errors import NoModel
from algorithms.geometry.lines import line_along, visible_part
from algorithms.models.abilities import Projects
from algorithms.projections import LDA
from gui.core.analysis.generating import generate
from gui.core.document import edits
from gui.core.document.scene import Scene

from ..layers.principal import MOST_DRAWN, PrincipalSteps, principal_axes
from ..picture import Label, Lines, Mark, Markers, Symbol, thinning
from ..text import maths, matrix, number, plain
from .card import Card, CardAction, CardContext, plot

_STEPS = {
    "Points": "The points, and their first principal axis.",
    "Centre": "Take the mean away.",
    "Rotate": "Turn the first principal axis to lie flat.",
    "Drop": "Drop the second component.",
}


def principal_numbers(context: CardContext) -> Card:
    covariance, variances, axes = principal_axes(
        context.analysis, context.scene.state(PrincipalSteps).reference
    )
    spreads = np.sqrt(np.diag(covariance))
    covariance = np.where(np.abs(covariance) > 1e-13 * np.outer(spreads, spreads), covariance, 0)
    mean = context.analysis.scatter.centre
    mean = np.where(np.abs(mean) > 1e-12 * spreads, mean, 0)
    share = number(100 * variances[0] / variances.sum()) if variances.any() else "100"
    return Card(
        [
            plain("mean ") + matrix(mean, context.digits) + maths("  C = ") + matrix(covariance),
            maths("V = ") + matrix(axes.T.round(12)),
            maths("V^TC\u202fV = ") + matrix(np.diag(variances)),
            plain(f"The first axis keeps {share}% of the variance.", "muted"),
        ]
    )


def principal_steps(context: CardContext) -> Card:
    analysis, step = context.analysis, context.scene.state(PrincipalSteps).step
    training, mean = analysis.sample.training, analysis.scatter.centre
    axes = principal_axes(analysis, context.scene.state(PrincipalSteps).reference)[2]
    shift = mean if step >= 1 else np.zeros(2)
    turn = axes if step >= 2 else np.eye(2)
    few = thinning(len(training.y), MOST_DRAWN)
    places = (training.X[few] - shift) @ turn.T
    if step == 3:
        places[:, 1] = 0
    reach = 1.15 * (np.linalg.norm(training.X[few] - mean, axis=1).max() or 1)
    # If the origin is near enough, all steps share one view, and the points are seen to move.
    centres = np.array([mean, 0 * mean] if np.abs(mean).max() < 2 * reach else [mean - shift])
    (x0, y0), (x1, y1) = centres.min(axis=0) - reach, centres.max(axis=0) + reach
    frame = context.plot_frame((x0, x1, y0, y1), 0.85, equal=True)

    directions = [(axes[0], plain("PCA", "alert", True), Lines(places, "alert", 1.8))]
    sheet = []
    with suppress(NoModel):
        w = LDA(1).fit(training.X, training.y).components[0]
        angle = np.degrees(np.arccos(min(abs(w @ axes[0]), 1)))
        if step < 3:
            line = Lines(places, "accent", 1.8, dashed=True)
            directions.append((w, plain("Fisher", "accent", True), line))
        sheet.append(plain(f"Fisher's direction is {angle:.0f}° from it.", "muted"))
    symbols = tuple(Symbol(c, 3, c) for c in range(len(context.names)))
    marks: list[Mark] = [Markers(places, symbols, training.y[few])]
    for direction, name, line in directions:
        ends = visible_part(line_along(turn @ direction, mean - shift), frame.extent)
        if ends is not None:
            marks.insert(0, replace(line, points=ends))
            marks.append(Label(ends[ends[:, 0].argmax()], name, (1, 1), boxed=True))
    left, right, bottom, top = frame.extent
    for ends in (np.array([[left, 0], [right, 0]]), np.array([[0, bottom], [0, top]])):
        marks.insert(0, Lines(ends, "faint"))
    reference = float(np.arctan2(axes[0, 1], axes[0, 0]))
    offers = [
        CardAction(name, partial(edits.set_state, kind=PrincipalSteps, step=n, reference=reference))
        for n, name in enumerate(_STEPS)
    ]
    offers.append(CardAction("Data where the two disagree", _disagreeing, True, replaces_data=True))
    names = ("PC 1", "PC 2") if step >= 2 else analysis.scene.axis_names
    following = offers[(step + 1) % len(_STEPS)]
    return Card(
        [plain(list(_STEPS.values())[step]), *sheet],
        plot(frame, marks, *names),
        offers,
        pick=lambda _: following,
        drags=False,
    )


def _disagreeing(scene: Scene) -> Scene:
    return edits.choose_classifier(generate(scene, "tilted"), MODELS.first_that_can(Projects))
