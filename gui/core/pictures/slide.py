"""A scene as a slide: where its words, its canvas and its one card go, on screen and on paper."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.document import with_words_so_far
from gui.core.document.scene import Scene
from gui.core.document.slide_image import SlideImage

from .cards import CARD_TYPES, Card, CardContext, is_unfolded, panel_cards
from .clicks import with_all_words
from .formulas import lines_of, paragraph, written
from .page_layout import PageLayout, Part
from .picture import Picture
from .text import Formula, Rich, Run, Sheet, larger, plain
from .typesetting import Typesetter

_SMALLEST = 820, 540  # a slide is laid out on at least this, and enlarged to fill the screen
_MARGIN, _GAP = 20, 10
_TITLE_HEIGHT, _HEADLINE_HEIGHT, _NUMBER_WIDTH = 38, 24, 60
_CARD_WIDTH, _WIDEST_COLUMN, _WIDE_CARD = 320, 480, 740
_CAPTION_SHARE, _CARD_SHARE = 0.36, 0.46  # of the width, when beside the canvas
_PLOT_ZOOMS = (1.4, 1.3, 1.2, 1.1)
_CAPTION_SCALES = (1.5, 1.4, 1.3, 1.2, 1.1, 1, 0.9, 0.8, 0.7)
_TEXT_SCALES = (2.1, 2, 1.9, 1.8, 1.7, 1.6, *_CAPTION_SCALES)
_TITLE_SCALES = (3.6, 3.2, 2.8, 2.4, 2, 1.6)
_TEXT_MARGIN = 48
_LARGEST_NOTE = 1.5  # the zoom of the words under a card's picture


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, eq=False)
class SlideLayout:
    """The places of a slide's parts. Hidden lines keep their room, so a reveal moves nothing."""

    title: Part
    number: Part
    caption: Part
    headline: Box | None  # the classifier and its scores; compared canvases each have their own
    canvas: Box | None  # None where there are no points, and the card is all there is to see
    card: Box | None
    image: Part | None = None

    def still_parts(self, lines: int | None = None) -> list[Part]:
        """Return what needs no analysis, with so many lines of the caption, or all."""
        words = self.caption.content
        assert isinstance(words, Sequence)
        caption = replace(self.caption, content=words[:lines])
        return [*filter(None, (self.title, self.number, self.image)), caption]


def zoom_for(width: float, height: float) -> float:
    return min(width / _SMALLEST[0], height / _SMALLEST[1])


def numbering(index: int, count: int) -> str:
    return f"{index + 1} / {count}" if count > 1 else ""


def caption_lines(scene: Scene) -> list[str]:
    return lines_of(scene.slide.caption)


def cards_on_offer(scene: Scene, analysis: Analysis, probed: bool = False) -> list[str]:
    """Return the cards of the open panel that have something to show."""
    probed = probed or scene.overlays.probe is not None
    return [
        name
        for name, card_type in panel_cards().get(scene.panel.name, {}).items()
        if card_type.applies(analysis) and (probed or not card_type.needs_probe)
    ]


def slide_card(scene: Scene, analysis: Analysis, probed: bool = False) -> str:
    """Return the slide's card: the chosen one if it is on offer, or else the first unfolded."""
    has_plot = scene.slide.has_plot and scene.slide.layout == "canvas"
    names = cards_on_offer(scene, analysis, probed) if has_plot else []
    if scene.slide.card in names:
        return scene.slide.card
    return next((name for name in names if is_unfolded(scene, name)), "")


def with_slide_card(scene: Scene, name: str) -> Scene:
    """Make that card the slide's, and unfold it in the side panel. No name means no card."""
    if name and not is_unfolded(scene, name):
        scene = edits.fold_card(scene, name)
    return edits.set_slide(scene, has_plot=bool(name), card=name)


def lay_out(
    scene: Scene,
    card_type: str,
    number: str,
    setter: Typesetter,
    width: float,
    height: float,
    room_for_card: bool = False,
) -> SlideLayout:
    """Place a slide's parts. The caption goes beside a lone canvas or plot, and else below."""
    if scene.slide.layout == "picture" and scene.slide.image:
        return _lay_out_image(scene, scene.slide.image, number, setter, width, height)
    if scene.slide.layout != "canvas":
        return _lay_out_words(scene, number, setter, width, height)
    has_card = bool(card_type) or (room_for_card and len(scene.dataset) > 0)
    room, lines = width - 2 * _MARGIN, [paragraph(line) for line in caption_lines(scene)]
    has_canvas = len(scene.dataset) > 0 or not has_card
    top = _GAP + (_TITLE_HEIGHT if scene.slide.title or number else 0)
    headline = None
    if has_canvas and len(scene.panes) == 1:
        headline, top = Box(_MARGIN, top, room, _HEADLINE_HEIGHT), top + _HEADLINE_HEIGHT + 2
    share = _CARD_SHARE if headline and has_card else _CAPTION_SHARE
    body, column = height - top - _GAP, min(share * width, _WIDEST_COLUMN)
    side = width - _MARGIN - column
    is_alone = bool(headline and not has_card) or not (has_canvas or CARD_TYPES[card_type].is_wide)
    is_beside = is_alone and bool(lines)
    if is_beside:
        lines, _ = _fitting(lines, _CAPTION_SCALES, setter, column - _GAP, body - _MARGIN)
        caption = Part(lines, side + _GAP, top + _GAP / 2, column - _GAP)
    else:
        lines, taken = _fitting(lines, _CAPTION_SCALES[1:], setter, room, 0.22 * height)
        body -= min(taken, 0.5 * body) + _GAP * bool(lines)
        caption = Part(lines, _MARGIN, top + body + _GAP / 2, room)
    is_parted = is_beside or (has_canvas and has_card)
    canvas = Box(4, top, (side if is_parted else width) - 4 - _GAP, body)
    if has_canvas:
        card = Box(side, top, column, body)
    else:
        card = Box(_MARGIN, top, canvas.width - _MARGIN, body)
    return SlideLayout(
        _heading(scene, setter, width),
        _counter(number, setter, width),
        caption,
        headline,
        canvas if has_canvas else None,
        card if has_card else None,
    )


def still_layout(
    states: Sequence[Scene], shown: int, number: str, setter: Typesetter, size: tuple[float, float]
) -> PageLayout:
    """Lay out a scene without a canvas, as it is once `shown` of its states have been seen."""
    width, height = (side / zoom_for(*size) for side in size)
    layout = lay_out(with_all_words(states, shown - 1), "", number, setter, width, height)
    lines = len(caption_lines(with_words_so_far(states[:shown])))
    return PageLayout(width, height, layout.still_parts(lines))


def _lay_out_words(
    scene: Scene, number: str, setter: Typesetter, width: float, height: float
) -> SlideLayout:
    """Place a title scene's words about the middle, and a text scene's from the top down."""
    title, room = written(scene.slide.title, bold=True), width - 2 * _TEXT_MARGIN
    lines = [paragraph(line) for line in caption_lines(scene)]
    if scene.slide.layout == "title":
        title = tuple(replace(it, colour="accent") for it in title if isinstance(it, Run | Formula))
        heading, above = _fitting([title], _TITLE_SCALES, setter, room, 0.36 * height)
        lines, below = _fitting(lines, _TEXT_SCALES[2:], setter, room, 0.8 * height - above)
        top, gap = 0.45 * (height - above - below - _MARGIN), 2.0 * _GAP
    else:
        heading = [setter.fitted(title, room - _GAP, 2.4)]
        top, above, gap = 1.4 * _MARGIN, 1.25 * _TITLE_HEIGHT * bool(title), 1.6 * _GAP
        lines, _ = _fitting(lines, _TEXT_SCALES, setter, room, height - top - above - gap - _MARGIN)
    return SlideLayout(
        Part(heading, _TEXT_MARGIN, top, room),
        _counter(number, setter, width),
        Part(lines, _TEXT_MARGIN, top + above + gap, room),
        None,
        None,
        None,
    )


def _lay_out_image(
    scene: Scene, image: SlideImage, number: str, setter: Typesetter, width: float, height: float
) -> SlideLayout:
    """Place a picture between its title and its caption. One without words fills the slide."""
    room, lines = width - 2 * _MARGIN, [paragraph(line) for line in caption_lines(scene)]
    lines, taken = _fitting(lines, _CAPTION_SCALES, setter, room, 0.3 * height)
    box = Box(0, 0, width, height)
    if has_words := bool(scene.slide.title or lines):
        top = _TITLE_HEIGHT + 1.5 * _GAP
        box = Box(_MARGIN, top, room, height - top - min(taken, height / 2) - 2 * _GAP)
    across, down = image.size
    scale = min(box.width / across, box.height / down)
    x, y = box.x + (box.width - scale * across) / 2, box.y + (box.height - scale * down) / 2
    return SlideLayout(
        _heading(scene, setter, width),
        _counter(number if has_words else "", setter, width),
        Part(lines, _MARGIN, box.y + box.height + _GAP, room),
        None,
        None,
        None,
        Part(image, x, y, scale * across),
    )


def _heading(scene: Scene, setter: Typesetter, width: float) -> Part:
    room = width - 2 * _MARGIN - _NUMBER_WIDTH
    line = setter.fitted(written(scene.slide.title, bold=True), room, 1.65)
    return Part([line], _MARGIN, _GAP + (_TITLE_HEIGHT - setter.size(line)[1]) / 2, room)


def _counter(number: str, setter: Typesetter, width: float) -> Part:
    counter = plain(number, "muted", scale=0.9)
    return Part([counter], width - _MARGIN - setter.size(counter)[0], _GAP, _NUMBER_WIDTH + _GAP)


def headline_part(line: Rich, box: Box, setter: Typesetter) -> Part:
    return Part([setter.fitted(line, box.width, 1.15)], box.x, box.y, box.width)


def card_for(name: str, context: CardContext) -> Card:
    return CARD_TYPES[name].card(replace(context, width=_CARD_WIDTH))


def card_parts(card: Card, box: Box, setter: Typesetter) -> list[Part]:
    """Return the card's picture, if any, and its text, enlarged or shrunk to fit the box."""
    picture = card.picture and _stretched(card.picture, card.sheet, box, setter)
    across, top = picture.size if picture else (0, 0)

    def arranged(width: float) -> tuple[float, PageLayout]:
        placed, height = setter.lay_out(card.sheet, width)
        used = max(across, 1, *(x + setter.size(it)[0] for it, x, _ in placed))
        parts = [Part(picture, (used - across) / 2, 0)] if picture else []
        parts.append(Part(card.sheet, 0, top + _GAP / 2, width))
        whole = PageLayout(used, top + height + _GAP, parts)
        largest = 2.4 if box.width > _WIDEST_COLUMN else 1.5
        return min(box.width / whole.width, box.height / whole.height, largest), whole

    # Longer lines take less height, which may leave more for the picture.
    widths = [across * it for it in (1, 1.25, 1.5)] if picture else [_text_width(box)]
    zoom, whole = max(map(arranged, widths), key=lambda it: it[0])
    x, y = (box.width - whole.width * zoom) / 2, (box.height - whole.height * zoom) / 2
    *pictures, text = whole.at(box.x + x, box.y + min(y, 3 * _GAP), zoom)
    if pictures and zoom > _LARGEST_NOTE:  # or it would outgrow the slide's title
        text = replace(text, width=text.width * zoom / _LARGEST_NOTE, zoom=_LARGEST_NOTE)
    return [*pictures, text]


def _stretched(picture: Picture, sheet: Sheet, box: Box, setter: Typesetter) -> Picture:
    """Return a plot in the shape that fills the box, above its text. A diagram keeps its shape."""
    frame, (across, down) = picture.frame, picture.size
    if not picture.axis_names or math.isclose(*abs(frame.unit), rel_tol=1e-3):  # equal scales
        return picture
    for zoom in _PLOT_ZOOMS:
        width = max(box.width / zoom, across)
        height = box.height * width / box.width - setter.lay_out(sheet, width)[1] - _GAP
        if height >= max(down, 0.7 * width):
            break
    height = max(min(height, 1.05 * width), down)
    wider, taller = int(width - across), int(height - down)
    return replace(
        picture, frame=replace(frame, width=frame.width + wider, height=frame.height + taller)
    )


def _text_width(box: Box) -> float:
    return _WIDE_CARD if box.width > _WIDE_CARD else 0.82 * _CARD_WIDTH


def _fitting(
    lines: list[Rich], scales: Sequence[float], setter: Typesetter, width: float, height: float
) -> tuple[list[Rich], float]:
    """Return the lines in the largest type that fits, and the height that they take."""
    for scale in scales:
        scaled = [larger(line, scale) for line in lines]
        placed, taken = setter.lay_out(scaled, width)
        if taken <= height and all(x + setter.size(it)[0] <= width + _GAP for it, x, _ in placed):
            break
    return scaled, taken
