"""Other views of many features: every pair of the first few, and three at once."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.models.linear import LinearClassifier
from gui.core.analysis.reduction import Inputs, evaluated
from gui.core.analysis.sample import Sample
from gui.core.document import edits
from gui.core.document.card_state import CardState, Count, Place
from gui.core.document.dataset import Dataset
from gui.core.document.view import View, extent_around

from ..cube import CubeView, plane_in_cube
from ..layers.context import closed
from ..picture import Area, Label, Lines, Mark, Markers, Symbol, thinning
from ..summary import convergence_note
from ..surface import corners
from ..text import percent, plain, shortened
from .card import Card, CardAction, CardContext, diagram, left_out_note

_MOST_FEATURES, _MOST_POINTS, _MOST_PLANES = 5, 600, 4


@dataclass(frozen=True)
class ThreeFeatures(CardState, key="three"):
    angles: Place = (30.0, 20.0)  # of the view, in degrees
    third: Count = 0  # which of the other features is the third


def _symbols(data: Dataset, radius: float) -> tuple[Symbol, ...]:
    """Return a symbol for each class, and a last one for unlabelled rows."""
    return *(Symbol(c, radius, c) for c in range(len(data.classes))), Symbol("muted", radius)


def scatter_matrix(context: CardContext) -> Card:
    data = context.analysis.scene.dataset
    count, few = min(len(data.features), _MOST_FEATURES), thinning(len(data), _MOST_POINTS)
    marks, places = list[Mark](), []
    for across, up in product(range(count), repeat=2):
        corner, points = np.array([across + 0.04, -up - 0.04]), data.X[few][:, [across, up]]
        if across == up:
            words = [shortened(word, 10) for word in data.features[up].split()[:3]]
            for line, word in enumerate(words):
                offset = 0, 12 * (line - (len(words) - 1) / 2)
                marks.append(
                    Label(corner + np.array([0.46, -0.46]), plain(word, scale=0.78), offset=offset)
                )
            continue
        box = corner + corners(0, 0.92, -0.92, 0)
        marks.append(Area(box, "muted", 0.08))
        if (across, up) == context.scene.view.axes:
            marks.append(Lines(box, "accent", 2))
        cell = View(extent=extent_around(points), equal_scales=False).frame(0.92, 0.92)
        places.append(corner + cell.to_pixels(points) * [1, -1])
    which = np.tile(data.y[few] % (len(data.classes) + 1), len(places))
    marks.append(Markers(np.concatenate(places), _symbols(data, 1.4), which))

    def choose(place: Floats) -> CardAction | None:
        across, up = (int(np.clip(value, 0, count - 1)) for value in (place[0], -place[1]))
        change = partial(edits.show_features, across=across, up=up, shown=data)
        return CardAction("Choose axes", change, True) if across != up else None

    picture = diagram(context.diagram_frame((0, count, -count, 0), 1), marks)
    return Card(
        picture=picture, hint="Click a pair to put it on the canvas.", pick=choose, drags=False
    )


def three_features(context: CardContext) -> Card:
    scene, state = context.analysis.scene, context.scene.state(ThreeFeatures)
    view = CubeView(*state.angles)
    data, axes = scene.dataset, scene.view.axes
    others = [c for c in range(len(data.features)) if c not in axes]
    columns = (*axes, others[state.third % len(others)])
    sample = Sample.of(data, columns)
    if len(sample.y) == 0:
        return Card([plain("No row has all three features.", "muted")])
    middle, half = (sample.X.max(axis=0) + sample.X.min(axis=0)) / 2, np.ptp(sample.X, axis=0) / 2
    half[half == 0] = 1
    screen = view.screen
    marks: list[Mark] = [view.edges()]
    sheet = [plain("A linear classifier shows its separating plane here.", "muted")]
    with suppress(NoModel):
        if issubclass(scene.pane.kind, LinearClassifier) and scene.pane.terms == "linear":
            result = evaluated(Inputs(data, None, columns), scene.spec)
            model = result.model
            assert isinstance(model, LinearClassifier)
            F = result.scaling.raw_weights(model.pairwise_weights())
            F = np.concatenate(
                [F[..., :3] * half, (F[..., :3] @ middle + F[..., 3])[..., None]], axis=-1
            )
            for i, j in combinations(range(len(F)), 2) if len(F) <= _MOST_PLANES else ():
                plane = plane_in_cube(F[i, j], np.delete(F[i], [i, j], axis=0)) @ screen
                marks += [Area(plane, "accent", 0.16), Lines(closed(plane), "accent", 1.4)]
            accuracy = percent(*result.training_score)
            sheet = [plain(f"{scene.pane.kind.title} on these three: {accuracy} right.", "muted")]
            sheet += [plain(note, "muted") for note in convergence_note(result)]
    sheet += left_out_note(sample.left_out)
    few = thinning(len(sample.y), 3 * _MOST_POINTS)
    points = (sample.X[few] - middle) / half
    order = np.argsort(points @ view.towards_eye)
    marks.append(
        Markers(
            points[order] @ screen,
            _symbols(data, 3.1 if len(order) < 400 else 2),
            sample.y[few][order],
        )
    )
    names = (shortened(data.features[column], 18) for column in columns)
    marks += view.labels([plain(name, "muted", scale=0.85) for name in names])

    def turn(place: Floats) -> CardAction:
        angles = float(-75 * place[0]), float(np.clip(-45 * place[1], -89, 89))
        return CardAction("", partial(edits.set_state, kind=ThreeFeatures, angles=angles))

    following = partial(edits.set_state, kind=ThreeFeatures, third=state.third + 1)
    offers = [CardAction("Next third feature", following)] if len(others) > 1 else []
    frame = context.diagram_frame((-1.8, 1.8, -1.8, 1.8), 0.95, equal=True)
    return Card(sheet, diagram(frame, marks), offers, "Drag to turn it.", turn)
