"""Lays a picture out and draws it on a surface, for the screen and for exports alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.view import Frame

from .label_placement import PLATE_PADDING, Box, top_left, with_labels_placed
from .palette import Colour
from .picture import Area, Arrow, Label, Lines, Mark, Markers, Picture, Raster, Regions
from .surface import Surface
from .text import Rich, larger, plain
from .typesetting import Typesetter

BOUNDARY_WIDTH = 2.6
_MARGIN, _PADDING = 10, 8


@dataclass(frozen=True)
class TextBox:
    """Lines of text on a plate: the legend, the notice, the footnote or a boxed label."""

    lines: tuple[Rich, ...]
    size: tuple[float, float]  # of the plate
    padding: tuple[float, float]
    edge: Colour = "faint"
    x: float = 0  # the plate's top left, in pixels
    y: float = 0

    @classmethod
    def around(cls, lines: Sequence[Rich], setter: Typesetter) -> "TextBox":
        widths, heights = zip(*map(setter.size, lines), strict=True)
        size = max(widths) + 2 * _PADDING, sum(heights) + _PADDING
        return cls(tuple(lines), size, (_PADDING, _PADDING / 2))

    @classmethod
    def of(cls, label: Label, frame: Frame, setter: Typesetter) -> "TextBox | None":
        """Return a boxed label's text box, unless its place is out of sight."""
        (width, height), (across, down) = setter.size(label.text), PLATE_PADDING
        if (start := top_left(label, (width, height), frame)) is None:
            return None
        size = width + 2 * across, height + 2 * down
        return cls((label.text,), size, PLATE_PADDING, "paper", start[0] - across, start[1] - down)

    @property
    def bounds(self) -> Box:
        return self.x, self.y, self.x + self.size[0], self.y + self.size[1]


Element = Mark | TextBox


def draw(picture: Picture, surface: Surface) -> None:
    """Draw a whole picture, without its axes."""
    setter = Typesetter(surface)
    for element in elements(picture, setter):
        draw_element(element, picture.frame, setter)


def elements(picture: Picture, setter: Typesetter) -> Iterator[Element]:
    """Yield the picture's marks, legend and notice in the order of drawing."""
    legend, legend_width = _legend(picture, setter) if picture.legend else ([], 0)
    if picture.footnote:
        legend.append(_footnote(picture, setter, legend_width))
    notice = [_notice(picture, setter, legend_width)] if picture.notice else []
    taken = [box.bounds for box in (*legend, *notice)]
    marks = list(with_labels_placed(picture.marks, picture.frame, setter, taken))
    # The legend lies over the lines that it explains. It must hide no point, so any that were
    # drawn before it are drawn again.
    points = next((at for at, it in enumerate(marks) if _is_points(it)), len(marks))
    lines = (at + 1 for at, it in enumerate(marks) if isinstance(it, Lines) and it.meaning)
    middle = max(points, *lines, 0)
    for mark in marks[:middle]:
        yield from _image_and_boundary(mark) if isinstance(mark, Regions) else [mark]
    yield from legend
    for mark in marks[points:middle] if legend else ():
        if isinstance(mark, Markers):
            yield from _within(mark, taken[: len(legend)], picture.frame)
    yield from marks[middle:]
    yield from notice


def _is_points(mark: Mark) -> bool:
    return isinstance(mark, Markers) and (mark.are_data or bool(mark.name))


def _within(mark: Markers, boxes: list[Box], frame: Frame) -> Iterator[Markers]:
    """Yield those of the markers that reach into the boxes, if there are any."""
    (x, y), reach = frame.to_pixels(mark.points).T, mark.symbols[-1].radius
    rows = np.zeros(len(x), bool)
    for left, top, right, bottom in boxes:
        rows |= (x > left - reach) & (x < right + reach) & (y > top - reach) & (y < bottom + reach)
    if rows.any():
        which = None if mark.which is None else mark.which[rows]
        yield Markers(mark.points[rows], mark.symbols, which)


def draw_element(element: Element, frame: Frame, setter: Typesetter) -> None:
    """Draw one of a picture's `elements` on the typesetter's surface."""
    surface = setter.surface
    match element:
        case Regions(region_image, filled, outlined):
            surface.regions(region_image, frame, filled, outlined)
        case TextBox():
            draw_text_box(element, setter)
        case Lines():
            surface.lines(replace(element, points=frame.to_pixels(element.points)))
        case Area():
            surface.area(replace(element, corners=frame.to_pixels(element.corners)))
        case Markers():
            surface.markers(replace(element, points=frame.to_pixels(element.points)))
        case Raster(levels, (x0, x1, y0, y1), heat):
            (left, top), (right, bottom) = frame.to_pixels(np.array([[x0, y1], [x1, y0]]))
            surface.raster(levels, heat, left, top, right - left, bottom - top)
        case Arrow():
            _draw_arrow(
                frame.to_pixels(element.start), frame.to_pixels(element.end), element, surface
            )
        case Label(boxed=True):
            if box := TextBox.of(element, frame, setter):
                draw_text_box(box, setter)
        case Label(text=text):
            if start := top_left(element, size := setter.size(text), frame):
                setter.draw_line(text, start[0], start[1] + size[1] / 2)


def draw_text_box(box: TextBox, setter: Typesetter) -> None:
    setter.surface.plate(box.x, box.y, *box.size, box.edge)
    x, y = box.x + box.padding[0], box.y + box.padding[1]
    for line in box.lines:
        height = setter.size(line)[1]
        setter.draw_line(line, x, y + height / 2)
        y += height


def _image_and_boundary(regions: Regions) -> Iterator[Mark]:
    image = regions.region_image
    if regions.filled or (regions.outlined and image.boundary is None):
        yield regions
    if regions.outlined and image.boundary is not None:
        # A long, intricate boundary would drown the points, so it thins as it grows.
        width = float(np.interp(len(image.boundary), [400, 2500], [BOUNDARY_WIDTH, 1]))
        yield Lines(image.boundary, "muted" if image.coarse else "ink", width)


def _draw_arrow(start: Floats, end: Floats, arrow: Arrow, surface: Surface) -> None:
    length = float(np.hypot(*(end - start)))
    if length < 1:
        return
    head = (end - start) / length * min(6 + 2.6 * arrow.width, 0.7 * length)
    side = head[::-1] * [0.42, -0.42]
    surface.lines(Lines(np.array([start, end - 0.9 * head]), arrow.colour, arrow.width))
    surface.area(Area(np.array([end, end - head + side, end - head - side]), arrow.colour))


def _legend(picture: Picture, setter: Typesetter) -> tuple[list[TextBox], float]:
    """Return the legend's text box, in a list, and the width that the legend takes."""
    entries, frame = list(picture.legend), picture.frame
    if len(entries) > (most := max(int(frame.height / 21), 3)):
        entries[most - 1 :] = [plain(f"and {len(entries) - most + 1} more", "muted")]
    box, (across, down) = TextBox.around(entries, setter), picture.legend_corner
    width, height = box.size
    x = _MARGIN + across * (frame.width - width - 2 * _MARGIN)
    y = _MARGIN + down * (frame.height - height - 2 * _MARGIN)
    return [replace(box, x=x, y=y)], width + _MARGIN


def _notice(picture: Picture, setter: Typesetter, legend_width: float) -> TextBox:
    """Return the notice's text box, at the top and clear of the legend."""
    (across, down), frame = picture.legend_corner, picture.frame
    taken, inset = legend_width if down == 0 else 0, _MARGIN + _PADDING
    start, room = inset + (taken if across == 0 else 0), frame.width - taken - 2 * inset
    lines = setter.wrapped(picture.notice, room)
    width = max(setter.size(line)[0] for line in lines)
    left = max(start, min((frame.width - width) / 2, start + room - width))
    return replace(TextBox.around(lines, setter), x=left - _PADDING, y=_MARGIN)


def _footnote(picture: Picture, setter: Typesetter, legend_width: float) -> TextBox:
    """Return the footnote's text box, at the bottom left and clear of the legend."""
    (across, down), frame = picture.legend_corner, picture.frame
    taken = legend_width if down == 1 else 0
    room = frame.width - taken - 2 * (_MARGIN + _PADDING)
    widest = max(setter.size(text)[0] for text in picture.footnote)
    scale = float(np.clip(0.95 * room / widest, 0.7, 1))  # smaller type hides less than more lines
    lines = [it for text in picture.footnote for it in setter.wrapped(larger(text, scale), room)]
    box, left = TextBox.around(lines, setter), _MARGIN + (taken if across == 0 else 0)
    return replace(box, x=left, y=frame.height - _MARGIN - box.size[1])
