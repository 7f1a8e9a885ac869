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
from .card import Act, Card, Subject
from .tiles import tiles

_MOST_TILES = 10
_RANKS = (5, 10, 20, 40)


def has_images(analysis: Analysis) -> bool:
    return analysis.source.dataset.image is not None and len(analysis.sample.y) > 1


def _image(subject: Subject, values: Floats) -> Floats:
    return np.nan_to_num(values).reshape(subject.analysis.source.dataset.image or (1, -1))


def _levels(subject: Subject) -> tuple[float, float]:
    X = np.nan_to_num(subject.analysis.source.dataset.X[:200])
    return float(X.min()), float(X.max())


def _reduction(subject: Subject, least: int = 2) -> Reduction:
    scene = subject.analysis.source
    most = min(len(scene.dataset.features), len(subject.analysis.sample.training.y))
    reduction = scene.view.reduction or Reduction("pca", min(_MOST_TILES, most))
    return replace(reduction, components=min(max(reduction.components, least), most))


def own_image(subject: Subject) -> Card:
    """Of the point nearest the cursor, or else the probe."""
    data, sample = subject.analysis.source.dataset, subject.analysis.sample
    place = subject.probe if subject.cursor is None else subject.cursor
    gaps = (
        np.hypot(*((sample.X - place) / subject.frame.unit).T) if place is not None else np.zeros(1)
    )
    row = int(sample.rows[gaps.argmin()])
    items = [(class_name(data.classes, data.y[row], most=10), _image(subject, data.X[row]))]
    if not np.isnan(data.X[row]).any():
        ranks = sorted(
            {2, min(subject.scene.components, len(data.features), len(sample.training.y))}
        )
        found = reduced(data, _reduction(subject, ranks[-1]))
        items += [
            (plain(f"rank {rank}"), _image(subject, found.rebuilt(row, rank))) for rank in ranks
        ]
    hint = "The point nearest the pointer, and what its first components keep of it. Rank:"
    most = _reduction(subject, _RANKS[-1]).components
    offers = [
        Act(str(rank), partial(set_component_count, count=rank)) for rank in _RANKS if rank <= most
    ]
    return Card(picture=tiles(subject, items, 3, _levels(subject)), offers=offers, hint=hint)


def neighbour_images(subject: Subject) -> Card:
    model, data = subject.model, subject.analysis.source.dataset
    if subject.probe is None or not isinstance(model, HasNeighbours):
        return Card(hint="Move a probe about to see its neighbours' pictures.")
    voters = model.voters_at(subject.fitted.scaling.apply(subject.probe[None])[0])
    rows = subject.analysis.sample.training.rows[voters.rows[:_MOST_TILES]]
    items = [
        (
            class_name(data.classes, data.y[row], most=10)[
                : 1 + (len(data.classes[data.y[row]]) < 5)
            ],
            _image(subject, data.X[row]),
        )
        for row in rows
    ]
    return Card(picture=tiles(subject, items, 5, _levels(subject)))


def component_images(subject: Subject) -> Card:
    found = reduced(subject.analysis.source.dataset, _reduction(subject))
    items: list[tuple[Rich, Floats]] = [
        (plain(name.replace("across LD, ", "+"), scale=0.85), _image(subject, component))
        for name, component in zip(
            found.dataset.features[:_MOST_TILES], found.projection.components, strict=False
        )
    ]
    return Card(picture=tiles(subject, items, 5))
