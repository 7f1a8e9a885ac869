"""Draws a picture on a surface."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.view import Frame

from .picture import Area, Arrow, Label, Lines, Mark, Markers, Picture, Raster, Regions
from .surface import Surface
from .text import Rich, plain
from .typesetting import Typesetter

BOUNDARY_WIDTH = 2.6
_MARGIN, _PADDING = 10, 8


def draw(picture: Picture, surface: Surface) -> None:
    frame, setter = picture.frame, Typesetter(surface)
    # The legend lies over the lines but under the points, so that it can hide none.
    points = (i for i, mark in enumerate(picture.marks) if isinstance(mark, Markers) and mark.name)
    first = next(points, len(picture.marks))
    for mark in picture.marks[:first]:
        _draw_mark(mark, frame, setter)
    legend_width = _draw_legend(picture, setter) if picture.legend else 0
    for mark in picture.marks[first:]:
        _draw_mark(mark, frame, setter)
    if picture.notice:
        across, down = picture.legend_corner
        taken, inset = legend_width * (down == 0), _MARGIN + _PADDING
        start, room = inset + taken * (across == 0), frame.width - taken - 2 * inset
        lines = setter.wrapped(picture.notice, room)
        width = max(setter.size(line)[0] for line in lines)
        left = max(start, min((frame.width - width) / 2, start + room - width))
        _draw_block(lines, left - _PADDING, _MARGIN, setter)


def _draw_mark(mark: Mark, frame: Frame, setter: Typesetter) -> None:
    surface = setter.surface
    match mark:
        case Regions(region_image, filled, outlined):
            if filled or (outlined and region_image.boundary is None):
                surface.regions(region_image, frame, filled, outlined)
            if outlined and region_image.boundary is not None:
                line = frame.to_pixels(region_image.boundary)
                surface.lines(
                    Lines(line, "muted" if region_image.coarse else "ink", _boldness(line))
                )
        case Lines():
            surface.lines(replace(mark, points=frame.to_pixels(mark.points)))
        case Area():
            surface.area(replace(mark, corners=frame.to_pixels(mark.corners)))
        case Markers():
            surface.markers(replace(mark, points=frame.to_pixels(mark.points)))
        case Raster(levels, (x0, x1, y0, y1), heat):
            (left, top), (right, bottom) = frame.to_pixels(np.array([[x0, y1], [x1, y0]]))
            surface.raster(levels, heat, left, top, right - left, bottom - top)
        case Arrow():
            _draw_arrow(frame.to_pixels(mark.start), frame.to_pixels(mark.end), mark, surface)
        case Label():
            size, place = np.array(setter.size(mark.text)), frame.to_pixels(mark.place)
            bounds = np.array([frame.width, frame.height])
            if np.all((place >= -1) & (place <= bounds + 1)):
                x, y = (place + mark.offset - size * mark.anchor).clip(2, bounds - size - 2)
                if mark.boxed:
                    surface.plate(x - 4, y - 1, size[0] + 8, size[1] + 2, "paper")
                setter.draw_line(mark.text, x, y + size[1] / 2)


def _boldness(line: Floats) -> float:
    """A long, intricate boundary would drown the points, so it thins as it grows."""
    return float(np.interp(len(line), [400, 2500], [BOUNDARY_WIDTH, 1]))


def _draw_arrow(start: Floats, end: Floats, arrow: Arrow, surface: Surface) -> None:
    length = float(np.hypot(*(end - start)))
    if length < 1:
        return
    head = (end - start) / length * min(6 + 2.6 * arrow.width, 0.7 * length)
    side = head[::-1] * [0.42, -0.42]
    surface.lines(Lines(np.array([start, end - 0.9 * head]), arrow.colour, arrow.width))
    surface.area(Area(np.array([end, end - head + side, end - head - side]), arrow.colour))


def _draw_legend(picture: Picture, setter: Typesetter) -> float:
    """Returns the width that it takes."""
    entries, frame = list(picture.legend), picture.frame
    if len(entries) > (most := max(int(frame.height / 26), 3)):
        entries[most - 1 :] = [plain(f"and {len(entries) - most + 1} more", "muted")]
    widths, heights = zip(*map(setter.size, entries), strict=True)
    size = np.array([max(widths) + 2 * _PADDING, sum(heights) + _PADDING])
    x, y = (
        _MARGIN
        + (np.array([frame.width, frame.height]) - size - 2 * _MARGIN) * picture.legend_corner
    )
    _draw_block(entries, x, y, setter)
    return float(size[0]) + _MARGIN


def _draw_block(lines: list[Rich], x: float, y: float, setter: Typesetter) -> None:
    widths, heights = zip(*map(setter.size, lines), strict=True)
    setter.surface.plate(x, y, max(widths) + 2 * _PADDING, sum(heights) + _PADDING, "faint")
    for line, height in zip(lines, heights, strict=True):
        setter.draw_line(line, x + _PADDING, y + (_PADDING + height) / 2)
        y += height
