"""Where rows are pictures: a point's own, its neighbours', the components, and what they keep."""

from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import HasNeighbours
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.reduction import reduced
from gui.core.document.feature_edits import set_component_count
from gui.core.document.view import Reduction

from ..text import Rich, class_name, plain
from .card import Card, CardAction, CardContext
from .tiles import tiles

_MOST_TILES = 10
_RANKS = (5, 10, 20, 40)


def has_images(analysis: Analysis) -> bool:
    return analysis.source.dataset.image is not None and len(analysis.sample.y) > 1


def _image(context: CardContext, values: Floats) -> Floats:
    return np.nan_to_num(values).reshape(context.analysis.source.dataset.image or (1, -1))


def _levels(context: CardContext) -> tuple[float, float]:
    X = np.nan_to_num(context.analysis.source.dataset.X[:200])
    return float(X.min()), float(X.max())


def _reduction(context: CardContext, least: int = 2) -> Reduction:
    scene = context.analysis.source
    most = min(len(scene.dataset.features), len(context.analysis.sample.training.y))
    reduction = scene.view.reduction or Reduction("pca", min(_MOST_TILES, most))
    return replace(reduction, components=min(max(reduction.components, least), most))


def own_image(context: CardContext) -> Card:
    """Return the card with the picture of the point nearest the cursor, or else the probe."""
    data, sample = context.analysis.source.dataset, context.analysis.sample
    place = context.probe if context.cursor is None else context.cursor
    gaps = (
        np.hypot(*((sample.X - place) / context.frame.unit).T) if place is not None else np.zeros(1)
    )
    row = int(sample.rows[gaps.argmin()])
    items = [(class_name(data.classes, data.y[row], most=10), _image(context, data.X[row]))]
    if not np.isnan(data.X[row]).any():
        ranks = sorted(
            {2, min(context.scene.components, len(data.features), len(sample.training.y))}
        )
        found = reduced(data, _reduction(context, ranks[-1]))
        items += [
            (plain(f"rank {rank}"), _image(context, found.rebuilt(row, rank))) for rank in ranks
        ]
    hint = "The point nearest the pointer, and what its first components keep of it. Rank:"
    most = _reduction(context, _RANKS[-1]).components
    offers = [
        CardAction(str(rank), partial(set_component_count, count=rank))
        for rank in _RANKS
        if rank <= most
    ]
    return Card(picture=tiles(context, items, 2, _levels(context)), offers=offers, hint=hint)


def neighbour_images(context: CardContext) -> Card:
    model, data = context.model, context.analysis.source.dataset
    if context.probe is None or not isinstance(model, HasNeighbours):
        return Card(hint="Move a probe about to see its neighbours' pictures.")
    voters = model.voters_at(context.fitted.scaling.apply(context.probe[None])[0])
    rows = context.analysis.sample.training.rows[voters.rows[:_MOST_TILES]]
    items = []
    for row in rows:
        name = class_name(data.classes, data.y[row], most=10)
        is_short = len(data.classes[data.y[row]]) < 5  # else there is room for the marker alone
        items.append((name if is_short else name[:1], _image(context, data.X[row])))
    return Card(picture=tiles(context, items, 5, _levels(context)))


def component_images(context: CardContext) -> Card:
    found = reduced(context.analysis.source.dataset, _reduction(context))
    items: list[tuple[Rich, Floats]] = [
        (plain(name.replace("across LD, ", "+"), scale=0.85), _image(context, component))
        for name, component in zip(
            found.dataset.features[:_MOST_TILES], found.projection.components, strict=False
        )
    ]
    return Card(picture=tiles(context, items, 4))
