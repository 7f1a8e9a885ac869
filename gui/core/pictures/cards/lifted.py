"""The points lifted by basis functions, and the flat plane whose cut is the curved boundary."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.geometry.lines import joined
from algorithms.regions.contours import contours, on_lattice
from gui.core.analysis.lifting import Lifting, is_linear_in_terms
from gui.core.analysis.sample import Sample
from gui.core.document import edits
from gui.core.document.card_state import CardState, Count, Place
from gui.core.document.scene import Scene
from gui.core.document.view import extent_around

from ..cube import CubeView, plane_in_cube
from ..layers.context import closed
from ..layers.probe import probe_marker
from ..picture import Area, Lines, Mark, Markers, Symbol, thinning
from ..text import Rich, class_name, maths, plain, rich
from .card import (
    Card,
    CardAction,
    CardContext,
    CardType,
    diagram,
    padded,
    thinning_note,
    threshold_note,
)
from .equation import sum_of_terms, term_names

_MOST_POINTS, _MOST_TERMS = 2000, 7
_DEGREES_A_PIXEL = 0.6
_MESH_LINES, _STEPS = 11, 90


@dataclass(frozen=True)
class LiftedView(CardState, key="lifted"):
    angles: Place = (25.0, 18.0)  # in degrees
    pair: Count = 0


class _Box:
    """A lifting, scaled so that the points fill the cube, with the height as its upright axis."""

    def __init__(self, lifting: Lifting, points: Floats) -> None:
        self.lifting, self.extent = lifting, extent_around(points)
        heights = lifting.lifted(points)[:, 2]
        ends = lifting.fitted.scaling.apply(np.reshape(self.extent, (2, 2)).T)
        low, high = np.column_stack([ends, padded(heights.min(), heights.max(), 0.12)])
        self._middle, self._half = (low + high) / 2, (high - low) / 2
        w, b = lifting.plane[:3], lifting.plane[3]
        plane = np.append((w * self._half)[[0, 2, 1]], w @ self._middle + b)
        self.plane = plane / (np.abs(plane).max() or 1)

    def places(self, points: Floats) -> Floats:
        scaled: Floats = (self.lifting.lifted(points) - self._middle) / self._half
        return scaled[:, [0, 2, 1]]

    def scores(self, places: Floats) -> Floats:
        return np.asarray(places @ self.plane[:3] + self.plane[3])

    def mesh(self) -> Floats:
        """Return lines on the surface that the flat canvas is bent into."""
        low, high = np.reshape(self.extent, (2, 2)).T
        along = np.linspace(0, 1, _STEPS)
        rungs = [np.column_stack([along, 0 * along + at]) for at in np.linspace(0, 1, _MESH_LINES)]
        return self.places(low + joined([*rungs, *(it[:, ::-1] for it in rungs)]) * (high - low))

    def cut(self) -> Floats:
        """Return the lines along which the plane cuts that surface."""
        scores = on_lattice(lambda points: self.scores(self.places(points)))
        return self.places(contours(scores, self.extent, [0], _STEPS))


def _within_cube(lines: Floats) -> Floats:
    return np.where(np.abs(lines[:, 1:2]) <= 1, lines, np.nan)


def _marks(box: _Box, view: CubeView, shown: Sample) -> Iterator[Mark]:
    screen, cut, places = view.screen, box.cut(), box.places(shown.X)
    radius = 6.5 if len(places) < 20 else 3.6 if len(places) < 300 else 2.2
    symbols = tuple(
        Symbol(c, radius, c, is_test, 1.1)
        for c in range(len(shown.dataset.classes))
        for is_test in (False, True)
    )

    def markers(rows: Indices) -> Markers:
        rows = rows[np.argsort(places[rows] @ view.towards_eye)]
        return Markers(places[rows] @ screen, symbols, 2 * shown.y[rows] + shown.test[rows])

    is_in_front = box.scores(places) * (box.plane[:3] @ view.towards_eye) > 0
    plane = plane_in_cube(box.plane, np.empty((0, 4))) @ screen
    shadow = np.column_stack([cut[:, 0], np.full(len(cut), -1), cut[:, 2]])
    yield view.edges()
    yield Lines(shadow @ screen, "muted", 1.3, dashed=True)
    yield Lines(_within_cube(box.mesh()) @ screen, "muted", 0.8, 0.3)
    yield markers(np.flatnonzero(~is_in_front))
    if len(plane):
        yield Area(plane, "accent", 0.2)
        yield Lines(closed(plane), "accent", 1.4)
    yield Lines(_within_cube(cut) @ screen, "ink", 2.2)
    yield markers(np.flatnonzero(is_in_front))


def _words(context: CardContext, lifting: Lifting, names: list[str]) -> Iterator[Rich]:
    fitted, further = context.fitted, names[2:-1]
    if len(fitted.core.classes) > 2:
        first, second = (class_name(context.names, fitted.core.classes[c]) for c in lifting.pair)
        yield first + plain(" against ") + second
    if len(further) > 1:
        shown = slice(_MOST_TERMS)
        terms = sum_of_terms(lifting.height_weights[shown], further[shown], 3)
        yield maths("h = ") + terms + plain(" + …" if len(further) > _MOST_TERMS else "")
        yield rich(f"The height $h$ sums {len(further)} terms by their fitted weights.", "muted")
    if not lifting.plane[:3].any():
        yield plain("There is no plane: the weights are zero.", "muted")
    else:
        words = "The cut's shadow is the boundary"
        yield plain(words + ("." if len(fitted.core.classes) == 2 else " of this pair."), "muted")
    yield from threshold_note(context)
    if fitted.standardised:
        yield rich("$z_1$ and $z_2$ are the standardised features.", "muted")


def _turned(scene: Scene, pixels: Floats) -> Scene:
    yaw, pitch = scene.state(LiftedView).angles + _DEGREES_A_PIXEL * pixels * [-1, 1]
    angles = float(yaw % 360), float(np.clip(pitch, -90, 90))
    return edits.set_state(scene, LiftedView, angles=angles)


def lifted_points(context: CardContext) -> Card:
    fitted, state, sample = context.fitted, context.scene.state(LiftedView), context.analysis.sample
    lifting, view = Lifting.of(fitted, state.pair), CubeView(*state.angles)
    members = sample.where(np.isin(sample.y, fitted.core.classes[list(lifting.pair)]))
    shown = members.where(np.arange(len(members.y))[thinning(len(members.y), _MOST_POINTS)])
    box, names = _Box(lifting, members.X), term_names(fitted, "z" if fitted.standardised else "x")
    axes = names[0], names[2] if len(lifting.height_weights) == 1 else "h", names[1]
    marks = [*_marks(box, view, shown), *view.labels([maths(it, "muted") for it in axes])]
    if context.probe is not None and np.abs(place := box.places(context.probe[None])[0]).max() <= 1:
        marks.append(probe_marker(place @ view.screen, int(fitted.predict(context.probe[None])[0])))
    sheet = [*_words(context, lifting, names), *thinning_note(len(shown.y), len(members.y))]

    def change(**changes: object) -> Callable[[Scene], Scene]:
        return partial(edits.set_state, kind=LiftedView, **changes)

    edge_on = float(np.degrees(np.arctan2(box.plane[2], box.plane[0]))), 0.0
    offers = [
        CardAction("Edge on", change(angles=edge_on)),
        CardAction("From above", change(angles=(0.0, 90.0))),
        CardAction("Aslant", change(angles=LiftedView().angles)),
    ]
    if len(fitted.core.classes) > 2:
        offers.append(CardAction("Next pair", change(pair=state.pair + 1)))
    return Card(
        sheet,
        diagram(context.diagram_frame((-1.74, 1.74, -1.74, 1.74), 1, equal=True), marks),
        offers,
        "Drag to turn it.",
        turn=lambda pixels: CardAction("", partial(_turned, pixels=pixels)),
    )


LIFTED = CardType(
    "The lifted points", lifted_points, lambda it: bool(it.fitted and is_linear_in_terms(it.fitted))
)
