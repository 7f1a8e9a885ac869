"""The geometry of a line in numbers, and what can be done with one drawn by hand."""

from functools import partial

import numpy as np

from algorithms.catalogue import MODELS
from algorithms.geometry.lines import foot, signed_distance
from algorithms.models.abilities import StartsFromLine
from gui.core.document import edits

from ..layers.layer import Layer
from ..layers.line import GEOMETRY, line_through
from ..text import Rich, TextTable, maths, number, plain, rich, vector
from .card import Card, CardAction, CardContext
from .probe import probe_offers


def geometry(context: CardContext) -> Card:
    f, probe, digits = context.line, context.probe, context.digits
    assert f is not None
    facts = [
        ("‖*w‖", number(np.hypot(*f[:2]), digits), ""),
        ("−b/‖*w‖", number(-signed_distance(f, np.zeros(2)), digits), "from the origin"),
    ]
    sheet: list[Rich | TextTable] = [rich("$*w$ stands at right angles to the line.", "muted")]
    if probe is not None:
        facts += [
            ("f(*x)", number(f[:2] @ probe + f[2], digits), "at the probe"),
            ("f(*x)/‖*w‖", number(signed_distance(f, probe), digits), "from the line"),
        ]
    sheet.append(
        TextTable([[maths(a), plain(f"= {b}"), plain(c, "muted")] for a, b, c in facts], "rll")
    )
    if probe is not None:
        base = vector(foot(f, probe), digits)
        sheet.append(maths("*x = ") + plain(f"{vector(probe, digits)} has its foot at {base}."))
    return Card(sheet, offers=[layer_offer(context, GEOMETRY, "it"), *probe_offers(context)])


def layer_offer(context: CardContext, layer: Layer, name: str) -> CardAction:
    on = not layer.is_on(context.scene)
    return CardAction(f"{'Draw' if on else 'Hide'} {name}", partial(layer.switched, on=on), True)


def by_hand(context: CardContext) -> Card:
    means = context.analysis.scatter.means
    w = means[1] - means[0]
    w = w / np.hypot(*w) if w.any() else np.array([1.0, 0.0])
    between = partial(line_through, context=context, pivot=means.mean(axis=0), w=w)
    offers = [CardAction("Put it between the means", between, True)]
    offers += [
        CardAction(
            f"Start the {kind.factory.title.lower()} here",
            partial(edits.start_from_line, classifier=name),
            True,
        )
        for name, kind in MODELS.items()
        if kind.can(StartsFromLine)
    ]
    return Card(
        [rich("Drag the foot of $*w$ to move the line, and its tip to turn it.")], offers=offers
    )
