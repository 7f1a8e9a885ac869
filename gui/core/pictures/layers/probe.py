"""The probe, and its spokes to the points that vote on it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import HasNeighbours, HasProbabilities
from gui.core.document import edits
from gui.core.document.annotation_edits import places_of, query_index
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from ..palette import Colour
from ..picture import Area, Label, Lines, Mark, Markers, Symbol
from ..text import plain, shortened
from .context import CanvasContext, Handle, circle, segments
from .layer import Layer, always, model_can
from .shading import PROBABILITY

_MOST_SPOKES, _MOST_RANKS = 300, 9


def probe_handles(context: CanvasContext) -> Iterator[Handle]:
    if context.scene.overlays.probe:
        yield Handle(np.array(context.scene.overlays.probe), edits.pin_probe, is_drawn=False)


def probe_marks(context: CanvasContext) -> Iterator[Mark]:
    if (probe := context.probe) is not None:
        model = context.model
        found = context.analysis.class_at(probe)
        marker = probe_marker(probe, "paper" if found is None else found)
        yield (
            replace(marker, meaning="query point") if _is_on_query(probe, context.scene) else marker
        )
        if (
            model
            and not context.fitted.core.is_external
            and PROBABILITY.is_on(context.scene)
            and isinstance(core := context.fitted.core, HasProbabilities)
        ):
            chances = core.probabilities(context.fitted.features(probe[None]))[0]
            which = 1 if len(chances) == 2 else int(chances.argmax())  # so that two keep to one
            name = shortened(context.names[core.classes[which]], 16)
            yield Label(
                probe,
                plain(f"P({name}) = {chances[which]:.2f}", "accent", True),
                (0, 1),
                (15, -12),
                True,
            )


def _is_on_query(probe: Floats, scene: Scene) -> bool:
    index = query_index(scene)
    return index is not None and np.array_equal(
        probe, places_of(scene.annotations[index], scene)[0]
    )


def probe_marker(place: Floats, colour: Colour) -> Markers:
    symbols = Symbol("paper", 11), Symbol(colour, 5.5), Symbol("accent", 9.5, hollow=True, line=3)
    return Markers(np.array([place] * 3), symbols, np.arange(3), meaning="probe")


def neighbour_marks(context: CanvasContext) -> Iterator[Mark]:
    model, probe = context.model, context.probe
    if probe is None or not isinstance(model, HasNeighbours):
        return
    scaling, training = context.fitted.scaling, context.analysis.sample.training
    query = scaling.apply(probe[None])[0]
    voters = model.voters_at(query)
    outline = scaling.undo(query + model.ball(circle(), voters.distances[-1]))
    yield Area(outline, "accent", 0.07)
    yield Lines(outline, "accent", 1.8, meaning="neighbourhood")
    rows = voters.rows[:_MOST_SPOKES]
    for c in np.unique(training.y[rows]).tolist():
        ends = training.X[rows[training.y[rows] == c]]
        yield Lines(
            segments(probe, ends), c, 2.2 if len(rows) < 30 else 1, meaning="to a neighbour"
        )
    if 1 < len(rows) <= _MOST_RANKS:
        yield from rank_labels(training.X[rows], probe, context.frame)


def rank_labels(points: Floats, probe: Floats, frame: Frame) -> Iterator[Label]:
    """Yield the numbers from 1, each on the far side of its point from the probe."""
    for rank, point in reversed(list(enumerate(points, start=1))):
        away = (point - probe) / frame.unit
        x, y = 17 * away / (np.hypot(*away) or 1)
        yield Label(point, plain(str(rank), "accent", True), offset=(x, y))


NEIGHBOURS = Layer(applies=model_can(HasNeighbours), depth=100, marks=neighbour_marks)
PROBE = Layer(applies=always, depth=110, marks=probe_marks, handles=probe_handles)
