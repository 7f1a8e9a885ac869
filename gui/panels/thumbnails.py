"""Small pictures of scenes, worked out one after another on a thread of their own."""

import io
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPixmap

from gui import theme
from gui.canvas.surface import QtSurface
from gui.core.analysis.analyser import Analyser
from gui.core.document import edits
from gui.core.document.scene import Scene, Slide
from gui.core.document.slide_image import SlideImage
from gui.core.document.view import Frame
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.cards import CARD_TYPES, Card
from gui.core.pictures.drawing import draw
from gui.core.pictures.layers import LAYERS
from gui.core.pictures.page import card_context_of
from gui.core.pictures.palette import Palette
from gui.core.pictures.picture import Label, Markers
from gui.core.pictures.slide import slide_card
from gui.core.pictures.typesetting import Typesetter
from gui.worker import Worker

from .still import paint_still

SIZE = QSize(104, 64)
_ZOOM = 0.28
_PATIENCE = 0.5  # seconds, after which a long run's picture so far will do
_MOST_MARKERS = 2000

ThumbnailKey = Scene | Slide | SlideImage  # all that a thumbnail depends on


class Thumbnails(QObject):
    made = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._known: dict[ThumbnailKey, Card | QImage] = {}
        self._pixmaps: dict[tuple[ThumbnailKey, object], QPixmap] = {}
        self.worker = Worker(self)
        self.worker.produced.connect(self._keep)

    def want(self, scenes: Sequence[Scene], ratio: float) -> None:
        wanted = dict.fromkeys(map(_key_of, scenes))
        self._known = {it: self._known[it] for it in wanted if it in self._known}
        self._pixmaps = {key: it for key, it in self._pixmaps.items() if key[0] in wanted}
        missing = [it for it in wanted if it not in self._known]
        self.worker.submit(lambda: _thumbnails(missing, ratio))

    def of(self, scene: Scene, ratio: float) -> QPixmap | None:
        content, colours = _key_of(scene), theme.palette().with_styles(scene.class_styles)
        if (key := (content, (colours, ratio))) not in self._pixmaps:
            if isinstance(content, Slide):
                self._pixmaps[key] = _words(scene, ratio)
            elif content in self._known:
                self._pixmaps[key] = _painted(self._known[content], colours, ratio)
        return self._pixmaps.get(key)

    def _keep(self, result: tuple[ThumbnailKey, Card | QImage]) -> None:
        self._known[result[0]] = result[1]
        self.made.emit()


def _key_of(scene: Scene) -> ThumbnailKey:
    if scene.slide.layout == "canvas":
        return _opening(scene)
    return scene.slide.image or scene.slide


def _opening(scene: Scene) -> Scene:
    """Return the scene before its first click, without its words."""
    bare = edits.set_slide(scene, title="", caption="", notes="")
    return edits.go_to_step(bare, 0) if scene.slide.reveal == "run" else bare


def _frame(scene: Scene, ratio: float) -> Frame:
    return scene.view.frame(SIZE.width() / _ZOOM, SIZE.height() / _ZOOM, ratio * _ZOOM)


def _thumbnails(
    keys: list[ThumbnailKey], ratio: float
) -> Iterator[tuple[ThumbnailKey, Card | QImage]]:
    """Yield each thumbnail: the canvas without its words, or the card if there are no points."""
    for scene in keys:
        if isinstance(scene, SlideImage):
            yield scene, _reduced(scene, ratio)
        if not isinstance(scene, Scene):
            continue
        frame, enough = _frame(scene, ratio), time.monotonic() + _PATIENCE
        conceals = scene.slide.reveal == "boundary"
        for analysis in Analyser(LAYERS).analyse(scene, frame):
            if conceals or (analysis.region_image and time.monotonic() > enough):
                break
        shown = None if conceals else analysis
        if shown and len(scene.dataset) == 0 and (name := slide_card(scene, analysis)):
            yield scene, CARD_TYPES[name].card(card_context_of(analysis, frame.width))
            continue
        picture = canvas_picture(analysis.scene, frame, shown, scene.pinned)
        marks = [
            mark.at_most(_MOST_MARKERS) if isinstance(mark, Markers) else mark
            for mark in picture.marks
            if not isinstance(mark, Label)
        ]
        yield scene, Card(picture=replace(picture, marks=marks, legend=(), notice=()))


def _reduced(image: SlideImage, ratio: float) -> QImage:
    from PIL import Image  # which, unlike QImage, lets the GUI thread run while it decodes

    small = Image.open(io.BytesIO(image.data))
    small.thumbnail((SIZE.width() * ratio, SIZE.height() * ratio))
    small.save(stream := io.BytesIO(), "png")
    return QImage.fromData(stream.getvalue())


def _words(scene: Scene, ratio: float) -> QPixmap:
    """Return the slide, painted large and then reduced, since tiny type is not to scale."""
    large = QPixmap(SIZE * 6)
    large.fill(theme.palette().hex("paper"))
    with QPainter(large) as painter:
        paint_still(painter, large.rect(), [scene], 1, "")
    pixmap = large.scaled(SIZE * ratio, mode=Qt.TransformationMode.SmoothTransformation)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def _painted(card: Card | QImage, colours: Palette, ratio: float) -> QPixmap:
    pixmap, surface = QPixmap(SIZE * ratio), QtSurface(colours)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(surface.colours.hex("paper"))
    surface.zoom = _ZOOM
    with QPainter(pixmap) as painter:
        if isinstance(card, QImage):
            box = QRect(QPoint(), card.size().scaled(SIZE, Qt.AspectRatioMode.KeepAspectRatio))
            box.moveCenter(QRect(QPoint(), SIZE).center())
            painter.drawImage(box, card)
            return pixmap
        surface.begin(painter, card.picture.frame if card.picture else _frame(Scene(), ratio))
        if card.picture:
            draw(card.picture, surface)
        else:
            Typesetter(surface).draw_sheet(card.sheet, SIZE.width() / _ZOOM)
    return pixmap
