"""What the cards that work out the probe's class have in common."""

from functools import partial

from gui.core.document import edits

from ..text import Rich, class_name, plain, vector
from .card import CardAction, CardContext


def probe_offers(context: CardContext) -> list[CardAction]:
    if context.scene.overlays.probe:
        return [CardAction("Remove the probe", partial(edits.pin_probe, place=None))]
    middle = context.frame.rounded(context.analysis.scatter.means.mean(axis=0))
    return [CardAction("Place a probe", partial(edits.pin_probe, place=middle))]


def at_probe(context: CardContext) -> Rich:
    """Return the probe's place and the class that is predicted there."""
    assert context.probe is not None
    winner = class_name(context.names, context.fitted.predict(context.probe[None])[0], True)
    return plain(f"At {vector(context.probe, context.digits)}: ") + winner
