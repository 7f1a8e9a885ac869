"""A linear unit with its live numbers, and an update as a sum of vectors."""

import numpy as np

from algorithms.accelerated.perceptron_run import Update
from algorithms.arrays import Floats
from gui.core.document.view import extent_around

from ..layers.context import named_arrow
from ..picture import Arrow, Label, Lines, Mark, Markers, Symbol
from ..text import class_name, maths, number, plain, rich
from .card import Card, CardContext, diagram, plot, threshold_note
from .probe import probe_offers
from .run import perceptron_of


def neuron(context: CardContext) -> Card:
    """Draw the unit at work on the probe, or else on the point that it has just got wrong."""
    (model, _), update, fitted = perceptron_of(context), context.analysis.step, context.fitted
    W, z, caption = model.discriminants, None, "Step through the run, or place a probe, to feed it."
    if context.probe is not None:
        z = np.append(fitted.scaling.apply(context.probe[None]), 1)
        caption = "At the probe, it says "
    elif isinstance(update, Update):
        W, z, caption = update.before, update.x, "For this point, before the update, it said "
    winner = 0 if z is None else int((W @ z).argmax())
    is_pair, letter = len(W) == 2, "z" if fitted.standardised else "x"
    w = W[1 if is_pair else winner]

    def at(x: float, y: float) -> Floats:
        return np.array([x, y], float)

    total, gate = at(57, 0), at(79, 0)
    marks: list[Mark] = []
    for index, (name, y) in enumerate(((f"{letter}_1", 21), (f"{letter}_2", 0), ("1", -21))):
        start, weight = at(17, y), maths("b" if index == 2 else f"w_{index + 1}")
        way = (total - start) / np.hypot(*(total - start))
        thickness = 1 + 2.5 * abs(w[index]) / (np.abs(w).max() or 1)
        marks += [
            Arrow(start, total - way * 1800 / context.width, "muted", thickness),
            Label(
                start + way * 16, weight + plain(f" = {number(w[index])}", scale=0.9), boxed=True
            ),
            Label(at(9, y + 3.4 if z is not None and index < 2 else y), maths(name)),
        ]
        if z is not None and index < 2:
            marks.append(Label(at(9, y - 3.4), plain(number(z[index]), "accent", True)))
    marks += [
        Arrow(total, gate - at(1800 / context.width, 0), "muted"),
        Arrow(gate, at(98, 0), "muted"),
        Markers(np.array([total, gate]), (Symbol("paper", 17),)),
        Markers(np.array([total, gate]), (Symbol("ink", 17, hollow=True),)),
        Label(total, plain("Σ", scale=1.3)),
    ]
    if is_pair:
        stair = np.array([[-1, -0.7], [0, -0.7], [0, 0.7], [1, 0.7]]) * 1000 / context.width
        marks += [
            Lines(gate + stair, "ink", 2),
            Label(gate, maths("f > 0?", "muted"), offset=(0, -29)),
        ]
    else:
        marks.append(Label(gate, plain("max", scale=0.85)))
    sheet = [plain(caption, "muted")]
    if z is not None:
        marks.append(
            Label(total, maths("f = ") + plain(number(w @ z), "accent", True), offset=(8, 30))
        )
        output = ("+1" if winner else "−1") if is_pair else str(model.classes[winner] + 1)
        marks.append(Label(at(94, 0), plain(output, "accent", True), offset=(0, 18)))
        sheet[0] += class_name(context.names, model.classes[winner], True)
    if not is_pair:
        sheet.append(
            plain("Each class has such a unit; this is the one that scores most.", "muted")
        )
    picture = diagram(context.diagram_frame((0, 100, -29, 29), 0.58), marks)
    return Card([*sheet, *threshold_note(context)], picture, probe_offers(context))


def vector_sum(context: CardContext) -> Card:
    model, update = context.fitted.core, context.analysis.step
    assert isinstance(update, Update)
    row = 1 if len(model.classes) == 2 else update.true
    origin, old, new = np.zeros(2), update.before[row, :2], update.after[row, :2]
    x0, x1, y0, y1 = extent_around(np.array([origin, old, new]) * 1.25)
    frame = context.plot_frame((x0, x1, y0, y1), 0.8, equal=True)
    change = "η·y·*x" if len(model.classes) == 2 else "η·*x"
    marks: list[Mark] = [
        Arrow(origin, old, "muted"),
        Arrow(old, new, "accent", 2.4),
        *named_arrow(origin, new, plain("new ") + maths("*w"), frame),
    ]
    if old.any():
        marks.append(Label(old / 2, plain("old ", "muted") + maths("*w", "muted"), boxed=True))
    if (new != old).any():
        marks.append(Label((old + new) / 2, maths(change, "accent"), boxed=True))
    bias = f"{number(update.before[row, 2])} to {number(update.after[row, 2])}"
    return Card([rich(f"The bias $b$ goes from {bias}.", "muted")], plot(frame, marks, "w₁", "w₂"))
