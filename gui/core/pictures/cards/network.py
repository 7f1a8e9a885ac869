"""A network's numbers: an epoch, the loss, the forward pass, and the last hidden layer."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.classifiers.mlp import MLP
from algorithms.geometry.lines import polygon_where, visible_part
from algorithms.models.network_run import NetworkRun
from algorithms.network import ACTIVATIONS
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.generating import set_generator_setting
from gui.core.analysis.result import Fitted
from gui.core.document import edits

from ..layers.points import marker_radius, point_marks
from ..layers.probe import probe_marker
from ..layers.unit import Unit, chosen_unit, network_of, unit_name, unit_values
from ..picture import Area, Lines, Mark, Markers, thinning
from ..text import (
    Rich,
    TextTable,
    class_name,
    column_titles,
    counted,
    maths,
    number,
    plain,
    rich,
    vector,
)
from . import training
from .card import Card, CardAction, CardContext, CardType, model_is, padded, plot, threshold_note
from .network_diagram import network_diagram
from .probe import probe_offers

_MOST_TERMS = 16  # of a sum or a layer that is written out
_MOST_POINTS = 3000

is_network = model_is(MLP)


def _is_stepping(analysis: Analysis) -> bool:
    return is_network(analysis) and analysis.step is not None


def this_epoch(context: CardContext) -> Card:
    run = context.analysis.run
    assert isinstance(run, NetworkRun)
    before, after = (run.epoch(context.analysis.position + back) for back in (-1, 0))
    updates = counted(after.adam.updates - before.adam.updates, "update")
    pairs = zip(before.network.layers, after.network.layers, strict=True)
    rows = [column_titles("Into", "Moved most", "by")]
    for layer, ((old, _), (new, _)) in enumerate(pairs, 1):
        most = np.abs(new - old).argmax()
        start, end = old.flat[most], new.flat[most]
        name = f"layer {layer}" if layer < len(after.network.layers) else "output"
        cells = name, f"{number(start)} → {number(end)}", number(end - start, 2)
        rows.append([plain(cell) for cell in cells])
    losses = plain(f"{number(before.loss)} → ") + plain(number(after.loss), "accent", True)
    return Card([plain(f"{updates}; loss ") + losses, TextTable(rows, "lrr")])


def loss(context: CardContext) -> Card:
    card, data = training.curves(context), context.scene.dataset
    if data.test.any():
        return card
    if data.recipe:
        hold_out = partial(set_generator_setting, name="test_size", value=200)
    else:
        hold_out = partial(edits.split, share=0.3, seed=0)
    title = "Add test points" if data.recipe else "Hold out 30%"
    hint = f"{card.hint} The held-out loss needs test points."
    return replace(card, offers=[CardAction(title, hold_out, holds_out=True)], hint=hint)


def forward_pass(context: CardContext) -> Card:
    if context.probe is None:
        sheet = [plain("Place a probe to follow it through the layers.", "muted")]
        return Card(sheet, offers=probe_offers(context))
    fitted, network = context.fitted, network_of(context.fitted)
    values = [layer[:, 0] for layer in unit_values(fitted, context.probe[None])]
    inputs = "Standardised input" if fitted.standardised else "Input"
    sheet = [plain(f"{inputs} ", bold=True) + plain(vector(values[0], context.digits))]
    for layer, activations in enumerate(values[1:-1], 1):
        listed = ", ".join(number(round(it, 3)) for it in activations[:_MOST_TERMS])
        more = ", …" if len(activations) > _MOST_TERMS else ""
        sheet.append(plain(f"Layer {layer} ", bold=True) + plain(f"({listed}{more})"))
    winner = int(fitted.rule.decide(values[0][None])[0])
    output = len(values) - 1, min(winner, network.sizes[-1] - 1)
    chosen = chosen_unit(context.scene, network)
    sheet += _worked_out(context, chosen if chosen and chosen[0] else output, values)
    chance = fitted.scores(context.probe[None])[0, winner]
    name = class_name(context.names, fitted.core.classes[winner], True)
    sheet.append(plain("It says ") + name + plain(f", with probability {chance:.3f}."))
    return Card([*sheet, *threshold_note(context)], offers=probe_offers(context))


def _worked_out(context: CardContext, unit: Unit, values: list[Floats]) -> list[Rich]:
    """Return a unit's weighted sum in numbers, and the value that the unit makes of it."""
    network, (layer, index) = network_of(context.fitted), unit
    (W, b), a = network.layers[layer - 1], values[layer - 1]
    w, bias, digits = W[index], b[index, 0], context.digits

    def factor(value: float) -> str:
        return f"({number(value, digits)})" if value < 0 else number(value, digits)

    terms = [f"{factor(w[i])}·{factor(a[i])}" for i in range(min(len(w), _MOST_TERMS))]
    if len(w) > _MOST_TERMS:
        rest = factor(w[_MOST_TERMS:] @ a[_MOST_TERMS:])
        terms.append(f"{rest} from {len(w) - _MOST_TERMS} more")
    function = ACTIVATIONS[network.activation].title
    if layer == len(values) - 1:
        function = "sigmoid" if len(W) == 1 else "softmax"
    total = plain(f"{' + '.join([*terms, factor(bias)])} = ")
    return [
        plain(f"{unit_name(unit, network)}: ", "accent", True) + maths("z = *w·*a + b"),
        maths("z = ") + total + plain(number(w @ a + bias), bold=True),
        rich(f"{function}($z$) = ") + plain(number(values[layer][index]), "accent", True),
    ]


def last_hidden_layer(context: CardContext) -> Card:
    fitted, network = context.fitted, network_of(context.fitted)
    count = len(fitted.sample.y)
    few = fitted.sample.where(np.arange(count)[thinning(count, _MOST_POINTS)])
    activations = unit_values(fitted, few.X)[-2].T
    W, b = network.layers[-1]
    axes, offset, names, words = _plane(activations, W, b[:, 0])
    places = activations @ axes.T + offset
    (x0, y0), (x1, y1) = places.min(axis=0), places.max(axis=0)
    frame = context.plot_frame((*padded(x0, x1, 0.12), *padded(y0, y1, 0.12)), 0.8)
    marks: list[Mark] = []
    if len(W) == 1:
        line = np.append(W[0], b[0]) if W.shape[1] == 2 else np.array([1.0, 0, 0])
        line[2] -= _sum_at_threshold(fitted)
        if (segment := visible_part(line, frame.extent)) is not None:
            marks += [*_sides(fitted, line, frame.extent), Lines(segment, "ink", 2)]
        words += " Here the boundary is straight."
    symbols = point_marks(context.analysis.scene, marker_radius(len(places), frame)).symbols
    marks.append(Markers(places, symbols, 2 * few.y + few.test))
    if context.probe is not None:
        probe = unit_values(fitted, context.probe[None])[-2][:, 0]
        marks.append(probe_marker(axes @ probe + offset, "paper"))
    if len(few.y) < count:
        words += f" It shows {len(few.y):,} of the {count:,} points."
    return Card([plain(words, "muted")], plot(frame, marks, *names))


def _sides(fitted: Fitted, line: Floats, extent: Extent) -> list[Mark]:
    """Return the two sides of the output's line, each tinted as its class."""
    sides = zip(fitted.core.classes.tolist(), (-line, line), strict=True)
    return [Area(polygon_where(f[None], extent), c, 0.14) for c, f in sides]


def _sum_at_threshold(fitted: Fitted) -> float:
    """Return the output's sum at which the prediction changes between two classes."""
    if (threshold := fitted.threshold) is None:
        return 0
    chance = np.clip(threshold.value, 1e-300, 1 - 1e-16)
    log_odds = float(np.log(chance / (1 - chance)))
    return log_odds if threshold.positive == fitted.core.classes[1] else -log_odds


def _plane(A: Floats, W: Floats, b: Floats) -> tuple[Floats, Floats, tuple[str, str], str]:
    """Return two axes through points × activations, their offsets, their names and a sentence."""
    units, mean = A.shape[1], A.mean(axis=0)
    if units == 2:
        return np.eye(2), np.zeros(2), ("unit 1", "unit 2"), "Each point at its two activations."
    if units == 1 and len(W) > 1:
        return np.eye(2, 1), np.zeros(2), ("unit 1", ""), "Each point at its activation."
    if len(W) > 1:
        axes = _principal_axes(A - mean)
        words = f"The first two principal components of {units} activations."
        return axes, -axes @ mean, ("component 1", "component 2"), words
    if units == 1:
        return (
            np.eye(2, 1) * W,
            np.append(b, 0),
            ("output's sum z", ""),
            "One unit gives a line of points.",
        )
    across_w = np.eye(units) - np.linalg.pinv(W) @ W
    up = _principal_axes((A - mean) @ across_w)[0]
    words = f"The {units} activations, along the output's weights and across them."
    return np.array([W[0], up]), np.array([b[0], -up @ mean]), ("output's sum z", "across"), words


def _principal_axes(centred: Floats) -> Floats:
    """Return the two axes of most variance, signed so that playback seldom flips them."""
    axes = np.linalg.eigh(centred.T @ centred)[1].T[:-3:-1]
    return np.asarray(axes * np.copysign(1, axes.sum(axis=1, keepdims=True)))


CARDS = {
    "network": CardType("The network", network_diagram, is_network),
    "network loss": CardType("Loss over time", loss, is_network),
    "epoch": CardType("This epoch", this_epoch, _is_stepping, is_animated=True),
    "forward pass": CardType("The forward pass", forward_pass, is_network, needs_probe=True),
    "hidden layer": CardType("The last hidden layer", last_hidden_layer, is_network, open=False),
}
