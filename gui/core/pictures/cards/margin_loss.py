"""Each training point on the curve of the loss against the margin."""

import numpy as np

from algorithms.margin_losses import LOSSES

from ..palette import Colour
from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..surface import corners
from ..text import Rich, class_name, maths, number, plain, rich
from .card import Card, CardContext, CardType, padded, plot, thinning_note
from .descent import BinaryProblem, is_descent, loss_formula

_MOST_POINTS = 2000
_OTHER_COLOURS: tuple[Colour, ...] = ("good", "muted")  # of the losses that are not in use


def loss_against_margin(context: CardContext) -> Card:
    shown = BinaryProblem.of(context)
    model, loss, margins = shown.model, shown.objective.loss, shown.objective.margins(shown.W)[0]
    sheet = [*shown.heading, loss_formula(model) + maths(",  m = y·f(*x)")]
    probed = np.zeros(0)
    if context.probe is not None:
        f = shown.W[0] @ np.append(context.fitted.features(context.probe[None]), 1)
        probed = np.array([f, -f])
        sheet += _probe_in_words(context, shown, f)

    left, right = padded(np.min([-2, *probed, margins.min()]), np.max([3, *probed, margins.max()]))
    top = 1.1 * loss.value(np.array([left, right])).max()
    frame = context.plot_frame((left, right, -0.08 * top, top), 0.7)
    m = np.sort(np.append(np.linspace(left, right, 100), 1))  # with the hinge's corner
    marks: list[Mark] = [
        Area(corners(left, 0, -top, top), "alert", 0.07),
        Label(np.array([0, top]), plain("wrong", "alert", scale=0.85), (1, 0), (-3, 0)),
    ]
    key: Rich = ()
    colours = iter(_OTHER_COLOURS)
    for name, other in LOSSES.items():
        curve = np.column_stack([m, np.minimum(other.value(m), 10 * top)])
        colour: Colour = "ink" if other == loss else next(colours)
        marks.append(Lines(curve, colour, 2 if other == loss else 1, name=name))
        key += plain(f"━ {name}   ", colour, other == loss)
    sheet.insert(0, key)

    places, classes = np.column_stack([margins, loss.value(margins)]), model.classes.tolist()
    symbols = tuple(Symbol(c, 4 if len(places) < 100 else 2.6, c) for c in classes)
    which = model.classes.searchsorted(context.analysis.sample.training.y)
    marks.append(points := Markers(places, symbols, which).at_most(_MOST_POINTS + 1))
    if step := context.analysis.step:
        marks.append(Markers(places[list(step.rows)], (Symbol("accent", 9, hollow=True, line=2),)))
    marks.append(
        Markers(np.column_stack([probed, loss.value(probed)]), (Symbol("accent", 5, "diamond"),))
    )

    sheet.append(plain("A steeper slope pulls harder.", "muted"))
    sheet += thinning_note(len(points.points), len(places))
    return Card(sheet, plot(frame, marks, "margin m", "loss ℓ"), shown.offers)


def _probe_in_words(context: CardContext, shown: BinaryProblem, f: float) -> list[Rich]:
    classes = shown.model.classes
    if len(classes) == 2:
        own, other = (class_name(context.names, c) for c in classes[::-1])
    else:
        own, other = class_name(context.names, classes[shown.row]), plain("another class")
    as_own, as_other = shown.objective.loss.value(np.array([f, -f]))
    return [
        rich("At the probe $f$ = ", "accent") + plain(f"{number(f)}, so a point costs", "accent"),
        plain(f"{number(as_own)} as ") + own + plain(f",  {number(as_other)} as ") + other,
    ]


MARGIN_LOSS = CardType("Loss against margin", loss_against_margin, is_descent)
