"""Logistic regression's sigmoid, with the training points on it."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers.logistic import Logistic, sigmoid

from ..layers.context import segments
from ..layers.probe import probe_marker
from ..picture import Lines, Mark, Markers, Symbol, thinning
from ..text import Rich, TextTable, class_name, column_titles, maths, number, plain, rich
from .card import Card, CardContext, CardType, core_is, padded, plot, thinning_note, threshold_note
from .probe import at_probe, probe_offers

_MOST_POINTS, _MOST_CLASSES = 500, 8
_BEND = 6  # beyond this score, the sigmoid looks flat


def sigmoid_card(context: CardContext) -> Card:
    """Plot the second class of two; of more, the probe's likeliest class against the rest."""
    fitted, probe, training = context.fitted, context.probe, context.analysis.sample.training
    model = fitted.core
    assert isinstance(model, Logistic)
    query = None if probe is None else fitted.features(probe[None])
    is_pair = len(model.classes) == 2
    index = 1 if is_pair else 0 if query is None else int(model.scores(query).argmax())
    chosen, f = int(model.classes[index]), model.log_odds(fitted.features(training.X), index)
    at = np.empty(0) if query is None else model.log_odds(query, index)
    reach = np.r_[f, at, -_BEND, _BEND]
    left, right = padded(reach.min(), reach.max())
    few = thinning(len(f), _MOST_POINTS)
    marks = [*_curve(left, right), *_points(f[few], training.y[few], chosen)]

    sheet: list[Rich | TextTable] = [
        maths("P(") + class_name(context.names, chosen, most=14) + maths(") = 1 / (1 + e^{−f})")
    ]
    if not is_pair:
        sheet.append(rich("Here $f$ is the log odds of this class against the rest.", "muted"))
    if query is not None:
        score, chance = float(at[0]), float(sigmoid(at)[0])
        guide = np.array([[score, 0], [score, chance], [left, chance]])
        marks += [Lines(guide, "accent", 1.6, dashed=True), probe_marker(guide[1], "paper")]
        sheet += [
            at_probe(context),
            maths(f"f = {number(score)},   P = 1 / (1 + e^{{{number(-score)}}}) = ")
            + plain(f"{chance:.3f}", "accent", True),
        ]
        if not is_pair:
            sheet += _softmax(context, model, query)
    sheet.append(plain("Stems lead to the true labels, 0 or 1.", "muted"))
    sheet += thinning_note(len(f[few]), len(f))
    sheet += threshold_note(context)
    across = "score f" if is_pair else "log odds f"
    picture = plot(context.plot_frame((left, right, -0.07, 1.07), 0.8), marks, across, "P")
    numbers = [
        ("class", np.array(context.names, object)[training.y]),
        (across, f),
        (f"P({context.names[chosen]})", sigmoid(f)),
    ]
    return Card(sheet, picture, probe_offers(context), numbers=numbers)


def _curve(left: float, right: float) -> Iterator[Mark]:
    f = np.union1d(np.linspace(left, right, 100), np.linspace(-_BEND, _BEND, 60))
    yield Lines(np.array([[left, 0.5], [right, 0.5]]), "faint")
    yield Lines(np.array([[0, -1], [0, 2.0]]), "faint")
    yield Lines(np.column_stack([f, sigmoid(f)]), "ink", 1.8)


def _points(f: Floats, y: np.ndarray, chosen: int) -> Iterator[Mark]:
    places, (classes, which) = np.column_stack([f, sigmoid(f)]), np.unique(y, return_inverse=True)
    for c in classes.tolist():
        own = places[y == c]
        labels = np.column_stack([own[:, 0], np.full(len(own), float(c == chosen))])
        yield Lines(segments(own, labels), c, 1, 0.45)
    yield Markers(places, tuple(Symbol(c, 3.8, c) for c in classes.tolist()), which)


def _softmax(context: CardContext, model: Logistic, query: Floats) -> Iterator[Rich | TextTable]:
    scores, chances = model.scores(query)[0], model.probabilities(query)[0]
    rows = [column_titles("Class", "Score", "Softmax")]
    for i in np.argsort(-scores, kind="stable")[:_MOST_CLASSES]:
        name = class_name(context.names, model.classes[i], most=14)
        rows.append([name, plain(number(scores[i])), plain(f"{chances[i]:.3f}")])
    yield TextTable(rows, "lrr")
    if len(scores) > _MOST_CLASSES:
        yield plain(f"These are the {_MOST_CLASSES} likeliest classes.", "muted")


SIGMOID = CardType("The sigmoid", sigmoid_card, core_is(Logistic))
