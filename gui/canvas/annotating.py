"""The gestures that draw, move and erase annotations."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from gui import theme
from gui.core.document import annotation_edits
from gui.core.document.annotation import Annotation, Axes, Kind
from gui.core.document.annotation_edits import as_places, places_of, shown
from gui.core.pictures.annotations import text_of
from gui.core.pictures.typesetting import Typesetter
from gui.session import Session

from .surface import QtSurface
from .tools import ERASER_RADIUS, GRAB_RADIUS, HANDLE_RADIUS, Erase, Gesture, Press, Select, row_at

_LABEL_OFFSET = 17.0, -15.0
_PEN_STEP = 2  # pixels between a stroke's places, at least


def annotations_near(session: Session, pixels: Floats, radius: float) -> list[int]:
    """Return the indices of the annotations within reach of any of the pixels, nearest first."""
    gaps = {
        index: min(_gaps(annotation, session, pixels))
        for index, annotation in reversed(shown(session.scene).items())
    }
    return sorted((index for index, gap in gaps.items() if gap <= radius), key=gaps.__getitem__)


def _gaps(annotation: Annotation, session: Session, pixels: Floats) -> Iterator[float]:
    """Yield each pixel's distance from the annotation's line, or from the box of its text."""
    assert session.frame
    corners = session.frame.to_pixels(places_of(annotation, session.shown)) + annotation.offset
    if len(corners) == 1:
        half = np.array(Typesetter(QtSurface(theme.palette())).size(text_of(annotation))) / 2
        yield from np.hypot(*(np.abs(pixels - corners) - np.maximum(half, 5)).clip(0).T)
        return
    steps = np.diff(corners, axis=0)
    for pixel in pixels:
        away = pixel - corners[:-1]
        along = (away * steps).sum(axis=1) / (steps**2).sum(axis=1).clip(1e-9)
        yield np.hypot(*(away - along.clip(0, 1)[:, None] * steps).T).min()


def annotate(kind: Kind, press: Press) -> Gesture:
    """Return the gesture of an annotation tool, which moves those of its own kind."""
    if press.other:
        return EraseAnnotations(press)
    if kind == "pen":
        return DrawFreehand(press)
    near = [] if press.extend else annotations_near(press.session, press.pixel[None], GRAB_RADIUS)
    own = [index for index in near if press.session.scene.annotations[index].kind == kind]
    if own and not (kind == "label" and len(row_at(press.session, press.pixel))):
        return MoveAnnotation(press, own[0])
    if kind in ("arrow", "line"):
        return DrawStraight(press, kind)
    return {"text": WriteText, "label": LabelPoint, "query": PlaceQuery}[kind](press)


def select_or_move(press: Press) -> Gesture:
    """Return the gesture of the Select tool, for which a point comes before an annotation."""
    near = annotations_near(press.session, press.pixel[None], GRAB_RADIUS)
    if near and not press.extend and len(row_at(press.session, press.pixel)) == 0:
        return MoveAnnotation(press, near[0])
    return Select(press)


class _Annotate(Gesture):
    """Makes the annotation at `index`, which is a new one unless a subclass chooses another."""

    def __init__(self, press: Press) -> None:
        self.index = len(press.session.scene.annotations)
        super().__init__(press)

    def made(self, kind: Kind, places: Floats) -> Annotation:
        return Annotation(kind, as_places(places), Axes.of(self.session.scene.view))

    def put(self, text: str, annotation: Annotation) -> None:
        self.session.edit(text, annotation_edits.put, self.index, annotation)


class DrawStraight(_Annotate):
    def __init__(self, press: Press, kind: Kind) -> None:
        super().__init__(press)
        self.kind, self.tail = kind, self.place(press.pixel)

    def drag(self, previous: Floats) -> None:
        if ((head := self.place(self.pixel)) != self.tail).any():
            self.put(f"draw {self.kind}", self.made(self.kind, np.array([self.tail, head])))


class DrawFreehand(_Annotate):
    def start(self) -> None:
        self.places = [self.frame.to_data(self.pixel)]

    def drag(self, previous: Floats) -> None:
        if np.hypot(*(self.pixel - self.frame.to_pixels(self.places[-1]))) >= _PEN_STEP:
            self.places.append(self.frame.to_data(self.pixel))
            places = np.array(self.places)
            places[1:-1] = (places[:-2] + 2 * places[1:-1] + places[2:]) / 4  # hides pixel steps
            self.put("draw", self.made("pen", places))


class PlaceQuery(Gesture):
    def start(self) -> None:
        self.drag(self.pixel)

    def drag(self, previous: Floats) -> None:
        self.session.edit("place query", annotation_edits.place_query, self.place(self.pixel))


class WriteText(_Annotate):
    def release(self) -> None:
        place = self.frame.rounded(self.frame.to_data(self.pixel))
        self.session.text_wanted.emit(self.index, self.made("text", place[None]))


class LabelPoint(_Annotate):
    def release(self) -> None:
        if len(rows := row_at(self.session, self.pixel)) == 0:
            self.session.message.emit("Click on a point to label it.", False)
            return
        new = Annotation("label", row=int(rows[0]), offset=_LABEL_OFFSET)
        known = (pair for pair in shown(self.session.scene).items() if pair[1].row == new.row)
        self.session.text_wanted.emit(*next(known, (self.index, new)))


class MoveAnnotation(_Annotate):
    """Drags an annotation, or one end of an arrow or a line. A click edits its text."""

    def __init__(self, press: Press, index: int) -> None:
        super().__init__(press)
        self.index, self.held = index, self.session.scene.annotations[index]
        self.places = places_of(self.held, self.session.shown)
        gaps = np.hypot(*(self.frame.to_pixels(self.places) - press.pixel).T)
        self.nearest = int(gaps.argmin())
        holds_end = self.held.kind in ("arrow", "line") and gaps.min() <= HANDLE_RADIUS
        self.moving = [self.nearest] if holds_end else list(range(len(gaps)))
        self.grip = self.frame.to_pixels(self.places[self.nearest]) - press.pixel

    def drag(self, previous: Floats) -> None:
        if self.held.kind == "label":
            x, y = (self.pixel - self.press.pixel + self.held.offset).tolist()
            self.put("move label", replace(self.held, offset=(x, y)))
            return
        snaps = self.session.tool.snap and self.held.kind not in ("text", "pen")
        target = self.frame.rounded(self.frame.to_data(self.pixel + self.grip), snaps)
        places = self.places.copy()
        places[self.moving] = target + (places[self.moving] - places[self.nearest])
        self.put("move annotation", replace(self.held, places=as_places(places)))

    def release(self) -> None:
        if self.held.text and not self.has_moved:
            self.session.text_wanted.emit(self.index, self.held)


class EraseAnnotations(Gesture):
    radius = GRAB_RADIUS

    def start(self) -> None:
        self.drag(self.pixel)

    def drag(self, previous: Floats) -> None:
        count = 2 + int(np.hypot(*(self.pixel - previous)) / self.radius)
        stroke = np.linspace(previous, self.pixel, count)
        if near := annotations_near(self.session, stroke, self.radius):
            self.session.edit("erase", annotation_edits.remove, near)


class EraseAnything(EraseAnnotations, Erase):
    radius = ERASER_RADIUS

    def drag(self, previous: Floats) -> None:
        EraseAnnotations.drag(self, previous)
        Erase.drag(self, previous)
