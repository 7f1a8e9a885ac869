"""Lays a picture out and draws it on a surface, for the screen and for exports alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Floats, Mask
from gui.core.document.view import Frame

from .label_placement import PLATE_PADDING, Box, Pair, top_left, with_labels_placed
from .palette import Colour
from .picture import Area, Arrow, Label, Lines, Mark, Markers, Picture, Raster, Regions
from .surface import Surface
from .text import Rich, larger, plain
from .typesetting import Typesetter

BOUNDARY_WIDTH = 2.6
_MARGIN, _PADDING = 10, 8
_REACH = 7  # pixels from the middle of a point to its edge, at most
_CORNERS, _SIDES = ((1, 0), (1, 1), (0, 0), (0, 1)), ((1, 0.5), (0, 0.5))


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


def elements(
    picture: Picture, setter: Typesetter, label_shifts: list[Pair] | None = None
) -> Iterator[Element]:
    """Yield the picture's marks, legend and notice in the order of drawing.

    Pictures that share a list of `label_shifts` have their labels moved aside in the same way.
    """
    key = legend_box(picture, setter) if picture.legend else None
    legend = [key] if key else []
    if picture.footnote:
        legend.append(_footnote(picture, setter, key))
    notice = [_notice(picture, setter, key)] if picture.notice else []
    taken = [box.bounds for box in (*legend, *notice)]
    shifts = [] if label_shifts is None else label_shifts
    marks = list(with_labels_placed(picture.marks, picture.frame, setter, taken, shifts))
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
    pixels, rows = frame.to_pixels(mark.points), np.zeros(len(mark.points), bool)
    for box in boxes:
        rows |= _reach_into(box, pixels, mark.symbols[-1].radius)
    if rows.any():
        which = None if mark.which is None else mark.which[rows]
        yield Markers(mark.points[rows], mark.symbols, which)


def _reach_into(box: Box, pixels: Floats, reach: float) -> Mask:
    (left, top, right, bottom), (x, y) = box, pixels.T
    is_level = (y > top - reach) & (y < bottom + reach)
    return np.asarray(is_level & (x > left - reach) & (x < right + reach))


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


def legend_box(picture: Picture, setter: Typesetter) -> TextBox:
    """Return the legend in the corner where it hides the fewest points, or at a free side."""
    entries, frame = list(picture.legend), picture.frame
    if len(entries) > (most := max(int(frame.height / 21), 3)):
        entries[most - 1 :] = [plain(f"and {len(entries) - most + 1} more", "muted")]
    box, hidden = TextBox.around(entries, setter), dict[TextBox, int]()
    across, down = frame.width - box.size[0] - 2 * _MARGIN, frame.height - box.size[1] - 2 * _MARGIN
    for place in [picture.legend_corner] if picture.legend_corner else _CORNERS + _SIDES:
        placed = replace(box, x=_MARGIN + place[0] * across, y=_MARGIN + place[1] * down)
        if not (count := points_under(placed, picture)):
            return placed
        if place not in _SIDES:
            hidden[placed] = count
    return min(hidden, key=hidden.__getitem__)


def points_under(box: TextBox, picture: Picture) -> int:
    """Return the number of points and annotations that the box would hide or touch."""
    pixels = picture.keep_clear
    return 0 if pixels is None else int(np.count_nonzero(_reach_into(box.bounds, pixels, _REACH)))


def _beside(legend: TextBox | None, y: float) -> tuple[float, float]:
    """Return the width that the legend takes at this height, on the left and in all."""
    if legend is None or not legend.bounds[1] < y < legend.bounds[3]:
        return 0, 0
    taken = legend.size[0] + _MARGIN
    return taken if legend.x == _MARGIN else 0, taken


def _notice(picture: Picture, setter: Typesetter, legend: TextBox | None) -> TextBox:
    """Return the notice's text box, at the top and clear of the legend."""
    frame, inset = picture.frame, _MARGIN + _PADDING
    on_the_left, taken = _beside(legend, inset)
    start, room = inset + on_the_left, frame.width - taken - 2 * inset
    lines = setter.wrapped(picture.notice, room)
    width = max(setter.size(line)[0] for line in lines)
    left = max(start, min((frame.width - width) / 2, start + room - width))
    return replace(TextBox.around(lines, setter), x=left - _PADDING, y=_MARGIN)


def _footnote(picture: Picture, setter: Typesetter, legend: TextBox | None) -> TextBox:
    """Return the footnote's text box, at the bottom left and clear of the legend."""
    frame = picture.frame
    on_the_left, taken = _beside(legend, frame.height - _MARGIN - _PADDING)
    room = frame.width - taken - 2 * (_MARGIN + _PADDING)
    widest = max(setter.size(text)[0] for text in picture.footnote)
    scale = float(np.clip(0.95 * room / widest, 0.7, 1))  # smaller type hides less than more lines
    lines = [it for text in picture.footnote for it in setter.wrapped(larger(text, scale), room)]
    box, left = TextBox.around(lines, setter), _MARGIN + on_the_left
    return replace(box, x=left, y=frame.height - _MARGIN - box.size[1])
